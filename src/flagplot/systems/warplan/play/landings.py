"""Troops: invasions, marches and assaults, and the ports that change hands by them."""

from collections.abc import Mapping, Sequence

from flagplot.kernel import EVERYONE, counted
from flagplot.systems.warplan.combat.ashore import (
    assault_chance,
    assault_losses,
    attack_strength,
    fighting_strength,
    militia,
    supported,
)
from flagplot.systems.warplan.combat.fire import check
from flagplot.systems.warplan.orders import Invade, March
from flagplot.systems.warplan.play.losses import disband_transports, sink
from flagplot.systems.warplan.play.sailing import berth
from flagplot.systems.warplan.play.search import plot
from flagplot.systems.warplan.play.war import War, force_of
from flagplot.systems.warplan.state import NOTHING, Group, State, Troops, fleet_at, passengers, troops_at
from flagplot.systems.warplan.words import names


def hand_over(war: War, ports: Mapping[str, str]) -> None:
    """WP20.3: ports pass to other countries, with their coasts and airfields. The losers' forces flee."""
    theatre, state = war.theatre, war.state
    losers = {port: theatre.holder(state, port) for port in ports}
    state.holders.update(ports)
    for port, loser in losers.items():
        if loser != theatre.holder(state, port):
            _evacuate(war, port, loser)
    for wing in [each for each in state.wings.values() if theatre.holder(state, each.hex) != each.side]:
        lost, wing.hex = wing.hex, theatre.nearest(wing.hex, theatre.airfields(state, wing.side))
        fate = f"flies to {war.atlas.airfields[wing.hex].name}" if wing.hex else "is lost, with nowhere to go"
        text = f"{war.atlas.airfields[lost].name} has changed hands, and {wing.name} {fate}."
        war.tell(EVERYONE, text, "WP20.3", wing.hex or lost, alert=(wing.side,))
        if not wing.hex:
            del state.wings[wing.key]


def _evacuate(war: War, port: str, loser: str) -> None:
    """WP20.3: ships and troops go to the nearest friendly port, and are lost if there is none."""
    theatre, state = war.theatre, war.state
    state.stockpiles[port] = 0
    for side in theatre.sides:
        plot(theatre, state, side, port, [], NOTHING)
    ships, garrison = fleet_at(state, port), troops_at(state, port)
    if not ships and not garrison:
        return
    refuge = min(theatre.ports(state, loser), key=lambda at: theatre.atlas.distance(at, port), default="")
    for group in ships:
        if refuge:
            berth(theatre, state, [group], refuge)
        else:
            sink(theatre, state, group)
    for troops in garrison:
        troops.hex = refuge
        if not refuge:
            del state.troops[troops.key]
    fate = f"Moved to {war.atlas.label(refuge)}" if refuge else "Lost, with no port to go to"
    text = f"{war.atlas.label(port)} has changed hands. {fate}: {names([*ships, *garrison])}."
    war.tell(loser, text, "WP20.3", refuge or port, alert=(loser,))


def _bleed(state: State, units: Sequence[Troops], loss: int) -> None:
    """WP20.2: losses fall on the strongest unit first."""
    for _ in range(min(loss, sum(each.strength for each in units))):
        max(units, key=lambda each: each.strength).strength -= 1
    for each in units:
        if not each.strength:
            del state.troops[each.key]


def _strength_words(who: str, ashore: int, total: int) -> str:
    return f"{who}: strength {total}" + (
        f", of which {total - ashore} is ships' guns." if total > ashore else "."
    )


def _prize_words(war: War, port: str) -> str:
    """WP3.3: what the capture of a port does to the score."""
    if not (points := war.theatre.objectives.get(port)):
        return ""
    if war.theatre.side_of[war.theatre.owners[port]] == war.side:
        return f", and {counted(points, 'point')} from the {war.theatre.sides[war.enemy]}"
    return f": {war.award(war.side, points)}"


def _assault(war: War, attackers: Sequence[Troops], fleet: Sequence[Group], at: str, by_sea: bool) -> bool:
    """WP20.2: one roll carries a hex, whose defenders surrender, or throws the attack back."""
    state, theatre, house = war.state, war.theatre, war.house
    defenders = [each for each in troops_at(state, at) if each.side != war.side]
    port = at in state.holders and theatre.holder(state, at) != war.side
    strength = sum(each.strength for each in attackers)
    who = f"{names(attackers)} ({theatre.sides[war.side]})"
    opening = f"{'A landing' if by_sea else 'An attack'} by {who} {war.atlas.whereabouts(at)}"
    lines = [f"It uses up {strength} landing craft."] if by_sea else []
    if not defenders and not port:
        war.tell(EVERYONE, f"{opening} is unopposed.", "WP19.3", at, lines=lines)
        return True
    holding = fighting_strength(house, defenders) + militia(theatre, state, at)
    offshore = [group for group in fleet_at(state, at) if group.side != war.side]
    attack = attack_strength(house, attackers, force_of(theatre, fleet), by_sea)
    defence = supported(house, holding, force_of(theatre, offshore))
    percent = assault_chance(house, attack, defence)
    chance = war.table.dice("Assault", attackers[0].name, audience=war.both, side=war.side, roller=war.side)
    won = chance.draw(check("Carries the hex", percent))
    lost, beaten = assault_losses(house, won, strength, holding, sum(each.strength for each in defenders))
    lines += [
        _strength_words("Attackers", attack_strength(house, attackers, (), by_sea), attack),
        _strength_words("Defenders, with any militia", holding, defence),
        f"The chance was {percent}%.",
        f"The attackers lose {lost} strength, and the defenders {beaten}.",
        *([f"The defenders surrender: {names(defenders)}."] if won and defenders else []),
    ]
    outcome = (
        "is thrown back" if not won else f"takes the port{_prize_words(war, at)}" if port else "succeeds"
    )
    text = f"{opening} {outcome}."
    defended = bool(defenders) or theatre.holder(state, at) == war.enemy or at in theatre.objectives
    alert = war.both if not won else (war.enemy,) if defended else ()
    war.tell(
        EVERYONE,
        text,
        "WP20.2",
        at,
        lines=lines,
        alert=alert,
        priority=5 if won and defended else 0 if won else 3,
    )
    war.call(war.enemy, f"enemy troops have attacked {war.atlas.whereabouts(at)}")
    _bleed(state, attackers, lost)
    _bleed(state, defenders, beaten)
    war.table.count("battles")
    war.table.count("assaults")
    if won and port:
        war.table.count("ports taken")
        war.tally(war.side, f"captures of {war.atlas.label(at)}")
        hand_over(war, {at: attackers[0].country})
    return won


def invade(war: War, order: Invade) -> None:
    """WP6.1: an invasion costs an operation point. WP19.3: it uses up one landing craft a strength."""
    fleet = fleet_at(war.state, order.fleet)
    for group in fleet:
        group.points -= 1
    landing = passengers(war.state, fleet)
    for troops in landing:
        war.state.economies[troops.country].pools["landing-craft"] -= troops.strength
    war.state.encounters += 1
    war.table.count("invasions")
    if _assault(war, landing, fleet, order.beach, by_sea=True):
        for troops in landing:
            troops.hex, troops.aboard, troops.ready = order.beach, "", False
    disband_transports(war.state)


def march(war: War, order: March) -> None:
    """WP20.2: troops march alone, but all that are ready in a hex attack together."""
    state, to = war.state, order.to
    troops = state.troops[order.troops]
    foreign_port = to in state.holders and war.theatre.holder(state, to) != war.side
    if not foreign_port and all(each.side == war.side for each in troops_at(state, to)):
        troops.hex, troops.ready = to, False
        war.tell(EVERYONE, f"{troops.name} marches, and is now {war.atlas.whereabouts(to)}.", "WP20", to)
        return
    attackers = [each for each in troops_at(state, troops.hex) if each.ready]
    fleet = [group for group in fleet_at(state, troops.hex) if group.side == war.side]
    state.encounters += 1
    won = _assault(war, attackers, fleet, to, by_sea=False)
    for each in attackers:
        each.hex, each.ready = to if won else each.hex, False
