"""The corpus format: a JSON object with `text` and `clauses`, offsets in characters."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from ntc.span import Span
from ntc.structure import Analysis, Links


def to_record(analysis: Analysis) -> dict[str, Any]:
    clauses = []
    for links in analysis.links:
        clause: dict[str, Any] = {"span": list(links.span)}
        if links.head:
            clause |= {"head": list(links.head), "inherits": links.inherits}
        if links.tail:
            clause["tail"] = list(links.tail)
        clauses.append(clause)
    return {"text": analysis.text, "clauses": clauses}


def from_record(record: Mapping[str, Any]) -> Analysis:
    """Raises KeyError, TypeError or ValueError for a record that is not in the format."""
    text = record["text"]

    def span_of(offsets: list[int]) -> Span:
        span = Span(*offsets)
        if not 0 <= span.start < span.end <= len(text):
            raise ValueError(f"span {offsets} is not within the text's {len(text)} characters")
        return span

    links = tuple(
        Links(
            span_of(clause["span"]),
            span_of(clause["head"]) if clause.get("head") else None,
            span_of(clause["tail"]) if clause.get("tail") else None,
            bool(clause.get("inherits")),
        )
        for clause in record["clauses"]
    )
    if any(before.span.end > after.span.start for before, after in pairwise(links)):
        raise ValueError("the clauses overlap or are out of order")
    return Analysis(text, links)
