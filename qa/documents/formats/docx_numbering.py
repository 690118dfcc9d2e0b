"""Word's automatic numbers, such as 第三条 and 3.1, which are not in a paragraph's text."""

import re
from collections.abc import Iterable
from typing import Any

from docx.oxml.ns import nsmap, qn

Element = Any

_NAMESPACES = {None: nsmap["w"]}
_DIGITS = "零一二三四五六七八九"


def setting(elements: Iterable[Element], path: str) -> str | None:
    """The value at `path` in the first element that has it: "" if bare, None if none has it."""
    for element in elements:
        if (found := element.find(path, _NAMESPACES)) is not None:
            return str(found.get(qn("w:val"), ""))
    return None


class Numbering:
    def __init__(self, definitions: list[Element]) -> None:
        self.lists = {
            element.get(qn("w:numId")): element
            for element in definitions
            if element.tag == qn("w:num")
        }
        self.levels = {
            element.get(qn("w:abstractNumId")): element.findall(qn("w:lvl"))
            for element in definitions
            if element.tag == qn("w:abstractNum")
        }
        self.counts: dict[str, dict[int, int]] = {}

    def next_label(self, chain: list[Element]) -> str:
        """Counts a paragraph, given with its styles, and returns its number and a space, or ""."""
        instance = self.lists.get(setting(chain, "pPr/numPr/numId"))
        if instance is None:
            return ""
        definition = setting([instance], "abstractNumId") or ""
        levels = self.levels.get(definition, [])
        depth = int(setting(chain, "pPr/numPr/ilvl") or 0)
        if depth >= len(levels) or setting([levels[depth]], "numFmt") in ("bullet", "none"):
            return ""
        counts = self._advance(instance, definition, depth)

        def spell(placeholder: re.Match[str]) -> str:
            level = min(int(placeholder[1]) - 1, depth)
            is_legal = setting([levels[depth]], "isLgl") is not None
            style = "" if is_legal else setting([levels[level]], "numFmt") or ""
            return _spell(counts.setdefault(level, _start(levels[level])), style)

        label = re.sub("%([1-9])", spell, setting([levels[depth]], "lvlText") or "")
        return label if label.endswith(("、", "）")) else label + " "

    def _advance(self, instance: Element, definition: str, depth: int) -> dict[int, int]:
        """Lists of one definition share their count, until one of them overrides the start."""
        before = self.counts.get(definition, {})
        counts = {level: count for level, count in before.items() if level <= depth}
        counts[depth] = counts.get(depth, _start(self.levels[definition][depth]) - 1) + 1
        for override in instance.findall(qn("w:lvlOverride")):
            start = setting([override], "startOverride")
            if start and override.get(qn("w:ilvl")) == str(depth):
                counts[depth] = int(start)
                instance.remove(override)
        self.counts[definition] = counts
        return counts


def _start(level: Element) -> int:
    return int(setting([level], "start") or 1)


def _spell(number: int, style: str) -> str:
    if "Counting" in style and 0 < number < 1000:
        hundreds, tens, ones = (_DIGITS[int(digit)] for digit in f"{number:03}")
        spelled = f"{hundreds}百{tens}十{ones}".replace("零百", "").replace("零十", "零")
        return re.sub("^一十", "十", spelled.strip("零"))
    if style.endswith("Letter") and 0 < number <= 26:
        return chr(ord("A" if style.startswith("upper") else "a") + number - 1)
    if style.startswith("decimalEnclosedCircle") and 0 < number <= 20:
        return chr(ord("①") + number - 1)
    return str(number)
