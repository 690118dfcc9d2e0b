"""Rules for white space and invisible characters in text that mixes Chinese and Latin."""

import re
import unicodedata
from collections.abc import Iterable

WIDE = "\u2e80-\u2fdf\u3001-\u9fff\uf900-\ufaff\uff01-\uff60\U00020000-\U0003ffff“”‘’…—"
"""Chinese characters and punctuation, for use inside a character class."""

_IS_WIDE = re.compile(f"[{WIDE}]")
_GAP = re.compile(rf"(?<=[{WIDE}])\s+(?=[{WIDE}])")
_COLOUR_CODE = r"\x1b\[[\d;]*m"
_INVISIBLE = re.compile(
    _COLOUR_CODE + "|[\0-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ud800-\udfff\ufeff\ufffe\uffff]"
)


def visible(text: str) -> str:
    """Without control and zero-width characters, which would split the words around them."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).replace("\xa0", " ")


def one_line(text: str) -> str:
    return " ".join(visible(text).split())


def close_gaps(text: str) -> str:
    """Without white space between Chinese characters."""
    return _GAP.sub("", text)


def width(text: str) -> int:
    """In columns, of which a Chinese character takes two."""
    return len(text) + len(_IS_WIDE.findall(text))


def join_lines(lines: Iterable[str]) -> str:
    """Joins the pieces of one text, with a space only between two Latin words."""
    pieces: list[str] = []
    for line in filter(None, map(str.strip, lines)):
        if pieces and _needs_space(pieces[-1][-1] + line[0]):
            pieces.append(" ")
        pieces.append(line)
    return "".join(pieces)


def _needs_space(seam: str) -> bool:
    return not (_IS_WIDE.search(seam) or seam.isdigit() or seam[0] in "-/")
