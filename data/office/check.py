"""Checks that every answer's quote stands exactly once in its document, and counts the kinds."""

import re
import sys
from collections import Counter
from pathlib import Path

KINDS = {"direct", "cross", "paraphrase", "table", "heading", "none"}


def fault_in(line: str, document: str) -> str | None:
    kind, *fields = line.split(" :: ")
    if kind not in KINDS or len(fields) != (1 if kind == "none" else 2):
        return "malformed"
    if kind == "none":
        return None
    if not re.fullmatch("[^⟦⟧]*⟦[^⟦⟧|*]+⟧[^⟦⟧]*", fields[1]):
        return "needs one ⟦answer⟧, without markup"
    count = document.count(re.sub("[⟦⟧]", "", fields[1]))
    return None if count == 1 else f"quote occurs {count} times"


def main() -> int:
    here = Path(__file__).parent
    kinds: Counter[str] = Counter()
    faults = 0
    for path in sorted(p for group in sys.argv[1:] or ["*"] for p in here.glob(f"{group}/*.qa")):
        (source,) = filter(Path.exists, map(path.with_suffix, (".md", ".txt")))
        document = source.read_text(encoding="utf-8")
        for line in filter(None, path.read_text(encoding="utf-8").splitlines()):
            kinds[line.split(" :: ")[0]] += 1
            if fault := fault_in(line, document):
                faults += 1
                print(f"{path.name}: {fault}: {line}")
    print(f"{kinds.total()} questions, {faults} faults: {dict(kinds)}")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
