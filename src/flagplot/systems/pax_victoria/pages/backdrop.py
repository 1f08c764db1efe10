"""The printed map."""

import math
from collections.abc import Iterator
from statistics import fmean

from flagplot.display import Area, Backdrop, Label, Line, Mark, Place, Symbol
from flagplot.geography import Outlines, Point
from flagplot.kernel import slug
from flagplot.systems.pax_victoria.board import SKERRIES, Board
from flagplot.systems.pax_victoria.world import Setting


def box_at(board: Board, zone: str) -> Point:
    return board.grid.centre(board.zones[zone].box)


def name_is_below(board: Board, zone: str) -> bool:
    """A zone's name is under its box, except at the foot of the map."""
    return box_at(board, zone)[1] < board.grid.size[1] - 2.5 * board.grid.radius


def backdrop_of(setting: Setting) -> Backdrop:
    board = setting.board
    outlines = Outlines(board.grid, board.region, board.zones)
    places = {
        zone: Place(box_at(board, zone), board.names[zone], outlines.rings(zone.__eq__))
        for zone in board.zones
    }
    marks = [*_sea(board, outlines), *_land(board, outlines), *_features(board)]
    return Backdrop(setting.scenario.title, board.grid.size, marks, places, board.grid, hexes_at_sea=False)


def _sea(board: Board, outlines: Outlines) -> Iterator[Mark]:
    for line in outlines.lines("sea"):
        yield Line(line, "border")
    width, radius = board.grid.size[0], board.grid.radius
    for zone in board.zones:
        x, y = box_at(board, zone)
        below = y + 1.2 * radius if name_is_below(board, zone) else y - 1.3 * radius
        name = f"{board.names[zone]} (market)" if board.zones[zone].market else board.names[zone]
        yield Label((min(max(x, 3 * radius), width - 3 * radius), below), name, "sea")


def _land(board: Board, outlines: Outlines) -> Iterator[Mark]:
    islets = [ring for at, mark in board.marks.items() if mark == SKERRIES for ring in outlines.skerries(at)]
    yield Area(outlines.rings(lambda region: region not in board.zones) + islets, "land")
    for land in board.map.lands:
        key = slug(land.name)
        if land.kind == "nation":
            yield Area(outlines.rings(key.__eq__), "territory", key)
        elif land.kind == "waste":
            yield Area(outlines.rings(key.__eq__), "highland")
        yield Label(_heart(board, key), land.name, "country")
    for line in outlines.lines("border"):
        yield Line(line, "border")
    for river in board.map.rivers:
        for line in outlines.river(filter(None, map(board.hexes.side, river.sides.split()))):
            yield Line(line, "river", label=river.name)


def _heart(board: Board, land: str) -> Point:
    """Near the middle of a land, and clear of its cities' names and its hills."""
    hexes = [at for at, region in board.region.items() if region == land]
    centres = [board.grid.centre(at) for at in hexes]
    middle = fmean(x for x, _ in centres), fmean(y for _, y in centres)
    crowded = {near for at in board.cities for near in board.grid.within(at, 1)}
    crowded.update(at for at in hexes if board.marks[at] != ".")
    return board.grid.centre(
        min(hexes, key=lambda at: (at in crowded, math.dist(board.grid.centre(at), middle)))
    )


def _features(board: Board) -> Iterator[Mark]:
    for line in board.map.railways:
        if not line.planned:
            yield Line(line.hexes.split(), "rail")
    for at, mark in board.marks.items():
        if mark in "^b":
            yield Symbol(at, "mountain" if mark == "^" else "beach")
    for at, city in board.cities.items():
        yield Symbol(at, "capital" if city.capital else "port" if city.port else "city", city.name, rank=7)
