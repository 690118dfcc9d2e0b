"""Cuts long text to the size of passages, and packs short pieces up to it."""

import re
from collections.abc import Callable, Iterable, Iterator

USUAL_LENGTH = 500
LONGEST = 1000
_SHORTEST = 100

_ENDS_BY_PREFERENCE = [
    re.compile(r"[。！？!?]+[”’」』）)]*|\n|(?<![\dA-Za-z])\.(?!\d)|\.(?=\s)"),
    re.compile(r"[，；]|[,;](?!\d)"),
    re.compile(r"[、：\s]"),
]


def cut(text: str) -> Iterator[str]:
    """`text` whole if it fits a passage, else in pieces that end where sentences or clauses do."""
    start = 0
    while len(text) - start > LONGEST:
        end = _best_end(text, start)
        yield text[start:end].strip()
        start = end
    yield text[start:].strip()


def pack[T](items: Iterable[T], length: Callable[[T], int], limit: int) -> Iterator[list[T]]:
    """Runs of items no longer than `limit`, counting one character between items."""
    run: list[T] = []
    total = 0
    for item in items:
        if run and total + length(item) > limit:
            yield run
            run, total = [], 0
        run.append(item)
        total += length(item) + 1
    if run:
        yield run


def _best_end(text: str, start: int) -> int:
    for pattern in _ENDS_BY_PREFERENCE:
        if ends := [
            end.end() for end in pattern.finditer(text, start + _SHORTEST, start + LONGEST)
        ]:
            return min(ends, key=lambda end: abs(end - start - USUAL_LENGTH))
    return start + LONGEST
