"""Objectives as the editor offers them: in words, with the ships and places that they could be about."""

from flagplot.kernel import listed, slug
from flagplot.systems.double_blind.roles import ROLES, role_of
from flagplot.web.editor.chart_edits import located
from flagplot.web.editor.document import Document, Row
from flagplot.web.editor.ground import ground_of


def title(aim: Row) -> str:
    ship, area = aim.get("ship") or "ship", aim.get("area") or "an area"
    who = f"any {ship}" if ship in ROLES else ship
    words = {"sink": f"Sink {who}", "reach": f"Reach {area} with {who}", "stay": f"Hold {area} with {who}"}
    return words.get(aim.get("kind", ""), "An aim")


def worth(aim: Row) -> str:
    points, times = f"{aim.get('points', 'no')} points", aim.get("times", 1)
    if aim.get("kind") == "stay":
        points += f" for {aim.get('hours', 12)} hours"
    return f"{points}, up to {times} times" if times != 1 and aim.get("kind") != "reach" else points


def targets(document: Document, aim: Row) -> dict[str, list[str]]:
    """The types and the ships that an aim could be about, under headings."""
    camps = {
        slug(side["name"]): slug(side.get("alliance") or side["name"]) for side in document.rows("sides")
    }
    side = slug(aim.get("side", ""))

    def counts(row: Row) -> bool:
        owner = slug(row.get("side", ""))
        return camps.get(owner) != camps.get(side) if aim.get("kind") == "sink" else owner == side

    ships = list(filter(counts, document.rows("ships")))
    groups = {"Any of a type": list(dict.fromkeys(role_of(ship.get("type", "")).name for ship in ships))}
    for ship in ships:
        groups.setdefault(f"A ship of {ship['force']}" if ship.get("force") else "A ship", []).append(
            ship["name"]
        )
    if aim.get("kind") != "reach":
        groups["An airfield"] = [each["name"] for each in filter(counts, document.rows("airfields"))]
    return groups


def places(document: Document) -> dict[str, list[str]]:
    ports = [name for name in document.names("ports") if not document.named("areas", name)]
    return {"Areas": document.names("areas"), "The waters off": ports}


def caution(document: Document, aim: Row) -> str:
    """That an area is reached before anyone has moved, if it is."""
    area, ground, wanted = (
        document.named("areas", aim.get("area", "")),
        ground_of(document),
        slug(aim.get("ship", "")),
    )
    if (
        aim.get("kind") != "reach"
        or not area
        or not ground
        or not isinstance(area.get("radius"), int | float)
    ):
        return ""
    centre, there = located(document, ground, area["at"]), []
    for force, ships in document.fleets():
        kinds = (
            (ship["name"], ship.get("type", ""))
            for ship in ships
            if slug(force.get("side", "")) == slug(aim.get("side", ""))
        )
        words = {slug(word) for name, kind in kinds for word in ("", name, kind, role_of(kind).name)}
        start = located(document, ground, force["start"]) if wanted in words else None
        if centre and start and ground.miles_between(centre, start) <= area["radius"]:
            there.append(force["name"])
    return (
        f"{listed(there)} would start there, and score at once. Choose the ship that must get there."
        if there
        else ""
    )
