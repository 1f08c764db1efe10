"""A first WarPlan scenario for any box: two even sides, their ports and lanes, and a prize between them."""

from collections.abc import Mapping
from pathlib import Path
from string import Template

from flagplot.geography import distances
from flagplot.kernel import FlagplotError
from flagplot.maps.box import Box
from flagplot.maps.cutters.warplan.hex_map import map_files
from flagplot.maps.cutters.warplan.places import Place, Places, Port, fits, too_large
from flagplot.maps.frames import Frame
from flagplot.maps.hex_cut import HexCut
from flagplot.systems.warplan.scenario import LARGEST_HEX

_TEMPLATES = Path(__file__).with_name("templates")
_USUAL_HEX = 30
_LEAST_ROWS, _LEAST_SEA = 8, 12
# The two bases lie within this many hexes of the middle of the sea, so that the fleets soon meet.
_RADIUS = 20
_PORTS = {"Blue Base": 8, "Red Base": 8, "Disputed Harbour": 3, "Blue Outpost": 4, "Red Outpost": 4}


def start(box: Box, miles_a_hex: int | None) -> dict[str, str]:
    frame = _frame(box, miles_a_hex)
    cut = HexCut(frame)
    if len(cut.water) < _LEAST_SEA:
        raise FlagplotError(
            f"The largest sea in that box is {len(cut.water)} of its hexes, and a game needs {_LEAST_SEA}. "
            "Take in more sea, or give a smaller --miles-a-hex."
        )
    ports = []
    for (name, size), at in zip(_PORTS.items(), _port_hexes(cut), strict=True):
        [[longitude, latitude]] = frame.degrees(cut.grid.centre(at)).tolist()
        ports.append(Port(name, round((longitude + 180) % 360 - 180, 3), round(latitude, 3), size))
    airfields = [
        Place(port.name.replace("Base", "Field"), port.longitude, port.latitude) for port in ports[:2]
    ]
    airfields.append(Place("Disputed Field", ports[2].longitude, ports[2].latitude))
    grid = frame.grid
    places = Places(
        frame.projection,
        frame.corner,
        grid.columns,
        grid.rows,
        frame.miles_a_hex,
        ports=ports,
        airfields=airfields,
    )
    blanks = {
        "box": ",".join(f"{edge:g}" for edge in (box.west, box.south, box.east, box.north)),
        "projection": frame.projection,
        "corner": list(frame.corner),
        "columns": grid.columns,
        "rows": grid.rows,
        "miles": frame.miles_a_hex,
        "ports": "".join(_row(port, f", size = {port.size}") for port in ports),
        "airfields": "".join(_row(field) for field in airfields),
    }
    written = {
        path.name: Template(path.read_text(encoding="utf-8")).substitute(blanks)
        for path in sorted(_TEMPLATES.iterdir())
    }
    return written | map_files(places, cut)


def _row(place: Place, more: str = "") -> str:
    return (
        f'  {{ name = "{place.name}", longitude = {place.longitude}, latitude = {place.latitude}{more} }},\n'
    )


def _frame(box: Box, miles_a_hex: int | None) -> Frame:
    """Unless a size is asked for, hexes are the usual 30 miles, or less in a box too small for that."""
    if miles_a_hex is None:
        miles = Frame.around(box, 1).grid
        miles_a_hex = max(1, min(_USUAL_HEX, max(miles.rows, miles.columns) // _LEAST_ROWS))
    if not 1 <= miles_a_hex <= LARGEST_HEX:
        raise FlagplotError(f"A hex is from 1 to {LARGEST_HEX} miles across, not {miles_a_hex}.")
    frame = Frame.around(box, miles_a_hex)
    if not fits(frame.grid):
        enough = next(
            miles for miles in range(miles_a_hex, LARGEST_HEX + 1) if fits(Frame.around(box, miles).grid)
        )
        raise FlagplotError(f"{too_large(frame.grid)} Give a smaller box, or --miles-a-hex {enough} or more.")
    return frame


def _port_hexes(cut: HexCut) -> list[str]:
    """The two bases far apart, the prize midway, and an outpost on each side of it.

    Where the box has too little coast, the ports stand on islets of their own.
    """
    barred = {*cut.isthmuses, *(pair[::-1] for pair in cut.isthmuses)}

    def by_sea(start: str) -> Mapping[str, int]:
        def ways(at: str) -> list[str]:
            return [to for to in cut.grid.neighbours(at) if to in cut.water and (at, to) not in barred]

        return distances([start], ways)

    centre = cut.grid.at(cut.grid.size[0] / 2, cut.grid.size[1] / 2)
    inward = distances([centre], cut.grid.neighbours)
    middle = by_sea(min(cut.coast or cut.water, key=inward.__getitem__))
    sites = [at for at in cut.coast if middle[at] <= _RADIUS]
    if len(sites) < 2 * len(_PORTS):
        # Beside a coast, a port would be moved onto it.
        shore = {near for at in cut.coast for near in cut.grid.neighbours(at)}
        sites += [at for at in cut.water if middle[at] <= _RADIUS and at not in shore and at not in sites]
    if len(sites) < len(_PORTS):
        raise FlagplotError(f"That box has no room for {len(_PORTS)} ports. Give a smaller --miles-a-hex.")
    blue = by_sea(chosen := max(sites, key=middle.__getitem__))
    ports = [chosen, max(sites, key=blue.__getitem__)]
    red, apart = by_sea(ports[1]), blue[ports[1]]
    for share in (0.5, 0.3, 0.7):
        clear = [at for at in sites if not any(at in cut.grid.within(port, 1) for port in ports)]
        misses = {
            at: abs(blue[at] - share * apart) + abs(red[at] - (1 - share) * apart)
            for at in clear or (at for at in sites if at not in ports)
        }
        ports.append(min(misses, key=misses.__getitem__))
    return ports
