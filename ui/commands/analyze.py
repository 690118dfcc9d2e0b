import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ntc.analyzer import Analyzer
from ntc.corpus import to_record
from qa.documents import read_document, read_text
from qa.jsonl import read_jsonl, string_at
from ui.text import clauses_text, indent_text


def run(arguments: Namespace) -> None:
    records = _records(arguments.file)
    analyzer = Analyzer.load(arguments.ntc)
    for number, record in enumerate(tqdm(records, desc="Analyzing", unit=" texts", delay=2)):
        analysis = analyzer.analyze(record["text"])
        if arguments.format == "json":
            print(json.dumps(record | to_record(analysis), ensure_ascii=False))
        else:
            view = indent_text if arguments.format == "indent" else clauses_text
            print("\n" * (number > 0) + view(analysis))


def _records(path: Path) -> list[dict[str, Any]]:
    """Plain text is analyzed whole and as it is; another document, passage by passage."""
    if path.suffix.lower() == ".jsonl":
        return read_jsonl(path, lambda record: record | {"text": string_at(record, "text")})
    if path.suffix.lower() in ("", ".txt"):
        return [{"id": path.name, "text": read_text(path)}]
    passages = enumerate(read_document(path), start=1)
    return [{"id": f"{path.name}#{number}", "text": passage.text} for number, passage in passages]
