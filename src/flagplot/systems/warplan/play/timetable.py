"""What the scenario brings on set dates: the war on land, news, and reinforcements."""

from collections.abc import Iterator

from flagplot.kernel import EVERYONE
from flagplot.systems.warplan.play.landings import hand_over
from flagplot.systems.warplan.play.war import War
from flagplot.systems.warplan.play.yards import enter_service
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import event_words


def due(theatre: Theatre, turn: int) -> Iterator[tuple[str, str, str, str, int]]:
    """WP3.4: the country, kind, name, hex and figure of each unit that arrives on a turn."""
    scenario = theatre.scenario
    for group in scenario.groups:
        if group.arrives == turn:
            yield group.country, group.kind, group.name, theatre.port_hex[group.port], 0
    for wing in scenario.air_groups:
        if wing.arrives == turn:
            yield wing.country, "air", wing.name, theatre.airfield_hex[wing.airfield], wing.range
    for troops in scenario.troops:
        if troops.arrives == turn:
            yield troops.country, "troops", troops.name, theatre.port_hex[troops.port], troops.strength


def reinforce(war: War) -> None:
    """WP3.4: a unit that is due at a place in other hands goes to its side's nearest, or is lost."""
    theatre, state = war.theatre, war.state
    for country, ware, name, wanted, figure in due(theatre, war.turn) if war.turn > 1 else ():
        if theatre.side_of[country] == war.side:
            sites = theatre.airfields(state, war.side) if ware == "air" else theatre.ports(state, war.side)
            if at := theatre.nearest(wanted, sites):
                enter_service(war, country, ware, name, at, figure)


def _announce(war: War, news: str, rule: str, *at: str, lines: tuple[str, ...] = ()) -> None:
    war.tell(EVERYONE, news, rule, *at, lines=lines, alert=war.both)
    for side in war.both:
        war.call(side, "there is news of the war")


def _rightful(theatre: Theatre, port: str, turn: int) -> str:
    """WP20.4: who would hold a port as a turn begins, if nobody had captured it."""
    name = theatre.atlas.label(port)
    earlier = [each for each in theatre.scenario.cessions if name in each.ports and each.turn < turn]
    return max(earlier, key=lambda each: each.turn).to if earlier else theatre.owners[port]


def bring_news(war: War) -> None:
    """WP20.4: ports are handed over, unless they have been captured. WP3.4: events add to a country."""
    theatre, state, turn = war.theatre, war.state, war.turn
    ceded: dict[str, str] = {}
    for cession in theatre.scenario.cessions:
        if cession.turn == turn:
            ports = [theatre.port_hex[name] for name in cession.ports]
            ceded |= {
                port: cession.to for port in ports if state.holders[port] == _rightful(theatre, port, turn)
            }
            _announce(war, cession.news, "WP20.4", *ports)
    if ceded:
        hand_over(war, ceded)
    for event in theatre.scenario.events:
        if event.turn == turn:
            state.economies[event.country].pools["escorts"] += event.escorts
            state.economies[event.country].pools["merchants"] += event.merchants
            _announce(war, event.news, "WP3.4", lines=event_words(event))
    for key, lane in theatre.lanes.items():
        if lane.opens == turn:
            track = theatre.tracks[key]
            war.tell(EVERYONE, f"The {lane.name} lane opens.", "WP21.1", track[len(track) // 2])
            war.call(theatre.side_of[lane.country], f"the {lane.name} lane has opened")
