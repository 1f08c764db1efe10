"""The set-up diagram as a chart."""

from collections.abc import Iterator, Sequence

from flagplot import display
from flagplot import kernel as k
from flagplot.systems.close_action.diagram import Diagram, Spot, Water, hexes_in, middle_of, name_of, spot_of
from flagplot.systems.close_action.setting_up import sides_due
from flagplot.systems.close_action.state import Sighting, Station, enemy_of
from flagplot.systems.close_action.view import View
from flagplot.systems.close_action.words import a

BACKDROP = "open-water"
_SAILING = (
    "head to wind",
    "close hauled, port tack",
    "broad reach, port tack",
    "running",
    "broad reach, starboard tack",
    "close hauled, starboard tack",
)


def sailing(station: Station) -> str:
    return _SAILING[station.heading]


def ship_counter(side: str, ship: Sighting | None, station: Station) -> display.Counter:
    """A ship of unknown size has nothing on her counter to tell her from the next."""
    what = f"{ship.name}, {a(ship.nation)} {ship.class_}," if ship else "A ship of unknown size"
    return display.Counter(
        station.at,
        side,
        "sail",
        f"{what} in {station.at}, {sailing(station)}",
        figures=ship.class_[:5] if ship else "?",
        caption=ship.name if ship else "",
        key=ship.id if ship else "",
        heading=60 * station.heading,
    )


def on_the_water(view: View) -> Iterator[tuple[str, Sighting | None, Station]]:
    """CA8: until both fleets are set up, the enemy's ships are positions and no more."""
    for side in view.sides:
        if side in view.fleets or view.phase == "battle":
            known = (
                [ship.sighting for ship in view.fleets[side].ships]
                if side in view.fleets
                else view.sighted[side]
            )
            yield from ((side, ship, ship.station) for ship in known if ship.station)
        elif side != view.gauge:
            yield from ((side, None, station) for station in view.first_line)


def chart_of(diagram: Diagram, view: View) -> display.Chart:
    counters = [ship_counter(*placed) for placed in on_the_water(view)]
    spots = [spot_of(str(counter.at)) for counter in counters]
    marks: list[display.Mark] = []
    if view.phase == "set-up" and view.side in sides_due(view):
        water = diagram.water(view.side, view.gauge)
        if view.gauge != view.side:
            marks.append(display.Shade(hexes_in(water), "territory", view.side))
        spots += _sea_room(diagram, water, spots)
    # The arrow stands to windward of the ships, so that it is in sight when the chart opens on them.
    column, level = (
        (middle_of(spots)[0], min(down for _, down in spots) - 8) if spots else diagram.whole.middle
    )
    wind = name_of(diagram.whole.nearest((column, level)))
    marks += [display.Symbol(wind, "wind", "Wind", rank=9, heading=180), *counters]
    return display.Chart(BACKDROP, marks, focus=[wind, *map(name_of, spots)] if spots else (), key=_key(view))


def _key(view: View) -> list[display.Counter | str]:
    samples = [
        display.Counter(
            "A1", side, "sail", f"{k.capital(a(name))} ship, and her class", figures="74", heading=60
        )
        for side, name in view.sides.items()
    ]
    if view.first_line:
        unknown = "A ship whose size is not yet known"
        samples.append(
            display.Counter("A1", enemy_of(view.gauge, view.sides), "sail", unknown, figures="?", heading=60)
        )
    return [*samples, "Each counter points the way that she sails. The wind blows from the top."]


def _sea_room(diagram: Diagram, water: Water, enemy: Sequence[Spot]) -> list[Spot]:
    """Corners of the water in which a fleet is likely to set up, for the chart to open on."""
    if enemy:
        return [water.nearest((middle_of(enemy)[0], min(down for _, down in enemy) - 16))]
    column, level = water.nearest(diagram.whole.middle)
    return [water.nearest((column + way * 22, level + way * 22)) for way in (-1, 1)]


def backdrop_of(diagram: Diagram) -> display.Backdrop:
    return display.Backdrop("The set-up", diagram.grid.size, grid=diagram.grid)
