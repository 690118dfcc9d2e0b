"""The `complete` fusion: writes each clause's missing words into what the reader sees."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ntc.encoder.tokens import Tokenizer
from ntc.structure import Analysis
from qa.reader.excerpts import Insertion
from qa.reader.selection import Sentences

FORMS = ("outside", "outside-marked", "all", "all-marked")


@dataclass(frozen=True)
class Completion:
    """`outside` writes in, once, only what the selection cut off; `marked` brackets it."""

    form: str
    tokenizer: Tokenizer

    def insertions(
        self, sentences: Sentences, chosen: Sequence[int], analysis: Analysis
    ) -> dict[int, list[Insertion]]:
        """What to write in before which token of the chosen sentences."""
        marks = self.tokenizer.tokenize("【】").ids if self.form.endswith("marked") else []
        seen = {token for index in chosen for token in sentences.all[index].tokens}
        indices = {i for index in chosen for i in analysis.indices_over(sentences.all[index].span)}
        insertions: dict[int, list[Insertion]] = defaultdict(list)
        for clause in (analysis.clauses[index] for index in sorted(indices)):
            # A shared piece goes before the next piece that is the clause's own.
            waiting: list[range] = []
            for piece in clause.pieces:
                tokens = sentences.tokens.starting_in(piece)
                if clause.span.contains(piece):
                    insertions[tokens.start] += [
                        Insertion(w, marks[:1], marks[1:]) for w in waiting
                    ]
                    waiting = []
                elif self.form.startswith("all") or not seen.issuperset(tokens):
                    waiting.append(tokens)
                    seen.update(tokens)
        return insertions
