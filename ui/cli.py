"""The command line's arguments. Commands are imported on use, so that `--help` is instant."""

import argparse
import importlib
import io
import logging
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

_KINDS = ("ntc", "baseline", "pretrain", "multitask", "add", "complete", "default")
_MODEL_HELP = "a shipped reader, a folder from `train`, or a Hugging Face QA checkpoint"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"ntcqa: {message}. See `{self.prog} --help`.\n")


def _positive(convert: Callable[[str], float]) -> Callable[[str], float]:
    def positive_number(text: str) -> float:
        if not 0 < (number := convert(text)) < float("inf"):
            raise ValueError
        return number

    return positive_number


def _build_parsers() -> tuple[_Parser, dict[str, _Parser]]:
    parser = _Parser(prog="ntcqa", description="Ask questions over Chinese documents, offline.")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> _Parser:
        return commands.add_parser(name, help=summary, description=summary)

    def add_documents(to: _Parser) -> None:
        to.add_argument("paths", metavar="PATH", nargs="*", type=Path, help="a file or folder")
        to.add_argument("--library", metavar="DIR", type=Path, help="a library's folder")

    def add_analyzer(to: _Parser) -> None:
        to.add_argument("--ntc", metavar="DIR", type=Path, help="an analyzer from `train ntc`")

    def add_models(to: _Parser) -> None:
        to.add_argument("--model", metavar="M", default="default", help=_MODEL_HELP)
        add_analyzer(to)

    def add_limit(to: _Parser, default: int | None = None) -> None:
        to.add_argument(
            "--limit",
            metavar="N",
            type=_positive(int),
            default=default,
            help=f"only the first N (default: {default or 'all'})",
        )

    ui = command("ui", "open the page (the default command)")
    add_documents(ui)
    add_models(ui)
    ui.add_argument("--host", default="127.0.0.1", help="beyond loopback, set NTCQA_PASSWORD")
    ui.add_argument(
        "--port", metavar="N", type=_positive(int), help="default: 7860 or the next free"
    )

    ask = command("ask", "answer one question")
    ask.add_argument("question", metavar="QUESTION")
    add_documents(ask)
    add_models(ask)
    ask.add_argument("--top", metavar="N", type=_positive(int), help="up to N different answers")
    ask.add_argument("--json", action="store_true")

    batch = command("batch", "answer a file of questions")
    batch.add_argument(
        "questions", metavar="QUESTIONS", type=Path, help="one a line, or JSON Lines"
    )
    add_documents(batch)
    add_models(batch)
    batch.add_argument(
        "--out", metavar="FILE", type=Path, required=True, help=".jsonl, .csv or .xlsx"
    )

    analyze = command("analyze", "show a text's clause-complex structure")
    analyze.add_argument(
        "file", metavar="FILE", type=Path, help="a document, or .jsonl with `text`"
    )
    analyze.add_argument("--format", choices=("indent", "clauses", "json"), default="indent")
    add_analyzer(analyze)

    library = command("library", "keep documents, so that nothing is computed twice")
    library.add_argument("action", choices=("add", "remove", "list", "sync"))
    add_documents(library)

    evaluate = command("eval", "score a reader or the analyzer")
    evaluate.add_argument(
        "set", metavar="SET", help="cmrc2018, expmrc, ntc, or a SQuAD-format file"
    )
    add_models(evaluate)
    add_limit(evaluate)
    evaluate.add_argument(
        "--whole", action="store_true", help="read whole passages, as the papers do"
    )
    evaluate.add_argument(
        "--predictions", metavar="OUT", type=Path, help="write them in the set's format"
    )
    evaluate.add_argument(
        "--data", metavar="FILE", type=Path, action="append", default=[], help="ntc: labelled texts"
    )
    evaluate.add_argument(
        "--decodings", action="store_true", help="ntc: score every decoding choice"
    )
    evaluate.add_argument("--json", action="store_true")

    compare = command("compare", "compare the readers on CMRC 2018 dev")
    compare.add_argument("--model", metavar="M", action="append", default=[], help=_MODEL_HELP)
    add_analyzer(compare)
    add_limit(compare)
    compare.add_argument("--recompute", action="store_true", help="ignore the stored results")
    compare.add_argument("--plot", metavar="PNG", type=Path, help="where to draw the plot")

    bench = command("bench", "time ntcqa beside plain ways of running its reader")
    add_models(bench)
    add_limit(bench, default=200)
    bench.add_argument("--json", action="store_true")

    train = command("train", "train the analyzer or a reader; run it again to resume")
    train.add_argument("kind", choices=_KINDS)
    train.add_argument(
        "--data",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="SQuAD-format questions; for ntc, labelled texts",
    )
    train.add_argument("--encoder", metavar="NAME", help="a BERT-like checkpoint")
    add_analyzer(train)
    train.add_argument("--out", metavar="DIR", type=Path, help="default: runs/KIND")
    train.add_argument("--epochs", metavar="N", type=_positive(float), help="may be a fraction")
    train.add_argument("--seed", metavar="N", type=int)
    train.add_argument(
        "--labelling",
        choices=("cls", "sep", "triple", "single"),
        default="sep",
        help="ntc: the label for words outside the window",
    )
    train.add_argument(
        "--corpus",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="multitask: labelled texts",
    )
    train.add_argument(
        "--form",
        choices=("outside", "outside-marked", "all", "all-marked"),
        default="outside",
        help="complete: which heads are written in",
    )
    train.add_argument("--start", metavar="M", help="a model to continue, keeping its kind")
    return parser, commands.choices


def parse(argv: Sequence[str]) -> argparse.Namespace:
    parser, commands = _build_parsers()
    name, *rest = argv or ["ui"]
    if name not in commands:
        return parser.parse_args(argv)
    # Subparsers alone would refuse a PATH that follows an option.
    return commands[name].parse_intermixed_args(rest, argparse.Namespace(command=name))


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")  # Also when piped on Windows.
    logging.basicConfig(format="ntcqa: %(message)s")
    from ntc.errors import UserError

    try:
        importlib.import_module(f"ui.commands.{arguments.command}").run(arguments)
    except BrokenPipeError:  # As under `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (UserError, OSError) as error:
        print(f"ntcqa: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
