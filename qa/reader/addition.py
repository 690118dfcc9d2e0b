"""The `add` fusion's second encoder: the frozen analyzer, reading the passage without masks."""

import numpy as np

from ntc.encoder.batches import Array
from ntc.encoder.runtime import Encoder
from ntc.encoder.tokens import Tokens
from ntc.windows import WINDOW_TOKENS

_CONTEXT_TOKENS = 96


def encode_passage(encoder: Encoder, tokens: Tokens) -> Array:
    """The encoder's output for every token of the passage: (tokens, width).

    A window after the first starts early, so that its own tokens can see the heads before them.
    """
    special, size = encoder.tokenizer.special, WINDOW_TOKENS - 2
    starts = range(0, max(1, len(tokens.ids) - _CONTEXT_TOKENS), size - _CONTEXT_TOKENS)
    windows = [tokens.ids[start : start + size] for start in starts]
    outputs = encoder.run([{"input_ids": [special.cls, *ids, special.sep]} for ids in windows])
    return np.concatenate(
        [
            output[1 + (_CONTEXT_TOKENS if start else 0) : 1 + len(ids)]
            for start, ids, (output,) in zip(starts, windows, outputs, strict=True)
        ]
    )
