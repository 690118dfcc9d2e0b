"""模型对比: the readers side by side, on one question and on CMRC 2018."""

from base64 import b64encode
from functools import cache
from html import escape

import gradio as gr

from ntc.errors import UserError
from qa.evaluation.comparison import compare, table
from qa.evaluation.plot import plot
from qa.evaluation.runs import Runs
from qa.reader.catalog import DEFAULT, shipped_readers
from ui.page.clauses import EXAMPLE
from ui.page.desk import Desk, explained
from ui.page.markup import result_html, table_html

_NOTE = (
    "CMRC 2018 开发集，3,219 个问题。selected 先选句再阅读，whole 阅读全文。Δ 是与 baseline 的差，"
    "方括号内是按篇章配对自助法的 95% 区间，不含随机种子带来的波动。"
    "tag 0、1、2（线索与答案同在一个小句、"
    "同在一个小句复合体、其他）由程序自动判定。论文的数字来自未公开的修订版数据，不能直接比较。"
)
_APART = "default 用了更多训练数据，不属于同条件对比。"


def add_tab(desk: Desk, tab: gr.Tab) -> None:
    names = list(dict.fromkeys([desk.model, *shipped_readers()]))

    @explained()
    def ask(question: str, text: str, chosen: list[str]) -> str:
        if not chosen:
            raise UserError("请至少选择一个模型。")
        library, _ = desk.read((), text or "")
        columns = (
            f"<section><h3>{escape(name)}</h3>"
            f"{result_html(desk.pipeline(name).ask(question or '', library))}</section>"
            for name in chosen
        )
        return f'<div class="side-by-side">{"".join(columns)}</div>'

    text = gr.Textbox(EXAMPLE, label="文字", lines=3, max_lines=10)
    chosen = gr.CheckboxGroup(names, value=names[:2], label="模型")
    question = gr.Textbox("林岚哪一年考入同济大学？", label="问题", max_lines=1, submit_btn="对比")
    answers = gr.HTML(elem_id="compared", padding=False)
    question.submit(ask, [question, text, chosen], answers, api_visibility="private")
    tab.select(
        _scores_html, None, gr.HTML(elem_id="scores", padding=False), api_visibility="private"
    )


@explained()
@cache
def _scores_html() -> str:
    entries = compare([], Runs())
    picture = f"data:image/png;base64,{b64encode(plot(entries)).decode()}"
    note = _NOTE + (_APART if DEFAULT in shipped_readers() else "")
    return (
        f'<h3>评测结果</h3>{table_html(table(entries))}<p class="note">{note}</p>'
        f'<img class="plot" alt="各模型与 baseline 的差及其区间" src="{picture}">'
    )
