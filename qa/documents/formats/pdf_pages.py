"""Takes each page's words, and where they stand, from PDFium."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

import pypdfium2 as pdfium

from qa.documents.characters import visible
from qa.documents.formats.radicals import repair_radicals
from qa.documents.refusals import Refusal

_PDFIUM_LOCK = threading.Lock()
"""PDFium is not thread-safe, even across documents."""
_SHORTEST_RULE = 6
_MOST_PATHS = 5000
"""More than this is a drawing or a map, in which a search for cells would take minutes."""


class Box(NamedTuple):
    """In points from the top left corner of the page as it is shown."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, other: Box) -> bool:
        centre = (other.left + other.right) / 2
        return self.left <= centre < self.right and self.top <= other.middle < self.bottom


class Word(NamedTuple):
    """A run of characters without white space."""

    text: str
    box: Box


Line = list[Word]


class Page(NamedTuple):
    number: int
    box: Box
    lines: list[Line]
    has_picture: bool
    has_upright_rules: bool


def around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def load_pages(data: bytes) -> list[Page]:
    with _PDFIUM_LOCK:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise Refusal(
                    "the PDF is password-protected; save a copy without the password",
                    "这份 PDF 设有密码。请用密码打开它，另存一份不带密码的。",
                ) from error
            raise
        with closing(document):
            return [_page(document, index) for index in range(len(document))]


def _page(document: pdfium.PdfDocument, index: int) -> Page:
    with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
        shown = _as_shown(page)
        drawn = list(
            page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE, pdfium.raw.FPDF_PAGEOBJ_PATH])
        )
        paths = [path for path in drawn if not isinstance(path, pdfium.PdfImage)]
        heights = (Box(*shown.on_rect(*path.get_bounds())).height for path in paths)
        return Page(
            index + 1,
            Box(*shown.on_rect(*page.get_bbox())),
            list(filter(None, _lines(text_page, shown))),
            has_picture=len(paths) < len(drawn),
            has_upright_rules=len(paths) <= _MOST_PATHS
            and any(height >= _SHORTEST_RULE for height in heights),
        )


def _as_shown(page: pdfium.PdfPage) -> pdfium.PdfMatrix:
    left, foot, right, top = page.get_bbox()
    by_rotation = {
        0: (1, 0, 0, -1, -left, top),
        90: (0, 1, 1, 0, -foot, -left),
        180: (-1, 0, 0, 1, right, -foot),
        270: (0, -1, -1, 0, top, right),
    }
    return pdfium.PdfMatrix(*by_rotation[page.get_rotation()])


def _lines(text_page: pdfium.PdfTextPage, shown: pdfium.PdfMatrix) -> Iterator[Line]:
    def box_at(offset: int) -> Box:
        char = pdfium.raw.FPDFText_GetCharIndexFromTextIndex(text_page, offset)
        return Box(*shown.on_rect(*text_page.get_charbox(max(char, 0), loose=True)))

    line: Line = []
    end = 0
    for piece in re.findall(r"\S+|\s", text_page.get_text_range(errors="replace")):
        start, end = end, end + len(piece.encode("utf-16-le")) // 2  # PDFium counts UTF-16 units.
        if piece == "\n":
            yield line
            line = []
        elif text := repair_radicals(visible(piece)).strip():
            line.append(Word(text, around([box_at(start), box_at(end - 1)])))
    yield line
