"""Lists the documents in files and folders."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from qa.documents.reading import SAVE_AS, SUFFIXES
from qa.documents.refusals import naming

_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")


def find_documents(paths: Iterable[Path]) -> list[tuple[Path, str]]:
    """Each document once, with its source name, sorted by that name.

    Documents in other office formats and folders that can't be opened are listed too, so that
    `read_document` reports them. So is any file named outright.
    """
    found: dict[Path, tuple[Path, str]] = {}
    for path in paths:
        with naming(path):
            is_folder = stat.S_ISDIR(path.stat().st_mode)
            for file in sorted(_walk(path)) if is_folder else [path]:
                source = file.name if file == path else file.relative_to(path).as_posix()
                # A name that isn't valid Unicode could be neither printed nor stored.
                source = source.encode(errors="replace").decode()
                found.setdefault(file.resolve(), (file, source))
    return sorted(found.values(), key=lambda document: (document[1], document[0]))


def _walk(root: Path) -> Iterator[Path]:
    failures: list[OSError] = []
    for folder, subfolders, names in os.walk(root, onerror=failures.append):
        subfolders[:] = [name for name in subfolders if not name.startswith(_HIDDEN_PREFIXES)]
        for file in (Path(folder, name) for name in names):
            wanted = file.suffix.lower() in (*SUFFIXES, *SAVE_AS)
            if wanted and not file.name.startswith(_HIDDEN_PREFIXES) and file.is_file():
                yield file
    yield from (Path(failure.filename) for failure in failures)
