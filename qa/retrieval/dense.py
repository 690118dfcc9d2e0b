"""Search by meaning: a vector for each sentence, in FAISS."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Self

import numpy as np

from ntc.encoder.batches import Array
from ntc.encoder.blueprint import Blueprint
from ntc.encoder.runtime import Encoder
from qa.reader.selection import split_sentences

EMBEDDER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_LONGEST_INPUT = 126


class Embedder:
    def __init__(self, encoder: Encoder) -> None:
        self.encoder = encoder

    @classmethod
    @cache
    def load(cls) -> Self:
        return cls(
            Encoder.load(Blueprint.of_checkpoint("qa.retrieval.pooling:embedder_graph", EMBEDDER))
        )

    def embed(self, texts: Sequence[str]) -> Array:
        """Unit vectors: (texts, width)."""
        tokenizer, special = self.encoder.tokenizer, self.encoder.tokenizer.special
        inputs = (tokenizer.tokenize(text).ids[:_LONGEST_INPUT] for text in texts)
        outputs = self.encoder.run(
            [{"input_ids": [special.cls, *ids, special.sep]} for ids in inputs]
        )
        return np.stack([vector for (vector,) in outputs])

    def embed_passages(self, texts: Sequence[str]) -> list[Array]:
        """For each passage, a vector for each of its sentences."""
        sentences = [[span.of(text) for span in split_sentences(text)] or [""] for text in texts]
        # A heading recurs in every passage under it.
        distinct = list(dict.fromkeys(sentence for each in sentences for sentence in each))
        vectors = dict(zip(distinct, self.embed(distinct), strict=True))
        return [np.stack([vectors[sentence] for sentence in each]) for each in sentences]


class DenseIndex:
    """The signs of every sentence's vector: a sixteenth of the memory, and enough to shortlist."""

    def __init__(self, passages: Iterable[Array], width: int) -> None:
        import faiss  # Slow to import, and small collections never need it.

        self._index = faiss.IndexBinaryFlat(width)
        firsts = [0]
        for vectors in passages:
            self._index.add(_signs(vectors))
            firsts.append(self._index.ntotal)
        self._firsts = np.array(firsts)

    def nearest(self, query: Array, sentences: int) -> list[int]:
        """The passages that hold the sentences whose signs agree most with the query's."""
        _, (found,) = self._index.search(_signs(query[None]), min(sentences, self._index.ntotal))
        return list(map(int, np.unique(self._firsts.searchsorted(found, "right") - 1)))


def _signs(vectors: Array) -> Array:
    return np.packbits(np.signbit(vectors), axis=1)
