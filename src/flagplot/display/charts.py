"""Charts. A system says what each mark means; the renderer decides how it looks.

A `Backdrop` holds what never changes and is public. A `Chart` holds one seat's marks on it.
Coordinates are chart units, with y growing southward.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from flagplot.geography import HexGrid, Mercator, Point

# A place's name, a hex's name, or a bare point.
Spot = str | Point

Fill = Literal[
    "land",
    "highland",
    "shore",
    "lake",
    "deep",
    "zone",
    "territory",
    "reach",
    "far",
    "threat",
    "cover",
    "supply",
]
Stroke = Literal[
    "coast", "river", "rail", "border", "graticule", "passage", "track", "lane", "route", "move", "attack"
]
Icon = Literal[
    "sail",
    "battleship",
    "cruiser",
    "destroyer",
    "carrier",
    "submarine",
    "merchant",
    "transport",
    "raider",
    "aircraft",
    "infantry",
    "guards",
    "reserve",
    "cavalry",
    "artillery",
    "fortress",
    "hq",
    "unknown",
]


class Emblem(Struct, frozen=True):
    """A system's own icon, as SVG path data about 28 wide and 15 high, centred on the origin.

    `solid` is filled and `lines` is stroked, both in the counter's ink.
    """

    name: str
    solid: str = ""
    lines: str = ""


class Place(Struct, frozen=True):
    """Somewhere that can be clicked. With an outline it is a region, such as a sea zone."""

    at: Point
    name: str
    outline: Sequence[Sequence[Point]] = ()


class Area(Struct, frozen=True, tag=True):
    """Polygons. A ring inside another is a hole."""

    rings: Sequence[Sequence[Point]]
    fill: Fill
    side: str = ""


class Shade(Struct, frozen=True, tag=True):
    """Hexes or outlined places, filled as one region."""

    places: Sequence[str]
    fill: Fill
    side: str = ""


class Ring(Struct, frozen=True, tag=True):
    """A range round a spot: in hexes on a hex chart, otherwise in chart units."""

    at: Spot
    radius: float
    fill: Fill
    side: str = ""


class Line(Struct, frozen=True, tag=True):
    through: Sequence[Spot]
    stroke: Stroke
    side: str = ""
    label: str = ""


class Route(Struct, frozen=True, tag=True):
    """A line with an arrowhead and, by its end, a label such as an arrival window."""

    through: Sequence[Spot]
    stroke: Stroke = "move"
    side: str = ""
    label: str = ""


class Label(Struct, frozen=True, tag=True):
    """A name. One of the kind `hex` is printed small at the top of its hex, and is never crowded out."""

    at: Spot
    text: str
    kind: Literal["ocean", "sea", "country", "town", "note", "hex"] = "note"


class Symbol(Struct, frozen=True, tag=True):
    """A fixed feature. Where labels crowd, those of higher `rank` (1 to 9) stay.

    A wind's arrow flies toward `heading`, in degrees from north. A compass rose finds open water
    by itself, unless the backdrop has one, with its north turned to `heading`.
    """

    at: Spot
    kind: Literal[
        "port", "city", "capital", "airfield", "mountain", "beach", "station", "box", "battle", "wind", "rose"
    ]
    label: str = ""
    side: str = ""
    rank: int = 5
    heading: int = 0


class Counter(Struct, frozen=True, tag=True):
    """A piece. Counters on one spot are fanned out.

    `figures` is the short text on its face and `name` its full description. `key` ties it to the
    options that carry the same `counter`. A click with no order under way starts `draft`.
    `fade` runs from 0 (fresh) to 1 (stale). `heading` is in degrees from north.
    One that is `in_port` bears an anchor.
    """

    at: Spot
    side: str
    icon: Icon | Emblem
    name: str
    figures: str = ""
    caption: str = ""
    key: str = ""
    draft: Mapping[str, Any] | None = None
    reduced: bool = False
    alert: bool = False
    fade: float = 0.0
    heading: int | None = None
    in_port: bool = False


Mark = Area | Shade | Ring | Line | Route | Label | Symbol | Counter


class Layer(Struct, frozen=True):
    """Marks that the reader can switch on and off."""

    name: str
    marks: Sequence[Mark]
    shown: bool = False


class Backdrop(Struct, frozen=True):
    """The printed map. Everything not drawn on it is sea. A grid's hexes are places too.

    Without `hexes_at_sea` the grid is drawn on land only, and a click on the sea finds its zone.
    A `picture`, the bytes of a PNG or a JPEG, is stretched over the sea. A chart on which positions are
    plotted gives its `projection`, or else its `miles_a_unit`.
    """

    title: str
    size: Point
    marks: Sequence[Mark] = ()
    places: Mapping[str, Place] = {}
    grid: HexGrid | None = None
    credit: str = ""
    hexes_at_sea: bool = True
    picture: bytes = b""
    projection: Mercator | None = None
    miles_a_unit: float | None = None


class Chart(Struct, frozen=True, tag=True):
    """Marks on the named backdrop. It opens on the spots in `focus`, or on the whole.

    `key` explains the counters: a sample Counter, whose `name` says what it is, or a sentence. Without one,
    each icon on the chart is named. One that `follows` goes to each new focus, until its reader moves it.
    """

    backdrop: str
    marks: Sequence[Mark] = ()
    layers: Sequence[Layer] = ()
    focus: Sequence[Spot] = ()
    key: Sequence[Counter | str] = ()
    follows: bool = False
