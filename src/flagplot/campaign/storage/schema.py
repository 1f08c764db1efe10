"""The tables of a campaign file, format by format."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from itertools import chain

APPLICATION_ID = int.from_bytes(b"FLAG")
# The statements that bring a file from each format to the next. Released ones never change.
MIGRATIONS: list[Sequence[str]] = [
    (
        "CREATE TABLE journal (entry INTEGER PRIMARY KEY, body TEXT NOT NULL, hash TEXT NOT NULL)",
        "CREATE TABLE checkpoints (entry INTEGER PRIMARY KEY, body BLOB NOT NULL)",
        "CREATE TABLE scenarios (hash TEXT PRIMARY KEY, body TEXT NOT NULL)",
        "CREATE TABLE secrets (number INTEGER PRIMARY KEY, secret TEXT NOT NULL)",
        """CREATE TABLE hearings (seat TEXT, entry INTEGER, events INTEGER NOT NULL, moved INTEGER NOT NULL,
           PRIMARY KEY (seat, entry)) WITHOUT ROWID""",
        "CREATE TABLE links (hash TEXT PRIMARY KEY, seat TEXT NOT NULL, body TEXT NOT NULL)",
        "CREATE TABLE receipts (seat TEXT, request TEXT, PRIMARY KEY (seat, request)) WITHOUT ROWID",
        "CREATE TABLE messages (number INTEGER PRIMARY KEY, body TEXT NOT NULL)",
        "CREATE TABLE papers (name TEXT PRIMARY KEY, body TEXT NOT NULL)",
    ),
    # Format 2 has the same tables, and more kinds of field and part in its entries.
    (),
]
# SQLite's own statistics are left out: a database viewer may add them, and they do no harm.
DEFINITIONS = "SELECT sql FROM sqlite_master WHERE sql NOT GLOB 'CREATE TABLE sqlite_stat[1-4](*'"


def _words(rows: Sequence[Sequence[object]]) -> set[str]:
    return {" ".join(str(sql).split()) for (sql,) in rows}


@cache
def _tables_made_by(*statements: str) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in statements:
            model.execute(statement)
        return _words(model.execute(DEFINITIONS).fetchall())


def fits(definitions: Sequence[Sequence[object]], version: int) -> bool:
    """Whether these are a format's tables and no more. A stranger's trigger or view would run as our own."""
    return _words(definitions) == _tables_made_by(*chain(*MIGRATIONS[:version]))
