"""Times a whole `ask` process beside a minimal transformers script, each the best of three.

python -m tests.measure.one_shot > qa/evaluation/results/one_shot.json
"""

import json
import tempfile
from pathlib import Path

import transformers

from qa.reader.catalog import DEFAULT, find_reader
from qa.reader.heads import reader_graph
from tests.measure.inputs import MAIN, run_python, seconds_of
from ui.page.desk import SAMPLES

SCRIPT = """
import sys, torch
from transformers import AutoModelForQuestionAnswering, AutoTokenizer

folder, question, path = sys.argv[1:]
tokenizer = AutoTokenizer.from_pretrained(folder)
model = AutoModelForQuestionAnswering.from_pretrained(folder)
text, best = open(path, encoding="utf-8").read(), []
for start in range(0, len(text), 400):
    inputs = tokenizer(text[start : start + 480], question, return_tensors="pt")
    with torch.inference_mode():
        output = model(**inputs)
    (p, first), (q, last) = output.start_logits[0].max(0), output.end_logits[0].max(0)
    best.append((bool(first), float(p + q), inputs.input_ids[0, first : last + 1].tolist()))
print(tokenizer.decode(max(best)[2]))
"""


def save_checkpoint(folder):
    """The default reader as an ordinary checkpoint, so that the script need not load peft."""
    reader = find_reader(DEFAULT)
    network = reader_graph(str(reader.path)).network
    model = transformers.BertForQuestionAnswering(network.encoder.config)
    model.bert, model.qa_outputs = network.encoder, network.heads["span"].output
    model.save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(reader.manifest.encoder).save_pretrained(folder)


def measure(folder):
    save_checkpoint(folder)
    (short := folder / "short.txt").write_text("林岚是工程师，生于成都。", "utf-8")
    for question, file in [("林岚生于哪里？", short), ("婚假有几天？", next(SAMPLES.glob("*.md")))]:
        commands = ("-c", SCRIPT, folder, question, file), (MAIN, "ask", question, file)
        turns = [[seconds_of(run_python, *command) for command in commands] for _ in range(3)]
        plain, ours = map(min, zip(*turns, strict=True))
        yield {
            "characters": len(file.read_text("utf-8")),
            "transformers (s)": plain,
            "ntcqa ask (s)": ours,
            "times_transformers": round(plain / ours, 1),
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(json.dumps(list(measure(Path(scratch)))))
