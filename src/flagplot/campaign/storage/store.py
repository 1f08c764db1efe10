"""The campaign file: one SQLite database, whole by itself whenever no write is under way."""

import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from flagplot.campaign.storage.schema import APPLICATION_ID, DEFINITIONS, MIGRATIONS, fits
from flagplot.kernel import FlagplotError

T = TypeVar("T")

PATIENCE = 20.0
# EXTRA is FULL, and also syncs the folder once the rollback journal is deleted.
_DURABLE = ("synchronous = EXTRA", "fullfsync = ON")
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk failed, or is full",
    sqlite3.SQLITE_BUSY: "another program is holding it; try again",
    sqlite3.SQLITE_READONLY: "it is read-only, or was moved while open",
    sqlite3.SQLITE_CANTOPEN: "its folder is missing, read-only or full",
}


class CampaignFileError(FlagplotError):
    """A campaign file is missing, foreign, too new or damaged, or cannot be written."""


class Unreadable(CampaignFileError):
    """Neither waiting nor a newer Flagplot will help: it takes a backup."""


class Damaged(Unreadable):
    def __init__(self, name: object, cause: object) -> None:
        super().__init__(f"{name} is damaged: {cause}. It has been left as it is; open a backup instead.")


def _connect(where: str) -> sqlite3.Connection:
    return sqlite3.connect(where, timeout=PATIENCE, isolation_level=None, check_same_thread=False, uri=True)


class Store:
    """One connection, shared between threads under a lock. `commits` counts its own writes."""

    def __init__(self, connection: sqlite3.Connection, name: str) -> None:
        self.name = name
        self.commits = 0
        self._db = connection
        self._lock = threading.RLock()
        self._writer: int | None = None
        self._closed = False

    @classmethod
    def in_memory(cls) -> "Store":
        store = cls(_connect(":memory:"), "The campaign")
        store._migrate()
        return store

    @classmethod
    def open(cls, path: Path, name: str = "") -> "Store":
        """`name` is what errors call the file, if not by its path."""
        name = name or str(path)
        if not os.path.isfile(path):
            raise Unreadable(f"There is no campaign file at {name}.")
        try:
            # Not Path.as_uri, whose form for a Windows share, file://server/share, SQLite refuses.
            store = cls(_connect(f"file:{quote(os.fsencode(path.resolve()))}?mode=rw"), name)
        except sqlite3.Error as error:
            raise CampaignFileError(f"{name} cannot be opened: {error}.") from error
        try:
            store._admit()
        except BaseException:
            store.close()
            raise
        return store

    def _admit(self) -> None:
        for pragma in ("trusted_schema = OFF", "cell_size_check = ON", *_DURABLE):
            self.rows(f"PRAGMA {pragma}")
        with self.reading():
            if self.one("PRAGMA application_id") != APPLICATION_ID:
                raise Unreadable(f"{self.name} is not a Flagplot campaign.")
            found = self._format()
            if found < 1 or not fits(self.rows(DEFINITIONS), found):
                raise Damaged(self.name, f"its tables are not those of format {found}")
        # Another program may have switched to a write-ahead log, which keeps the latest entries elsewhere.
        if self.one("PRAGMA journal_mode") == "wal":
            self.rows("PRAGMA journal_mode = DELETE")
        if found < len(MIGRATIONS):
            self._migrate()

    def _format(self) -> int:
        found: int = self.one("PRAGMA user_version")
        if found > len(MIGRATIONS):
            raise CampaignFileError(
                f"{self.name} is in format {found}, and this Flagplot reads up to format {len(MIGRATIONS)}. "
                "Install a newer Flagplot. The file has not been touched."
            )
        return found

    def _migrate(self) -> None:
        with self.writing():
            for statements in MIGRATIONS[self._format() :]:
                for statement in statements:
                    self.rows(statement)
            self.rows(f"PRAGMA application_id = {APPLICATION_ID}")
            self.rows(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._db.close()

    def _unusable(self, cause: str) -> CampaignFileError:
        return CampaignFileError(f"{self.name} cannot be used: {cause}. Nothing has changed.")

    def _explained(self, error: sqlite3.Error) -> CampaignFileError:
        if _code(error) == sqlite3.SQLITE_NOTADB:
            return Unreadable(f"{self.name} is not a Flagplot campaign.")
        cause = "it has just been closed; try again" if self._closed else _CAUSES.get(_code(error))
        return self._unusable(cause) if cause else Damaged(self.name, error)

    @property
    def _in_transaction(self) -> bool:
        return not self._closed and self._db.in_transaction

    @property
    def is_writing(self) -> bool:
        """Whether this thread is inside `writing`."""
        return self._writer == threading.get_ident()

    def rows(self, statement: str, *values: object) -> list[Any]:
        """Run a statement to its end, so that no reader stays open to block a writer."""
        with self._lock:
            # SQLite rolls back by itself on some errors, and would then commit each statement on its own.
            if self._writer and not self._in_transaction:
                raise self._unusable(_CAUSES[sqlite3.SQLITE_IOERR])
            try:
                return self._db.execute(statement, values).fetchall()
            except sqlite3.Error as error:
                raise self._explained(error) from error

    def one(self, statement: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(statement, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def _transaction(self, begin: str, end: str = "COMMIT", *undo: str) -> Iterator[None]:
        try:
            self.rows(begin)
            yield
            self.rows(end)
        except BaseException:
            for statement in undo or ["ROLLBACK"]:
                if self._in_transaction:
                    self.rows(statement)
            raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Reads that see one moment. Keep it short: it holds up every writer."""
        with self._lock:
            if self._in_transaction or self._writer:
                yield
            else:
                with self._transaction("BEGIN"):
                    yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Each block is all or nothing, and all are on the disk by the time the outermost ends."""
        with self._lock:
            if self._writer:
                with self._transaction("SAVEPOINT part", "RELEASE part", "ROLLBACK TO part", "RELEASE part"):
                    yield
                return
            with self._transaction("BEGIN IMMEDIATE"):
                self._writer = threading.get_ident()
                try:
                    yield
                finally:
                    self._writer = None
            self.commits += 1

    def stamp(self) -> tuple[int, int]:
        """Changes whenever a write is committed, by this program or another."""
        with self._lock:
            return self.one("PRAGMA data_version"), self.commits

    def decode(self, body: str | bytes, kind: type[T]) -> T:
        try:
            return msgspec.json.decode(body, type=kind)
        except (msgspec.DecodeError, TypeError, UnicodeError, RecursionError) as error:
            raise Damaged(self.name, f"a record cannot be read ({error})") from error

    def get_record(self, name: str, kind: type[T]) -> T:
        """A record that stands outside the journal and its rewinds, or a blank one."""
        body = self.one("SELECT body FROM papers WHERE name = ?", name)
        return kind() if body is None else self.decode(body, kind)

    def put_record(self, name: str, paper: object) -> None:
        """Store such a record, or with None remove it."""
        with self.writing():
            if paper is None:
                self.rows("DELETE FROM papers WHERE name = ?", name)
            else:
                self.rows("REPLACE INTO papers VALUES (?, ?)", name, msgspec.json.encode(paper).decode())

    def take_all(self, other: "Store") -> None:
        """Replace every row with the other store's."""
        with self.writing():
            for (table,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'"):
                if not table.startswith("sqlite_"):
                    self.rows(f"DELETE FROM {table}")
                    for row in other.rows(f"SELECT * FROM {table}"):
                        self.rows(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)

    def fork(self) -> "Store":
        """A copy in memory, of one moment."""
        # Python's backup waits for ever on a source that is locked, so the lock is taken first.
        with self.reading():
            self.one("SELECT count(*) FROM sqlite_master")
            if self._writer:
                copy = Store.in_memory()
                copy.take_all(self)
            else:
                copy = Store(_connect(":memory:"), self.name)
                try:
                    self._db.backup(copy._db)
                except sqlite3.Error as error:
                    raise self._explained(error) from error
        copy.name = self.name
        return copy

    def save_as(self, path: Path) -> None:
        """Write a whole, consistent copy to a new file, which appears complete or not at all."""
        draft = path.parent / f".{secrets.token_hex(6)}.part"
        try:
            # By way of memory, so that no writer waits for a slow disk.
            with closing(self.fork()) as copy, closing(sqlite3.connect(draft)) as target:
                for pragma in (*_DURABLE, "journal_mode = OFF"):
                    target.execute(f"PRAGMA {pragma}")
                copy._db.backup(target)
            _place_new(draft, path)
        except FileExistsError:
            raise CampaignFileError(f"{path} already exists, and is never overwritten.") from None
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or _CAUSES.get(_code(error), error)
            cause = cause if path.parent.is_dir() else f"there is no folder {path.parent}"
            raise CampaignFileError(f"{path} cannot be written: {cause}.") from error
        finally:
            with suppress(OSError):
                draft.unlink()


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def rollback_journal(path: Path) -> Path:
    """Where SQLite keeps what it needs to undo an unfinished write. It belongs with its own file alone."""
    return Path(f"{path}-journal")


def _place_new(draft: Path, path: Path) -> None:
    """Give a finished file its name, unless that name is taken."""
    if not path.exists() and rollback_journal(path).exists():
        raise CampaignFileError(
            f"{rollback_journal(path)} is left from an earlier file of that name, and would spoil this one. "
            "Put it beside that file, or choose another name."
        )
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # Memory sticks have no hard links.
        path.touch(exist_ok=False)
        draft.replace(path)
    else:
        draft.unlink()
    # Windows and some network drives cannot sync a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
