"""The append-only, hash-chained journal, and the positions that its patches add up to."""

import hashlib
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec

from flagplot.campaign.engine.event_recorder import Change
from flagplot.campaign.storage.patch import Patch, difference, patched
from flagplot.campaign.storage.records import Action, Entry, Event, Position
from flagplot.campaign.storage.store import Damaged, Store
from flagplot.campaign.storage.views import Views
from flagplot.kernel import FlagplotError

CHECKPOINT_EVERY = 32
_PAGE = 32
_LARGEST_POSITION = 200_000_000


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def chain(previous: str, number: int, body: str) -> str:
    return digest(f"{previous}\n{number}\n{body}")


class _Patches(msgspec.Struct):
    patches: dict[str, Patch]


class _Act(msgspec.Struct):
    action: Action


class _Told(msgspec.Struct):
    events: list[Event]
    heard: dict[str, msgspec.Raw]


class Heard(NamedTuple):
    number: int
    entry: int
    event: Event


class _Tip(NamedTuple):
    """The cached last entry and position.

    `stored` is what the patches add up to. It lacks any field added since, which `position` has.
    """

    number: int
    hash: str
    position: Position
    stored: dict[str, bytes]


_held: ContextVar[dict["Journal", _Tip] | None] = ContextVar("held", default=None)


@contextmanager
def one_position() -> Iterator[None]:
    """Keep each campaign at the position first read, so that a page is not half of two turns.

    A write sees the latest position, and so does whatever is read after it.
    """
    token = _held.set({})
    try:
        yield
    finally:
        _held.reset(token)


class Journal:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._tip: _Tip | None = None
        self._told = lru_cache(64)(self._read_told)

    def __len__(self) -> int:
        return self.store.one("SELECT max(entry) FROM journal") or 0

    def tip(self) -> _Tip:
        """The last entry's number, its hash and the position after it, which is shared: never change it."""
        held = _held.get()
        if held is None:
            return self._latest()
        if self.store.is_writing:
            held.pop(self, None)
            return self._latest()
        if self not in held:
            held[self] = self._latest()
        return held[self]

    def _last_row(self) -> tuple[int, str]:
        for number, last in self.store.rows("SELECT entry, hash FROM journal ORDER BY entry DESC LIMIT 1"):
            return number, last
        raise Damaged(self.store.name, "its journal is empty")

    def _latest(self) -> _Tip:
        if (tip := self._tip) and tip[:2] == self._last_row():
            return tip
        with self.store.reading():
            number, last = self._last_row()
            if not self._tip or self._tip[:2] != (number, last):
                self._tip = _Tip(number, last, *self._read_position(number))
            return self._tip

    @property
    def identity(self) -> str:
        """A hash that all copies of a campaign share, and no other campaign has."""
        return digest(str(self.store.one("SELECT hash FROM journal WHERE entry = 1")))[:8]

    def require(self, number: int) -> None:
        if not 1 <= number <= len(self):
            raise FlagplotError(f"There is no entry {number}: the entries run from 1 to {len(self)}.")

    def bodies(self, first: int, last: int) -> Iterator[tuple[int, str]]:
        """Entries as stored, each checked against its hash."""
        previous = self.store.one("SELECT hash FROM journal WHERE entry = ?", first - 1) or ""
        for start in range(first, last + 1, _PAGE):
            stop = min(last, start + _PAGE - 1)
            found = self.store.rows("SELECT * FROM journal WHERE entry BETWEEN ? AND ?", start, stop)
            rows = {number: (body, stored) for number, body, stored in found}
            for number in range(start, stop + 1):
                if number not in rows:
                    raise Damaged(self.store.name, f"entry {number} is missing")
                body, stored = rows[number]
                if chain(previous, number, body) != stored:
                    raise Damaged(self.store.name, f"entry {number} has been altered")
                previous = stored
                yield number, body

    def entries(self, first: int = 1, last: int | None = None) -> Iterator[tuple[int, Entry]]:
        for number, body in self.bodies(first, len(self) if last is None else last):
            yield number, self.store.decode(body, Entry)

    def actions(self, first: int = 1) -> Iterator[tuple[int, Action]]:
        """What each entry did, without the cost of reading what came of it."""
        for number, body in self.bodies(first, len(self)):
            yield number, self.store.decode(body, _Act).action

    def entry(self, number: int) -> Entry:
        self.require(number)
        return next(self.entries(number, number))[1]

    def checkpoint(self, body: bytes) -> dict[str, Any]:
        try:
            unpacker = zlib.decompressobj()
            whole = unpacker.decompress(body, _LARGEST_POSITION)
        except (zlib.error, TypeError) as error:
            raise Damaged(self.store.name, "a checkpoint cannot be read") from error
        if not unpacker.eof:
            raise Damaged(self.store.name, "a checkpoint is cut short, or is far too big")
        return self.store.decode(whole, dict[str, Any])

    def apply(self, parts: dict[str, Any], patches: dict[str, Patch], number: int) -> None:
        try:
            for name, patch in patches.items():
                parts[name] = patched(parts.get(name), patch)
        except (LookupError, TypeError, ValueError) as error:
            raise Damaged(self.store.name, f"entry {number} does not follow from those before") from error

    def position_at(self, number: int) -> Position:
        """The position after an entry, from a checkpoint and patches. No rule is run."""
        return self._read_position(number)[0]

    def stored_play(self, number: int) -> bytes:
        """The part `play` after an entry, exactly as the next entry's patch expects it."""
        return self._read_position(number)[1]["play"]

    def _read_position(self, number: int) -> tuple[Position, dict[str, bytes]]:
        self.require(number)
        found = self.store.rows(
            "SELECT * FROM checkpoints WHERE entry <= ? ORDER BY entry DESC LIMIT 1", number
        )
        start, parts = (found[0][0], self.checkpoint(found[0][1])) if found else (0, {})
        for each, body in self.bodies(start + 1, number):
            self.apply(parts, self.store.decode(body, _Patches).patches, each)
        try:
            # A seat that a rewind has removed leaves a null.
            stored = {name: msgspec.json.encode(part) for name, part in parts.items() if part is not None}
            return Position.of(stored), stored
        except (KeyError, msgspec.DecodeError, RecursionError) as error:
            raise Damaged(self.store.name, f"the position at entry {number} cannot be read") from error

    def append(self, change: Change) -> int:
        with self.store.writing():
            self.store.migrate()
            tip = self.tip() if len(self) else None
            number, before = (tip.number + 1, tip.stored) if tip else (1, {})
            after, decode = change.position.parts(), msgspec.json.decode
            patches = {
                name: difference(decode(before.get(name, b"null")), decode(after.get(name, b"null")))
                for name in before | after
                if before.get(name) != after.get(name)
            }
            recorder, views, old = change.recorder, change.position.views, Views(before)
            entry = Entry(
                datetime.now(UTC).isoformat(timespec="seconds"),
                change.action,
                recorder.events,
                recorder.heard,
                len(change.position.play.commitments) - 1,
                list(recorder.dice),
                recorder.rolls,
                patches,
                views.changed_from(old) if views.shared or old.shared else None,
            )
            body = msgspec.json.encode(entry).decode()
            last = chain(tip.hash if tip else "", number, body)
            self.store.rows("INSERT INTO journal VALUES (?, ?, ?)", number, body, last)
            if number % CHECKPOINT_EVERY == 0:
                whole = msgspec.json.encode({name: msgspec.Raw(part) for name, part in after.items()})
                self.store.rows("INSERT INTO checkpoints VALUES (?, ?)", number, zlib.compress(whole, 3))
            for seat, (told, moved) in hearings(entry).items():
                total = self.events_heard(seat) + told
                self.store.rows("INSERT INTO hearings VALUES (?, ?, ?, ?)", seat, number, total, moved)
            self._tip = _Tip(number, last, change.position, after)
            return number

    def events_heard(self, seat: str, by_entry: int = 2**62) -> int:
        latest = "SELECT events FROM hearings WHERE seat = ? AND entry <= ? ORDER BY entry DESC LIMIT 1"
        return self.store.one(latest, seat, by_entry) or 0

    def _read_told(self, entry: int, version: object) -> _Told:
        [(_, body)] = self.bodies(entry, entry)
        return self.store.decode(body, _Told)

    def heard(
        self, seat: str, after: int = 0, upto: int | None = None, skip: Callable[[int], bool] | None = None
    ) -> list[Heard]:
        """A seat's events, by its own numbers: those past `after`, as far as `upto`.

        Entries to `skip` are not read.
        """
        if upto is not None and upto <= after:
            return []
        found: list[Heard] = []
        # Found from the end, so that the latest events cost the same however long the journal is.
        rows = self.store.rows(
            """SELECT entry, events FROM hearings WHERE seat = ?1 AND events > ?2 AND entry > coalesce(
               (SELECT entry FROM hearings WHERE seat = ?1 AND events <= ?2 ORDER BY entry DESC LIMIT 1), 0)
               ORDER BY entry""",
            seat,
            after,
        )
        # Entries can be replaced: by a restore, which counts as a rewind, or by copying over the file.
        read = self._read_told if self.store.is_writing else self._told
        version = self.tip().position.play.rewinds, self.store.outside_changes
        for before, (entry, total) in zip([after, *(row[1] for row in rows)], rows, strict=False):
            if upto is not None and before >= upto:
                break
            if before == total or (skip and skip(entry)):
                continue
            told = read(entry, version)
            mine = self.store.decode(bytes(told.heard.get(seat) or b"[]"), list[int])
            numbered = enumerate(mine, total - len(mine) + 1)
            found += [Heard(number, entry, told.events[index]) for number, index in numbered]
        return [each for each in found if each.number > after and (upto is None or each.number <= upto)]

    def moments(self, seat: str) -> list[tuple[int, int]]:
        """Each entry that changed a seat's view, with how many events it had heard by then."""
        return self.store.rows(
            "SELECT entry, events FROM hearings WHERE seat = ? AND moved ORDER BY entry", seat
        )


def hearings(entry: Entry) -> dict[str, tuple[int, bool]]:
    """For each seat that an entry touched: how many events it heard, and whether its view changed."""
    patched = [name.removeprefix("view:") for name in entry.patches if name.startswith("view:")]
    moved = patched if entry.moved is None else entry.moved
    return {seat: (len(entry.heard.get(seat, ())), seat in moved) for seat in [*entry.heard, *moved]}
