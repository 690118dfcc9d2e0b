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
    assert (entries[0].model, entries[-1].model) == ("baseline", "default")


def test_a_fusion_and_the_baseline_also_read_whole_passages():
    class Stored:
        def run(self, model, whole):
            return runs.Run([None], [int(model == "add" and whole)], [0.0], [1])

        def outline(self):
            return runs.Outline([0], "1")

    entries = compare(["default", "add"], Stored())
    assert [(e.model, e.reading, e.em_gain and e.em_gain.mean) for e in entries] == [
        ("baseline", "selected", None),
        ("baseline", "whole", None),
        ("add", "selected", 0),
        ("add", "whole", 100),
        ("default", "selected", 0),
    ]


def test_the_committed_results_can_be_reproduced(public_data):
    stored, fresh = (
        runs.Runs(limit=30, recompute=each).run("baseline", False) for each in (False, True)
    )
    assert sum(a == b for a, b in zip(stored.spans, fresh.spans, strict=True)) >= 28
