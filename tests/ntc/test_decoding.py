import pytest
from hypothesis import given
from hypothesis import strategies as st

from ntc import Analysis
from ntc.clauses import split_clauses
from ntc.decoding import Decoding, decode
from ntc.structure import Links
from ntc.votes import NOTHING, Vote

TEXT = "林岚养猫，很胖，生于成都。"
BARE = Analysis(TEXT, tuple(map(Links, split_clauses(TEXT))))


def vote(start, end, sure):
    return Vote({start: sure, NOTHING: 1 - sure}, {end: sure, NOTHING: 1 - sure}, 1.0)


def head_of_second(votes, **choices):
    return decode(BARE, [[], [], votes, [], [], []], Decoding(**choices)).links[1].head


@pytest.mark.parametrize(
    ("merge", "head"), [("sum", (0, 2)), ("average", (3, 4)), ("maximum", (3, 4))]
)
def test_merging(merge, head):
    votes = [vote(0, 2, 0.8), vote(0, 2, 0.8), vote(3, 4, 0.9)]
    assert head_of_second(votes, merge=merge, recombine=False) == head


def test_dropping_null_lets_one_window_overrule_the_others():
    votes = [vote(0, 2, 0.6), vote(0, 2, 0.02)]
    assert head_of_second(votes, merge="sum", drop_null=False) is None
    assert head_of_second(votes, merge="sum", drop_null=True) == (0, 2)


def test_a_link_whose_chance_is_split_between_two_ends_beats_having_none():
    split = Vote({0: 0.55, NOTHING: 0.45}, {2: 0.3, 4: 0.25, NOTHING: 0.45}, 0)
    assert head_of_second([split]) == (0, 2)


def test_a_link_leaves_out_a_closing_colon():
    text = "成员有：甲，乙。"
    bare = Analysis(text, tuple(map(Links, split_clauses(text))))
    votes = [[], [], [Vote({0: 1.0}, {4: 0.6, 3: 0.4}, 0)], []]
    assert decode(bare, votes, Decoding()).links[1].head == (0, 3)


def test_recombining_pairs_ends_from_different_windows():
    votes = [Vote({0: 0.9}, {1: 0.2}, 0), Vote({3: 0.3}, {4: 0.9}, 0)]
    assert head_of_second(votes, recombine=False) == (3, 4)
    assert head_of_second(votes, recombine=True) == (0, 4)


def test_a_span_over_two_clauses_is_illegal():
    votes = [Vote({0: 1.0}, {10: 0.6, 2: 0.4}, 0)]
    assert head_of_second(votes, remove_illegal=True) == (0, 2)
    assert head_of_second(votes, remove_illegal=False) is None


def test_the_less_sure_link_of_a_cycle_is_dropped():
    votes = [[vote(5, 7, 0.7)], [], [vote(0, 2, 0.9)], [], [], []]
    assert [links.head for links in decode(BARE, votes, Decoding()).links] == [None, (0, 2), None]


POINTERS = st.dictionaries(st.integers(NOTHING, len(TEXT)), st.floats(0, 1), max_size=4)
VOTES = st.lists(st.builds(Vote, POINTERS, POINTERS, st.floats(-1, 1)), min_size=1, max_size=2)


@given(st.lists(VOTES, min_size=6, max_size=6))
def test_any_votes_give_legal_links_without_a_cycle(votes):
    analysis = decode(BARE, votes, Decoding())
    for links in analysis.links:
        assert links.tail is None or links.tail.start >= links.span.end
        visited = {links.span}
        while head := links.head:
            links = analysis.links[analysis.index_at(head.start)]
            assert links.span.contains(head)
            assert links.span not in visited
            visited.add(links.span)
