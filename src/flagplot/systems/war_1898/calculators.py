"""The odds of a passage, of a neutral's decision and of a battle, from the rules that play them."""

import re
from typing import Annotated, Literal

from msgspec import Meta, field

from flagplot.kernel import Calculator, Chance, Fight, FlagplotError, Result, Section, counted, nearest, slug
from flagplot.systems.war_1898.hulls import Line
from flagplot.systems.war_1898.play.neutrals import Course, events_of, roll_policy
from flagplot.systems.war_1898.play.resolver import Action, exchange, in_line, line_of
from flagplot.systems.war_1898.scenario import ENEMY, Listing, Scenario1898, Side
from flagplot.systems.war_1898.sea import Sea, passage_time
from flagplot.systems.war_1898.world import World

_MOST_SHIPS = 200


class PassageInputs(Section, frozen=True):
    start: Annotated[str, Meta(description="Where the fleet sails from")] = field(
        name="from", default="cape-verde"
    )
    to: Annotated[str, Meta(description="Where it is bound")] = "puerto-rico"


class NeutralInputs(Section, frozen=True):
    power: Annotated[
        Literal[
            "britain", "germany", "spain", "denmark", "dominican-republic", "haiti", "mexico", "venezuela"
        ],
        Meta(description="The power that rolls"),
    ] = "britain"
    rolls: Annotated[int, Meta(description="How many times it has rolled", ge=0, le=50)] = 8


class BattleInputs(Section, frozen=True):
    attacker: Annotated[
        str, Meta(description="Forces, ships or counts of types, such as sampson or 2 B + AC")
    ] = "schley + oregon"
    defender: Annotated[str, Meta(description="The same, for the other side")] = "cervera"
    side: Annotated[Side, Meta(description="The side that attacks")] = "united-states"


def passage(scenario: Scenario1898, inputs: PassageInputs) -> Fight:
    sea = Sea(scenario)
    for station in (inputs.start, inputs.to):
        if station not in sea.stations:
            raise FlagplotError(
                f"There is no station called “{station[:60]}”. {nearest(station, sea.stations)}"
            )
    if (way := sea.ways[inputs.start].get(inputs.to)) is None:
        back = " It runs the other way only." if inputs.start in sea.ways[inputs.to] else ""
        raise FlagplotError(
            f"There is no passage from {sea.name(inputs.start)} to {sea.name(inputs.to)} (SA3).{back} "
            f"{nearest('', sea.ways[inputs.start])}"
        )

    def sail(chance: Chance) -> Result:
        return Result(str(chance.draw(passage_time(way)) if way.dice else way.least))

    turns = map(str, range(way.least, way.most + 1, way.unit))
    return Fight(sail, list(turns), [f"Outcomes are in turns, at {scenario.house.turns_a_day} a day."])


def neutral(scenario: Scenario1898, inputs: NeutralInputs) -> Fight:
    powers = {power.id: power for power in scenario.powers}
    if inputs.power not in powers:
        raise FlagplotError(
            f"“{inputs.power}” does not roll in this scenario. {nearest(inputs.power, powers)}"
        )
    power = powers[inputs.power]
    table, events = tuple(scenario.tables[power.table]), events_of(scenario, power)

    def triggered(rolled: tuple[int, Course]) -> bool:
        return not events.isdisjoint(rolled[1].had)

    def roll(chance: Chance, rolled: tuple[int, Course]) -> tuple[int, Course]:
        return rolled[0] + 1, roll_policy(chance, table, scenario.rulings.modifiers == "add-up", rolled[1])

    def over(rolled: tuple[int, Course]) -> bool:
        return rolled[0] == inputs.rolls or triggered(rolled)

    def play(chance: Chance) -> Result:
        return Result("triggered" if triggered(chance.repeat(roll, (0, Course()), over)) else "quiet")

    assumption = f"Rolled within {counted(inputs.rolls, 'roll')}, though perhaps not yet in effect."
    return Fight(play, ["triggered", "quiet"], [assumption])


def _line(world: World, side: str, text: str) -> Line:
    """A force from its name, a ship from its number, and others from a type with an optional count."""
    named = {
        force.id: [each for _, each in world.roster[force.id]]
        for force in world.forces.values()
        if force.side == side
    }
    known = named | {
        each.number.lower(): [each] for ships in named.values() for each in ships if each.nation == side
    }
    known = {
        row.type.lower(): [Listing("", side, row.type)]
        for row in world.data.values()
        if slug(row.nation) == side
    } | known
    known.pop("", None)
    listings: list[Listing] = []
    for part in re.split(r"[,+]", text.lower()):
        count, _, name = part.strip().rpartition(" ")
        if name not in known or not re.fullmatch(r"(?:[1-9][0-9]?)?", count.strip()):
            raise FlagplotError(
                f"“{part.strip()[:60]}” is not a force, ship or type of that side. {nearest(name, known)}"
            )
        listings += known[name] * int(count or 1)
        if len(listings) > _MOST_SHIPS:
            raise FlagplotError(f"A side brings at most {_MOST_SHIPS} ships to a battle.")
    return line_of(world, in_line(world, [world.launch("", listing) for listing in listings]))


def battle(scenario: Scenario1898, inputs: BattleInputs) -> Fight:
    world = World(scenario)
    lines = _line(world, inputs.side, inputs.attacker), _line(world, ENEMY[inputs.side], inputs.defender)
    opening = Action.between(*lines, scenario.house)

    def play(chance: Chance) -> Result:
        end = chance.repeat(exchange, opening, Action.over)
        lost = [sum(hull.whole - hull.left for hull in line) for line in (end.attacker, end.defender)]
        winner = "attacker-wins" if end.attacker_wins else "defender-wins"
        return Result(winner, (("attacker", lost[0]), ("defender", lost[1])))

    assumptions = [
        "The house resolver (SA7), with every ship whole and no evasion.",
        "Losses are hull boxes.",
    ]
    return Fight(play, ["attacker-wins", "defender-wins"], assumptions, budget=60_000)


CALCULATORS = (
    Calculator("1898-passage", "The length of a passage", "1898", PassageInputs, passage),
    Calculator("1898-neutral", "A neutral’s decision", "1898", NeutralInputs, neutral),
    Calculator("1898-battle", "A battle by the house resolver", "1898", BattleInputs, battle),
)
