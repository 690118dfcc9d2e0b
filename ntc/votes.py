"""What one window says about each of its slots, in passage positions."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ntc.encoder.batches import Array
from ntc.windows import Window

NOTHING = -1
"""The position that stands for `[CLS]`: nothing is missing."""
_CANDIDATES = 4


@dataclass(frozen=True)
class Vote:
    """The likeliest starts and ends of one slot's missing words, with their probabilities."""

    starts: dict[int, float]
    ends: dict[int, float]
    inherits: float


def read_votes(window: Window, pointers: Array, bits: Array) -> Iterator[tuple[int, Vote]]:
    """Pairs of a slot's number in the passage (two to a clause) and this window's vote on it."""
    logits = pointers[:, : len(window.slots), : len(window.ids)]  # (start or end, slots, tokens)
    odds = np.exp(logits - logits.max(2, keepdims=True))
    probabilities = odds / odds.sum(2, keepdims=True)
    best = np.argsort(-probabilities, axis=2)[:, :, :_CANDIDATES].tolist()
    for slot in range(len(window.slots)):
        sides: list[dict[int, float]] = [{}, {}]
        for side, positions in enumerate(sides):
            for at in best[side][slot]:
                # A pointer at [SEP] is left out: a window that cannot see the words abstains.
                if (token := window.characters[at]) or at == 0:
                    positions[token[side] if token else NOTHING] = float(
                        probabilities[side, slot, at]
                    )
        yield 2 * window.clauses.start + slot, Vote(sides[0], sides[1], float(bits[slot, 0]))
