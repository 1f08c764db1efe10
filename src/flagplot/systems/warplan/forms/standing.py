"""The orders that last beyond a turn: patrols, building programmes and research. And those that end it."""

from collections.abc import Collection, Iterator, Sequence

from flagplot.kernel import Ask, Item, Option, Refusal, capital, counted
from flagplot.systems.warplan import orders
from flagplot.systems.warplan.forms import previews
from flagplot.systems.warplan.forms.logistics import builders, price_words
from flagplot.systems.warplan.forms.sailing import pick_groups
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.play.patrols import turns_on_station
from flagplot.systems.warplan.play.research import cannot_begin, effect_of, projects_left, turns_to_go
from flagplot.systems.warplan.play.sailing import overstacked
from flagplot.systems.warplan.play.yards import on_offer
from flagplot.systems.warplan.state import Group, passengers, submerged
from flagplot.systems.warplan.words import names, wares

_NO_PROJECT = "nothing"
_MOST_ORDERS = 9
_USUAL_RUN, _LONGEST_RUN = 4, 13
_ESCORTS = {
    "stay": Option("Stay", note="on the lanes that you gave them"),
    "follow": Option("Follow the attacks", note="each turn, to the lanes most lately attacked"),
}


class Stations(Collection[str]):
    """WP6.3: the hexes on open lanes that some groups can patrol. They are listed only when that is asked.

    Submarines have no business on their own side's lanes.
    """

    def __init__(self, staff: Staff, groups: Sequence[Group]) -> None:
        self.staff, self.raiding = staff, submerged(groups)
        self.supply = min(map(staff.house.full_supply, groups))

    def on_a_lane(self, at: str) -> bool:
        control = self.staff.control
        if self.raiding:
            return bool(control.prey(self.staff.side, at))
        return not control.open_lanes.isdisjoint(self.staff.theatre.lanes_by.get(at, ()))

    def turns(self, at: str) -> int:
        """How long each patrol would lie there."""
        staff = self.staff
        haven = staff.control.haven(staff.side, at)
        return turns_on_station(staff.house, self.supply, staff.atlas.distance(at, haven)) if haven else 0

    def __contains__(self, at: object) -> bool:
        return isinstance(at, str) and self.on_a_lane(at) and self.turns(at) > 0

    def __iter__(self) -> Iterator[str]:
        return filter(self.__contains__, self.staff.theatre.lanes_by)

    def __len__(self) -> int:
        return sum(1 for _ in self)


def may_patrol(staff: Staff) -> bool:
    return bool(staff.control.open_lanes and staff.view.groups)


def patrol(staff: Staff, ask: Ask) -> orders.Patrol:
    """WP6.3: it costs no point. Unless told otherwise it takes one submarine group that has no station."""

    def busy(fleet: Sequence[Group]) -> Refusal | None:
        return (
            Refusal("A fleet with troops aboard cannot patrol.", "WP6.3")
            if passengers(staff.view, fleet)
            else None
        )

    fleet, atlas = staff.pick_fleet(ask, busy), staff.atlas
    idle = [group for group in fleet if group.kind == "submarine" and not group.station]
    groups = pick_groups(staff, ask, fleet, 0, "WP6.3", idle[:1])
    if refusal := overstacked(groups):
        raise refusal
    among = Stations(staff, groups)

    def describe(at: str) -> Option:
        lanes = (key for key in staff.theatre.lanes_by[at] if key in staff.control.open_lanes)
        lane = staff.theatre.lanes[staff.control.prey(staff.side, at) or next(lanes)]
        return Option(atlas.seas.get(at, at), place=at, note=f"{lane.name} lane")

    def unlisted(typed: str) -> Refusal | None:
        if not (at := staff.hex_meant(typed)):
            return Refusal(f"There is no sea or hex called “{typed[:40]}”.", "WP1")
        if not among.on_a_lane(at):
            return Refusal(
                f"{atlas.label(at)} is not on an open {'enemy ' if among.raiding else ''}lane.", "WP6.3"
            )
        levels = counted(among.supply, "level")
        return Refusal(
            f"{at} is too far from your ports to reach and come back from, on {levels} of supply.", "WP6.3"
        )

    station = ask.pick("at", "Station", among, describe=describe, unlisted=unlisted, rule="WP6.3")
    ask.show(lambda: previews.station(staff, groups, station, among.turns(station)))
    if left := [group for group in idle if group not in groups]:
        ask.show(lambda: [f"Left with no station: {names(left)}. Tick them, or give each its own."])
    return orders.Patrol([group.key for group in groups], station)


def programme(staff: Staff, ask: Ask) -> orders.Programme:
    """WP3.5: how many orders of each thing to keep in the yards."""
    country = staff.pick_country(ask, builders(staff), "WP3.5")
    prices = {ware: staff.house.price(ware) for ware in on_offer(staff.theatre, staff.view, country)}
    items = {
        ware: Item(
            f"{capital(wares(ware, price.batch))} (costs {price.cost}, {price_words(price)})", _MOST_ORDERS
        )
        for ware, price in prices.items()
    }
    keep: dict[str, int] = {}
    ask.show(lambda: previews.programme(staff, country, keep))
    keep |= ask.amounts(
        "keep", "How many orders to keep in the yards", items, _MOST_ORDERS * len(items), rule="WP3.5"
    )
    return orders.Programme(country, keep)


def researchers(staff: Staff) -> list[str]:
    economies = staff.view.economies
    return [
        each
        for each in economies
        if economies[each].project or projects_left(staff.theatre, staff.view, each)
    ]


def research(staff: Staff, ask: Ask) -> orders.Study:
    """WP3.2: a country works on one project at a time."""
    theatre, view = staff.theatre, staff.view
    country = staff.pick_country(ask, researchers(staff), "WP3.2")
    current = view.economies[country].project

    def describe(key: str) -> Option:
        if key == _NO_PROJECT:
            return Option("Stop research")
        project, turns = theatre.research[key], counted(turns_to_go(theatre, view, key), "turn")
        return Option(
            project.name, note=f"{capital(effect_of(theatre, project))}. {turns} at {project.cost} production"
        )

    def bar(key: str) -> Refusal | None:
        if key == current:
            return Refusal("That is under way.", "WP3.2")
        return None if key == _NO_PROJECT else cannot_begin(theatre, view, key)

    among = projects_left(theatre, view, country) + ([_NO_PROJECT] if current else [])
    key = ask.pick("project", "Project", among, describe=describe, bar=bar, rule="WP3.2")
    return orders.Study(country, "" if key == _NO_PROJECT else key)


def may_run(staff: Staff) -> bool:
    return staff.turn < staff.house.turns


def run(staff: Staff, ask: Ask) -> orders.End:
    """WP6.4: end this turn, and the next few unless something needs the side."""
    ask.show(lambda: previews.loose_ends(staff))
    ask.show(lambda: ["It stops sooner for news, new forces, losses, or the enemy in sight (WP6.4)."])
    turns = ask.number("turns", "Most turns to run", 2, _LONGEST_RUN, default=_USUAL_RUN, rule="WP6.4")
    if not staff.view.traffic:
        return orders.End(turns)
    meanwhile = ask.pick("escorts", "Escorts meanwhile", _ESCORTS, default="stay", rule="WP6.5")
    return orders.End(turns, follow=meanwhile == "follow")


def end(staff: Staff, ask: Ask) -> orders.End:
    ask.show(lambda: previews.loose_ends(staff))
    return orders.End()
