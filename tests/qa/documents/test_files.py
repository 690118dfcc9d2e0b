"""Finding, decoding and refusing files."""

import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from ntc.errors import UserError
from qa.documents import files, find_documents, read_document, read_text
from qa.passage import Passage

FILES = Path(__file__).parent / "files"
SIMPLIFIED = "档案室的主任是刘䶮喆，他已经在这里工作了十一年。\n居民查阅档案时需要出示身份证。\n"
TRADITIONAL = "茶園的創辦人是許蓋庭，他原本在城裡經營五金行。\n參加者須事先以電話預約。\n"
OLD_OFFICE = (FILES / "legacy.doc").read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5"])
def test_encodings_and_line_ends(tmp_path, encoding):
    text = TRADITIONAL if encoding == "big5" else SIMPLIFIED
    (tmp_path / "a.txt").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


def test_chinese_that_starts_late_in_a_file(tmp_path):
    text = "log line\n" * 25_000 + SIMPLIFIED
    (tmp_path / "a.txt").write_bytes(text.encode("gb18030"))
    assert read_text(tmp_path / "a.txt").endswith(SIMPLIFIED)


def test_source_defaults_to_the_file_name(tmp_path):
    path = tmp_path / "会议 记录.TXT"
    path.write_text("林岚出席。", encoding="utf-8")
    assert read_document(path) == [Passage("林岚出席。", "会议 记录.TXT")]
    assert read_document(path, "三月/记录")[0].source == "三月/记录"


REFUSED = {
    "missing.xyz": (None, "no such file", "找不到"),
    "empty.docx": (b"", "is empty", "是空的"),
    "blank.txt": (b" \r\n", "is empty", "是空的"),
    "script.html": (b"<script>go()</script>", "empty of text", "没有文字"),
    "scanned.pdf": ((FILES / "scanned.pdf").read_bytes(), "scanned image.*OCR", "扫描件"),
    "locked.pdf": ((FILES / "locked.pdf").read_bytes(), "password-protected", "设有密码"),
    "locked.xlsx": (
        OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"),
        "password-protected",
        "设有密码",
    ),
    "cut.pdf": (b"%PDF-1.4\n", "PDF file is damaged", "已损坏"),
    "cut.docx": (b"PK\x03\x04", "DOCX file is damaged", "已损坏"),
    "old.doc": (OLD_OFFICE, "old .doc format.*save it as .docx", "不支持 .doc"),
    "sheet.et": (OLD_OFFICE, "the .et format.*save it as .xlsx", "不支持 .et"),
    "renamed.docx": (OLD_OFFICE, "old Office format", "旧版"),
    "photo.png": (b"\x89PNG", "not supported", "不支持"),
    "binary.txt": (OLD_OFFICE, "binary", "不是文本"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_names_file_and_cause(tmp_path, name):
    content, cause, chinese_cause = REFUSED[name]
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=rf"\A{name}: .*{cause}.*\Z") as refusal:
        read_document(tmp_path / name)
    assert re.fullmatch(f"无法读取“{name}”：.*{chinese_cause}.*请.+。", refusal.value.chinese)


def test_folder_cannot_be_read_as_text(tmp_path):
    with pytest.raises(UserError, match="cannot be read") as refusal:
        read_text(tmp_path)
    assert refusal.value.chinese.startswith(f"无法读取“{tmp_path.name}”：文件打不开。")


def test_size_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_TEXT_BYTES", files.MB)
    monkeypatch.setattr(files, "MAX_UNPACKED_XML_BYTES", files.MB)
    (tmp_path / "a.txt").write_bytes(b"a" * 2 * files.MB)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as package:
        package.write(tmp_path / "a.txt", "word/document.xml")
    for name, verb in [("a.txt", "is"), ("a.docx", "unpacks to")]:
        with pytest.raises(UserError, match=f"{verb} 2.0 MB, over the limit of 1 MB") as refusal:
            read_document(tmp_path / name)
        assert "有 2.0 MB，超过了 1 MB 的上限" in refusal.value.chinese


def test_find_documents(tmp_path):
    for name in ["b.PDF", "合同/a.txt", "old.xls", "~$b.docx", ".a.txt", ".git/c.md", "x.png"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = find_documents([tmp_path, tmp_path / "合同" / ".." / "b.PDF", tmp_path / "x.png"])
    assert found == [
        (tmp_path / name, name) for name in ["b.PDF", "old.xls", "x.png", "合同/a.txt"]
    ]
    with pytest.raises(UserError, match="nowhere: no such file or folder"):
        find_documents([tmp_path / "nowhere"])


def test_no_format_library_is_imported_at_start():
    libraries = {
        "chardet",
        "docx",
        "lxml",
        "markdown_it",
        "openpyxl",
        "pdfplumber",
        "pptx",
        "pypdfium2",
    }
    check = f"import sys, qa.documents; assert not {libraries} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=Path(__file__).parents[3])
