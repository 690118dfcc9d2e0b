"""问答: ask one question, or a list of them."""

from pathlib import Path
from typing import Any

import gradio as gr

from ntc.errors import UserError
from qa.batch import read_questions, write_results
from qa.pipeline import checked_question
from qa.retrieval.library import Library
from ui.page.desk import Desk, explained, upload_box
from ui.page.markup import notices_html, result_html

_OWN, _LIBRARY = "上传或粘贴", "文档库"
EXAMPLES = ("婚假有几天？", "闻砚秋生于哪里？", "P6的试用期多长？", "公司食堂几点开门？")


def add_tab(desk: Desk, shows_samples: bool) -> None:
    opened = "示例文档" if shows_samples else "已打开的文档"

    def libraries_of(choice: str, files: list[str] | None, text: str) -> tuple[list[Library], str]:
        if choice == _OWN:
            library, errors = desk.read(tuple(files or ()), text or "")
            if errors and not library.documents():
                raise UserError(" ".join(error.chinese for error in errors))
            return [library], notices_html(error.chinese for error in errors)
        return [desk.library] if choice == _LIBRARY else list(desk.documents), ""

    @explained()
    def ask(question: str, choice: str, files: list[str] | None, text: str) -> str:
        question = checked_question(question or "")
        libraries, notices = libraries_of(choice, files, text)
        return notices + result_html(desk.pipeline(desk.model).ask(question, *libraries))

    @explained(other_outputs=1)
    def ask_all(
        listed: str | None,
        choice: str,
        files: list[str] | None,
        text: str,
        progress: gr.Progress = gr.Progress(),  # noqa: B008 (how Gradio hands one over)
    ) -> tuple[str, Any]:
        if not listed:
            raise UserError("请先上传问题列表。")
        libraries, notices = libraries_of(choice, files, text)
        questions = progress.tqdm(read_questions(Path(listed)), desc="正在回答")
        results = [desk.pipeline(desk.model).ask(question, *libraries) for question in questions]
        path = desk.download_path("问答结果.xlsx")
        write_results(results, path)
        summary = (
            f"<p>共 {len(results)} 个问题，{sum(bool(r.best) for r in results)} 个有答案。</p>"
        )
        return notices + summary, gr.update(value=str(path), visible=True)

    choice = gr.Radio([opened, _OWN, _LIBRARY], value=opened, label="在哪里找答案")
    with gr.Row(visible=False) as own:
        files = upload_box(
            "文档、表格或幻灯片",
            file_count="multiple",
            elem_id="files",
        )
        text = gr.Textbox(label="或粘贴文字", lines=5, max_lines=10, elem_id="pasted")
    choice.change(
        lambda chosen: gr.update(visible=chosen == _OWN),
        choice,
        own,
        api_visibility="private",
        show_progress="hidden",
    )
    question = gr.Textbox(
        label="问题",
        placeholder="输入问题，按回车",
        max_lines=1,
        submit_btn="提问",
        elem_id="question",
    )
    with gr.Row(visible=shows_samples):
        examples = [gr.Button(example, size="sm", min_width=140) for example in EXAMPLES]
    answer = gr.HTML(elem_id="answer", padding=False)
    sources = [choice, files, text]
    question.submit(ask, [question, *sources], answer, api_visibility="private")
    for example in examples:
        example.click(
            lambda asked: (ask(asked, opened, None, ""), asked, opened),
            example,
            [answer, question, choice],
            show_progress_on=answer,
            api_visibility="private",
        )

    with gr.Accordion("批量提问", open=False):
        listed = upload_box(
            "问题列表（每行一个问题，或带 question 键的 JSON Lines）", elem_id="listed"
        )
        start = gr.Button("全部回答")
        summary = gr.HTML(elem_id="summary", padding=False)
        download = gr.DownloadButton("下载结果（.xlsx）", visible=False)
    start.click(ask_all, [listed, *sources], [summary, download], api_visibility="private")
