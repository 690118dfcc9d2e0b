"""The shipped models, end to end."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from ntc import UserError
from qa import Library, Pipeline
from qa.passage import Passage

TEXT = "林岚是工程师，生于成都。"


@pytest.mark.parametrize("model", ["baseline", "default"])
def test_answers_with_its_nt_clause(model):
    (answer,) = Pipeline.load(model).ask("林岚生于哪里？", TEXT).to_json()["answers"]
    assert (answer["text"], answer["start"], answer["end"], answer["context"]) == (
        "成都",
        9,
        11,
        TEXT,
    )
    assert answer["support"] == [{"text": "林岚生于成都。", "spans": [[0, 2], [7, 12]]}]


def test_says_when_the_text_does_not(pipeline):
    result = pipeline.ask("公司的食堂几点开门？", TEXT)
    assert result.best is None
    assert [passage.text for passage in result.nearest] == [TEXT]


def test_the_answer_keeps_the_texts_own_script_and_case(pipeline):
    answer = pipeline.ask("新电脑是什么型号", "😀…新電腦的型號是Ｎova Air 14，下週到貨。").best
    assert answer.text == answer.context[answer.start : answer.end] == "Ｎova Air 14"


def test_finds_an_answer_in_the_last_sentence_of_a_long_text(pipeline):
    text = "".join(f"第{n}号货架存放备件，每月盘点一次。" for n in range(5300)) + TEXT
    assert len(text) > 100_000
    assert pipeline.ask("林岚生于哪里？", text).best.text == "成都"
    assert (
        pipeline.reader.read("林岚生于哪里？", [Passage(text)], pipeline.analyze)[0].text == "成都"
    )


def test_two_documents_that_disagree_both_answer(pipeline, tmp_path):
    for name, days in [("旧版.txt", "3天"), ("新版.txt", "13天"), ("副本.txt", "13天")]:
        (tmp_path / name).write_text(f"员工的婚假为{days}，须提前申请。", encoding="utf-8")
    answers = pipeline.ask("婚假有几天？", Library.of(tmp_path)[0]).answers
    assert sorted((a.text, a.source == "旧版.txt") for a in answers) == [
        ("13天", False),
        ("3天", True),
    ]


def test_a_table_answers_from_the_right_row(pipeline, tmp_path):
    path = tmp_path / "仓库.csv"
    path.write_text(
        "仓库,管理员,面积\n东库,韩叙,300\n西库,苏棠,450\n南库,周衡,120\n", encoding="gbk"
    )
    (answer,) = pipeline.ask("西库的管理员是谁", Library.of(path)[0]).answers
    assert answer.text == "苏棠"
    assert "西库" in answer.support[0].text


def test_question_lengths(pipeline):
    assert pipeline.ask("请问，" * 198 + "林岚生于哪里", TEXT).question.endswith("哪里")
    for question, cause in [(" ？", "empty"), ("问" * 2001, "limit is 2000")]:
        with pytest.raises(UserError, match=cause):
            pipeline.ask(question, TEXT)


def test_eight_at_once_get_their_own_answers(pipeline):
    cities = ["成都", "南京", "西安", "泉州", "武汉", "昆明", "长沙", "青岛"]
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(
            lambda city: pipeline.ask("林岚生于哪里？", TEXT.replace("成都", city)), cities
        )
    assert [result.best.text for result in results] == cities


def test_anyones_checkpoint_reads_question_first(tiny_bert, tmp_path, torch_runtime, tiny_analyzer):
    import torch
    from transformers import AutoModelForQuestionAnswering, AutoTokenizer

    model = AutoModelForQuestionAnswering.from_pretrained(tiny_bert).eval()
    tokenizer = AutoTokenizer.from_pretrained(tiny_bert)
    model.save_pretrained(tmp_path)
    tokenizer.save_pretrained(tmp_path)
    with torch.no_grad():
        output = model(**tokenizer("哪里？", TEXT, return_tensors="pt"))
    starts, ends = output.start_logits[0, 5:-1], output.end_logits[0, 5:-1]
    _, first, last = max((starts[i] + ends[j], i, j) for j in range(12) for i in range(j + 1))
    reader = Pipeline.load(tmp_path, tiny_analyzer).reader
    assert reader.read("哪里？", [Passage(TEXT)], pytest.fail)[0].span == (first, last + 1)
    with pytest.raises(UserError, match="no trained answer layer"):
        Pipeline.load(tiny_bert)
