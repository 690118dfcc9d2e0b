"""Word documents, from their XML: python-docx's own text omits insertions and text boxes."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn
from lxml import etree

from qa.documents.blocks import TITLE, Block, Heading, Paragraph, Row, Table
from qa.documents.characters import join_lines
from qa.documents.files import load_office
from qa.documents.formats.docx_numbering import Numbering, setting
from qa.documents.outline import infer_headings

Element = Any

_CHARACTERS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_UNSEEN = ["{*}Fallback", qn("w:del"), qn("w:moveFrom"), qn("w:rt")]
_OFF = ("0", "false", "off")
_MOST_COLUMNS = 64


def read(path: Path) -> Iterator[Block]:
    document = docx.Document(load_office(path))
    body = document.element.body
    etree.strip_elements(body, *_UNSEEN, with_tail=False)
    return infer_headings(_Reader(document).blocks(body))


class _Reader:
    def __init__(self, document: Any) -> None:
        self.styles = {style.get(qn("w:styleId")): style for style in document.styles.element}
        self.numbering = Numbering(_part(document, RELATIONSHIP_TYPE.NUMBERING))
        self.notes = {
            (note.tag + "Reference", note.get(qn("w:id"))): note
            for kind in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)
            for note in _part(document, kind)
        }

    def blocks(self, parent: Element) -> Iterator[Block]:
        for element in _outermost(parent, "w:p", "w:tbl"):
            if element.tag == qn("w:p"):
                yield from self._paragraph(element)
            elif _is_frame(element):
                for cell in _outermost(element, "w:tc"):
                    yield from self.blocks(cell)
            else:
                yield Table(self._rows(element))

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        """Its text, then that of its text boxes and footnotes."""
        chain = self._with_styles(paragraph)
        style_names = [(setting([style], "name") or "").lower() for style in chain[1:]]
        if style_names and style_names[0].startswith("toc "):
            return  # A table of contents only repeats the headings.
        runs = [(run, _run_text(run)) for run in _outermost(paragraph, "w:r", "m:r")]
        text = "".join(text for _, text in runs)
        number = self.numbering.next_label(chain)
        if text.strip():
            if (level := _heading_level(chain, style_names)) is not None:
                yield Heading(number + join_lines(text.splitlines()), level)
            else:
                bold = all(_is_on(run, "rPr/b") for run, text in runs if text.strip())
                yield from (Paragraph(line, bold=bold) for line in (number + text).splitlines())
        for run, _ in runs:
            for child in run:
                for box in _outermost(child, "w:txbxContent"):
                    yield from self.blocks(box)
                if (note := self.notes.pop((child.tag, child.get(qn("w:id"))), None)) is not None:
                    yield from self.blocks(note)

    def _with_styles(self, paragraph: Element) -> list[Element]:
        """The paragraph, its style, and the styles that one is based on."""
        chain = [paragraph]
        name = setting(chain, "pPr/pStyle")
        while name and name in self.styles and self.styles[name] not in chain:
            chain.append(self.styles[name])
            name = setting(chain[-1:], "basedOn")
        return chain

    def _rows(self, table: Element) -> list[Row]:
        rows: list[Row] = []
        for row in _outermost(table, "w:tr"):
            cells: list[str | None] = [""] * _columns(row, "trPr/gridBefore", 0)
            for cell in _outermost(row, "w:tc"):
                text: str | None = self._cell_text(cell)
                above = rows[-1].cells if rows else []
                if not text and _is_on(cell, "tcPr/vMerge", off=("restart",)):
                    text = above[len(cells)] if len(cells) < len(above) else ""
                cells += [text, *[None] * (_columns(cell, "tcPr/gridSpan", 1) - 1)]
            rows.append(Row(cells, is_header=_is_on(row, "trPr/tblHeader")))
        return rows

    def _cell_text(self, cell: Element) -> str:
        return " ".join(
            " ".join(filter(None, (text for row in block.rows for text in row.cells)))
            if isinstance(block, Table)
            else block.text
            for block in self.blocks(cell)
        )


def _part(document: Any, kind: str) -> list[Element]:
    """The children of the related part of this kind, if there is one."""
    related = (rel for rel in document.part.rels.values() if rel.reltype == kind)
    return [child for rel in related for child in parse_xml(rel.target_part.blob)]


def _outermost(parent: Element, *names: str) -> Iterator[Element]:
    """The elements with these names, through any wrappers but not inside one another."""
    tags = [qn(name) for name in names]
    for child in parent:
        if child.tag in tags:
            yield child
        else:
            yield from _outermost(child, *names)


def _is_frame(table: Element) -> bool:
    """Whether the table is one column, drawn around ordinary text."""
    return all(len(list(_outermost(row, "w:tc"))) == 1 for row in _outermost(table, "w:tr"))


def _run_text(run: Element) -> str:
    if _is_on(run, "rPr/vanish"):
        return ""
    return "".join(
        (child.text or "")
        if child.tag in (qn("w:t"), qn("m:t"))
        else _CHARACTERS.get(child.tag, "")
        for child in run
    )


def _heading_level(chain: list[Element], style_names: list[str]) -> int | None:
    if "title" in style_names:
        return TITLE
    if outline := setting(chain, "pPr/outlineLvl"):
        return int(outline) + 1 if int(outline) < 9 else None
    named = re.search(r"(?:heading|标题) ?([1-9])", " ".join(style_names))
    return int(named[1]) if named else None


def _is_on(element: Element, path: str, off: tuple[str, ...] = _OFF) -> bool:
    value = setting([element], path)
    return value is not None and value not in off


def _columns(element: Element, path: str, default: int) -> int:
    return min(int(setting([element], path) or default), _MOST_COLUMNS)
