"""Pins are the marks that keep their size on the page: counters, symbols, names and arrowheads.

They are laid out here for a chart that stands still, as on paper. In the browser the script lays
them out again at each zoom, from their `data-` attributes.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from flagplot.geography.hexes import Point
from flagplot.render.lettering import Words
from flagplot.render.svg import INK, Attribute, numbers, path, placed, tag

# The room that a counter takes at its natural size, in pixels.
COUNTER = 38

_WAYS = ((0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))

Box = tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Pin:
    """`body` is drawn in pixels round the origin, and keeps other pins `radius` away."""

    kind: str
    at: Point
    body: str = ""
    radius: float = 0
    words: Words | None = None
    rank: float = 5
    data: Mapping[str, Attribute] = field(default_factory=dict)
    in_hex: bool = False


@dataclass
class Placement:
    """Where a pin ended up, in pixels, and its words beside it."""

    x: float
    y: float
    size: float = 1
    shown: bool = True
    words: tuple[float, float, str] | None = None
    # The ends of a line from a fan that had to stand aside to its spot.
    stem: str = ""


class Crowd:
    """The boxes taken so far."""

    def __init__(self) -> None:
        self._cells: dict[tuple[int, int], list[Box]] = defaultdict(list)

    def _near(self, box: Box) -> Iterator[list[Box]]:
        left, top, right, bottom = (int(edge // 64) for edge in box)
        return (self._cells[x, y] for x in range(left, right + 1) for y in range(top, bottom + 1))

    def free(self, box: Box) -> bool:
        left, top, right, bottom = box
        return not any(
            left < other[2] and other[0] < right and top < other[3] and other[1] < bottom
            for cell in self._near(box)
            for other in cell
        )

    def take(self, box: Box) -> None:
        for cell in self._near(box):
            cell.append(box)


def lay_out(
    pins: Sequence[Pin], scale: float, counter_size: float, frame: Box, lettered: Sequence[Box] = ()
) -> dict[Pin, Placement]:
    """Fan out every counter, and fit in what else there is room for, highest rank first.

    Names keep off the boxes that are already `lettered`, where they can.
    """
    placements = {pin: Placement(pin.at[0] / scale, pin.at[1] / scale) for pin in pins}
    ranked = sorted(pins, key=lambda pin: -pin.rank)
    crowd, fans = Crowd(), Crowd()
    stacks: dict[Point, list[Pin]] = defaultdict(list)
    for pin in ranked:
        if pin.kind == "counter":
            stacks[pin.at].append(pin)
        elif pin.kind == "symbol":
            box = _around(placements[pin].x, placements[pin].y, pin.radius * 0.8, pin.radius * 0.8)
            placements[pin].shown = crowd.free(box)
            if placements[pin].shown:
                crowd.take(box)
    covered, lettering = set(), Crowd()
    for left, top, right, bottom in lettered:
        lettering.take((left / scale, top / scale, right / scale, bottom / scale))
    # Counters in hexes have the first claim, and may cover a symbol. Others stand clear of everything.
    for at, stack in sorted(stacks.items(), key=lambda each: (not each[1][0].in_hex, len(each[1]))):
        box = _fan(
            [placements[pin] for pin in stack], counter_size, fans if stack[0].in_hex else crowd, frame
        )
        crowd.take(box)
        fans.take(box)
        if not placements[stack[0]].stem:
            covered.add(at)
    for pin in ranked:
        cover = counter_size / 2 if pin.at in covered else 0
        if pin.kind == "arrow" and not crowd.free(_around(placements[pin].x, placements[pin].y, 1, 1)):
            _stop_short(pin, placements[pin], max(cover * 0.84, 10))
        if pin.words and placements[pin].shown:
            _letter(pin, pin.words, placements[pin], cover, crowd, lettering, frame)
    return placements


def _around(x: float, y: float, wide: float, high: float) -> Box:
    return x - wide, y - high, x + wide, y + high


def _within(box: Box, frame: Box) -> bool:
    return frame[0] <= box[0] and frame[1] <= box[1] and box[2] <= frame[2] and box[3] <= frame[3]


def _fan(stack: Sequence[Placement], size: float, crowd: Crowd, frame: Box) -> Box:
    """Set counters side by side, on their spot or else as near to it as there is room."""
    columns = len(stack) if len(stack) < 4 else math.ceil(math.sqrt(len(stack)))
    rows = math.ceil(len(stack) / columns)
    wide, high, x, y = columns * size / 2 - 1, rows * size / 2 - 1, stack[0].x, stack[0].y
    aside = (
        (x + east * (wide + gap), y + south * (high + gap))
        for gap in (13, 13 + size / 2, 13 + size, 13 + 2 * size)
        for east, south in _WAYS
    )
    roomy = (at for at in aside if crowd.free(box := _around(*at, wide, high)) and _within(box, frame))
    centre = (x, y) if crowd.free(_around(x, y, wide, high)) else next(roomy, (x, y))
    for index, placement in enumerate(stack):
        placement.x = centre[0] + (index % columns - (columns - 1) / 2) * size
        placement.y = centre[1] + (index // columns - (rows - 1) / 2) * size
        placement.size = size / COUNTER
    if centre != (x, y):
        stack[0].stem = numbers(
            *(end - start for end, start in zip((*centre, x, y), (stack[0].x, stack[0].y) * 2, strict=True))
        )
    return _around(*centre, wide, high)


def _stop_short(arrow: Pin, placement: Placement, back: float) -> None:
    bearing = math.radians(float(arrow.data["data_bearing"] or 0))
    placement.x -= math.sin(bearing) * back
    placement.y += math.cos(bearing) * back


def _letter(
    pin: Pin, words: Words, placement: Placement, cover: float, crowd: Crowd, lettering: Crowd, frame: Box
) -> None:
    """Find room for words next to their pin, and clear of a counter of radius `cover` on top of it."""
    width, height = words.width, words.height
    gap = max(pin.radius * placement.size, cover, 7) + 2
    beside = [(way * gap, y, anchor) for y in (0, -8, 8) for way, anchor in ((1, "start"), (-1, "end"))]
    stacked = [(0.0, way * (gap + height / 2), "middle") for way in (1, -1)]
    centred = [(0.0, y, "middle") for y in (0, -7, 7, -15, 15, -24, 24, -34, 34)]
    tries: dict[str, Sequence[tuple[float, float, str]]] = {
        "label": centred,
        "symbol": [*beside[:2], *stacked, *beside[2:]],
    }
    for fussy, (x, y, anchor) in product((True, False), tries.get(pin.kind, [*stacked, *beside])):
        left = placement.x + x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        box = left, placement.y + y - height / 2, left + width, placement.y + y + height / 2
        if _within(box, frame) and crowd.free(box) and (not fussy or lettering.free(box)):
            crowd.take(box)
            placement.words = x, y, anchor
            return


def clear_of_cut(middle: float, extent: float, span: float, gap: float = 3) -> float:
    """How far to move something for it to lie clear of cuts that are `span` apart."""
    offset, half = middle - round(middle / span) * span, extent / 2 + gap
    return math.copysign(half, offset) - offset if abs(offset) < half else 0


def letter_for_tiles(placements: Mapping[Pin, Placement], tile: Point) -> None:
    """Show every name, however crowded, and move each off the cuts between tiles of this size."""
    for pin, placement in placements.items():
        placement.shown = True
        if words := pin.words:
            x, y, anchor = placement.words or (0, -pin.radius - 8 if pin.radius else 0, "middle")
            middle = placement.x + x + words.width * {"start": 0.5, "middle": 0, "end": -0.5}[anchor]
            x += clear_of_cut(middle, words.width, tile[0])
            placement.words = x, y + clear_of_cut(placement.y + y, words.height, tile[1]), anchor


def pin_markup(pin: Pin, placement: Placement, scale: float) -> str:
    size = f"scale({numbers(placement.size)})" if placement.size != 1 else None
    return tag(
        "g",
        path(f"M{placement.stem}", class_="stem", stroke=INK, stroke_width=1.2) if placement.stem else "",
        tag("g", pin.body, class_="body", transform=size) if pin.body else "",
        pin.words.markup(*placement.words or (0, 0, "middle"), shown=bool(placement.words))
        if pin.words
        else "",
        class_=f"pin {pin.kind}",
        transform=placed((placement.x * scale, placement.y * scale), scale),
        display=None if placement.shown else "none",
        data_at=numbers(*pin.at),
        data_radius=pin.radius,
        data_rank=pin.rank,
        data_in_hex="" if pin.in_hex else None,
        **pin.data,
    )
