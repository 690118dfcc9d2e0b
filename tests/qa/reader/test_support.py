from ntc import Analysis, Span
from ntc.clauses import split_clauses
from ntc.structure import Links
from qa.passage import GivenHead
from qa.reader.support import evidence_of, find_support


def unlinked(text):
    return Analysis(text, tuple(map(Links, split_clauses(text))))


def test_a_head_spares_the_clause_that_it_comes_from():
    text = "林岚是工程师，生于成都。"
    analysis = Analysis(text, (Links(Span(0, 7)), Links(Span(7, 12), Span(0, 2))))
    (support,) = find_support("林岚生于哪里？", Span(9, 11), analysis)
    assert (support.text, support.spans) == ("林岚生于成都。", ((0, 2), (7, 12)))


def test_a_clause_with_the_questions_clues_is_added_and_padding_is_not():
    text = "本合同一式两份。乙方逾期付款的，违约金为三千元。甲方负责日常维修。"
    support = find_support("逾期付款的违约金是多少？", Span(20, 23), unlinked(text))
    assert evidence_of(support, text) == "乙方逾期付款的，违约金为三千元。"


def test_a_heading_and_a_rows_key_are_heads():
    text = "补贴\n城市：成都，住宿：300元，餐补：28元"
    given = [GivenHead(Span(0, 2), Span(3, 23)), GivenHead(Span(3, 8), Span(9, 23))]
    (support,) = find_support("成都的餐补是多少", Span(20, 23), unlinked(text), given)
    assert support.text == "补贴\n城市：成都，餐补：28元"
