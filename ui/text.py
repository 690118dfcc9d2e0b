"""Plain-text views of answers, analyses and tables."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from ntc.structure import Analysis
from qa.answers import NOT_MENTIONED, Answer, Result
from qa.passage import Passage

_SHOWN_OF_A_PASSAGE = 80
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def one_line(text: str) -> str:
    """Without line ends, and without escape codes that a terminal would obey."""
    return _CONTROLS.sub(" ", text)


def width_of(text: str) -> int:
    """In terminal columns, of which a Chinese character takes two."""
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def place_of(found: Answer | Passage) -> str:
    return " · ".join(filter(None, (found.source, found.location)))


def result_text(result: Result) -> str:
    lines = []
    for answer in result.answers:
        lines += [answer.text, f"  来源：{place_of(answer)}（置信度 {answer.score:.0%}）"]
        lines += [f"  依据：{clause.text}" for clause in answer.support]
    if not result.answers:
        lines.append(NOT_MENTIONED)
        lines += [
            f"  最接近：{place_of(p)}：{p.text[:_SHOWN_OF_A_PASSAGE]}" for p in result.nearest
        ]
    return "\n".join(map(one_line, lines))


def indents_of(analysis: Analysis) -> list[int]:
    """The papers' newline-indent layout: a clause starts at the column where its head ends."""
    indents: list[int] = []
    for links in analysis.links:
        indent = 0
        if links.head and links.head.start < links.span.start:
            holder = analysis.index_at(links.head.start)
            before = analysis.text[analysis.links[holder].span.start : links.head.end]
            indent = indents[holder] + width_of(before)
        # A long chain would walk off any page.
        indents.append(min(indent, 120))
    return indents


def indent_text(analysis: Analysis) -> str:
    """A clause a line and a blank line between complexes. ⟨ ⟩ holds words that stand later."""
    indents, text = indents_of(analysis), analysis.text

    def line(index: int) -> str:
        links = analysis.links[index]
        postposed = links.head if analysis.head_type(links) == "postposed" else None
        head, tail = (f"⟨{span.of(text)}⟩" if span else "" for span in (postposed, links.tail))
        return " " * indents[index] + one_line(head + links.span.of(text) + tail)

    return "\n\n".join("\n".join(map(line, run)) for run in analysis.complexes)


def clauses_text(analysis: Analysis) -> str:
    completed = [one_line(clause.completed) for clause in analysis.clauses]
    return "\n\n".join("\n".join(completed[run.start : run.stop]) for run in analysis.complexes)


def table_text(rows: Iterable[Sequence[object]]) -> str:
    cells = [[one_line(str(cell)) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - width_of(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    )
