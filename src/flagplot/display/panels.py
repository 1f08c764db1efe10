"""Panels: the tables, figures and warnings of a page or a printout.

All text is plain. A rule's number in any text, such as "CA7", becomes a link to that rule.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from flagplot.display.charts import Chart, Counter


class Boxes(Struct, frozen=True):
    """A row of boxes as on a ship's log, with the lost ones struck out."""

    total: int
    lost: int = 0

    def __str__(self) -> str:
        return f"{self.total - self.lost}/{self.total}"


class Cell(Struct, frozen=True):
    """Text with a side's badge, or in bold, or leading to a place on the chart."""

    text: str
    side: str = ""
    place: str = ""
    strong: bool = False

    def __str__(self) -> str:
        return self.text


Value = str | int | Cell | Boxes


class Aim(Struct, frozen=True, tag=True):
    """How the seat wins, in one short sentence, and the score now. It heads the screen.

    `scores` gives sides by id, the seat's own first, with what the seat knows of their points. `note` says
    more of how points are scored, and is shown under Status.
    """

    text: str
    scores: Sequence[tuple[str, int | str]] = ()
    note: str = ""


class Tip(Struct, frozen=True):
    """A step of a guided turn. It points at `places`: places, hexes or counters' keys.

    It gives way to the next tip once the player has done what `until` names, or asks for the next.
    """

    text: str
    places: Sequence[str] = ()
    until: Literal["", "picked", "ordered", "sent"] = ""


class Guide(Struct, frozen=True, tag=True):
    """Tips that take a newcomer through the orders wanted now. Present one in a game's first turn."""

    tips: Sequence[Tip]


class Notice(Struct, frozen=True, tag=True):
    """A warning, shown above everything else. One that names a `printout` by its title offers to print it."""

    text: str
    rule: str = ""
    printout: str = ""


class Prose(Struct, frozen=True, tag=True):
    title: str
    paragraphs: Sequence[str]
    folded: bool = False


class Facts(Struct, frozen=True, tag=True):
    """A few named figures."""

    title: str
    items: Sequence[tuple[str, Value]]
    folded: bool = False


class Grid(Struct, frozen=True, tag=True):
    """A table. A `folded` panel shows only its title until it is opened.

    A table of `forces` has its own tab, and in a game with no chart it takes the chart's place.
    """

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Value]]
    note: str = ""
    folded: bool = False
    forces: bool = False


class Card(Struct, frozen=True):
    title: str
    lines: Sequence[tuple[str, Value]] = ()
    note: str = ""


class Cards(Struct, frozen=True, tag=True):
    """Things to cut out: playing cards, or `wide` ones such as ship sheets."""

    title: str
    cards: Sequence[Card]
    wide: bool = False
    folded: bool = False


Panel = Notice | Prose | Facts | Grid | Cards | Chart | Aim | Guide


class Printout(Struct, frozen=True):
    title: str
    panels: Sequence[Panel]


class TableKit(Printout, frozen=True):
    """A map to print over several sheets, and counters to cut out, each given as its front and any back.

    Its title must be "Table kit".
    """

    chart: Chart
    counters: Sequence[Sequence[Counter]]
