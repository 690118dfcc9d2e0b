"""文档库: add, list and remove the library's documents."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import gradio as gr

from ntc.errors import UserError
from ui.page.desk import Desk, embed_in_background, explained, upload_box
from ui.page.markup import notices_html, table_html


def add_tab(desk: Desk, tab: gr.Tab) -> None:
    def view(messages: Iterable[str] = ()) -> tuple[str, Any]:
        documents = desk.library.documents()
        rows = [("文档", "段落数"), *((d.source, d.passages) for d in documents)]
        listing = table_html(rows) if documents else '<p class="note">文档库是空的。</p>'
        names = gr.update(choices=[d.source for d in documents], value=[], visible=True)
        return notices_html(messages) + listing, names

    @explained(other_outputs=1)
    def add(files: list[str] | None, progress: gr.Progress = gr.Progress()) -> tuple[str, Any]:  # noqa: B008
        messages = []
        for file in progress.tqdm(files or [], desc="正在读取"):
            try:
                desk.library.add_copy(Path(file))
            except UserError as error:
                messages.append(error.chinese)
        embed_in_background(desk.library)
        return view(messages)

    @explained(other_outputs=1)
    def remove(names: list[str]) -> tuple[str, Any]:
        desk.library.remove(*(d.path for d in desk.library.documents() if d.source in names))
        return view()

    gr.HTML(
        '<p class="note">文档库保存在本机，能打开本页面的人都可以查询和修改。</p>', padding=False
    )
    files = upload_box("添加文件", file_count="multiple", elem_id="shelved")
    listing = gr.HTML(elem_id="shelf", padding=False)
    names = gr.Dropdown([], label="要移除的文档", multiselect=True, elem_id="unshelved")
    drop = gr.Button("从文档库移除")
    outputs = [listing, names]
    files.upload(add, files, outputs, api_visibility="private").then(
        lambda: None, None, files, api_visibility="private"
    )
    drop.click(remove, names, outputs, api_visibility="private")
    tab.select(explained(other_outputs=1)(lambda: view()), None, outputs, api_visibility="private")
