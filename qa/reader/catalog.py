"""Finds a reader by name: a shipped one, a folder from `train`, or a Hugging Face checkpoint."""

from pathlib import Path

from ntc.encoder.folder import MANIFEST_FILE, ModelFolder
from ntc.errors import UserError

KINDS = ("baseline", "pretrain", "multitask", "add", "complete")
"""The like-for-like readers."""
DEFAULT = "default"
SHIPPED = Path(__file__).parent / "adapters"


def shipped_readers() -> list[str]:
    return [name for name in (DEFAULT, *KINDS) if (SHIPPED / name / MANIFEST_FILE).exists()]


def find_reader(name: str) -> ModelFolder | None:
    """The folder of one of our readers, or None if `name` can only be another's checkpoint."""
    shipped = shipped_readers()
    if name == DEFAULT or name in shipped:
        return ModelFolder.open(SHIPPED / (name if name in shipped else shipped[0]))
    path = Path(name).expanduser()
    if path.is_dir() and not (path / "config.json").exists():
        folder = ModelFolder.open(path)
        if folder.manifest.kind == "ntc":
            raise UserError(f"{name} is an analyzer, not a reader. Give a reader's folder.")
        return folder
    if path.is_dir() or (name.count("/") == 1 and not path.parent.is_dir()):
        return None
    if name in KINDS:
        raise UserError(f"No trained {name} is shipped. Run `train {name}` and give its folder.")
    raise UserError(
        f"Unknown model {name!r}. Use {', '.join(shipped)}, a folder from `train`, "
        "or a Hugging Face checkpoint as owner/name."
    )
