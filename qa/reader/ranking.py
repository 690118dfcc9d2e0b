"""Scores a passage's sentences by how likely each is to hold a question's answer."""

import math
import re
from collections import Counter
from collections.abc import Sequence

INTERROGATIVE = re.compile(
    "(?P<open>为什么|为何|如何|怎|有什么|有何)|(?P<time>什么时[候间]|何时|哪一?年)"
    "|(?P<amount>多[少大长高久]|几)|什么|何|谁|哪"
)
_NUMBER = re.compile(r"\d|[一二三四五六七八九十两百千万][年月日个]")
_WORD_RUN = re.compile(r"\w+")
_BESIDE = 4
# Rounded from a softmax fit to the answers' sentences in 3,500 CMRC training questions.
_ANY_TERM, _OFF_TOPIC_TERM, _TERM_BESIDE_INTERROGATIVE = 1.5, 4.5, 2.3
_AFTER_A_MATCH, _OPENING, _WANTED_NUMBER = 1.0, 2.0, 2.0


def terms_of(folded: str) -> frozenset[str]:
    """The characters and character bigrams of folded text."""
    runs = _WORD_RUN.findall(folded)
    return frozenset(
        run[at : at + size] for run in runs for size in (1, 2) for at in range(len(run))
    )


class Ranker:
    """All the text that it takes is folded."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._terms = list(map(terms_of, sentences))
        self._has_number = [bool(_NUMBER.search(sentence)) for sentence in sentences]
        self._frequencies = Counter(term for terms in self._terms for term in terms)

    def overlaps(self, terms: frozenset[str]) -> list[float]:
        """For each sentence, those of `terms` that it has, weighted by their rarity."""
        weights = {
            term: math.log((len(self._terms) + 1) / self._frequencies[term])
            for term in terms
            if term in self._frequencies
        }
        return [math.fsum(weights[term] for term in weights.keys() & own) for own in self._terms]

    def scores(self, question: str) -> list[float]:
        if not self._terms:
            return []
        terms, asked = terms_of(question), INTERROGATIVE.search(question)
        before, after = (question[: asked.start()], question[asked.end() :]) if asked else ("", "")
        beside = self.overlaps(terms_of(f"{before[-_BESIDE:]} {after[:_BESIDE]}"))
        # The opening names the topic. Later sentences leave it out, so its words say little.
        off_topic = self.overlaps(terms - self._terms[0])
        plain = self.overlaps(terms)
        best = max(plain) or 1
        wants_number = bool(asked and (asked["time"] or asked["amount"]))
        return [
            (
                _ANY_TERM * plain[index]
                + _OFF_TOPIC_TERM * off_topic[index]
                + _TERM_BESIDE_INTERROGATIVE * beside[index]
            )
            / best
            + (_AFTER_A_MATCH * plain[index - 1] / best if index else _OPENING)
            + _WANTED_NUMBER * (wants_number and self._has_number[index])
            for index in range(len(plain))
        ]
