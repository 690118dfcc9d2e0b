"""CMRC 2018's answer metric and ExpMRC's evidence metric."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from nltk.tokenize import NLTKWordTokenizer, TreebankWordTokenizer

# Both sets' list. It also has "……", which no single character can equal.
_MARKS = "-:_*^/\\~`+=，。：？！“”；’《》·、「」（）－～『』"
_WITHOUT_MARKS = str.maketrans("", "", _MARKS)
_HAN = "\u4e00-\u9fa5"
_ANSWER_PIECE = re.compile(f"[{_HAN}]|[^{_HAN}]+")
_EVIDENCE_PIECE = re.compile(f"[{_HAN}]|[^{_HAN}{re.escape(_MARKS)}]+")
_NOT_EVIDENCE = {"a", "an", "the", *string.punctuation}


def exact_match(prediction: str, references: Sequence[str]) -> float:
    return float(_normalized(prediction) in map(_normalized, references))


def answer_f1(prediction: str, references: Sequence[str]) -> float:
    """F1 of the longest run of tokens in common, against the best reference."""
    predicted = _answer_tokens(prediction)
    return max(
        _f1(
            SequenceMatcher(None, predicted, gold, autojunk=False).find_longest_match().size,
            predicted,
            gold,
        )
        for gold in map(_answer_tokens, references)
    )


def evidence_f1(prediction: str, references: Sequence[str]) -> float:
    """F1 of the bags of tokens, against the best reference."""
    predicted = _evidence_tokens(prediction)
    return max(
        _f1((Counter(predicted) & Counter(gold)).total(), predicted, gold)
        if gold or predicted
        else 1.0
        for gold in map(_evidence_tokens, references)
    )


def _normalized(text: str) -> str:
    return text.lower().strip().translate(_WITHOUT_MARKS)


def _answer_tokens(text: str) -> list[str]:
    return _tokens(_ANSWER_PIECE.findall(_normalized(text)), TreebankWordTokenizer())


def _evidence_tokens(text: str) -> list[str]:
    tokens = _tokens(_EVIDENCE_PIECE.findall(text), NLTKWordTokenizer())
    return [token.lower() for token in tokens if token not in _NOT_EVIDENCE]


def _tokens(pieces: list[str], words: TreebankWordTokenizer | NLTKWordTokenizer) -> list[str]:
    """A Chinese character is a token; what lies between them is cut as English."""
    return [
        token
        for piece in pieces
        for token in ([piece] if "\u4e00" <= piece[0] <= "\u9fa5" else words.tokenize(piece))
    ]


def _f1(common: int, predicted: list[str], gold: list[str]) -> float:
    return 2 * common / (len(predicted) + len(gold)) if common else 0.0
