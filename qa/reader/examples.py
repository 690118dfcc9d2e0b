"""Training windows for the readers, drawn afresh each epoch and alike for every fusion."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ntc.encoder.batches import Array
from ntc.encoder.tokens import Tokenizer
from qa.passage import Passage
from qa.questions import Question
from qa.reader.excerpts import Excerpt, Insertion, paired, shortened
from qa.reader.selection import Sentences
from qa.retrieval.lexical import LexicalIndex, hash_terms

_SHORT_BUDGETS, _LONG_BUDGETS = (64, 144), (250, 440)
_LONG_SHARE = 0.06
_ANSWER_REMOVED_SHARE, _OTHER_PASSAGE_SHARE = 0.15, 0.07


@dataclass(frozen=True)
class Draw:
    """Some sentences to read with a question. `answer` is their passage's tokens, if among them."""

    question: list[int]
    sentences: Sentences
    chosen: list[int]
    answer: range | None = None

    @property
    def length(self) -> int:
        return 3 + len(self.question) + sum(len(self.sentences.all[i].tokens) for i in self.chosen)


class Examples:
    def __init__(self, questions: Sequence[Question], tokenizer: Tokenizer) -> None:
        # A reference that is not in its passage can be neither pointed at nor called missing.
        self.questions = [q for q in questions if q.text and (q.span or not q.answers)]
        self.tokenizer = tokenizer
        passages = dict.fromkeys(question.passage for question in self.questions)
        self.sentences = {passage: Sentences.of(passage, tokenizer) for passage in passages}
        self._passages = list(passages)
        self._index = LexicalIndex([hash_terms(passage.text) for passage in passages])
        # A set that lists a question's wrong passages itself needs no more of them.
        self._has_negatives = defaultdict(bool, {q.text: True for q in questions if not q.answers})

    def draw_epoch(self, rng: random.Random) -> list[Draw]:
        draws = []
        for question in self.questions:
            ids = shortened(self.tokenizer.tokenize(question.text).ids)
            sentences = self.sentences[question.passage]
            budget = rng.randint(*(_LONG_BUDGETS if rng.random() < _LONG_SHARE else _SHORT_BUDGETS))
            if question.span is None:
                draws.append(Draw(ids, sentences, sentences.select(question.text, budget)))
                continue
            holding = sentences.over(question.span)
            if answer := sentences.tokens.over(question.span):
                draws.append(
                    Draw(ids, sentences, sentences.select(question.text, budget, holding), answer)
                )
            draws += self._without_answer(question, ids, rng)
        return [draw for draw in draws if draw.length > 3 + len(draw.question)]

    def _without_answer(self, question: Question, ids: list[int], rng: random.Random) -> list[Draw]:
        assert question.span
        answer = question.span.of(question.passage.text)
        luck, budget = rng.random(), rng.randint(*_SHORT_BUDGETS)
        if luck < _ANSWER_REMOVED_SHARE:
            sentences = self.sentences[question.passage]
            repeats = (
                i for i, s in enumerate(sentences.all) if answer in s.span.of(question.passage.text)
            )
            omit = {*sentences.over(question.span), *repeats}
            return [Draw(ids, sentences, sentences.select(question.text, budget, omit=omit))]
        if luck > 1 - _OTHER_PASSAGE_SHARE and not self._has_negatives[question.text]:
            for passage in self._nearest(question.text):
                if answer not in passage.text:
                    sentences = self.sentences[passage]
                    return [Draw(ids, sentences, sentences.select(question.text, budget))]
        return []

    def _nearest(self, question: str) -> list[Passage]:
        return [self._passages[i] for i in np.argsort(-self._index.scores(question))[:5]]

    def render(
        self, draw: Draw, insertions: Mapping[int, list[Insertion]]
    ) -> tuple[dict[str, Array], Excerpt]:
        """The row for a draw, and the excerpt in it: the first window that holds the answer."""
        windows = list(
            Excerpt.of(draw.sentences, draw.chosen, insertions).windows(len(draw.question))
        )
        excerpt, targets = windows[0], (0, 0)
        for window in reversed(windows):
            if draw.answer and (found := window.positions_of(draw.answer)):
                excerpt, targets = window, (found[0] + 1, found[1] + 1)
        row = paired(excerpt.ids.tolist(), draw.question, self.tokenizer.special)
        return {**row, "targets": np.array(targets)}, excerpt
