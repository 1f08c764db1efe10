"""The layers of the chart that a player can switch on and off."""

from collections.abc import Iterator, Mapping

from flagplot.display import Layer, Line, Mark, Ring, Route, Shade
from flagplot.systems.warplan.forms.previews import reach_bands
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play.search import all_lookouts, watch_range
from flagplot.systems.warplan.state import (
    Landmark,
    Wing,
    submerged,
)
from flagplot.systems.warplan.theatre import Theatre

# Cover is drawn in two bands: out to where a search has an even chance, and out to where it fades away.
_EVEN = 50


def territory(theatre: Theatre, holders: Mapping[str, str]) -> Iterator[Mark]:
    """Coast hexes that are mostly water are left bare."""
    atlas, dry = theatre.atlas, set(theatre.drawing.mostly_land)
    for side in theatre.sides:
        held = (
            at for port in holders if theatre.side_of[holders[port]] == side for at in atlas.districts[port]
        )
        yield Shade([at for at in held if at in dry or at not in atlas.waters], "territory", side)


def _lanes(staff: Staff) -> Iterator[Mark]:
    theatre, view = staff.theatre, staff.view
    for key, lane in theatre.lanes.items():
        if key in staff.control.open_lanes:
            toll = view.tolls[key]
            lost = f": {toll.total} sunk so far" if toll.total else ""
            yield Line(
                theatre.tracks[key],
                "lane",
                theatre.side_of[lane.country],
                f"{lane.name} lane{lost}",
            )


def _reach(staff: Staff) -> list[Mark]:
    near: dict[str, None] = {}
    far: dict[str, None] = {}
    for fleet in staff.fleets.values():
        if points := max(group.points for group in fleet):
            one, two = reach_bands(
                staff, [group for group in fleet if group.points == points], min(points, OPERATION_POINTS)
            )
            near.update(dict.fromkeys(one))
            far.update(dict.fromkeys(two))
    return [Shade(list(near), "reach"), Shade([at for at in far if at not in near], "far")]


def _strike_ranges(staff: Staff) -> Iterator[Mark]:
    combat = staff.house.combat
    for at, fleet in staff.at_sea().items():
        if submerged(fleet) or any(group.air for group in fleet):
            yield Ring(
                at,
                staff.house.scale.torpedo_range if submerged(fleet) else combat.carrier_range,
                "threat",
                fleet[0].side,
            )
    yield from _air_cover(staff)


def _air_cover(staff: Staff) -> Iterator[Mark]:
    """WP14.2: each side's land-based aircraft, as far as they reach."""
    wings: list[Wing | Landmark] = [
        *staff.view.wings.values(),
        *(each for each in staff.view.landmarks if each.arm == "air"),
    ]
    for at, reach, side in dict.fromkeys(
        (each.hex, staff.theatre.flying_range(each), each.side) for each in wings
    ):
        yield Ring(at, reach, "threat", side)


def _patrols(staff: Staff) -> Iterator[Mark]:
    """WP6.3: where each patrol that is not on its station is to lie."""
    for at, station, side in dict.fromkeys(
        (each.hex, each.station, each.side) for each in staff.view.groups.values()
    ):
        if station and station != at:
            yield Route([at, station], "route", side)


def _interdiction(staff: Staff) -> Iterator[Mark]:
    """WP18: only ports that have troops to feed are worth drawing."""
    theatre, view, scale = staff.theatre, staff.view, staff.house.scale
    ashore = [each.hex for each in view.troops.values()] + [
        mark.hex for mark in view.landmarks if mark.arm == "troops"
    ]
    for port in dict.fromkeys(staff.atlas.port_of.get(at, "") for at in ashore):
        if port and not theatre.at_home(view, port):
            yield Shade(
                list(staff.atlas.reach(port, scale.ship_interdiction)), "supply", theatre.holder(view, port)
            )
            yield Ring(port, scale.air_interdiction, "supply", theatre.holder(view, port))


def _cover(staff: Staff, side: str) -> Iterator[Mark]:
    """WP9. The enemy's lookouts are unknown, so its cover is from its territory alone."""
    search, atlas = staff.house.search, staff.atlas
    limit, even = watch_range(search), 1 + (search.coast - _EVEN) // search.fade
    good: dict[str, None] = {}
    thin: dict[str, None] = {}
    for port in staff.theatre.ports(staff.view, side):
        for at, distance in atlas.offing(port, limit).items():
            (good if distance <= even else thin)[at] = None
    for lookout in all_lookouts(staff.theatre, staff.view, side):
        good.update(
            dict.fromkeys(at for at in atlas.grid.within(lookout.hex, lookout.range) if at in atlas.waters)
        )
    yield Shade(list(good), "cover", side)
    yield Shade([at for at in thin if at not in good], "far", side)


def layers_of(staff: Staff) -> Iterator[Layer]:
    yield Layer("Lanes", list(_lanes(staff)), shown=True)
    yield Layer("Territory", list(territory(staff.theatre, staff.view.holders)), shown=True)
    yield Layer("Patrols", list(_patrols(staff)), shown=True)
    if staff.house.convoys.air_cover:
        yield Layer("Air cover", list(_air_cover(staff)), shown=True)
    if staff.side:
        yield Layer("Reach", _reach(staff))
    yield Layer("Strikes", list(_strike_ranges(staff)))
    yield Layer("Interdiction", list(_interdiction(staff)))
    for side, name in staff.theatre.sides.items():
        yield Layer(f"Search by {name}", list(_cover(staff, side)))
