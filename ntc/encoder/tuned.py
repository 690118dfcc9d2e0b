"""The CPU runtime: a graph compiled by OpenVINO once, then run without importing torch."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Self

import numpy as np
import tokenizers
from filelock import FileLock

from ntc.encoder.batches import Array
from ntc.encoder.blueprint import Blueprint
from ntc.encoder.places import cache_folder
from ntc.encoder.tokens import SpecialIds, Tokenizer
from ntc.errors import UserError

# Importing OpenVINO reports to Intel, unless its telemetry package cannot be imported.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]
import openvino  # noqa: E402

MODEL_FILE, TOKENIZER_FILE, SPECIAL_IDS_FILE = "model.blob", "tokenizer.json", "special.json"
USER_ERROR_STATUS = 3
_GRAPHS_VERSION = 2
"""Raise it when any `forward` changes, so that users' built runtimes are built again."""

CORE = openvino.Core()
_CPU = [CORE.get_property("CPU", key) for key in ("FULL_DEVICE_NAME", "OPTIMIZATION_CAPABILITIES")]
HAS_BF16 = "BF16" in _CPU[1]
"""OpenVINO does not report VNNI, but every x86 CPU with bf16 has that too."""
SETTINGS = {
    "INFERENCE_PRECISION_HINT": "bf16" if HAS_BF16 else "f32",
    "ENABLE_CPU_PINNING": False,  # Two processes would pin themselves to the same cores.
}


class TunedRuntime:
    def __init__(self, folder: Path) -> None:
        special = SpecialIds(*json.loads((folder / SPECIAL_IDS_FILE).read_bytes()))
        self.tokenizer = Tokenizer(
            tokenizers.Tokenizer.from_file(str(folder / TOKENIZER_FILE)), special
        )
        # The model reads its weights from this mapping for as long as it lives.
        self._blob = openvino.Tensor(np.memmap(folder / MODEL_FILE, mode="c"), shared_memory=True)
        model = CORE.import_model(self._blob, "CPU", SETTINGS)
        self._names = [port.any_name for port in model.inputs]
        self._request = model.create_infer_request()
        self._lock = threading.Lock()

    @classmethod
    def load(cls, blueprint: Blueprint) -> Self:
        versions = (openvino.__version__, _GRAPHS_VERSION)
        key = repr((blueprint.factory, blueprint.digest, versions, _CPU))
        folder = cache_folder() / "runtimes" / hashlib.sha256(key.encode()).hexdigest()[:16]
        try:
            return cls(folder)
        except Exception:  # Missing or damaged; each file's reader fails in its own way.
            _build(blueprint, folder, replace=folder.exists())
            return cls(folder)

    def run(self, arrays: Mapping[str, Array]) -> Sequence[Array]:
        with self._lock:
            outputs: Sequence[Array] = self._request.infer(
                [arrays[n] for n in self._names]
            ).to_tuple()
        return outputs


def _build(blueprint: Blueprint, folder: Path, replace: bool) -> None:
    """Converts in another process, which takes torch and its memory with it when it ends."""
    partial = folder.with_suffix(".partial")
    with FileLock(folder.with_suffix(".lock")):
        if folder.exists() and not replace:
            return
        for stale in (folder, partial):
            shutil.rmtree(stale, ignore_errors=True)
        # -P keeps the user's own modules in the working folder from shadowing ours.
        command = [
            sys.executable,
            "-P",
            "-m",
            "ntc.encoder.conversion",
            json.dumps(astuple(blueprint)),
            str(partial),
        ]
        path = os.pathsep.join(
            filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
        )
        done = subprocess.run(
            command, stdout=subprocess.PIPE, env={**os.environ, "PYTHONPATH": path}
        )
        if done.returncode == USER_ERROR_STATUS:
            raise UserError(json.loads(done.stdout.splitlines()[-1]))
        if done.returncode:
            raise UserError(
                f"Could not prepare the model in {folder.parent}. "
                "Check the free space there, or set NTCQA_RUNTIME=torch."
            )
        partial.rename(folder)
