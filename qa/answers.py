"""What a question gets back."""

from dataclasses import dataclass
from typing import Any

from qa.passage import Passage
from qa.reader.support import Support

NOT_MENTIONED = "文档中没有提到"


@dataclass(frozen=True)
class Answer:
    """`text` is `context[start:end]`; `score` estimates the chance that it is right."""

    text: str
    score: float
    source: str
    location: str
    context: str
    start: int
    end: int
    support: tuple[Support, ...]

    def to_json(self) -> dict[str, Any]:
        support = [
            {"text": s.text, "spans": [list(span) for span in s.spans]} for s in self.support
        ]
        return {**vars(self), "support": support}


@dataclass(frozen=True)
class Result:
    question: str
    answers: tuple[Answer, ...]
    """Best first; none when the documents don't say."""
    nearest: tuple[Passage, ...] = ()
    """Without an answer, the passages that came closest."""

    @property
    def best(self) -> Answer | None:
        return self.answers[0] if self.answers else None

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "answers": [answer.to_json() for answer in self.answers],
            "nearest": [
                {"source": passage.source, "location": passage.location, "context": passage.text}
                for passage in self.nearest
            ],
        }
