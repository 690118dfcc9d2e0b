"""Questions with known answers, and the SQuAD format that they come in."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ntc.errors import UserError
from ntc.span import Span
from qa.documents import read_text
from qa.passage import GivenHead, Passage


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    passage: Passage
    answers: tuple[str, ...] = ()
    """The reference answers; none if the passage does not say."""
    span: Span | None = None
    """Where the first reference that can be found stands in the passage."""
    evidences: tuple[str, ...] = ()


def read_squad(path: Path) -> list[Question]:
    questions = []
    try:
        for article in json.loads(read_text(path))["data"]:
            for paragraph in article["paragraphs"]:
                given = (GivenHead(Span(*a), Span(*b)) for a, b in paragraph.get("given", ()))
                passage = Passage(
                    paragraph["context"], article.get("title", ""), given=tuple(given)
                )
                questions += [_question(entry, passage) for entry in paragraph["qas"]]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise UserError(
            f"{path} is not SQuAD-format JSON ({error!r}). Fix or replace it."
        ) from error
    if not questions:
        raise UserError(f"{path} has no questions. Give a SQuAD-format file that has some.")
    return questions


def _question(entry: dict[str, Any], passage: Passage) -> Question:
    # A few of CMRC's references are JSON numbers, and a few of its offsets are wrong.
    references = [
        (str(answer["text"]), answer.get("answer_start", 0)) for answer in entry["answers"]
    ]
    found = (_nearest(passage.text, text, start) for text, start in references)
    return Question(
        str(entry["id"]),
        entry["question"].strip(),
        passage,
        tuple(text for text, _ in references),
        next(filter(None, found), None),
        tuple(entry.get("evidences", ())),
    )


def occurrences(text: str, words: str) -> list[Span]:
    return [Span(*match.span()) for match in re.finditer(re.escape(words), text)] if words else []


def _nearest(text: str, words: str, start: int) -> Span | None:
    return min(occurrences(text, words), key=lambda span: abs(span.start - start), default=None)
