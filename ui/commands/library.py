from argparse import Namespace

from ntc.errors import UserError
from qa.retrieval.library import Library
from ui.commands.sources import report
from ui.text import table_text


def run(arguments: Namespace) -> None:
    action, paths = arguments.action, arguments.paths
    if bool(paths) != (action in ("add", "remove")):
        raise UserError(f"`library {action}` takes {'no PATH' if paths else 'a PATH'}. Try again.")
    library = Library.open(arguments.library, create=action == "add")
    if action == "list":
        rows = [(d.source, d.passages, d.path) for d in library.documents()]
        print(table_text([("document", "passages", "path"), *rows]))
    elif action == "remove":
        print(f"{library.remove(*paths)} removed")
    else:
        changes = library.add(*paths, embed=False) if action == "add" else library.sync(embed=False)
        report(changes.errors)
        print(
            f"{changes.read} read, {changes.unchanged} unchanged, {changes.removed} removed, "
            f"{len(changes.errors)} skipped",
            flush=True,
        )
        library.embed()
        if changes.errors and not changes.read + changes.unchanged:
            raise SystemExit(1)
