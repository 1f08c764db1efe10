"""CA9's house rule: a quick resolver that writes the report of a battle nobody fought."""

from functools import cache

from flagplot import kernel as k
from flagplot.systems.close_action.battle import Log, Report
from flagplot.systems.close_action.club import Night
from flagplot.systems.close_action.scenario import SIDES, House, enemy_of
from flagplot.systems.close_action.state import Damage, Fate, Ship

_AVERAGE = 7
FORTUNE = k.Draw("Fortune", k.dice(2, 6), int, worth=float)
DAMAGE = k.Draw("Damage", k.dice(2, 6), int, worth=lambda pips: -pips)


@cache
def fate_draw(risk: int, sunk: int) -> k.Draw[Fate]:
    def fate(face: int) -> Fate:
        return "afloat" if face > risk else "sunk" if face * 100 <= risk * sunk else "captured"

    return k.Draw("Fate", k.dice(1, 100), fate, worth=lambda fate: fate == "afloat")


def condition(house: House, ship: Ship, damage: Damage) -> float:
    """The share of her strength that a ship keeps with so much damage. Each kind of box counts alike."""
    gone = damage.hull / ship.row.hull + damage.rigging / ship.row.rigging + damage.crew / ship.row.crew
    return 1 - gone / 3 * house.quick_wear / 100


def fight(night: Night) -> Report:
    """Only the umpire sees the rolls, since their targets would betray grades and damage."""
    state = night.state
    house, ships = night.club.house, {side: state.fleets[side].ships for side in SIDES}
    night.tell(k.EVERYONE, f"The quick resolver fights battle {state.battle}, by house rules.", "CA9")

    def dice(actor: str, side: str) -> k.Chance:
        return night.table.dice("Quick battle", actor, audience=k.UMPIRE_ONLY, side=side)

    def strength(ship: Ship, lost: Damage) -> float:
        return night.club.value(ship) * condition(house, ship, ship.damage.plus(lost))

    edge, might = {}, {}
    for side in SIDES:
        fortune = dice(state.fleets[side].name, side).draw(FORTUNE) - _AVERAGE
        edge[side] = 100 + fortune * house.quick_fortune + house.quick_gauge * (side == state.gauge)
        might[side] = edge[side] * sum(strength(ship, Damage()) for ship in ships[side])
    logs, left = {}, dict.fromkeys(SIDES, 0.0)
    for side in SIDES:
        for ship in ships[side]:
            log = logs[ship.id] = _log(
                house, ship, might[enemy_of(side)] / might[side], dice(ship.pennant, side)
            )
            left[side] += edge[side] * strength(ship, log.lost) * (log.fate == "afloat")
    lead = 1 + house.quick_field / 100
    return Report(logs, next((side for side in SIDES if left[side] > lead * left[enemy_of(side)]), ""))


def _log(house: House, ship: Ship, odds: float, chance: k.Chance) -> Log:
    """Her risk grows with the square of the odds against her fleet, and her damage with the odds."""
    risk = min(100, round(house.quick_risk * odds * odds / condition(house, ship, ship.damage)))
    fate = chance.draw(fate_draw(risk, house.quick_sunk))
    if fate != "afloat":
        return Log(fate)
    weight, left = odds * chance.draw(DAMAGE) / _AVERAGE / 100, ship.left
    return Log(
        fate,
        Damage(
            min(left.hull, round(ship.row.hull * house.quick_hull * weight)),
            min(left.rigging, round(ship.row.rigging * house.quick_rigging * weight)),
            min(left.crew, round(ship.row.crew * house.quick_crew * weight)),
        ),
    )
