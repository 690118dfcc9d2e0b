"""Wang et al.'s question tags (§5.6), which they gave by hand and we compute."""

from ntc.encoder.folding import fold
from ntc.structure import Analysis
from qa.questions import Question
from qa.reader.support import clues_in

TAGS = {"0": "same clause", "1": "same complex", "2": "other"}
_ENOUGH_CLUES = 0.8


def tag_of(question: Question, analysis: Analysis) -> str:
    """The smallest unit with the answer and most of the question's words that the passage has."""
    if question.span is None:
        return "2"
    asked, folded = fold(question.text), fold(analysis.text)
    holding = analysis.indices_over(question.span)
    complex_ = next(run for run in analysis.complexes if holding.start in run)
    wanted = _ENOUGH_CLUES * len(clues_in(asked, [folded]))
    for tag, run in [("0", holding[:1]), ("1", complex_)]:
        words = (analysis.links[index].span.of(folded) for index in run)
        if holding[-1] in run and len(clues_in(asked, words)) >= wanted:
            return tag
    return "2"
