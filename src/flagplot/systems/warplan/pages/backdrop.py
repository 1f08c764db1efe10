"""The printed map: all that never changes."""

from flagplot.display import Area, Backdrop, Label, Line, Mark, Place, Shade, Symbol
from flagplot.systems.warplan.atlas import OPEN_SEA
from flagplot.systems.warplan.theatre import Theatre

NAME = "theatre"
_KEY = "After a port: its size, and ★ its points"


def printed_map(theatre: Theatre) -> Backdrop:
    atlas, scenario, drawing = theatre.atlas, theatre.scenario, theatre.drawing
    marks: list[Mark] = [Line(line, "graticule") for line in drawing.graticule]
    if drawing.land:
        marks.append(Area(drawing.land, "land"))
    else:
        marks.append(
            Shade(
                [at for at, mark in atlas.terrain.items() if mark != OPEN_SEA and at in atlas.waters], "shore"
            )
        )
        marks.append(Shade([at for at in atlas.terrain if at not in atlas.waters], "land"))
    marks += [Label(sea.hex, sea.name, "sea") for sea in scenario.map.seas]
    if drawing.rose:
        marks.append(Symbol(drawing.rose[:2], "rose", heading=drawing.rose[2]))
    places = {at: Place(atlas.grid.centre(at), f"{port.name} ({at})") for at, port in atlas.ports.items()}
    credit = ". ".join(
        filter(None, [f"A hex is {scenario.map.miles_a_hex} statute miles", _KEY, drawing.credit])
    )
    return Backdrop(scenario.title, atlas.grid.size, marks, places, atlas.grid, credit)
