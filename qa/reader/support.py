"""The NT clauses that prove an answer: those that hold it, and those with the question's clues."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ntc.encoder.folding import fold
from ntc.span import Span
from ntc.structure import Analysis
from qa.passage import GivenHead

# Chosen on data/evidence. A run of clauses is worth its clues, less a price for each character.
_REACH = 4
_PRICE_OF_A_CHARACTER = 0.1
_PRICE_OF_A_FULL_STOP = 5.0


@dataclass(frozen=True)
class Support:
    """An NT clause: `text` is the text of `spans`, joined. Those outside `clause` are shared."""

    text: str
    spans: tuple[Span, ...]
    clause: Span


def clues_in(question: str, words: Iterable[str]) -> set[int]:
    """The places of the question that `words` repeat, two characters at a time. All is folded."""
    joined = " ".join(words)
    pairs = (at for at in range(len(question) - 1) if question[at : at + 2] in joined)
    return {place for at in pairs if question[at : at + 2].isalnum() for place in (at, at + 1)}


def find_support(
    question: str, answer: Span, analysis: Analysis, given: Sequence[GivenHead] = ()
) -> tuple[Support, ...]:
    text, folded, question = analysis.text, fold(analysis.text), fold(question)
    holding = analysis.indices_over(answer)
    near = range(max(0, holding.start - _REACH), min(len(analysis.links), holding.stop + _REACH))
    clauses = {index: _nt_clause(analysis, index, given) for index in near}
    clues = {i: clues_in(question, (s.of(folded) for s in clauses[i].spans)) for i in near}

    def worth(run: range) -> float:
        words = text[clauses[run[0]].clause.start : clauses[run[-1]].clause.end]
        stops = sum(map(words[:-1].count, "。！？；\n"))
        found = len(set().union(*(clues[index] for index in run)))
        return found - _PRICE_OF_A_CHARACTER * len(words) - _PRICE_OF_A_FULL_STOP * stops

    runs = (
        range(first, stop)
        for first in range(near.start, holding.start + 1)
        for stop in range(holding.stop, near.stop + 1)
    )
    return tuple(clauses[index] for index in max(runs, key=worth))


def _nt_clause(analysis: Analysis, index: int, given: Sequence[GivenHead]) -> Support:
    """The analyzer's NT clause, after the heads that the document's layout gives it."""
    clause, text = analysis.clauses[index], analysis.text
    heads = sorted(
        # A given head keeps the mark or line end after it, which parts it from what follows.
        Span(head.start, head.end + (text[head.end : head.end + 1] in ("\n", "，", "：")))
        for head, scope in given
        if scope.overlaps(clause.span) and not head.overlaps(clause.span)
    )
    pieces = (piece for piece in clause.pieces if not any(map(piece.overlaps, heads)))
    spans = (*heads, *pieces)
    return Support("".join(span.of(text) for span in spans), spans, clause.span)


def evidence_of(support: Iterable[Support], text: str) -> str:
    """The highlighted characters, each once and in the passage's order."""
    places = {at for clause in support for span in clause.spans for at in range(*span)}
    return "".join(text[at] for at in sorted(places))
