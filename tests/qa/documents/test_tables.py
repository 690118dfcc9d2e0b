"""Titles, headers and forms, through the CSV reader."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from qa.documents import read_document
from qa.documents.blocks import Row, Table
from qa.documents.passages import build_passages


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "表.csv").write_text(content, encoding="utf-8")
        return read_document(tmp_path / "表.csv")

    return read


def test_row_and_its_given_heads(read):
    (row,) = read("课程表\n\n课程,老师,备注,人数\n摄影,夏知微,,25\n")
    assert (row.text, row.location) == ("课程表\n课程：摄影，老师：夏知微，人数：25", "第 4 行")
    assert [(head.of(row.text), scope.of(row.text)) for head, scope in row.given] == [
        ("课程表", "课程：摄影，老师：夏知微，人数：25"),
        ("课程：摄影", "老师：夏知微，人数：25"),
        ("课程", "摄影"),
        ("老师", "夏知微"),
        ("人数", "25"),
    ]


CASES = {
    "semicolons": ("品名;单价\n大米;3,5", ["品名：大米，单价：3,5"]),
    "tabs": ("品名\t单价\n大米\t3", ["品名：大米，单价：3"]),
    "margins": (",,\n,姓 名,年龄,\n,,\n,林岚,35,", ["姓名：林岚，年龄：35"]),
    "years": ("指标,2024,2025\n收入,34,38", ["指标：收入，2024：34，2025：38"]),
    "blank corner": (",甲款,乙款\n净重,5kg,7kg", ["净重，甲款：5kg，乙款：7kg"]),
    "two text columns": ("食材,供应商\n鸡蛋,竹坡农场", ["食材：鸡蛋，供应商：竹坡农场"]),
    "form": ("姓名,张明\n年龄,35\n电话,123", ["姓名：张明", "年龄：35", "电话：123"]),
    "specification": (
        "品名,净化器\n净重,5kg\n噪声,29dB",
        ["品名：净化器", "净重：5kg", "噪声：29dB"],
    ),
    "wide form": (
        "登记表\n姓名,林岚,性别,女\n籍贯,成都,年龄,35",
        ["登记表\n姓名：林岚，性别：女", "登记表\n籍贯：成都，年龄：35"],
    ),
    "no header": ("林岚,成都,35\n周远,杭州,41", ["林岚，成都，35", "周远，杭州，41"]),
    "no header, all text": (
        "林岚,成都,销售部\n周远,杭州,法务部",
        ["林岚，成都，销售部", "周远，杭州，法务部"],
    ),
    "two header rows": (
        "部门,上半年,,下半年,\n,收入,支出,收入,支出\n一部,1,2,3,4",
        ["部门：一部，上半年收入：1，上半年支出：2，下半年收入：3，下半年支出：4"],
    ),
    "repeated header": (
        "姓名,年龄\n林岚,35\n姓名,年龄\n周远,41",
        ["姓名：林岚，年龄：35", "姓名：周远，年龄：41"],
    ),
    "notes": (
        "单位：元\n品名,单价\n大米,3\n注：含税。",
        ["单位：元", "品名：大米，单价：3", "注：含税。"],
    ),
    "two tables": (
        "人员\n姓名,年龄\n林岚,35\n\n库存\n品名,数量\n大米,3",
        ["人员\n姓名：林岚，年龄：35", "库存\n品名：大米，数量：3"],
    ),
    "blank row among records": (
        "姓名,职务,城市\n林岚,会计,成都\n\n周远,负责人,杭州\n许青,出纳,合肥",
        [
            "姓名：林岚，职务：会计，城市：成都",
            "姓名：周远，职务：负责人，城市：杭州",
            "姓名：许青，职务：出纳，城市：合肥",
        ],
    ),
    "form above a table": (
        "客户,栖禾置业,日期,2025-03-01\n品名,单位,数量,单价\n大米,袋,2,90",
        ["客户：栖禾置业，日期：2025-03-01", "品名：大米，单位：袋，数量：2，单价：90"],
    ),
    "group names": (
        "个人,,薪酬,\n姓名,部门,工资,奖金\n林岚,一部,8,2",
        ["个人姓名：林岚，个人部门：一部，薪酬工资：8，薪酬奖金：2"],
    ),
    "form with blanks": (
        "姓名,林岚,性别,\n传真,,,\n籍贯,成都,年龄,35",
        ["姓名：林岚，性别", "传真", "籍贯：成都，年龄：35"],
    ),
    "debris": ("```csv\n品名,单价\n\x1b[32mCafe\u0301\x1b[0m,3\n```", ["品名：Café，单价：3"]),
    "unusual names": ("谁,老家,爱好\n小林,成都,围棋", ["谁：小林，老家：成都，爱好：围棋"]),
    "unusual pair": ("方言,意思\n巴适,舒服", ["方言：巴适，意思：舒服"]),
    "names that alternate like a form": (
        "指标,华东,华南\n收入,1,2\n支出,3,4",
        ["指标：收入，华东：1，华南：2", "指标：支出，华东：3，华南：4"],
    ),
    "long dates": ("谁,入职\n林岚,2024年12月31日", ["谁：林岚，入职：2024年12月31日"]),
    "questions and answers": ("能退吗？,能\n包邮吗？,不", ["能退吗？：能", "包邮吗？：不"]),
    "guarded code": ('姓名,工号\n林岚,="007"', ["姓名：林岚，工号：007"]),
    "one column": ("林岚\n周远", ["林岚", "周远"]),
}


@pytest.mark.parametrize(("content", "expected"), CASES.values(), ids=CASES)
def test_layouts(read, content, expected):
    assert [passage.text for passage in read(content)] == expected


def test_outside_sheets_a_first_row_needs_numbers_below_it():
    def last(*rows):
        return build_passages([Table([Row(row.split()) for row in rows])], "")[-1].text

    assert last("谁 老家 爱好", "小林 成都 围棋") == "小林，成都，围棋"
    assert last("谁 老家 身高", "小林 成都 170") == "谁：小林，老家：成都，身高：170"


def test_long_row_repeats_its_first_cell(read):
    passages = read("名称,说明\n甲," + "很长的句子。" * 400)
    assert all(passage.text.startswith("名称：甲，说明：很长") for passage in passages)
    assert sum(passage.text.count("很长的句子。") for passage in passages) == 400
    assert max(len(passage.text) for passage in passages) < 1100


CELLS = st.sampled_from(
    ["", " ", None, "姓名", "数量", "日期：", "：", "2024", "注：含税。", "林岚"]
)


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(st.lists(st.tuples(st.lists(CELLS, max_size=5), st.booleans()), max_size=7))
def test_any_grid_keeps_its_last_row_and_has_spans_in_range(grid):
    rows = [Row(cells, is_header=is_header) for cells, is_header in grid]
    passages = build_passages([Table([*rows, Row(["周远", "41"])])], "")
    assert "周远" in passages[-1].text and "41" in passages[-1].text
    for passage in passages:
        for head, scope in passage.given:
            assert 0 <= head.start < head.end < scope.start < scope.end <= len(passage.text)
