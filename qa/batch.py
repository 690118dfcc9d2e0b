"""Reads a list of questions, and writes their results as JSON Lines, CSV or a workbook."""

import csv
import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ntc.errors import UserError
from qa.answers import NOT_MENTIONED, Result
from qa.documents import read_text
from qa.jsonl import read_jsonl, string_at
from qa.pipeline import checked_question

_HEADER = ("问题", "答案", "置信度", "来源", "位置", "依据", "其他答案")
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

Cell = str | float | None


def read_questions(path: Path) -> list[str]:
    """A question a line, or JSON Lines with a `question` key."""
    text = read_text(path)
    if text.lstrip().startswith("{"):
        questions = read_jsonl(path, lambda record: string_at(record, "question"))
    else:
        questions = [line for line in text.split("\n") if line.strip()]
    for number, question in enumerate(questions, start=1):
        try:
            checked_question(question)
        except UserError as error:
            raise UserError(
                f"{path.name}, question {number}: {error}", f"第 {number} 个{error.chinese}"
            ) from error
    return questions


def check_destination(path: Path) -> None:
    """Fails before the work, not after it."""
    if path.suffix.lower() not in _WRITERS:
        raise UserError(f"Cannot write {path.name}. End its name with {', '.join(_WRITERS)}.")
    if path.is_dir() or not os.access(path.parent, os.W_OK):
        raise UserError(f"Cannot write {path}. Name a file in a folder that exists and is yours.")


def write_results(results: Sequence[Result], path: Path) -> None:
    check_destination(path)
    partial = path.with_name(f".{path.name}.partial")
    try:
        _WRITERS[path.suffix.lower()](results, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _rows(results: Sequence[Result]) -> Iterator[Sequence[Cell]]:
    """A header, then one row a question."""
    yield _HEADER
    for result in results:
        row: list[Cell] = [result.question, NOT_MENTIONED, None, "", "", "", ""]
        if best := result.best:
            support = "\n".join(clause.text for clause in best.support)
            others = "\n".join(f"{other.text}（{other.source}）" for other in result.answers[1:])
            row[1:] = [best.text, best.score, best.source, best.location, support, others]
        yield [_NOT_IN_XML.sub("\ufffd", cell) if isinstance(cell, str) else cell for cell in row]


def _write_jsonl(results: Sequence[Result], path: Path) -> None:
    lines = (json.dumps(result.to_json(), ensure_ascii=False) + "\n" for result in results)
    path.write_text("".join(lines), encoding="utf-8", errors="replace")


def _write_csv(results: Sequence[Result], path: Path) -> None:
    # Excel needs the byte-order mark to read UTF-8, and an apostrophe to leave a formula as text.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(
            [
                f"'{cell}" if isinstance(cell, str) and _FORMULA_START.match(cell) else cell
                for cell in row
            ]
            for row in _rows(results)
        )


def _write_xlsx(results: Sequence[Result], path: Path) -> None:
    import openpyxl

    workbook = openpyxl.Workbook()
    sheet = workbook.active
    for number, row in enumerate(_rows(results), start=1):
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(number, column, value)
            if isinstance(value, str):
                cell.data_type = "s"  # openpyxl would store a leading "=" as a formula.
    for letter, width in zip("ABCDEFG", (40, 30, 8, 28, 20, 60, 30), strict=True):
        sheet.column_dimensions[letter].width = width
    sheet.freeze_panes = "A2"
    workbook.save(path)


_WRITERS: dict[str, Callable[[Sequence[Result], Path], None]] = {
    ".jsonl": _write_jsonl,
    ".csv": _write_csv,
    ".xlsx": _write_xlsx,
}
