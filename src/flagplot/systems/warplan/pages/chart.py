"""One seat's marks on the map: its forces, its contacts, and the key to them."""

from collections.abc import Iterator, Mapping, Sequence

from flagplot.display import Chart, Counter, Icon, Mark, Symbol
from flagplot.kernel import capital, counted, listed
from flagplot.systems.warplan.forms.attacking import in_flying_range
from flagplot.systems.warplan.forms.clicks import best_attack, landmark_key
from flagplot.systems.warplan.forms.staff import Staff
from flagplot.systems.warplan.house import ROLES
from flagplot.systems.warplan.pages.backdrop import NAME
from flagplot.systems.warplan.pages.layers import layers_of
from flagplot.systems.warplan.state import (
    FULL,
    ROUGH,
    Contact,
    Group,
    Landmark,
    Sighting,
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


def _icon(fleet: Sequence[Group | Sighting]) -> Icon:
    return _ICONS[min((group.kind for group in fleet), key=ROLES.index)]


def features(theatre: Theatre, holders: Mapping[str, str]) -> Iterator[Mark]:
    """Ports and airfields, in their holders' colours."""
    richest = max(theatre.objectives, key=theatre.objectives.__getitem__, default="")
    for at, port in theatre.atlas.ports.items():
        prize = f" ★{theatre.objectives[at]}" if at in theatre.objectives else ""
        rank = 9 if at == richest else min(8, port.size + 3) if prize else port.size
        # An airfield in a port's hex has no symbol of its own, and is named where it can be shelled.
        shelled = theatre.house.combat.bombard and prize and at in theatre.atlas.airfields
        field_name = f", {theatre.atlas.airfields[at].name}" if shelled else ""
        yield Symbol(
            at, "port", f"{port.name} {port.size}{prize}{field_name}", theatre.side_of[holders[at]], rank
        )
    for at, field in theatre.atlas.airfields.items():
        if at not in holders:
            base = theatre.atlas.port_of.get(at)
            yield Symbol(at, "airfield", field.name, theatre.side_of[holders[base]] if base else "", 1)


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
        in_port=at in staff.atlas.ports,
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
        in_port=at in staff.atlas.ports,
    )


def _on_land(staff: Staff) -> Iterator[Counter]:
    view = staff.view
    for key, wing in view.wings.items():
        verb = "strike" if in_flying_range(staff, wing) else "rebase"
        draft = {"order": verb, "group": key} if wing.ready and wing.side == staff.side else None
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
    yield from _enemies_on_land(view.landmarks)


def _enemies_on_land(landmarks: Sequence[Landmark]) -> Iterator[Counter]:
    """A hex's troops defend it together, so they have one counter with their total. So do its aircraft."""
    together: dict[tuple[str, str, str], list[Landmark]] = {}
    for mark in landmarks:
        together.setdefault((mark.hex, mark.side, mark.arm), []).append(mark)
    for (at, side, arm), marks in together.items():
        total = sum(mark.strength for mark in marks)
        name = f"{listed(mark.name for mark in marks)}, strength {total}"
        icon: Icon = "aircraft" if arm == "air" else "infantry"
        yield Counter(at, side, icon, name, str(total), key=landmark_key(marks[0]))


def _focus(staff: Staff) -> list[str]:
    """The objectives or, in a war that has none, the open lanes. And the side's own fleets."""
    lanes = (track for key, track in staff.theatre.tracks.items() if key in staff.control.open_lanes)
    return [
        *(staff.theatre.objectives or (at for track in lanes for at in (track[0], track[-1]))),
        *staff.fleets,
    ]


def _port_key(theatre: Theatre) -> str:
    """What a port's label means, by the example of the richest objective or else the first port."""
    at = max(theatre.atlas.ports, key=lambda port: theatre.objectives.get(port, 0))
    port, points = theatre.atlas.ports[at], theatre.objectives.get(at)
    label = f"{port.name} {port.size}" + (f" ★{points}" if points else "")
    worth = f", worth {counted(points, 'point')} to a side that takes it" if points else ""
    repairs = f"Ships are repaired in a port of size {theatre.house.scale.repair_port} or more."
    return f"“{label}” is a port of size {port.size}{worth}. {repairs}"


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
    return [
        *samples,
        _port_key(staff.theatre),
        "A dashed line is a convoy lane. Enemy fleets on it or beside it sink merchants.",
    ]


def plot(staff: Staff) -> Chart:
    """Where counters crowd, the first stays on top."""
    marks: list[Mark] = [_fleet(staff, at, fleet) for at, fleet in staff.fleets.items()]
    marks += [_contact(staff, at, contact) for at, contact in staff.view.contacts.items()]
    marks += [*_on_land(staff), *features(staff.theatre, staff.view.holders)]
    return Chart(NAME, marks, list(layers_of(staff)), _focus(staff), _key(staff))
