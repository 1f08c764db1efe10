"""The neutral powers, and Spain's own roll (SA12 to SA15)."""

from functools import cache
from typing import NamedTuple

from flagplot.kernel import UMPIRE_ONLY, Chance, Draw, dice
from flagplot.systems.war_1898.play.movement import review_route
from flagplot.systems.war_1898.play.reinforcements import announce
from flagplot.systems.war_1898.play.war import War, delay
from flagplot.systems.war_1898.scenario import ENEMY, NATIONALITY, SIDES, SPAIN, Power, Scenario1898

MODIFIERS = {"-1": -1, "+1": 1}
EFFECTS = {
    "": "no change",
    "-1": "−1 on later rolls",
    "+1": "+1 on later rolls",
    "close": "closes its ports and the canal",
    "join": "sends ships",
    "open-to-spain": "opens its ports to Spain",
    "open-to-united-states": "opens its ports to the United States",
}


class Course(NamedTuple):
    """A power's modifier, and the results it has had."""

    modifier: int = 0
    had: tuple[str, ...] = ()


@cache
def _roll(table: tuple[str, ...], modifier: int) -> Draw[str]:
    return Draw(
        f"Policy at {modifier:+}" if modifier else "Policy",
        dice(2, 6),
        lambda roll: table[min(max(roll + modifier, 2), 12) - 2],
        label=EFFECTS.__getitem__,
    )


def roll_policy(chance: Chance, table: tuple[str, ...], add_up: bool, course: Course) -> Course:
    """SA12, SA14: the modified 2d6 is read, a modifier counts from the next roll, and an event comes once."""
    effect = chance.draw(_roll(table, course.modifier))
    fresh = bool(effect) and effect not in course.had
    modifier = course.modifier + (MODIFIERS.get(effect, 0) if fresh or add_up else 0)
    return Course(modifier, (*course.had, effect) if fresh else course.had)


def events_of(scenario: Scenario1898, power: Power) -> set[str]:
    return {effect for effect in scenario.tables[power.table] if effect and effect not in MODIFIERS}


def roll_for_neutrals(war: War) -> None:
    """SA12: each power rolls in secret, and its result takes effect 3d6 − 3 days later."""
    scenario, turn = war.world.scenario, war.state.turn
    for power in scenario.powers:
        leaning, events = war.state.leanings[power.id], events_of(scenario, power)
        if events.issubset(leaning.had):
            continue
        chance = war.table.dice("Neutrals", power.name, audience=UMPIRE_ONLY)
        before = Course(leaning.modifier, tuple(leaning.had))
        after = roll_policy(
            chance, tuple(scenario.tables[power.table]), scenario.rulings.modifiers == "add-up", before
        )
        leaning.modifier, leaning.had = after.modifier, list(after.had)
        for event in events.intersection(after.had).difference(before.had):
            leaning.pending[event] = turn + chance.draw(delay(3, "days", -3)) * scenario.house.turns_a_day


def take_effect(war: War) -> None:
    """SA12: carry out each result whose day has come."""
    leanings = war.state.leanings
    for power in war.world.scenario.powers:
        if pending := leanings[power.id].pending:
            for event in [event for event, turn in pending.items() if turn <= war.state.turn]:
                del pending[event]
                enact(war, power, event)


def enact(war: War, power: Power, event: str) -> str:
    """SA13 to SA15: carry out a power's result, and give the news of it."""
    record = war.state.record
    war.table.count("neutral events")
    if event == "close":
        record.closed = True
        text, rule = f"{power.name} closes its ports and the Suez Canal to Spanish ships.", "SA13"
    elif event == "join":
        record.joined.append(power.id)
        deed = "commissions new ships" if power.id == SPAIN else "enters the war on Spain’s side"
        text, rule = f"{power.name} {deed}.", "SA14"
    else:
        guest = event.removeprefix("open-to-")
        record.opened.setdefault(power.id, []).append(guest)
        text, rule = f"{power.name} opens its ports to {NATIONALITY[guest]} ships.", "SA15"
    war.clear_caches()
    for side in SIDES:
        war.tell(side, text, rule, wake="" if event == f"open-to-{ENEMY[side]}" else "neutrals")
    if event == "join":
        announce(war, war.world.forces[power.force], rule)
    for side, fleet, _ in war.fleets.active:
        if event == "close" and side == SPAIN and fleet.route:
            review_route(war, side, fleet)
    return text
