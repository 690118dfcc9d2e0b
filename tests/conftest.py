"""A tiny BERT built in memory for most tests, and the shipped models for a few."""

import json
import os
import string
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")

PEOPLE = [("林岚", "成都"), ("周衡", "南京"), ("韩叙", "西安"), ("苏棠", "泉州")]
VOCABULARY = "是工程师，生于。哪里？【】他养了一只猫很胖" + "".join(map("".join, PEOPLE))


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *dict.fromkeys(VOCABULARY)]
    words += [prefix + c for prefix in ("", "##") for c in string.ascii_lowercase + string.digits]
    config = BertConfig(
        vocab_size=len(words),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=64,
    )
    folder = tmp_path_factory.mktemp("bert")
    torch.manual_seed(0)
    BertModel(config).save_pretrained(folder)
    vocabulary = {word: id_ for id_, word in enumerate(words)}
    BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def tokenizer(tiny_bert):
    from ntc.encoder.pretrained import load_tokenizer

    return load_tokenizer(tiny_bert)


@pytest.fixture
def torch_runtime(monkeypatch):
    """Tiny models are not worth exporting."""
    monkeypatch.setenv("NTCQA_RUNTIME", "torch")


@pytest.fixture(scope="session")
def corpus_file(tmp_path_factory):
    clauses = [{"span": [0, 7]}, {"span": [7, 12], "head": [0, 2], "inherits": True}]
    lines = [
        json.dumps({"genre": "news", "text": f"{name}是工程师，生于{city}。", "clauses": clauses})
        for name, city in PEOPLE
    ]
    path = tmp_path_factory.mktemp("corpus") / "train.jsonl"
    path.write_text("\n".join(lines))
    return path


@pytest.fixture(scope="session")
def squad_file(tmp_path_factory):
    paragraphs = [
        {
            "context": f"{name}是工程师。生于{city}。",
            "qas": [
                {
                    "id": name,
                    "question": f"{name}生于哪里？",
                    "answers": [{"text": city, "answer_start": 9}],
                }
            ],
        }
        for name, city in PEOPLE
    ]
    path = tmp_path_factory.mktemp("squad") / "train.json"
    path.write_text(json.dumps({"data": [{"paragraphs": paragraphs}]}))
    return path


@pytest.fixture(scope="session")
def tiny_analyzer(tiny_bert, corpus_file, tmp_path_factory):
    from ntc.encoder.training import Recipe
    from ntc.training import train_analyzer
    from qa.evaluation.corpus import load_corpus

    out = tmp_path_factory.mktemp("ntc")
    corpus = [text.analysis for text in load_corpus("train", [corpus_file])]
    train_analyzer(corpus, tiny_bert, out, Recipe(epochs=40, learning_rate=1e-2))
    return out


@pytest.fixture(scope="session")
def pipeline():
    from qa import Pipeline

    return Pipeline.load()


@pytest.fixture
def public_data():
    if not (folder := os.environ.get("NTCQA_DATA")):
        pytest.skip("NTCQA_DATA is not set")
    return Path(folder)


@pytest.fixture
def command(capsys, caplog):
    """Runs the command line in this process: its status, stdout, and stderr's lines."""
    from ui.cli import main

    def run(*arguments):
        caplog.clear()
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as exit_:
            status = exit_.code
        out, err = capsys.readouterr()
        return status, out, [*caplog.messages, *err.splitlines()]

    return run
