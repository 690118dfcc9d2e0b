from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ntc.clauses import body_of, split_clauses


@pytest.mark.parametrize(
    "clauses",
    [
        ["林岚是工程师，", "生于成都。"],
        ["他说：", "“好。”", "然后走了"],
        ["时间：下午三点；", "地点：礼堂"],
        ["售价1,200元,", "含税!"],
        ["他写了《你好，世界》（1990年，北京），", "很畅销。"],
        ["真的吗？！……”", "她问。"],
    ],
)
def test_splits_as_the_corpus_does(clauses):
    text = "".join(clauses)
    assert [span.of(text) for span in split_clauses(text)] == clauses


def test_a_line_end_closes_a_clause_and_is_no_part_of_it():
    assert split_clauses("标题\r\n\u3000正文。") == [(0, 2), (5, 8)]


def test_a_long_bracket_does_not_hold_clauses_together():
    assert len(split_clauses("（" + "长，" * 41 + "完）")) == 42


@given(st.text("林a1 \n，。,!：“”（）《》😀"))
def test_clauses_cover_all_but_white_space_in_order(text):
    clauses = split_clauses(text)
    assert all(before.end <= after.start for before, after in pairwise(clauses))
    assert "".join("".join(span.of(text) for span in clauses).split()) == "".join(text.split())
    assert all(span.contains(body_of(text, span)) for span in clauses)
