"""Trains the analyzer."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import torch

from ntc.encoder.folder import Manifest, ModelFolder
from ntc.encoder.network import Network
from ntc.encoder.pretrained import load_base, load_tokenizer
from ntc.encoder.training import Batch, Recipe, fit, plan_batches
from ntc.examples import Examples, Labelling
from ntc.pointers import PointerHead
from ntc.structure import Analysis

RECIPE = Recipe(epochs=2, learning_rate=6e-4)


def analyzer_batches(examples: Examples, recipe: Recipe) -> list[Batch]:
    plan = plan_batches(examples.draw_epoch, lambda row: len(row["input_ids"]), recipe)
    return [Batch("ntc", rows) for rows in plan]


def train_analyzer(
    corpus: Sequence[Analysis],
    encoder: str,
    out: Path,
    recipe: Recipe = RECIPE,
    labelling: Labelling = "sep",
    start: ModelFolder | None = None,
) -> None:
    examples = Examples(corpus, load_tokenizer(encoder), labelling)
    base = load_base(encoder, for_training=True)
    torch.manual_seed(recipe.seed)
    network = Network.of(base, {"ntc": PointerHead(base.config.hidden_size)}, start)
    training = {**asdict(recipe), "labelling": labelling, "texts": len(corpus)}
    manifest = Manifest("ntc", encoder, training=training)
    fit(network, analyzer_batches(examples, recipe), recipe, manifest, out)
