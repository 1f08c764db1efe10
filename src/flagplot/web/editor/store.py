"""The scenarios being edited, each with its latest versions, in one SQLite file beside the campaigns."""

import hashlib
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from flagplot.kernel import FlagplotError
from flagplot.web.editor.document import Document

FILE = "scenarios.sqlite"
UNDO_STEPS = 200
_SCHEMA = """
CREATE TABLE IF NOT EXISTS scenario (
    id INTEGER PRIMARY KEY AUTOINCREMENT, title TEXT, version INTEGER, changes INTEGER, discarded INTEGER,
    saved TEXT);
CREATE TABLE IF NOT EXISTS version (
    scenario INTEGER, number INTEGER, document BLOB, PRIMARY KEY (scenario, number));
CREATE TABLE IF NOT EXISTS picture (key TEXT PRIMARY KEY, data BLOB);
"""


class Listing(NamedTuple):
    id: int
    title: str
    discarded: bool
    saved: str


class Saved(NamedTuple):
    """`changes` counts every edit and undo, so that a window can tell that it is behind."""

    id: int
    document: Document
    changes: int
    can_undo: bool
    can_redo: bool


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute

    def listings(self) -> list[Listing]:
        rows = self._run("SELECT id, title, discarded, saved FROM scenario ORDER BY saved DESC")
        return [Listing(*row) for row in rows]

    def create(self, document: Document) -> int:
        number = self._run("INSERT INTO scenario VALUES (NULL, '', 0, 0, 0, '')").lastrowid
        assert number
        self.save(number, document)
        return number

    def load(self, number: int) -> Saved:
        version, changes = self._position(number)
        query = "SELECT document FROM version WHERE scenario = ? AND number = ?"
        [packed] = self._run(query, (number, version)).fetchone()
        query = "SELECT min(number), max(number) FROM version WHERE scenario = ?"
        first, last = self._run(query, (number,)).fetchone()
        document = msgspec.json.decode(zlib.decompress(packed), type=Document)
        return Saved(number, document, changes, version > first, version < last)

    def save(self, number: int, document: Document) -> None:
        version = self._position(number)[0] + 1
        self._run(
            "DELETE FROM version WHERE scenario = ? AND number NOT BETWEEN ? AND ?",
            (number, version - UNDO_STEPS, version - 1),
        )
        packed = zlib.compress(msgspec.json.encode(document), 1)
        self._run("INSERT INTO version VALUES (?, ?, ?)", (number, version, packed))
        self.step(number, 1)

    def step(self, number: int, by: int) -> None:
        """Undo with -1, and redo with 1, if there is such a version."""
        self._run(
            """UPDATE scenario SET version = version + :by, changes = changes + 1 WHERE id = :id
            AND version + :by IN (SELECT number FROM version WHERE scenario = :id)""",
            {"id": number, "by": by},
        )
        title = str(self.load(number).document.data.get("title", ""))
        now = datetime.now(UTC).isoformat()
        self._run("UPDATE scenario SET title = ?, saved = ? WHERE id = ?", (title, now, number))

    def discard(self, number: int, discarded: bool) -> None:
        self._position(number)
        self._run("UPDATE scenario SET discarded = ? WHERE id = ?", (discarded, number))

    def keep_picture(self, data: bytes) -> str:
        key = hashlib.sha256(data).hexdigest()[:24]
        self._run("INSERT OR IGNORE INTO picture VALUES (?, ?)", (key, data))
        return key

    def picture(self, document: Document) -> bytes:
        key = document.data["map"].get("picture", {}).get("file")
        found = self._run("SELECT data FROM picture WHERE key = ?", (key,)).fetchone()
        return found[0] if found else b""

    def _position(self, number: int) -> tuple[int, int]:
        query = "SELECT version, changes FROM scenario WHERE id = ?"
        if not (found := self._run(query, (str(number),)).fetchone()):
            raise FlagplotError("There is no such scenario here.")
        return found[0], found[1]


@contextmanager
def opened(folder: Path) -> Iterator[Store]:
    """The store in one transaction, which nobody else has meanwhile."""
    try:
        with closing(sqlite3.connect(folder / FILE, timeout=30)) as connection, connection:
            connection.executescript(f"BEGIN IMMEDIATE; {_SCHEMA}")
            yield Store(connection)
    except sqlite3.DatabaseError as error:
        raise FlagplotError(f"The editor cannot use {FILE} in the campaigns' folder: {error}.") from None


def listings(folder: Path) -> list[Listing]:
    if not (folder / FILE).exists():
        return []
    with opened(folder) as store:
        return store.listings()
