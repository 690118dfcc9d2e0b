"""Tells the line breaks that only wrap a paragraph from those that the writer meant."""

import re
from collections.abc import Iterator, Sequence

from qa.documents.characters import width
from qa.documents.outline import LIST_MARKER, numbered_level

_NARROWEST_MARGIN = 24
_WIDEST_MARGIN = 170
_RAGGEDNESS = 6
_FULL_LINE = 0.8
"""The share of its neighbours' width from which a line counts as reaching the margin."""

_FINISHED = re.compile(r"[。！？!?][”’」』）)]*$|[：；]$")
_SENTENCE_END = re.compile(r"[。；！？]|[.;!?](?![\dA-Za-z])(?<!\d\.)|：$")
_PROSE = re.compile(r"[，。；！？]|[,.;](?!\d)")
_LABEL = re.compile(r"[^，。；、：:,“”]{1,12}(：(?![“‘「])|:(?![\d/]))")
_CELLS = re.compile(r"\S(\t| {3}|\u3000{2})|\|")


def group_lines(lines: Sequence[str]) -> Iterator[range]:
    """The indices of each paragraph's lines. Every line is in one group."""
    widths = [width(line.rstrip()) for line in lines]
    start = 0
    for index in range(len(lines)):
        if index + 1 < len(lines) and _wraps(lines, widths, start, index):
            continue
        group = range(start, index + 1)
        if len(group) == 1 or _is_prose(lines[start : index + 1]):
            yield group
        else:
            yield from (range(member, member + 1) for member in group)
        start = index + 1


def _wraps(lines: Sequence[str], widths: list[int], start: int, index: int) -> bool:
    """Whether line `index`, in the paragraph begun at `start`, goes on in the next."""
    line, following = lines[index].strip(), lines[index + 1].strip()
    margin = max(widths[max(start, index - 1) : index + 2])
    # Some tools wrap at a count of characters, whatever their width.
    is_counted_out = len(lines[index]) == len(lines[index + 1 if index == start else index - 1])
    is_full = widths[index] >= _FULL_LINE * margin or is_counted_out
    if not following or not is_full or widths[index] < _NARROWEST_MARGIN:
        return False
    if margin > _WIDEST_MARGIN or _FINISHED.search(line) or LIST_MARKER.match(following):
        return False
    if _CELLS.search(line) or _CELLS.search(following):
        return False
    if _LABEL.match(following):
        is_flush = widths[index] >= margin - _RAGGEDNESS
        # A new field, unless a sentence that happens to hold a colon runs into it.
        in_sentence = index > start or (bool(_PROSE.search(line)) and not _LABEL.match(line))
        return in_sentence and is_flush and bool(_PROSE.search(following) or index > start)
    if index > start or _PROSE.search(line):
        return True
    # An unpunctuated first line may be a title or a field, so it needs more evidence.
    if lines[index + 1].startswith(("\u3000", "\t")) or numbered_level(line):
        return False
    if _LABEL.match(line) and widths[index + 1] < _FULL_LINE * margin:
        return False
    widest_nearby = max(widths[max(0, index - 2) : index + 3])
    return is_counted_out or widths[index] >= widest_nearby - _RAGGEDNESS


def _is_prose(lines: Sequence[str]) -> bool:
    """Lines of like length in which no sentence ends are more often a list than a paragraph."""
    text = "".join(lines).strip()
    return bool(_SENTENCE_END.search(text) or (LIST_MARKER.match(text) and _PROSE.search(text)))
