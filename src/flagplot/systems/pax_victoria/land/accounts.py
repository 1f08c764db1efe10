"""An attack on land in words. The units are as they were before it."""

from collections.abc import Iterator, Sequence

from flagplot.kernel import Chance, counted, listed
from flagplot.systems.pax_victoria.land import battle
from flagplot.systems.pax_victoria.land.battle import Assault
from flagplot.systems.pax_victoria.land.cards import Reading, number_drawn
from flagplot.systems.pax_victoria.land.ground import step_in_words
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.world import Setting, World


def opening(world: World, defender: Unit, attackers: Sequence[Unit]) -> str:
    """Who attacks whom."""
    nations = list(dict.fromkeys(world.names[unit.nation] for unit in attackers))
    verb = "attacks" if len(nations) == 1 else "attack"
    troops = listed(unit.label if len(nations) == 1 else world.name(unit) for unit in attackers)
    return (
        f"{listed(nations)} {verb} {world.name(defender)} at {world.board.place(defender.at)} with {troops}."
    )


def verdict(world: World, defender: Unit, assault: Assault, card: Reading) -> str:
    """PL4, PL5: who won, and what becomes of the defender either way."""
    hurt, points = battle.defender_loss(assault, card)[0], world.house.points.land_victory
    fate = f"{world.name(defender)} {step_in_words(world, defender) if hurt else 'escapes loss'}"
    if card.succeeds:
        score = f", for {counted(points, 'point')}" if points else ""
        return f"The attack succeeds{score}, {'and' if hurt else 'but'} {fate}."
    if not hurt:
        return f"The attack fails, and {fate}."
    if assault.defender.steps == 1 and not assault.fortress:
        fate += ", which leaves the hex open"
    return f"The attack fails, but a defender suffers even so: {fate}."


def cause(setting: Setting, assault: Assault, card: Reading, chance: Chance) -> str:
    """PL4, PL7: the strength, and the number that it had to reach."""
    if not (line := battle.stamina(setting, assault)):
        return "Stamina 0 is always beaten."
    strength = battle.strength(assault.attackers, setting.house.elite_factor if card.elite else 1)
    elite = ", on an elite card," if card.elite else ""
    needed = number_drawn(chance, setting.battle_deck, line) + battle.defensive_fire(setting, assault)
    return (
        f"Strength {strength}{elite} {'reaches' if card.succeeds else 'falls short of'} the {needed} needed."
    )


def workings(world: World, assault: Assault, ground: list[str], paying: Sequence[Unit]) -> Iterator[str]:
    """PL3, PL4, PL6: where the number needed came from, and what the attack cost."""
    if line := battle.stamina(world.setting, assault):
        helps = listed([*ground, *(["Fortress"] if assault.fortress else [])])
        text = f"The number needed is drawn from the battle deck, for the defender's stamina of {line}"
        text += f", with the {helps}" if helps else ""
        if guns := battle.defensive_fire(world.setting, assault):
            text += f", and its guns add {guns}"
        yield f"{text} (PL3, PL4)."
    if paying:
        yield f"Attacking has its cost: {costs(world, paying)} (PL6)."


def costs(world: World, paying: Sequence[Unit]) -> str:
    """PL6: what becomes of the attackers that lose a step."""
    return listed(f"{unit.label} {step_in_words(world, unit)}" for unit in paying)
