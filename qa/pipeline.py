"""The way of a question: retrieve, read, decide, and find the support."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path
from typing import Self

from ntc.analyzer import Analyzer, open_analyzer
from ntc.encoder.folding import fold
from ntc.errors import UserError
from ntc.structure import Analysis
from qa.answers import Answer, Result
from qa.confidence import THRESHOLD, confidence
from qa.passage import Passage
from qa.reader.catalog import DEFAULT, find_reader
from qa.reader.reader import SURE_MARGIN, Reader, Reading
from qa.reader.support import find_support
from qa.retrieval.library import Library
from qa.retrieval.search import ALWAYS_READ

LONGEST_QUESTION = 2000
_NEAREST_SHOWN = 3
_CHARACTERS_READ = 2500

Scored = tuple[float, Reading]


def checked_question(question: str) -> str:
    question = question.strip()
    if not any(map(str.isalnum, question)):
        raise UserError("The question is empty. Type a question.", "问题是空的，请先输入问题。")
    if len(question) > LONGEST_QUESTION:
        raise UserError(
            f"The question has {len(question)} characters; the limit is {LONGEST_QUESTION}. "
            "Shorten it.",
            f"问题有 {len(question)} 个字，上限是 {LONGEST_QUESTION} 个，请缩短。",
        )
    return question


class Pipeline:
    def __init__(self, reader: Reader, analyzer: Analyzer) -> None:
        self.reader = reader
        self.analyzer = analyzer
        self.analyze = lru_cache(maxsize=256)(analyzer.analyze)

    @classmethod
    def load(cls, model: str | Path = DEFAULT, ntc: str | Path | None = None) -> Self:
        """`model` is a shipped reader, a folder from `train`, or a Hugging Face checkpoint.

        `ntc` is a folder from `train ntc`, to use in place of the shipped analyzer.
        """
        folder = find_reader(str(model))
        reader = (
            Reader.load(folder, open_analyzer(ntc))
            if folder
            else Reader.load_checkpoint(str(model))
        )
        return cls(reader, Analyzer.load(ntc))

    def ask(self, question: str, *sources: Library | str, top: int | None = None) -> Result:
        """Answers from libraries, or from text.

        It gives the best answer, and that of any other document which disagrees. With `top`, it
        gives up to that many different answers from anywhere.
        """
        question = checked_question(question)
        libraries = [s if isinstance(s, Library) else Library.of(text=s)[0] for s in sources]
        hits = [(hit, library) for library in libraries for hit in library.search(question)]
        if not hits and not any(library.documents() for library in libraries):
            raise UserError(
                "There is no text to ask about. Give some.",
                "还没有可查的内容，请先提供文件或文字。",
            )
        hits.sort(key=lambda pair: pair[0].gap)
        gaps = {hit.passage: hit.gap for hit, _ in hits}
        homes = {hit.passage.text: library for hit, library in hits}

        def analyze(text: str) -> Analysis:
            return homes[text].analysis(text, self.analyzer.digest, self.analyze)

        readings = self.read(question, list(gaps), analyze)
        scored = ((confidence(r.margin, gaps[r.passage]), r) for r in readings)
        sure = sorted((each for each in scored if each[0] >= THRESHOLD), key=lambda each: -each[0])
        chosen = _distinct(sure)[:top] if top else _distinct(_best_by_source(sure))
        answers = tuple(_answer(question, score, reading, analyze) for score, reading in chosen)
        return Result(question, answers, () if answers else tuple(gaps)[:_NEAREST_SHOWN])

    def read(
        self, question: str, ranked: Sequence[Passage], analyze: Callable[[str], Analysis]
    ) -> list[Reading]:
        """Reads the first few passages and, if they leave it unsure, as many more as are cheap."""
        readings = self.reader.read(question, ranked[:ALWAYS_READ], analyze)
        if any(reading.margin >= SURE_MARGIN for reading in readings):
            return readings
        count = bisect_right(list(accumulate(len(p.text) for p in ranked)), _CHARACTERS_READ)
        return readings + self.reader.read(question, ranked[ALWAYS_READ:count], analyze)


def _best_by_source(ranked: Iterable[Scored]) -> Iterable[Scored]:
    best: dict[str, Scored] = {}
    for each in ranked:
        best.setdefault(each[1].passage.source, each)
    return best.values()


def _distinct(ranked: Iterable[Scored]) -> list[Scored]:
    """Without repeats. A mere part is no repeat: 3天 disagrees with 13天."""
    first: dict[str, Scored] = {}
    for each in ranked:
        first.setdefault("".join(fold(each[1].text).split()), each)
    return list(first.values())


def _answer(
    question: str, score: float, reading: Reading, analyze: Callable[[str], Analysis]
) -> Answer:
    passage, span = reading.passage, reading.span
    support = find_support(question, span, analyze(passage.text), passage.given)
    return Answer(
        reading.text,
        round(score, 4),
        passage.source,
        passage.location,
        passage.text,
        *span,
        support,
    )
