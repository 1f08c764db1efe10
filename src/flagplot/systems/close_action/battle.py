"""The umpire's report of a battle, and its score."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, cast

from flagplot import kernel as k
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.scenario import SIDES, enemy_of
from flagplot.systems.close_action.setting_up import sight_fleets
from flagplot.systems.close_action.state import Battle, Damage, Fate, Fleet, Ship, State, ahead
from flagplot.systems.close_action.view import View

SOURCES = {"table": "Fought on the table", "quick": "Let the quick resolver fight it"}
FATES = {"afloat": "Afloat", "sunk": "Sunk", "captured": "Captured"}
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
        advice="Give the boxes lost in this battle only: older damage is already counted.",
    )


def form(club: Club, view: View, ask: k.Ask) -> Report | None:
    """CA9: a log for every ship, then the holder of the field. None leaves it to the quick resolver."""
    if ask.pick("report", "The battle", SOURCES, default="table", rule="CA9") == "quick":
        return None
    # A bot has no table, and must not make a report up.
    ask.reckless()
    ships = {ship.id: ship for side in SIDES for ship in view.fleets[side].ships}
    labels = {key: ship.label for key, ship in ships.items()}
    logs = ask.rows(
        "ships", "The ships' logs", labels, lambda key, row: _ask_log(ships[key], row), rule="CA9"
    )

    def swept_away(side: str) -> k.Refusal | None:
        if side == NOBODY or any(logs[ship.id].fate == "afloat" for ship in view.fleets[side].ships):
            return None
        return k.Refusal(f"The {SIDES[side]} fleet has no ship left to hold the field.", "CA9")

    held = ask.pick("held", "Who held the field?", {**SIDES, NOBODY: "Nobody"}, bar=swept_away, rule="CA9")
    report = Report(logs, "" if held == NOBODY else held)
    ask.show(lambda: _verdict(scores_of(club, view.fleets, report), view.battle))
    return report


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
                for ship in fleets[enemy_of(side)].ships
                if report.logs[ship.id].fate != "afloat"
            ],
            report.held == side,
        )
        for side in SIDES
    }


def _winner(scores: Mapping[str, Score]) -> str:
    """CA10: the higher score. CA6: a level battle is nobody's."""
    return ahead({side: score.points for side, score in scores.items()})


def _verdict(scores: Mapping[str, Score], battle: int) -> Iterator[str]:
    for side, score in scores.items():
        yield f"The {SIDES[side]} score {score}."
    winner = _winner(scores)
    yield (
        f"The {SIDES[winner]} win battle {battle}."
        if winner
        else f"Battle {battle} is level: nobody wins it."
    )


def resolve(night: Night, report: Report) -> None:
    state, table = night.state, night.table
    table.count("battles")
    scores = scores_of(night.club, state.fleets, report)
    for side in SIDES:
        for ship in state.fleets[side].ships:
            ship.fate, lost = report.logs[ship.id]
            ship.damage, ship.station = ship.damage.plus(lost), None
            if ship.fate != "afloat":
                table.count("ships lost")
                worth = k.counted(night.club.value(ship), "point")
                text = f"{ship.name}, a {ship.row.nation} {ship.rating} worth {worth}, is {ship.fate}."
                night.tell(k.EVERYONE, text, "CA9")
            elif lost and table.recording:
                night.tell(side, f"{ship.name} loses {lost}.", "CA9")
    holder = f"The {state.fleets[report.held].name}" if report.held else "Neither fleet"
    night.tell(k.EVERYONE, f"{holder} holds the field.", "CA9")
    for sentence in _verdict(scores, state.battle):
        night.tell(k.EVERYONE, sentence, "CA10")
    for side, score in scores.items():
        state.book(side, f"Score in battle {state.battle}", score.arithmetic, score.points, "CA10")
    points = {side: score.points for side, score in scores.items()}
    state.fought.append(Battle(state.gauge, report.held, points, _winner(scores)))
    sight_fleets(state)
