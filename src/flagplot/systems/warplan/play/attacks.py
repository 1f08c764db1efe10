"""Attacks by fleets and air groups, and night missions."""

from collections.abc import Sequence

from flagplot.kernel import UMPIRE_ONLY
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.combat.air import bombardment
from flagplot.systems.warplan.combat.battle import Battle, fight
from flagplot.systems.warplan.combat.fire import Clash, Force, Hull, check, harm
from flagplot.systems.warplan.limits import GUNSHIPS
from flagplot.systems.warplan.orders import Attack, Bombard, Night, Strike, Weapon
from flagplot.systems.warplan.play.losses import lose_aircraft, losers, sinkings_words, take_losses
from flagplot.systems.warplan.play.sailing import sail
from flagplot.systems.warplan.play.search import concealed, find_chance, plot
from flagplot.systems.warplan.play.supply import run_supplies
from flagplot.systems.warplan.play.war import War, force_of
from flagplot.systems.warplan.state import FULL, Group, Wing, fleet_at, submerged
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name, names

RULES = {"guns": "WP12", "aircraft": "WP14", "torpedoes": "WP15"}
_DEEDS = {"guns": "opens fire on", "aircraft": "launches a strike at", "torpedoes": "closes to attack"}
_TALLIES = {"guns": "surface battles", "aircraft": "carrier strikes", "torpedoes": "submarine attacks"}


def wing_force(wing: Wing) -> Force:
    return (Hull("air", 1, wing.air),)


def hides_submarines(theatre: Theatre, weapon: Weapon, at: str) -> bool:
    """WP16.1: at sea, submarines are safe from each other, and in deep water from all but aircraft."""
    if weapon == "aircraft" or at in theatre.atlas.ports:
        return False
    return weapon == "torpedoes" or theatre.atlas.deep(at)


def _found(war: War, searcher: str, weapon: Weapon, at: str) -> list[Group]:
    """WP9.5: the groups that an attack finds, if any. A failure never says why, and its roll is secret."""
    target = [group for group in fleet_at(war.state, at) if group.side != war.side]
    if at in war.atlas.ports:
        if not target:
            plot(war.theatre, war.state, war.side, at, [], FULL)
            war.tell(war.side, f"{searcher} finds no ships at {war.atlas.label(at)}.", "WP17", at)
        return target
    # WP11.2: a night mission cannot be attacked from the air.
    covered = target and target[0].night and weapon == "aircraft"
    if target and not covered and not (submerged(target) and hides_submarines(war.theatre, weapon, at)):
        search = war.house.search
        percent = concealed(
            search, find_chance(search, war.state.contacts[war.side].get(at), war.state.phase), target
        )
        if war.table.dice("Finding the target", searcher, audience=UMPIRE_ONLY, side=war.side).draw(
            check("Found", percent)
        ):
            return target
    if war.table.recording:
        chance = find_chance(war.house.search, war.state.contacts[war.side].get(at), war.state.phase)
        lines = [f"If the enemy was there, the chance of finding it was {chance}% at best."]
        text = f"{searcher} searches {war.atlas.whereabouts(at)} and finds nothing."
        war.tell(war.side, text, "WP9.5", at, lines=lines)
    return []


def _fight(war: War, actor: str, battle: Battle, tally: str) -> Clash:
    war.state.encounters += 1
    war.table.count("battles")
    war.table.count(tally)
    if battle.port:
        war.table.count("attacks on ports")
    # Both sides' shots are in one cup, so the luck is credited to neither.
    return fight(war.table.dice("Battle", actor, audience=war.both), war.house, battle)


def _port_size(war: War, at: str) -> int:
    return war.atlas.ports[at].size if at in war.atlas.ports else 0


def _report(
    war: War,
    opening: str,
    battle: Battle,
    clash: Clash,
    fleets: Sequence[Sequence[Group]],
    lines: Sequence[str],
) -> None:
    """Tell both sides of a battle. `fleets` are the target, and then the attackers if they are ships."""
    target = fleets[0]
    at, sides = target[0].hex, war.theatre.sides
    war.call(war.enemy, f"your ships have been attacked {war.atlas.whereabouts(at)}")
    if not war.table.recording:
        return
    dealt, taken = harm(battle.defenders, clash.defenders), harm(battle.attackers, clash.attackers)
    result = f"does {dealt or 'no'} damage" + (f" and takes {taken}" if taken else "")
    text = f"{opening} {fleet_name(target)} ({sides[war.enemy]}) {war.atlas.whereabouts(at)}: it {result}."
    text = " ".join(filter(None, [text, *(sinkings_words(war, fleet) for fleet in fleets)]))
    rule = "WP17" if battle.port else RULES[battle.weapon]
    # To lose half a fleet's strength, or to have a great ship crippled, matters as much as a sinking.
    crippled = any(
        before.kind in ("carrier", "battle") and before.strength > 2 >= after.strength
        for before, after in zip(battle.defenders, clash.defenders, strict=True)
    )
    mauled = (war.enemy,) if crippled or 2 * dealt >= sum(hull.strength for hull in battle.defenders) else ()
    alert = tuple(sorted({*losers(*fleets), *mauled}))
    war.tell(war.both, text, rule, at, lines=lines, alert=alert, priority=3 if alert else 1)


def attack(war: War, order: Attack) -> None:
    """WP6.1: an attack costs an operation point."""
    state, at, weapon = war.state, order.target, order.weapon
    fleet = fleet_at(state, order.fleet)
    for group in fleet:
        group.points -= 1
    if target := _found(war, fleet_name(fleet), weapon, at):
        _give_battle(war, fleet, target, weapon)


def _give_battle(war: War, fleet: Sequence[Group], target: Sequence[Group], weapon: Weapon) -> None:
    """WP9.7: after a battle each fleet knows the other in full."""
    state, own, at = war.state, fleet[0].hex, target[0].hex
    battle = Battle(weapon, force_of(war.theatre, fleet), force_of(war.theatre, target), _port_size(war, at))
    hunted = weapon == "guns" and submerged(target) and not battle.port
    clash = _fight(war, fleet[0].name, battle, "submarine hunts" if hunted else _TALLIES[weapon])
    deed = "hunts" if hunted else "surprises" if clash.surprise else _DEEDS[weapon]
    opening = f"{fleet_name(fleet)} ({war.theatre.sides[war.side]}) {deed}"
    lines = take_losses(war, target, clash.defenders, clash.settled) + take_losses(
        war, fleet, clash.attackers
    )
    _report(war, opening, battle, clash, [target, fleet], lines)
    plot(war.theatre, state, war.side, at, fleet_at(state, at), FULL)
    plot(war.theatre, state, war.enemy, own, fleet_at(state, own), FULL)


def strike(war: War, order: Strike) -> None:
    """WP14.2: land-based air attacks as a carrier's does, once a turn."""
    state, at, wing = war.state, order.target, war.state.wings[order.wing]
    wing.ready = False
    if not (target := _found(war, wing.name, "aircraft", at)):
        return
    battle = Battle("aircraft", wing_force(wing), force_of(war.theatre, target), _port_size(war, at))
    clash = _fight(war, wing.name, battle, "land-based strikes")
    lost = wing.air - clash.attackers[0].air
    lines = take_losses(war, target, clash.defenders, clash.settled)
    lines += [f"{wing.name} loses {lost} air strength."] if lost else []
    _report(war, f"{wing.name} ({war.theatre.sides[war.side]}) strikes at", battle, clash, [target], lines)
    plot(war.theatre, state, war.side, at, fleet_at(state, at), FULL)
    lose_aircraft(war, wing, lost)


def bombard(war: War, order: Bombard) -> None:
    """WP14.3: guns destroy aircraft on the ground, unless enemy gunships at sea bring the fleet to action."""
    state, at = war.state, order.airfield
    fleet = fleet_at(state, order.fleet)
    for group in fleet:
        group.points -= 1
    near = (
        each for each in war.at_sea(war.enemy) if apart(each.hex, order.fleet) <= war.house.scale.gun_range
    )
    if guard := next((group for group in near if group.kind in GUNSHIPS), None):
        text = f"{fleet_name(fleet)} is brought to action before it can shell {war.atlas.airfields[at].name}."
        war.tell(war.side, text, "WP14.3", guard.hex)
        _give_battle(war, fleet, fleet_at(state, guard.hex), "guns")
        return
    wings = [wing for wing in state.wings.values() if wing.hex == at]
    chance = war.table.dice("Bombardment", fleet[0].name, audience=war.both, side=war.side)
    lost = bombardment(chance, war.house, force_of(war.theatre, fleet), sum(wing.air for wing in wings))
    state.encounters += 1
    war.table.count("battles")
    war.table.count("bombardments")
    airfield = war.atlas.airfields[at].name
    text = f"{fleet_name(fleet)} ({war.theatre.sides[war.side]}) shells {airfield}"
    text += f", and destroys {lost} air strength of {names(wings)}."
    war.call(war.enemy, f"{airfield} has been shelled")
    war.tell(war.both, text, "WP14.3", at)
    plot(war.theatre, state, war.enemy, order.fleet, fleet, FULL)
    for _ in range(lost):
        lose_aircraft(war, max(wings, key=lambda wing: wing.air), 1)


def night_mission(war: War, order: Night) -> None:
    """WP11.1: sail, then attack or land supplies, and have no point left."""
    fleet = [war.state.groups[key] for key in order.move.groups]
    for group in fleet:
        group.night = group.hex
    war.table.count("night missions")
    if sail(war, order.move):
        match order.attack:
            case Attack():
                attack(war, order.attack)
            case Bombard():
                bombard(war, order.attack)
            case None:
                run_supplies(war, fleet, [war.state.troops[key] for key in order.troops])
    for group in fleet:
        group.points = 0
