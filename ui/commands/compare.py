from argparse import Namespace

from ntc.encoder.places import cache_folder
from qa.evaluation.comparison import compare, notes_on, table
from qa.evaluation.plot import plot
from qa.evaluation.runs import Runs, dev_questions
from ui.text import one_line, table_text


def run(arguments: Namespace) -> None:
    runs = Runs(arguments.ntc, arguments.limit, arguments.recompute)
    entries = compare(arguments.model, runs)
    print(table_text(table(entries)), "", *notes_on(entries), sep="\n")
    picture = arguments.plot or cache_folder() / "comparison.png"
    picture.parent.mkdir(parents=True, exist_ok=True)
    picture.write_bytes(plot(entries))
    print(f"Plot: {picture}")
    if len(arguments.model) == 2:
        _print_differences(arguments.model, runs)
    else:
        print("Name two readers with --model to list the questions on which they differ.")


def _print_differences(models: list[str], runs: Runs) -> None:
    first, second = (runs.run(model, whole=False) for model in models)
    print("\nQuestions that only one of them gets exactly right:")
    for index, question in enumerate(dev_questions()[: runs.limit]):
        if first.em[index] != second.em[index]:
            print(one_line(f"{question.id} {question.text}"))
            for model, run in zip(models, (first, second), strict=True):
                answer = question.passage.text[slice(*(run.spans[index] or (0, 0)))]
                print(one_line(f"  {'✓' if run.em[index] else '✗'} {model}: {answer}"))
