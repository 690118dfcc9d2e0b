"""PDF files with a text layer."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import pypdfium2 as pdfium

from qa.documents.blocks import Block, Paragraph
from qa.documents.characters import WIDE, close_gaps, join_lines, visible
from qa.documents.files import MAX_FILE_BYTES, Refusal, load_bytes
from qa.documents.formats.radicals import repair_radicals
from qa.documents.outline import LIST_MARKER, infer_headings
from qa.documents.wrapping import group_lines

_PDFIUM_LOCK = threading.Lock()
"""PDFium is not thread-safe, even across documents."""

_MARGIN = 0.1
"""The share of a page's height, at its top and bottom, where running lines stand."""
_PAGE_NUMBER = re.compile(
    r"第 ?\d+ ?[页頁](?:[ ,，/]*共 ?\d+ ?[页頁])?|[-—–] ?\d{1,4} ?[-—–]|(?i:page) \d+(?: of \d+)?"
    r"|^\d{1,4}(?: ?/ ?\d{1,4})?(?!\S)|(?<!\S)\d{1,4}(?: ?/ ?\d{1,4})?$"
)
_REST_OF_SENTENCE = re.compile(r"[^。！？；]{0,200}(?:[。！？；]+[”’」』）]*|$)")


class _Line(NamedTuple):
    text: str
    page: int
    height: float
    """From 0 at the foot of the page to 1 at its top."""


def read(path: Path) -> Iterator[Block]:
    lines = _without_running_lines(_extract(load_bytes(path, MAX_FILE_BYTES)))
    if not lines:
        raise Refusal("the PDF has no text layer (it is a scanned image); run OCR on it first")
    return infer_headings(
        paragraph
        for group in group_lines([line.text for line in lines])
        for paragraph in _by_page(lines[group.start : group.stop])
    )


def _extract(data: bytes) -> list[_Line]:
    with _PDFIUM_LOCK:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise Refusal(
                    "the PDF is password-protected; save a copy without the password"
                ) from error
            raise
        with closing(document):
            return [line for index in range(len(document)) for line in _page_lines(document, index)]


def _page_lines(document: pdfium.PdfDocument, index: int) -> Iterator[_Line]:
    with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
        _, foot, _, top = page.get_bbox()
        offset = 0
        for raw in text_page.get_text_range(errors="replace").split("\n"):
            if text := _clean(raw):
                first = offset + len(raw) - len(raw.lstrip())
                char = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text_page, first)
                _, low, _, high = text_page.get_charbox(max(char, 0), loose=True)
                yield _Line(text, index + 1, ((low + high) / 2 - foot) / ((top - foot) or 1))
            offset += len(raw.encode("utf-16-le")) // 2 + 1  # PDFium counts UTF-16 units.


def _clean(line: str) -> str:
    words = repair_radicals(visible(line)).split()
    lone = [word for word in words if re.fullmatch(f"[{WIDE}]", word)]
    if len(lone) > 1 and sum(len(word) == 1 for word in words) > 0.7 * len(words):
        # Letter-spaced, as in 保 修 2 4 个 月.
        return join_lines(re.sub(r"(?<=(?<!\S)\S) (?=\S(?!\S))", "", " ".join(words)).split())
    line = " ".join(words)
    if not re.search("[，。；！？]", line):
        return line  # Without punctuation, spaces part a table's cells or a heading's number.
    marker = LIST_MARKER.match(line)
    start = marker.end() if marker else 0
    return line[:start] + close_gaps(line[start:])


def _without_running_lines(lines: list[_Line]) -> list[_Line]:
    """Drops page numbers, and what stands at the same place in the margin of many pages."""

    def signature(line: _Line) -> tuple[str, int]:
        return _PAGE_NUMBER.sub("", line.text).strip(), round(line.height * 50)

    edges = {line for line in lines if not _MARGIN < line.height < 1 - _MARGIN}
    repeats = Counter(map(signature, edges))
    repeated = {line for line in edges if repeats[signature(line)] > 1}
    # Body text that reaches into the margin repeats too, but only now and then.
    balance: Counter[int] = Counter()
    for line in edges:
        balance[signature(line)[1]] += 1 if line in repeated else -1
    running = {line for line in repeated if balance[signature(line)[1]] > 0}
    for _, page in groupby(lines, key=lambda line: line.page):
        lowest = min(page, key=lambda line: line.height)
        if lowest.height < 2 * _MARGIN:
            edges.add(lowest)
    running |= {line for line in edges if _PAGE_NUMBER.fullmatch(line.text)}
    return [line for line in lines if line not in running]


def _by_page(lines: list[_Line]) -> list[Paragraph]:
    """One paragraph a page. A sentence that crosses pages stays whole, on the first."""
    paragraphs: list[Paragraph] = []
    for page, on_page in groupby(lines, key=lambda line: line.page):
        text = join_lines(line.text for line in on_page)
        if paragraphs and (rest := _REST_OF_SENTENCE.match(text)):
            begun = paragraphs.pop()
            paragraphs.append(begun._replace(text=join_lines([begun.text, rest[0]])))
            text = text[rest.end() :]
        if text:
            paragraphs.append(Paragraph(text, f"第 {page} 页"))
    return paragraphs
