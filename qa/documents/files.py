"""Reads a file's bytes or text, and refuses with cause and remedy what can't be read."""

import io
import zipfile
from pathlib import Path

from qa.documents.refusals import Refusal, naming

MB = 1024 * 1024
MAX_FILE_BYTES = 500 * MB
MAX_TEXT_BYTES = 100 * MB
MAX_UNPACKED_BYTES = 1000 * MB
MAX_UNPACKED_XML_BYTES = 300 * MB

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"]
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def read_text(path: Path) -> str:
    """The text of a file in any usual Chinese encoding, with \\n for line ends."""
    with naming(path):
        return load_text(path)


def load_bytes(path: Path, limit: int) -> bytes:
    if (size := path.stat().st_size) > limit:
        raise _too_large("the file is", "文件有", size, limit)
    if not (data := path.read_bytes()) or data.isspace():
        raise _empty()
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
            "give it its right extension, or save it as UTF-8 text",
            "文件不是文本，或者编码无法识别。请改回正确的扩展名，或另存为 UTF-8 文本。",
        )
    if not (text := data.decode(encoding, errors="replace")).strip():
        raise _empty()
    return text.replace("\r\n", "\n").replace("\r", "\n")


def load_office(path: Path) -> io.BytesIO:
    """A DOCX, XLSX or PPTX package that is safe to unpack."""
    data = load_bytes(path, MAX_FILE_BYTES)
    if data.startswith(_OLE_SIGNATURE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Refusal(
                "the file is password-protected; save a copy without the password",
                "文件设有密码。请用密码打开它，另存一份不带密码的。",
            )
        raise Refusal(
            "the file is in an old Office format despite its name; "
            f"open it in Office or WPS and save it as {path.suffix.lower()}",
            f"文件其实是旧版 Office 格式。请用 Office 或 WPS 打开，另存为 {path.suffix.lower()}。",
        )
    package = io.BytesIO(data)
    parts = zipfile.ZipFile(package).infolist()
    xml = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
    for counted, limit in [(xml, MAX_UNPACKED_XML_BYTES), (parts, MAX_UNPACKED_BYTES)]:
        if (size := sum(part.file_size for part in counted)) > limit:
            raise _too_large("the file unpacks to", "文件解压后有", size, limit)
    return package


def _empty() -> Refusal:
    return Refusal("the file is empty; save or download it again", "文件是空的。请重新保存或下载。")


def _too_large(subject: str, chinese_subject: str, size: int, limit: int) -> Refusal:
    actual, allowed = f"{size / MB:,.1f} MB", f"{limit // MB:,} MB"
    return Refusal(
        f"{subject} {actual}, over the limit of {allowed}; split it into smaller files",
        f"{chinese_subject} {actual}，超过了 {allowed} 的上限。请拆分成几个较小的文件。",
    )
