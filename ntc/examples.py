"""Training windows for the analyzer, cut afresh each epoch."""

import random
from collections.abc import Iterator, Sequence
from typing import Literal

from ntc.encoder.batches import Row
from ntc.encoder.tokens import Tokenizer
from ntc.structure import Analysis
from ntc.windows import WINDOW_TOKENS, Layout

type Labelling = Literal["cls", "sep", "triple", "single"]
"""Luo et al.'s four labels for a slot whose missing words lie outside the window (§4.3)."""

_HIDDEN_SHARE = 0.05


class Examples:
    def __init__(
        self, corpus: Sequence[Analysis], tokenizer: Tokenizer, labelling: Labelling = "sep"
    ) -> None:
        self.labelling = labelling
        self.texts = [
            (text, Layout.of(text.text, [links.span for links in text.links], tokenizer))
            for text in corpus
        ]

    def draw_epoch(self, rng: random.Random) -> list[Row]:
        return [
            self._row(text, layout, run, rng)
            for text, layout in self.texts
            for run in _partition(layout, rng)
        ]

    def _row(self, text: Analysis, layout: Layout, run: range, rng: random.Random) -> Row:
        window = layout.window(run)
        outside = len(window.ids) - 1 if self.labelling == "sep" else 0
        targets, weights, bits, bit_weights = [], [], [], []
        for links in text.links[run.start : run.stop]:
            for shared, is_head in [(links.head, True), (links.tail, False)]:
                found = window.positions_of(shared) if shared else (0, 0)
                targets.append(found or (outside, outside))
                # The single-sample labelling trains a slot only where its words are in sight.
                weights.append(int(found is not None or self.labelling != "single"))
                may_inherit = bool(is_head and shared and found) and any(
                    shared and shared.start == other.span.start for other in text.links
                )
                bits.append((int(links.inherits), int(shared is not None)))
                bit_weights.append((int(may_inherit), int(self.labelling == "triple")))
        # Hiding a few characters stands in for dropout, and costs nothing.
        unknown = layout.tokenizer.special.unk
        ids = [
            unknown if number and rng.random() < _HIDDEN_SHARE else id_
            for id_, number in zip(window.ids, window.clause_numbers, strict=True)
        ]
        return {
            **window.row,
            "input_ids": ids,
            "targets": targets,
            "weights": weights,
            "bits": bits,
            "bit_weights": bit_weights,
        }


def _partition(layout: Layout, rng: random.Random) -> Iterator[range]:
    """Windows that do not overlap. The first has a random size, which moves every later edge."""
    first = 0
    fits = layout.offsets[-1] + 2 <= WINDOW_TOKENS
    size = WINDOW_TOKENS if fits else rng.randint(WINDOW_TOKENS // 3, WINDOW_TOKENS)
    while first < len(layout.clauses):
        run = layout.run_from(first, size)
        yield run
        first, size = run.stop, WINDOW_TOKENS
