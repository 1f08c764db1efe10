"""A whole chart: as an element of a page, as a file, or as marks to lay over one."""

from collections.abc import Mapping, Sequence

from flagplot.display.charts import Backdrop, Chart, Label, Mark
from flagplot.geography.hexes import Point
from flagplot.render.decorations import border
from flagplot.render.drawing import Drawing
from flagplot.render.fills import Hatching
from flagplot.render.ground import ground_of
from flagplot.render.key import key_html, key_svg, marks_of
from flagplot.render.lettering import ems
from flagplot.render.map_layout import MapLayout, Window
from flagplot.render.pictures import with_embedded_picture
from flagplot.render.pins import COUNTER, Box, Pin, Placement, lay_out, letter_for_tiles, pin_markup
from flagplot.render.sides import Sides, look_of, plate, side_badge
from flagplot.render.svg import INK, PAPER, SERIF, Attribute, box, numbers, path, placed, tag, text

# The width in pixels that a chart is lettered for, until a script knows better.
_WIDTH = 1000
_INHERITED: dict[str, Attribute] = {"font_family": SERIF, "fill_rule": "evenodd", "stroke_linejoin": "round"}


def chart_html(
    chart: Chart, backdrop: Backdrop, sides: Sides, *, with_backdrop: bool = True, key_open: bool = True
) -> str:
    """The chart as a `<flagplot-chart>`, which shows without scripts.

    Without its backdrop it is only of use to that element's `update`.
    """
    layout = MapLayout(backdrop)
    window = layout.window(chart.focus)
    scale = max(window.width, window.height) / _WIDTH
    margin = 4 * scale
    view = numbers(
        window.x - margin, window.y - margin, window.width + 2 * margin, window.height + 2 * margin
    )
    picture = tag(
        "svg",
        _parts(chart, layout, sides, window, scale, with_backdrop=with_backdrop),
        class_="chart-picture",
        viewBox=view,
        role="img",
        aria_label=f"Chart: {backdrop.title}",
        data_focus=numbers(*window) if layout.points(chart.focus) else None,
        data_follows="yes" if chart.follows else None,
        **_INHERITED,
    )
    present = (
        tag("li", tag("span", side_badge(side, sides), aria_hidden="true"), text(sides[side]))
        for side in _sides_shown(chart, backdrop, sides)
    )
    symbols = key_html(chart, backdrop, sides)
    key = tag(
        "div",
        tag("span", text(backdrop.title), class_="chart-title"),
        tag("ul", *present, class_="chart-key"),
        tag("ul", symbols, class_="chart-symbols") if symbols else "",
        tag("small", text(backdrop.credit)) if backdrop.credit else "",
        class_="chart-explained",
    )
    return tag(
        "flagplot-chart",
        tag("div", picture, class_="chart-stage"),
        tag("details", tag("summary", "Key"), key, class_="chart-legend", open="" if key_open else None),
        data_backdrop=chart.backdrop,
        data_title=backdrop.title,
    )


def chart_document(chart: Chart, backdrop: Backdrop, sides: Sides, *, width: int = 1400) -> str:
    """The chart as an SVG file, `width` pixels across, with its title, key and credit underneath."""
    layout = MapLayout(backdrop)
    window = layout.window(chart.focus)
    margin = 20
    inner = width - 2 * margin
    scale = window.width / inner
    legend = [tag("text", text(backdrop.title), font_size=20, font_variant="small-caps", letter_spacing=1.5)]
    x, y = ems(backdrop.title) * 22 + len(backdrop.title) * 1.5 + 30, 0
    for side in _sides_shown(chart, backdrop, sides):
        room = ems(sides[side]) * 13 + 40
        if x + room > inner:
            x, y = 8, y + 22
        name = tag("text", text(sides[side]), x=13, y=4.5, font_size=13)
        legend.append(tag("g", plate(look_of(side, sides), 15), name, transform=placed((x, y - 5))))
        x += room
    if backdrop.credit:
        y += 20
        legend.append(tag("text", text(backdrop.credit), y=y, font_size=11, font_style="italic"))
    foot = margin + window.height / scale + 30
    key, key_height = key_svg(chart.key, sides, inner)
    height = round(foot + y + key_height + margin)
    drawn = with_embedded_picture(_parts(chart, layout, sides, window, scale), backdrop.picture)
    corner = margin - window.x / scale, margin - window.y / scale
    return tag(
        "svg",
        tag("title", text(backdrop.title)),
        tag("g", drawn, transform=placed(corner, 1 / scale)),
        path(box(0, 0, width, height) + box(margin, margin, inner, window.height / scale), fill=PAPER),
        tag("g", border(window), transform=placed(corner, 1 / scale)),
        tag("g", *legend, fill=INK, transform=placed((margin, foot))),
        tag("g", key, transform=placed((margin, foot + y))) if key else "",
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=numbers(0, 0, width, height),
        **_INHERITED,
    )


def printed_chart(
    chart: Chart, backdrop: Backdrop, sides: Sides, scale: float, tile: Point, name: str
) -> str:
    """A whole chart as a group with the id `name`, at `scale` units to a pixel, for cutting into tiles."""
    layout = MapLayout(backdrop)
    drawn = _parts(chart, layout, sides, layout.window(()), scale, tile=tile)
    return tag("g", drawn, id=name, **_INHERITED)


def marks_svg(marks: Sequence[Mark], backdrop: Backdrop, sides: Sides) -> str:
    """Marks for the element's `overlay`. It is empty if none of them is on this backdrop."""
    layout = MapLayout(backdrop)
    scale = layout.extent / _WIDTH
    hatching = Hatching(f"{layout.prefix}-overlay")
    drawing = Drawing(marks, layout, sides, hatching)
    if not drawing.flat and not drawing.pins:
        return ""
    placements = _placements(drawing.pins, layout, layout.window(()), scale)
    return tag("g", tag("defs", hatching.definitions(scale)), drawing.flat, data_part="flat") + tag(
        "g", _pinned(drawing.pins, placements, scale), data_part="pins"
    )


def _parts(
    chart: Chart,
    layout: MapLayout,
    sides: Sides,
    window: Window,
    scale: float,
    *,
    with_backdrop: bool = True,
    tile: Point | None = None,
) -> str:
    """From the bottom up: the ground, flat marks, the border, the ground's names, and pinned marks."""
    ground = ground_of(layout.backdrop, sides) if with_backdrop else None
    hatching = Hatching(layout.prefix)
    drawings: list[tuple[Drawing, dict[str, Attribute]]] = [
        (
            Drawing(layer.marks, layout, sides, hatching),
            {"data_layer": layer.name, "display": None if layer.shown else "none"},
        )
        for layer in chart.layers
    ]
    drawings.append((Drawing(chart.marks, layout, sides, hatching, tile), {}))
    shown = [pin for drawing, group in reversed(drawings) if not group.get("display") for pin in drawing.pins]
    lettered = drawings[-1][0].lettered
    placements = _placements([*shown, *(ground.pins if ground else ())], layout, window, scale, lettered)
    if tile:
        letter_for_tiles(placements, (tile[0] / scale, tile[1] / scale))
    flat = tag(
        "g",
        tag("defs", hatching.definitions(scale)),
        *(tag("g", drawing.flat, **group) for drawing, group in drawings),
        data_part="flat",
    )
    pins = tag(
        "g",
        *(tag("g", _pinned(drawing.pins, placements, scale), **group) for drawing, group in drawings),
        data_part="pins",
    )
    if ground is None:
        return flat + pins
    names = tag("g", _pinned(ground.pins, placements, scale), data_part="names")
    return ground.markup(scale) + flat + border(layout.window(())) + names + pins


def _placements(
    pins: Sequence[Pin], layout: MapLayout, window: Window, scale: float, lettered: Sequence[Box] = ()
) -> dict[Pin, Placement]:
    size = min(max(layout.grid.radius * 1.55 / scale, 18), COUNTER * 1.2) if layout.grid else COUNTER * 0.85
    x, y, width, height = (length / scale for length in window)
    return lay_out(pins, scale, size, (x + 3, y + 3, x + width - 3, y + height - 3), lettered)


def _pinned(pins: Sequence[Pin], placements: Mapping[Pin, Placement], scale: float) -> str:
    return "".join(
        pin_markup(pin, placements.get(pin) or Placement(pin.at[0] / scale, pin.at[1] / scale), scale)
        for pin in pins
    )


def _sides_shown(chart: Chart, backdrop: Backdrop, sides: Sides) -> list[str]:
    present = {mark.side for mark in marks_of(chart, backdrop) if not isinstance(mark, Label)}
    return [side for side in sides if side in present]
