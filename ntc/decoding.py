"""Merges the windows' votes into one link a slot (Luo et al., §3.3 and §4.2)."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean

from ntc.span import Span
from ntc.structure import Analysis, Links
from ntc.votes import NOTHING, Vote

MERGES: dict[str, Callable[[list[float]], float]] = {"sum": sum, "average": fmean, "maximum": max}
_NULL = Span(NOTHING, NOTHING)
# A link's chance is split among its possible edges, while that of having none is not.
_NULL_WEIGHT = 0.25
_PAIRED_MARKS = ("（）", "()", "《》", "〈〉", "「」", "『』")


@dataclass(frozen=True)
class Decoding:
    """The paper's choices. The defaults have the best F1 on the development texts."""

    merge: str = "maximum"
    drop_null: bool = False
    """Whether one window that prefers a link overrules all that prefer none."""
    recombine: bool = True
    """Whether a start from one window may pair with an end from another."""
    remove_illegal: bool = True
    """Whether illegal candidates leave the race. Otherwise one that wins gives no link."""


def decode(bare: Analysis, votes: Sequence[Sequence[Vote]], decoding: Decoding) -> Analysis:
    """Links the clauses of `bare`, given the votes on each of its slots."""
    ranked = [_rank(bare, slot, on_slot, decoding) for slot, on_slot in enumerate(votes)]
    heads = _acyclic_heads(bare, ranked[0::2])
    linked = []
    for index, (links, head) in enumerate(zip(bare.links, heads, strict=True)):
        tail = next((span for _, span in ranked[2 * index + 1]), None)
        inherits = (
            head is not None
            and head.start == bare.links[bare.index_at(head.start)].span.start
            and sum(vote.inherits * vote.starts.get(head.start, 0) for vote in votes[2 * index]) > 0
        )
        linked.append(Links(links.span, head, tail, inherits))
    return Analysis(bare.text, tuple(linked))


def _rank(
    bare: Analysis, slot: int, votes: Sequence[Vote], decoding: Decoding
) -> list[tuple[float, Span]]:
    """The legal links that beat having none, best first."""
    pairs = product(votes, votes) if decoding.recombine else zip(votes, votes, strict=True)
    scores: dict[Span, list[float]] = defaultdict(list)
    prefers_link = False
    for starts_from, ends_from in pairs:
        candidates = list(_candidates(starts_from, ends_from))
        prefers_link |= bool(candidates) and max(candidates)[1].start != NOTHING
        for score, span in candidates:
            scores[span].append(score * _NULL_WEIGHT if span == _NULL else score)
    if decoding.drop_null and prefers_link:
        scores.pop(_NULL, None)
    merge = MERGES[decoding.merge]
    links = []
    for score, span in sorted(((merge(each), span) for span, each in scores.items()), reverse=True):
        if span == _NULL:
            break
        if _is_legal(bare, slot, span):
            links.append((score, span))
        elif not decoding.remove_illegal:
            break
    return links


def _candidates(starts_from: Vote, ends_from: Vote) -> Iterator[tuple[float, Span]]:
    for (start, p), (end, q) in product(starts_from.starts.items(), ends_from.ends.items()):
        yield p * q, Span(start, end)


def _is_legal(bare: Analysis, slot: int, span: Span) -> bool:
    """A link lies within one other clause, and a tail in a later one.

    It splits no pair of marks, and leaves out a closing colon.
    """
    if not 0 <= span.start < span.end:
        return False
    own, is_tail = divmod(slot, 2)
    target = bare.index_at(span.start)
    if target == own or (is_tail and target < own) or not bare.links[target].span.contains(span):
        return False
    words = span.of(bare.text)
    return not words.endswith("：") and all(
        words.count(opening) == words.count(closing)
        for opening, closing in map(tuple, _PAIRED_MARKS)
    )


def _acyclic_heads(bare: Analysis, ranked: Sequence[list[tuple[float, Span]]]) -> list[Span | None]:
    """Each clause's best head that closes no cycle; surer clauses choose first."""
    heads: list[Span | None] = [None] * len(ranked)
    towards_root = list(range(len(ranked)))
    for index in sorted(range(len(ranked)), key=lambda index: ranked[index][:1], reverse=True):
        for _, span in ranked[index]:
            root = bare.index_at(span.start)
            while towards_root[root] != root:
                towards_root[root] = root = towards_root[towards_root[root]]
            if root != index:
                heads[index], towards_root[index] = span, root
                break
    return heads
