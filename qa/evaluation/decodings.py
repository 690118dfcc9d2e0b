"""The analyzer paper's decoding study (§5.4), from one pass of the model."""

from collections.abc import Sequence
from dataclasses import asdict
from itertools import product
from typing import Any

from tqdm import tqdm

from ntc.analyzer import Analyzer
from ntc.decoding import MERGES, Decoding, decode
from ntc.votes import Vote
from qa.evaluation.corpus import LabelledText
from qa.evaluation.links import tally_links


def study_decodings(analyzer: Analyzer, corpus: Sequence[LabelledText]) -> list[dict[str, Any]]:
    """A row for each choice, and a last one for windows that know the complexes' boundaries."""
    bares = [text.analysis.bare for text in corpus]

    def row(votes: list[list[list[Vote]]], decoding: Decoding, windows: str) -> dict[str, Any]:
        decoded = (
            decode(bare, on_text, decoding) for bare, on_text in zip(bares, votes, strict=True)
        )
        tally = tally_links(corpus, decoded)["all"]
        return {"windows": windows, **asdict(decoding), **tally.report()}

    sliding = [analyzer.vote(bare) for bare in tqdm(bares, desc="Sliding windows")]
    known = [
        analyzer.vote(bare, text.analysis.complexes)
        for bare, text in zip(tqdm(bares, desc="Known complexes"), corpus, strict=True)
    ]
    choices = product(MERGES, (False, True), (False, True), (True, False))
    rows = [row(sliding, Decoding(*choice), "sliding") for choice in choices]
    return [*rows, row(known, Decoding(), "known complexes")]
