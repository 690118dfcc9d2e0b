"""Comma-, tab- and semicolon-separated tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from qa.documents.blocks import Block, Row, Table
from qa.documents.files import MAX_TEXT_BYTES, load_text

_DELIMITERS = "\t,;|，"
_SAMPLE_LENGTH = 20_000
_NOT_DATA = re.compile(r"\Asep=.$|^```\w*$", re.MULTILINE)  # Excel's hint, or a pasted code fence.

csv.field_size_limit(MAX_TEXT_BYTES)


def read(path: Path) -> Iterator[Block]:
    text = _NOT_DATA.sub("", load_text(path))
    sample = text[:_SAMPLE_LENGTH]
    delimiter = max(_DELIMITERS, key=lambda candidate: _regular_rows(sample, candidate))
    rows = enumerate(_rows(text, delimiter), 1)
    yield Table(
        [Row([*map(_value, cells)], f"第 {number} 行") for number, cells in rows], is_sheet=True
    )


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _value(cell: str) -> str:
    """Exports write ="007" to keep Excel from taking a code for a number."""
    return re.sub(r'\A="([^"]*)"\Z', r"\1", cell)


def _regular_rows(sample: str, delimiter: str) -> int:
    """How many rows split into equally many cells. `csv.Sniffer` gives up on a title row."""
    widths = Counter(len(row) for row in _rows(sample, delimiter) if len(row) > 1)
    return max(widths.values(), default=0)
