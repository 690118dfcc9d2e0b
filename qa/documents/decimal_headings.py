"""Finds headings numbered like 3.1, a form that clauses, list items and amounts share."""

import re
from collections.abc import Sequence

Number = tuple[int, ...]

_NUMBER = re.compile(r"([1-9]\d?(?:[.．]\d\d?){0,3})(?![.．]?\d)([.．、]?)\s*")
_NAME = re.compile(r"[^\W\d][^，。；！？：,;!?:\t…]{1,19}(?<![.、])")
_UNIT = re.compile(r"[万萬亿億元倍吨噸米]\b|[万萬亿億]元|公[里斤]|小时|个|[a-z]")
_PAGE_REFERENCE = re.compile(r"[\s.·]\d+$")


def decimal_depths(lines: Sequence[str]) -> dict[int, int]:
    """The index of each heading among `lines`, with its depth: 1 for 3, and 2 for 3.1."""
    numbers: dict[int, Number] = {}
    marks: dict[int, str] = {}  # What follows the number: chapter 1 is not list item 1.
    titled = set()
    for index, line in enumerate(map(str.strip, lines)):
        if match := _NUMBER.match(line):
            numbers[index] = tuple(map(int, re.findall(r"\d+", match[1])))
            marks[index] = match[2]
            if _is_name(line[match.end() :]):
                titled.add(index)
    titles = {numbers[index] for index in titled}
    # If 3.2 is a sentence, then 3.1 is a clause too, however short.
    with_clauses = {number[:-1] for number in set(numbers.values()) - titles}
    depths: dict[int, int] = {}
    last_seen: dict[tuple[Number, str], int] = {}
    successors = dict(zip(numbers, [*numbers.values()][1:], strict=False))
    for index, number in numbers.items():
        following = successors.get(index, ())
        previous = (*number[:-1], number[-1] - 1)
        has_child = following == (*number, 1)
        if len(number) == 1:
            fits = has_child or last_seen.get((previous, marks[index])) in depths
        else:
            fits = number[:-1] not in with_clauses and (number[-1] == 1 or previous in titles)
        # With nothing between them, numbered lines are a list or a table of contents.
        is_listed = numbers.get(index - 1) == previous or (
            index + 1 in numbers and len(following) > 1 and not has_child
        )
        if index in titled and fits and not is_listed:
            depths[index] = len(number)
        last_seen[number, marks[index]] = index
    return depths


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not (_UNIT.match(text) or _PAGE_REFERENCE.search(text))
