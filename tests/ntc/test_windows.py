import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ntc import Analysis, Span
from ntc.clauses import split_clauses
from ntc.examples import Examples
from ntc.structure import Links
from ntc.windows import WINDOW_TOKENS, Layout


def layout_of(text, tokenizer):
    return Layout.of(text, split_clauses(text), tokenizer)


def test_each_clause_has_a_mask_at_both_ends(tokenizer):
    window = layout_of("林岚，生于成都。", tokenizer).window(range(2))
    words = "".join(map(tokenizer.backend.id_to_token, window.ids))
    assert words == "[CLS][MASK]林岚[MASK]，[MASK]生于成都[MASK]。[SEP]"
    assert window.slots == [1, 4, 6, 11]
    assert window.positions_of(Span(5, 7)) == (9, 10)


@given(st.lists(st.integers(0, 500), min_size=1, max_size=30))
def test_windows_fit_cover_every_clause_and_overlap(tokenizer, lengths):
    text = "".join("猫" * length + "😀，" for length in lengths)
    layout = layout_of(text, tokenizer)
    runs = list(layout.sliding(range(len(lengths))))
    assert (runs[0].start, runs[-1].stop) == (0, len(lengths))
    assert all(a.start < b.start < a.stop for a, b in pairwise(runs))
    for window in map(layout.window, runs):
        assert len(window.ids) <= WINDOW_TOKENS
        for at, span in list(enumerate(window.characters))[::50]:
            assert span is None or window.positions_of(span) == (at, at)


def test_windows_overlap_by_about_half(tokenizer):
    first, second, *_ = layout_of("生于成都，" * 200, tokenizer).sliding(range(200))
    assert second.start == pytest.approx(first.stop / 2, abs=1)


@pytest.mark.parametrize(
    ("labelling", "at_sep", "weight", "bit_weight"),
    [("cls", False, 1, 0), ("sep", True, 1, 0), ("triple", False, 1, 1), ("single", False, 0, 0)],
)
def test_labels_for_a_head_outside_the_window(tokenizer, labelling, at_sep, weight, bit_weight):
    text = "林岚，" + "生于成都，" * 100
    links = (Links(span, Span(0, 2) if span.start else None) for span in split_clauses(text))
    examples = Examples([Analysis(text, tuple(links))], tokenizer, labelling)
    first, *_, last = examples.draw_epoch(random.Random(0))
    assert first["targets"][2] == (2, 3)
    assert last["targets"][0] == (at_sep * (len(last["input_ids"]) - 1),) * 2
    assert (last["weights"][0], last["bit_weights"][0][1]) == (weight, bit_weight)
