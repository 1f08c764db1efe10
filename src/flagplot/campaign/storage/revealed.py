"""What is known of dice secrets that players have been shown, beyond what a position says of its own.

An old copy of a campaign cannot know that the game has since ended, so each folder keeps a list.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from flagplot.campaign.storage.journal import Journal
from flagplot.campaign.storage.records import Entry, Rewind

LIST = ".revealed-secrets"
REVEALED = "The dice's secret is revealed, so anyone can check the rolls."
SINCE_BACKUP = "Since that backup: "


class Searched(Struct, frozen=True):
    """The entry as far as which `by_a_restore` has found nothing. Its hash ties this to one journal."""

    entry: int = 0
    hash: str = ""


def listed_beside(path: Path) -> set[str]:
    """The revealed secrets' hashes in a file's folder and, for a backup, in its campaign's."""
    hashes: set[str] = set()
    for folder in (path.parent, *path.parents[2:3]):
        with suppress(OSError):
            hashes.update((folder / LIST).read_text("ascii", "replace").split())
    return hashes


def list_beside(path: Path, hashes: Iterable[str]) -> None:
    """Add to the folder's list. A game must still be able to end where that cannot be written."""
    if new := set(hashes) - listed_beside(path):
        with suppress(OSError), (path.parent / LIST).open("a", encoding="ascii") as file:
            file.writelines(f"{each}\n" for each in sorted(new))


def tells_of_an_end(entry: Entry) -> bool:
    """Whether this is a restore over a game that had ended, which revealed at least the first secret."""
    lines = (line for event in entry.events for line in event.lines)
    return isinstance(entry.action, Rewind) and SINCE_BACKUP + REVEALED in lines


def by_a_restore(journal: Journal) -> bool:
    """Whether a backup was restored over a finished game, which in release 0.1.0 could keep the first secret.

    A write notes how far the journal is clear, so that no entry is searched twice.
    """
    store = journal.store
    searched = store.get_record("searched", Searched)
    same = store.one("SELECT 1 FROM journal WHERE entry = ? AND hash = ?", searched.entry, searched.hash)
    later = "SELECT entry FROM journal WHERE entry > ? AND instr(body, ?)"
    found = store.rows(later, searched.entry if same else 0, SINCE_BACKUP + REVEALED)
    if any(tells_of_an_end(journal.entry(number)) for (number,) in found):
        return True
    if store.is_writing:
        store.put_record("searched", Searched(*journal.tip()[:2]))
    return False
