"""A stretch of text, by character offsets."""

from typing import NamedTuple


class Span(NamedTuple):
    """Half-open, so `text[start:end]` is its text."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: Span) -> bool:
        return self.start < other.end and other.start < self.end

    def contains(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end

    def shifted(self, by: int) -> Span:
        return Span(self.start + by, self.end + by)

    def stripped(self, text: str) -> Span:
        """This span without the white space at its ends."""
        piece = self.of(text).lstrip()
        start = self.end - len(piece)
        return Span(start, start + len(piece.rstrip()))
