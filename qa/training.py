"""What `train` does: picks the data and the starting point for each kind of model."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ntc import training as analyzer_training
from ntc.analyzer import open_analyzer
from ntc.encoder.folder import DEFAULT_ENCODER, MANIFEST_FILE
from ntc.encoder.places import local_checkpoint
from ntc.encoder.pretrained import load_tokenizer
from ntc.encoder.training import Recipe
from ntc.errors import UserError
from ntc.examples import Labelling
from qa.evaluation.corpus import load_corpus
from qa.evaluation.downloads import CMRC_TRAIN, DRCD_DEV, fetch
from qa.questions import Question, read_squad
from qa.reader import training as reader_training
from qa.reader.catalog import DEFAULT, find_reader
from qa.reader.labels import tidied
from qa.reader.selection import Sentences
from qa.reader.training import Design

_CONTINUING = Recipe(epochs=1, learning_rate=6e-4, seed=1)
_REHEARSED = 1500


@dataclass(frozen=True)
class Job:
    """The arguments of `train`. None means the kind's own default."""

    kind: str
    out: Path
    data: Sequence[Path] = ()
    corpus: Sequence[Path] = ()
    encoder: str | None = None
    ntc: Path | None = None
    start: str | None = None
    epochs: float | None = None
    seed: int | None = None
    labelling: Labelling = "sep"
    form: str = "outside"


def train(job: Job) -> None:
    if (job.out / MANIFEST_FILE).exists():
        raise UserError(f"{job.out} already holds a trained model. Choose another --out.")
    if job.encoder and (job.start or job.kind == DEFAULT):
        raise UserError("A model that is continued keeps its encoder. Leave --encoder out.")
    encoder = job.encoder or DEFAULT_ENCODER
    if job.encoder and (folder := local_checkpoint(job.encoder)) == Path(job.encoder).expanduser():
        encoder = str(folder.resolve())  # The model must load from any working folder.
    if job.kind == "ntc":
        corpus = [text.analysis for text in load_corpus("train", job.data)]
        recipe = _adjusted(analyzer_training.RECIPE, job)
        start = open_analyzer(job.start) if job.start else None
        encoder = start.manifest.encoder if start else encoder
        analyzer_training.train_analyzer(corpus, encoder, job.out, recipe, job.labelling, start)
        return
    design = _design(job, encoder)
    questions = [question for path in job.data for question in read_squad(path)]
    if job.kind == DEFAULT:
        questions = _with_rehearsal(questions, design.encoder)
    questions = questions or _tidy_cmrc(design.encoder)
    recipe = _adjusted(_CONTINUING if job.kind == DEFAULT else reader_training.RECIPE, job)
    reader_training.train_reader(design, questions, job.out, recipe)


def _design(job: Job, encoder: str) -> Design:
    design = Design(job.kind, encoder, form=job.form)
    if job.start or job.kind == DEFAULT:
        if (start := find_reader(job.start or "baseline")) is None:
            raise UserError(f"{job.start} is not one of ntcqa's readers. Give --start one that is.")
        manifest = start.manifest
        design = Design(
            manifest.kind, manifest.encoder, form=manifest.training.get("form", ""), start=start
        )
    if design.kind == "multitask":
        return replace(design, corpus=[text.analysis for text in load_corpus("train", job.corpus)])
    if design.kind == "baseline":
        return design
    analyzer = open_analyzer(job.ntc)
    if analyzer.manifest.encoder != design.encoder:
        raise UserError(
            f"The analyzer is built on {analyzer.manifest.encoder}, not {design.encoder}. "
            "Run `train ntc` with this --encoder and give its folder as --ntc."
        )
    return replace(design, analyzer=analyzer)


def _adjusted(recipe: Recipe, job: Job) -> Recipe:
    seed = recipe.seed if job.seed is None else job.seed
    return replace(recipe, epochs=job.epochs or recipe.epochs, seed=seed)


def _with_rehearsal(questions: Sequence[Question], encoder: str) -> list[Question]:
    """Mostly answerable questions, and a sample of public ones to keep old skills from fading."""
    rng = random.Random(0)
    answerable = [question for question in questions if question.answers]
    others = [question for question in questions if not question.answers]
    public = [*_tidy_cmrc(encoder), *read_squad(fetch(DRCD_DEV))]
    return [
        *answerable,
        *rng.sample(others, min(len(others), len(answerable) * 3 // 4)),
        *rng.sample(public, _REHEARSED),
    ]


def _tidy_cmrc(encoder: str) -> list[Question]:
    questions, tokenizer = read_squad(fetch(CMRC_TRAIN)), load_tokenizer(encoder)
    sentences = {
        p: Sentences.of(p, tokenizer) for p in {question.passage for question in questions}
    }
    return [tidied(question, sentences[question.passage]) for question in questions]
