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
    """A passage is as near to a question as its nearest sentence."""

    def __init__(self, passages: Iterable[Array], width: int) -> None:
        import faiss  # Slow to import, and small collections never need it.

        self._index = faiss.IndexScalarQuantizer(
            width, faiss.ScalarQuantizer.QT_fp16, faiss.METRIC_INNER_PRODUCT
        )
        firsts = [0]
        for vectors in passages:
            self._index.add(vectors)
            firsts.append(self._index.ntotal)
        self._firsts = np.array(firsts)

    def nearest(self, query: Array, sentences: int) -> Array:
        """The passages that hold the nearest sentences."""
        _, (found,) = self._index.search(query[None], min(sentences, self._index.ntotal))
        return np.unique(self._firsts.searchsorted(found, "right") - 1)

    def cosine(self, query: Array, passage: int) -> float:
        first, stop = self._firsts[passage : passage + 2].tolist()
        return float((self._index.reconstruct_n(first, stop - first) @ query).max())
