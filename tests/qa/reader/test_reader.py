import numpy as np
import pytest

from ntc.encoder.runtime import Encoder
from qa.passage import Passage
from qa.reader.reader import Reader


@pytest.mark.parametrize(("margin", "passes"), [(9, 3), (3, 6), (-3, 9), (-20, 5)])
def test_widening_stops_when_sure_and_leaves_hopeless_passages_behind(tokenizer, margin, passes):
    rows = []

    def forward(arrays):
        rows.append(arrays["input_ids"])
        logits = np.zeros((*arrays["input_ids"].shape, 2))
        logits[:, 0, 0] = -margin
        return [logits]

    passages = [Passage("林岚是工程师，生于成都。" * count) for count in (30, 31, 32)]
    Reader(Encoder(tokenizer, forward)).read("林岚生于哪里？", passages, pytest.fail)
    assert len(rows) == passes


def test_a_wider_reading_does_not_drop_a_better_narrow_one(tokenizer):
    def forward(arrays):
        logits = np.zeros((*arrays["input_ids"].shape, 2))
        logits[:, 5] = 2 if logits.shape[1] < 100 else 1
        return [logits]

    passage = Passage("林岚是工程师，生于成都。" * 30)
    best = Reader(Encoder(tokenizer, forward)).read("林岚生于哪里？", [passage], pytest.fail)[0]
    assert (best.margin, best.step) == (4, 1)
