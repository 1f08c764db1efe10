"""Tints, hatching and lines: the marks that lie flat on the chart and grow with it."""

from typing import NamedTuple

from flagplot.display.charts import Fill, Stroke
from flagplot.render.sides import NOBODY, Look
from flagplot.render.svg import BLUE, INK, MAGENTA, SEPIA, SHOAL, STEADY, WHITE, numbers, path, tag

_STIPPLE = "M2.6 3h.8M8.6 9h.8"
_CLOSE_HATCH = "M0 6l6-6M0 12l12-12M6 12l6-6"
_GREEN = "#3d6b35"


class FillStyle(NamedTuple):
    colour: str
    opacity: float
    edge: float = 0
    dashes: str | None = None
    hatch: str = ""
    ink: str = ""


WASHES: dict[Fill, FillStyle] = {
    "highland": FillStyle("#b8934e", 0.3),
    "shore": FillStyle("#fff6d2", 0.75, hatch=_STIPPLE, ink=SEPIA),
    "lake": FillStyle(SHOAL, 1, 0.6, ink=INK),
    "deep": FillStyle(BLUE, 0.07),
    "zone": FillStyle(BLUE, 0, 0.8, "7 3 1.5 3"),
    "territory": FillStyle(SEPIA, 0.15, 0.9),
    "reach": FillStyle("#1c6f9c", 0.17, 1.6),
    "far": FillStyle("#1c6f9c", 0.08, 1.2, "6 4"),
    "threat": FillStyle("#b0341f", 0.05, 1.2, "9 3", _CLOSE_HATCH),
    "cover": FillStyle("#0d7480", 0.07, 1.3, "1.5 3.5", _STIPPLE),
    "supply": FillStyle(_GREEN, 0.15, 1.4, "10 3 2 3", "M1.5 3h3M3 1.5v3"),
}


class Pen(NamedTuple):
    """A line, and the one drawn under it, if any."""

    colour: str
    width: float
    dashes: str | None = None
    under: str = ""
    under_width: float = 0
    opacity: float | None = None


PENS: dict[Stroke, Pen] = {
    "coast": Pen(INK, 0.7),
    "river": Pen("#4a86a8", 1.7),
    "rail": Pen(WHITE, 1.1, "5 5", "#3d464c", 2.4),
    "border": Pen(SEPIA, 1, "6 2.5 1 2.5", opacity=0.8),
    "graticule": Pen(BLUE, 0.5, opacity=0.35),
    "passage": Pen(BLUE, 1, "2 4", opacity=0.75),
    "track": Pen(BLUE, 1.4, opacity=0.65),
    "lane": Pen(MAGENTA, 1.1, "7 4", opacity=0.55),
    "route": Pen(BLUE, 2, "7 4", WHITE, 4),
    "move": Pen(BLUE, 2.4, None, WHITE, 4.6),
    "attack": Pen(MAGENTA, 4, None, WHITE, 6.4),
}


class Hatching:
    """The patterns that a drawing has used so far."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.used: dict[str, tuple[str, str]] = {}

    def paint(self, name: str, hatch: str, colour: str) -> str:
        self.used[f"{self.prefix}-{name}"] = hatch, colour
        return f"url(#{self.prefix}-{name})"

    def definitions(self, scale: float) -> str:
        return "".join(
            tag(
                "pattern",
                path(hatch, fill="none", stroke=colour, stroke_width=0.8, stroke_linecap="round"),
                id=name,
                class_="hatch",
                width=12,
                height=12,
                patternUnits="userSpaceOnUse",
                patternTransform=f"scale({numbers(scale)})",
            )
            for name, (hatch, colour) in self.used.items()
        )


def region(d: str, fill: Fill, look: Look, hatching: Hatching) -> str:
    """A filled region. One that a side holds has that side's colour and hatching."""
    if not d:
        return ""
    style = WASHES[fill]
    if look is not NOBODY and fill in ("territory", "zone"):
        opacity = 0.36 if fill == "territory" else 0.07
        style = style._replace(colour=look.tint, opacity=opacity, hatch=look.hatch, ink=look.colour)
    elif look is not NOBODY and not style.ink:
        style = style._replace(colour=look.colour)
    ink = style.ink or style.colour
    tint = path(
        d,
        class_=fill,
        fill=style.colour if style.opacity else "none",
        fill_opacity=style.opacity,
        stroke=ink if style.edge else None,
        stroke_width=style.edge or None,
        stroke_opacity=0.55 if fill in ("territory", "zone") else 0.85,
        stroke_dasharray=style.dashes,
        vector_effect=STEADY,
    )
    if not style.hatch:
        return tint
    strength = 0.8 if style.hatch == _STIPPLE else 0.3 if fill in ("threat", "supply") else 0.2
    return tint + path(d, fill=hatching.paint(fill + look.key, style.hatch, ink), fill_opacity=strength)


def pen_colour(stroke: Stroke, look: Look) -> str:
    return PENS[stroke].colour if look is NOBODY or stroke in ("rail", "attack") else look.colour


def line(d: str, stroke: Stroke, look: Look) -> str:
    pen = PENS[stroke]
    if stroke == "lane" and look is not NOBODY:
        pen = pen._replace(width=1.8, dashes="12 4", opacity=0.8)
    return tag(
        "g",
        path(
            d,
            stroke=pen.under,
            stroke_width=pen.under_width,
            data_weight=pen.under_width,
            vector_effect=STEADY,
        )
        if pen.under
        else "",
        path(
            d,
            stroke=pen_colour(stroke, look),
            stroke_width=pen.width,
            data_weight=pen.width,
            stroke_dasharray=pen.dashes,
            stroke_opacity=pen.opacity,
            stroke_linecap=None if pen.dashes else "round",
            vector_effect=STEADY,
        ),
        class_=stroke,
        fill="none",
    )
