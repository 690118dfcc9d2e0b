"""Reads a file's bytes or text, and refuses with cause and remedy what can't be read."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ntc.errors import UserError

MB = 1024 * 1024
MAX_FILE_BYTES = 500 * MB
MAX_TEXT_BYTES = 100 * MB
MAX_UNPACKED_BYTES = 1000 * MB
MAX_UNPACKED_XML_BYTES = 300 * MB

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"]
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


class Refusal(Exception):
    """Why a file can't be read and what to do. `naming` adds which file."""


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Turns a failure to read a file into a `UserError` that names it."""
    name = " ".join(name.splitlines())
    try:
        yield
    except Refusal as refusal:
        raise UserError(f"{name}: {refusal}") from refusal
    except FileNotFoundError as error:
        raise UserError(f"{name}: no such file or folder; check the path") from error
    except OSError as error:
        raise UserError(
            f"{name}: cannot be read ({error.strerror}); check the path and its permissions, "
            "and close any program that has it open"
        ) from error


def read_text(path: Path) -> str:
    """The text of a file in any usual Chinese encoding, with \\n for line ends."""
    with naming(str(path)):
        return load_text(path)


def load_bytes(path: Path, limit: int) -> bytes:
    if (size := path.stat().st_size) > limit:
        raise _too_large("the file is", size, limit)
    if not (data := path.read_bytes()) or data.isspace():
        raise Refusal("the file is empty; save or download it again")
    return data


def load_text(path: Path) -> str:
    import chardet

    data = load_bytes(path, MAX_TEXT_BYTES)
    encoding = chardet.detect(
        data, max_bytes=len(data), include_encodings=_ENCODINGS, no_match_encoding=None
    )["encoding"]
    if not encoding:
        raise Refusal(
            "the file is binary, or text in an unknown encoding; "
            "give it its right extension, or save it as UTF-8 text"
        )
    if not (text := data.decode(encoding, errors="replace")).strip():
        raise Refusal("the file is empty; save or download it again")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def load_office(path: Path) -> io.BytesIO:
    """A DOCX, XLSX or PPTX package that is safe to unpack."""
    data = load_bytes(path, MAX_FILE_BYTES)
    if data.startswith(_OLE_SIGNATURE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Refusal("the file is password-protected; save a copy without the password")
        raise Refusal(
            "the file is in an old Office format despite its name; "
            f"open it in Office or WPS and save it as {path.suffix.lower()}"
        )
    package = io.BytesIO(data)
    parts = zipfile.ZipFile(package).infolist()
    xml = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
    for counted, limit in [(xml, MAX_UNPACKED_XML_BYTES), (parts, MAX_UNPACKED_BYTES)]:
        if (size := sum(part.file_size for part in counted)) > limit:
            raise _too_large("the file unpacks to", size, limit)
    return package


def _too_large(subject: str, size: int, limit: int) -> Refusal:
    return Refusal(
        f"{subject} {size / MB:,.1f} MB, over the limit of {limit // MB:,} MB; "
        "split it into smaller files"
    )
