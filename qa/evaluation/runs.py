"""A reader's answers on CMRC 2018 dev: committed for the shipped ones, cached for the rest.

They hold offsets and scores, and none of the data set's text.
"""

import hashlib
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ntc.analyzer import Analyzer, open_analyzer
from ntc.encoder.blueprint import Blueprint
from ntc.encoder.places import cache_folder
from qa.evaluation.answers import predict_all
from qa.evaluation.downloads import CMRC_DEV, fetch
from qa.evaluation.tags import tag_of
from qa.pipeline import Pipeline
from qa.questions import Question, read_squad
from qa.reader.catalog import find_reader

COMMITTED = Path(__file__).parent / "results"


@dataclass(frozen=True)
class Run:
    """Lists with an entry for each question, in the set's order."""

    spans: list[list[int] | None]
    em: list[int]
    f1: list[float]
    ms: list[int]


@dataclass(frozen=True)
class Outline:
    """The set's shape: each question's passage number and tag."""

    passages: list[int]
    tags: str


@cache
def dev_questions() -> list[Question]:
    return read_squad(fetch(CMRC_DEV))


@dataclass(frozen=True)
class Runs:
    """Gives stored results, and computes those that are missing or whose weights have changed."""

    ntc: Path | None = None
    limit: int | None = None
    recompute: bool = False

    def run(self, model: str, whole: bool) -> Run:
        def compute() -> Run:
            questions = dev_questions()[: self.limit]
            answers = predict_all(Pipeline.load(model, self.ntc), questions, whole)
            return Run(
                [list(each.span) if each.span else None for each in answers],
                [int(each.exact) for each in answers],
                [round(each.f1, 4) for each in answers],
                [round(1000 * each.seconds) for each in answers],
            )

        name = f"{self._key(model)}-{'whole' if whole else 'selected'}"
        return Run(**self._stored(name, compute))

    def outline(self) -> Outline:
        def compute() -> Outline:
            analyzer, numbers, tags = Analyzer.load(), [], ""
            questions = tqdm(dev_questions()[: self.limit], desc="Tagging")
            for number, (passage, group) in enumerate(groupby(questions, lambda q: q.passage)):
                analysis = analyzer.analyze(passage.text)
                for question in group:
                    numbers.append(number)
                    tags += tag_of(question, analysis)
            return Outline(numbers, tags)

        return Outline(**self._stored(f"outline-{open_analyzer().digest}", compute))

    def _key(self, model: str) -> str:
        if (folder := find_reader(model)) is None:
            weights = Blueprint.of_checkpoint("", model).digest
            return hashlib.sha256(weights.encode()).hexdigest()[:16]
        analyzer = [open_analyzer(self.ntc).digest] if folder.manifest.kind == "complete" else []
        return "-".join([folder.manifest.kind, folder.digest, *analyzer])

    def _stored(self, name: str, compute: Callable[[], Run | Outline]) -> dict[str, Any]:
        cached = cache_folder() / "results" / f"{name}.json"
        for path in () if self.recompute else (cached, COMMITTED / cached.name):
            if path.exists():
                return {
                    key: row[: self.limit] for key, row in json.loads(path.read_bytes()).items()
                }
        columns = asdict(compute())
        if self.limit is None:
            cached.parent.mkdir(parents=True, exist_ok=True)
            partial = cached.with_suffix(".partial")
            partial.write_text(json.dumps(columns, separators=(",", ":")) + "\n", encoding="utf-8")
            partial.replace(cached)
        return columns
