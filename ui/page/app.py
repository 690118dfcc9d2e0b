"""Puts the tabs and the endpoints together."""

from html import escape
from typing import Any

import gradio as gr

from ntc.corpus import to_record
from ntc.errors import UserError
from ui.page import asking, clauses, models, shelf
from ui.page.desk import Desk

_DAY = 24 * 3600


def build_page(desk: Desk, shows_samples: bool) -> gr.Blocks:
    def ask(question: str, text: str = "") -> dict[str, Any]:
        """Answers from `text`, or without it from the documents that the page was started on."""
        try:
            libraries = [desk.read((), text)[0]] if text else desk.documents
            return desk.pipeline(desk.model).ask(question, *libraries).to_json()
        except UserError as error:
            raise gr.Error(escape(str(error)), print_exception=False) from error

    def analyze(text: str) -> dict[str, Any]:
        """The clauses of `text` and their links."""
        try:
            return to_record(desk.analyze(text))
        except UserError as error:
            raise gr.Error(escape(str(error)), print_exception=False) from error

    with gr.Blocks(
        title="ntcqa 中文文档问答", analytics_enabled=False, delete_cache=(_DAY, _DAY)
    ) as page:
        # First, or the tabs' handlers of the same names would take them.
        gr.api(ask, api_name="ask")
        gr.api(analyze, api_name="analyze")
        gr.HTML(
            '<h1>ntcqa</h1><p class="note">向中文文档提问，看到答案，也看到依据。</p>',
            padding=False,
        )
        with gr.Tab("问答"):
            asking.add_tab(desk, shows_samples)
        with gr.Tab("小句分析"):
            clauses.add_tab(desk)
        with gr.Tab("模型对比") as tab:
            models.add_tab(desk, tab)
        with gr.Tab("文档库") as tab:
            shelf.add_tab(desk, tab)
    built: gr.Blocks = page
    return built
