import json
import shutil

import pytest

from ntc import UserError
from ntc.encoder import training
from ntc.encoder.folder import MANIFEST_FILE, ModelFolder
from ntc.pointers import PointerHead
from ntc.training import train_analyzer
from qa.evaluation.corpus import load_corpus


@pytest.fixture
def train(tiny_bert, corpus_file):
    corpus = [text.analysis for text in load_corpus("train", [corpus_file])]

    def run(out, seed=0):
        train_analyzer(corpus, tiny_bert, out, training.Recipe(6, 1e-2, seed))
        return ModelFolder.open(out).digest

    return run


def test_a_killed_run_resumes_to_the_same_weights(train, tmp_path, monkeypatch):
    expected = train(tmp_path / "whole")
    steps, loss = [], PointerHead.loss

    def dies_once(*arguments):
        steps.append(None)
        if len(steps) == 4:
            raise KeyboardInterrupt
        return loss(*arguments)

    monkeypatch.setattr(training, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(PointerHead, "loss", dies_once)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "killed")
    with pytest.raises(UserError, match="other data or settings"):
        train(tmp_path / "killed", seed=1)
    assert train(tmp_path / "killed") == expected
    assert len(steps) == 6 + 1
    assert train(tmp_path / "other", seed=1) != expected


def test_a_model_from_a_later_release_is_refused(tiny_analyzer, tmp_path):
    folder = shutil.copytree(tiny_analyzer, tmp_path / "later")
    (folder / MANIFEST_FILE).write_text(json.dumps({"format": 99}))
    with pytest.raises(UserError, match="Upgrade"):
        ModelFolder.open(folder)
