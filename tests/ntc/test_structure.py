import pytest

from ntc import Analysis, Span
from ntc.clauses import split_clauses
from ntc.corpus import from_record, to_record
from ntc.structure import Links


def linked(text, heads=None, tails=None, plain=()):
    """`heads` and `tails` map a clause's index to the words it shares."""

    def find(words):
        return words and Span(text.index(words), text.index(words) + len(words))

    heads, tails = heads or {}, tails or {}
    return Analysis(
        text,
        tuple(
            Links(span, find(heads.get(i)), find(tails.get(i)), i in heads and i not in plain)
            for i, span in enumerate(split_clauses(text))
        ),
    )


def test_heads_are_inherited_recursively_but_a_new_branch_starts_afresh():
    text = "林岚，1982年，设计了大桥，全长820米。天晴了。"
    analysis = linked(text, {1: "林岚", 2: "1982年", 3: "大桥"}, plain=[3])
    assert [clause.completed for clause in analysis.clauses[2:]] == [
        "林岚1982年设计了大桥，",
        "大桥全长820米。",
        "天晴了。",
    ]
    assert analysis.complexes == (range(4), range(4, 5))
    assert list(map(analysis.head_type, analysis.links)) == [
        None,
        "branch",
        "branch",
        "new-branch",
        None,
    ]


def test_postposed_head():
    analysis = linked("吃完饭，小王走了。", {0: "小王"})
    assert analysis.clauses[0].completed == "小王吃完饭，"
    assert analysis.head_type(analysis.links[0]) == "postposed"
    assert analysis.complexes == (range(2),)


def test_a_tail_goes_before_the_closing_mark():
    analysis = linked("他买了，也读了这本书。", {1: "他"}, {0: "这本书"})
    assert [clause.completed for clause in analysis.clauses] == [
        "他买了这本书，",
        "他也读了这本书。",
    ]
    assert from_record(to_record(analysis)) == analysis


def test_an_endless_chain_has_bounded_nt_clauses():
    spans = split_clauses("甲，" * 500)
    links = (
        Links(span, Span(span.start - 2, span.start - 1) if span.start else None, None, True)
        for span in spans
    )
    assert len(Analysis("甲，" * 500, tuple(links)).clauses[-1].completed) == 26


def test_a_record_with_a_span_beyond_its_text_is_refused():
    with pytest.raises(ValueError, match="not within"):
        from_record({"text": "短", "clauses": [{"span": [0, 9]}]})
