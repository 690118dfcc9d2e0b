"""Scores as rows under a header, for the terminal and the manual alike."""

from collections.abc import Mapping, Sequence
from typing import Any

_LABELS = {
    "em": "EM",
    "f1": "F1",
    "widened_percent": "widened (%)",
    "ms_per_question": "ms a question",
    "evidence_f1": "evidence F1",
    "sentence_rule_f1": "evidence F1 of the answer's sentence",
    "times_transformers": "× transformers",
    "times_tuned": "× tuned",
}


def rows_of(scores: Sequence[Mapping[str, Any]] | Mapping[str, Any]) -> list[list[Any]]:
    """`scores` is one record, a list of them, or records by the names of their groups."""
    if isinstance(scores, Mapping):
        is_grouped = isinstance(next(iter(scores.values())), Mapping)
        scores = [{"": name, **row} for name, row in scores.items()] if is_grouped else [scores]
    header = [_LABELS.get(key, key.replace("_", " ")) for key in scores[0]]
    return [header, *([record.get(key, "") for key in scores[0]] for record in scores)]
