"""Turns blocks into passages, each beginning with its heading path."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ntc.span import Span
from qa.documents.blocks import CAPTION, Block, Heading, Paragraph, Table
from qa.documents.characters import one_line, visible
from qa.documents.cutting import LONGEST, USUAL_LENGTH, cut, pack
from qa.documents.tables import Field, Record, read_records
from qa.passage import GivenHead, Passage

_LONGEST_HEADING = 120
"""Longer ones are body text in a heading's style, and too long to repeat in every passage."""
_LEAD_IN = re.compile(r"[^。\n]{2,40}[：:]|附?表 ?[\d一二三四五六七八九十][^。\n]{1,40}")

_Item = Heading | Paragraph | Record


class _Place(NamedTuple):
    path: str
    location: str


def build_passages(blocks: Iterable[Block], source: str) -> list[Passage]:
    passages = []
    for place, placed in groupby(_place(_flatten(blocks)), key=lambda pair: pair[0]):
        for body, given in _bodies(item for _, item in placed):
            if place.path:
                offset = len(place.path) + 1
                given = [
                    GivenHead(Span(0, len(place.path)), Span(offset, offset + len(body))),
                    *(GivenHead(head.shifted(offset), of.shifted(offset)) for head, of in given),
                ]
                body = f"{place.path}\n{body}"
            passages.append(Passage(body, source, place.location, tuple(given)))
    return passages


def _flatten(blocks: Iterable[Block]) -> Iterator[_Item]:
    """The blocks with their text cleaned and their tables opened."""
    lead_in = ""
    for block in blocks:
        if isinstance(block, Table):
            yield from _flatten([Heading(block.caption or lead_in, CAPTION)])
            yield from read_records(block)
            yield Heading("", CAPTION)
            lead_in = ""
        elif isinstance(block, Heading) and len(block.text) <= _LONGEST_HEADING:
            yield block._replace(text=one_line(block.text))
            lead_in = ""
        elif text := visible(block.text).strip():
            yield Paragraph(text, block.location)
            lead_in = text.rstrip("：:") if _LEAD_IN.fullmatch(text) else ""


def _place(items: Iterable[_Item]) -> Iterator[tuple[_Place, Paragraph | Record]]:
    """Each item under its headings. A heading with nothing under it becomes a paragraph."""
    headings: list[Heading] = []
    shown = 0  # How many of `headings`, from the top, have stood in some path.
    for item in [*items, Heading("", -1)]:
        if not isinstance(item, Heading):
            shown = len(headings)
            yield _place_under(headings, item.location), item
            continue
        while headings and headings[-1].level >= item.level:
            closed = headings.pop()
            if len(headings) >= shown:
                yield _place_under(headings, closed.location), Paragraph(closed.text)
            shown = len(headings)
        if item.text:
            headings.append(item)


def _place_under(headings: list[Heading], location: str) -> _Place:
    path = " > ".join(dict.fromkeys(heading.text for heading in headings))
    sections = [heading.text for heading in headings if heading.level < CAPTION]
    return _Place(path, location or (sections[-1] if sections else ""))


def _bodies(items: Iterable[Paragraph | Record]) -> Iterator[tuple[str, list[GivenHead]]]:
    paragraphs: list[str] = []
    for item in items:
        if isinstance(item, Paragraph):
            paragraphs += filter(None, cut(item.text))
        else:
            yield from _prose(paragraphs)
            yield from map(_row, _split_row(item.fields))
            paragraphs = []
    yield from _prose(paragraphs)


def _prose(paragraphs: list[str]) -> Iterator[tuple[str, list[GivenHead]]]:
    return (("\n".join(run), []) for run in pack(paragraphs, len, USUAL_LENGTH))


def _split_row(fields: list[Field]) -> Iterator[list[Field]]:
    """A row too long for one passage goes on in others, each repeating its first cell."""
    pieces = [Field(name, piece) for name, value in fields for piece in cut(value) if piece]
    key = pieces[:1] if len(pieces) > 1 and len(pieces[0].text) <= _LONGEST_HEADING else []
    for run in pack(pieces[len(key) :], lambda field: len(field.text), LONGEST):
        yield key + run


def _row(fields: list[Field]) -> tuple[str, list[GivenHead]]:
    body = "，".join(field.text for field in fields)
    key = Span(0, len(fields[0].text))
    given = [GivenHead(key, Span(key.end + 1, len(body)))] if len(fields) > 1 else []
    start = 0
    for field in fields:
        end = start + len(field.text)
        if field.name:
            name = Span(start, start + len(field.name))
            given.append(GivenHead(name, Span(name.end + 1, end)))
        start = end + 1
    return body, given
