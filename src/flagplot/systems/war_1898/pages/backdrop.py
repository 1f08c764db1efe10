"""The printed charts: coasts, stations and passages, which never change and are public."""

from typing import Literal

from flagplot.display import Area, Backdrop, Label, Line, Mark, Place, Symbol
from flagplot.geography import Mercator, Position, unpack_ring
from flagplot.systems.war_1898.scenario import SIDES, ChartSheet, Scenario1898, Station
from flagplot.systems.war_1898.world import World


def frame_of(sheet: ChartSheet) -> Mercator:
    return Mercator(sheet.west, sheet.east, sheet.south, sheet.north, sheet.width)


def position(station: Station) -> Position:
    return station.latitude, station.longitude


def is_theatre(scenario: Scenario1898, sheet: ChartSheet) -> bool:
    return any(station.theatre == sheet.id for station in scenario.stations)


def track(world: World, start: str, to: str) -> list[Position]:
    """A leg or a passage as it is drawn. From a port, an ocean passage follows its gateway's track."""
    tracks, first = world.scenario.charts.tracks, world.stations[start]
    if first.gateway and first.gateway != to and world.sea.ways[start][to].dice:
        return [*track(world, start, first.gateway)[:-1], *track(world, first.gateway, to)]
    bends = tracks.get(f"{start} {to}") or tracks.get(f"{to} {start}", [])[::-1]
    return [position(first), *bends, position(world.stations[to])]


def _symbol(station: Station, theatre: bool) -> Symbol:
    side = station.owner if station.owner in SIDES else ""
    rank = {"harbour": 9 if side else 6, "roadstead": 7, "coast": 4, "sea": 3}[station.kind]
    kind: Literal["port", "station"] = "port" if station.port else "station"
    return Symbol(station.id, kind, station.name, side, rank if theatre or station.port else 5)


def _place(frame: Mercator, station: Station) -> Place:
    """Its name carries the board's reference (SA2)."""
    name = f"{station.name} ({station.label})" if station.label else station.name
    return Place(frame.point(*position(station)), name)


def stations_on(scenario: Scenario1898, sheet: ChartSheet) -> list[Station]:
    """A theatre's chart has all its stations. An ocean's has the ends of its passages."""
    frame, theatre = frame_of(sheet), is_theatre(scenario, sheet)
    ends = {end for passage in scenario.passages for end in (passage.start, passage.to)}
    return [
        each for each in scenario.stations if frame.holds(*position(each)) and (theatre or each.id in ends)
    ]


def backdrop(world: World, sheet: ChartSheet) -> Backdrop:
    scenario, frame, theatre = world.scenario, frame_of(sheet), is_theatre(world.scenario, sheet)
    stations = stations_on(world.scenario, sheet)
    marks: list[Mark] = [Line(line, "graticule") for line in frame.graticule()]
    marks.append(Area([unpack_ring(ring) for ring in sheet.land], "land"))
    for leg in scenario.legs if theatre else ():
        marks += [Line(run, "lane") for run in frame.clipped(track(world, leg.start, leg.to))]
    for passage in scenario.passages:
        marks += [Line(run, "passage") for run in frame.clipped(track(world, passage.start, passage.to))]
    marks += [
        Label(frame.point(each.latitude, each.longitude), each.text, each.kind) for each in sheet.labels
    ]
    marks += [_symbol(station, theatre) for station in stations]
    places = {station.id: _place(frame, station) for station in stations}
    return Backdrop(sheet.title, frame.size, marks, places, credit=scenario.charts.credit)
