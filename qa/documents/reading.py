"""Sends a file to the reader of its format."""

from importlib import import_module
from pathlib import Path

from qa.documents.files import Refusal, naming
from qa.documents.formats import text as plain_text
from qa.documents.passages import build_passages
from qa.passage import Passage

_FORMATS = {
    "text": [".txt", ".text"],
    "markdown": [".md", ".markdown"],
    "html": [".html", ".htm", ".xhtml"],
    "csv": [".csv", ".tsv"],
    "pdf": [".pdf"],
    "docx": [".docx"],
    "xlsx": [".xlsx", ".xlsm"],
    "pptx": [".pptx", ".pptm"],
}
_FORMAT_OF = {suffix: name for name, suffixes in _FORMATS.items() for suffix in suffixes}

SUFFIXES = tuple(_FORMAT_OF)
"""The readable extensions, in lower case. Files match them in any case."""
OLD_SUFFIXES = (".doc", ".xls", ".ppt")


def read_document(path: Path, source: str | None = None) -> list[Passage]:
    """The passages of a file, never none: a file that gives none raises `UserError`."""
    source = path.name if source is None else source
    with naming(source or path.name):
        path.open("rb").close()  # Missing or unreadable comes first, whatever the extension.
        name = _format_of(path)
        reader = import_module(f"qa.documents.formats.{name}")
        try:
            blocks = list(reader.read(path))
        except Exception as error:  # Parsers fail on damaged files in too many ways to list.
            if isinstance(error, Refusal | MemoryError) or getattr(error, "filename", None):
                raise
            raise Refusal(
                f"the {name.upper()} file is damaged or incomplete; "
                "download it again, or open it and save a new copy"
            ) from error
        if not (passages := build_passages(blocks, source)):
            raise Refusal("the file is empty of text; if it holds pictures of text, run OCR first")
        return passages


def passages_of(text: str, source: str = "") -> list[Passage]:
    """The passages of pasted text, as if it were a .txt file."""
    return build_passages(plain_text.parse(text), source)


def _format_of(path: Path) -> str:
    suffix = path.suffix.lower()
    if suffix in OLD_SUFFIXES:
        raise Refusal(f"the old {suffix} format is not supported; save it as {suffix}x")
    if suffix not in _FORMAT_OF:
        usual = " ".join(suffixes[0] for suffixes in _FORMATS.values())
        raise Refusal(f"this file type is not supported; save it as one of {usual}")
    return _FORMAT_OF[suffix]
