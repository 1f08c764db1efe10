"""The folder of campaigns that a server looks after."""

import math
import re
import threading
import time
from asyncio import Future
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flagplot.campaign import Campaign
from flagplot.campaign.campaign import SUFFIX
from flagplot.campaign.hosting import backups
from flagplot.campaign.hosting.notifications import Notices
from flagplot.campaign.storage.file_watch import FileWatch
from flagplot.campaign.storage.store import CampaignFileError
from flagplot.kernel import FlagplotError

_LONGEST_NAME = 80
# macOS lets a program have 256 files and connections open, and Windows cannot rename a file that is open.
_MOST_FILES_OPEN = 12
_IDLE = 0.5
# What Windows forbids in a file's name, and what would upset a link.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#%\x00-\x1f]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class NoSuchCampaign(FlagplotError):
    def __init__(self) -> None:
        super().__init__("There is no campaign of that name here.")


Pulses = dict[tuple[str, str], Future[str]]


class OpenCampaign:
    """A campaign that the server has read, and what it remembers of it. `troubles` is by background task.

    A deadline before `unwatched_until` passed while nobody could order. `last_acted` is when a person last
    did anything in it, and `last_seen` when a page last asked for its pulse, by the monotonic clock.
    """

    def __init__(self, path: Path, campaign: Campaign) -> None:
        self.name, self.path, self.campaign = path.stem, path, campaign
        self.unwatched_until = time.time()
        self.last_acted = self.last_seen = -math.inf
        self.troubles: dict[str, str] = {}
        self.notices_file = FileWatch(self.notices.path)
        self._identity = campaign.journal.identity
        self._checked_at = campaign.store.outside_changes
        self._pulses: tuple[object, Pulses] = (None, {})

    def is_same_campaign(self) -> bool:
        """False if the file has gone, or now holds another campaign."""
        if not self.path.exists():
            return False
        store = self.campaign.store
        store.stamp()
        if (changes := store.outside_changes) != self._checked_at:
            if self.campaign.journal.identity != self._identity:
                return False
            self._checked_at = changes
        return True

    @property
    def notices(self) -> Notices:
        return Notices(self.campaign, self.path)

    @property
    def trouble(self) -> str:
        return " ".join(list(self.troubles.values())).replace(str(self.path), self.path.name)

    def report(self, task: str, trouble: str) -> bool:
        """Show a task's trouble to the host and the umpire, or with none clear it. Says if that is news."""
        if trouble == self.troubles.get(task, ""):
            return False
        if trouble:
            self.troubles[task] = trouble
        else:
            del self.troubles[task]
        self._pulses = (None, {})
        return True

    @property
    def pulses(self) -> Pulses:
        """What each link was told since the last write. Getting it opens no file and waits for no lock."""
        latest = self.campaign.store.stamp()
        if self._pulses[0] != latest:
            self._pulses = latest, {}
        return self._pulses[1]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.campaigns: dict[str, OpenCampaign] = {}
        self.restoring = threading.Lock()
        self._shut: set[str] = set()
        self._recent: OrderedDict[str, OpenCampaign] = OrderedDict()
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        # A Mac leaves a "._" file beside each one that it writes to a memory stick.
        found = (each for each in self.path.glob(f"*{SUFFIX}") if not each.name.startswith("._"))
        return sorted(
            (each.stem for each in found if each.suffix == SUFFIX and each.is_file()), key=str.casefold
        )

    def lost(self) -> list[str]:
        """The campaigns whose files are gone, and whose backups are not."""
        backed_up = {each.name for each in (self.path / backups.FOLDER).glob("*")} - set(self.names())
        return sorted(name for name in backed_up if backups.snapshots(self.path / f"{name}{SUFFIX}"))

    def path_of(self, name: str) -> Path:
        """The file of a campaign that is here, or that has backups here."""
        if name not in self.names() and name not in self.lost():
            raise NoSuchCampaign
        return self.path / f"{name}{SUFFIX}"

    def open(self, name: str) -> OpenCampaign:
        """A campaign by name, opened again if its file has been replaced by another's."""
        opened = self.campaigns.get(name)
        if opened and not opened.is_same_campaign():
            self._forget(opened)
            opened = None
        opened = opened or self._open_afresh(name)
        with self._lock:
            self._recent[name] = opened
            self._recent.move_to_end(name)
            oldest = self._recent.popitem(last=False)[1] if len(self._recent) > _MOST_FILES_OPEN else None
        if oldest:
            oldest.campaign.store.release()
        return opened

    def release_idle(self) -> None:
        """Let go of the files that are not in use."""
        for opened in list(self.campaigns.values()):
            store = opened.campaign.store
            if store.holds_file and time.monotonic() - store.last_used > _IDLE:
                store.release()

    def _open_afresh(self, name: str) -> OpenCampaign:
        self._require_open(name)
        path = self.path / f"{name}{SUFFIX}"
        # By its exact name, or a disk that ignores case would give one file many connections.
        if (
            name.startswith("._")
            or path.name != f"{name}{SUFFIX}"
            or path not in self.path.iterdir()
            or not path.is_file()
        ):
            raise NoSuchCampaign
        # Not under the lock: a file that is slow to open must not hold up the others.
        fresh = OpenCampaign(path, Campaign.open(path))
        with self._lock:
            opened = fresh if name in self._shut else self.campaigns.setdefault(name, fresh)
        if self.campaigns.get(name) is not fresh:
            fresh.campaign.close()
        self._require_open(name)
        return opened

    def _require_open(self, name: str) -> None:
        if name in self._shut:
            raise CampaignFileError("The host is restoring this campaign. Try again in a moment.")

    def _forget(self, opened: OpenCampaign) -> None:
        with self._lock:
            if self.campaigns.get(opened.name) is opened:
                del self.campaigns[opened.name]
        opened.campaign.close()

    @contextmanager
    def shut(self, name: str) -> Iterator[None]:
        """Keep a campaign's file closed, so that it can be moved."""
        with self._lock:
            self._shut.add(name)
        try:
            if opened := self.campaigns.get(name):
                self._forget(opened)
            yield
        finally:
            self._shut.discard(name)

    def new_path(self, name: str) -> Path:
        """Where a new campaign of this name would go."""
        name = " ".join(name.split()).removesuffix(SUFFIX).strip(". ")
        if not name or len(name.encode(errors="replace")) > 2 * _LONGEST_NAME or len(name) > _LONGEST_NAME:
            raise FlagplotError(f"Give the campaign a name, of at most {_LONGEST_NAME} letters.")
        if _FORBIDDEN.search(name) or _DEVICES.fullmatch(name):
            raise FlagplotError('That name will not do for a file. Leave out < > : " / \\ | ? * # and %.')
        if name.casefold() in map(str.casefold, self.names()):
            raise FlagplotError(f"There is already a campaign called {name}.")
        return self.path / f"{name}{SUFFIX}"

    def spare_name(self, title: str) -> str:
        """A name like this one that is not taken."""
        title = " ".join(_FORBIDDEN.sub(" ", title).split())[: _LONGEST_NAME - 10].strip(". ") or "Campaign"
        title = title.encode(errors="replace")[: 2 * _LONGEST_NAME - 10].decode(errors="ignore").strip(". ")
        title = f"Campaign {title}" if _DEVICES.fullmatch(title) else title
        taken = {name.casefold() for name in self.names()}
        names = (f"{title} {number}" if number > 1 else title for number in range(1, len(taken) + 2))
        return next(name for name in names if name.casefold() not in taken)

    def close(self) -> None:
        for opened in list(self.campaigns.values()):
            self._forget(opened)
