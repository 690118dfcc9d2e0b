"""BM25 over jieba words and character bigrams."""

import re
import zlib
from collections.abc import Sequence

import numpy as np
import rjieba

from ntc.encoder.batches import Array
from ntc.encoder.folding import fold

_WORD_RUN = re.compile(r"\w+")
_K1, _B = 1.2, 0.75


def hash_terms(text: str) -> Array:
    """The text's terms as 32-bit hashes, which a library stores so that no text is cut twice."""
    runs = _WORD_RUN.findall(fold(text))
    words = [word for word in rjieba.cut(" ".join(runs)) if word != " "]
    # The space keeps a bigram apart from the word of the same two characters.
    bigrams = [f" {run[at : at + 2]}" for run in runs for at in range(len(run) - 1)]
    return np.array([zlib.crc32(term.encode()) for term in words + bigrams], dtype="<u4")


class LexicalIndex:
    """Postings sorted by term, built with one sort of the stored hashes."""

    def __init__(self, documents: Sequence[Array]) -> None:
        self._lengths = np.array([len(terms) for terms in documents], dtype=np.int64)
        # One 64-bit key a term occurrence: the term in the high half, its document in the low.
        self._keys = np.empty(self._lengths.sum(), np.uint64)
        at = 0
        for number, terms in enumerate(documents):
            self._keys[at : at + len(terms)] = terms.astype(np.uint64) << 32 | number
            at += len(terms)
        self._keys.sort()
        average = max(1.0, len(self._keys) / max(1, len(documents)))
        self._damping = _K1 * (1 - _B + _B * self._lengths / average)

    def scores(self, query: str) -> Array:
        """A score for each document; 0 where it shares no term with the query."""
        scores = np.zeros(len(self._lengths))
        for term in np.unique(hash_terms(query)).astype(np.uint64) << 32:
            first = self._keys.searchsorted(term)
            last = self._keys.searchsorted(term | np.uint64(2**32 - 1), "right")
            documents, counts = np.unique(self._keys[first:last] - term, return_counts=True)
            rarity = np.log1p((len(scores) - len(documents) + 0.5) / (len(documents) + 0.5))
            scores[documents] += rarity * counts / (counts + self._damping[documents])
        return scores
