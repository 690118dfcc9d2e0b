"""Writes the office questions for training in SQuAD format, cut into passages as ntcqa cuts them.

    python -m data.office.build OUT.json

Each question is also listed, without an answer, under wrong passages that search ranks high.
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

from tqdm import tqdm

from ntc import Span
from qa import Library
from qa.documents import read_document
from qa.passage import Passage
from qa.questions import occurrences
from qa.retrieval.search import Hit

HERE = Path(__file__).parent
_FOLDER_SIZE = 7
_WRONG_PASSAGES = 2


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


def searched(paths: list[Path]) -> Iterator[tuple[Labelled, list[Hit]]]:
    """Each question with its hits in a folder of a few documents, such as people ask over."""
    folders = max(1, len(paths) // _FOLDER_SIZE)
    for folder in tqdm([paths[first::folders] for first in range(folders)]):
        library, _ = Library.of(*folder)
        for each in (each for path in folder for each in questions_on(path)):
            yield each, library.search(each.question)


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
    entries = defaultdict(list)
    for number, (each, hits) in enumerate(searched(paths)):
        if each.passage and each.span:
            answers = [{"text": each.answer, "answer_start": each.span.start}]
            entries[each.passage].append((f"{number}", each.question, answers))
        wrong = [h.passage for h in hits if not each.answer or each.answer not in h.passage.text]
        weights = [0.65**rank for rank in range(len(wrong))]
        for passage in dict.fromkeys(
            rng.choices(wrong, weights, k=_WRONG_PASSAGES) if wrong else ()
        ):
            entries[passage].append((f"{number}-{wrong.index(passage)}", each.question, []))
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
