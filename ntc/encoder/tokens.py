"""Text to token ids, with the characters that each token stands for."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from typing import NamedTuple

import tokenizers

from ntc.encoder.folding import fold
from ntc.span import Span


class SpecialIds(NamedTuple):
    cls: int
    sep: int
    mask: int
    unk: int


@dataclass(frozen=True)
class Tokens:
    """Token `i` is `ids[i]` and stands for the characters from `starts[i]` to `ends[i]`."""

    ids: list[int]
    starts: list[int]
    ends: list[int]

    def over(self, span: Span) -> range:
        """The indices of the tokens that overlap `span`."""
        return range(bisect_right(self.ends, span.start), bisect_left(self.starts, span.end))

    def starting_in(self, span: Span) -> range:
        """Like `over`, but neighbouring spans never share a token."""
        return range(bisect_left(self.starts, span.start), bisect_left(self.starts, span.end))


class Tokenizer:
    def __init__(self, backend: tokenizers.Tokenizer, special: SpecialIds) -> None:
        backend.no_truncation()
        backend.no_padding()
        # A "[SEP]" typed in a document is text.
        backend.encode_special_tokens = True
        self.backend = backend
        self.special = special

    def tokenize(self, text: str) -> Tokens:
        encoding = self.backend.encode(fold(text), add_special_tokens=False)
        offsets = encoding.offsets
        return Tokens(encoding.ids, [start for start, _ in offsets], [end for _, end in offsets])
