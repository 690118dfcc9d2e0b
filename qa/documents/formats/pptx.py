"""PowerPoint slides, with their speaker notes."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape

from qa.documents.blocks import TITLE, Block, Heading, Paragraph, Row, Table
from qa.documents.characters import join_lines
from qa.documents.files import load_office

_RUNNING = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE)


def read(path: Path) -> Iterator[Block]:
    for number, slide in enumerate(Presentation(load_office(path)).slides, 1):
        location = f"第 {number} 张幻灯片"
        title = slide.shapes.title
        has_title = title is not None and title.has_text_frame
        is_cover = number == 1 and has_title and _role(title) == PP_PLACEHOLDER.CENTER_TITLE
        text = join_lines(title.text_frame.text.splitlines()) if has_title else ""
        yield Heading(text, TITLE if is_cover else 1, location)
        yield from _blocks((shape for shape in slide.shapes if shape != title), location)
        if slide.has_notes_slide and (notes := slide.notes_slide.notes_text_frame) is not None:
            yield from _paragraphs(notes, location)


def _blocks(shapes: Iterable[Any], location: str) -> Iterator[Block]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _blocks(shape.shapes, location)
        elif getattr(shape, "has_table", False):
            yield Table(_rows(shape.table, location))
        elif shape.has_text_frame and _role(shape) not in _RUNNING:
            yield from _paragraphs(shape.text_frame, location)


def _role(shape: Any) -> Any:
    return shape.placeholder_format.type if shape.is_placeholder else None


def _paragraphs(frame: Any, location: str) -> Iterator[Paragraph]:
    return (Paragraph(line, location) for line in frame.text.splitlines())


def _rows(table: Any, location: str) -> list[Row]:
    grid = [list(row.cells) for row in table.rows]
    rows = [Row([cell.text for cell in cells], location) for cells in grid]
    for top, cells in enumerate(grid):
        for left, cell in enumerate(cells):
            if cell.is_merge_origin:
                merged = [cell.text, *[None] * (min(cell.span_width, len(cells) - left) - 1)]
                for row in rows[top : top + cell.span_height]:
                    row.cells[left : left + len(merged)] = merged
    return rows
