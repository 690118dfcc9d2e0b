"""What every format is read into. A block without a location is located by its heading."""

from typing import NamedTuple

TITLE = 0
"""The heading level of a document's title. Levels 1 to 9 are the format's own."""
INFERRED = 10
"""The first level for headings that the format doesn't mark as such."""
CAPTION = 20
"""The first level for headings that belong to one table."""


class Heading(NamedTuple):
    """An empty one only closes the headings at and below its level."""

    text: str
    level: int
    location: str = ""


class Paragraph(NamedTuple):
    text: str
    location: str = ""
    bold: bool = False


class Row(NamedTuple):
    cells: list[str | None]
    """None continues the cell to its left. A cell merged downwards is repeated in each row."""
    location: str = ""
    is_header: bool = False
    """Whether the file marks it as one."""


class Table(NamedTuple):
    rows: list[Row]
    caption: str = ""
    is_sheet: bool = False
    """Spreadsheets nearly always begin with a header; tables in documents often don't."""


Block = Heading | Paragraph | Table
