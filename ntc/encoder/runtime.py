"""Runs a trained network on rows of tokens, whichever runtime is behind it."""

import os
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

from ntc.encoder.batches import Array, Row, group_by_length, pad
from ntc.encoder.blueprint import Blueprint
from ntc.encoder.tokens import Tokenizer

_BATCH_TOKENS = 1024


@dataclass(frozen=True)
class Encoder:
    tokenizer: Tokenizer
    forward: Callable[[Mapping[str, Array]], Sequence[Array]]

    @classmethod
    def load(cls, blueprint: Blueprint) -> Self:
        """On torch if there is a GPU or `NTCQA_RUNTIME=torch`, and otherwise on OpenVINO."""
        if _has_gpu() or os.environ.get("NTCQA_RUNTIME") == "torch":
            return cls.on_torch(blueprint)
        from ntc.encoder.tuned import TunedRuntime

        runtime = TunedRuntime.load(blueprint)
        return cls(runtime.tokenizer, runtime.run)

    @classmethod
    def on_torch(cls, blueprint: Blueprint) -> Self:
        graph = blueprint.build().to("cuda" if _has_gpu() else "cpu")
        return cls(graph.tokenizer, graph.run)

    def run(self, rows: Sequence[Row]) -> list[tuple[Array, ...]]:
        """Each row's outputs, in order. They may be padded beyond the row's length."""
        outputs: list[tuple[Array, ...]] = [()] * len(rows)
        for group in group_by_length([len(row["input_ids"]) for row in rows], _BATCH_TOKENS):
            arrays = self.forward(pad([rows[index] for index in group]))
            for place, index in enumerate(group):
                outputs[index] = tuple(array[place] for array in arrays)
        return outputs


def _has_gpu() -> bool:
    """Imports torch, which takes seconds, only where NVIDIA's driver is installed."""
    if not shutil.which("nvidia-smi"):
        return False
    import torch

    return torch.cuda.is_available()
