"""Graphs as SVG. Every figure is written out and every side has its outline, so none needs colour."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from flagplot.analysis.reports.plot_frame import (
    EDGE,
    LETTER,
    RULE,
    TOP,
    WIDTH,
    Plot,
    badge,
    caption,
    draw_line,
    draw_text,
    round_step,
    scale,
    ticks,
    whisker,
)
from flagplot.analysis.reports.wording import figure
from flagplot.analysis.statistics import Estimate
from flagplot.render.sides import NOBODY, Look
from flagplot.render.svg import (
    BLUE,
    INK,
    MAGENTA,
    WHITE,
    Attribute,
    box,
    disc,
    numbers,
    path,
    tag,
)

_ROW = 27
_MOST_COLUMNS = 30
_MOST_POINTS = 60
_LINES = [(BLUE, None), (MAGENTA, "7 3"), (INK, "2 3"), (BLUE, "9 3 2 3")]

Word = Callable[[float], str]


class Row(NamedTuple):
    label: str
    estimate: Estimate
    look: Look | None = None
    marked: bool = False


def bars(title: str, rows: Sequence[Row], word: Word, tick: Word, note: str = "", dots: bool = False) -> Plot:
    """A bar for each row or, with `dots`, a point; each with its interval. A marked point is filled."""
    left = EDGE + min(190, LETTER * max(len(row.label) for row in rows)) + 8
    badges = 20 if any(row.look for row in rows) else 0
    ends = [0, *(end for _, e, _, _ in rows for end in (e.value, e.low, e.high) if end is not None)]
    marks = ticks(min(ends), max(ends), 4)
    x, foot = scale(marks, left + badges, WIDTH - EDGE - 56), TOP + _ROW * len(rows)
    parts = [
        draw_line(x(mark), TOP - 4, x(mark), foot) + caption(tick(mark), x(mark), foot + 16) for mark in marks
    ]
    parts.append(draw_line(x(0), TOP - 4, x(0), foot, INK, 1.2))
    for index, (label, estimate, look, marked) in enumerate(rows):
        y, at = TOP + _ROW * (index + 0.5) - 2, x(estimate.value)
        parts.append(draw_text(label, left - 8, y + 5, "end", left - EDGE))
        parts.append(draw_text(word(estimate.value), WIDTH - EDGE, y + 5, "end"))
        parts.append(badge(look, left + 6, y) if look else "")
        if not dots:
            shape = box(min(at, x(0)), y - 8, abs(at - x(0)), 16)
            parts.append(path(shape, fill=look.face if look else BLUE, stroke=INK, stroke_width=0.8))
        if estimate.low is not None and estimate.high is not None:
            parts.append(whisker(x(estimate.low), x(estimate.high), y, MAGENTA if marked else INK))
        if dots:
            parts.append(path(disc(at, y, 4.5), fill=MAGENTA if marked else WHITE, stroke=INK))
    parts.append(caption(note, WIDTH / 2, foot + 36) if note else "")
    summary = "; ".join(f"{row.label}: {word(row.estimate.value)}" for row in rows)
    return Plot(title, summary, foot + (52 if note else 32), "".join(parts))


def _upright_axis(marks: Sequence[float], tick: Word, foot: float) -> tuple[Callable[[float], float], str]:
    y = scale(marks, foot, TOP)
    lines = (draw_line(60, y(m), WIDTH - EDGE, y(m)) + caption(tick(m), 54, y(m) + 4, "end") for m in marks)
    return y, "".join(lines) + draw_line(60, foot, WIDTH - EDGE, foot, INK, 1.2)


def per_cent(mark: float) -> str:
    return f"{100 * mark:.4g}%"


def histogram(
    title: str, weights: Mapping[int, float], unit: str, look: Look | None = None, span: Sequence[int] = ()
) -> Plot:
    """Each whole number's share, in bins if there are many. Plots with one `span` have one scale."""
    low, high = min([*weights, *span]), max([*weights, *span])
    step = int(round_step(max(1, (high - low + 1) / _MOST_COLUMNS)))
    first, count = low // step, high // step - low // step + 1
    shares: dict[int, float] = defaultdict(float)
    total = sum(weights.values())
    for value, weight in weights.items():
        shares[value // step - first] += weight / total
    foot = TOP + 120
    y, axis = _upright_axis(ticks(0, max(shares.values()), 4), per_cent, foot)
    pitch = min(56, (WIDTH - EDGE - 64) / count)
    left = (62 + WIDTH - EDGE - pitch * count) / 2
    every = int(round_step(max(1, (LETTER * len(f"{max(high, -10 * low):,}") + 10) / pitch)))
    parts, said = [axis], []
    for index in range(count):
        x, start = left + pitch * index, (first + index) * step
        if share := shares[index]:
            shape = box(x + 1, y(share), pitch - 2, foot - y(share))
            parts.append(path(shape, fill=look.face if look else BLUE, stroke=INK, stroke_width=0.7))
            said.append(
                f"{start} to {start + step - 1}: {share:.0%}" if step > 1 else f"{start}: {share:.0%}"
            )
        if (first + index) % every == 0:
            parts.append(caption(f"{start:,}", x if step > 1 else x + pitch / 2, foot + 16))
    parts.append(caption(f"{unit}, in steps of {step:,}" if step > 1 else unit, WIDTH / 2 + 20, foot + 35))
    return Plot(title, "; ".join(said), foot + 50, "".join(parts))


def curves(
    title: str, unit: str, values: Sequence[str], series: Sequence[tuple[str, Look, Sequence[Estimate]]]
) -> Plot:
    """Shares against a setting's values: to scale if those are numbers, and otherwise evenly spaced."""
    foot = TOP + 170
    top = max(each.high or each.value for _, _, estimates in series for each in estimates)
    y, axis = _upright_axis(ticks(0, top), per_cent, foot)
    try:
        places = [float(value) for value in values]
    except ValueError:
        places = list(range(len(values)))
    low, high = min(places), max(places)
    x = scale([low, high if high > low else low + 1], 104, WIDTH - EDGE - 44)
    parts, free = [axis, caption(unit, WIDTH / 2 + 20, foot + 35)], 0.0
    room = max(50, 330 / len(values))
    for place, value in zip(places, values, strict=True):
        half = min(room, LETTER * len(value)) / 2
        if x(place) - half >= free:
            parts.append(caption(value, x(place), foot + 16, room=room))
            free = x(place) + half
    for index, (name, look, estimates) in enumerate(series):
        nudge = (index - (len(series) - 1) / 2) * 3
        points = [(x(place) + nudge, each) for place, each in zip(places, estimates, strict=True)]
        d = "M" + "L".join(numbers(at, y(each.value)) for at, each in points)
        dashes = "3 3" if look == NOBODY else None
        parts.append(path(d, fill="none", stroke=look.colour, stroke_width=1.5, stroke_dasharray=dashes))
        for at, each in points:
            parts.append(draw_line(at, y(each.low or 0), at, y(each.high or 0), look.colour, 1.2))
            parts.append(badge(look, at, y(each.value)))
        key_x, key_y = 34 + 138 * (index % 3), foot + 56 + 20 * (index // 3)
        parts.append(badge(look, key_x, key_y) + draw_text(name, key_x + 12, key_y + 5, "start", 120))
    summary = "; ".join(f"{name}: {', '.join(f'{e.value:.0%}' for e in each)}" for name, _, each in series)
    return Plot(
        title, f"At {', '.join(values)}. {summary}", foot + 56 + 20 * ceil(len(series) / 3), "".join(parts)
    )


def by_turn(title: str, lines: Mapping[str, Sequence[float]]) -> Plot:
    """A line for each series. Where there are many turns, a point is the mean of several."""
    turns, foot = max(map(len, lines.values())), TOP + 120
    step = ceil(turns / _MOST_POINTS)
    points = {
        label: [(fmean(span), mean) for span, mean in in_spans(values, step)]
        for label, values in lines.items()
    }
    heights = [0, *(mean for each in points.values() for _, mean in each)]
    y, axis = _upright_axis(ticks(min(heights), max(heights), 4), "{:,g}".format, foot)
    x = scale([1, max(2, turns)], 76, WIDTH - EDGE - 12)
    every = int(round_step(max(1, turns / 10)))
    parts = [
        axis,
        caption(f"turn, as the mean of each {step}" if step > 1 else "turn", WIDTH / 2 + 20, foot + 35),
    ]
    parts += [caption(str(turn), x(turn), foot + 16) for turn in range(every, turns + 1, every)]
    for index, (label, each) in enumerate(points.items()):
        colour, dashes = _LINES[index % len(_LINES)]
        looks: dict[str, Attribute] = {"stroke": colour, "stroke_width": 2, "stroke_dasharray": dashes}
        parts.append(
            path("M" + "L".join(numbers(x(turn), y(mean)) for turn, mean in each), fill="none", **looks)
        )
        if len(each) <= 16:
            parts += [path(disc(x(turn), y(mean), 2.6), fill=colour) for turn, mean in each]
        if len(lines) > 1:
            key = foot + 56 + 20 * index
            parts += [path(f"M34 {key - 4}h30", **looks), draw_text(label, 72, key, "start", WIDTH - 92)]
    summary = "; ".join(
        f"{label}: {', '.join(figure(mean) for _, mean in each)}" for label, each in points.items()
    )
    return Plot(title, summary, foot + 50 + (20 * len(lines) if len(lines) > 1 else 0), "".join(parts))


def in_spans(values: Sequence[float], step: int) -> list[tuple[range, float]]:
    """A series in runs of turns, each with its mean.

    >>> in_spans([1, 3, 5], 2)
    [(range(1, 3), 2.0), (range(3, 4), 5.0)]
    """
    turns = range(1, len(values) + 1)
    return [(turns[at : at + step], fmean(values[at : at + step])) for at in range(0, len(values), step)]


def _tint(depth: float) -> str:
    pale, deep = bytes.fromhex(WHITE[1:]), bytes.fromhex(BLUE[1:])
    return "#" + bytes(round(a + (b - a) * depth) for a, b in zip(pale, deep, strict=True)).hex()


def heat_map(
    title: str,
    rows: tuple[str, Sequence[str]],
    columns: tuple[str, Sequence[str]],
    cells: Mapping[tuple[str, str], float],
    word: Word,
) -> Plot:
    """A grid of figures, tinted deeper as they rise."""
    (row_name, row_values), (column_name, column_values) = rows, columns
    left = EDGE + 30 + min(150, LETTER * max(map(len, row_values)))
    widest = min(120, LETTER * max(map(len, column_values)) + 8)
    pitch = max(54, widest, (WIDTH - EDGE - left) / len(column_values))
    top, right, deepest = TOP + 30, left + pitch * len(column_values), max(cells.values()) or 1
    foot = top + _ROW * len(row_values)
    turned = f"translate({numbers(EDGE + 8, (top + foot) / 2)}) rotate(-90)"
    parts = [
        caption(column_name, (left + right) / 2, TOP + 3),
        tag("g", caption(row_name, 0, 0), transform=turned),
    ]
    for across, column in enumerate(column_values):
        parts.append(draw_text(column, left + pitch * (across + 0.5), top - 7, "middle", pitch))
    for down, row in enumerate(row_values):
        y = top + _ROW * down
        parts.append(draw_text(row, left - 8, y + 18, "end", 155))
        for across, column in enumerate(column_values):
            value, x = cells.get((row, column)), left + pitch * across
            # The middle tints are skipped, since neither ink nor white can be read on them.
            depth = (value or 0) / deepest
            depth = depth * 0.8 if depth < 0.65 else 0.35 + 0.65 * depth
            parts.append(path(box(x, y, pitch, _ROW), fill=_tint(depth), stroke=RULE, stroke_width=0.7))
            figure = "–" if value is None else word(value)
            parts.append(
                draw_text(figure, x + pitch / 2, y + 18, "middle", fill=WHITE if depth > 0.6 else INK)
            )
    summary = (
        f"By {row_name} and {column_name}, from {word(min(cells.values()))} to {word(max(cells.values()))}."
    )
    return Plot(title, summary, max(foot, top + 60) + 22, "".join(parts), right + EDGE)
