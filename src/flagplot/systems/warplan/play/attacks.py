"""Attacks by fleets and air groups, and night missions."""

from collections.abc import Sequence

from flagplot.kernel import EVERYONE, UMPIRE_ONLY
from flagplot.systems.warplan.combat.battle import Battle, fight
from flagplot.systems.warplan.combat.fire import Clash, Force, Hull, check
from flagplot.systems.warplan.orders import Attack, Night, Strike, Weapon
from flagplot.systems.warplan.play.losses import take_losses
from flagplot.systems.warplan.play.sailing import sail
from flagplot.systems.warplan.play.search import concealed, find_chance, plot
from flagplot.systems.warplan.play.supply import run_supplies
from flagplot.systems.warplan.play.war import War, force_of
from flagplot.systems.warplan.state import FULL, Group, Wing, fleet_at, submerged
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name

RULES = {"guns": "WP12", "aircraft": "WP14", "torpedoes": "WP15"}
_DEEDS = {"guns": "opens fire on", "aircraft": "launches a strike at", "torpedoes": "closes to attack"}
_TALLIES = {"guns": "surface battles", "aircraft": "carrier strikes", "torpedoes": "submarine attacks"}


def wing_force(wing: Wing) -> Force:
    return (Hull("air", 1, wing.air),)


def hides_submarines(theatre: Theatre, weapon: Weapon, at: str) -> bool:
    """WP16: at sea, submarines are safe from each other, and in deep water from all but aircraft."""
    if weapon == "aircraft" or at in theatre.atlas.ports:
        return False
    return weapon == "torpedoes" or theatre.atlas.deep(at)


def _found(war: War, searcher: str, weapon: Weapon, at: str) -> list[Group]:
    """WP9: the groups that an attack finds, if any. A failure never says why, and its roll is secret."""
    target = [group for group in fleet_at(war.state, at) if group.side != war.side]
    if at in war.atlas.ports:
        if not target:
            plot(war.theatre, war.state, war.side, at, [], FULL)
            war.tell(war.side, f"{searcher} finds no ships at {war.atlas.label(at)}.", "WP17", at)
        return target
    # WP11: a night mission cannot be attacked from the air.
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
    war.tell(war.side, f"{searcher} searches {war.atlas.whereabouts(at)} and finds nothing.", "WP9", at)
    return []


def _fight(war: War, actor: str, battle: Battle, tally: str) -> Clash:
    war.state.encounters += 1
    war.table.count("battles")
    war.table.count(tally)
    war.table.count("attacks on ports", battle.port > 0)
    # Both sides' shots are in one cup, so the luck is credited to neither.
    return fight(war.table.dice("Battle", actor, audience=war.both), war.house, battle)


def _port_size(war: War, at: str) -> int:
    return war.atlas.ports[at].size if at in war.atlas.ports else 0


def _report(war: War, opening: str, weapon: Weapon, at: str, losses: Sequence[str]) -> None:
    outcome = " ".join(f"{each}." for each in losses if each) or "Neither side is harmed."
    rule = "WP17" if at in war.atlas.ports else RULES[weapon]
    war.tell(war.both, f"{opening} {war.atlas.whereabouts(at)}. {outcome}", rule, at)


def attack(war: War, order: Attack) -> None:
    """WP6: an attack costs an operation point. After a battle each fleet knows the other in full."""
    state, at, weapon = war.state, order.target, order.weapon
    fleet = fleet_at(state, order.fleet)
    for group in fleet:
        group.points -= 1
    if not (target := _found(war, fleet_name(fleet), weapon, at)):
        return
    battle = Battle(
        weapon,
        force_of(war.theatre, fleet),
        force_of(war.theatre, target),
        _port_size(war, at),
        bool(fleet[0].night),
    )
    hunted = weapon == "guns" and submerged(target) and not battle.port
    clash = _fight(war, fleet[0].name, battle, "submarine hunts" if hunted else _TALLIES[weapon])
    deed = "hunts" if hunted else "surprises" if clash.surprise else _DEEDS[weapon]
    opening = f"{fleet_name(fleet)} {deed} {fleet_name(target)}"
    _report(
        war,
        opening,
        weapon,
        at,
        [take_losses(war, target, clash.defenders, clash.settled), take_losses(war, fleet, clash.attackers)],
    )
    plot(war.theatre, state, war.side, at, fleet_at(state, at), FULL)
    plot(war.theatre, state, war.enemy, order.fleet, fleet_at(state, order.fleet), FULL)


def strike(war: War, order: Strike) -> None:
    """WP14: land-based air attacks as a carrier's does, once a turn."""
    state, at, wing = war.state, order.target, war.state.wings[order.wing]
    wing.ready = False
    if not (target := _found(war, wing.name, "aircraft", at)):
        return
    battle = Battle("aircraft", wing_force(wing), force_of(war.theatre, target), _port_size(war, at))
    clash = _fight(war, wing.name, battle, "land-based strikes")
    lost, wing.air = wing.air - clash.attackers[0].air, clash.attackers[0].air
    losses = [
        take_losses(war, target, clash.defenders, clash.settled),
        f"{wing.name} loses {lost} air strength" if lost else "",
    ]
    _report(war, f"{wing.name} strikes at {fleet_name(target)}", "aircraft", at, losses)
    plot(war.theatre, state, war.side, at, fleet_at(state, at), FULL)
    if not wing.air:
        del state.wings[wing.key]
        state.sinkings[war.enemy] += war.house.air_points
        war.tell(EVERYONE, f"{wing.name} is wiped out.", "WP14", wing.hex, chore=f"Remove {wing.name}.")


def night_mission(war: War, order: Night) -> None:
    """WP11: sail, then attack or land supplies, and have no point left."""
    fleet = [war.state.groups[key] for key in order.move.groups]
    for group in fleet:
        group.night = group.hex
    war.table.count("night missions")
    if sail(war, order.move, night=True):
        if order.attack:
            attack(war, order.attack)
        else:
            run_supplies(war, fleet)
    for group in fleet:
        group.points = 0
