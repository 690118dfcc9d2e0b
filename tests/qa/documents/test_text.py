"""Plain text, and the building of passages that all formats share."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from qa.documents import passages_of
from qa.passage import Passage


def texts(text):
    return [passage.text for passage in passages_of(text)]


@pytest.mark.parametrize("line", ["林岚是工程师，生于成都。", "第一章 总则", "a<b>  &amp;", "林岚"])
def test_one_line_is_one_passage(line):
    assert passages_of(line, "粘贴") == [Passage(line, "粘贴")]


def test_blank_text_has_no_passages():
    assert passages_of(" \n\ufeff\n") == []


def test_heading_path_heads_the_body():
    (passage,) = passages_of("租赁合同\n\n第一章 总则\n第一条\u3000租期\n租期三年。\n可以续租。")
    assert passage.text == "租赁合同 > 第一章 总则 > 第一条 租期\n租期三年。\n可以续租。"
    assert passage.location == "第一条 租期"
    assert [(head.of(passage.text), scope.of(passage.text)) for head, scope in passage.given] == [
        ("租赁合同 > 第一章 总则 > 第一条 租期", "租期三年。\n可以续租。")
    ]


def test_decimal_headings():
    lines = [
        "净化器",
        "3 安装",
        "3.1 位置",
        "1. 靠墙",
        "2. 避光",
        "3. 通风",
        "3.2 通电",
        "3.2.1电压",
        "220伏。",
    ]
    assert texts("\n".join([*lines, "4 保修", "两年。"])) == [
        "净化器 > 3 安装 > 3.1 位置\n1. 靠墙\n2. 避光\n3. 通风",
        "净化器 > 3 安装 > 3.2 通电 > 3.2.1电压\n220伏。",
        "净化器 > 4 保修\n两年。",
    ]


def test_heading_without_body_is_kept():
    assert texts("传略\n一、求学\n（一）小学\n二、造桥\n她造了桥。\n三、附录") == [
        "传略 > 一、求学\n（一）小学",
        "传略 > 二、造桥\n她造了桥。\n三、附录",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "第一条 本手册适用于全体员工。\n第二条 试用期三个月。",
        "请携带：\n一、身份证\n二、毕业证\n逾期不候。",
        "今天讨论了食堂改造，下周再议细节\n班车线路不变，司机换人",
        "请携带：\n1.1 身份证\n1.2 毕业证\n逾期不候。",
        "3.1 租期三年\n自交付日起算。\n3.2 乙方应按季付租。\n逾期加收利息。",
        "预算如下。\n3.1 万元\n已批准。\n12.25 圣诞活动\n照常举行。",
        "1.1 概述 3\n1.2 范围 5\n以上是目录。",
        "步骤如下。\n1. 开机\n按住电源键。\n2. 联网\n输入密码。",
        "苹果\n香蕉\n橘子",
        "甲方：杭州栖禾置业发展有限责任公司\n乙方：杭州拾穗文化传媒有限责任公司\n双方同意，订立本合同。",
        "1. 整机应放在平整干燥的地面上，避开窗帘\n2. 首次开机前务必拆除包装袋，否则会过热",
        "杭州栖禾置业发展有限责任公司，一\n\n杭州拾穗文化传媒有限责任公司，二",
    ],
)
def test_separate_lines_stay_as_they_are(text):
    assert texts(text) == [text.replace("\n\n", "\n")]


@pytest.mark.parametrize("margin", [14, 19, 26, 35])
def test_wrapped_lines_are_joined(margin):
    paragraph = (
        "甲方将位于柳汀路的一间临街商铺出租给乙方，用于经营文具和图书，双方经过友好协商后"
        "一致约定如下事项：本合同的租赁期限为三十六个月，押金为42000元，按季度支付。"
    )
    lines = [paragraph[start : start + margin] for start in range(0, len(paragraph), margin)]
    assert texts("\n".join(["租赁合同", *lines])) == [f"租赁合同\n{paragraph}"]


def test_lines_wrapped_at_a_count_of_characters_are_joined():
    lines = [
        "租期自2025年6月1日起至20",
        "28年5月31日止，甲方应于期前",
        "交付该房屋，并给予乙方装修免租期",
        "四十五天。",
    ]
    assert texts("\n".join(lines)) == ["".join(lines)]


def test_wrapped_latin_words_keep_their_space():
    assert texts("新采购的笔记本电脑，型号是 NovaLeaf\nAir 14。") == [
        "新采购的笔记本电脑，型号是 NovaLeaf Air 14。"
    ]


def test_paragraphs_are_packed_and_long_ones_stay_whole():
    short, long = "短" * 199 + "。", "长句。" * 300
    assert texts("\n".join([short] * 3 + [long])) == [f"{short}\n{short}", short, long]


@pytest.mark.parametrize(
    ("unit", "lengths"),
    [
        ("一二三四，六七八九。", [500, 500, 500, 600]),
        ("一二三四，", [500, 550]),
        ("一" * 10, [1000, 1000, 100]),
    ],
)
def test_very_long_paragraph_is_cut_at_the_best_end(unit, lengths):
    assert [len(text) for text in texts(unit * 210)] == lengths


PIECES = [
    "第一章",
    "一、",
    "（一）",
    "甲方：",
    "1. ",
    "林岚",
    "，",
    "。",
    "\n",
    "\n\n",
    " ",
    "😀",
    "ab",
]


@seed(1)
@settings(max_examples=100, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES, "很长的一行文字" * 3, "长" * 700]), max_size=30))
def test_no_text_is_lost_and_spans_are_in_range(pieces):
    text = "".join(pieces)
    passages = passages_of(text)
    kept = "".join("".join(passage.text.split()) for passage in passages)
    for line in text.splitlines():
        remaining = iter(kept)
        assert all(character in remaining for character in "".join(line.split()))
    for passage in passages:
        assert 0 < len(passage.text) < 1300
        for head, scope in passage.given:
            assert 0 <= head.start < head.end < scope.start < scope.end <= len(passage.text)
