"""Snapshots of a campaign, kept in `backups/` beside its file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, get_args

from flagplot.campaign.campaign import SUFFIX, Campaign
from flagplot.campaign.hosting import clock
from flagplot.campaign.storage.store import (
    CampaignFileError,
    Store,
    Unreadable,
    rollback_journal,
    waiting_at_most,
)
from flagplot.campaign.storage.verify import verify_intact
from flagplot.kernel import FlagplotError

Kind = Literal["automatic", "saved", "uploaded", "replaced", "damaged"]

FOLDER = "backups"
EVERY = timedelta(minutes=5)
# The last automatic snapshot is kept from each of so many moments, hours, days and weeks that have one.
ROTATION = {"%Y %j %H %M %S %f": 6, "%Y %j %H": 8, "%Y %j": 7, "%G %V": 8}
OTHERS_KEPT = 10
_TIME = "%Y-%m-%d %H.%M.%S.%f"
_NAME = re.compile(rf"(\S+ \S+) ({'|'.join(get_args(Kind))}) (\w+)")


@dataclass(frozen=True)
class Snapshot:
    """A backup, which is an ordinary campaign file.

    `identity` tells its campaign from another that once had the same name.
    """

    path: Path
    at: datetime
    kind: str
    identity: str


def folder_of(path: Path) -> Path:
    return path.parent / FOLDER / path.stem


def snapshots(path: Path) -> list[Snapshot]:
    """A campaign file's snapshots, newest first. Other files in their folder are left out."""
    found = []
    for each in folder_of(path).glob(f"*{SUFFIX}"):
        if named := _NAME.fullmatch(each.stem):
            with suppress(ValueError):
                at = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
                found.append(Snapshot(each, at, named[2], named[3]))
    return sorted(found, key=lambda each: each.at, reverse=True)


def snapshot_named(path: Path, name: str) -> Snapshot:
    for each in snapshots(path):
        if each.path.stem == name:
            return each
    raise FlagplotError("That backup is no longer kept. Choose another.")


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CampaignFileError(f"The backups cannot be written: {error.strerror}.") from error


def _new(path: Path, kind: Kind, identity: str) -> Snapshot:
    folder_of(path).mkdir(parents=True, exist_ok=True)
    at = clock.now()
    return Snapshot(folder_of(path) / f"{at:{_TIME}} {kind} {identity}{SUFFIX}", at, kind, identity)


def keep(campaign: Campaign, path: Path, kind: Kind) -> Snapshot:
    """Add a copy to a file's snapshots. It is verified first, lest damage displace a sound one."""
    with _on_disk():
        snapshot = _new(path, kind, campaign.journal.identity)
        with Campaign(campaign.store.fork()) as copy:
            verify_intact(copy)
            copy.store.save_as(snapshot.path)
            copy.list_revealed(path)
        alike = [each for each in snapshots(path) if (each.kind, each.identity) == (kind, snapshot.identity)]
        # The computer's clock may have been put back, so the new one need not seem the newest.
        for each in set(alike) - _worth_keeping(alike, kind) - {snapshot}:
            each.path.unlink(missing_ok=True)
    return snapshot


def _worth_keeping(newest_first: list[Snapshot], kind: Kind) -> set[Snapshot]:
    if kind != "automatic":
        return set(newest_first[:OTHERS_KEPT])
    kept = set()
    for period, count in ROTATION.items():
        last_of = {f"{each.at:{period}}": each for each in reversed(newest_first)}
        kept |= set(list(last_of.values())[-count:])
    return kept


def is_due(path: Path) -> bool:
    """Whether a file has changed since its last automatic snapshot, and that is old enough."""
    now = clock.now()
    last = next((each.at for each in snapshots(path) if each.kind == "automatic" and each.at <= now), None)
    # Memory sticks keep times to the nearest two seconds.
    return not last or (now - last >= EVERY and path.stat().st_mtime + 2 > last.timestamp())


def take(path: Path) -> None:
    """Make an automatic snapshot, and clear away what a crash left half written."""
    with waiting_at_most(2), Campaign.open(path) as campaign:
        keep(campaign, path, "automatic")
    for part in [*path.parent.glob(f".{'[0-9a-f]' * 12}.part"), *folder_of(path).glob(".*.part")]:
        with suppress(OSError):
            if part.stat().st_mtime < clock.now().timestamp() - clock.DAY:
                part.unlink()


def set_aside(path: Path) -> None:
    """Move a damaged file, which must be closed, in among its snapshots. No rotation removes it."""
    with _on_disk():
        aside = _new(path, "damaged", "file").path
        for old, new in ((path, aside), (rollback_journal(path), rollback_journal(aside))):
            if old.exists():
                old.rename(new)


def sound_copy(path: Path, name: str) -> Campaign:
    """A file's campaign in memory, verified, and with nothing else that the file may have held."""
    with Campaign(Store.open(path, name)) as found:
        if found.store.one("PRAGMA integrity_check") != "ok":
            raise Unreadable(f"{name} is damaged, so it was not taken.")
        copy = Campaign(Store.in_memory())
        copy.store.name = name
        copy.store.take_all(found.store)
    verify_intact(copy)
    return copy
