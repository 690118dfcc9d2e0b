"""Finds the clause-complex corpus, or rebuilds what it can from our labels and public text."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ntc.corpus import from_record
from ntc.errors import UserError
from ntc.structure import Analysis
from qa.evaluation.downloads import CMRC_TRAIN, fetch, supplied
from qa.jsonl import read_jsonl
from qa.questions import read_squad

logger = logging.getLogger(__name__)


class LabelledText(NamedTuple):
    genre: str
    analysis: Analysis


def load_corpus(split: str, files: Sequence[Path] = ()) -> list[LabelledText]:
    """The texts of `files`, or else of `$NTCQA_DATA/ntc/<split>.jsonl`."""
    if not files:
        if not (path := supplied(f"ntc/{split}.jsonl")):
            raise UserError(
                f"The clause-complex corpus is not installed. Give --data data/ntc/{split}.jsonl "
                "from ntcqa's repository, or your own file in that format."
            )
        files = [path]
    texts = [text for path in files for text in _read(path)]
    if not texts:
        raise UserError(f"{files[0]} has no labelled text. Give each line its `text`.")
    return texts


def _read(path: Path) -> list[LabelledText]:
    """A line without `text` gets it from CMRC's training set, by its `id`, or is left out."""
    passages: dict[str, str] = {}

    def parse(record: dict[str, Any]) -> LabelledText | None:
        if "text" not in record:
            if record["source"] != "cmrc2018":
                return None
            if not passages:
                questions = read_squad(fetch(CMRC_TRAIN))
                passages.update((q.id.split("_QUERY")[0], q.passage.text) for q in questions)
            record["text"] = passages[record["id"]]
        return LabelledText(record.get("genre", "unknown"), from_record(record))

    texts = read_jsonl(path, parse)
    if missing := texts.count(None):
        logger.warning(
            "%s: %d of %d lines have no text and are left out.", path, missing, len(texts)
        )
    return [text for text in texts if text]
