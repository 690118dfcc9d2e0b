import pytest

from ntc import Span
from qa.passage import Passage
from qa.questions import Question
from qa.reader.labels import tidied, without_echo
from qa.reader.selection import Sentences


@pytest.mark.parametrize(
    ("question", "answer", "short"),
    [
        ("林岚的老师是谁？", "林岚的老师是周衡。", "周衡"),
        ("大桥何时建成通车？", "2001年建成通车", "2001年"),
        ("青川集团是什么的简称？", "青川集团有限公司", "青川集团有限公司"),
        ("大桥为什么封闭？", "大桥因洪水封闭。", "大桥因洪水封闭"),
        ("他是哪里人？", "。", "。"),
    ],
)
def test_an_echo_of_the_question_is_cut(question, answer, short):
    assert without_echo(question, answer).of(answer) == short


def test_an_answer_moves_to_the_occurrence_that_the_question_means(tokenizer):
    passage = Passage("成都多雨。林岚生于成都。")
    question = Question("1", "林岚生于哪里？", passage, ("成都",), Span(0, 2))
    assert tidied(question, Sentences.of(passage, tokenizer)).span == (9, 11)
