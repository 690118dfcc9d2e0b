import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ntc import Analysis, Span
from ntc.structure import Links
from qa.passage import Passage
from qa.reader.completion import Completion
from qa.reader.excerpts import MODEL_TOKENS, Excerpt
from qa.reader.selection import Sentences
from qa.reader.spans import LONGEST_ANSWER, best_positions

TEXT = "林岚是工程师。生于成都，很胖。"
ANALYSIS = Analysis(
    TEXT, (Links(Span(0, 7)), Links(Span(7, 12), Span(0, 2)), Links(Span(12, 15), Span(0, 2)))
)


def completed(tokenizer, form, chosen):
    sentences = Sentences.of(Passage(TEXT), tokenizer, ANALYSIS)
    insertions = Completion(form, tokenizer).insertions(sentences, chosen, ANALYSIS)
    return sentences, Excerpt.of(sentences, chosen, insertions)


def answer(sentences, excerpt, first, last):
    """The best legal span when the logits point at `first` and `last`."""
    logits = np.zeros((len(excerpt.ids), 2))
    logits[first, 0], logits[last, 1] = 5, 4
    margin, *positions = best_positions(excerpt, logits, no_answer=1)[0]
    return excerpt.span_of(*positions, sentences.tokens).of(sentences.passage.text), margin


@pytest.mark.parametrize(
    ("form", "chosen", "seen"),
    [
        ("all", [1], "林岚生于成都，林岚很胖。"),
        ("outside", [1], "林岚生于成都，很胖。"),
        ("outside-marked", [1], "【林岚】生于成都，很胖。"),
        ("outside", [0, 1], TEXT),
    ],
)
def test_heads_are_written_in(tokenizer, form, chosen, seen):
    _, excerpt = completed(tokenizer, form, chosen)
    assert "".join(map(tokenizer.backend.id_to_token, excerpt.ids)) == seen


@pytest.mark.parametrize(
    ("first", "last", "text"), [(4, 5, "成都"), (7, 8, "林岚"), (2, 10, "生于成都，很胖")]
)
def test_a_span_maps_back_from_a_clause_a_head_or_several_clauses(tokenizer, first, last, text):
    assert answer(*completed(tokenizer, "all", [1]), first, last) == (text, 8)


def test_a_sentence_is_selected_by_its_head(tokenizer):
    assert completed(tokenizer, "all", [1])[0].ranker.overlaps(frozenset(["林岚"]))[1] > 0


def test_an_answer_never_jumps_over_unread_text(tokenizer):
    sentences = Sentences.of(Passage("林岚。很胖。成都。"), tokenizer)
    text, margin = answer(sentences, Excerpt.of(sentences, [0, 2], {}), 0, 4)
    assert "很胖" not in text
    assert margin == 4


@given(st.integers(1, 3000), st.integers(0, 128))
def test_windows_fit_and_any_answer_lies_whole_in_one(length, question):
    positions = np.arange(length)
    windows = [w.sources for w in Excerpt(positions, positions, positions).windows(question)]
    assert all(len(window) + question + 3 <= MODEL_TOKENS for window in windows)
    for first in range(0, length, 37):
        last = min(first + LONGEST_ANSWER, length) - 1
        assert any(window[0] <= first and last <= window[-1] for window in windows)
