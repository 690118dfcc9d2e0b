"""Ranks a library's passages by words and by meaning."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from qa.passage import Passage
from qa.retrieval.dense import EMBEDDER, DenseIndex, Embedder
from qa.retrieval.lexical import LexicalIndex
from qa.retrieval.store import Store

PASSAGES_FOUND = 12
ALWAYS_READ = 5
"""A collection of no more passages needs no search by meaning."""
_BEST_BY_WORDS, _NEAREST_SENTENCES = 50, 200
_COSINE_WEIGHT = 2.0


@dataclass(frozen=True)
class Hit:
    passage: Passage
    gap: float
    """How far its search score lies below the best hit's."""


class Index:
    """One revision of a store, in memory. Make and use it inside a transaction."""

    def __init__(self, store: Store) -> None:
        self.revision = store.revision()
        self._store = store
        terms = store.terms()
        self._ids = list(terms)
        self._lexical = LexicalIndex(list(terms.values()))
        self._dense: DenseIndex | None = None

    def search(self, question: str, count: int) -> list[Hit]:
        """Uses words alone until every passage has its vectors, so that none is favoured."""
        bm25 = self._lexical.scores(question)
        bm25 /= bm25.max(initial=0) or 1
        if len(bm25) <= ALWAYS_READ:
            scores = dict(enumerate(bm25.tolist()))
        else:
            shortlisted = min(max(_BEST_BY_WORDS, count), len(bm25))
            best = np.argpartition(-bm25, shortlisted - 1)[:shortlisted]
            scores = {number: float(bm25[number]) for number in best.tolist() if bm25[number]}
            if self._dense or not self._store.lacks_vectors(EMBEDDER):
                cosines = self._cosines(question, scores)
                scores = {n: float(bm25[n]) + _COSINE_WEIGHT * cosines[n] for n in cosines}
        ranked = sorted(scores, key=lambda number: (-scores[number], number))[:count]
        return [
            Hit(self._store.passage(self._ids[n]), scores[ranked[0]] - scores[n]) for n in ranked
        ]

    def _cosines(self, question: str, found: Iterable[int]) -> dict[int, float]:
        """For these passages and the nearest ones, the cosine of each one's nearest sentence."""
        (query,) = Embedder.load().embed([question])
        width = len(query)
        self._dense = self._dense or DenseIndex(self._store.vectors(EMBEDDER, width), width)
        numbers = sorted({*found, *self._dense.nearest(query, _NEAREST_SENTENCES)})
        vectors = self._store.vectors(EMBEDDER, width, [self._ids[n] for n in numbers])
        return {n: float((each @ query).max()) for n, each in zip(numbers, vectors, strict=True)}
