import json
from argparse import Namespace

from qa.pipeline import Pipeline, checked_question
from ui.commands.sources import open_sources
from ui.text import result_text


def run(arguments: Namespace) -> None:
    question = checked_question(arguments.question)
    libraries = open_sources(arguments)
    result = Pipeline.load(arguments.model, arguments.ntc).ask(
        question, *libraries, top=arguments.top
    )
    print(
        json.dumps(result.to_json(), ensure_ascii=False) if arguments.json else result_text(result)
    )
