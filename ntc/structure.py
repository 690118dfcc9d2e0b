"""Clause-complex structure: links between clauses, and the NT clauses they complete."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from ntc.clauses import body_of
from ntc.span import Span

# Real chains are a few links long. The bound keeps an endless list from costing quadratic time.
_LONGEST_CHAIN = 24


@dataclass(frozen=True)
class Links:
    """Where the words that the clause at `span` leaves out stand."""

    span: Span
    head: Span | None = None
    tail: Span | None = None
    inherits: bool = False
    """Whether the head brings along the head of its own clause."""


@dataclass(frozen=True)
class Clause(Links):
    """A clause with its NT clause: `completed`, which is the text of `pieces` joined."""

    pieces: tuple[Span, ...] = ()
    completed: str = ""


@dataclass(frozen=True)
class Analysis:
    """A text and the links of each of its clauses, in order."""

    text: str
    links: tuple[Links, ...]

    @property
    def bare(self) -> Analysis:
        """The same clauses without their links."""
        return Analysis(self.text, tuple(Links(links.span) for links in self.links))

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        return tuple(self._complete(links) for links in self.links)

    @cached_property
    def complexes(self) -> tuple[range, ...]:
        """The shortest runs of clauses that no link leaves, as ranges of clause indices."""
        reach = list(range(len(self.links)))
        for index, links in enumerate(self.links):
            for shared in filter(None, (links.head, links.tail)):
                first, last = sorted((index, self.index_at(shared.start)))
                reach[first] = max(reach[first], last)
        complexes, first, last = [], 0, 0
        for index, farthest in enumerate(reach):
            last = max(last, farthest)
            if index == last:
                complexes.append(range(first, index + 1))
                first = index + 1
        return tuple(complexes)

    def index_at(self, offset: int) -> int:
        """The index of the clause that holds the character at `offset`, or that precedes it."""
        return max(0, bisect_right(self.links, offset, key=lambda links: links.span.start) - 1)

    def indices_over(self, span: Span) -> range:
        return range(self.index_at(span.start), self.index_at(span.end - 1) + 1)

    def head_type(self, links: Links) -> str | None:
        """The sharing pattern of a clause's head, judged by where the head stands."""
        if links.head is None:
            return None
        if links.head.start > links.span.start:
            return "postposed"
        opens_clause = links.head.start == self.links[self.index_at(links.head.start)].span.start
        return "branch" if opens_clause else "new-branch"

    def _complete(self, links: Links) -> Clause:
        own: Sequence[Span] = [links.span]
        if links.tail:
            body = body_of(self.text, links.span)
            own = [body, *self._tails(links), Span(body.end, links.span.end)]
        heads = reversed(list(self._heads(links)))
        pieces = tuple(piece for piece in (*heads, *own) if piece.length)
        completed = "".join(piece.of(self.text) for piece in pieces)
        return Clause(links.span, links.head, links.tail, links.inherits, pieces, completed)

    def _heads(self, links: Links) -> Iterator[Span]:
        """The clause's head, then the heads that it inherits."""
        for _ in range(_LONGEST_CHAIN):
            if links.head is None:
                return
            yield links.head
            if not links.inherits:
                return
            links = self.links[self.index_at(links.head.start)]

    def _tails(self, links: Links) -> Iterator[Span]:
        """The clause's tail. One that ends its own clause runs on into that clause's tail."""
        for _ in range(_LONGEST_CHAIN):
            if (tail := links.tail) is None:
                return
            yield tail
            links = self.links[self.index_at(tail.start)]
            if tail.end < body_of(self.text, links.span).end:
                return
