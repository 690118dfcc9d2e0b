"""Reads a grid of cells as titles, notes and records of named values."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from qa.documents import headers
from qa.documents.blocks import CAPTION, Heading, Paragraph, Row, Table
from qa.documents.characters import one_line
from qa.documents.headers import filled, unmerged

_TABLE_TITLE, _TABLE_SUBTITLE, _ROW_GROUP = range(CAPTION + 1, CAPTION + 4)
_ROWS_JUDGED = 8
_DEEPEST_HEADER = 4
_LONGEST_TITLE = 60
_NOTE = re.compile(r"。|^(?!附?[表件])\D{1,12}[：:].")


class Field(NamedTuple):
    name: str
    value: str

    @property
    def text(self) -> str:
        return f"{self.name}：{self.value}" if self.name else self.value


class Record(NamedTuple):
    fields: list[Field]
    location: str


def read_records(table: Table) -> Iterator[Heading | Paragraph | Record]:
    """A sheet may hold several tables, so a header is looked for again after each break."""
    rows, after_blank = _tidy(table.rows)
    if all(len(row.cells) == 1 for row in rows):
        yield from (Paragraph(filled(row)[0], row.location) for row in rows)
        return
    _mark_first_row(rows, table.is_sheet)
    header: list[Row] = []
    names: list[str] = []
    at_top = after_break = True
    title_level = _TABLE_TITLE
    index = 0
    while index < len(rows):
        row, below = rows[index], rows[index + 1 : index + 1 + _ROWS_JUDGED]
        after_break = after_break or index in after_blank
        if _is_aside(row, below, after_break):
            text = " ".join(filled(row))
            if _NOTE.search(text) or len(text) > _LONGEST_TITLE or not below:
                yield Paragraph(text, row.location)
            elif at_top or headers.is_header(below[0], below[1:], expected=False):
                yield Heading(text, title_level, row.location)
                title_level = _TABLE_SUBTITLE
            else:
                yield Heading(text, _ROW_GROUP, row.location)
            after_break = True
        elif any(row.cells == named.cells for named in header):
            pass  # The header again, as at the top of a printed page.
        elif (after_break or not names) and headers.is_header(row, below, expected=at_top):
            header = _header_from(row, below)
            names = headers.column_names(header)
            index += len(header) - 1
            at_top = after_break = False
            title_level = _TABLE_TITLE
        else:
            neighbours = [*rows[max(0, index - _ROWS_JUDGED) : index], *below]
            fields = _named(row, names) if names else _unnamed(row, neighbours)
            yield Record(fields, row.location)
            at_top = at_top and headers.is_form(row, []) and index + 1 in after_blank
            after_break = False
            title_level = _TABLE_TITLE
        index += 1


def _tidy(grid: Sequence[Row]) -> tuple[list[Row], set[int]]:
    """The rows that hold text, without blank margins, and which of them follow a blank row."""
    rows: list[Row] = []
    after_blank = set()
    for row in grid:
        cells = [cell and one_line(cell) for cell in row.cells]
        while cells and cells[-1] == "":
            cells.pop()
        if any(cells):
            rows.append(row._replace(cells=cells))
        else:
            after_blank.add(len(rows))
    margin = min((row.cells.index(filled(row)[0]) for row in rows), default=0)
    return [row._replace(cells=row.cells[margin:]) for row in rows], after_blank


def _mark_first_row(rows: list[Row], is_sheet: bool) -> None:
    """Marks the first row after any titles and notes as the header, if it can pass for one."""
    for index, row in enumerate(rows):
        if len(filled(row)) > 1 and not all(map(_NOTE.search, filled(row))):
            if headers.is_presumed_header(row, rows[index + 1 :][:_ROWS_JUDGED], is_sheet):
                rows[index] = row._replace(is_header=True)
            return


def _is_aside(row: Row, below: Sequence[Row], after_break: bool) -> bool:
    """Whether the row is a title or note instead of a record."""
    cells = filled(row)
    if all(map(_NOTE.search, cells)) and (after_break or len(row.cells) == 1):
        return True
    if len(cells) > 1 or (row.is_header and row.cells[0] == ""):
        return False
    if len(unmerged(row)) == 1 < len(row.cells):
        return True
    return after_break and any(
        headers.is_header(other, below[position + 1 :], expected=True)
        or (position == 0 and len(row.cells) == 1 and headers.is_form(other, []))
        for position, other in enumerate(below[:3])
        if len(filled(other)) > 1
    )


def _header_from(row: Row, below: Sequence[Row]) -> list[Row]:
    header = [row]
    for lower in below[:-1][: _DEEPEST_HEADER - 1]:
        if not headers.continues_header(header[-1], lower):
            break
        header.append(lower)
    return header


def _named(row: Row, names: list[str]) -> list[Field]:
    fields: list[Field] = []
    for column, cell in enumerate(row.cells):
        name = names[column] if column < len(names) else ""
        if cell:
            fields.append(Field(name, cell))
        elif cell is None and len(fields) > 1 and name not in ("", fields[-1].name):
            fields.append(Field(name, fields[-1].value))  # One value for several columns.
    return fields


def _unnamed(row: Row, neighbours: Sequence[Row]) -> list[Field]:
    cells = unmerged(row)
    is_pair = len(cells) == 2 and all(len(filled(other)) <= 2 for other in neighbours)
    if not (is_pair or headers.is_form(row, neighbours)):
        return [Field("", cell) for cell in cells if cell]
    fields = []
    for label, value in zip_longest(cells[::2], cells[1::2], fillvalue=""):
        if label and value and len(label) <= _LONGEST_TITLE:
            fields.append(Field(headers.as_name(label), value))
        else:
            fields += [Field("", cell) for cell in (label, value) if cell]
    return fields
