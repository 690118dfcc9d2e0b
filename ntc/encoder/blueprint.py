"""Names a network without loading it."""

import pkgutil
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from ntc.encoder.places import local_checkpoint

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

    def build(self) -> Graph:
        graph: Graph = pkgutil.resolve_name(self.factory)(*self.arguments)
        return graph
