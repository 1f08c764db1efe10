"""What is on the editor's chart, as data for its template."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from flagplot.display import Icon, Symbol
from flagplot.geography import Point
from flagplot.kernel import slug
from flagplot.maps import Box
from flagplot.render.icons import icon
from flagplot.render.sides import look_of, plate
from flagplot.render.symbols import symbol_pin
from flagplot.systems.double_blind.roles import role_of
from flagplot.web.editor.chart_edits import RADII, located
from flagplot.web.editor.document import PLACES, Document, Row
from flagplot.web.editor.ground import Ground, svg_path, world_points

_USUAL_RADII = {"minefields": 10, "watchers": 20}
_MOST_CORNERS = 150


class Marker(NamedTuple):
    """`beside` is how many rows below its place a force is drawn, to keep clear of what else is there."""

    path: str
    kind: str
    name: str
    at: Point
    sign: Markup
    colour: str
    circle: str
    edge: Point | None
    beside: int


def sides_of(document: Document) -> dict[str, str]:
    return {slug(name): name for name in document.names("sides")}


def markers(document: Document, ground: Ground) -> Iterator[Marker]:
    sides, surface = sides_of(document), ground.surface
    fleets = document.fleets()
    taken: Counter[Point] = Counter()
    for table in (*reversed(PLACES), "forces"):
        for index, row in enumerate(document.rows(table)):
            text = row["start" if table == "forces" else "at"]
            if not text or not (at := located(document, ground, text)):
                continue
            look = look_of(slug(row.get("side", "")), sides)
            miles, circle, edge = row.get(RADII.get(table, ""), _USUAL_RADII.get(table)), "", None
            if isinstance(miles, int | float) and ground.inside(at) == at:
                circle = svg_path([surface.sector(surface.position(at), miles)])
                edge = ground.inside(surface.point(surface.travel(surface.position(at), 150, miles)))
            if table == "forces":
                sign = (
                    plate(look, 22)
                    + f'<g transform="scale(.62)">{icon(_emblem(fleets[index][1]), look.mark)}</g>'
                )
            elif table in ("ports", "airfields"):
                pin = symbol_pin(Symbol(at, "port" if table == "ports" else "airfield"), at, look)
                sign = f'<g transform="scale(1.3)">{pin.body}</g>'
            else:
                sign = plate(look, 12)
            at = ground.inside(at)
            if table == "areas" and (port := document.named("ports", row["name"])) and port["at"] == text:
                sign = ""
            beside = taken[at] if table == "forces" else 0
            taken[at] = beside + 1
            if at[1] > 0.75 * surface.size[1]:
                beside = -beside
            yield Marker(
                f"{table}/{index}", table, row["name"], at, Markup(sign), look.colour, circle, edge, beside
            )


def _emblem(fleet: list[Row]) -> Icon:
    ships = [ship for ship in fleet if isinstance(ship.get("size"), int | float)]
    return role_of(max(ships, key=lambda ship: ship["size"], default={}).get("type", "")).icon


class Outline(NamedTuple):
    path: str
    kind: str
    shape: str
    corners: list[Point]


def outlines(ground: Ground, selected: str) -> Iterator[Outline]:
    """The outlines that the umpire can take hold of: a picture's land, and any water."""
    for kind, rings in (("land", ground.map.land if ground.map.picture else []), ("water", ground.map.water)):
        for index, ring in enumerate(rings):
            points, path = [ground.surface.point(at) for at in ring], f"map/{kind}/{index}"
            held = path == selected and len(points) <= _MOST_CORNERS
            yield Outline(path, kind, svg_path([points]), points if held else [])


def box_corners(document: Document) -> list[float]:
    """Left, top, right and bottom of the scenario's box on the world's chart, if it has one."""
    if not (edges := document.data["map"].get("box")):
        return []
    west, south, east, north = Box(**edges).bounds
    corners: list[float] = world_points([west, north, east, south]).round(3).ravel().tolist()
    return corners
