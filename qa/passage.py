"""The unit that is searched, analyzed and read."""

from dataclasses import dataclass
from typing import NamedTuple

from ntc.span import Span


class GivenHead(NamedTuple):
    """A head that the document's layout gives to every clause in `scope`, as a heading does."""

    head: Span
    scope: Span


@dataclass(frozen=True)
class Passage:
    text: str
    source: str = ""
    """The file it came from, as shown to the user."""
    location: str = ""
    """Where in that file: page, heading, sheet and row, or slide."""
    given: tuple[GivenHead, ...] = ()
