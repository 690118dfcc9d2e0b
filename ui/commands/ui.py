import os
import sys
import tempfile
from argparse import Namespace

from qa.pipeline import Pipeline
from ui.commands.sources import open_sources
from ui.page.app import build_page
from ui.page.desk import SAMPLES, Desk, embed_in_background
from ui.page.server import password_for, serve


def run(arguments: Namespace) -> None:
    password_for(arguments.host)
    shows_samples = not arguments.paths and not arguments.library
    if shows_samples:
        arguments.paths = [SAMPLES]
    documents = open_sources(arguments)
    desk = Desk(
        arguments.model,
        lambda name: Pipeline.load(name, arguments.ntc),
        documents,
        arguments.library,
    )
    desk.pipeline(desk.model)  # A wrong model name should stop the command, not the first question.
    for library in documents:
        embed_in_background(library)
    # Gradio would leave uploads in a folder that every user of the machine can read.
    with tempfile.TemporaryDirectory(prefix="ntcqa-") as uploads:
        os.environ["GRADIO_TEMP_DIR"] = uploads
        page = build_page(desk, shows_samples)
        address = serve(page, arguments.host, arguments.port, open_browser=sys.stdout.isatty())
        print(f"ntcqa is at {address} (Ctrl+C stops it)", flush=True)
        page.block_thread()
