from ntc import Analysis, Span
from ntc.structure import Links
from qa.evaluation.corpus import LabelledText
from qa.evaluation.links import tally_links


def with_heads(*heads):
    return Analysis(
        "甲乙，" * 4, tuple(Links(Span(3 * i, 3 * i + 3), head) for i, head in enumerate(heads))
    )


def test_a_link_is_right_only_with_both_ends():
    gold = with_heads(None, Span(0, 1), Span(0, 1), Span(1, 2))
    predicted = with_heads(None, Span(0, 1), Span(0, 2), None)
    tallies = tally_links([LabelledText("law", gold)], [predicted])
    expected = {
        "gold": 3,
        "predicted": 2,
        "precision": 0.5,
        "recall": 0.3333,
        "f1": 0.4,
        "accuracy": 0.75,
    }
    assert tallies["all"].report() == tallies["law"].report() == expected
    assert (tallies["branch"].f1, tallies["new-branch"].gold) == (0.5, 1)
