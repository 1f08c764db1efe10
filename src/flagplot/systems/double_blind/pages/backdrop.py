"""The printed map, which is public, and the blank sheet for a plan of the table."""

from flagplot.display import Area, Backdrop, Label, Line, Mark, Place, Symbol
from flagplot.kernel import slug
from flagplot.systems.double_blind.surface import Globe
from flagplot.systems.double_blind.world import World

MAP, TABLE = "map", "table"
TABLE_SIZE = 1200, 800


def table_backdrop() -> Backdrop:
    return Backdrop(
        "Plan of the table", TABLE_SIZE, [Symbol((1110, 90), "rose")], credit="North is at the top"
    )


def map_backdrop(world: World) -> Backdrop:
    surface, chart = world.surface, world.scenario.map
    marks: list[Mark] = []
    if isinstance(surface, Globe):
        marks += [Line(line, "graticule") for line in surface.projection.graticule()]
        marks.append(Area(world.sea.rings(), "land"))
    else:
        marks += [Line(ring, "coast") for ring in world.sea.rings()]
    # The waters off a port are not ringed, since that would tell the enemy of an objective.
    for key, area in ((key, area) for key, area in world.areas.items() if key not in world.ports):
        marks.append(Area([surface.sector(world.centres[key], area.radius)], "zone"))
        if key not in world.airfields:
            marks.append(Label(key, area.name, "sea"))
    marks += [
        Symbol(surface.point(world.coordinates(field.at)), "airfield", field.name, slug(field.side), 6)
        for key, field in world.airfields.items()
        if key not in world.ports
    ]
    marks += [Symbol(key, "port", port.name, slug(port.side), 7) for key, port in world.ports.items()]
    return Backdrop(
        world.scenario.title,
        surface.size,
        marks,
        {key: Place(surface.point(at), world.names[key]) for key, at in world.sites.items()},
        credit=chart.credit,
        picture=chart.picture.file if chart.picture else b"",
        projection=surface.projection if isinstance(surface, Globe) else None,
        miles_a_unit=None if isinstance(surface, Globe) else 1 / surface.widest,
    )
