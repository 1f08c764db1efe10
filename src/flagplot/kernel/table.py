"""The table: where a rule rolls its dice and makes its reports."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from flagplot.kernel.chance import Chance, Die, Draw, Face, FastChance, T, span

# Seats and sides, by id. The umpire is in every audience.
Audience = tuple[str, ...]
EVERYONE: Audience = ("*",)
UMPIRE_ONLY: Audience = ()


class Report(Struct, frozen=True, tag=True, omit_defaults=True):
    """A sentence for the log. `places` shows it on the chart; `chore` says which counter to move or flip."""

    audience: Audience
    date: str
    text: str
    rule: str = ""
    places: tuple[str, ...] = ()
    chore: str = ""
    lines: tuple[str, ...] = ()
    alert: Audience = ()
    about: Audience = ()
    priority: int = 0


class Call(Struct, frozen=True):
    """A roll that a rule calls for. `key` is unique in a campaign, and others' acts never shift it."""

    key: str
    date: str
    purpose: str
    actor: str
    name: str
    die: Die
    audience: Audience
    side: str = ""
    roller: str = ""
    legend: str = ""


class Roll(Struct, frozen=True, tag=True, omit_defaults=True):
    """A roll made. `target` is the faces that give this outcome; `luck` is its worth, mean and variance."""

    call: Call
    face: Face
    origin: str
    outcome: str
    target: str
    chance: str
    luck: tuple[float, float, float] | None = None


class Faces(Protocol):
    """Where recorded rolls come from."""

    def face(self, call: Call) -> tuple[Face, str]:
        """The face that came up, and its origin: "referee", "typed" or "simulated"."""


class Table:
    """A table that keeps nothing but tallies, for simulation."""

    recording = False
    """When false, a rule may skip the work of wording its reports."""

    def __init__(self, chance: Chance) -> None:
        self._chance = chance
        self.tallies: Counter[str] = Counter()
        self.date: Callable[[], str] = lambda: "Start"
        self.turn: Callable[[], int] = lambda: 1
        self.counts_by_turn: dict[tuple[str, int], int] = defaultdict(int)
        self.levels_by_turn: dict[tuple[str, int], float] = {}

    def dice(
        self, purpose: str, actor: str = "", *, audience: Audience, side: str = "", roller: str = ""
    ) -> Chance:
        """Chance for one purpose, such as "Crew quality", and one actor, such as a ship.

        With the game's date these two fix the rolls, and the audience reads them, so both must be stable
        and readable. `side` is whose luck it is. `roller` is the seat that throws real dice, and must be in
        the audience.
        """
        return self._chance

    def report(
        self,
        audience: Audience,
        text: str,
        rule: str = "",
        *,
        places: Sequence[str] = (),
        chore: str = "",
        lines: Sequence[str] = (),
        alert: Audience = (),
        about: Audience = (),
        priority: int = 0,
    ) -> None:
        """Tell an audience something, dated with the game's date at this moment.

        `lines` are details, listed under the sentence. For those in `alert`, the report stays in view until
        they acknowledge it: keep that for a loss, a failed order or a war declared on them. If `about` says
        whose business it is, it is folded away for the other hearers. No hearer is shown either list.
        A `priority` from 1 to 9 puts it ahead of the turn's other news, the highest first.
        """

    def count(self, what: str, times: int = 1) -> None:
        """Tally an event for balance studies, in all and by turn. Every system tallies "battles"."""
        self.tallies[what] += times
        self.counts_by_turn[what, self.turn()] += times

    def level(self, what: str, value: float) -> None:
        """Record how something stands this turn, such as tonnage afloat. It holds until next recorded."""
        self.levels_by_turn[what, self.turn()] = value


class RecordingTable(Table):
    """A table that keeps every report and roll, in order.

    `thrown` counts the rolls already made on the current date, since a date can span several batches.
    """

    recording = True

    def __init__(self, faces: Faces, thrown: dict[str, int] | None = None) -> None:
        super().__init__(FastChance(""))
        self.faces = faces
        self.thrown = dict(thrown or {})
        self.record: list[Report | Roll] = []

    def dice(
        self, purpose: str, actor: str = "", *, audience: Audience, side: str = "", roller: str = ""
    ) -> Chance:
        return _Cup(self, purpose, actor, tuple(audience), side, roller)

    def report(
        self,
        audience: Audience,
        text: str,
        rule: str = "",
        *,
        places: Sequence[str] = (),
        chore: str = "",
        lines: Sequence[str] = (),
        alert: Audience = (),
        about: Audience = (),
        priority: int = 0,
    ) -> None:
        details = tuple(places), chore, tuple(lines), tuple(alert), tuple(about), priority
        self.record.append(Report(tuple(audience), self.date(), text, rule, *details))

    def thrown_today(self) -> dict[str, int]:
        today = f"{self.date()}|"
        return {stem: count for stem, count in self.thrown.items() if stem.startswith(today)}


class _Cup(Chance):
    def __init__(
        self, table: RecordingTable, purpose: str, actor: str, audience: Audience, side: str, roller: str
    ) -> None:
        self.table, self.purpose, self.actor = table, purpose, actor
        self.audience, self.side, self.roller = audience, side, roller

    def draw(self, draw: Draw[T]) -> T:
        date = self.table.date()
        stem = f"{date}|{self.purpose}|{self.actor}"
        index = self.table.thrown[stem] = self.table.thrown.get(stem, 0) + 1
        call = Call(
            f"{stem}|{index}",
            date,
            self.purpose,
            self.actor,
            draw.name,
            draw.die,
            self.audience,
            self.side,
            self.roller,
            draw.legend,
        )
        face, origin = self.table.faces.face(call)
        outcome = draw.by_face[face]
        self.rolled = (*self.rolled, (draw.name, face))
        self.table.record.append(
            Roll(
                call,
                face,
                origin,
                draw.label(outcome),
                span(draw.faces_for(outcome)),
                str(draw.chance_of(outcome)),
                _luck(draw, outcome),
            )
        )
        return outcome


def _luck(draw: Draw[T], outcome: T) -> tuple[float, float, float] | None:
    if not draw.worth:
        return None
    worths = [(float(draw.worth(each)), share / draw.total) for each, share in draw.outcomes]
    mean = sum(worth * chance for worth, chance in worths)
    variance = sum((worth - mean) ** 2 * chance for worth, chance in worths)
    return float(draw.worth(outcome)), round(mean, 6), round(variance, 6)
