"""Trains a reader. Every kind gets the same questions, windows, batches and seed."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from ntc.analyzer import Analyzer
from ntc.encoder.batches import Row
from ntc.encoder.blueprint import Blueprint
from ntc.encoder.folder import Manifest, ModelFolder
from ntc.encoder.network import Head, Network
from ntc.encoder.pretrained import load_base, load_tokenizer
from ntc.encoder.runtime import Encoder
from ntc.encoder.training import Batch, Recipe, fit, plan_batches
from ntc.examples import Examples as AnalyzerExamples
from ntc.pointers import PointerHead
from ntc.structure import Analysis
from ntc.training import analyzer_batches
from qa.passage import Passage
from qa.questions import Question
from qa.reader.addition import encode_passage
from qa.reader.completion import FORMS, Completion
from qa.reader.examples import Draw, Examples
from qa.reader.heads import SpanHead

RECIPE = Recipe(epochs=1, learning_rate=6e-4)


@dataclass(frozen=True)
class Design:
    """What sets one reader apart from another."""

    kind: str
    encoder: str
    analyzer: ModelFolder | None = None
    """For `pretrain`, `add` and `complete`."""
    corpus: Sequence[Analysis] = ()
    """For `multitask`."""
    form: str = FORMS[0]
    """For `complete`."""
    start: ModelFolder | None = None
    """A reader of this kind to go on from."""


def train_reader(
    design: Design, questions: Sequence[Question], out: Path, recipe: Recipe = RECIPE
) -> None:
    examples = Examples(questions, load_tokenizer(design.encoder))
    structure = _Structure.of(design, examples) if design.kind == "add" else None
    batches = reader_batches(design, examples, recipe, structure)
    network = reader_network(design, recipe.seed, structure.states if structure else None)
    training = {**asdict(recipe), "questions": len(examples.questions)}
    if design.kind == "complete":
        training["form"] = design.form
    analyzer = design.analyzer.digest if design.analyzer else None
    fit(network, batches, recipe, Manifest(design.kind, design.encoder, analyzer, training), out)


def reader_network(design: Design, seed: int, structure: torch.Tensor | None = None) -> Network:
    base = load_base(design.encoder, for_training=True)
    torch.manual_seed(seed)
    heads: dict[str, Head] = {"span": SpanHead(base.config.hidden_size, structure)}
    if design.kind == "multitask":
        heads["ntc"] = PointerHead(base.config.hidden_size)
    start = design.start or (design.analyzer if design.kind == "pretrain" else None)
    torch.manual_seed(seed + 1)  # The adapter starts alike however many heads were drawn.
    return Network.of(base, heads, start)


def reader_batches(
    design: Design, examples: Examples, recipe: Recipe, structure: _Structure | None = None
) -> list[Batch]:
    completion = Completion(design.form, examples.tokenizer)
    analyses: dict[Passage, Analysis] = {}
    if design.kind == "complete":
        assert design.analyzer
        analyze = Analyzer.load(design.analyzer.path).analyze
        analyses = {p: analyze(p.text) for p in tqdm(examples.sentences, desc="Analyzing")}

    def row_of(draw: Draw) -> Row:
        passage = draw.sentences.passage
        insertions = (
            completion.insertions(draw.sentences, draw.chosen, analyses[passage])
            if analyses
            else {}
        )
        row, excerpt = examples.render(draw, insertions)
        if structure:
            rows = np.zeros_like(row["input_ids"])
            rows[1 : 1 + len(excerpt.ids)] = structure.first_rows[passage] + excerpt.sources
            row["structure_rows"] = rows
        return row

    plan = plan_batches(examples.draw_epoch, lambda draw: draw.length, recipe)
    batches = [Batch("span", [row_of(draw) for draw in draws]) for draws in plan]
    if design.corpus:
        ntc_examples = AnalyzerExamples(design.corpus, examples.tokenizer)
        return _interleave(batches, analyzer_batches(ntc_examples, recipe))
    return batches


def _interleave(*tasks: list[Batch]) -> list[Batch]:
    """All the batches, each task's spread evenly over the run and in its own order."""
    timed = [(index / len(task), batch) for task in tasks for index, batch in enumerate(task)]
    return [batch for _, batch in sorted(timed, key=lambda pair: pair[0])]


@dataclass(frozen=True)
class _Structure:
    """The frozen analyzer's states for all training passages, computed once."""

    states: torch.Tensor
    first_rows: dict[Passage, int]

    @classmethod
    def of(cls, design: Design, examples: Examples) -> _Structure:
        assert design.analyzer
        path, digest = str(design.analyzer.path), design.analyzer.digest
        encoder = Encoder.load(Blueprint("qa.reader.heads:states_graph", (path,), digest))
        parts = [
            torch.from_numpy(encode_passage(encoder, sentences.tokens)).bfloat16()
            for sentences in tqdm(examples.sentences.values(), desc="Encoding")
        ]
        states = torch.cat([parts[0].new_zeros(1, parts[0].shape[1]), *parts])
        firsts = accumulate(map(len, parts), initial=1)
        return cls(states, dict(zip(examples.sentences, firsts, strict=False)))
