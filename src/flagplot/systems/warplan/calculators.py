"""The odds of each kind of fight, from the code that plays it."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from flagplot.kernel import Calculator, Chance, Fight, Malformed, Refusal, Result, Section, nearest
from flagplot.systems.warplan.combat.battle import OUTCOMES, Battle, result
from flagplot.systems.warplan.combat.convoy import convoy_attack
from flagplot.systems.warplan.combat.fire import Force, Hull, harm
from flagplot.systems.warplan.house import ROLES, House
from flagplot.systems.warplan.limits import AIR_STRENGTH, GUNSHIPS, LARGEST_PORT
from flagplot.systems.warplan.play.sailing import overstacked
from flagplot.systems.warplan.scenario import WarPlanScenario

# Past this many branches a fight is sampled instead.
_BUDGET, _SAMPLES = 60_000, 20_000
_MOST_GROUPS = 40
_GROUPS = re.compile(r"(?:([0-9]{1,4})\s*[*x×]?\s*)?([a-z][a-z0-9-]*?)s?(?:\s*/\s*([0-9]{1,4}))?")
_HOW = "such as 2*battle,patrol/3, where /3 is the strength left"
_FOUND = (
    "The target has been found, and every group has supply.",
    "The winner is whoever loses less strength.",
)

Fleet = Annotated[str, Meta(description=f"The defending groups, {_HOW}", max_length=400)]
InPort = Annotated[
    int, Meta(description="Size of the port that they lie in, or 0 at sea", ge=0, le=LARGEST_PORT)
]
Weak = Annotated[Literal["no", "yes"], Meta(description="Are the submarines Soviet, Italian or a minor's?")]


def _hull(house: House, name: str, left: str | None, weak: bool) -> Hull:
    kind, model = ("air", "") if name == "air" else house.role_of(name)
    sound = Hull(kind, 1, weak=weak and kind == "submarine", model=model)
    full = AIR_STRENGTH if kind == "air" else house.rating(sound).strength
    if not 1 <= (strength := int(left or full)) <= full:
        raise Refusal(f"A group of the kind {name} has a strength from 1 to {full}, not {strength}.", "WP2")
    if kind == "air":
        return sound._replace(air=strength)
    return sound._replace(strength=strength, air=house.full_air(sound))


def read_force(house: House, text: str, kinds: Sequence[str] = ROLES, weak: bool = False) -> Force:
    force: list[Hull] = []
    for part in text.casefold().split(","):
        if not (match := _GROUPS.fullmatch(part.strip())):
            raise Malformed(f"“{part.strip()}” is not a group. Write groups {_HOW}.")
        number, name, left = match.groups()
        fitting = [*kinds, *(own for own, kind in house.kinds.items() if kind.role in kinds)]
        if name not in fitting:
            raise Refusal(f"“{name}” is not a kind of group that fits here. {nearest(name, fitting)}", "WP2")
        force += [_hull(house, name, left, weak)] * int(number or 1)
    if not 1 <= len(force) <= _MOST_GROUPS:
        raise Refusal(f"A force here has from 1 to {_MOST_GROUPS} groups, not {len(force)}.", "WP5")
    return tuple(force)


def _fight(house: House, battle: Battle, *assumptions: str) -> Fight:
    if refusal := overstacked(battle.attackers) or (None if battle.port else overstacked(battle.defenders)):
        raise refusal
    return Fight(
        lambda chance: result(chance, house, battle), OUTCOMES, (*_FOUND, *assumptions), _BUDGET, _SAMPLES
    )


class SurfaceInputs(Section, frozen=True):
    attacker: Annotated[str, Meta(description=f"The attacking groups, {_HOW}", max_length=400)] = "battle"
    defender: Fleet = "cruiser"
    port: InPort = 0


def surface(scenario: WarPlanScenario, inputs: SurfaceInputs) -> Fight:
    house = scenario.house
    attackers = read_force(house, inputs.attacker, ("carrier", *GUNSHIPS))
    if not any(hull.kind in GUNSHIPS for hull in attackers):
        raise Refusal("It takes a patrol, cruiser or battle group to start a surface attack.", "WP12")
    battle = Battle("guns", attackers, read_force(house, inputs.defender), inputs.port)
    return _fight(house, battle, "Any submarines at sea are in shallow water.")


class AirInputs(Section, frozen=True):
    attacker: Annotated[
        str, Meta(description="A fleet with a carrier, or air for a land-based group", max_length=400)
    ] = "carrier"
    defender: Fleet = "battle,patrol"
    port: InPort = 0


def air(scenario: WarPlanScenario, inputs: AirInputs) -> Fight:
    house = scenario.house
    attackers = read_force(house, inputs.attacker, ("air", "carrier", *GUNSHIPS))
    if not any(hull.air for hull in attackers):
        raise Refusal("An air attack needs a carrier, or land-based air.", "WP14")
    if len(attackers) > 1 and any(hull.kind == "air" for hull in attackers):
        raise Refusal("A land-based air group attacks alone.", "WP14")
    battle = Battle("aircraft", attackers, read_force(house, inputs.defender), inputs.port)
    return _fight(house, battle, "Carriers have their full air strength, and the attack is by day.")


class SubmarineInputs(Section, frozen=True):
    attacker: Annotated[
        str, Meta(description="The submarine groups, such as 2*submarine", max_length=400)
    ] = "submarine"
    defender: Fleet = "battle,patrol"
    port: InPort = 0
    weak: Weak = "no"


def submarine(scenario: WarPlanScenario, inputs: SubmarineInputs) -> Fight:
    house = scenario.house
    attackers = read_force(house, inputs.attacker, ("submarine",), inputs.weak == "yes")
    defenders = read_force(
        house, inputs.defender, ROLES if inputs.port else ("carrier", "transport", *GUNSHIPS)
    )
    return _fight(house, Battle("torpedoes", attackers, defenders, inputs.port))


class ConvoyInputs(Section, frozen=True):
    raiders: Annotated[str, Meta(description=f"The raiding groups in one hex, {_HOW}", max_length=400)] = (
        "submarine"
    )
    merchants: Annotated[int, Meta(description="Merchant points on the lane", ge=1, le=1000)] = 60
    escorts: Annotated[int, Meta(description="Escorts on the lane", ge=0, le=1000)] = 3
    turn: Annotated[int, Meta(description="The turn, since escorts improve", ge=1, le=1000)] = 1
    weak: Weak = "no"


def convoy(scenario: WarPlanScenario, inputs: ConvoyInputs) -> Fight:
    house = scenario.house
    raiders = read_force(house, inputs.raiders, weak=inputs.weak == "yes")
    if refusal := overstacked(raiders):
        raise refusal

    def play(chance: Chance) -> Result:
        raid = convoy_attack(chance, house, raiders, inputs.merchants, inputs.escorts, inputs.turn)
        losses = (
            ("merchants", raid.sunk),
            ("escorts", raid.escorts_sunk),
            ("raiders", harm(raiders, raid.raiders)),
        )
        return Result("merchants-sunk" if raid.sunk else "driven-off" if raid.met else "no-contact", losses)

    assumptions = ("One fleet with supply attacks the lane for one turn.",)
    return Fight(play, ("no-contact", "driven-off", "merchants-sunk"), assumptions, _BUDGET, _SAMPLES)


CALCULATORS = (
    Calculator("warplan-surface", "A surface battle", "warplan-1939", SurfaceInputs, surface),
    Calculator("warplan-air", "An air strike on ships", "warplan-1939", AirInputs, air),
    Calculator("warplan-submarine", "A submarine attack", "warplan-1939", SubmarineInputs, submarine),
    Calculator("warplan-convoy", "An attack on a convoy lane", "warplan-1939", ConvoyInputs, convoy),
)
