from qa.reader.ranking import Ranker


def best(question, *sentences):
    scores = Ranker(["青川大桥是一座斜拉桥。", *sentences]).scores(question)
    return sentences[scores.index(max(scores[1:])) - 1]


def test_repeating_the_topic_does_not_beat_the_sentence_that_leaves_it_out():
    assert best("青川大桥的设计者是谁", "青川大桥很美。", "设计者为林岚。") == "设计者为林岚。"


def test_a_question_about_time_prefers_a_number():
    assert best("什么时候通车", "通车很顺利。", "天晴。", "1998年通车。") == "1998年通车。"
