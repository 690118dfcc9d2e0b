"""A library's SQLite file. A write is one transaction, so a kill or a full disk loses nothing."""

import hashlib
import json
import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ntc.corpus import from_record, to_record
from ntc.encoder.batches import Array
from ntc.errors import UserError
from ntc.span import Span
from ntc.structure import Analysis
from qa.passage import GivenHead, Passage
from qa.retrieval.lexical import hash_terms

FORMAT_VERSION = 1
_BUSY_SECONDS = 120
# Paths are bytes because a file's name need not be valid Unicode. Vectors and analyses are keyed
# by the text's digest, so an edited file keeps those of its unchanged passages.
_SCHEMA = (
    "CREATE TABLE places (path BLOB PRIMARY KEY, included INTEGER NOT NULL)",
    """CREATE TABLE documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT, path BLOB UNIQUE NOT NULL,
        source TEXT NOT NULL, stamp TEXT NOT NULL)""",
    """CREATE TABLE passages (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        digest BLOB NOT NULL, location TEXT NOT NULL, given TEXT NOT NULL,
        text TEXT NOT NULL, terms BLOB NOT NULL)""",
    "CREATE TABLE vectors (digest BLOB, model TEXT, data BLOB, PRIMARY KEY (digest, model))",
    "CREATE TABLE analyses (digest BLOB, model TEXT, data TEXT, PRIMARY KEY (digest, model))",
    "CREATE TABLE revision (number INTEGER NOT NULL)",
    "INSERT INTO revision VALUES (0)",
    "CREATE INDEX passages_by_document ON passages (document)",
    "CREATE INDEX passages_by_digest ON passages (digest)",
    "CREATE INDEX documents_by_source ON documents (source)",
    f"PRAGMA user_version = {FORMAT_VERSION}",
)
_WITHOUT_VECTORS = "digest NOT IN (SELECT digest FROM vectors WHERE model = ?)"


@dataclass(frozen=True)
class Document:
    path: Path
    source: str
    stamp: str
    """Changes when the file does."""
    passages: int


class Store:
    def __init__(self, file: Path | None) -> None:
        """Opens or creates `file`; None keeps everything in memory."""
        self._file = file
        self._lock = threading.RLock()
        with self._explained():
            self._connection = sqlite3.connect(
                file or ":memory:",
                timeout=_BUSY_SECONDS,
                isolation_level=None,
                check_same_thread=False,
            )
        self._query("PRAGMA foreign_keys = ON")
        self._query("PRAGMA secure_delete = ON")
        if not self._version():
            with self.transaction(write=True):
                for statement in () if self._version() else _SCHEMA:
                    self._query(statement)
        if (version := self._version()) > FORMAT_VERSION:
            raise UserError(
                f"{file} has format {version}, but this ntcqa reads up to {FORMAT_VERSION}. "
                "Upgrade ntcqa."
            )

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[None]:
        """Everything inside sees one state of the library, and is stored whole or not at all."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            with self._connection:
                yield

    def revision(self) -> int:
        """Changes whenever the passages do, in this process or another."""
        return int(self._query("SELECT number FROM revision")[0][0])

    def places(self) -> dict[Path, bool]:
        """The files and folders that were added (True), or removed from an added folder."""
        rows = self._query("SELECT path, included FROM places")
        return {Path(os.fsdecode(path)): bool(included) for path, included in rows}

    def set_places(self, places: dict[Path, bool]) -> None:
        with self.transaction(write=True):
            self._query("DELETE FROM places")
            for path, included in places.items():
                self._query("INSERT INTO places VALUES (?, ?)", os.fsencode(path), included)

    def documents(self) -> list[Document]:
        rows = self._query(
            "SELECT path, source, stamp, (SELECT count(*) FROM passages WHERE document = d.id) "
            "FROM documents d ORDER BY source"
        )
        return [Document(Path(os.fsdecode(path)), *rest) for path, *rest in rows]

    def put(self, path: Path, source: str, stamp: str, passages: Sequence[Passage]) -> None:
        """Stores a document in place of any earlier one from `path`."""
        terms = [hash_terms(f"{Path(source).stem}\n{passage.text}") for passage in passages]
        with self.transaction(write=True):
            stale = self._delete(path)
            if self._query("SELECT 1 FROM documents WHERE source = ?", source):
                source = str(path)
            ((document,),) = self._query(
                "INSERT INTO documents VALUES (NULL, ?, ?, ?) RETURNING id",
                os.fsencode(path), _storable(source), stamp,
            )  # fmt: skip
            for passage, hashes in zip(passages, terms, strict=True):
                self._query(
                    "INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                    document, _digest(passage.text), _storable(passage.location),
                    json.dumps(passage.given), _storable(passage.text), hashes.tobytes(),
                )  # fmt: skip
            self._forget(stale)

    def delete(self, paths: Iterable[Path]) -> None:
        with self.transaction(write=True):
            self._forget([digest for path in paths for digest in self._delete(path)])

    def passage(self, id_: int) -> Passage:
        ((text, source, location, given),) = self._query(
            "SELECT text, source, location, given FROM passages p "
            "JOIN documents d ON d.id = document WHERE p.id = ?",
            id_,
        )
        heads = tuple(GivenHead(Span(*head), Span(*scope)) for head, scope in json.loads(given))
        return Passage(text, source, location, heads)

    def size(self) -> tuple[int, int]:
        """The numbers of passages and of characters."""
        ((passages, characters),) = self._query(
            "SELECT count(*), total(length(text)) FROM passages"
        )
        return passages, int(characters)

    def terms(self) -> dict[int, Array]:
        rows = self._query("SELECT id, terms FROM passages ORDER BY id")
        return {id_: np.frombuffer(terms, "<u4") for id_, terms in rows}

    def lacks_vectors(self, model: str) -> bool:
        return bool(self._query(f"SELECT 1 FROM passages WHERE {_WITHOUT_VECTORS} LIMIT 1", model))

    def texts_without_vectors(self, model: str) -> list[str]:
        sql = f"SELECT text FROM passages WHERE {_WITHOUT_VECTORS} GROUP BY digest ORDER BY id"
        return [text for (text,) in self._query(sql, model)]

    def vectors(self, model: str, width: int, ids: Sequence[int] = ()) -> Iterator[Array]:
        """The vectors of these passages, or of all, by rising id. Call it inside a transaction."""
        among = f"AND id IN ({','.join('?' * len(ids))})" if ids else ""
        rows = self._connection.execute(
            "SELECT data FROM passages CROSS JOIN vectors USING (digest) "
            f"WHERE model = ? {among} ORDER BY id",
            [model, *ids],
        )
        return (np.frombuffer(data, "<f2").reshape(-1, width) for (data,) in rows)

    def put_vectors(self, model: str, texts: Sequence[str], vectors: Sequence[Array]) -> None:
        with self.transaction(write=True):
            for text, each in zip(texts, vectors, strict=True):
                self._keep("vectors", text, model, each.astype("<f2").tobytes())

    def analysis(self, model: str, text: str) -> Analysis | None:
        sql = "SELECT data FROM analyses WHERE digest = ? AND model = ?"
        rows = self._query(sql, _digest(text), model)
        return from_record({"text": text, "clauses": json.loads(rows[0][0])}) if rows else None

    def put_analysis(self, model: str, analysis: Analysis) -> None:
        self._keep("analyses", analysis.text, model, json.dumps(to_record(analysis)["clauses"]))

    def _keep(self, table: str, text: str, model: str, data: bytes | str) -> None:
        """Caches `data`, unless the passage was removed while it was being computed."""
        self._query(
            f"INSERT OR IGNORE INTO {table} "
            "SELECT digest, ?, ? FROM passages WHERE digest = ? LIMIT 1",
            model, data, _digest(text),
        )  # fmt: skip

    def _delete(self, path: Path) -> list[bytes]:
        """Deletes a document and returns its passages' digests."""
        digests = self._query(
            "SELECT digest FROM passages JOIN documents d ON d.id = document WHERE path = ?",
            os.fsencode(path),
        )
        self._query("DELETE FROM documents WHERE path = ?", os.fsencode(path))
        self._query("UPDATE revision SET number = number + 1")
        return [digest for (digest,) in digests]

    def _forget(self, digests: Iterable[bytes]) -> None:
        """Deletes what was computed from texts that no passage has any more."""
        for digest in digests:
            if not self._query("SELECT 1 FROM passages WHERE digest = ? LIMIT 1", digest):
                for table in ("vectors", "analyses"):
                    self._query(f"DELETE FROM {table} WHERE digest = ?", digest)

    def _version(self) -> int:
        return int(self._query("PRAGMA user_version")[0][0])

    def _query(self, sql: str, *values: object) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            raise UserError(
                f"Cannot use the library {self._file}: {error}. "
                "Check the disk's space and the file's permissions, then try again.",
                f"无法使用文档库 {self._file}（{error}）。请检查磁盘空间和文件权限后重试。",
            ) from error


def _storable(text: str) -> str:
    """SQLite refuses lone surrogates; each becomes one question mark, so no offset moves."""
    return text.encode(errors="replace").decode()


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()[:16]
