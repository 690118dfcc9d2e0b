"""Sends a file to the reader of its format."""

from importlib import import_module
from pathlib import Path

from qa.documents.formats import text as plain_text
from qa.documents.passages import build_passages
from qa.documents.refusals import Refusal, naming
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
SAVE_AS = {
    **dict.fromkeys([".doc", ".wps", ".rtf", ".odt"], ".docx"),
    **dict.fromkeys([".xls", ".et", ".xlsb", ".ods"], ".xlsx"),
    **dict.fromkeys([".ppt", ".dps", ".odp"], ".pptx"),
    ".ofd": ".pdf",
}
"""Office formats that can't be read, each with the readable one to save it as."""


def read_document(path: Path, source: str | None = None) -> list[Passage]:
    """The passages of a file, never none: a file that gives none raises `UserError`."""
    source = path.name if source is None else source
    with naming(path, source or path.name):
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
                "download it again, or open it and save a new copy",
                "文件已损坏或不完整。请重新下载，或打开后另存一份。",
            ) from error
        if not (passages := build_passages(blocks, source)):
            raise Refusal(
                "the file is empty of text; if it holds pictures of text, run OCR first",
                "文件里没有文字。如果文字在图片里，请先用文字识别（OCR）软件转换。",
            )
        return passages


def passages_of(text: str, source: str = "") -> list[Passage]:
    """The passages of pasted text, as if it were a .txt file."""
    return build_passages(plain_text.parse(text), source)


def _format_of(path: Path) -> str:
    suffix = path.suffix.lower()
    if readable := SAVE_AS.get(suffix):
        age = "old " if readable == f"{suffix}x" else ""
        raise Refusal(
            f"the {age}{suffix} format is not supported; save it as {readable}",
            f"不支持 {suffix} 格式。请打开后另存为 {readable}。",
        )
    if suffix not in _FORMAT_OF:
        usual = " ".join(suffixes[0] for suffixes in _FORMATS.values())
        raise Refusal(
            f"this file type is not supported; save it as one of {usual}",
            f"不支持这种文件。请另存为以下格式之一：{usual}。",
        )
    return _FORMAT_OF[suffix]
