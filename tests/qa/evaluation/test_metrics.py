import json

import pytest

from qa.evaluation.metrics import answer_f1, evidence_f1, exact_match


@pytest.mark.parametrize(
    ("prediction", "references", "em", "f1"),
    [
        ("《青川》。", ["成都", "青川"], 1, 1),
        ("生于成都", ["成都"], 0, 2 / 3),
        ("甲乙丁丙", ["甲乙丙丁"], 0, 1 / 2),
        ("Nova Air电脑", ["nova air"], 0, 2 / 3),
        ("", ["成都"], 0, 0),
    ],
)
def test_answers(prediction, references, em, f1):
    assert exact_match(prediction, references) == em
    assert answer_f1(prediction, references) == pytest.approx(f1)


def test_evidence_is_a_bag_without_marks_and_articles():
    assert evidence_f1("丁丙，乙甲 the Bridge", ["无关", "甲乙丙丁。bridge"]) == 1
    assert evidence_f1("生于成都", ["林岚生于成都。"]) == pytest.approx(0.8)


def test_agrees_with_the_official_script(public_data):
    lines = (public_data / "cmrc2018/scorer_cases.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 500
    for case in map(json.loads, lines):
        references = list(map(str, case["answers"]))
        assert exact_match(case["prediction"], references) == case["em"], case
        assert answer_f1(case["prediction"], references) == pytest.approx(case["f1"], abs=1e-5), (
            case
        )
