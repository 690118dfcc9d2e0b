"""Cuts text into punctuation clauses (标点句)."""

import re

from ntc.span import Span

_STOPS = "，；。？！,;?!"
_TRAILING = _STOPS + "”’」』…"
_BRACKETED = "|".join(
    f"[{opening}][^{opening}{closing}\\r\\n]{{0,80}}[{closing}]"
    for opening, closing in [("（(", "）)"), ("《", "》"), ("〈", "〉")]
)
_BETWEEN_ASCII = r"(?<=[ -~])[,;?!](?=[ -~])"
_BOUNDARY = re.compile(
    f"{_BRACKETED}|{_BETWEEN_ASCII}|(?P<end>[{_STOPS}][{_TRAILING}]*|：(?=[“‘「『])|[\\r\\n])"
)
_CLOSING = re.compile(f"[{_STOPS}：][{_TRAILING}]{{0,8}}$")


def split_clauses(text: str) -> list[Span]:
    """The clauses of `text` in order. Together they cover all of it but white space."""
    cuts = [match.end() for match in _BOUNDARY.finditer(text) if match["end"]]
    pieces = (
        Span(*ends).stripped(text) for ends in zip([0, *cuts], [*cuts, len(text)], strict=True)
    )
    return [piece for piece in pieces if piece.length]


def body_of(text: str, clause: Span) -> Span:
    """The clause without its closing punctuation."""
    closing = _CLOSING.search(text, *clause)
    return Span(clause.start, closing.start()) if closing else clause
