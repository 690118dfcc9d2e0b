"""Scores an analyzer's links as Luo et al. do (§5.2): a link is right if both its ends are."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ntc.structure import Analysis
from qa.evaluation.corpus import LabelledText

LINK_TYPES = ("branch", "new-branch", "postposed", "confluence")


@dataclass
class Tally:
    gold: int = 0
    predicted: int = 0
    right: int = 0
    slots: int = 0
    right_slots: int = 0

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.gold + self.predicted)

    def report(self) -> dict[str, float]:
        scores = {
            "precision": self.right / max(1, self.predicted),
            "recall": self.right / max(1, self.gold),
            "f1": self.f1,
        }
        if self.slots:
            scores["accuracy"] = self.right_slots / self.slots
        rounded = {name: round(score, 4) for name, score in scores.items()}
        return {"gold": self.gold, "predicted": self.predicted, **rounded}


def tally_links(corpus: Iterable[LabelledText], analyses: Iterable[Analysis]) -> dict[str, Tally]:
    """Tallies for `all`, for each link type and for each genre."""
    tallies = defaultdict(Tally, {name: Tally() for name in ("all", *LINK_TYPES)})
    for (genre, gold), predicted in zip(corpus, analyses, strict=True):
        for want, got in zip(gold.links, predicted.links, strict=True):
            slots = [
                (want.head, gold.head_type(want), got.head, predicted.head_type(got)),
                (want.tail, "confluence", got.tail, "confluence"),
            ]
            for wanted, wanted_type, found, found_type in slots:
                for group in ("all", genre):
                    tallies[group].slots += 1
                    tallies[group].right_slots += wanted == found
                for group in ("all", genre, str(wanted_type)) if wanted else ():
                    tallies[group].gold += 1
                    tallies[group].right += wanted == found
                for group in ("all", genre, str(found_type)) if found else ():
                    tallies[group].predicted += 1
    return dict(tallies)
