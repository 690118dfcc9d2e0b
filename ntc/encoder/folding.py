"""Folds text to the forms a Chinese BERT knows, one character for one, so offsets never move."""

import re
import unicodedata

from opencc import OpenCC

_LOOKALIKES = dict(zip("“”‘’—–―…•", "「」『』---⋯·", strict=True))
_WIDE_PUNCTUATION = dict(zip(",;?!:()", "，；？！：（）", strict=True))
_NARROW_BESIDE_CHINESE = re.compile(r"(?<![ -~])[,;?!:]|[,;?!:](?![ -~])|[()]")
# The tokenizer drops line ends, which would run a heading into the text below it.
_BARE_LINE_END = re.compile(r"(?<=[^\s，；。？！：,;?!:」』])\n")
_SIMPLIFIER = OpenCC("t2s")


class _CharacterFolds(dict[int, str]):
    """A `str.translate` table that fills itself."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = _LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character).lower()
        # OpenCC stops at NUL, and neither it nor the tokenizer takes a lone surrogate.
        if character == "\0" or unicodedata.category(character) == "Cs":
            folded = " "
        self[code] = folded if len(folded) == 1 else character
        return self[code]


_FOLDS = _CharacterFolds()


def fold(text: str) -> str:
    """`text` in lower case and Simplified script, with narrow letters and wide punctuation."""
    narrow = text.translate(_FOLDS)
    punctuated = _NARROW_BESIDE_CHINESE.sub(lambda mark: _WIDE_PUNCTUATION[mark[0]], narrow)
    folded: str = _SIMPLIFIER.convert(_BARE_LINE_END.sub("。", punctuated))
    assert len(folded) == len(text), "OpenCC's t2s keeps lengths"
    return folded
