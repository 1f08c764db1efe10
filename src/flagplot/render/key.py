"""The key to a chart's counters and signs."""

import math
from collections.abc import Iterator, Sequence

from flagplot.display.charts import Backdrop, Chart, Counter, Emblem, Mark, Symbol
from flagplot.render.counters import counter_pin
from flagplot.render.lettering import ems
from flagplot.render.pins import COUNTER, Pin
from flagplot.render.sides import Sides, look_of
from flagplot.render.svg import INK, placed, tag, text
from flagplot.render.symbols import symbol_pin

_ICON_NAMES = {"sail": "Sailing ship", "hq": "Headquarters", "unknown": "Not identified"}
_SIGN_NAMES = {
    "port": "Port",
    "city": "City",
    "capital": "Capital",
    "airfield": "Airfield",
    "station": "Station",
    "box": "Control box",
    "battle": "Battle",
}


def marks_of(chart: Chart, backdrop: Backdrop) -> list[Mark]:
    return [*backdrop.marks, *chart.marks, *(mark for layer in chart.layers for mark in layer.marks)]


def key_html(chart: Chart, backdrop: Backdrop, sides: Sides) -> str:
    """The items of a list: the system's own key, or else each icon on the chart, and then each sign."""
    marks = marks_of(chart, backdrop)
    items = []
    for entry in chart.key or _samples(marks):
        if isinstance(entry, str):
            items.append(tag("li", text(entry), class_="chart-remark"))
        else:
            items.append(
                _item(counter_pin(entry, (0, 0), look_of(entry.side, sides), in_hex=False), entry.name)
            )
    if moored := next((mark for mark in marks if isinstance(mark, Counter) and mark.in_port), None):
        sample = Counter((0, 0), "", moored.icon, "", in_port=True)
        items.append(_item(counter_pin(sample, (0, 0), look_of("", sides), in_hex=False), "In port"))
    signs = {mark.kind: mark for mark in marks if isinstance(mark, Symbol) and mark.kind in _SIGN_NAMES}
    for kind, sign in signs.items():
        items.append(_item(symbol_pin(sign, (0, 0), look_of("", sides)), _SIGN_NAMES[kind]))
    return "".join(items)


def key_svg(key: Sequence[Counter | str], sides: Sides, width: float) -> tuple[str, float]:
    """A system's own key in as many columns as fit, for a file, and its height."""
    lines = [entry if isinstance(entry, str) else entry.name for entry in key]
    column = 15 * max(map(ems, lines), default=0) + 2 * COUNTER
    rows = math.ceil(len(key) / max(1, width // column))
    parts = []
    for index, (entry, line) in enumerate(zip(key, lines, strict=True)):
        sample = ""
        if isinstance(entry, Counter):
            sample = counter_pin(entry, (0, 0), look_of(entry.side, sides), in_hex=False).body
        name = tag("text", text(line), x=0.75 * COUNTER, y=5, font_size=15, fill=INK)
        at = index // rows * column + COUNTER / 2, (index % rows + 1) * (COUNTER + 2)
        parts.append(tag("g", sample, name, transform=placed(at)))
    return "".join(parts), rows * (COUNTER + 2) + (10 if rows else 0)


def _samples(marks: Sequence[Mark]) -> Iterator[Counter]:
    for icon in dict.fromkeys(mark.icon for mark in marks if isinstance(mark, Counter)):
        name = icon.name if isinstance(icon, Emblem) else _ICON_NAMES.get(icon, icon.capitalize())
        yield Counter((0, 0), "", icon, name)


def _item(pin: Pin, name: str) -> str:
    reach = max(pin.radius + 5, 15)
    sample = tag("svg", pin.body, viewBox=f"{-reach} {-reach} {2 * reach} {2 * reach}", aria_hidden="true")
    return tag("li", sample, tag("span", text(name)))
