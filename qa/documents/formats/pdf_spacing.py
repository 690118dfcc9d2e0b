"""Joins a PDF line's words, with only the spaces that the writer meant."""

import re

from qa.documents.characters import WIDE, close_gaps, join_lines
from qa.documents.formats.pdf_pages import Line
from qa.documents.outline import LIST_MARKER


def text_of(line: Line) -> str:
    words = [word.text for word in line]
    text = " ".join(words)
    lone = [word for word in words if re.fullmatch(f"[{WIDE}]", word)]
    if len(lone) > 1 and sum(len(word) == 1 for word in words) > 0.7 * len(words):
        # Letter-spaced, as in 保 修 2 4 个 月.
        return join_lines(re.sub(r"(?<=(?<!\S)\S) (?=\S(?!\S))", "", text).split())
    if not re.search("[，。；！？]", text):
        return text  # Without punctuation, spaces part a list's items or a heading's number.
    marker = LIST_MARKER.match(text)
    start = marker.end() if marker else 0
    return text[:start] + close_gaps(text[start:])
