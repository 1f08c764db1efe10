"""A campaign: its file, its journal, and the rules that play on from the journal's last position."""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

import msgspec

from flagplot.campaign.engine.event_recorder import Change, EventRecorder
from flagplot.campaign.engine.guard import (
    guard_system,
    guarded,
    load_system,
)
from flagplot.campaign.engine.referee import Dice, Referee
from flagplot.campaign.hosting import clock
from flagplot.campaign.hosting.arrangements import Arrangements, dice_mode
from flagplot.campaign.seats.lookup import find_seat, find_seats
from flagplot.campaign.storage import revealed
from flagplot.campaign.storage.journal import Journal, digest
from flagplot.campaign.storage.message_index import MessageIndex
from flagplot.campaign.storage.records import Begin, Event, Notify, Play, Position, Upgrade
from flagplot.campaign.storage.store import CampaignFileError, Damaged, Store
from flagplot.campaign.storage.views import Views
from flagplot.kernel import EVERYONE, UMPIRE, Audience, FlagplotError, registry
from flagplot.kernel.game import bot_of_kind, copy_of
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.sources import CommittedDice, commitment
from flagplot.kernel.table import Call, Faces

T = TypeVar("T")
SUFFIX = ".flagplot"


def campaign_file(path: Path) -> Path:
    """The file that a person means by this path: itself if it exists, and otherwise with the suffix."""
    if os.path.isfile(path) or path.name in ("", ".."):
        return path
    return path.with_name((path.stem if path.suffix.lower() == SUFFIX else path.name) + SUFFIX)


class Campaign:
    """A campaign and its file.

    Opening one runs no rule, and needs no rule system until somebody acts.
    """

    def __init__(self, store: Store, faces: Faces | None = None) -> None:
        self.store = store
        self.journal = Journal(store)
        self.message_index = MessageIndex(store)
        self._faces = faces
        self._systems: dict[str, AnySystem] = {}

    @classmethod
    def open(cls, path: str | Path) -> Self:
        campaign = cls(Store.open(campaign_file(Path(path))))
        try:
            campaign.journal.tip()
        except BaseException:
            campaign.close()
            raise
        return campaign

    @classmethod
    def create(
        cls,
        path: str | Path,
        system: AnySystem,
        *,
        seed: str | None = None,
        host_plays: str = "",
        bots: Mapping[str, str] | None = None,
        dice: str = "referee",
        hints: bool = True,
    ) -> Self:
        """Begin a campaign in a new file. The options are those of `flagplot new`.

        A `seed` makes it a practice game. With `host_plays`, nobody is umpire, and the host has that seat.
        `bots` gives a kind of bot by seat or side; they act in the server and the terminal.
        """
        with cls.in_memory(system, seed=seed, host_plays=host_plays, bots=bots, dice=dice) as campaign:
            campaign.store.put_record(
                "arrangements", msgspec.structs.replace(campaign.arrangements, hints=hints)
            )
            campaign.store.save_as(Path(path))
        return cls.open(path)

    @classmethod
    def in_memory(
        cls,
        system: AnySystem,
        *,
        seed: str | None = None,
        host_plays: str = "",
        bots: Mapping[str, str] | None = None,
        dice: str = "referee",
        faces: Faces | None = None,
    ) -> Self:
        """As `create`, with no file. `faces` replaces the committed dice."""
        campaign = cls(Store.in_memory(), faces)
        system = system.without_umpire() if host_plays else system
        scenario = campaign._keep_scenario(msgspec.to_builtins(system.scenario))
        campaign._kind = system.__class__
        system = campaign._systems[scenario] = guard_system(system)
        secret = (
            secrets.token_hex(32) if seed is None else digest(str(seed).encode(errors="replace").decode())
        )
        play = Play(system.version, scenario, system.sides(), commitments=[campaign._keep_secret(0, secret)])
        referee = Referee(
            system, Position(play, b"", Views()), Dice(faces or CommittedDice(secret), [secret])
        )
        change = referee.begin(Begin(system.name, system.scenario.title, seed is not None))
        play = change.position.play
        host = host_plays and find_seat(play.seats[1:], host_plays).id
        campaign.journal.append(
            Change(msgspec.structs.replace(change.action, host=host), change.position, change.recorder)
        )
        held = {UMPIRE: "standard"} if host else {}
        for name, kind in (bots or {}).items():
            bot_of_kind(system, kind)
            if not (seats := [seat.id for seat in find_seats(play, name) if seat.id != host]):
                raise FlagplotError("The host's own seat cannot be a bot's.")
            held |= dict.fromkeys(seats, kind)
        campaign.store.put_record("arrangements", Arrangements(held, dice_mode(dice)))
        return campaign

    def fork(self, faces: Faces | None = None) -> Self:
        """A copy in memory, to try things on."""
        copy = type(self)(self.store.fork(), faces or self._faces)
        copy._kind, copy._systems = self._kind, self._systems
        return copy

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def position(self) -> Position:
        return self.journal.tip().position

    @property
    def play(self) -> Play:
        return self.position.play

    @cached_property
    def beginning(self) -> Begin:
        action = self.journal.entry(1).action
        if not isinstance(action, Begin):
            raise Damaged(self.store.name, "its first entry is not a beginning")
        return action

    @property
    def arrangements(self) -> Arrangements:
        return self.store.get_record("arrangements", Arrangements)

    @property
    def bots(self) -> dict[str, str]:
        """The kind of bot in each seat that has one."""
        return dict.fromkeys(self.play.resigned, "standard") | self.arrangements.bots

    def scenario_data(self, key: str) -> dict[str, Any]:
        body = self.store.one("SELECT body FROM scenarios WHERE hash = ?", key)
        if not isinstance(body, str) or digest(body) != key:
            raise Damaged(self.store.name, "its copy of the scenario has been altered")
        return self.store.decode(body, dict[str, Any])

    def _keep_scenario(self, data: object) -> str:
        body = msgspec.json.encode(data).decode()
        self.store.rows("INSERT OR IGNORE INTO scenarios VALUES (?, ?)", digest(body), body)
        return digest(body)

    def secrets(self) -> list[str]:
        return [secret for (secret,) in self.store.rows("SELECT secret FROM secrets ORDER BY number")]

    def _keep_secret(self, number: int, secret: str) -> str:
        self.store.rows("INSERT INTO secrets VALUES (?, ?)", number, secret)
        return commitment(secret)

    def new_secret(self, branch: str = "") -> str:
        """Store a new secret for the dice, and give its hash. `branch` varies a practice game's."""
        kept = self.secrets()
        secret = digest(f"after {kept[-1]}{branch}") if self.beginning.practice else secrets.token_hex(32)
        return self._keep_secret(len(kept), secret)

    def secret_is_revealed(self) -> bool:
        """Whether players have been shown the secret in force, in this campaign or in another copy of it."""
        play, path = self.play, self.store.path
        if play.revealed == len(play.commitments):
            return True
        if path and not self.beginning.practice and play.commitments[-1] in revealed.listed_beside(path):
            return True
        return bool(play.rewinds) and len(play.commitments) == 1 and revealed.by_a_restore(self.journal)

    def renew_dice(self, cause: str) -> None:
        """Commit to a new secret from now on, and tell everyone why."""
        with self.store.writing():
            position = replace(self.position, play=copy_of(self.play))
            position.play.commitments.append(self.new_secret(self.journal.tip().hash))
            text = (
                f"{cause}, so the dice are new: the hash of their secret is {position.play.commitments[-1]}."
            )
            recorder = EventRecorder(position.play)
            recorder.tell(EVERYONE, Event("notice", "", text))
            self.append(Change(Notify(text), position, recorder))

    def list_revealed(self, path: Path | None) -> None:
        """Note this campaign's revealed secrets beside a file, unless it is a practice game."""
        if path and not self.beginning.practice:
            revealed.list_beside(path, self.play.commitments[: self.play.revealed])

    @cached_property
    def _kind(self) -> type[AnySystem]:
        return registry.system_named(self.beginning.system)

    def system_for(self, play: Play) -> AnySystem:
        """The guarded rules bound to a position's scenario, if they are of the same version as it."""
        kind = self._kind
        if play.version != kind.version:
            raise CampaignFileError(
                f"This campaign is stored for version {play.version} of {kind.title}, "
                f"and version {kind.version} is installed."
                + (" Install the newer one to play on." if play.version > kind.version else "")
            )
        if play.scenario not in self._systems:
            self._systems[play.scenario] = load_system(kind, self.scenario_data(play.scenario))
        return self._systems[play.scenario]

    def ready(self) -> AnySystem:
        """The rules to play on with. A position stored for an older version is first upgraded."""
        if self.play.version < self._kind.version:
            self._upgrade()
        return self.system_for(self.play)

    @guarded
    def _upgrade(self) -> None:
        kind = self._kind
        with self.store.writing():
            old = self.position
            if old.play.version >= kind.version:
                return
            scenario, state = self.scenario_data(old.play.scenario), msgspec.json.decode(old.state)
            for version in range(old.play.version, kind.version):
                kind.upgrade(version, scenario, state)
            play = msgspec.structs.replace(
                old.play, version=kind.version, scenario=self._keep_scenario(scenario)
            )
            referee = Referee(
                self.system_for(play), Position(play, msgspec.json.encode(state), old.views), self.dice()
            )
            text = f"The campaign now uses version {kind.version} of the rules. All that has happened stands."
            referee.recorder.tell(EVERYONE, Event("notice", "", text))
            referee.revise(referee.state())
            self.append(referee.done(Upgrade(kind.version)))

    def dice(self) -> Dice:
        mode, bots, kept = self.arrangements.dice, self.bots, self.secrets()
        if [commitment(secret) for secret in kept] != self.play.commitments:
            raise Damaged(self.store.name, "the dice's secret does not match its hash")

        def thrower(call: Call) -> str | None:
            if mode != "referee" and call.roller and call.roller not in bots:
                return call.roller
            return UMPIRE if mode == "all" and UMPIRE not in bots else None

        return Dice(self._faces or CommittedDice(kept[-1]), kept, thrower)

    def act(self, act: Callable[[Referee], Change]) -> int:
        """Work out an act on the latest position and append it, all or nothing. Gives its number."""
        self.ready()
        with self.store.writing():
            if not self.play.outcome and self.secret_is_revealed():
                self.renew_dice("The old secret has been revealed")
            referee = Referee(self.system_for(self.play), self.position, self.dice())
            return self.append(act(referee))

    def append(self, change: Change) -> int:
        with self.store.writing():
            before, after = self.play, change.position.play
            if (before.turns, before.rewinds) != (after.turns, after.rewinds):
                clock.next_turn(self.store)
            number = self.journal.append(change)
            if after.revealed > before.revealed:
                self.list_revealed(self.store.path)
            return number

    def notify(
        self, text: str, audience: Audience = EVERYONE, lines: Sequence[str] = (), alert: bool = False
    ) -> None:
        """Add a notice about the running of the campaign to the journal."""
        with self.store.writing():
            recorder = EventRecorder(copy_of(self.play))
            recorder.tell(
                audience, Event("notice", "", text, lines=tuple(lines), alert=audience if alert else ())
            )
            self.append(Change(Notify(text), self.position, recorder))

    def receipts(self, seat: str) -> int:
        """How many of a seat's requests have been done."""
        count: int = self.store.one("SELECT count(*) FROM receipts WHERE seat = ?", seat)
        return count

    def _is_done(self, seat: str, request: str) -> bool:
        return bool(self.store.one("SELECT 1 FROM receipts WHERE seat = ? AND request = ?", seat, request))

    def once(self, seat: str, request: str, act: Callable[[], object]) -> None:
        """Do something, as one write, unless this seat's request of that id was done before."""
        with self.store.writing():
            if self._is_done(seat, request):
                return
            if request:
                self.store.rows("INSERT INTO receipts VALUES (?, ?)", seat, request)
            act()

    def read_then_once(
        self, seat: str, request: str, read: Callable[[], T], act: Callable[[T], object]
    ) -> None:
        """As `once`, after slow work that must not hold the write lock, such as reading orders from text."""
        try:
            value = read()
        except FlagplotError:
            # A repeat may be refused only because the first request has moved the game on.
            if self._is_done(seat, request):
                return
            raise
        self.once(seat, request, lambda: act(value))
