"""A table kit: a map tiled over sheets of paper, and counters to cut out. Sizes are in millimetres."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from flagplot.display.charts import Backdrop, Chart, Counter
from flagplot.render.charts import printed_chart
from flagplot.render.counters import counter_pin
from flagplot.render.pins import COUNTER
from flagplot.render.sides import Sides, look_of
from flagplot.render.svg import INK, SERIF, Attribute, box, numbers, path, placed, tag, text

# What fits on both A4 and Letter, inside the margins and under a caption.
PAGE = (186, 243)
MOST_SHEETS = 100
# Across a hex's flats: the least on which its name can be read, and the least that takes a counter.
LEGIBLE_HEX, PLAYABLE_HEX = 11, 15
_PIXELS = 96 / 25.4


class Tiling(NamedTuple):
    """A map cut into equal tiles. `scale` is millimetres to a chart unit. A `turned` tile prints sideways."""

    columns: int
    rows: int
    scale: float
    turned: bool


def tiling(backdrop: Backdrop, sheets: int) -> Tiling:
    """The way of cutting a map into exactly so many tiles that prints it largest."""
    width, height = backdrop.size
    ways = [
        Tiling(
            columns,
            sheets // columns,
            min(columns * across / width, sheets // columns * down / height),
            turned,
        )
        for columns in range(1, sheets + 1)
        if sheets % columns == 0
        for turned, (across, down) in ((False, PAGE), (True, PAGE[::-1]))
    ]
    # Sheets are turned only for a real gain.
    return max(ways, key=lambda way: way.scale / 1.1 if way.turned else way.scale)


def hex_size(backdrop: Backdrop, sheets: int) -> float:
    """How wide a hex prints across its flats. A map with no hexes counts as 50 of them across."""
    flats = math.sqrt(3) * backdrop.grid.radius if backdrop.grid else backdrop.size[0] / 50
    return flats * tiling(backdrop, sheets).scale


def fewest_sheets(backdrop: Backdrop, hex_wanted: float) -> int:
    sheets = range(1, MOST_SHEETS + 1)
    return next((count for count in sheets if hex_size(backdrop, count) >= hex_wanted), MOST_SHEETS)


def map_tiles(chart: Chart, backdrop: Backdrop, sides: Sides, sheets: int) -> list[tuple[str, str]]:
    """Each tile's caption and SVG, for one page. The first holds the drawing, and the others refer to it."""
    columns, rows, scale, turned = tiling(backdrop, sheets)
    width, height = backdrop.size[0] / columns, backdrop.size[1] / rows
    drawing = tag(
        "defs", printed_chart(chart, backdrop, sides, 1 / (scale * _PIXELS), (width, height), "kit-map")
    )
    across, down = (height, width) if turned else (width, height)
    tiles: list[tuple[str, str]] = []
    for row in range(rows):
        for column in range(columns):
            turn = f"translate({numbers(height, 0)}) rotate(90) " if turned else ""
            shift = f"translate({numbers(-column * width, -row * height)})"
            picture = tag(
                "svg",
                "" if tiles else drawing,
                tag("use", href="#kit-map", transform=turn + shift),
                path(box(0, 0, across, down), fill="none", stroke=INK, stroke_width=0.2 / scale),
                width=f"{across * scale:.2f}mm",
                height=f"{down * scale:.2f}mm",
                viewBox=numbers(0, 0, across, down),
                role="img",
                aria_label=f"{backdrop.title}, sheet {len(tiles) + 1}",
            )
            tiles.append((f"row {row + 1} of {rows}, column {column + 1} of {columns}", picture))
    return tiles


def counter_size(backdrop: Backdrop, sheets: int) -> float:
    """Counters fit the hexes, but are never too small to pick up."""
    return min(25, max(11, 0.75 * hex_size(backdrop, sheets)))


def cut_out(faces: Sequence[Counter], sides: Sides, size: float) -> str:
    """A counter's faces side by side, to be cut out as one and folded. Its caption goes in a corner."""
    room, parts = COUNTER + 2, []
    for index, face in enumerate(faces):
        body = counter_pin(face, (0, 0), look_of(face.side, sides), in_hex=True).body
        parts.append(tag("g", body, transform=placed((room * (index + 0.5), room / 2))))
        caption: dict[str, Attribute] = {
            "x": room * index + 1.5,
            "y": 8,
            "font_size": 8,
            "font_weight": "bold",
        }
        parts.append(
            tag("text", text(face.caption), stroke="#fff", stroke_width=2, paint_order="stroke", **caption)
        )
        if index:
            parts.append(
                path(f"M{room * index} 0v{room}", stroke=INK, stroke_width=0.4, stroke_dasharray="1 2")
            )
    return tag(
        "svg",
        *parts,
        path(box(0, 0, room * len(faces), room), fill="none", stroke=INK, stroke_width=0.5),
        width=f"{size * len(faces):.1f}mm",
        height=f"{size:.1f}mm",
        viewBox=numbers(0, 0, room * len(faces), room),
        font_family=SERIF,
        fill_rule="evenodd",
        role="img",
        aria_label=faces[0].name,
    )
