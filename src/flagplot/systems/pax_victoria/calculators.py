"""The odds of each kind of fight, from the rules that play it."""

from typing import Annotated, Literal

from msgspec import Meta

from flagplot.kernel import Calculator, Chance, Fight, Malformed, Refusal, Result, Section, nearest, slug
from flagplot.systems.pax_victoria.land import battle as land_battle
from flagplot.systems.pax_victoria.land.battle import Assault
from flagplot.systems.pax_victoria.scenario import PaxScenario
from flagplot.systems.pax_victoria.sea import battle as sea_battle
from flagplot.systems.pax_victoria.sea.battle import Battle
from flagplot.systems.pax_victoria.units import ASSAULT, SUPPORT, Troops
from flagplot.systems.pax_victoria.world import Setting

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


def land_fight(setting: Setting, assault: Assault) -> Fight:
    line = land_battle.stamina(setting, assault)
    flipped = len(land_battle.flips(assault.attackers, line))
    firing = assault.support if setting.rulings.defensive_support == "yes" else ()
    guns = sum(unit.is_full_artillery for unit in firing)

    def play(chance: Chance) -> Result:
        result = land_battle.fight(chance, setting, assault)
        lost = sum(land_battle.defender_loss(assault, result)) + guns
        return Result("succeeds" if result.succeeds else "fails", (("attacker", flipped), ("defender", lost)))

    notes = (
        f"Strength {land_battle.strength(assault.attackers)} against stamina {line} (PL2, PL3).",
        "Losses are steps. A beaten defender is taken to have room to retreat (PL8).",
    )
    return Fight(play, ("succeeds", "fails"), notes)


def _troops(setting: Setting, text: str) -> tuple[Troops, ...]:
    found = []
    for word in filter(None, (part.strip().casefold() for part in text.split(","))):
        name, _, side = (part.strip() for part in word.partition("/"))
        if (kind := slug(name)) not in setting.kinds:
            raise Malformed(f"There is no unit called “{name[:40]}”. {nearest(kind, setting.kinds)}")
        if side not in ("", "full", "half") or (setting.roles[kind], side) == ("hq", "half"):
            raise Malformed(
                f"“{word[:40]}” is not a side of a unit. Write {kind}, or add /half if it has one."
            )
        found.append(setting.faces[kind][side == "half"])
    if len(found) > MOST_ATTACKERS:
        raise Refusal(f"No more than {MOST_ATTACKERS} units can be in range of one hex.", "PL2")
    return tuple(found)


def _assault(scenario: PaxScenario, inputs: AssaultInputs) -> Fight:
    setting = Setting(scenario)
    attackers, support = _troops(setting, inputs.attackers), _troops(setting, inputs.support)
    alone = inputs.fortress == "yes" and inputs.defender.strip().casefold() in ("", "none")
    defenders = _troops(setting, "fortress" if alone else inputs.defender)
    if any(unit.role == "hq" for unit in attackers):
        raise Refusal("An HQ never joins an attack.", "PL2")
    if not any(unit.role in ASSAULT for unit in attackers):
        raise Refusal("An attack needs Guards, Regulars, Reserves or Cavalry.", "PL2")
    if any(unit.role not in SUPPORT for unit in support):
        raise Refusal("Only Artillery and Fortresses give support.", "PL2")
    if len(defenders) != 1:
        raise Refusal("Name one defending unit.", "PL1")
    fortress = None
    if inputs.fortress == "yes" and defenders[0].role != "fortress":
        [fortress] = _troops(setting, "fortress")
        support += (fortress,)
    features = 0 if inputs.ground == "clear" else len(inputs.ground.split("-"))
    return land_fight(setting, Assault(attackers, defenders[0], features, fortress, support))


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
