"""What a seat knows: its own command, the public record, and the ships on the table in a battle."""

from copy import deepcopy
from typing import Literal

from msgspec import Struct

from flagplot.kernel import UMPIRE, copy_of
from flagplot.systems.war_1898.play.battles import ships_in
from flagplot.systems.war_1898.play.score import sinking_points
from flagplot.systems.war_1898.scenario import SIDES
from flagplot.systems.war_1898.state import BattleReport, Command, Leaning, Record, State
from flagplot.systems.war_1898.words import ship_name
from flagplot.systems.war_1898.world import World


class Combatant(Struct, frozen=True):
    key: str
    name: str
    kind: str
    hull: int
    type: str = ""
    points: int = 0
    dry: bool = False


class Tabletop(Struct, frozen=True):
    station: str
    attacker: str
    ships: dict[str, list[Combatant]]
    report: BattleReport | None
    objection: str
    doings: dict[str, str] = {}
    batteries: int = 0


class View(Struct):
    """`side` is blank for the umpire and for spectators. The last two fields are the umpire's alone."""

    side: str
    phase: Literal["set-up", "play", "over"]
    turn: int
    record: Record
    commands: dict[str, Command] = {}
    battle: Tabletop | None = None
    leanings: dict[str, Leaning] = {}
    landfalls: dict[str, dict[str, int]] = {}

    @property
    def own(self) -> Command:
        return self.commands[self.side]


def view_of(world: World, state: State, seat: str) -> View:
    view = View(seat if seat in SIDES else "", state.phase, state.turn, state.record.copy())
    for side, command in state.commands.items():
        if seat in (side, UMPIRE) or state.phase == "over":
            view.commands[side] = command.copy()
    if seat == UMPIRE:
        view.leanings, view.landfalls = deepcopy((state.leanings, state.landfalls))
    if state.battles and view.commands:
        battle = state.battles[0]
        ships = {
            side: [
                Combatant(
                    ship.key,
                    ship_name(ship),
                    ship.kind,
                    ship.hull,
                    ship.type,
                    sinking_points(world, ship),
                    not ship.coal,
                )
                for ship in ships_in(state, battle, side)
            ]
            for side in SIDES
        }
        table = Tabletop(
            battle.station,
            battle.attacker,
            ships,
            battle.report,
            battle.objection,
            battle.doings,
            battle.batteries,
        )
        view.battle = copy_of(table)
    return view
