"""Putting a snapshot back, and taking in a campaign file from elsewhere."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.guard import (
    decoded,
)
from flagplot.campaign.engine.rewind import explain, rewinding
from flagplot.campaign.hosting import backups, clock
from flagplot.campaign.hosting.backups import Snapshot
from flagplot.campaign.seats.lookup import checked_reason
from flagplot.campaign.seats.messages import Message
from flagplot.campaign.storage.journal import Journal
from flagplot.campaign.storage.records import Position
from flagplot.campaign.storage.revealed import SINCE_BACKUP, listed_beside
from flagplot.campaign.storage.store import CampaignFileError, Damaged, Store, Unreadable
from flagplot.campaign.storage.verify import check_records, verify_intact
from flagplot.kernel import SPECTATOR, FlagplotError
from flagplot.kernel.registry import MissingSystem

ANOTHER = "That file is a different campaign, so it cannot stand in for this one."


def _carry_links(live: Store, old: Store) -> None:
    for row in live.rows("SELECT * FROM links ORDER BY rowid"):
        old.rows("INSERT INTO links VALUES (?, ?, ?)", *row)


def _carry_receipts(live: Store, old: Store) -> None:
    for row in live.rows("SELECT * FROM receipts"):
        old.rows("INSERT OR IGNORE INTO receipts VALUES (?, ?)", *row)


def _carry_messages(live: Store, old: Store) -> None:
    bodies = [body for store in (old, live) for (body,) in store.rows("SELECT body FROM messages")]
    every = {body: live.decode(body, Message) for body in bodies}
    old.rows("DELETE FROM messages")
    for body in sorted(every, key=lambda body: every[body].at.timestamp()):
        old.rows("INSERT INTO messages (body) VALUES (?)", body)


def _carry_records(live: Store, old: Store) -> None:
    for name, body in live.rows("SELECT * FROM papers WHERE name NOT GLOB 'draft:*'"):
        old.put_record(name, live.decode(body, object))
    check_records(Campaign(old))


def _notices_since(live: Store, old: Store) -> list[str]:
    """What everyone was told after the backup, so that a restore cannot hush up a download."""
    shared = set(old.rows("SELECT entry, hash FROM journal")) & set(
        live.rows("SELECT entry, hash FROM journal")
    )
    lines: list[str] = []
    for _, entry in Journal(live).entries(len(shared) + 1):
        for event in (entry.events[index] for index in entry.heard.get(SPECTATOR, ())):
            if event.kind == "notice":
                lines += [
                    *(line for line in event.lines if line.startswith(SINCE_BACKUP)),
                    SINCE_BACKUP + event.text,
                ]
    return lines


def _secret_is_safe(old: Campaign, live: Store, path: Path) -> bool:
    """Whether a backup's secret is the one in force today, and still unrevealed."""
    today, secret = Campaign(live), old.play.commitments[-1]
    shown = today.secret_is_revealed() or (secret in listed_beside(path))
    return secret == today.play.commitments[-1] and not shown


def _bring_forward(
    old: Campaign, live: Store | None, path: Path, latest: Position, reason: str, rescuing: bool = False
) -> None:
    """Copy today's links, messages and records into a backup, and tell everyone of the restore."""
    store, tolerated = old.store, [Unreadable] if rescuing else []
    missed: list[str] = []
    same_dice = False
    with store.writing():
        store.rows("DELETE FROM links")
        if live:
            for carry in (_carry_links, _carry_receipts, _carry_messages, _carry_records):
                with suppress(*tolerated), store.writing():
                    carry(live, store)
            with suppress(*tolerated):
                missed = _notices_since(live, store)
                same_dice = _secret_is_safe(old, live, path)
        store.put_record("proposal", None)
        clock.write(store, clock.read(store).paused())
        # So that no page drawn before the restore can pass for one drawn after it.
        rewinds = max(old.play.rewinds, latest.play.rewinds) + 1
        new_dice = not (same_dice or old.play.outcome)
        change, dice = rewinding(old, len(old.journal), reason, new_dice, branch=f" restore {rewinds}")
        notice = f"The host restored the campaign from a backup. Reason: “{reason}”. {dice}"
        explain(old, latest, change, notice, for_all=missed)
        change.position.play.rewinds = rewinds
        old.append(change)
    old.list_revealed(path)


def restore(live: Campaign, path: Path, snapshot: Snapshot, reason: str, request: str = "") -> None:
    """Put a snapshot in a sound campaign's place, as one write. Raises Unreadable if it needs `rescue`."""
    reason = checked_reason(reason)

    def put_back() -> None:
        live.list_revealed(path)
        _bring_forward(old, live.store, path, live.position, reason)
        backups.keep(live, path, "replaced")
        live.store.take_all(old.store)

    with _opened(snapshot) as old:
        verify_intact(live)
        if old.journal.identity != live.journal.identity:
            raise FlagplotError(ANOTHER)
        live.once("", request, put_back)


def rescue(path: Path, snapshot: Snapshot, reason: str) -> bool:
    """Put a snapshot in the place of a file that is damaged or gone. Says if its links could be saved."""
    reason = checked_reason(reason)
    with _opened(snapshot) as old:
        latest = _latest_position(path, snapshot) or old.position
        with _remains(path, old) as live:
            _bring_forward(old, live, path, latest, reason, rescuing=True)
        # Written first, so that a full disk leaves the damaged file where it was.
        ready = backups.keep(old, path, "saved")
        backups.set_aside(path)
        old.store.save_as(path)
        ready.path.unlink()
        return bool(old.store.one("SELECT count(*) FROM links"))


@contextmanager
def _remains(path: Path, old: Campaign) -> Iterator[Store | None]:
    try:
        live = Store.open(path)
    except Unreadable:
        yield None
        return
    with Campaign(live) as found:
        with suppress(Unreadable):
            # Reading the first entry checks its hash, without which the identity says nothing.
            if found.beginning and found.journal.identity != old.journal.identity:
                raise FlagplotError(ANOTHER)
        yield live


def _latest_position(path: Path, chosen: Snapshot) -> Position | None:
    later = [each.path for each in backups.snapshots(path) if each.identity == chosen.identity]
    for each in [path, *later]:
        with suppress(CampaignFileError), Campaign.open(each) as campaign:
            return campaign.position
    return None


def _opened(snapshot: Snapshot) -> Campaign:
    try:
        return backups.sound_copy(snapshot.path, "That backup")
    except Unreadable as error:
        raise FlagplotError("That backup is damaged too, so nothing was restored. Choose another.") from error


def received(data: bytes, name: str) -> Campaign:
    """A campaign from a stranger's bytes, in memory. Its links are dead, and its clock is paused."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder) / "upload").write_bytes(data)
            campaign = backups.sound_copy(path, name)
        campaign.store.rows("DELETE FROM links")
        clock.write(campaign.store, clock.read(campaign.store).paused())
        _check_scenario(campaign)
    except OSError as error:
        raise CampaignFileError(f"{name} cannot be kept: {error.strerror}.") from error
    except CampaignFileError as error:
        raise FlagplotError(str(error)) from error
    return campaign


def _check_scenario(campaign: Campaign) -> None:
    """Validate an upload's scenario as a scenario file is, if its rules are installed at the same version."""
    try:
        system = campaign.system_for(campaign.play)
    except (MissingSystem, CampaignFileError):
        return
    decoded(campaign.position.state, system.State)
    for mistake in system.check():
        raise Damaged(campaign.store.name, f"its scenario has a mistake ({mistake.text})")
