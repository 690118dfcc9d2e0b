"""A collection of documents to ask about, on disk or in memory. It never changes users' files."""

import logging
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from platformdirs import user_data_path
from tqdm import tqdm

from ntc.errors import UserError
from ntc.structure import Analysis
from qa.documents import find_documents, passages_of, read_document
from qa.retrieval.dense import EMBEDDER, Embedder
from qa.retrieval.search import ALWAYS_READ, PASSAGES_FOUND, Hit, Index
from qa.retrieval.store import Document, Store

FILE_NAME = "library.sqlite"
_COPIES = ".uploads"
# A few seconds of embedding: the most that is worth spending on a collection that is not kept.
_EMBEDDED_UNKEPT = 50_000
_PASSAGES_AT_ONCE = 32

logger = logging.getLogger(__name__)


@dataclass
class Changes:
    """What `add` or `sync` did."""

    read: int = 0
    unchanged: int = 0
    removed: int = 0
    errors: list[UserError] = field(default_factory=list)


def default_folder() -> Path:
    return user_data_path("ntcqa", appauthor=False) / "library"


class Library:
    def __init__(self, store: Store, folder: Path | None = None) -> None:
        self.folder = folder
        self._store = store
        self._index: Index | None = None

    @classmethod
    def open(cls, folder: str | Path | None = None, create: bool = True) -> Self:
        """The library in `folder`, or the user's default one."""
        folder = Path(folder or default_folder()).expanduser()
        if not create and not (folder / FILE_NAME).exists():
            raise UserError(f"There is no library in {folder}. Name files, or run `library add`.")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(
                f"Cannot make {folder}: {error.strerror}. Name another folder."
            ) from error
        return cls(Store(folder / FILE_NAME), folder)

    @classmethod
    def of(
        cls, *paths: str | Path, text: str = "", without: Iterable[Path] = ()
    ) -> tuple[Self, list[UserError]]:
        """A library in memory with these files and this text, and the files' errors."""
        library = cls(Store(None))
        skipped = {path.resolve() for path in without}
        found = find_documents(Path(path).expanduser() for path in paths)
        errors = library._read(
            [f for f in found if f[0].resolve() not in skipped], Changes()
        ).errors
        if text.strip():
            library._store.put(Path(), "", "", passages_of(text))
        if library._store.size()[1] <= _EMBEDDED_UNKEPT:
            library.embed()
        elif paths:
            logger.warning("Searching by words alone. `library add` also searches by meaning.")
        return library, errors

    def add(self, *paths: str | Path, embed: bool = True) -> Changes:
        """Reads new and changed files. A file that cannot be read is reported, not raised."""
        added = [Path(path).expanduser().absolute() for path in paths]
        found = find_documents(added)
        self._mark([path.resolve() for path in added], included=True)
        changes = self._read(found, Changes())
        if embed:
            self.embed()
        return changes

    def add_copy(self, file: Path) -> None:
        """Keeps a copy of a passing file, such as an upload, in place of its namesake."""
        assert self.folder, "only a library on disk keeps copies"
        passages = read_document(file)
        copy = (self.folder / _COPIES / file.name).resolve()
        try:
            copy.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, copy)
        except OSError as error:
            raise UserError(
                f"Cannot keep {file.name}: {error.strerror}. Free some space.",
                f"无法保存 {file.name}，请检查磁盘空间。",
            ) from error
        self._store.put(copy, file.name, _stamp(copy), passages)

    def remove(self, *names: str | Path) -> int:
        """Forgets documents, given by path, folder or listed name. Returns how many there were."""
        documents, places = self.documents(), self._store.places()
        by_source = {document.source: document.path for document in documents}
        targets = []
        for name in names:
            target = Path(name).expanduser().resolve()
            if target not in places and not any(d.path.is_relative_to(target) for d in documents):
                if str(name) not in by_source:
                    raise UserError(f"{name} is not in the library. See `library list`.")
                target = by_source[str(name)]
            targets.append(target)
        removed = [d.path for d in documents if any(map(d.path.is_relative_to, targets))]
        with self._store.transaction(write=True):
            self._store.delete(removed)
            self._mark(targets, included=False)
        for path in removed:
            if self.folder and path.parent == (self.folder / _COPIES).resolve():
                path.unlink(missing_ok=True)
        return len(removed)

    def sync(self, embed: bool = True) -> Changes:
        """Catches up with what was added: new, changed and deleted files."""
        changes, places = Changes(), self._store.places()
        roots = [path for path, included in places.items() if included]
        # A missing folder may be a drive that is not plugged in, so its documents stay.
        present = [root for root in roots if root.exists()]
        for root in sorted(set(roots) - set(present)):
            changes.errors.append(
                UserError(f"{root} is missing; its text is kept. `library remove` drops it.")
            )
        gone = [
            document.path
            for document in self.documents()
            if any(map(document.path.is_relative_to, present)) and not document.path.exists()
        ]
        found = [
            each for each in find_documents(present) if _is_included(each[0].resolve(), places)
        ]
        self._read(found, changes)
        self._store.delete(gone)  # Last, so that a renamed file keeps its vectors and analyses.
        changes.removed = len(gone)
        if embed:
            self.embed()
        return changes

    def documents(self) -> list[Document]:
        return self._store.documents()

    def embed(self) -> None:
        """Fills in missing vectors. Meanwhile the library can be searched by words."""
        texts = self._store.texts_without_vectors(EMBEDDER)
        if not texts or self._store.size()[0] <= ALWAYS_READ:
            return
        embedder = Embedder.load()
        with tqdm(total=len(texts), desc="Embedding", unit=" passages", delay=2) as progress:
            for first in range(0, len(texts), _PASSAGES_AT_ONCE):
                some = texts[first : first + _PASSAGES_AT_ONCE]
                self._store.put_vectors(EMBEDDER, some, embedder.embed_passages(some))
                progress.update(len(some))

    def search(self, question: str, count: int = PASSAGES_FOUND) -> list[Hit]:
        with self._store.transaction():
            if self._index is None or self._index.revision != self._store.revision():
                self._index = Index(self._store)
            return self._index.search(question, count)

    def analysis(self, text: str, model: str, analyze: Callable[[str], Analysis]) -> Analysis:
        """The stored analysis of a passage, made by `analyze` when it is first needed."""
        if (analysis := self._store.analysis(model, text)) is None:
            analysis = analyze(text)
            with suppress(UserError):  # A read-only or full disk only means computing it again.
                self._store.put_analysis(model, analysis)
        return analysis

    def _read(self, found: Sequence[tuple[Path, str]], changes: Changes) -> Changes:
        stamps = {document.path: document.stamp for document in self.documents()}
        for path, source in tqdm(found, desc="Reading", unit=" files", delay=2):
            path, stamp = path.resolve(), _stamp(path)
            if stamps.get(path) == stamp:
                changes.unchanged += 1
                continue
            try:
                passages = read_document(path, source)
            except UserError as error:
                changes.errors.append(error)
                continue
            self._store.put(path, source, stamp, passages)
            changes.read += 1
        return changes

    def _mark(self, paths: Iterable[Path], included: bool) -> None:
        """Records what `sync` is to follow. A mark replaces those beneath it."""
        with self._store.transaction(write=True):
            places = self._store.places()
            for path in paths:
                if not path.is_file():
                    places = {p: mark for p, mark in places.items() if not p.is_relative_to(path)}
                places.pop(path, None)
                if _is_included(path, places) != included:
                    places[path] = included
            self._store.set_places(places)


def _is_included(path: Path, places: dict[Path, bool]) -> bool:
    """The mark on the path itself, or else on the nearest folder above it."""
    return next((places[above] for above in (path, *path.parents) if above in places), False)


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError:
        return ""  # Reading it will say why.
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
