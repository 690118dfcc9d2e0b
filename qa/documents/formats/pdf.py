"""PDF files with a text layer."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from qa.documents.blocks import Block, Paragraph, Row, Table
from qa.documents.characters import join_lines
from qa.documents.files import MAX_FILE_BYTES, load_bytes
from qa.documents.formats.pdf_pages import Page, around, load_pages
from qa.documents.formats.pdf_rules import ruled_cells
from qa.documents.formats.pdf_spacing import text_of
from qa.documents.formats.pdf_tables import Grid, lay_out, may_have_ruled_table
from qa.documents.outline import infer_headings
from qa.documents.refusals import Refusal
from qa.documents.wrapping import group_lines

_MARGIN = 0.1
"""The share of a page's height, at its top and bottom, where running lines stand."""
_PAGE_NUMBER = re.compile(
    r"第 ?\d+ ?[页頁](?:[ ,，/]*共 ?\d+ ?[页頁])?|[-—–] ?\d{1,4} ?[-—–]|(?i:page) \d+(?: of \d+)?"
    r"|^\d{1,4}(?: ?/ ?\d{1,4})?(?!\S)|(?<!\S)\d{1,4}(?: ?/ ?\d{1,4})?$"
)
_REST_OF_SENTENCE = re.compile(r"[^。！？；]{0,200}(?:[。！？；]+[”’」』）]*|$)")

_log = logging.getLogger(__name__)


class _Item(NamedTuple):
    """A line of text, or a whole table."""

    text: str
    page: int
    height: float
    """From 0 at the foot of the page to 1 at its top."""
    rows: tuple[tuple[str | None, ...], ...] = ()


def read(path: Path) -> Iterator[Block]:
    data = load_bytes(path, MAX_FILE_BYTES)
    pages = load_pages(data)
    items = _without_running_lines(list(_items(data, pages)))
    if not items:
        raise Refusal(
            "the PDF has no text layer (it is a scanned image); run OCR on it first",
            "这份 PDF 是扫描件，里面只有图片，没有文字。请先用文字识别（OCR）软件转换。",
        )
    with_text = {item.page for item in items}
    if scanned := [p.number for p in pages if p.has_picture and p.number not in with_text]:
        _log.warning(
            "%s: pages with a picture but no text were not read (%s); run OCR to include them",
            path.name,
            _as_ranges(scanned),
        )
    return infer_headings(_blocks(items))


def _items(data: bytes, pages: list[Page]) -> Iterator[_Item]:
    ruled = ruled_cells(data, list(filter(may_have_ruled_table, pages)))
    for page in pages:
        for part in lay_out(page, ruled.get(page.number, [])):
            if isinstance(part, Grid):
                box, rows = part.box, tuple(map(tuple, part.rows))
                text = " ".join(cell for row in rows for cell in row if cell)
            else:
                box, rows, text = around(word.box for word in part), (), text_of(part)
            yield _Item(text, page.number, 1 - box.middle / (page.box.height or 1), rows)


def _as_ranges(numbers: list[int]) -> str:
    """2, 3, 4, 7 as "2-4, 7"."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return ", ".join(
        str(first) if first == last else f"{first}-{last}"
        for first, last in zip(firsts, lasts, strict=True)
    )


def _without_running_lines(items: list[_Item]) -> list[_Item]:
    """Drops page numbers, and what stands at the same place in the margin of many pages."""

    def signature(item: _Item) -> tuple[str, int]:
        return _PAGE_NUMBER.sub("", item.text).strip(), round(item.height * 50)

    edges = {item for item in items if not _MARGIN < item.height < 1 - _MARGIN}
    repeats = Counter(map(signature, edges))
    repeated = {item for item in edges if repeats[signature(item)] > 1}
    # Body text that reaches into the margin repeats too, but only now and then.
    balance: Counter[int] = Counter()
    for item in edges:
        balance[signature(item)[1]] += 1 if item in repeated else -1
    running = {item for item in repeated if balance[signature(item)[1]] > 0}
    for _, page in groupby(items, key=lambda item: item.page):
        lowest = min(page, key=lambda item: item.height)
        if lowest.height < 2 * _MARGIN:
            edges.add(lowest)
    running |= {item for item in edges if _PAGE_NUMBER.fullmatch(item.text)}
    return [item for item in items if item not in running]


def _blocks(items: list[_Item]) -> Iterator[Block]:
    for are_tables, grouped in groupby(items, key=lambda item: bool(item.rows)):
        run = list(grouped)
        if are_tables:
            yield from _tables(run)
        else:
            for group in group_lines([line.text for line in run]):
                yield from _by_page(run[group.start : group.stop])


def _tables(grids: list[_Item]) -> list[Table]:
    """A table that goes on at the top of the next page keeps its column names."""
    tables: list[Table] = []
    for before, grid in zip([None, *grids], grids, strict=False):
        rows = [Row(list(cells), _location(grid.page)) for cells in grid.rows]
        if before and before.page + 1 == grid.page and len(before.rows[0]) == len(grid.rows[0]):
            # The blank row lets a new header take over, if this is another table after all.
            tables[-1].rows.extend([Row([]), *rows])
        else:
            tables.append(Table(rows))
    return tables


def _by_page(lines: list[_Item]) -> list[Paragraph]:
    """One paragraph a page. A sentence that crosses pages stays whole, on the first."""
    paragraphs: list[Paragraph] = []
    for page, on_page in groupby(lines, key=lambda line: line.page):
        text = join_lines(line.text for line in on_page)
        if paragraphs and (rest := _REST_OF_SENTENCE.match(text)):
            begun = paragraphs.pop()
            paragraphs.append(begun._replace(text=join_lines([begun.text, rest[0]])))
            text = text[rest.end() :]
        if text:
            paragraphs.append(Paragraph(text, _location(page)))
    return paragraphs


def _location(page: int) -> str:
    return f"第 {page} 页"
