"""Markdown and HTML."""

import pytest

from qa.documents import read_document

MARKDOWN = {
    "headings": (
        "# 章程\n## 会费\n会长是**陆闻溪**，见[须知](a.md)。",
        ["章程 > 会费\n会长是陆闻溪，见须知。"],
    ),
    "bold before a character": ("**注意：**勿动。", ["注意：勿动。"]),
    "not markup": ("尺寸30*40*50，类型List<String>。", ["尺寸30*40*50，类型List<String>。"]),
    "fields": ("甲方：栖禾\n乙方：拾穗", ["甲方：栖禾\n乙方：拾穗"]),
    "wrapped": (
        "双方一致约定，本合同的租赁期限为三十\n六个月。",
        ["双方一致约定，本合同的租赁期限为三十六个月。"],
    ),
    "lists and code": ("3. 开机\n\n4. 关机\n\n```\n# a\nb\n```", ["3. 开机\n4. 关机\n# a\nb"]),
    "front matter": ("---\nauthor: 林岚\n---\n#总则\n正文。", ["author: 林岚", "总则\n正文。"]),
    "question": ("## 问答\n**能退款吗？**\n\n可以。", ["问答 > 能退款吗？\n可以。"]),
    "table": (
        "年假如下：\n\n|工龄|甲|\n|-|-|\n|一年|五天|\n\n当年休完。",
        ["年假如下：", "年假如下\n工龄：一年，甲：五天", "当年休完。"],
    ),
}
HTML = {
    "unseen": (
        "<title>馆</title><script>x</script><nav>首页</nav><h1>须知</h1><p hidden>旧</p>"
        "<p>闭馆日是<b>周二</b>，其余\n  开放。<!-- 注 --><br>免费。",
        ["馆 > 须知\n闭馆日是周二，其余开放。\n免费。"],
    ),
    "after the end": ("<html><body>甲。</body></html><p>乙。", ["甲。\n乙。"]),
    "unclosed tags": ("<font>" * 600 + "甲。", ["甲。"]),
    "merged cells": (
        "<table><caption>业绩</caption><tr><th rowspan=2>部门<th colspan=2>上半年"
        "<tr><th>收入<th>支出<tr><td rowspan=2>一部<td>1<td>2<tr><td colspan=2>3</table>完。",
        [
            "业绩\n部门：一部，上半年收入：1，上半年支出：2",
            "业绩\n部门：一部，上半年收入：3，上半年支出：3",
            "完。",
        ],
    ),
    "row headers": (
        "<table><tr><th>姓名<td>林岚<tr><th>籍贯<td>成都</table>",
        ["姓名：林岚", "籍贯：成都"],
    ),
    "layout table": ("<table><tr><td><h1>须知</h1><td><p>免费。</table>", ["须知\n免费。"]),
}


def texts(path, content):
    path.write_text(content, encoding="utf-8")
    return [passage.text for passage in read_document(path)]


@pytest.mark.parametrize(("content", "expected"), MARKDOWN.values(), ids=MARKDOWN)
def test_markdown(tmp_path, content, expected):
    assert texts(tmp_path / "a.md", content) == expected


@pytest.mark.parametrize(("content", "expected"), HTML.values(), ids=HTML)
def test_html(tmp_path, content, expected):
    assert texts(tmp_path / "a.html", content) == expected
