"""Finds a checkpoint's files: in a local folder, in the Hugging Face cache, or by download."""

import hashlib
import logging
from functools import cache
from pathlib import Path

from huggingface_hub import HfApi, constants, snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError, RepositoryNotFoundError

from ntc.encoder.places import local_checkpoint
from ntc.errors import UserError

_WEIGHTS = ("model.safetensors", "pytorch_model.bin")
_SMALL_FILES = ("config.json", "*token*.json", "vocab.*", "merges.txt", "*.model")
_SHA256_DIGITS = 64

logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
# Behind some mirrors this is set to decades, which overflows the HTTP client's poll.
constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 24 * 60 * 60)


@cache
def fetch_checkpoint(name: str) -> Path:
    """The folder with `name`'s files. The network is used only if the cache lacks them."""
    if local := local_checkpoint(name):
        return local
    try:
        folder = _cached(name) or _download(name)
    except (RepositoryNotFoundError, ValueError) as error:
        raise UserError(
            f"{name} is neither a folder nor a Hugging Face model. Check the name."
        ) from error
    except Exception as error:  # The hub's client passes on its HTTP library's own errors.
        raise UserError(
            f"Could not download {name} ({type(error).__name__}). Check the name and the network, "
            "or set HF_ENDPOINT to a mirror; it is needed only once."
        ) from error
    _verify(folder)
    return folder


def _cached(name: str) -> Path | None:
    for weights in _WEIGHTS:
        try:
            folder = Path(
                snapshot_download(
                    name, allow_patterns=[*_SMALL_FILES, weights], local_files_only=True
                )
            )
        except LocalEntryNotFoundError:
            continue
        if (folder / weights).exists():
            return folder
    return None


def _download(name: str) -> Path:
    files = {file.rfilename for file in HfApi().model_info(name, timeout=30).siblings or []}
    # The weights come last, so that a folder which has them is whole.
    snapshot_download(name, allow_patterns=list(_SMALL_FILES))
    weights = next((file for file in _WEIGHTS if file in files), _WEIGHTS[0])
    return Path(snapshot_download(name, allow_patterns=weights))


def _verify(folder: Path) -> None:
    """The cache names each large file after its SHA-256."""
    for blob in (path.resolve() for path in folder.iterdir()):
        if len(blob.name) == _SHA256_DIGITS:
            with blob.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != blob.name:
                    raise UserError(
                        f"A download is damaged. Delete {folder.parents[1]} and run again."
                    )
