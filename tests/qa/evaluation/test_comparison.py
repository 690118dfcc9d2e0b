import pytest

from qa.evaluation import runs
from qa.evaluation.comparison import compare, paired_difference


def test_the_interval_resamples_passages_not_questions():
    ours, theirs = [1] * 50 + [0] * 50, [0] * 100
    alone = paired_difference(ours, theirs, range(100))
    grouped = paired_difference(ours, theirs, [number // 25 for number in range(100)])
    assert alone == pytest.approx((50, 40, 60), abs=1.1)
    assert grouped == (50, 0, 100)


def test_the_committed_results_belong_to_the_shipped_weights(tmp_path, monkeypatch):
    monkeypatch.setenv("NTCQA_CACHE", str(tmp_path))
    monkeypatch.setattr(runs, "dev_questions", lambda: pytest.fail("a result is stale"))
    entries = compare([], runs.Runs())
    assert [(entry.model, entry.reading) for entry in entries[:2]] == [
        ("baseline", "selected"),
        ("baseline", "whole"),
    ]


def test_the_committed_results_can_be_reproduced(public_data):
    stored, fresh = (
        runs.Runs(limit=30, recompute=each).run("baseline", False) for each in (False, True)
    )
    assert sum(a == b for a, b in zip(stored.spans, fresh.spans, strict=True)) >= 28
