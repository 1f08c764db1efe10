"""The signs for ports, towns and other fixed features."""

import math

from flagplot.display.charts import Symbol
from flagplot.geography.hexes import Point
from flagplot.render.lettering import words
from flagplot.render.pins import Pin
from flagplot.render.sides import NOBODY, Look, plate
from flagplot.render.svg import BLUE, INK, MAGENTA, SEPIA, WHITE, disc, path, placed, tag, trace

TERRAIN = ("mountain", "beach")


def _star(points: int, outer: float, inner: float) -> str:
    turns = ((math.pi * step / points, inner if step % 2 else outer) for step in range(2 * points))
    return trace([[(math.sin(angle) * far, -math.cos(angle) * far) for angle, far in turns]], 10, closed=True)


ANCHOR = "M0-3v7.4M-2.2-1.8h4.4M-4 1.2q.6 3.2 4 3.2t4-3.2" + disc(0, -4, 1)
_PLANE = "M0-5l1 3 4 1.5v1.5l-4-.5-.3 2.5 1.6 1v1h-4.6v-1l1.6-1-.3-2.5-4 .5v-1.5l4-1.5z"
_STATION = "M-3 5v-10l8 2.8-6.7 2.8v4.4z"
# Each sign's radius, and its filled and stroked paths.
_SIGNS = {
    "port": (7.5, "", ANCHOR),
    "city": (6, disc(0, 0, 2.4), ""),
    "capital": (8, _star(5, 5.6, 2.3), ""),
    "airfield": (7, _PLANE, ""),
    "station": (8.5, _STATION, ""),
}


def terrain(kind: str, at: Point, size: float) -> str:
    """Hills or sand, engraved to fill a hex of radius `size`."""
    if kind == "beach":
        grains = ((-8, 1), (-4, -3), (-3, 4), (0, 0), (3, -4), (4, 4), (8, 0))
        body = path("".join(disc(x, y, 0.9) for x, y in grains), fill=SEPIA)
    else:
        body = path("M-13 7l8-14 5.5 9 4-6 8.5 11", fill="#e2cb92", stroke=SEPIA) + path(
            "M-5-7l8 14h-5l-2.5-6 1-2zM4.5-4l8.5 11h-5l-3-5z", fill=SEPIA, fill_opacity=0.7
        )
    return tag("g", body, class_=kind, transform=placed(at, size / 20))


def symbol_pin(symbol: Symbol, at: Point, look: Look) -> Pin:
    radius, body = _sign(symbol, look)
    face = {"capital": "capital", "battle": "course", "wind": "note", "box": "sea"}.get(symbol.kind, "town")
    return Pin(
        "symbol",
        at,
        body,
        radius,
        words(symbol.label, face),
        symbol.rank + (10 if symbol.kind in ("battle", "wind") else 0),
        {"data_name": symbol.label or None, "data_kind": symbol.kind},
    )


def _sign(symbol: Symbol, look: Look) -> tuple[float, str]:
    if symbol.kind == "battle":
        swords = "M-4.5 4.5l9-9M4.5 4.5l-9-9M-4.5 1.5l3 3M4.5 1.5l-3 3"
        return 13, path(_star(10, 14, 9), fill=MAGENTA, stroke=WHITE) + _strokes(swords, WHITE, 1.4)
    if symbol.kind == "wind":
        arrow = _strokes("M0 22v-36M0 12l-6 5M0 17l-6 5M0 22l-6 5M0 12l6 5M0 17l6 5M0 22l6 5", BLUE, 1.7)
        head = path("M0-27l7 16-7-4-7 4z", fill=BLUE)
        return 26, tag("g", arrow, head, transform=f"rotate({symbol.heading})")
    if symbol.kind == "box":
        frame = path("M-9-9h18v18h-18z", fill=WHITE, fill_opacity=0.7, stroke=BLUE)
        return 10, frame + (_strokes("M-6-6h12v12h-12z", BLUE, 0.5) if look is NOBODY else plate(look, 13))
    radius, solid, lines = _SIGNS[symbol.kind]
    ground = path(disc(0, 0, radius - 1), fill=WHITE, stroke=INK, stroke_width=0.7)
    return radius, (
        (ground if look is NOBODY else plate(look, radius * 2))
        + (path(solid, fill=look.mark) if solid else "")
        + (_strokes(lines, look.mark, 1.1) if lines else "")
    )


def _strokes(d: str, colour: str, width: float) -> str:
    return path(d, fill="none", stroke=colour, stroke_width=width, stroke_linecap="round")
