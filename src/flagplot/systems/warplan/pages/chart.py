"""One seat's marks on the map: its fleets, its contacts, and the layers that it can switch on."""

from collections.abc import Iterator, Mapping, Sequence

from flagplot.display import Chart, Counter, Icon, Layer, Line, Mark, Ring, Shade, Symbol
from flagplot.geography import hex_distance
from flagplot.kernel import capital, counted
from flagplot.systems.warplan.forms.attacking import cannot_hit, weapons
from flagplot.systems.warplan.forms.previews import reach_bands
from flagplot.systems.warplan.forms.staff import Staff, cannot_fight
from flagplot.systems.warplan.house import KINDS
from flagplot.systems.warplan.limits import (
    AIR_INTERDICTION,
    OPERATION_POINTS,
    SHIP_INTERDICTION,
    TORPEDO_RANGE,
)
from flagplot.systems.warplan.pages.backdrop import NAME
from flagplot.systems.warplan.play.search import all_lookouts, watch_range
from flagplot.systems.warplan.play.trade import is_open
from flagplot.systems.warplan.state import FULL, ROUGH, Contact, Group, Sighting, passengers, submerged
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import contact_name, fleet_name, make_up, names

_ICONS: dict[str, Icon] = {
    "carrier": "carrier",
    "battle": "battleship",
    "cruiser": "cruiser",
    "patrol": "destroyer",
    "submarine": "submarine",
}
# Cover is drawn in two bands: out to where a search has an even chance, and out to where it fades away.
_EVEN = 50


def _icon(fleet: Sequence[Group | Sighting]) -> Icon:
    return _ICONS[min((group.kind for group in fleet), key=KINDS.index)]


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
    atlas, dry = theatre.atlas, set(theatre.scenario.drawing.mostly_land)
    for side in theatre.sides:
        held = (
            at for port in holders if theatre.side_of[holders[port]] == side for at in atlas.districts[port]
        )
        yield Shade([at for at in held if at in dry or at not in atlas.waters], "territory", side)


def _lanes(staff: Staff) -> Iterator[Mark]:
    theatre, view = staff.theatre, staff.view
    for key, lane in theatre.lanes.items():
        if is_open(theatre, view, key):
            toll = view.tolls[key]
            lost = f": {toll.total} sunk" if toll.total else ""
            yield Line(
                theatre.tracks[key],
                "lane",
                theatre.side_of[lane.country],
                f"{lane.name} lane{lost}",
            )


def _fleet(staff: Staff, at: str, fleet: Sequence[Group]) -> Counter:
    lead, points = fleet[0], max(group.points for group in fleet)
    carried = passengers(staff.view, fleet)
    notes = ["night mission"] * bool(lead.night) + ["raid mode"] * lead.raid + ["with troops"] * bool(carried)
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
        draft={"order": "move", "fleet": at} if points and lead.side == staff.side else None,
        reduced=any(group.strength < staff.house.groups.of(group.kind).strength for group in fleet),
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
        draft=_best_attack(staff, at),
        fade=min(1.0, (staff.view.phase - contact.phase) / (2 * staff.house.search.memory)),
    )


def _best_attack(staff: Staff, target: str) -> dict[str, str] | None:
    """A click on a contact starts an attack by the largest fleet in range, or else by aircraft."""
    able = [
        fleet
        for at, fleet in staff.at_sea().items()
        if not cannot_fight(fleet, "")
        and any(not cannot_hit(staff, arm, at, target) for arm in weapons(fleet))
    ]
    if able:
        return {"order": "attack", "fleet": max(able, key=len)[0].hex, "target": target}
    limit = staff.house.combat.airfield_range
    wing = next(
        (key for key, each in staff.ready_wings().items() if hex_distance(each.hex, target) <= limit), None
    )
    return {"order": "strike", "group": wing, "target": target} if wing else None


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
        yield Counter(mark.hex, mark.side, icon, f"{mark.name}, strength {mark.strength}", str(mark.strength))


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
                at, TORPEDO_RANGE if submerged(fleet) else combat.carrier_range, "threat", fleet[0].side
            )
    airborne = [(wing.hex, wing.side) for wing in staff.view.wings.values()]
    airborne += [(mark.hex, mark.side) for mark in staff.view.landmarks if mark.arm == "air"]
    for at, side in dict.fromkeys(airborne):
        yield Ring(at, combat.airfield_range, "threat", side)


def _interdiction(staff: Staff) -> Iterator[Mark]:
    """WP18: only ports that have troops to feed are worth drawing."""
    theatre, view = staff.theatre, staff.view
    ashore = [each.hex for each in view.troops.values()] + [
        mark.hex for mark in view.landmarks if mark.arm == "troops"
    ]
    for port in dict.fromkeys(staff.atlas.port_of.get(at, "") for at in ashore):
        if port and not theatre.at_home(view, port):
            yield Shade(
                list(staff.atlas.reach(port, SHIP_INTERDICTION)), "supply", theatre.holder(view, port)
            )
            yield Ring(port, AIR_INTERDICTION, "supply", theatre.holder(view, port))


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
    if staff.side:
        yield Layer("Reach", _reach(staff))
    yield Layer("Strikes", list(_strike_ranges(staff)))
    yield Layer("Interdiction", list(_interdiction(staff)))
    for side, name in staff.theatre.sides.items():
        yield Layer(f"Search by {name}", list(_cover(staff, side)))


def plot(staff: Staff) -> Chart:
    """Where counters crowd, the first stays on top."""
    marks: list[Mark] = [_fleet(staff, at, fleet) for at, fleet in staff.fleets.items()]
    marks += [_contact(staff, at, contact) for at, contact in staff.view.contacts.items()]
    marks += [*_on_land(staff), *features(staff.theatre, staff.view.holders)]
    return Chart(NAME, marks, list(_layers(staff)), focus=list(staff.theatre.objectives))
