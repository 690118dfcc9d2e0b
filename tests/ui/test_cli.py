import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ntc.encoder.folder import ModelFolder

MAIN = Path(__file__).parents[2] / "main.py"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("传记.txt").write_text("林岚是工程师，生于成都。", encoding="gbk")
    Path("空.txt").touch()
    return tmp_path


def imported_by(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", MAIN, *arguments],
        capture_output=True,
        encoding="utf-8",
        check=True,
        env=os.environ | environment,
    )
    return done.stdout, {line.split("|")[-1].strip() for line in done.stderr.splitlines()}


def test_help_imports_no_model_library():
    out, modules = imported_by("--help")
    assert "analyze" in out
    assert not modules & {"numpy", "torch", "openvino", "tokenizers", "gradio"}


def test_ask_needs_neither_torch_nor_telemetry(here, pipeline):
    out, modules = imported_by("ask", "林岚生于哪里？", "--json", "传记.txt")
    assert json.loads(out)["answers"][0]["source"] == "传记.txt"
    assert "openvino" not in modules or not modules & {"torch", "openvino_telemetry.main"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["ask", "", "传记.txt"], "question is empty"),
        (["ask", "谁", "空.txt"], "file is empty"),
        (["ask", "谁", "无.txt"], "no such file"),
        (["ask", "谁", "传记.txt", "--model", "best"], "Unknown model"),
        (["ask", "谁", "--library", "无"], "no library"),
        (["ask", "谁", "--top", "0"], "--top"),
        (["batch", "传记.txt", "--out", "结果.pdf"], ".xlsx"),
        (["analyze", "空.txt"], "file is empty"),
        (["eval", "传记.txt"], "not SQuAD-format"),
        (["eval", "cmrc"], "no set and no file"),
        (["library", "add"], "takes a PATH"),
        (["train", "ntc"], "--data data/ntc/train.jsonl"),
        (["train", "add", "--encoder", "other/bert"], "--ntc"),
        (["ui", "--host", "0.0.0.0"], "NTCQA_PASSWORD"),
        (["answer"], "invalid choice"),
    ],
)
def test_a_mistake_gives_one_line(here, command, monkeypatch, arguments, cause):
    for name in ("NTCQA_DATA", "NTCQA_PASSWORD"):
        monkeypatch.delenv(name, raising=False)
    status, out, (line,) = command(*arguments)
    assert (bool(status), out) == (True, "")
    assert cause in line


def test_analyze_formats(here, command):
    assert command("analyze", "传记.txt")[1] == "林岚是工程师，\n    生于成都。\n"
    assert (
        command("analyze", "传记.txt", "--format", "clauses")[1]
        == "林岚是工程师，\n林岚生于成都。\n"
    )
    Path("texts.jsonl").write_text(json.dumps({"id": "a", "text": "林岚是工程师，生于成都。"}))
    record = json.loads(command("analyze", "texts.jsonl", "--format", "json")[1])
    assert record["id"] == "a"
    assert record["clauses"][1] == {"span": [7, 12], "head": [0, 2], "inherits": True}


def test_library_then_batch(here, command):
    assert command("library", "add", "传记.txt", "空.txt", "--library", "库")[1].startswith(
        "1 read"
    )
    assert "传记.txt" in command("library", "list", "--library", "库")[1]
    Path("问题.txt").write_text("林岚生于哪里？\n林岚的职业是什么？", encoding="utf-8")
    assert command("batch", "问题.txt", "--library", "库", "--out", "答案.jsonl")[0] == 0
    lines = Path("答案.jsonl").read_text(encoding="utf-8").splitlines()
    assert [json.loads(line)["answers"][0]["text"] for line in lines] == ["成都", "工程师"]


def test_eval_writes_official_predictions(here, command, squad_file):
    _, out, _ = command("eval", squad_file, "--limit", 2, "--json", "--predictions", "p.json")
    assert json.loads(out)["em"] == 100
    assert json.loads(Path("p.json").read_bytes()) == {"林岚": "成都", "周衡": "南京"}


def test_training_on_two_processes(here, tiny_bert, corpus_file):
    # Only --multi_gpu starts several processes; the variable keeps them on the CPU.
    launch = ["-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2"]
    train = ["train", "ntc", "--data", corpus_file, "--encoder", tiny_bert, "--epochs", "4"]
    done = subprocess.run(
        [sys.executable, *launch, MAIN, *train],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"ACCELERATE_USE_CPU": "1"},
    )
    assert "2/2" in done.stderr, done.stderr  # Four batches, two at a step.
    assert ModelFolder.open(Path("runs/ntc")).manifest.training["epochs"] == 4
