"""小句分析: any text's clause-complex structure."""

import json
from typing import Any

import gradio as gr

from ntc.corpus import to_record
from ui.page.desk import Desk, explained
from ui.page.markup import analysis_html

EXAMPLE = (
    "林岚是桥梁工程师，生于成都。1982年考入同济大学，师从周衡。"
    "毕业后，她回到家乡，主持设计了青川大桥，全长820米。"
)


def add_tab(desk: Desk) -> None:
    @explained(other_outputs=1)
    def analyze(text: str) -> tuple[str, Any]:
        analysis = desk.analyze(text or "")
        path = desk.download_path("小句分析.json")
        path.write_text(json.dumps(to_record(analysis), ensure_ascii=False), "utf-8", "replace")
        return analysis_html(analysis), gr.update(value=str(path), visible=True)

    text = gr.Textbox(EXAMPLE, label="文字", lines=4, max_lines=12, elem_id="analyzed")
    start = gr.Button("分析", variant="primary")
    diagram = gr.HTML(elem_id="analysis", padding=False)
    download = gr.DownloadButton("下载 JSON", visible=False)
    start.click(analyze, text, [diagram, download], api_visibility="private")
