"""Text in, clause-complex structure out."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Self

from ntc.clauses import split_clauses
from ntc.decoding import Decoding, decode
from ntc.encoder.blueprint import Blueprint
from ntc.encoder.folder import ModelFolder
from ntc.encoder.runtime import Encoder
from ntc.errors import UserError
from ntc.structure import Analysis, Links
from ntc.votes import Vote, read_votes
from ntc.windows import Layout

SHIPPED_ANALYZER = Path(__file__).parent / "adapter"
_WINDOWS_AT_ONCE = 16


def open_analyzer(path: str | Path | None = None) -> ModelFolder:
    folder = ModelFolder.open(Path(path or SHIPPED_ANALYZER))
    if folder.manifest.kind != "ntc":
        raise UserError(f"{path} is a reader, not an analyzer. Give a folder from `train ntc`.")
    return folder


class Analyzer:
    def __init__(self, encoder: Encoder, digest: str = "") -> None:
        self.encoder = encoder
        self.digest = digest

    @classmethod
    def load(cls, path: str | Path | None = None) -> Self:
        """The shipped analyzer, or the one that `train ntc` wrote to `path`."""
        folder = open_analyzer(path)
        blueprint = Blueprint("ntc.pointers:analyzer_graph", (str(folder.path),), folder.digest)
        return cls(Encoder.load(blueprint), folder.digest)

    def analyze(self, text: str) -> Analysis:
        return self.link(Analysis(text, tuple(Links(span) for span in split_clauses(text))))

    def link(self, bare: Analysis) -> Analysis:
        """Finds the links between clauses that are already cut."""
        if len(bare.links) < 2:
            return bare
        return decode(bare, self.vote(bare), Decoding())

    def vote(self, bare: Analysis, runs: Iterable[range] | None = None) -> list[list[Vote]]:
        """The votes on each slot, from windows that slide over each run of clauses, or all."""
        layout = Layout.of(bare.text, [links.span for links in bare.links], self.encoder.tokenizer)
        sliding = (part for run in runs or [range(len(bare.links))] for part in layout.sliding(run))
        votes: list[list[Vote]] = [[] for _ in range(2 * len(bare.links))]
        while windows := [layout.window(part) for part in islice(sliding, _WINDOWS_AT_ONCE)]:
            outputs = self.encoder.run([window.row for window in windows])
            for window, (pointers, bits) in zip(windows, outputs, strict=True):
                for slot, vote in read_votes(window, pointers, bits):
                    votes[slot].append(vote)
        return votes
