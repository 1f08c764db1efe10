"""WarPlan's map.toml, cut from real coastlines and a file of places."""

import json
import textwrap
from collections.abc import Collection, Iterable
from pathlib import Path

import shapely

from flagplot.geography import hex_name
from flagplot.kernel import FlagplotError
from flagplot.maps.box import Box
from flagplot.maps.coastlines import CREDIT, countries, polygons
from flagplot.maps.cutters.warplan.drawing import drawing
from flagplot.maps.cutters.warplan.places import FILE, Place, Places, read_places
from flagplot.maps.hex_cut import HexCut

_OPEN_SEA, _OUT_OF_PLAY, _ONE_REGION = ".", "X", "A"
_HEADER = f"""\
# Cut from {FILE} by `flagplot map`. {CREDIT}.
# Hexes are named by column letters and row number. Columns B, D, F... lie half a hex lower.
miles-a-hex = {{}}

# A character a hex. A dot is all sea. A letter is a region's land: small on a coast that ships can
# enter, capital where they cannot. Land goes with the nearest port of its region. X is out of play.
"""


def recut(folder: Path) -> dict[str, str]:
    places = read_places(folder)
    return map_files(places, HexCut(places.frame(), [channel.through for channel in places.channels]))


def map_files(places: Places, cut: HexCut) -> dict[str, str]:
    """Places that the map's ships cannot come near are left out, so that maps can share a list."""
    letters = _regions(places, cut)
    ports = {}
    for port in places.ports:
        if _sailed(cut, port) or not places.extends:
            # An atoll may be too small for the coastlines, and a port there makes its own land.
            at = cut.nearest(port.longitude, port.latitude, cut.coast) or _site(cut, port, cut.water, "sea")
            letters[at] = port.region or letters.get(at, _ONE_REGION).replace(_OUT_OF_PLAY, _ONE_REGION)
            ports[port] = at
    in_play = {at for at, letter in letters.items() if letter != _OUT_OF_PLAY}
    airfields = [each for each in places.airfields if _by_the_sea(cut, each)]
    marks = {at: letter.lower() if at in cut.water else letter for at, letter in letters.items()}
    rows = (
        "".join(marks.get(hex_name(column, row), _OPEN_SEA) for column in range(cut.grid.columns))
        for row in range(cut.grid.rows)
    )
    barred = [side for barrage in places.barrages for side in cut.crossings(barrage.through)]
    sections = [
        _HEADER.format(places.miles_a_hex) + _array("terrain", (f'"{row}",' for row in rows)),
        _array("ports", (_row(port, at, f", size = {port.size}") for port, at in ports.items())),
        _array("airfields", (_row(each, _site(cut, each, in_play, "land in play")) for each in airfields)),
        _array("seas", (_row(sea, at) for sea in places.seas if (at := _sailed(cut, sea)))),
        "# Hexsides that ships cannot cross.\n"
        + _hexsides("isthmuses", dict.fromkeys([*cut.isthmuses, *barred])),
        "# Hexsides that troops cannot cross.\n" + _hexsides("sounds", cut.sounds(in_play)),
    ]
    mostly_land = [at for at in cut.coast if at in in_play and cut.land_share(at) > 1 / 3]
    return {"map.toml": "\n".join(sections), "drawing.json": drawing(cut.frame, mostly_land, places.rose)}


def _sailed(cut: HexCut, place: Place) -> str:
    return cut.nearest(place.longitude, place.latitude, cut.water)


def _by_the_sea(cut: HexCut, place: Place) -> bool:
    """Whether a place is on the map, and within a short flight of water that ships can reach."""
    at = cut.grid.at(*cut.frame.point(place.longitude, place.latitude))
    return cut.holds(place.longitude, place.latitude) and any(
        near in cut.water for near in cut.grid.within(at, 8)
    )


def _site(cut: HexCut, place: Place, among: Collection[str], needs: str) -> str:
    if not (at := cut.nearest(place.longitude, place.latitude, among)):
        raise FlagplotError(
            f"{FILE}: {place.name} is off the map, or has no {needs} within a hex of it. "
            "Check its longitude and latitude."
        )
    return at


def _regions(places: Places, cut: HexCut) -> dict[str, str]:
    """The letter of each hex that is not all sea: that of the country which has most of it."""
    dry = [*cut.coast, *(name for name in cut.cells if name not in cut.water)]
    frame = cut.frame
    letters = {country: region.letter for region in places.regions for country in region.countries}
    parts = [
        (letters.get(country, _OUT_OF_PLAY), part)
        for country, piece in (countries(frame.surroundings) if letters else ())
        for part in polygons(frame.charted(piece))
    ]
    tree = shapely.STRtree([part for _, part in parts])
    frontiers = [
        (each.letter, frame.charted(shapely.box(*Box(each.west, each.south, each.east, each.north).bounds)))
        for each in places.frontiers
    ]

    def letter_of(name: str) -> str:
        cell = cut.cells[name]
        if name not in cut.ashore:
            return _OUT_OF_PLAY
        if moved := next((letter for letter, area in frontiers if area.contains(cell.centroid)), ""):
            return moved
        # The countries are drawn less finely than the coast, so an islet goes with the nearest.
        near: list[tuple[str, shapely.Polygon]] = [parts[index] for index in tree.query_nearest(cell)] or [
            (_ONE_REGION, cell)
        ]
        if len({letter for letter, _ in near}) > 1:
            near.sort(key=lambda part: -part[1].intersection(cell).area)
        return near[0][0]

    return {name: letter_of(name) for name in dry}


def _array(key: str, lines: Iterable[str]) -> str:
    return f"{key} = [\n" + "".join(f"  {line}\n" for line in lines) + "]\n"


def _row(place: Place, at: str, more: str = "") -> str:
    return f'{{ name = {json.dumps(place.name, ensure_ascii=False)}, hex = "{at}"{more} }},'


def _hexsides(key: str, pairs: Iterable[tuple[str, str]]) -> str:
    text = " ".join(f'"{one}-{other}",' for one, other in pairs)
    return _array(key, textwrap.wrap(text, 108, break_on_hyphens=False))
