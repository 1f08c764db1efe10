"""A side's fleets, their routes and its ageing sightings, marked on the charts."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from math import dist

from flagplot.display import Chart, Counter, Icon, Label, Layer, Line, Mark, Ring, Route, Spot, Symbol
from flagplot.geography import Position
from flagplot.kernel import Refusal, counted
from flagplot.systems.war_1898.pages.backdrop import (
    frame_of,
    is_theatre,
    position,
    stations_on,
    track,
)
from flagplot.systems.war_1898.pages.ports import blockade_state
from flagplot.systems.war_1898.pages.warnings import forecast
from flagplot.systems.war_1898.play.blockades import blockaded, open_targets
from flagplot.systems.war_1898.play.resolver import line_of
from flagplot.systems.war_1898.play.sightings import described
from flagplot.systems.war_1898.play.tasks import hexes_left, merchants_left
from flagplot.systems.war_1898.scenario import COLLIER, ENEMY, NATIONALITY, TRANSPORT, US, ChartSheet, Station
from flagplot.systems.war_1898.state import Fleet
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.words import by_type, types_of
from flagplot.systems.war_1898.world import World

# A sighting fades over so many days, and then leaves the chart. The list of sightings keeps it.
FADING_DAYS = 20
# A sighting's counter has this before the sighting's own key.
SIGHTING = "seen "
# A chart is so many times as wide as the radius of a blockade's ring.
_RINGS_ACROSS = 70
_ICONS: list[tuple[Icon, set[str]]] = [
    ("transport", {TRANSPORT}),
    ("battleship", {"B", "IC", "CD"}),
    ("cruiser", {"AC", "C", "PC", "DC"}),
    ("raider", {"AMC"}),
    ("destroyer", {"GB", "RC", "AY", "FDD", "FTB", "ATB"}),
    ("submarine", {"SS"}),
    ("merchant", {COLLIER}),
]
_KEY: dict[Icon, str] = {
    "battleship": "Battleships or coast defence ships",
    "cruiser": "Cruisers",
    "raider": "Armed liners",
    "destroyer": "Gunboats, yachts or torpedo craft",
    "transport": "A convoy of troops",
}


def _icon(types: Collection[str]) -> Icon:
    return next((icon for icon, codes in _ICONS if codes.intersection(types)), "unknown")


def _ahead(world: World, fleet: Fleet, turn: int) -> list[Position]:
    """A fleet's place by dead reckoning, and the rest of the leg that it is on."""
    if not (voyage := fleet.voyage):
        return [position(world.stations[fleet.at])]
    whole = track(world, fleet.at, voyage.to)
    # The step across 180° has no length.
    lengths = [0 if abs(start[1] - end[1]) > 180 else dist(start, end) for start, end in pairwise(whole)]
    run = sum(lengths) * min(
        (turn - voyage.sailed) / ((voyage.earliest + voyage.latest) / 2 - voyage.sailed), 0.97
    )
    for index, ((start, end), length) in enumerate(zip(pairwise(whole), lengths, strict=True)):
        if run < length:
            part = run / length
            return [
                (start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part),
                *whole[index + 1 :],
            ]
        run -= length
    return whole[-1:]


def _course(world: World, fleet: Fleet, route: Sequence[str], turn: int) -> list[Position]:
    legs = pairwise([fleet.next_station, *route])
    return [
        *_ahead(world, fleet, turn),
        *(bend for start, to in legs for bend in track(world, start, to)[1:]),
    ]


def _route_marks(sheet: ChartSheet, course: Sequence[Position], side: str, label: str) -> list[Mark]:
    """Only the run that holds the end of the route has an arrowhead. The last on the chart has its label."""
    frame = frame_of(sheet)
    *runs, last = frame.clipped(course) or [[]]
    marks: list[Mark] = [Line(run, "route", side) for run in runs]
    if last:
        marks.append((Route if frame.holds(*course[-1]) else Line)(last, "route", side, label))
    return marks


def route_charts(world: World, view: View, fleet: Fleet, route: Sequence[str], label: str) -> Iterator[Chart]:
    """A route that is being ordered, on each chart that it crosses."""
    course = _course(world, fleet, route, view.turn)
    for sheet in world.scenario.charts.sheets:
        if marks := _route_marks(sheet, course, view.side, label):
            yield Chart(sheet.id, marks)


def deployment_charts(world: World, side: str, chosen: Mapping[str, str]) -> Iterator[Chart]:
    """A side's forces where it has so far chosen to start them."""
    forces = [force for force in world.scenario.forces if (force.side, force.enters) == (side, "start")]
    for sheet in world.scenario.charts.sheets:
        shown, marks = {station.id for station in _own_stations(world, sheet)}, []
        for force in forces:
            if (at := chosen.get(force.id, force.stations[0])) in shown:
                types = [listing.type for _, listing in world.roster[force.id]]
                marks.append(Counter(at, side, _icon(types), force.name, str(len(types)), force.name))
        yield Chart(sheet.id, marks)


def _in_theatre(world: World, fleet: Fleet, route: Sequence[str]) -> bool:
    theatres = {world.stations[station].theatre for station in (fleet.at, fleet.next_station, *route)}
    return len(theatres) == 1 and "" not in theatres


def _fleet_marks(
    world: World, view: View, side: str, fleet: Fleet, sheet: ChartSheet, label: str
) -> list[Mark]:
    if not is_theatre(world.scenario, sheet) and _in_theatre(world, fleet, fleet.route):
        return []
    frame, course = frame_of(sheet), _course(world, fleet, fleet.route, view.turn)
    marks = _route_marks(sheet, course, side, label)
    if frame.holds(*course[0]):
        types, free = types_of(fleet.ships), side == view.side and not (fleet.held or view.battle)
        counter = Counter(
            fleet.at
            if not fleet.voyage and world.stations[fleet.at] in stations_on(world.scenario, sheet)
            else frame.point(*course[0]),
            side,
            _icon(types),
            f"{fleet.name}: {by_type(types)}",
            figures=str(len(fleet.ships)),
            caption=_caption(world, view, side, fleet),
            key=f"{side} {fleet.id}",
            draft={"order": "sail", "fleet": fleet.id} if free and view.phase == "play" else None,
            reduced=any(hull.crippled for hull in line_of(world, fleet.ships)),
            alert=fleet.warned,
            in_port=fleet.harbour,
        )
        marks.append(counter)
    return marks


def _own_stations(world: World, sheet: ChartSheet) -> list[Station]:
    """An ocean chart leaves the detail of a theatre to that theatre's chart."""
    return [each for each in stations_on(world.scenario, sheet) if each.theatre in ("", sheet.id)]


def _sighting_marks(world: World, view: View, sheet: ChartSheet) -> Iterator[Counter]:
    enemy, shown = ENEMY[view.side], _own_stations(world, sheet)
    for key, sighting in view.own.sightings.items():
        station = world.stations[sighting.station]
        age = (view.turn - sighting.turn) / (FADING_DAYS * world.house.turns_a_day)
        if age <= 1 and station in shown:
            day = world.calendar.day(sighting.turn)
            yield Counter(
                station.id,
                enemy,
                _icon(sighting.ships),
                f"{NATIONALITY[enemy]}, seen {day}: {described(world, sighting)}",
                figures=str(sum(sighting.ships.values()) or "?"),
                caption=f"seen {day}" if age else "just seen",
                key=SIGHTING + key,
                fade=round(age, 2),
                in_port=sighting.harbour,
            )


def _blockade_marks(world: World, view: View, sheet: ChartSheet) -> Iterator[Ring]:
    """A ring round each port whose blockade counts (SA21), for those who know of it."""
    if US in view.commands and view.phase == "play":
        ports = [each.id for each in _own_stations(world, sheet)]
        for port in sorted(blockaded(world, view.commands[US], ports)):
            yield Ring(port, sheet.width / _RINGS_ACROSS, "cover", US)


def _caption(world: World, view: View, side: str, fleet: Fleet) -> str:
    """A blockader bears the state of its blockade, while that still matters."""
    command = view.commands[side]
    if (
        side == US
        and fleet.task == "blockade"
        and fleet.on_station
        and open_targets(world, command, fleet.at)
    ):
        return f"{world.name(fleet.at)}: {blockade_state(world, command, fleet.at)}"
    return fleet.name


def _prizes(world: World, view: View, sheet: ChartSheet) -> Iterator[Label]:
    for station in _own_stations(world, sheet):
        merchants = merchants_left(world, view.record, view.side, station.id)
        notes = [counted(merchants, "merchant")] if merchants else []
        notes += ["bombard"] if hexes_left(world, view.record, view.side, station.id) else []
        if notes:
            x, y = frame_of(sheet).point(*position(station))
            yield Label((x, y + sheet.width / 100), ", ".join(notes))


def charts(world: World, view: View) -> list[Chart]:
    """Every chart, in the scenario's order."""
    labels = {
        (side, fleet.id): ""
        if isinstance(plan, Refusal)
        else world.calendar.window(plan.earliest, plan.latest)
        for side, command in view.commands.items()
        for fleet in command.fleets.values()
        if not fleet.on_station
        for plan in [forecast(world, view, side, fleet)]
    }
    made = []
    for sheet in world.scenario.charts.sheets:
        marks: list[Mark] = [*_theatre_frames(world, sheet), *_blockade_marks(world, view, sheet)]
        for side, command in view.commands.items():
            for fleet in command.fleets.values():
                marks += _fleet_marks(world, view, side, fleet, sheet, labels.get((side, fleet.id), ""))
        if view.battle and world.stations[view.battle.station] in _own_stations(world, sheet):
            marks.append(Symbol(view.battle.station, "battle"))
        layers = []
        if view.side and view.phase != "over":
            marks += _sighting_marks(world, view, sheet)
            layers.append(Layer("Points to be won", list(_prizes(world, view, sheet))))
        made.append(Chart(sheet.id, marks, layers, _focus(world, sheet, marks), _key(view)))
    return made


def _key(view: View) -> list[Counter | str]:
    own = view.side or US
    return [
        *(Counter((0, 0), own, icon, name) for icon, name in _KEY.items()),
        Counter((0, 0), ENEMY[own], "cruiser", "Enemy ships as last seen, fading with age", fade=0.5),
        Counter((0, 0), ENEMY[own], "unknown", "A raider, known only by a merchant lost", "?"),
        "A counter is a fleet. It shows its chief kind of ship, and how many ships it has.",
        *(["A ring round a port means that its blockade counts."] if US in view.commands else []),
    ]


def _focus(world: World, sheet: ChartSheet, marks: Sequence[Mark]) -> list[Spot]:
    """A theatre's chart opens on the two sides' own shores, and on whatever is plotted."""
    shores = [each.id for each in world.scenario.stations if each.theatre == sheet.id and each.owner in ENEMY]
    return [*shores, *(mark.at for mark in marks if isinstance(mark, Counter))] if shores else []


def _theatre_frames(world: World, sheet: ChartSheet) -> Iterator[Line]:
    """On an ocean chart, the edges of the theatres' own charts."""
    for inner in world.scenario.charts.sheets if not is_theatre(world.scenario, sheet) else ():
        if is_theatre(world.scenario, inner):
            north, south, west, east = inner.north, inner.south, inner.west, inner.east
            corners = [(north, west), (north, east), (south, east), (south, west), (north, west)]
            runs: Sequence[Sequence[Spot]] = frame_of(sheet).clipped(corners)
            yield from (Line(run, "border") for run in runs)
