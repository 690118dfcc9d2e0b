"""Reads passages for a question: a few sentences first, and more only while it is unsure."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from ntc.encoder.batches import Array
from ntc.encoder.blueprint import Blueprint
from ntc.encoder.folder import ModelFolder
from ntc.encoder.runtime import Encoder
from ntc.errors import UserError
from ntc.span import Span
from ntc.structure import Analysis
from qa.passage import Passage
from qa.reader.addition import encode_passage
from qa.reader.completion import Completion
from qa.reader.excerpts import Excerpt, paired, shortened
from qa.reader.selection import Sentences
from qa.reader.spans import best_positions

Steps = Sequence[tuple[float, float]]
"""Pairs of a budget in tokens and the margin at which an answer ends the reading."""

SURE_MARGIN = 6.0
# The last budget holds any ordinary passage whole, and bounds the time spent on a book.
WIDENING: Steps = ((64, SURE_MARGIN), (224, 0.0), (2048, -math.inf))
WHOLE: Steps = ((math.inf, -math.inf),)
_HOPELESS_MARGIN = -8.0
_PASSAGES_KEPT = 256


@dataclass(frozen=True)
class Reading:
    """A candidate answer."""

    passage: Passage
    span: Span
    margin: float
    """How far it beats "no answer here"; comparable between passages."""
    step: int = 0
    """How many times the selection had been widened."""

    @property
    def text(self) -> str:
        return self.span.of(self.passage.text)


class Reader:
    def __init__(
        self,
        encoder: Encoder,
        completion: Completion | None = None,
        addend: Encoder | None = None,
        is_foreign: bool = False,
    ) -> None:
        """`completion` makes it the `complete` fusion and `addend` the `add` one.

        A foreign checkpoint was trained with the question first, and on whole passages.
        """
        self.encoder = encoder
        self.completion = completion
        self.addend = addend
        self.is_foreign = is_foreign
        self.prepare = lru_cache(_PASSAGES_KEPT)(self._prepare_passage)

    @classmethod
    def load(
        cls,
        folder: ModelFolder,
        analyzer: ModelFolder,
        start: Callable[[Blueprint], Encoder] = Encoder.load,
    ) -> Self:
        manifest, path = folder.manifest, str(folder.path)
        if manifest.kind == "add" and manifest.analyzer != analyzer.digest:
            raise UserError(
                f"{path} was trained with analyzer {manifest.analyzer}, not {analyzer.digest}. "
                "Name that analyzer's folder with --ntc."
            )
        encoder = start(Blueprint("qa.reader.heads:reader_graph", (path,), folder.digest))
        if manifest.kind == "complete":
            return cls(encoder, completion=Completion(manifest.training["form"], encoder.tokenizer))
        if manifest.kind == "add":
            addend = Blueprint(
                "qa.reader.heads:addend_graph", (str(analyzer.path), path), folder.digest
            )
            return cls(encoder, addend=start(addend))
        return cls(encoder)

    @classmethod
    def load_checkpoint(cls, name: str) -> Self:
        blueprint = Blueprint.of_checkpoint("qa.reader.heads:checkpoint_graph", name)
        return cls(Encoder.load(blueprint), is_foreign=True)

    def read(
        self,
        question: str,
        passages: Sequence[Passage],
        analyze: Callable[[str], Analysis],
        steps: Steps = WIDENING,
    ) -> list[Reading]:
        """Candidates that do not overlap, best first. Only `complete` calls `analyze`."""
        ids = shortened(self.encoder.tokenizer.tokenize(question).ids)
        found: dict[Passage, list[tuple[float, Span]]] = defaultdict(list)
        last_chosen: dict[Passage, list[int]] = {}
        widened = 0
        for step, (budget, enough) in enumerate(steps[-1:] if self.is_foreign else steps):
            for passage in passages:
                analysis = analyze(passage.text) if self.completion else None
                sentences, addend = self.prepare(passage, analysis)
                chosen = sentences.select(question, budget)
                if chosen == last_chosen.get(passage):
                    continue
                last_chosen[passage], widened = chosen, step
                insertions = {}
                if self.completion and analysis:
                    insertions = self.completion.insertions(sentences, chosen, analysis)
                excerpt = Excerpt.of(sentences, chosen, insertions)
                found[passage] += self._spans(ids, excerpt, sentences, addend)
            best = {passage: max(each)[0] for passage, each in found.items() if each}
            if any(margin >= enough for margin in best.values()):
                break
            hopeful = (p for p in passages[1:] if best.get(p, 0) > _HOPELESS_MARGIN)
            passages = [*passages[:1], *hopeful]
        readings = (
            Reading(passage, span, margin, widened)
            for passage, each in found.items()
            for margin, span in _without_overlaps(each)
        )
        return sorted(readings, key=lambda reading: -reading.margin)

    def _spans(
        self, question: list[int], excerpt: Excerpt, sentences: Sentences, addend: Array | None
    ) -> Iterator[tuple[float, Span]]:
        for window in excerpt.windows(len(question)):
            logits, no_answer = self.logits(question, window, addend)
            for margin, first, last in best_positions(window, logits, no_answer):
                # A line end has a token too, but is no part of an answer's edge.
                span = window.span_of(first, last, sentences.tokens).stripped(
                    sentences.passage.text
                )
                if span.length:
                    yield margin, span

    def logits(
        self, question: list[int], window: Excerpt, addend: Array | None
    ) -> tuple[Array, float]:
        """The start and end logits of the window's positions, and the no-answer slot's sum."""
        context, special = window.ids.tolist(), self.encoder.tokenizer.special
        row = (
            paired(question, context, special)
            if self.is_foreign
            else paired(context, question, special)
        )
        ((logits,),) = self.encoder.run([row])
        first = len(question) + 2 if self.is_foreign else 1
        own = logits[first : first + len(context)]
        return own if addend is None else own + addend[window.sources], float(logits[0].sum())

    def _prepare_passage(
        self, passage: Passage, analysis: Analysis | None
    ) -> tuple[Sentences, Array | None]:
        sentences = Sentences.of(passage, self.encoder.tokenizer, analysis)
        return sentences, encode_passage(self.addend, sentences.tokens) if self.addend else None


def _without_overlaps(candidates: list[tuple[float, Span]]) -> Iterator[tuple[float, Span]]:
    kept: list[Span] = []
    for margin, span in sorted(candidates, reverse=True):
        if not any(map(span.overlaps, kept)):
            kept.append(span)
            yield margin, span
