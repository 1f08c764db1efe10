"""The odds of each kind of fight, from the rules that play it."""

from typing import Annotated, Literal

from msgspec import Meta

from flagplot.kernel import Calculator, Chance, Fight, Malformed, Refusal, Result, Section, nearest
from flagplot.systems.pax_victoria.land import battle as land_battle
from flagplot.systems.pax_victoria.land.battle import ASSAULT, SIDES, SUPPORT, Assault, Troops
from flagplot.systems.pax_victoria.scenario import PaxScenario
from flagplot.systems.pax_victoria.sea import battle as sea_battle
from flagplot.systems.pax_victoria.sea.battle import Battle

# Six hexes touch the target and twelve more are in range, each with a garrison and its Fortress.
MOST_ATTACKERS = 36


class BattleInputs(Section, frozen=True):
    attacker: Annotated[int, Meta(ge=6, le=9, description="The attacker's undamaged strength")] = 8
    defender: Annotated[int, Meta(ge=6, le=9, description="The defender's undamaged strength")] = 6
    attacker_damage: Annotated[int, Meta(ge=0, le=4, description="Damage the attacker already has")] = 0
    defender_damage: Annotated[int, Meta(ge=0, le=4, description="Damage the defender already has")] = 0


class RaidInputs(Section, frozen=True):
    target: Annotated[
        Literal["mership", "raider"],
        Meta(description="A Mership hunted by a Raider, or a Raider hunted by a Cruiser"),
    ] = "mership"


class AssaultInputs(Section, frozen=True):
    attackers: Annotated[str, Meta(description="The attacking units, such as guards,artillery/half")] = (
        "guards"
    )
    defender: Annotated[str, Meta(description="The unit attacked, such as regular or guards/half")] = (
        "regular"
    )
    ground: Annotated[
        Literal["clear", "city", "mountain", "river", "beach", "city-river", "mountain-river"],
        Meta(description="The ground: a river if every attacker crosses one, a beach if every one lands"),
    ] = "clear"
    fortress: Annotated[Literal["no", "yes"], Meta(description="Whether the defender is in a Fortress")] = (
        "no"
    )
    support: Annotated[
        str, Meta(description="The defender's other Artillery and Fortresses in range, if they count")
    ] = ""


def sea_fight(before: Battle) -> Fight:
    def play(chance: Chance) -> Result:
        after = sea_battle.intercept(chance, before)
        attacker = after.attacker_damage - before.attacker_damage
        defender = after.defender_damage - before.defender_damage
        return Result(after.outcome, (("attacker", attacker), ("defender", defender)))

    notes = ("From the search on. Every card is drawn from a fresh deck (PN6).", "Losses are new damage.")
    return Fight(play, sea_battle.OUTCOMES, notes)


def land_fight(scenario: PaxScenario, assault: Assault) -> Fight:
    line = land_battle.stamina(scenario, assault)
    flipped = len(land_battle.flips(assault.attackers, line))
    guns = assault.support.count(Troops("artillery")) * (scenario.rulings.defensive_support == "yes")

    def play(chance: Chance) -> Result:
        result = land_battle.fight(chance, scenario, assault)
        lost = sum(land_battle.defender_loss(assault, result)) + guns
        return Result("succeeds" if result.succeeds else "fails", (("attacker", flipped), ("defender", lost)))

    notes = (
        f"Strength {land_battle.strength(assault.attackers)} against stamina {line} (PL2, PL3).",
        "Losses are steps. A beaten defender is taken to have room to retreat (PL8).",
    )
    return Fight(play, ("succeeds", "fails"), notes)


def _troops(text: str) -> tuple[Troops, ...]:
    found = []
    for word in filter(None, (part.strip().casefold() for part in text.split(","))):
        kind, _, side = (part.strip() for part in word.partition("/"))
        if kind not in SIDES:
            raise Malformed(f"There is no unit called “{kind[:40]}”. {nearest(kind, SIDES)}")
        if side not in ("", "full", "half") or (kind, side) == ("hq", "half"):
            raise Malformed(
                f"“{word[:40]}” is not a side of a unit. Write {kind}, or add /half if it has one."
            )
        found.append(Troops(kind, side == "half"))
    if len(found) > MOST_ATTACKERS:
        raise Refusal(f"No more than {MOST_ATTACKERS} units can be in range of one hex.", "PL2")
    return tuple(found)


def _assault(scenario: PaxScenario, inputs: AssaultInputs) -> Fight:
    attackers, support = _troops(inputs.attackers), _troops(inputs.support)
    alone = inputs.fortress == "yes" and inputs.defender.strip().casefold() in ("", "none")
    defenders = _troops("fortress" if alone else inputs.defender)
    if any(unit.kind == "hq" for unit in attackers):
        raise Refusal("An HQ never joins an attack.", "PL2")
    if not any(unit.kind in ASSAULT for unit in attackers):
        raise Refusal("An attack needs Guards, Regulars, Reserves or Cavalry.", "PL2")
    if any(unit.kind not in SUPPORT for unit in support):
        raise Refusal("Only Artillery and Fortresses give support.", "PL2")
    if len(defenders) != 1:
        raise Refusal("Name one defending unit.", "PL1")
    garrisoned = inputs.fortress == "yes" and defenders[0].kind != "fortress"
    features = len(inputs.ground.split("-")) - (inputs.ground == "clear")
    support += (Troops("fortress"),) * garrisoned
    return land_fight(scenario, Assault(attackers, defenders[0], features, garrisoned, support))


def _battle(scenario: PaxScenario, inputs: BattleInputs) -> Fight:
    return sea_fight(
        sea_battle.fleet_battle(
            scenario, inputs.attacker, inputs.defender, inputs.attacker_damage, inputs.defender_damage
        )
    )


def _raid(scenario: PaxScenario, inputs: RaidInputs) -> Fight:
    return sea_fight(sea_battle.hunt(scenario, inputs.target))


CALCULATORS = (
    Calculator("pax-battle", "Fleet against Fleet", "pax-victoria", BattleInputs, _battle),
    Calculator("pax-raid", "Raider or Cruiser on the hunt", "pax-victoria", RaidInputs, _raid),
    Calculator("pax-assault", "An attack on land", "pax-victoria", AssaultInputs, _assault),
)
