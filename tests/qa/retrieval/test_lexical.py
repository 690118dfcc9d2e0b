import math

import pytest

from qa.retrieval.lexical import LexicalIndex, hash_terms


def scores(query, *texts):
    return LexicalIndex([hash_terms(text) for text in texts]).scores(query).tolist()


def test_scores_are_bm25():
    rarity, damping = math.log(1 + 2.5 / 1.5), 1.2 * (0.25 + 0.75 * 3 / (5 / 3))
    assert scores("猫", "猫，猫，狗", "狗", "鱼") == pytest.approx(
        [rarity * 2 / (2 + damping), 0, 0]
    )


def test_script_case_and_width_do_not_matter():
    assert (
        scores("圖書館ＡＢ", "图书馆ab", "食堂") == scores("图书馆ab", "圖書館AB", "食堂") != [0, 0]
    )


def test_no_terms_and_no_documents():
    assert scores("？", "猫", "") == [0, 0]
    assert scores("猫") == []
