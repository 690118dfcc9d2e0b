"""JSON Lines files."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ntc.errors import UserError
from qa.documents import read_text


def read_jsonl[Item](path: Path, parse: Callable[[Any], Item]) -> list[Item]:
    """`parse` of each line's JSON. It may raise KeyError, TypeError or ValueError for a bad one."""
    items = []
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        try:
            if line.strip():
                items.append(parse(json.loads(line)))
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            fault = f"the key {error} is missing" if isinstance(error, KeyError) else error
            raise UserError(
                f"{path.name}, line {number}: {fault}. Fix that line.",
                f"{path.name} 第 {number} 行有误（{fault}），请改正。",
            ) from error
    return items


def string_at(record: dict[str, Any], key: str) -> str:
    if not isinstance(value := record[key], str):
        raise TypeError(f"{key!r} is not a string")
    return value
