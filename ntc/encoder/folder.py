"""A trained model on disk: a LoRA adapter, its heads, and a manifest naming its base."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from ntc.errors import UserError

FORMAT_VERSION = 1
DEFAULT_ENCODER = "google-bert/bert-base-chinese"
MANIFEST_FILE = "ntcqa.json"
ADAPTER_FILE = "adapter_model.safetensors"
HEADS_FILE = "heads.safetensors"


@dataclass(frozen=True)
class Manifest:
    kind: str
    """`ntc`, or the name of a reader's recipe."""
    encoder: str
    analyzer: str | None = None
    """The digest of the analyzer that a fusion was trained with."""
    training: dict[str, Any] = field(default_factory=dict)
    format: int = FORMAT_VERSION

    def write(self, folder: Path) -> None:
        text = json.dumps(asdict(self), ensure_ascii=False, indent=2)
        (folder / MANIFEST_FILE).write_text(text + "\n", encoding="utf-8")


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    manifest: Manifest

    @classmethod
    def open(cls, path: Path) -> Self:
        for name in (MANIFEST_FILE, ADAPTER_FILE, HEADS_FILE):
            if not (path / name).is_file():
                raise UserError(f"{path} has no {name}. Give a folder that `train` finished.")
        try:
            fields = json.loads((path / MANIFEST_FILE).read_bytes())
            if fields["format"] > FORMAT_VERSION:
                raise UserError(
                    f"{path} has format {fields['format']}, but this ntcqa reads up to "
                    f"{FORMAT_VERSION}. Upgrade ntcqa."
                )
            return cls(path, Manifest(**fields))
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"{path / MANIFEST_FILE} is damaged. Restore it.") from error

    @cached_property
    def digest(self) -> str:
        """Identifies the weights; keys everything computed from them."""
        weights = b"".join((self.path / name).read_bytes() for name in (ADAPTER_FILE, HEADS_FILE))
        return hashlib.sha256(weights).hexdigest()[:16]
