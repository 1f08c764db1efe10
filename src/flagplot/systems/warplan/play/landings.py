"""Troops: invasions, marches and assaults, and the ports that change hands by them."""

from collections.abc import Mapping, Sequence

from flagplot.kernel import EVERYONE
from flagplot.systems.warplan.combat.ashore import (
    assault_chance,
    attack_strength,
    fighting_strength,
    militia,
    supported,
)
from flagplot.systems.warplan.combat.fire import check, share
from flagplot.systems.warplan.orders import Invade, March
from flagplot.systems.warplan.play.losses import sink
from flagplot.systems.warplan.play.sailing import berth
from flagplot.systems.warplan.play.search import plot
from flagplot.systems.warplan.play.war import War, force_of
from flagplot.systems.warplan.state import NOTHING, Group, State, Troops, fleet_at, passengers, troops_at
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import names


def hand_over(theatre: Theatre, state: State, ports: Mapping[str, str]) -> None:
    """WP20: ports pass to other countries, with their coasts and airfields. The losers' forces flee."""
    losers = {port: theatre.holder(state, port) for port in ports}
    state.holders.update(ports)
    for port, loser in losers.items():
        if loser != theatre.holder(state, port):
            _evacuate(theatre, state, port, loser)
    for wing in [each for each in state.wings.values() if theatre.holder(state, each.hex) != each.side]:
        wing.hex = theatre.nearest(wing.hex, theatre.airfields(state, wing.side))
        if not wing.hex:
            del state.wings[wing.key]


def _evacuate(theatre: Theatre, state: State, port: str, loser: str) -> None:
    state.stockpiles[port] = 0
    for side in theatre.sides:
        plot(theatre, state, side, port, [], NOTHING)
    refuge = min(theatre.ports(state, loser), key=lambda at: theatre.atlas.distance(at, port), default="")
    for group in fleet_at(state, port):
        if refuge:
            berth(theatre, state, [group], refuge)
        else:
            sink(theatre, state, group)
    for troops in troops_at(state, port):
        troops.hex = refuge
        if not refuge:
            del state.troops[troops.key]


def _bleed(state: State, units: Sequence[Troops], loss: int) -> None:
    """Losses fall on the strongest unit first."""
    for _ in range(min(loss, sum(each.strength for each in units))):
        max(units, key=lambda each: each.strength).strength -= 1
    for each in units:
        if not each.strength:
            del state.troops[each.key]


def _assault(war: War, attackers: Sequence[Troops], fleet: Sequence[Group], at: str, by_sea: bool) -> bool:
    """WP20: one roll carries a hex, whose defenders surrender, or throws the attack back."""
    state, theatre, house = war.state, war.theatre, war.house
    defenders = [each for each in troops_at(state, at) if each.side != war.side]
    port = at in state.holders and theatre.holder(state, at) != war.side
    opening = f"{'A landing' if by_sea else 'An attack'} by {names(attackers)} {war.atlas.whereabouts(at)}"
    if not defenders and not port:
        war.tell(EVERYONE, f"{opening} is unopposed.", "WP19", at)
        return True
    holding = fighting_strength(house, defenders) + militia(theatre, state, at)
    offshore = [group for group in fleet_at(state, at) if group.side != war.side]
    percent = assault_chance(
        house,
        attack_strength(house, attackers, force_of(theatre, fleet), by_sea),
        supported(house, holding, force_of(theatre, offshore)),
    )
    chance = war.table.dice("Assault", attackers[0].name, audience=war.both, side=war.side, roller=war.side)
    strength = sum(each.strength for each in attackers)
    if won := chance.draw(check("Carries the hex", percent)):
        lost = min(strength - 1, holding * house.ashore.winner_loss // 100)
        outcome = "takes the port" if port else "succeeds"
        outcome += f", with the surrender of {names(defenders)}" if defenders else ""
    else:
        lost, outcome = share(strength, house.ashore.loser_loss), "is thrown back"
    _bleed(state, attackers, lost)
    _bleed(state, defenders, sum(each.strength for each in defenders) if won else house.ashore.defender_loss)
    war.table.count("battles")
    war.table.count("assaults")
    cost = f" The attackers lose {lost} strength." if lost else ""
    war.tell(EVERYONE, f"{opening} {outcome}.{cost}", "WP20", at)
    if won and port:
        war.table.count("ports taken")
        hand_over(theatre, state, {at: attackers[0].country})
    return won


def invade(war: War, order: Invade) -> None:
    """WP6: an invasion costs an operation point. WP19: it uses up one landing craft a strength."""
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


def march(war: War, order: March) -> None:
    """WP20: troops march alone, but all that are ready in a hex attack together."""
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
