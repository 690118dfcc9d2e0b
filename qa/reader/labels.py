"""Makes CMRC's training answers consistent, by rule.

Wang et al. (§5.1) corrected a fifth of them by hand, for uneven lengths and wrong positions.
"""

import re
from dataclasses import replace

from ntc.encoder.folding import fold
from ntc.span import Span
from qa.questions import Question, occurrences
from qa.reader.ranking import INTERROGATIVE, terms_of
from qa.reader.selection import Sentences

_LINKS = "是为在于由有，："
_LINKING = re.compile(f"(?:包括|位于|分别|(?!有[限关])[{_LINKS} ])*")
_ENDS_A_TIME = re.compile(r"[年月日时纪代季间期初末底）]$")
_EDGE_MARKS = "，。；：、！？,;:!? "
_ECHOED_SHARE = 0.6


def tidied(question: Question, sentences: Sentences) -> Question:
    if question.span is None:
        return question
    span = _likeliest_occurrence(question.text, question.span, sentences)
    short = without_echo(question.text, span.of(question.passage.text))
    return replace(question, span=short.shifted(span.start))


def without_echo(question: str, answer: str) -> Span:
    """The part of `answer` that does not merely repeat the words around the interrogative."""
    start, end = 0, len(answer.rstrip(_EDGE_MARKS)) or len(answer)
    asked = list(INTERROGATIVE.finditer(question))
    if len(asked) != 1 or asked[0]["open"]:
        return Span(start, end)
    before, after = question[: asked[0].start()], question[asked[0].end() :]
    stem = before.rstrip(_LINKS)
    if len(stem) >= 2 and (at := answer.rfind(stem[-2:], 0, end)) >= 0:
        link = _LINKING.match(answer, at + 2)
        assert link
        # Without a linking word, the echo may be the first half of a name or a phrase.
        is_clear = bool(link[0]) or (at >= 3 and (stem == before or answer[at + 2 :][:1].isdigit()))
        if is_clear and link.end() < end and _echoes(answer[: at + 2], stem):
            start = link.end()
    if asked[0]["time"] and (at := answer.find(after[:2], start + 1, end)) > 0:
        time = answer[start:at].rstrip(_EDGE_MARKS)
        if _ENDS_A_TIME.search(time) and _echoes(answer[at:end], after):
            end = start + len(time)
    return Span(start, end)


def _echoes(words: str, asked: str) -> bool:
    return sum(character in asked for character in words) >= _ECHOED_SHARE * len(words)


def _likeliest_occurrence(question: str, given: Span, sentences: Sentences) -> Span:
    """CMRC's offsets point at the answer's first occurrence, whichever one the question means."""
    found = occurrences(sentences.passage.text, given.of(sentences.passage.text))
    if len(found) < 2 or given != found[0]:
        return given
    overlaps = sentences.ranker.overlaps(terms_of(fold(question)))
    return max(found, key=lambda span: max((overlaps[i] for i in sentences.over(span)), default=0))
