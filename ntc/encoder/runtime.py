"""Runs a trained network on rows of tokens, whichever runtime is behind it."""

import pkgutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from ntc.encoder.batches import Array, Row, group_by_length, pad
from ntc.encoder.places import local_checkpoint
from ntc.encoder.tokens import Tokenizer

if TYPE_CHECKING:
    from ntc.encoder.graph import Graph


@dataclass(frozen=True)
class Blueprint:
    """How to make a `Graph`, in a form that needs no torch and can go to another process."""

    factory: str
    """`module:function`."""
    arguments: tuple[str, ...]
    digest: str
    """Identifies the weights."""

    @classmethod
    def of_checkpoint(cls, factory: str, name: str) -> Self:
        """For a whole checkpoint, whose weights are too large to hash at every start."""
        folder = local_checkpoint(name)
        files = sorted(folder.resolve().iterdir()) if folder else []
        stamps = [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
        return cls(factory, (name,), repr(stamps or name))

    def build(self) -> "Graph":
        graph: Graph = pkgutil.resolve_name(self.factory)(*self.arguments)
        return graph


@dataclass(frozen=True)
class Encoder:
    tokenizer: Tokenizer
    forward: Callable[[Mapping[str, Array]], Sequence[Array]]
    batch_tokens: int = 1024

    @classmethod
    def load(cls, blueprint: Blueprint) -> Self:
        from ntc.encoder.pretrained import fastest_dtype

        graph = blueprint.build()
        graph.network.encoder.to(fastest_dtype())
        return cls(graph.tokenizer, graph.run)

    def run(self, rows: Sequence[Row]) -> list[tuple[Array, ...]]:
        """Each row's outputs, in order. They may be padded beyond the row's length."""
        outputs: list[tuple[Array, ...]] = [()] * len(rows)
        for group in group_by_length([len(row["input_ids"]) for row in rows], self.batch_tokens):
            arrays = self.forward(pad([rows[index] for index in group]))
            for place, index in enumerate(group):
                outputs[index] = tuple(array[place] for array in arrays)
        return outputs
