"""Opens the documents that a command's PATH and --library name."""

import logging
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from ntc.errors import UserError
from qa.retrieval.library import Library

logger = logging.getLogger(__name__)


def open_sources(arguments: Namespace, without: Sequence[Path] = ()) -> list[Library]:
    """The files, the library, or both; with neither named, the default library."""
    libraries = []
    if arguments.library or not arguments.paths:
        libraries.append(Library.open(arguments.library, create=False))
    if arguments.paths:
        files, errors = Library.of(*arguments.paths, without=without)
        if not files.documents():
            errors = errors or [UserError("No documents were found there. Name another folder.")]
            report(errors[:-1])
            raise errors[-1]
        report(errors)
        libraries.append(files)
    return libraries


def report(errors: list[UserError]) -> None:
    for error in errors:
        logger.warning("%s", error)
