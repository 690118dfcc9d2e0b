import pytest
from hypothesis import given
from hypothesis import strategies as st

from ntc import Analyzer
from ntc.clauses import split_clauses
from ntc.encoder.runtime import Encoder
from ntc.windows import Layout


@pytest.fixture(scope="module")
def tiny(tiny_analyzer):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NTCQA_RUNTIME", "torch")
        return Analyzer.load(tiny_analyzer)


def test_a_trained_analyzer_is_saved_and_loaded_with_what_it_learned(tiny):
    assert tiny.analyze("周衡是工程师，生于南京。").clauses[1].completed == "周衡生于南京。"


@given(st.text("林岚a1 \n，。“”（）😀\0…", max_size=30))
def test_any_text_is_analyzed(tiny, text):
    assert [clause.span for clause in tiny.analyze(text).clauses] == split_clauses(text)


def test_the_work_is_linear_in_the_text(tiny):
    def tokens_read(repeats):
        sizes = []

        def forward(arrays):
            sizes.append(arrays["input_ids"].size)
            return tiny.encoder.forward(arrays)

        Analyzer(Encoder(tiny.encoder.tokenizer, forward)).analyze(
            "林岚是工程师，生于成都。" * repeats
        )
        return sum(sizes)

    assert tokens_read(1000) < 12 * tokens_read(100)


@pytest.mark.parametrize(
    ("text", "index", "completed"),
    [
        ("林岚是工程师，生于成都。", 1, "林岚生于成都。"),
        ("青川大桥位于县城东郊。全长820米。", 1, "青川大桥全长820米。"),
        ("他养了一只猫，名叫团子。", 1, "一只猫名叫团子。"),
        ("吃完晚饭后，小王去了图书馆。", 0, "小王吃完晚饭后，"),
    ],
)
def test_the_shipped_analyzer(pipeline, text, index, completed):
    assert pipeline.analyzer.analyze(text).clauses[index].completed == completed


def test_a_head_across_a_windows_edge(pipeline):
    text = "今天天气很好。" * 41 + "林岚是工程师，生于成都。" + "今天天气很好。" * 20
    spans = split_clauses(text)
    layout = Layout.of(text, spans, pipeline.analyzer.encoder.tokenizer)
    assert next(layout.sliding(range(len(spans)))).stop == 42  # It ends between the two clauses.
    assert pipeline.analyzer.analyze(text).clauses[42].completed == "林岚生于成都。"
