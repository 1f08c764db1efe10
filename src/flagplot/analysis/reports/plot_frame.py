"""The frame of a graph, and the marks that every kind uses."""

from collections.abc import Callable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from flagplot.render.sides import Look, plate
from flagplot.render.svg import (
    INK,
    PAPER,
    SERIF,
    Attribute,
    box,
    numbers,
    path,
    placed,
    tag,
    text,
)

RULE = "#b9ad90"
WIDTH = 460
TOP, EDGE = 50, 20
# The width of an average letter.
LETTER = 6.9


class Plot(NamedTuple):
    title: str
    summary: str
    height: float
    body: str
    width: float = WIDTH

    def svg(self, y: float | None = None) -> str:
        """The plot as SVG, with its frame and title. `summary` is what a screen reader hears."""
        width, height = self.width, self.height
        return tag(
            "svg",
            path(box(1, 1, width - 2, height - 2), fill=PAPER, stroke=INK, stroke_width=1.4),
            path(box(5, 5, width - 10, height - 10), fill="none", stroke=RULE),
            draw_text(
                self.title, width / 2, 29, "middle", width - 40, font_size=16, font_variant="small-caps"
            ),
            self.body,
            xmlns="http://www.w3.org/2000/svg",
            class_="plot wide" if width > 1.3 * WIDTH else "plot",
            y=y,
            width=width,
            height=height,
            viewBox=numbers(0, 0, width, height),
            font_family=SERIF,
            font_size=14,
            fill=INK,
            role="img",
            aria_label=f"{self.title}. {self.summary}",
        )


def picture(plots: Sequence[Plot]) -> str:
    """One picture, with the plots one under another."""
    plots = plots or [Plot("Nothing to draw", "No game came to a result.", TOP, "")]
    tops = [sum(plot.height + 12 for plot in plots[:index]) for index in range(len(plots) + 1)]
    width, height = max(plot.width for plot in plots), tops[-1] - 12
    drawn = (plot.svg(top) for plot, top in zip(plots, tops, strict=False))
    size = numbers(0, 0, width, height)
    return tag("svg", *drawn, xmlns="http://www.w3.org/2000/svg", width=width, height=height, viewBox=size)


def ticks(low: float, high: float, most: int = 5) -> list[float]:
    """Round figures that enclose a range.

    >>> ticks(0, 0.68), ticks(-3, 12), ticks(0, 0)
    ([0.0, 0.2, 0.4, 0.6, 0.8], [-5, 0, 5, 10, 15], [0.0, 0.2, 0.4, 0.6, 0.8, 1.0])
    """
    high = high if high > low else low + 1
    step = round_step((high - low) / most)
    return [round(n * step, 10) for n in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]


def round_step(least: float) -> float:
    unit: float = 10 ** floor(log10(least))
    return next(unit * times for times in (1, 2, 5, 10) if unit * times >= least * (1 - 1e-9))


def scale(marks: Sequence[float], start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * (value - marks[0]) / (marks[-1] - marks[0])


def draw_text(words: str, x: float, y: float, anchor: str, room: float = 999, **looks: Attribute) -> str:
    size = looks.get("font_size")
    most = max(2, int(room / LETTER * 14 / (size if isinstance(size, int | float) else 14)))
    shown = words if len(words) <= most else words[: most - 1] + "…"
    return tag("text", text(shown), x=x, y=y, text_anchor=anchor, **looks)


def caption(words: str, x: float, y: float, anchor: str = "middle", room: float = 999) -> str:
    return draw_text(words, x, y, anchor, room, font_size=12.5, font_style="italic")


def draw_line(x: float, y: float, to_x: float, to_y: float, stroke: str = RULE, weight: float = 0.7) -> str:
    return path(f"M{numbers(x, y)}L{numbers(to_x, to_y)}", stroke=stroke, stroke_width=weight)


def badge(look: Look, x: float, y: float) -> str:
    return tag("g", plate(look, 13), transform=placed((x, y)))


def whisker(low: float, high: float, y: float, stroke: str) -> str:
    d = f"M{numbers(low, y - 4)}v8m0-4H{numbers(high)}m0-4v8"
    halo = path(d, stroke=PAPER, stroke_width=3.4, fill="none", stroke_linecap="square")
    return halo + path(d, stroke=stroke, stroke_width=1.4, fill="none")
