"""Answers and analyses as HTML. All text is escaped, and cut here by Python's offsets."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise

from ntc.span import Span
from ntc.structure import Analysis, Clause
from qa.answers import NOT_MENTIONED, Answer, Result
from ui.text import indents_of, place_of

_LEGEND = (
    '<p class="legend"><span class="key-answer">答案</span><span class="key-clause">支撑小句</span>'
    '<span class="key-shared">共享的话头或话尾</span></p>'
)
_HEAD_TYPES = {"branch": "分支", "new-branch": "新支", "postposed": "后置"}


def notices_html(messages: Iterable[str]) -> str:
    return "".join(f'<p class="notice" role="alert">{escape(message)}</p>' for message in messages)


def result_html(result: Result) -> str:
    if not result.answers:
        passages = "".join(
            f'<p class="place">{escape(place_of(passage))}</p>'
            f'<p class="passage">{escape(passage.text)}</p>'
            for passage in result.nearest
        )
        nearest = f"<h4>最接近的段落</h4>{passages}" if passages else ""
        headline = f'<p class="headline">{NOT_MENTIONED}</p>'
        return f'<article class="card refusal">{headline}{nearest}</article>'
    best, *others = map(_answer_html, result.answers)
    return best + ("<h3>其他文档的说法</h3>" if others else "") + "".join(others)


def _answer_html(answer: Answer) -> str:
    place = " · ".join(filter(None, (place_of(answer), f"置信度 {answer.score:.0%}")))
    clauses = "".join(
        f"<li>{_nt_clause_html(answer.context, each.spans, each.clause)}</li>"
        for each in answer.support
    )
    return (
        f'<article class="card"><p class="headline">{escape(answer.text)}</p>'
        f'<p class="place">{escape(place)}</p>'
        f'<p class="passage">{_passage_html(answer)}</p>{_LEGEND}'
        f'<h4>补全后的 NT 小句</h4><ol class="nt-clauses">{clauses}</ol></article>'
    )


def _passage_html(answer: Answer) -> str:
    layers = {
        "clause": [each.clause for each in answer.support],
        "shared": [s for each in answer.support for s in each.spans if not each.clause.contains(s)],
        "answer": [Span(answer.start, answer.end)],
    }
    cuts = {0, len(answer.context), *(at for spans in layers.values() for s in spans for at in s)}
    pieces = []
    for piece in (Span(*ends) for ends in pairwise(sorted(cuts))):
        classes = [name for name, spans in layers.items() if any(map(piece.overlaps, spans))]
        words = escape(piece.of(answer.context))
        tag = "mark" if "answer" in classes else "span"
        pieces.append(f'<{tag} class="{" ".join(classes)}">{words}</{tag}>' if classes else words)
    return "".join(pieces)


def _nt_clause_html(text: str, pieces: Sequence[Span], clause: Span) -> str:
    return "".join(
        escape(piece.of(text))
        if clause.contains(piece)
        else f'<span class="shared">{escape(piece.of(text))}</span>'
        for piece in pieces
    )


def analysis_html(analysis: Analysis) -> str:
    """The newline-indent diagram, a box for each complex, and then the NT clauses."""
    indents, clauses = indents_of(analysis), analysis.clauses
    diagram = "".join(
        '<div class="complex">'
        + "".join(_line_html(analysis, i, indents[i]) for i in run)
        + "</div>"
        for run in analysis.complexes
    )
    completed = "".join(
        f"<li>{_nt_clause_html(analysis.text, c.pieces, c.span)}</li>" for c in clauses
    )
    return (
        f'<article class="card"><h4>换行缩进图</h4><div class="diagram">{diagram}</div>'
        f'<h4>NT 小句</h4><ol class="nt-clauses">{completed}</ol></article>'
    )


def _line_html(analysis: Analysis, index: int, indent: int) -> str:
    clause: Clause = analysis.clauses[index]
    links = "".join(
        f'<span class="link">{name} {"←" if span.start < clause.span.start else "→"} '
        f"{analysis.index_at(span.start) + 1} {escape(span.of(analysis.text))}</span>"
        for span, name in [
            (clause.head, _HEAD_TYPES.get(analysis.head_type(clause) or "")),
            (clause.tail, "汇流"),
        ]
        if span
    )
    return (
        f'<div class="line"><span class="number">{index + 1}</span>'
        f'<span style="margin-left:{indent / 2}em">{escape(clause.span.of(analysis.text))}</span>'
        f"{links}</div>"
    )


def table_html(rows: Sequence[Sequence[object]]) -> str:
    """The first row is the header."""
    body = "".join(
        "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in row) + "</tr>"
        for row, tag in zip(rows, ["th", *["td"] * len(rows)], strict=False)
    )
    return f'<div class="scroll"><table class="plain">{body}</table></div>'
