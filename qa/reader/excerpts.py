"""Selected sentences as model input, and the way back from a position to the passage."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from ntc.encoder.batches import Array
from ntc.encoder.tokens import SpecialIds, Tokens
from ntc.span import Span
from qa.reader.selection import Sentences

MODEL_TOKENS = 512
_QUESTION_TOKENS = 128
_OVERLAP_TOKENS = 96
NO_TOKEN = -1


class Insertion(NamedTuple):
    """Tokens of the passage that are written in at another place, between optional marks."""

    tokens: range
    opening: Sequence[int] = ()
    closing: Sequence[int] = ()


@dataclass(frozen=True)
class Excerpt:
    """Three arrays with an entry for each position."""

    ids: Array
    sources: Array
    """The passage's token that stands here, or `NO_TOKEN` for a mark."""
    runs: Array
    """An answer stays within one run: unbroken passage text, or one written-in head."""

    @classmethod
    def of(
        cls, sentences: Sentences, chosen: Sequence[int], insertions: Mapping[int, list[Insertion]]
    ) -> Self:
        """The chosen sentences, with `insertions[token]` written in before each token."""
        ids = sentences.tokens.ids
        entries: list[tuple[int, int, int]] = []
        run = 0
        for previous, index in pairwise([-1, *chosen]):
            run += index != previous + 1
            for token in sentences.all[index].tokens:
                for tokens, opening, closing in insertions.get(token, ()):
                    own_run = -1 - len(entries)
                    entries += [(id_, NO_TOKEN, own_run) for id_ in opening]
                    entries += [(ids[source], source, own_run) for source in tokens]
                    entries += [(id_, NO_TOKEN, own_run) for id_ in closing]
                entries.append((ids[token], token, run))
        return cls(*np.array(entries, dtype=np.int64).reshape(-1, 3).T)

    def windows(self, question_length: int) -> Iterator[Excerpt]:
        """Parts that fit the model beside the question. They overlap by more than any answer."""
        size = MODEL_TOKENS - 3 - question_length
        count = max(1, -(-(len(self.ids) - _OVERLAP_TOKENS) // (size - _OVERLAP_TOKENS)))
        # Equal parts: a last window of a few tokens would be read without its context.
        step = -(-(len(self.ids) - _OVERLAP_TOKENS) // count)
        for start in range(count) if len(self.ids) else ():
            part = slice(start * step, (start + 1) * step + _OVERLAP_TOKENS)
            yield Excerpt(self.ids[part], self.sources[part], self.runs[part])

    def span_of(self, first: int, last: int, tokens: Tokens) -> Span:
        return Span(tokens.starts[self.sources[first]], tokens.ends[self.sources[last]])

    def positions_of(self, answer: range) -> tuple[int, int] | None:
        """Where the passage's tokens `answer` begin and end, if both stand here unmoved."""
        firsts, lasts = (
            np.flatnonzero((self.sources == token) & (self.runs >= 0))
            for token in (answer[0], answer[-1])
        )
        return (int(firsts[0]), int(lasts[0])) if len(firsts) and len(lasts) else None


def shortened(question: list[int]) -> list[int]:
    """A very long question keeps its opening and its end, where the asking usually is."""
    if len(question) <= _QUESTION_TOKENS:
        return question
    return question[: _QUESTION_TOKENS // 4] + question[-3 * _QUESTION_TOKENS // 4 :]


def paired(first: Sequence[int], second: Sequence[int], special: SpecialIds) -> dict[str, Array]:
    """The row `[CLS] first [SEP] second [SEP]`."""
    return {
        "input_ids": np.array([special.cls, *first, special.sep, *second, special.sep]),
        "token_type_ids": np.repeat([0, 1], [len(first) + 2, len(second) + 1]),
    }
