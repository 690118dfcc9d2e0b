import sys
from argparse import Namespace
from pathlib import Path

from tqdm import tqdm

from ntc.errors import UserError
from qa.batch import check_destination, read_questions, write_results
from qa.pipeline import Pipeline
from ui.commands.sources import open_sources


def run(arguments: Namespace) -> None:
    out = arguments.out
    check_destination(out)
    questions = read_questions(arguments.questions)
    inputs = [arguments.questions, *arguments.paths]
    if out.resolve() in map(Path.resolve, inputs):
        raise UserError(f"{out} is an input and would be lost. Choose another --out.")
    # The list of questions, or an earlier run's results, may lie among the documents.
    libraries = open_sources(arguments, without=[arguments.questions, out])
    pipeline = Pipeline.load(arguments.model, arguments.ntc)
    progress = tqdm(questions, desc="Answering", unit=" questions", delay=2)
    write_results([pipeline.ask(question, *libraries) for question in progress], out)
    print(f"Wrote {len(questions)} results to {out}", file=sys.stderr)
