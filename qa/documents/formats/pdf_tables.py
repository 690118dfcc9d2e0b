"""Sorts a PDF page's words into tables, by ruled cells or by even columns, and other lines."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from qa.documents.characters import join_lines, width
from qa.documents.formats.pdf_pages import Box, Line, Page, Word, around
from qa.documents.formats.pdf_spacing import text_of
from qa.documents.outline import LIST_MARKER

_COLUMN_GAP = 0.8
"""In heights of the text. A space between words is about a third as wide."""
_WIDEST_USUAL_CELL = 24
"""Where most texts are wider than twelve Chinese characters, the columns are of prose."""
_LABELLED = re.compile(r"\D[：:](?!//)|^[A-H][.．、]")
_CLAUSE_NUMBER = re.compile(r"\d+(?:\.\d+)+")


class Grid(NamedTuple):
    rows: list[list[str | None]]
    """As in `Row.cells`."""
    box: Box


def may_have_ruled_table(page: Page) -> bool:
    """A cheap test that spares ordinary pages the slow search for cells."""
    return page.has_upright_rules and _is_level(page) and any(len(line) > 1 for line in page.lines)


def lay_out(page: Page, ruled: Sequence[Sequence[Box]]) -> Iterator[Grid | Line]:
    """The page's content in reading order, given the cells of its ruled tables."""
    items: list[Grid | Line] = list(page.lines)
    # Smallest first, so that a table inside another's cell keeps its own words.
    for cells in sorted(ruled, key=lambda cells: around(cells).height):
        items = _with_ruled_table(items, [cell for cell in cells if not _is_frame(cell, page)])
    run: list[Line] = []
    for item in items:
        if isinstance(item, Grid):
            yield from _with_columned_tables(run)
            yield item
            run = []
        else:
            run.append(item)
    yield from _with_columned_tables(run)


def _is_level(page: Page) -> bool:
    """A table printed sideways would have its rows taken for columns."""
    boxes = [word.box for line in page.lines for word in line if len(word.text) > 1]
    return sum(box.width - box.height for box in boxes) >= 0


def _is_frame(cell: Box, page: Page) -> bool:
    return cell.height > 0.5 * page.box.height and cell.width > 0.7 * page.box.width


def _with_ruled_table(items: list[Grid | Line], cells: list[Box]) -> list[Grid | Line]:
    """`items` with a grid in place of the words in `cells`, if they make a table."""
    rest: list[Grid | Line] = []
    content: dict[Box, list[Line]] = defaultdict(list)
    position = 0
    for item in items:
        if isinstance(item, Grid):
            rest.append(item)
            continue
        for cell, words in groupby(item, key=lambda word: _holder(cells, word)):
            if cell is None:
                rest.append(list(words))
            else:
                position = position if content else len(rest)
                content[cell].append(list(words))
    # A box around a note has one column, and a chart's grid is mostly empty.
    if len({cell.left for cell in content}) < 2 or 5 * len(content) < len(cells):
        return items
    return [
        *rest[:position],
        Grid(list(_ruled_rows(cells, content)), around(cells)),
        *rest[position:],
    ]


def _holder(cells: list[Box], word: Word) -> Box | None:
    return next((cell for cell in cells if cell.holds(word.box)), None)


def _ruled_rows(cells: list[Box], content: dict[Box, list[Line]]) -> Iterator[list[str | None]]:
    lefts = sorted({cell.left for cell in cells})
    for top in sorted({cell.top for cell in cells}):
        row: dict[float, str | None] = {}
        for cell in (cell for cell in cells if cell.top <= top < cell.bottom):
            row |= {left: None for left in lefts if cell.left < left < cell.right}
            row[cell.left] = join_lines(map(text_of, content.get(cell, [])))
        yield [row.get(left, "") for left in lefts]


def _with_columned_tables(lines: list[Line]) -> Iterator[Grid | Line]:
    start = 0
    while start < len(lines):
        rows, count = _aligned_rows(lines[start:])
        columns = _columns(rows)
        cells = [_placed(row, columns) for row in rows]
        if _reads_as_table(cells):
            box = around(word.box for row in rows for word in row)
            yield Grid([[*row] for row in cells], box)
            start += count
        else:
            yield lines[start]
            start += 1


def _aligned_rows(lines: list[Line]) -> tuple[list[Line], int]:
    """The cells of the leading lines that keep to the same columns, and how many lines they are."""
    rows: list[Line] = []
    for count, line in enumerate(lines):
        row = _split_at_gaps(line)
        if rows:
            above = rows[-1][-1]
            if not 0 < row[0].box.middle - above.box.middle < 4 * above.box.height:
                return rows, count
            if len(row) == 1 and abs(row[0].box.left - above.box.left) < 1:
                rows[-1][-1] = _joined([above, row[0]])  # The last cell wraps.
                continue
        widest = max(map(len, [*rows, row]))
        is_heading = len(row) == 2 < widest and _is_numbering(row[0].text)
        if is_heading or len(row) < 2 or len(_columns([*rows, row])) != widest:
            return rows, count
        rows.append(row)
    return rows, len(lines)


def _split_at_gaps(line: Line) -> Line:
    """One word a cell."""
    cells = [line[:1]]
    for before, word in pairwise(line):
        gap = (word.box.left - before.box.right) / (word.box.height or 1)
        # 姓　名 is spaced to the width of three characters.
        is_spaced_name = len(before.text) == len(word.text) == 1 and gap < 1.2
        if gap < _COLUMN_GAP or is_spaced_name:
            cells[-1].append(word)
        else:
            cells.append([word])
    return [Word(text_of(cell), around(word.box for word in cell)) for cell in cells]


def _joined(words: list[Word]) -> Word:
    return Word(join_lines(word.text for word in words), around(word.box for word in words))


def _columns(rows: list[Line]) -> list[Box]:
    """The strips that the cells cover, between gutters that no cell crosses."""
    columns: list[Box] = []
    for box in sorted(word.box for row in rows for word in row):
        if columns and box.left <= columns[-1].right:
            columns[-1] = around([columns[-1], box])
        else:
            columns.append(box)
    return columns


def _placed(row: Line, columns: list[Box]) -> list[str]:
    return [
        " ".join(word.text for word in row if column.left <= word.box.left <= column.right)
        for column in columns
    ]


def _is_numbering(cell: str) -> bool:
    return bool(LIST_MARKER.fullmatch(cell) or _CLAUSE_NUMBER.fullmatch(cell))


def _reads_as_table(rows: list[list[str]]) -> bool:
    """Lists with hanging numbers, signature blocks and prose in columns line up as well."""
    cells = [cell for row in rows for cell in row if cell]
    if len(rows) < 2 or len(cells) < 6:
        return False
    are_labelled = 2 * sum(bool(_LABELLED.search(cell)) for cell in cells) >= len(cells)
    return (
        not (_is_numbering(rows[0][0]) or are_labelled)
        and median(map(width, cells)) <= _WIDEST_USUAL_CELL
    )
