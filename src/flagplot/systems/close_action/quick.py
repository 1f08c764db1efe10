"""CA9.3: the house's quick resolver, which writes the report of a battle that nobody fought."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from flagplot import kernel as k
from flagplot.systems.close_action.battle import Log, Report
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.positions import Placing, placings
from flagplot.systems.close_action.scenario import House
from flagplot.systems.close_action.state import Damage, Fate, Ship, State, enemy_of
from flagplot.systems.close_action.view import View

_AVERAGE = 7
FORTUNE = k.Draw("Fortune", k.dice(2, 6), int, worth=float)
DAMAGE = k.Draw("Damage", k.dice(2, 6), int, worth=lambda pips: -pips)


@cache
def fate_draw(risk: int, sunk: int) -> k.Draw[Fate]:
    """CA9.3: a ship is lost on a d100 within her risk, and sinks on the lowest share of those."""

    def fate(face: int) -> Fate:
        return "afloat" if face > risk else "sunk" if face * 100 <= risk * sunk else "captured"

    return k.Draw("Fate", k.dice(1, 100), fate, worth=lambda fate: fate == "afloat")


def condition(house: House, ship: Ship, damage: Damage) -> float:
    """CA9.3: the share of her strength that a ship keeps with so much damage. All boxes count alike."""
    gone = damage.hull / ship.row.hull + damage.rigging / ship.row.rigging + damage.crew / ship.row.crew
    return 1 - gone / 3 * house.quick_wear / 100


def edge_of(house: House, fortune: int, has_gauge: bool) -> int:
    """CA9.3: a fleet's strength as a percentage, after its 2d6 for fortune and the wind gauge."""
    return 100 + (fortune - _AVERAGE) * house.quick_fortune + (house.quick_gauge if has_gauge else 0)


def risk_of(house: House, ship: Ship, odds: float, engaged: float = 1) -> int:
    """CA9.3: her chance in 100 of being lost grows with the square of the odds, and with her damage."""
    return min(100, round(house.quick_risk * odds * odds * engaged / condition(house, ship, ship.damage)))


def damage_of(house: House, ship: Ship, odds: float, pips: int) -> Damage:
    """CA9.3: a survivor's damage grows with the odds and with her 2d6."""
    weight, row = odds * pips / _AVERAGE / 100, ship.row
    return Damage(
        round(row.hull * house.quick_hull * weight),
        round(row.rigging * house.quick_rigging * weight),
        round(row.crew * house.quick_crew * weight),
    ).at_most(ship.left)


def holder_of(house: House, left: Mapping[str, float]) -> str:
    """CA9.3: a fleet with a clear lead in the strength left afloat holds the field."""
    lead = 1 + house.quick_field / 100
    return next((side for side in left if left[side] > lead * left[enemy_of(side, left)]), "")


def prospects(club: Club, view: View) -> Iterator[str]:
    """CA9.3: how the fleets compare, as far as an admiral can tell."""
    house, enemy = club.house, view.sighted[enemy_of(view.side, view.sides)]
    own = sum(club.value(ship) * condition(house, ship, ship.damage) for ship in view.fleet.ships)
    theirs = sum(club.chart.usual_price(ship.nation, ship.class_) for ship in enemy)
    yield (
        f"Your strength is {own:.0f}. The enemy's is about {theirs:.0f} by their classes, "
        "but their grades and damage are secret."
    )
    yield f"Between equal fleets, {house.quick_risk} sound ships in 100 are lost. A weaker one loses more."


def _placings(house: House, state: State, side: str) -> list[Placing]:
    """CA9.4: with no house value for the set-up, every ship is well placed."""
    if not house.set_up_counts:
        return [Placing()] * len(state.fleets[side].ships)
    own, enemy = (
        [ship.station for ship in state.fleets[each].ships if ship.station]
        for each in (side, enemy_of(side, state.sides))
    )
    return placings(own, enemy)


def fight(night: Night) -> Report:
    """CA9.3: only the umpire sees the rolls, since their targets would betray grades and damage."""
    state, house = night.state, night.club.house
    placed = {
        side: list(zip(fleet.ships, _placings(house, state, side), strict=True))
        for side, fleet in state.fleets.items()
    }

    def dice(actor: str, side: str) -> k.Chance:
        return night.table.dice("Quick battle", actor, audience=k.UMPIRE_ONLY, side=side)

    def strength(ship: Ship, lost: Damage) -> float:
        return night.club.value(ship) * condition(house, ship, ship.damage.plus(lost))

    fortune = {side: dice(fleet.name, side).draw(FORTUNE) for side, fleet in state.fleets.items()}
    edge = {side: edge_of(house, fortune[side], side == state.gauge) for side in placed}
    might = {
        side: edge[side] * sum(strength(ship, Damage()) * placing.fire(house) for ship, placing in ships)
        for side, ships in placed.items()
    }
    logs, left = {}, dict.fromkeys(placed, 0.0)
    for side, ships in placed.items():
        odds = might[enemy_of(side, placed)] / might[side]
        for ship, placing in ships:
            chance, engaged = dice(ship.pennant, side), placing.engaged(house)
            fate = chance.draw(fate_draw(risk_of(house, ship, odds, engaged), house.quick_sunk))
            logs[ship.id] = Log(fate)
            if fate == "afloat":
                logs[ship.id] = Log(fate, damage_of(house, ship, odds * engaged, chance.draw(DAMAGE)))
                left[side] += edge[side] * strength(ship, logs[ship.id].lost)
    if night.table.recording:
        causes = [line for side in placed for line in _causes(night, side, fortune[side], placed[side])]
        text = f"The quick resolver fights battle {state.battle}, by house rules."
        night.tell(k.EVERYONE, text, "CA9.3", lines=causes, priority=1)
    return Report(logs, holder_of(house, left))


def _causes(night: Night, side: str, fortune: int, placed: Sequence[tuple[Ship, Placing]]) -> Iterator[str]:
    """What helped or hindered a fleet, leaving out its secret grades and damage."""
    house, name = night.club.house, night.state.sides[side]
    luck = f"{edge_of(house, fortune, has_gauge=False) - 100:+}%".replace("-", "−")
    gauge = f", and the wind gauge +{house.quick_gauge}%" if side == night.state.gauge else ""
    yield f"{name} strength: fortune {luck} (a roll of {fortune}){gauge}."
    for ship, placing in placed:
        faults = {
            "far from the action": placing.lag,
            "end on to the enemy": placing.end_on,
            "masked by a friend": placing.masked,
            "head to wind": placing.in_irons,
        }
        if (fire := placing.fire(house)) < 1:
            why = k.listed(fault for fault, applies in faults.items() if applies)
            yield f"{ship.name} is {why}, and fights at {fire:.0%}."
