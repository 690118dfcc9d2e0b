"""Each fusion's NTC model really reaches the answer."""

import random
from dataclasses import replace

import numpy as np
import pytest
import torch

from ntc import UserError
from ntc.analyzer import open_analyzer
from ntc.encoder.batches import pad
from ntc.encoder.folder import ModelFolder
from ntc.encoder.training import Recipe
from ntc.pointers import analyzer_graph
from qa import Pipeline
from qa.evaluation.corpus import load_corpus
from qa.questions import read_squad
from qa.reader.catalog import KINDS
from qa.reader.examples import Examples
from qa.reader.excerpts import Excerpt, paired
from qa.reader.heads import reader_graph
from qa.reader.reader import Reader
from qa.reader.selection import Sentences
from qa.reader.training import Design, reader_batches, reader_network, train_reader

pytestmark = pytest.mark.usefixtures("torch_runtime")


@pytest.fixture
def design(tiny_bert, tiny_analyzer, corpus_file):
    def of(kind):
        corpus = [text.analysis for text in load_corpus("", [corpus_file]) if kind == "multitask"]
        return Design(kind, tiny_bert, ModelFolder.open(tiny_analyzer), corpus, form="all")

    return of


@pytest.fixture
def examples(squad_file, tokenizer):
    return Examples(read_squad(squad_file), tokenizer)


def tensors(rows):
    return {name: torch.from_numpy(array) for name, array in pad(rows).items()}


def adapter_of(network):
    return {name: weight for name, weight in network.named_parameters() if "lora_B" in name}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_learns_and_loads(kind, design, squad_file, tiny_analyzer, tmp_path):
    questions = read_squad(squad_file)
    train_reader(design(kind), questions, tmp_path, Recipe(40, 1e-2))
    pipeline = Pipeline.load(tmp_path, tiny_analyzer)
    assert (
        pipeline.reader.read("周衡生于哪里？", [questions[1].passage], pipeline.analyze)[0].text
        == "南京"
    )


def test_some_windows_hold_no_answer(examples):
    rng = random.Random(0)
    draws = [draw for _ in range(50) for draw in examples.draw_epoch(rng)]
    assert sum(draw.answer is not None for draw in draws) == 200
    empty = [examples.render(draw, {})[0] for draw in draws if draw.answer is None]
    assert 25 < len(empty) < 65
    assert not any(row["targets"].any() for row in empty)


def test_pretrain_starts_from_the_analyzers_weights(design, tiny_analyzer):
    inputs = tensors([{"input_ids": [2, 9, 10, 11, 3]}])
    analyzer = analyzer_graph(str(tiny_analyzer)).network.states(inputs)
    pretrain, baseline = (
        reader_network(design(kind), 0).float().states(inputs) for kind in ("pretrain", "baseline")
    )
    assert torch.allclose(pretrain, analyzer, atol=0.1)
    assert not torch.allclose(baseline, analyzer, atol=0.1)


def test_multitask_adds_batches_and_both_losses_move_the_encoder(design, examples):
    baseline, multitask = (
        reader_batches(design(kind), examples, Recipe(2, 1)) for kind in ("baseline", "multitask")
    )
    assert repr([batch for batch in multitask if batch.head == "span"]) == repr(baseline)
    assert [batch.head for batch in multitask] == ["span", "ntc"] * 2
    network = reader_network(design("multitask"), 0)
    for batch in multitask[:2]:
        network.zero_grad()
        inputs = tensors(batch.rows)
        network.heads[batch.head].loss(network(batch.head, inputs), inputs).backward()
        assert all(weight.grad.any() for weight in adapter_of(network).values())


def test_adds_logits_are_the_papers_formula(design, examples, tiny_analyzer, tokenizer, tmp_path):
    train_reader(design("add"), examples.questions, tmp_path, Recipe(3, 1e-2))
    folder, analyzer = ModelFolder.open(tmp_path), open_analyzer(tiny_analyzer)
    passage, question = examples.questions[0].passage, tokenizer.tokenize("生于哪里").ids
    sentences = Sentences.of(passage, tokenizer)
    context, special = sentences.tokens.ids, tokenizer.special

    network = reader_graph(str(tmp_path)).network
    mrc = network.states(tensors([paired(context, question, special)]))
    ntc = analyzer_graph(str(tiny_analyzer)).network.states(
        tensors([{"input_ids": [special.cls, *context, special.sep]}])
    )
    inside = slice(1, 1 + len(context))
    output = network.heads["span"].output
    reader = Reader.load(folder, analyzer)
    logits, _ = reader.logits(
        question, Excerpt.of(sentences, [0, 1], {}), reader.prepare(passage, None)[1]
    )
    assert np.allclose(logits, output(mrc[0, inside] + ntc[0, inside]), atol=0.05)
    assert not np.allclose(logits, output(mrc[0, inside]), atol=0.05)

    with pytest.raises(UserError, match="trained with analyzer"):
        Reader.load(
            replace(folder, manifest=replace(folder.manifest, analyzer="another")), analyzer
        )
