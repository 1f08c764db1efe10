"""What is known of dice secrets that players have been shown, beyond what a position says of its own.

An old copy of a campaign cannot know that the game has since ended, so each folder keeps a list.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from flagplot.campaign.storage.records import Entry, Rewind

LIST = ".revealed-secrets"
REVEALED = "The dice's secret is revealed, so anyone can check the rolls."
SINCE_BACKUP = "Since that backup: "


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
