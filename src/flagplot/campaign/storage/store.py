"""The campaign file: one SQLite database, whole by itself whenever no write is under way."""

import errno
import os
import secrets
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import msgspec

from flagplot.campaign.storage.file_watch import FileWatch
from flagplot.campaign.storage.schema import APPLICATION_ID, DEFINITIONS, MIGRATIONS, fits
from flagplot.kernel import FlagplotError

T = TypeVar("T")

LOCK_TIMEOUT = 20.0
# EXTRA is FULL, and also syncs the folder once the rollback journal is deleted.
_DURABLE = ("synchronous = EXTRA", "fullfsync = ON")
TOO_MANY_FILES = "this computer has too many files and connections open; try again in a moment"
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
    """A file so damaged that only a backup will help."""


class Damaged(Unreadable):
    def __init__(self, name: object, cause: object) -> None:
        super().__init__(f"{name} is damaged: {cause}. It has been left as it is; open a backup instead.")


_short_timeout: ContextVar[float | None] = ContextVar("short_timeout", default=None)


@contextmanager
def waiting_at_most(seconds: float) -> Iterator[None]:
    """Give up soon on a file that is locked, for work that has other campaigns to see to."""
    token = _short_timeout.set(seconds)
    try:
        yield
    finally:
        _short_timeout.reset(token)


def _connect(where: str) -> sqlite3.Connection:
    return sqlite3.connect(
        where, timeout=LOCK_TIMEOUT, isolation_level=None, check_same_thread=False, uri=True
    )


class Store:
    """One connection, shared between threads under a lock. `commits` counts its own writes.

    A file's connection is made again when it is next needed, after `release` or another program's change.
    """

    def __init__(self, name: str, path: Path | None = None) -> None:
        self.name, self.path = name, path
        self.commits = 0
        self.last_used = 0.0
        self._watch = FileWatch(path) if path else None
        self._connection = None if path else _connect(":memory:")
        self._connected_at = 0
        self._timeout = LOCK_TIMEOUT
        self._lock = threading.RLock()
        self._depth = 0
        self._writer: int | None = None
        self._closed = False

    @classmethod
    def in_memory(cls) -> "Store":
        store = cls("The campaign")
        store.migrate()
        return store

    @classmethod
    def open(cls, path: Path, name: str = "") -> "Store":
        """`name` is what errors call the file, if not by its path."""
        if not os.path.isfile(path):
            raise Unreadable(f"There is no campaign file at {name or path}.")
        store = cls(name or str(path), path.resolve())
        with store._connected():
            return store

    @property
    def outside_changes(self) -> int:
        """How often another program has been seen to change the file."""
        return self._watch.changes if self._watch else 0

    @property
    def holds_file(self) -> bool:
        return bool(self._watch and self._connection)

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """The lock, and a connection to the file as it now is."""
        short = _short_timeout.get()
        if not self._lock.acquire(timeout=short or -1):
            raise self._unusable("it is busy; try again")
        self._depth += 1
        try:
            if self._closed:
                raise self._unusable("it has just been closed; try again")
            if self._watch and self._depth == 1:
                self._reconnect(self._watch, short or LOCK_TIMEOUT)
            assert self._connection
            yield self._connection
        except sqlite3.Error as error:
            raise self._explained(error) from error
        finally:
            self._depth -= 1
            self.last_used = time.monotonic()
            self._lock.release()

    def _reconnect(self, watch: FileWatch, timeout: float) -> None:
        # SQLite would miss a copy made over the file, if it had had as many writes, and a change of mode.
        if watch.look() != self._connected_at and watch.path.exists():
            self._disconnect()
        if fresh := not self._connection:
            self._connected_at, self._timeout = watch.changes, LOCK_TIMEOUT
            # Not Path.as_uri, whose form for a Windows share, file://server/share, SQLite refuses.
            self._connection = _connect(f"file:{quote(os.fsencode(watch.path))}?mode=rw")
        if timeout != self._timeout:
            self._timeout = timeout
            self.rows(f"PRAGMA busy_timeout = {round(1000 * timeout)}")
        if fresh:
            try:
                self._validate()
            except BaseException:
                self._disconnect()
                raise

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def release(self) -> None:
        """Let go of the file until it is next needed, unless it is in use."""
        if self._watch and self._lock.acquire(blocking=False):
            if not self._depth:
                self._disconnect()
            self._lock.release()

    def _validate(self) -> None:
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
        # Steps that change no table wait for the first new entry, so that reading a file never writes to it.
        if any(MIGRATIONS[found:]):
            self.migrate()

    def _format(self) -> int:
        found: int = self.one("PRAGMA user_version")
        if found > len(MIGRATIONS):
            raise CampaignFileError(
                f"{self.name} is in format {found}, and this Flagplot reads up to format {len(MIGRATIONS)}. "
                "Install a newer Flagplot. The file has not been touched."
            )
        return found

    def migrate(self) -> None:
        """Bring the file to today's format."""
        with self.writing():
            if (found := self._format()) == len(MIGRATIONS):
                return
            for statements in MIGRATIONS[found:]:
                for statement in statements:
                    self.rows(statement)
            self.rows(f"PRAGMA application_id = {APPLICATION_ID}")
            self.rows(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._disconnect()

    def _unusable(self, cause: str) -> CampaignFileError:
        return CampaignFileError(f"{self.name} cannot be used: {cause}. Nothing has changed.")

    def _explained(self, error: sqlite3.Error) -> CampaignFileError:
        if _code(error) == sqlite3.SQLITE_NOTADB:
            return Unreadable(f"{self.name} is not a Flagplot campaign.")
        cause = _cause(error)
        return self._unusable(cause) if cause else Damaged(self.name, error)

    @property
    def _in_transaction(self) -> bool:
        return bool(self._connection and self._connection.in_transaction)

    @property
    def is_writing(self) -> bool:
        """Whether this thread is inside `writing`."""
        return self._writer == threading.get_ident()

    def rows(self, statement: str, *values: object) -> list[Any]:
        """Run a statement to its end, so that no reader stays open to block a writer."""
        with self._connected() as connection:
            # SQLite rolls back by itself on some errors, and would then commit each statement on its own.
            if self._writer and not self._in_transaction:
                raise self._unusable(_CAUSES[sqlite3.SQLITE_IOERR])
            return connection.execute(statement, values).fetchall()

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
        """A read transaction. Keep it short, since it blocks every writer."""
        with self._connected():
            if self._in_transaction or self._writer:
                yield
            else:
                with self._transaction("BEGIN"):
                    yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A write transaction. Nested ones are each all or nothing, and are synced with the outermost."""
        with self._connected():
            if self._writer:
                with self._transaction("SAVEPOINT part", "RELEASE part", "ROLLBACK TO part", "RELEASE part"):
                    yield
                return
            try:
                with self._transaction("BEGIN IMMEDIATE"):
                    self._writer = threading.get_ident()
                    try:
                        yield
                    finally:
                        self._writer = None
            finally:
                if self._watch:
                    self._watch.accept()
            self.commits += 1

    def stamp(self) -> object:
        """A value that changes with any program's write. It opens no file and waits for no lock."""
        return self.commits, self._watch.stamp() if self._watch else None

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
            self.migrate()
            for (table,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'"):
                if not table.startswith("sqlite_"):
                    self.rows(f"DELETE FROM {table}")
                    for row in other.rows(f"SELECT * FROM {table}"):
                        self.rows(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)

    def fork(self) -> "Store":
        """A copy in memory, of one moment."""
        # Python's backup waits for ever on a source that is locked, so the lock is taken first.
        with self._connected() as source, self.reading():
            self.one("SELECT count(*) FROM sqlite_master")
            if self._writer:
                copy = Store.in_memory()
                copy.take_all(self)
            else:
                copy = Store(self.name)
                with copy._connected() as target:
                    source.backup(target)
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
                assert copy._connection
                copy._connection.backup(target)
            _place_new(draft, path)
        except FileExistsError:
            raise CampaignFileError(f"{path} already exists, and is never overwritten.") from None
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or _cause(error) or error
            cause = cause if path.parent.is_dir() else f"there is no folder {path.parent}"
            raise CampaignFileError(f"{path} cannot be written: {cause}.") from error
        finally:
            with suppress(OSError):
                draft.unlink()


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: Exception) -> str | None:
    if _code(error) == sqlite3.SQLITE_CANTOPEN:
        # SQLite does not say why, so see whether any file at all can be opened.
        try:
            os.close(os.open(os.devnull, os.O_RDONLY))
        except OSError as why:
            if why.errno in (errno.EMFILE, errno.ENFILE):
                return TOO_MANY_FILES
    return _CAUSES.get(_code(error))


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
