"""One seat's marks on the map: its fleets, its contacts, and the layers that it can switch on."""

from collections.abc import Iterator, Mapping, Sequence

from flagplot.display import Chart, Counter, Icon, Layer, Line, Mark, Ring, Route, Shade, Symbol
from flagplot.kernel import capital, counted
from flagplot.systems.warplan.forms.clicks import best_attack, landmark_key
from flagplot.systems.warplan.forms.previews import reach_bands
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.house import ROLES
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.pages.backdrop import NAME
from flagplot.systems.warplan.play.search import all_lookouts, watch_range
from flagplot.systems.warplan.state import (
    FULL,
    ROUGH,
    Contact,
    Group,
    Landmark,
    Sighting,
    Wing,
    passengers,
    submerged,
)
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import contact_name, fleet_name, make_up, names

_ICONS: dict[str, Icon] = {
    "carrier": "carrier",
    "battle": "battleship",
    "cruiser": "cruiser",
    "patrol": "destroyer",
    "submarine": "submarine",
    "transport": "transport",
}
# Cover is drawn in two bands: out to where a search has an even chance, and out to where it fades away.
_EVEN = 50


def _icon(fleet: Sequence[Group | Sighting]) -> Icon:
    return _ICONS[min((group.kind for group in fleet), key=ROLES.index)]


def features(theatre: Theatre, holders: Mapping[str, str]) -> Iterator[Mark]:
    """Ports and airfields, in their holders' colours."""
    for at, port in theatre.atlas.ports.items():
        prize = f" ★{theatre.objectives[at]}" if at in theatre.objectives else ""
        rank = min(9, port.size + 3 * bool(prize))
        yield Symbol(at, "port", f"{port.name} {port.size}{prize}", theatre.side_of[holders[at]], rank)
    for at, field in theatre.atlas.airfields.items():
        if at not in holders:
            base = theatre.atlas.port_of.get(at)
            yield Symbol(at, "airfield", field.name, theatre.side_of[holders[base]] if base else "", 1)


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
            lost = f": {toll.total} sunk" if toll.total else ""
            yield Line(
                theatre.tracks[key],
                "lane",
                theatre.side_of[lane.country],
                f"{lane.name} lane{lost}",
            )


def _first_order(staff: Staff, at: str, fleet: Sequence[Group]) -> dict[str, str] | None:
    """What a click on a fleet begins. In a war of research and tonnage, submarines are sent on patrol."""
    if fleet[0].side != staff.side:
        return None
    boats = [group for group in fleet if group.kind == "submarine"]
    if staff.theatre.research and (submerged(fleet) or any(not group.station for group in boats)):
        return {"order": "patrol", "fleet": at}
    return {"order": "move", "fleet": at} if any(group.points for group in fleet) else None


def _fleet(staff: Staff, at: str, fleet: Sequence[Group]) -> Counter:
    lead, points = fleet[0], max(group.points for group in fleet)
    carried = passengers(staff.view, fleet)
    patrolling = all(group.station for group in fleet)
    states = {
        "night mission": lead.night,
        "on patrol": patrolling,
        "raid mode": lead.raid and not patrolling,
        "with troops": carried,
    }
    notes = [note for note, holds in states.items() if holds]
    details = [
        make_up(fleet),
        counted(points, "operation point"),
        f"supply {min(group.supply for group in fleet)}",
    ]
    return Counter(
        at,
        lead.side,
        _icon(fleet),
        f"{fleet_name(fleet)}: {', '.join([*details, *notes])}",
        figures=f"{len(fleet)} {'•' * points}".strip(),
        caption=", ".join(notes),
        key=f"fleet-{at}",
        draft=_first_order(staff, at, fleet),
        reduced=any(group.strength < staff.house.rating(group).strength for group in fleet),
        alert=not all(group.supply for group in fleet),
    )


def contact_age(staff: Staff, contact: Contact) -> str:
    turns = (staff.view.phase - contact.phase + 1) // 2
    return f"{counted(turns, 'turn')} old" if turns else "fresh"


def _contact(staff: Staff, at: str, contact: Contact) -> Counter:
    """WP9: a question mark, a rough number, or a count under the foremost group's outline."""
    icon: Icon = (
        _icon(contact.groups) if contact.grade == FULL else "submarine" if contact.submarines else "unknown"
    )
    figures = (
        str(len(contact.groups))
        if contact.grade == FULL
        else f"~{contact.about}"
        if contact.grade == ROUGH
        else "?"
    )
    listing = f" ({names(contact.groups)})" if contact.groups else ""
    return Counter(
        at,
        staff.theatre.enemy(staff.side),
        icon,
        f"{capital(contact_name(contact))}{listing}, {contact_age(staff, contact)}",
        figures=figures,
        key=f"contact-{at}",
        draft=best_attack(staff, at, at) if staff.side else None,
        fade=min(1.0, (staff.view.phase - contact.phase) / (2 * staff.house.search.memory)),
    )


def _on_land(staff: Staff) -> Iterator[Counter]:
    view = staff.view
    for key, wing in view.wings.items():
        draft = {"order": "strike", "group": key} if wing.ready and wing.side == staff.side else None
        yield Counter(
            wing.hex,
            wing.side,
            "aircraft",
            f"{wing.name}, air strength {wing.air}",
            str(wing.air),
            key=key,
            draft=draft,
        )
    for key, troops in view.troops.items():
        if not troops.aboard:
            draft = {"order": "march", "troops": key} if troops.ready and troops.side == staff.side else None
            name = f"{troops.name}, strength {troops.strength}"
            yield Counter(
                troops.hex,
                troops.side,
                "infantry",
                name,
                str(troops.strength),
                key=key,
                draft=draft,
                alert=not troops.rations,
            )
    for mark in view.landmarks:
        icon: Icon = "aircraft" if mark.arm == "air" else "infantry"
        name = f"{mark.name}, strength {mark.strength}"
        yield Counter(mark.hex, mark.side, icon, name, str(mark.strength), key=landmark_key(mark))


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


def _layers(staff: Staff) -> Iterator[Layer]:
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


def _focus(staff: Staff) -> list[str]:
    """The objectives or, in a war that has none, the open lanes. And the side's own fleets."""
    lanes = (track for key, track in staff.theatre.tracks.items() if key in staff.control.open_lanes)
    return [
        *(staff.theatre.objectives or (at for track in lanes for at in (track[0], track[-1]))),
        *staff.fleets,
    ]


def _key(staff: Staff) -> list[Counter | str]:
    side = staff.side or staff.theatre.first
    enemy = staff.theatre.enemy(side)
    samples: list[Counter | str] = [
        Counter(
            "",
            side,
            "battleship",
            "A fleet: 3 groups, 2 operation points. The outline is its largest ship.",
            "3 ••",
        ),
        Counter("", side, "submarine", "Submarines, with damage", "1 •", reduced=True),
        Counter("", enemy, "unknown", "A contact: something", "?"),
        Counter("", enemy, "unknown", "A contact of about 4 groups. It fades with age.", "~4", fade=0.5),
        Counter("", enemy, "cruiser", "A contact listed in full: 2 groups", "2"),
        Counter("", side, "aircraft", "An air group, with its air strength", "10"),
    ]
    if staff.theatre.scenario.troops:
        samples.append(Counter("", side, "infantry", "Troops, with their strength", "4"))
    ports = "“Malta 5 ★30” would be a port of size 5, worth 30 points to a side that takes it."
    return [
        *samples,
        ports,
        "A dashed line is a convoy lane. Enemy fleets on it or beside it sink merchants.",
    ]


def plot(staff: Staff) -> Chart:
    """Where counters crowd, the first stays on top."""
    marks: list[Mark] = [_fleet(staff, at, fleet) for at, fleet in staff.fleets.items()]
    marks += [_contact(staff, at, contact) for at, contact in staff.view.contacts.items()]
    marks += [*_on_land(staff), *features(staff.theatre, staff.view.holders)]
    return Chart(NAME, marks, list(_layers(staff)), _focus(staff), _key(staff))
