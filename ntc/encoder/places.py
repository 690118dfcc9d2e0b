"""Where files are on this machine, and the environment variables that move them."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    """Everything in it can be made again."""
    return Path(os.environ.get("NTCQA_CACHE") or user_cache_path("ntcqa", appauthor=False))


def local_checkpoint(name: str) -> Path | None:
    """`name` as a folder, or for `owner/model` the folder `$NTCQA_MODELS/model`, if it exists."""
    folders = [Path(name).expanduser()]
    if models := os.environ.get("NTCQA_MODELS"):
        folders.append(Path(models, folders[0].name))
    return next(filter(Path.is_dir, folders), None)
