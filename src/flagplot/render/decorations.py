"""What every chart has, whatever it shows: the shoal tint, the hexes, a compass rose and a border."""

import math
from collections.abc import Iterable, Sequence

from flagplot.geography.hexes import HexGrid, Point
from flagplot.render.map_layout import MapLayout, Window
from flagplot.render.shapes import Rings, cells_inside, coarsen, in_pieces
from flagplot.render.svg import (
    INK,
    LAND,
    MAGENTA,
    PAPER,
    SEA,
    SHOAL,
    STEADY,
    box,
    disc,
    numbers,
    path,
    placed,
    tag,
)

# A hex of fewer pixels than this from centre to corner is too small to draw.
_SMALLEST_HEX = 4


def shoals(layout: MapLayout, lands: Sequence[Rings]) -> str:
    """Two bands of tint along every coast. Wide lines are slow to paint, so they follow it loosely."""
    width = max(layout.grain * 0.7, layout.extent / 260)
    bands = []
    for colour, band in (("#dbe8e6", width * 2.2), (SHOAL, width)):
        coasts = [coarsen(ring, band / 4) for rings in lands for ring in rings]
        bands.append(tag("g", *map(path, layout.lengths(coasts)), stroke=colour, stroke_width=band))
    return tag("g", *bands, class_="shoals", fill="none", stroke_linecap="round")


def land(layout: MapLayout, rings: Rings) -> str:
    """Land and its coast, in pieces: a browser paints a long path whole for every tile that it touches."""
    pieces = (path(layout.trace(piece), class_="land") for piece in in_pieces(rings, layout.extent / 400))
    coast = (path(d, vector_effect=STEADY) for d in layout.lengths(rings))
    return tag("g", *pieces, fill=LAND) + tag(
        "g", *coast, fill="none", stroke=INK, stroke_width=0.8, data_weight=0.9
    )


def hex_pattern(grid: HexGrid, name: str, scale: float) -> str:
    """One tile of the grid: two columns wide and one row high."""
    radius, half = grid.radius, grid.radius * math.sqrt(3) / 2
    d = (
        f"M{numbers(0, half)}L{numbers(radius / 2, 0, radius * 1.5, 0, radius * 2, half)}"
        f" {numbers(radius * 1.5, half * 2, radius / 2, half * 2)}z"
        f"M{numbers(radius * 2, half)}h{numbers(radius)}"
    )
    opacity = 0.2 if radius / scale >= _SMALLEST_HEX else 0
    return tag(
        "pattern",
        path(d, fill="none", stroke=INK, stroke_width=0.7 * scale, stroke_opacity=opacity),
        id=name,
        class_="hexes",
        width=radius * 3,
        height=half * 2,
        patternUnits="userSpaceOnUse",
    )


def open_water(
    layout: MapLayout, lands: Sequence[Rings], marks: Iterable[Point]
) -> tuple[Point, float] | None:
    """The centre and radius of the widest stretch of empty sea, if there is one."""
    cell = layout.extent / 60
    columns, rows = int(layout.width / cell), int(layout.height / cell)
    clear = {(column, row) for column in range(columns) for row in range(rows)}
    for rings in lands:
        clear -= cells_inside(rings, cell) | {(x // cell, y // cell) for ring in rings for x, y in ring}
    clear -= {(x // cell + across, y // cell) for x, y in marks for across in (-2, -1, 0, 1, 2)}
    depth = 0
    while depth < 4 and (
        inner := {
            (x, y) for x, y in clear if all((x + a, y + b) in clear for a in (-1, 0, 1) for b in (-1, 0, 1))
        }
    ):
        clear, depth = inner, depth + 1
    if depth < 2:
        return None
    x, y = max(
        sorted(clear), key=lambda spot: math.hypot(spot[0] + 0.5 - columns / 2, spot[1] + 0.6 - rows / 2)
    )
    return ((x + 0.5) * cell, (y + 0.5) * cell), min(depth + 0.3, 3.6) * cell


def compass_rose(at: Point, radius: float, north: int = 0) -> str:
    def spokes(count: int, start: float, end: float) -> str:
        angles = (math.tau * step / count for step in range(count))
        return "".join(
            "M{:.1f} {:.1f}L{:.1f} {:.1f}".format(
                *(f(a) * far for far in (start, end) for f in (math.sin, math.cos))
            )
            for a in angles
        )

    points = (
        tag(
            "g",
            path(f"M0 0l-{width}-{width}L0-{length}z", fill=SEA),
            path(f"M0 0l{width}-{width}L0-{length}z", fill=MAGENTA),
            transform=f"rotate({first + 90 * quarter})",
        )
        for first, length, width in ((22.5, 38, 4), (67.5, 38, 4), (45, 50, 7), (0, 76, 9))
        for quarter in range(4)
    )
    rings = disc(0, 0, 78) + disc(0, 0, 70) + disc(0, 0, 56) + spokes(72, 74, 78) + spokes(16, 56, 78)
    return tag(
        "g",
        path(rings, fill="none"),
        *points,
        tag("text", "N", y=-83, font_size=20, text_anchor="middle", fill=MAGENTA, stroke="none"),
        class_="rose",
        stroke=MAGENTA,
        stroke_width=0.8,
        opacity=0.5,
        transform=f"{placed(at, radius / 100)} rotate({north})",
    )


def border(window: Window) -> str:
    """A graduated neat line, with bare paper over whatever runs past it."""
    edge = box(*window)
    far = 4 * max(window.width, window.height)
    outside = box(window.x - far, window.y - far, window.width + 2 * far, window.height + 2 * far)
    bars = "".join(
        f"M{numbers(window.x + window.width * step / 25, y)}h{numbers(window.width / 25)}"
        for step in range(1, 25, 2)
        for y in (window.y, window.y + window.height)
    )
    down = 2 * round(12 * window.height / window.width) + 1
    bars += "".join(
        f"M{numbers(x, window.y + window.height * step / down)}v{numbers(window.height / down)}"
        for step in range(1, down, 2)
        for x in (window.x, window.x + window.width)
    )
    return tag(
        "g",
        path(outside + edge, class_="surround", fill=PAPER),
        path(edge, stroke=INK, stroke_width=7, vector_effect=STEADY),
        path(edge, stroke=PAPER, stroke_width=5, vector_effect=STEADY),
        path(bars, stroke=INK, stroke_width=2.4, vector_effect=STEADY),
        class_="neat-line",
        fill="none",
        stroke_linejoin="miter",
    )
