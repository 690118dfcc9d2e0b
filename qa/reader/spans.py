"""From start and end logits to an excerpt's best spans."""

from typing import NamedTuple

import numpy as np

from ntc.encoder.batches import Array
from qa.reader.excerpts import NO_TOKEN, Excerpt

LONGEST_ANSWER = 80
_ENDS_TRIED = 20


class ScoredPositions(NamedTuple):
    margin: float
    first: int
    last: int


def best_positions(excerpt: Excerpt, logits: Array, no_answer: float) -> list[ScoredPositions]:
    """The legal spans among the likeliest starts and ends, best first.

    `logits` is (positions, start or end). A span's margin is its two logits less the no-answer
    slot's, which unlike a softmax can be compared between windows and passages.
    """
    logits = np.where(excerpt.sources[:, None] == NO_TOKEN, -np.inf, logits)
    firsts, lasts = np.argsort(-logits, axis=0)[:_ENDS_TRIED].T
    firsts, lasts = np.repeat(firsts, len(lasts)), np.tile(lasts, len(firsts))
    margins = logits[firsts, 0] + logits[lasts, 1] - no_answer
    legal = np.flatnonzero(
        (firsts <= lasts)
        & (excerpt.runs[firsts] == excerpt.runs[lasts])
        & (excerpt.sources[lasts] - excerpt.sources[firsts] < LONGEST_ANSWER)
        & np.isfinite(margins)
    )
    best = legal[np.argsort(-margins[legal])[:_ENDS_TRIED]]
    return [ScoredPositions(float(margins[i]), int(firsts[i]), int(lasts[i])) for i in best]
