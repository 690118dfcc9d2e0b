import numpy as np

from qa import Library
from qa.retrieval.dense import DenseIndex


def test_the_shortlist_names_the_passage_of_a_near_sentence():
    rng = np.random.default_rng(0)
    passages = [rng.normal(size=(1 + n % 4, 384)).astype("<f2") for n in range(300)]
    index = DenseIndex(passages, 384)
    for number in (0, 7, 299):
        assert index.nearest(passages[number][-1] + rng.normal(size=384), 1) == [number]


def test_finds_a_passage_that_shares_no_word_with_the_question(tmp_path):
    texts = [f"第{n}号货架存放备件。" for n in range(60)] + ["午餐十二点开始供应。"]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text, encoding="utf-8")
    assert Library.of(tmp_path)[0].search("什么时候吃饭")[0].passage.text == texts[-1]
