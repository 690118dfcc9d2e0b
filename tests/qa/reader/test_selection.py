from hypothesis import given
from hypothesis import strategies as st

from ntc import Span
from qa.passage import GivenHead, Passage
from qa.reader.selection import Sentences


def selected(passage, question, budget, tokenizer):
    sentences = Sentences.of(passage, tokenizer)
    return [sentences.all[i].span.of(passage.text) for i in sentences.select(question, budget)]


def test_keeps_the_best_sentences_in_their_order(tokenizer):
    passage = Passage("林岚是工程师。他养了一只猫，很胖。林岚生于成都。")
    assert selected(passage, "林嵐生於哪裡", 8, tokenizer) == ["林岚生于成都。"]
    assert selected(passage, "林岚生于哪里", 14, tokenizer) == ["林岚是工程师。", "林岚生于成都。"]


def test_a_sentence_brings_its_heading(tokenizer):
    passage = Passage("周衡\n很胖。生于南京。", given=(GivenHead(Span(0, 2), Span(3, 11)),))
    assert selected(passage, "生于哪里", 1, tokenizer) == ["周衡", "生于南京。"]


@given(
    st.lists(
        st.tuples(st.integers(0, 300), st.sampled_from(["，", "。", "\n", " ", "ab"])), max_size=8
    )
)
def test_sentences_are_bounded_and_hold_each_token_once(tokenizer, pieces):
    sentences = Sentences.of(Passage("".join("猫" * n + mark for n, mark in pieces)), tokenizer)
    assert all(sentence.span.length <= 200 for sentence in sentences.all)
    assert [token for s in sentences.all for token in s.tokens] == list(
        range(len(sentences.tokens.ids))
    )
