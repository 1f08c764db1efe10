"""The umpire's report of a battle, and its score."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple, cast

from flagplot import kernel as k
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.setting_up import sight_fleets
from flagplot.systems.close_action.state import Battle, Damage, Fate, Fleet, Ship, State, ahead, enemy_of
from flagplot.systems.close_action.view import View
from flagplot.systems.close_action.words import a, people

SOURCES = {
    "table": k.Option("Fought on the table", note="Enter the result of your game of Close Action"),
    "quick": k.Option("Let the quick resolver fight it", note="The dice decide it now, with no table"),
}
TO_THE_TABLE = "Fight it with Close Action. The menu's Print has the set-up and the ship sheets."
FATES = {
    "afloat": k.Option("Afloat", aliases=("ok", "survived", "escaped")),
    "sunk": k.Option("Sunk", aliases=("sank", "blew up", "blown up", "burnt", "wrecked")),
    "captured": k.Option("Captured", aliases=("taken", "prize")),
}
NOBODY = "nobody"


class Log(NamedTuple):
    """What became of one ship."""

    fate: Fate
    lost: Damage = Damage()


class Report(NamedTuple):
    logs: dict[str, Log]
    held: str


class Score(NamedTuple):
    values: list[int]
    doubled: bool

    @property
    def points(self) -> int:
        return sum(self.values) * (2 if self.doubled else 1)

    @property
    def arithmetic(self) -> str:
        total = " + ".join(map(str, self.values))
        if not (self.values and self.doubled):
            return total or "no enemy ship sunk or taken"
        return f"{f'({total})' if self.values[1:] else total} × 2 for holding the field"

    def __str__(self) -> str:
        return (
            str(self.points) if self.arithmetic == str(self.points) else f"{self.points}: {self.arithmetic}"
        )


def request(state: State) -> k.Request:
    return k.Request(
        k.UMPIRE,
        "report",
        f"Report battle {state.battle}",
        "CA9",
        default={"report": "quick"},
        advice=f"{TO_THE_TABLE} Then give the boxes lost in this battle only: older damage is counted.",
    )


def form(club: Club, view: View, ask: k.Ask) -> Report | None:
    """CA9.1: a log for every ship, then the holder of the field. None leaves it to the quick resolver."""
    if ask.pick("report", "The battle", SOURCES, default="table", rule="CA9") == "quick":
        return None
    # A bot has no table, and must not make a report up.
    ask.reckless()
    ships = {ship.id: ship for fleet in view.fleets.values() for ship in fleet.ships}
    labels = {key: ship.label for key, ship in ships.items()}
    logs = ask.rows(
        "ships", logs_prompt(view), labels, lambda key, row: _ask_log(ships[key], row), rule="CA9"
    )
    afloat = [
        side for side, each in view.fleets.items() if any(logs[s.id].fate == "afloat" for s in each.ships)
    ]
    report = Report(logs, ask_holder(ask, view.sides, afloat))
    ask.show(lambda: _verdict(scores_of(club, view.fleets, report), view.sides, view.battle))
    return report


def logs_prompt(view: View) -> str:
    """The grid's heading, which says whose rows are whose."""
    fleets = (f"{len(view.sighted[side])} {name}" for side, name in view.sides.items())
    return f"The ships' logs ({', then '.join(fleets)})"


def ask_holder(ask: k.Ask, sides: Mapping[str, str], afloat: Collection[str]) -> str:
    """CA9.1: the fleet that held the field, if any. It must have a ship afloat."""

    def swept_away(side: str) -> k.Refusal | None:
        if side == NOBODY or side in afloat:
            return None
        return k.Refusal(f"The {sides[side]} fleet has no ship left to hold the field.", "CA9")

    options = {side: k.Option(name, aliases=(people(name), f"{name}s")) for side, name in sides.items()}
    options[NOBODY] = k.Option("Nobody", aliases=("neither", "none", "no one"))
    held = ask.pick("held", "Who held the field?", options, bar=swept_away, rule="CA9")
    return "" if held == NOBODY else held


def _ask_log(ship: Ship, ask: k.Ask) -> Log:
    fate = cast(Fate, ask.pick("fate", "Fate", FATES, default="afloat", rule="CA9"))
    return Log(fate, ask_boxes(ask, "lost", ship.left, Damage(), "CA9"))


def ask_boxes(ask: k.Ask, word: str, most: Damage, usual: Damage, rule: str = "") -> Damage:
    return Damage(
        ask.number("hull", f"Hull {word}", 0, most.hull, default=usual.hull, rule=rule),
        ask.number("rigging", f"Rigging {word}", 0, most.rigging, default=usual.rigging, rule=rule),
        ask.number("crew", f"Crew {word}", 0, most.crew, default=usual.crew, rule=rule),
    )


def scores_of(club: Club, fleets: Mapping[str, Fleet], report: Report) -> dict[str, Score]:
    """CA10: the present value of the enemy ships sunk or taken, doubled for holding the field."""
    return {
        side: Score(
            [
                club.value(ship)
                for ship in fleets[enemy_of(side, fleets)].ships
                if report.logs[ship.id].fate != "afloat"
            ],
            report.held == side,
        )
        for side in fleets
    }


def _winner(scores: Mapping[str, Score]) -> str:
    """CA10: the higher score. CA6: a level battle is nobody's."""
    return ahead({side: score.points for side, score in scores.items()})


def _verdict(scores: Mapping[str, Score], sides: Mapping[str, str], battle: int) -> Iterator[str]:
    for side, score in scores.items():
        yield f"{people(sides[side])} score {score}."
    winner = _winner(scores)
    low, high = sorted(score.points for score in scores.values())
    yield (
        f"{people(sides[winner])} win battle {battle}, by {high} to {low}."
        if winner
        else f"Battle {battle} is level: nobody wins it."
    )


def _enter_log(night: Night, side: str, ship: Ship, log: Log) -> None:
    """CA9.1: a loss is public, and damage is told to the ship's own fleet."""
    ship.fate, ship.damage, ship.station = log.fate, ship.damage.plus(log.lost), None
    concerned = (ship.owner, ship.captain, night.state.admiral(side).id)
    if ship.fate != "afloat":
        night.table.count("ships lost")
        worth = k.counted(night.club.value(ship), "point")
        text = f"{ship.name}, {a(ship.row.nation)} {ship.rating} worth {worth}, is {ship.fate}."
        night.tell(k.EVERYONE, text, "CA9", alert=concerned[:2])
    elif log.lost and night.table.recording:
        night.tell(side, f"{ship.name} loses {log.lost}. She has {ship.left} left.", "CA9", about=concerned)


def _losses(fleet: Fleet) -> str:
    lost = [
        f"{ship.given_name or ship.pennant} ({ship.fate})" for ship in fleet.ships if ship.fate != "afloat"
    ]
    return f"The {fleet.name} loses {k.listed(lost) or 'no ship'}."


def resolve(night: Night, report: Report) -> None:
    """CA9.1: enter the logs. CA10: add each fleet's score to its total, and give the battle to the higher."""
    state = night.state
    night.table.count("battles")
    scores = scores_of(night.club, state.fleets, report)
    for side, fleet in state.fleets.items():
        for ship in fleet.ships:
            _enter_log(night, side, ship, report.logs[ship.id])
    holder = f"The {state.fleets[report.held].name}" if report.held else "Neither fleet"
    *reckoning, verdict = _verdict(scores, state.sides, state.battle)
    if night.table.recording:
        lines = [*map(_losses, state.fleets.values()), f"{holder} holds the field.", *reckoning]
        night.tell(k.EVERYONE, verdict, "CA10", lines=lines, alert=(*state.sides, k.UMPIRE), priority=5)
    for side, score in scores.items():
        state.book(side, f"Score in battle {state.battle}", score.arithmetic, score.points, "CA10")
    points = {side: score.points for side, score in scores.items()}
    state.fought.append(Battle(state.gauge, report.held, points, _winner(scores)))
    sight_fleets(state)
