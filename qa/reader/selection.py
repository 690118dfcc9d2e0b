"""Picks the sentences worth reading. It sees the question and the passage, never an answer."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

from ntc.clauses import split_clauses
from ntc.encoder.folding import fold
from ntc.encoder.tokens import Tokenizer, Tokens
from ntc.span import Span
from ntc.structure import Analysis
from qa.passage import Passage
from qa.reader.ranking import Ranker

_LONGEST_SENTENCE = 100
_SENTENCE_END = re.compile("[。！？；!?;][”’」』…]*$")


def split_sentences(text: str) -> list[Span]:
    """Runs of clauses up to a full stop, semicolon or line end."""
    sentences: list[Span] = []
    for clause in split_clauses(text):
        if sentences and _runs_on(text, sentences[-1], clause):
            sentences[-1] = Span(sentences[-1].start, clause.end)
        else:
            sentences.append(clause)
    return sentences


def _runs_on(text: str, sentence: Span, clause: Span) -> bool:
    ends = _SENTENCE_END.search(text, max(sentence.start, sentence.end - 8), sentence.end)
    return not ends and "\n" not in text[sentence.end : clause.start]


def _bounded(text: str, sentence: Span) -> Iterator[Span]:
    """The sentence, or if it is long its parts, cut between clauses where possible."""
    start = end = sentence.start
    for clause in split_clauses(sentence.of(text)):
        clause = clause.shifted(sentence.start)
        if clause.end - start > _LONGEST_SENTENCE and end > start:
            yield Span(start, end)
            start = clause.start
        end = clause.end
        while end - start > 2 * _LONGEST_SENTENCE:
            yield Span(start, start := start + _LONGEST_SENTENCE)
    yield Span(start, end)


@dataclass(frozen=True)
class Sentence:
    span: Span
    tokens: range


@dataclass(frozen=True)
class Sentences:
    """A passage, prepared once for all its questions."""

    passage: Passage
    tokens: Tokens
    all: tuple[Sentence, ...]
    ranker: Ranker

    @classmethod
    def of(cls, passage: Passage, tokenizer: Tokenizer, analysis: Analysis | None = None) -> Self:
        """With `analysis`, a sentence is ranked with the heads that its clauses share."""
        text, folded = passage.text, fold(passage.text)
        tokens = tokenizer.tokenize(text)
        sentences, words = [], []
        for span in (part for whole in split_sentences(text) for part in _bounded(text, whole)):
            pieces = {span}
            if analysis:
                pieces.update(*(analysis.clauses[i].pieces for i in analysis.indices_over(span)))
                pieces = {piece for piece in pieces if piece == span or not piece.overlaps(span)}
            words.append(" ".join(piece.of(folded) for piece in pieces))
            # A line end that folds to a full stop belongs to the sentence before it.
            closed = Span(span.start, span.end + text.startswith("\n", span.end))
            sentences.append(Sentence(span, tokens.starting_in(closed)))
        return cls(passage, tokens, tuple(sentences), Ranker(words))

    def over(self, span: Span) -> list[int]:
        return [index for index, sentence in enumerate(self.all) if sentence.span.overlaps(span)]

    def select(
        self, question: str, budget: float, keep: Sequence[int] = (), omit: Collection[int] = ()
    ) -> list[int]:
        """The best sentences that fit in `budget` tokens, in their order, with their given heads.

        Training forces the sentences in `keep` in and those in `omit` out.
        """
        scores = self.ranker.scores(fold(question))
        allowed = (index for index in range(len(self.all)) if index not in omit)
        ranked = sorted(allowed, key=lambda index: -scores[index])
        chosen: set[int] = set()
        used = 0
        for index in [*keep, *ranked]:
            added = {index, *self._given_heads(index)}.difference(chosen, omit)
            cost = sum(len(self.all[each].tokens) for each in added)
            if not chosen or index in keep or used + cost <= budget:
                chosen |= added
                used += cost
        return sorted(chosen)

    def _given_heads(self, index: int) -> Iterator[int]:
        for head, scope in self.passage.given:
            if scope.overlaps(self.all[index].span):
                yield from self.over(head)
