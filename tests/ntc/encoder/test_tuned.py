import numpy as np
import pytest

from ntc import UserError
from ntc.encoder.batches import pad
from ntc.encoder.blueprint import Blueprint
from ntc.encoder.tuned import MODEL_FILE, TunedRuntime


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NTCQA_CACHE", str(tmp_path))


def test_agrees_with_torch_on_other_shapes_and_mends_a_damaged_cache(tiny_analyzer, tmp_path):
    blueprint = Blueprint("ntc.pointers:analyzer_graph", (str(tiny_analyzer),), "tiny")
    TunedRuntime.load(blueprint)
    (model,) = tmp_path.rglob(MODEL_FILE)
    model.write_text("damaged")
    rows = [
        {"input_ids": range(5, 5 + n), "clause_numbers": np.arange(n) // 3, "slots": range(1, n, 2)}
        for n in (13, 21)
    ]
    tuned, plain = TunedRuntime.load(blueprint).run(pad(rows)), blueprint.build().run(pad(rows))
    for ours, torchs in zip(tuned, plain, strict=True):
        assert np.allclose(ours, torchs, rtol=0.05, atol=0.3)


def test_the_building_processs_error_reaches_the_user(tmp_path):
    with pytest.raises(UserError, match=r"has no ntcqa\.json"):
        TunedRuntime.load(Blueprint("ntc.pointers:analyzer_graph", (str(tmp_path),), "absent"))
