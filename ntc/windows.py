"""Lays clauses out as model input: `[CLS] [MASK]body[MASK]， [MASK]body[MASK]。 [SEP]`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from ntc.clauses import body_of
from ntc.encoder.batches import Row
from ntc.encoder.tokens import Tokenizer
from ntc.span import Span

WINDOW_TOKENS = 384
# A longer clause keeps its two ends, where shared words stand, so that it always fits a window.
_KEPT_FIRST, _KEPT_LAST, _KEPT_CLOSING = 96, 32, 3

Token = tuple[int, Span | None]
"""An id, and its characters if a link may point at it."""


@dataclass(frozen=True)
class Window:
    """A run of whole clauses. A position is an index into `ids`; position 0 is `[CLS]`."""

    clauses: range
    ids: list[int]
    characters: list[Span | None]
    clause_numbers: list[int]
    """For each position a link may point at, its clause, counted from 1 in this window; else 0."""
    slots: list[int]
    """The positions of the masks: the first clause's head, its tail, the second one's head, …"""

    @property
    def row(self) -> Row:
        return {"input_ids": self.ids, "clause_numbers": self.clause_numbers, "slots": self.slots}

    def positions_of(self, span: Span) -> tuple[int, int] | None:
        """The first and last position of a passage's span, or None if it lies outside."""
        inside = [at for at, token in enumerate(self.characters) if token and token.overlaps(span)]
        return (inside[0], inside[-1]) if inside else None


@dataclass(frozen=True)
class Layout:
    """A whole passage's clauses as tokens, from which windows are cut."""

    tokenizer: Tokenizer
    clauses: list[list[Token]]
    offsets: list[int]
    """The number of tokens before each clause, and after the last."""

    @classmethod
    def of(cls, text: str, spans: Sequence[Span], tokenizer: Tokenizer) -> Self:
        tokens = tokenizer.tokenize(text)
        mask: Token = (tokenizer.special.mask, None)
        clauses = []
        for span in spans:
            body = body_of(text, span)
            kept: Sequence[int] = tokens.starting_in(body)
            if len(kept) > _KEPT_FIRST + _KEPT_LAST:
                kept = [*kept[:_KEPT_FIRST], *kept[-_KEPT_LAST:]]
            words = [
                (tokens.ids[i], Span(tokens.starts[i], min(tokens.ends[i], body.end))) for i in kept
            ]
            closing = [tokens.ids[i] for i in tokens.starting_in(Span(body.end, span.end))]
            closing = closing[:_KEPT_CLOSING]
            # The tokenizer drops white space, but a paragraph's end is a clue.
            if text[span.end : span.end + 8].lstrip(" \t\u3000").startswith(("\n", "\r")):
                closing.append(tokenizer.special.sep)
            clauses.append([mask, *words, mask, *((id_, None) for id_ in closing)])
        return cls(tokenizer, clauses, [0, *accumulate(map(len, clauses))])

    def run_from(self, first: int, size: int = WINDOW_TOKENS) -> range:
        """The most clauses from `first` on that fit in `size` tokens; at least one."""
        stop = first + 1
        while stop < len(self.clauses) and self.offsets[stop + 1] - self.offsets[first] <= size - 2:
            stop += 1
        return range(first, stop)

    def sliding(self, clauses: range) -> Iterator[range]:
        """Runs that cover `clauses`, each starting near the middle of the one before."""
        first = clauses.start
        while first < clauses.stop:
            run = self.run_from(first)
            yield range(first, min(run.stop, clauses.stop))
            if run.stop >= clauses.stop:
                return
            middle = (self.offsets[first] + self.offsets[run.stop]) / 2
            first = min(run[1:] or [run.stop], key=lambda index: abs(self.offsets[index] - middle))

    def window(self, clauses: range) -> Window:
        special = self.tokenizer.special
        ids, numbers, slots = [special.cls], [0], []
        characters: list[Span | None] = [None]
        for number, index in enumerate(clauses, start=1):
            for id_, span in self.clauses[index]:
                if id_ == special.mask:
                    slots.append(len(ids))
                ids.append(id_)
                characters.append(span)
                numbers.append(number if span else 0)
        return Window(clauses, [*ids, special.sep], [*characters, None], [*numbers, 0], slots)
