from hypothesis import given
from hypothesis import strategies as st

from ntc.encoder.folding import fold


def test_folds_to_what_the_model_knows():
    assert fold("“臺灣”ＡB１２㎡,1,200") == "「台湾」ab12㎡，1,200"
    assert fold("标题\n正文。\n") == "标题。正文。\n"


@given(st.text(st.characters() | st.sampled_from("\0\ud800İﬁ…㎡乾隆著作𠮷\n")))
def test_folding_and_tokens_keep_offsets(tokenizer, text):
    assert len(fold(text)) == len(text)
    tokens = tokenizer.tokenize(text)
    assert tokens.starts == sorted(tokens.starts)
    assert all(0 <= a < b <= len(text) for a, b in zip(tokens.starts, tokens.ends, strict=True))


def test_folding_keeps_the_length_of_every_chinese_character():
    every = "".join(
        map(chr, [*range(0x3400, 0xA000), *range(0xF900, 0xFB00), *range(0x20000, 0x2A6E0)])
    )
    assert len(fold(every)) == len(every)


def test_a_typed_special_token_is_text(tokenizer):
    assert not {tokenizer.special.mask, tokenizer.special.sep} & {
        *tokenizer.tokenize("[MASK][SEP]").ids
    }
