"""Excel workbooks, streamed, so that formatting on far-off empty cells costs little."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import from_excel

from qa.documents.blocks import Block, Heading, Row, Table
from qa.documents.files import load_office
from qa.documents.formats.xlsx_values import CHINESE_DATE_FORMATS, display

_DEFAULT_NAME = re.compile(r"(sheet|工作表) ?\d*", re.IGNORECASE)
_MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)""")

# It warns of each styling feature that it would lose on saving.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read(path: Path) -> Iterator[Block]:
    # A streamed sheet doesn't tell its merged ranges. Unlike `load_workbook`, this finds its XML.
    reader = ExcelReader(load_office(path), read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: part.target for sheet, part in reader.parser.find_sheets()}
    with closing(reader.wb) as workbook:
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # Many exporters record them wrongly.
            rows = [
                Row(_cells(cells), f"工作表 {sheet.title} 第 {number} 行")
                for number, cells in enumerate(sheet.iter_rows(), 1)
            ]
            if any(row.cells for row in rows):
                _merge(rows, _MERGED_RANGE.findall(reader.archive.read(parts[sheet.title])))
                yield Heading("" if _DEFAULT_NAME.fullmatch(sheet.title) else sheet.title, 1)
                yield Table(rows, is_sheet=True)


def _cells(cells: tuple[Any, ...]) -> list[str | None]:
    used = max((end for end, cell in enumerate(cells, 1) if cell.value is not None), default=0)
    return [_text(cell) for cell in cells[:used]]


def _text(cell: Any) -> str:
    value = cell.value
    if value is None or isinstance(value, str):
        return value or ""
    if date_format := CHINESE_DATE_FORMATS.get(cell.style_array.numFmtId):
        is_serial = isinstance(value, int | float) and 0 <= value < 2_900_000
        return display(
            from_excel(value, cell.parent.parent.epoch) if is_serial else value, date_format
        )
    return display(value, cell.number_format)


def _merge(rows: list[Row], ranges: list[bytes]) -> None:
    width = max(len(row.cells) for row in rows)
    for cell_range in ranges:
        left, top, right, bottom = range_boundaries(cell_range.decode())
        origin = rows[top - 1].cells[left - 1 : left] if top <= len(rows) else []
        if not any(origin):
            continue
        merged = origin + [None] * (min(right, width) - left)
        # Rows that hold nothing else stay empty, so a tall title is read once.
        for row in filter(lambda row: row.cells, rows[top - 1 : bottom]):
            row.cells.extend([""] * (left - 1 - len(row.cells)))
            row.cells[left - 1 : left - 1 + len(merged)] = merged
