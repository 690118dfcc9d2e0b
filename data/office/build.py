"""Writes the office questions for training in SQuAD format, cut into passages as ntcqa cuts them.

    python -m data.office.build OUT.json

Each question is also listed, without an answer, under a wrong passage that search ranks high.
"""

import json
import random
import re
import sys
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from ntc import Span
from qa import Library
from qa.documents import read_document
from qa.passage import Passage
from qa.questions import occurrences

HERE = Path(__file__).parent
_WRONG_PASSAGE_SHARE = 0.6


@dataclass(frozen=True)
class Labelled:
    kind: str
    question: str
    source: str
    passage: Passage | None = None
    span: Span | None = None

    @property
    def answer(self) -> str:
        return self.span.of(self.passage.text) if self.passage and self.span else ""


def documents(held_back: bool) -> list[Path]:
    """One document in eight is held back, by its name."""
    every = sorted(path for path in HERE.glob("*/*") if path.suffix in (".md", ".txt"))
    return [path for path in every if (zlib.crc32(path.stem.encode()) % 8 == 0) == held_back]


def questions_on(document: Path) -> Iterator[Labelled]:
    passages = read_document(document)
    text = document.read_text(encoding="utf-8")
    for line in filter(None, document.with_suffix(".qa").read_text(encoding="utf-8").splitlines()):
        kind, question, *quote = line.split(" :: ")
        if not quote:
            yield Labelled(kind, question, document.name)
        elif found := _locate(quote[0], text, passages):
            yield Labelled(kind, question, document.name, *found)
        else:
            print(f"{document.name}: no passage holds {quote[0]}", file=sys.stderr)


def _locate(quote: str, text: str, passages: list[Passage]) -> tuple[Passage, Span] | None:
    """The answer's occurrence whose line is most like the quote's line, on either side of it."""
    before, answer, after = re.split("[⟦⟧]", quote)
    start = text.index(before + answer + after) + len(before)
    wanted = _sides(text, Span(start, start + len(answer)))

    def likeness(found: tuple[Passage, Span]) -> float:
        sides = _sides(found[0].text, found[1])
        return sum(SequenceMatcher(None, a, b).ratio() for a, b in zip(wanted, sides, strict=True))

    found = ((p, span) for p in passages for span in occurrences(p.text, answer))
    return max(found, key=likeness, default=None)


def _sides(text: str, span: Span) -> tuple[str, str]:
    """The line's words before and after `span`, without markup and column names."""
    sides = text[: span.start].rpartition("\n")[2], text[span.end :].partition("\n")[0]
    before, after = (re.sub(r"[^，。|]*：|\W", "", side) for side in sides)
    return before, after


def build(paths: list[Path]) -> dict[str, object]:
    rng = random.Random(0)
    library, _ = Library.of(*paths)  # Too large to be embedded: the wrong passages are BM25's.
    entries = defaultdict(list)
    for number, each in enumerate(each for path in paths for each in questions_on(path)):
        if each.passage and each.span:
            answers = [{"text": each.answer, "answer_start": each.span.start}]
            entries[each.passage].append((f"{number}", each.question, answers))
        hits = [hit.passage for hit in library.search(each.question)]
        wrong = [passage for passage in hits if not each.answer or each.answer not in passage.text]
        if wrong and (not each.answer or rng.random() < _WRONG_PASSAGE_SHARE):
            (passage,) = rng.choices(wrong, [0.4**rank for rank in range(len(wrong))])
            entries[passage].append((f"{number}-none", each.question, []))
    articles = [
        {
            "title": passage.source,
            "paragraphs": [
                {
                    "context": passage.text,
                    "given": passage.given,
                    "qas": [
                        dict(zip(("id", "question", "answers"), row, strict=True)) for row in rows
                    ],
                }
            ],
        }
        for passage, rows in entries.items()
    ]
    return {"version": "office", "data": articles}


if __name__ == "__main__":
    squad = json.dumps(build(documents(held_back=False)), ensure_ascii=False)
    Path(sys.argv[1]).write_text(squad, encoding="utf-8")
