import sys
from argparse import Namespace
from dataclasses import fields
from pathlib import Path

from qa.training import Job, train


def run(arguments: Namespace) -> None:
    arguments.out = arguments.out or Path("runs", arguments.kind)
    train(Job(**{field.name: getattr(arguments, field.name) for field in fields(Job)}))
    print(f"The model is in {arguments.out}", file=sys.stderr)
