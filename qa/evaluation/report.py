"""Puts the committed results in the manual: `python -m qa.evaluation.report docs/results.md`."""

import json
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from qa.evaluation.comparison import compare, notes_on, table
from qa.evaluation.runs import COMMITTED, Runs
from qa.evaluation.tables import rows_of

_BLOCK = re.compile(r"(<!-- (\S+) -->\n).*?(<!-- end -->)", re.DOTALL)


def refreshed(page: str) -> str:
    """`page` with each `<!-- name -->` block filled from the result of that name."""
    return _BLOCK.sub(lambda block: f"{block[1]}\n{_block(block[2])}\n\n{block[3]}", page)


def _block(name: str) -> str:
    if name == "comparison":
        entries = compare([], Runs())
        notes = (f"- {line}" for line in notes_on(entries))
        return "\n".join([_markdown(table(entries)), "", *notes])
    return _markdown(rows_of(json.loads((COMMITTED / f"{name}.json").read_bytes())))


def _markdown(rows: Sequence[Sequence[object]]) -> str:
    ruled = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in ruled)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
