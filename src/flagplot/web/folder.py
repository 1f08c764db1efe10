"""The folder of campaigns that a server looks after."""

import re
import threading
from asyncio import Future
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from flagplot.campaign import Campaign
from flagplot.campaign.campaign import SUFFIX
from flagplot.campaign.hosting import backups
from flagplot.campaign.hosting.notifications import Notices
from flagplot.campaign.storage.store import CampaignFileError
from flagplot.kernel import FlagplotError

_LONGEST_NAME = 80
# What Windows forbids in a file's name, and what would upset a link.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#%\x00-\x1f]')
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class NoSuchCampaign(FlagplotError):
    def __init__(self) -> None:
        super().__init__("There is no campaign of that name here.")


Stamp = tuple[int, int]
Pulses = dict[tuple[str, str], Future[str]]


@dataclass
class OpenCampaign:
    """An open campaign, and what the background tasks remember of it. `troubles` is by task."""

    name: str
    path: Path
    campaign: Campaign
    identity: tuple[int, int]
    stamp: Stamp = (0, 0)
    played: Stamp | None = None
    watched: float = 0.0
    resting: dict[str, tuple[Stamp | None, float]] = field(default_factory=dict)
    troubles: dict[str, str] = field(default_factory=dict)
    _pulses: tuple[object, Pulses] = (None, {})

    @property
    def notices(self) -> Notices:
        return Notices(self.campaign, self.path)

    @property
    def trouble(self) -> str:
        return " ".join(list(self.troubles.values())).replace(str(self.path), self.path.name)

    def report(self, duty: str, trouble: str) -> bool:
        """Show a duty's trouble to the host and the umpire, or with none clear it. Says if that is news."""
        if trouble == self.troubles.get(duty, ""):
            return False
        if trouble:
            self.troubles[duty] = trouble
        else:
            del self.troubles[duty]
        self._pulses = (None, {})
        return True

    def notice_writes(self) -> None:
        """Those from a terminal wake nobody, so they are looked for."""
        self.stamp = self.campaign.store.stamp()

    @property
    def pulses(self) -> Pulses:
        """What each link was told since the last write. Getting it touches no file and waits for no lock."""
        latest = self.stamp[0], self.campaign.store.commits
        if self._pulses[0] != latest:
            self._pulses = latest, {}
        return self._pulses[1]


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.campaigns: dict[str, OpenCampaign] = {}
        self.restoring = threading.Lock()
        self._shut: set[str] = set()
        self._lock = threading.Lock()

    def names(self) -> list[str]:
        # A Mac leaves a "._" file beside each one that it writes to a memory stick.
        found = (each for each in self.path.glob(f"*{SUFFIX}") if not each.name.startswith("._"))
        return sorted(
            (each.stem for each in found if each.suffix == SUFFIX and each.is_file()), key=str.casefold
        )

    def lost(self) -> list[str]:
        """The campaigns whose files are gone, and whose backups are not."""
        shelved = {each.name for each in (self.path / backups.FOLDER).glob("*")} - set(self.names())
        return sorted(name for name in shelved if backups.snapshots(self.path / f"{name}{SUFFIX}"))

    def path_of(self, name: str) -> Path:
        """The file of a campaign that is here, or that has backups here."""
        if name not in self.names() and name not in self.lost():
            raise NoSuchCampaign
        return self.path / f"{name}{SUFFIX}"

    def _identity(self, name: str) -> tuple[int, int] | None:
        try:
            found = (self.path / f"{name}{SUFFIX}").stat()
        except OSError:
            return None
        return found.st_dev, found.st_ino

    def open(self, name: str) -> OpenCampaign:
        """A campaign by name, opened again if its file has been replaced."""
        if opened := self.campaigns.get(name):
            if opened.identity == self._identity(name):
                return opened
            self._leave(opened)
        self._require_open(name)
        # By its exact name, or a disk that ignores case would give one file many connections.
        if name not in self.names() or not (identity := self._identity(name)):
            raise NoSuchCampaign
        # Not under the lock: a file that is slow to open must not hold up the others.
        path = self.path / f"{name}{SUFFIX}"
        fresh = OpenCampaign(name, path, Campaign.open(path), identity)
        with self._lock:
            opened = fresh if name in self._shut else self.campaigns.setdefault(name, fresh)
        if self.campaigns.get(name) is not fresh:
            fresh.campaign.close()
        self._require_open(name)
        return opened

    def _require_open(self, name: str) -> None:
        if name in self._shut:
            raise CampaignFileError("The host is restoring this campaign. Try again in a moment.")

    def _leave(self, opened: OpenCampaign) -> None:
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
                self._leave(opened)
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
            self._leave(opened)
