"""Plain text."""

from collections.abc import Iterator
from pathlib import Path

from qa.documents.blocks import Block, Paragraph
from qa.documents.characters import join_lines, visible
from qa.documents.files import load_text
from qa.documents.outline import infer_headings
from qa.documents.wrapping import group_lines


def read(path: Path) -> Iterator[Block]:
    return parse(load_text(path))


def parse(text: str) -> Iterator[Block]:
    lines = visible(text).splitlines()
    return infer_headings(
        Paragraph(join_lines(lines[group.start : group.stop])) for group in group_lines(lines)
    )
