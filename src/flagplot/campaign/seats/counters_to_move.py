"""The counters to move on a big map: the difference between the table as last listed and the game now."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest

from msgspec import Struct

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.differences import panels_at
from flagplot.campaign.storage.records import Position
from flagplot.campaign.storage.store import CampaignFileError
from flagplot.display import Backdrop, Cell, Chart, Counter, Grid, Spot, Symbol

TABLES_KEPT = 5


class Piece(Struct, frozen=True, array_like=True):
    """A counter on the table or, with no `place`, the marker of who holds the place called `name`."""

    chart: str
    side: str
    name: str
    place: str
    face: str = ""


class Laid(Struct, frozen=True):
    """The table as it should have stood once a list had been worked through."""

    date: str
    pieces: list[Piece]


class Tables(Struct):
    """The layouts of the table that have been listed for a seat, the latest last. No rewind alters them."""

    laid: list[Laid] = []


@dataclass(frozen=True)
class Moves:
    """The counters to move.

    `earlier` has the dates of the tables that a list can start from, the latest first.
    """

    grids: list[Grid]
    earlier: list[str]
    has_counters: bool


def _place_name(backdrop: Backdrop, at: Spot) -> str:
    if isinstance(at, str):
        return backdrop.places[at].name if at in backdrop.places else at
    nearest = min(backdrop.places.values(), key=lambda place: math.dist(place.at, at), default=None)
    return f"near {nearest.name}" if nearest else "its place on the chart"


def _pieces(chart: Chart, backdrop: Backdrop) -> Iterator[Piece]:
    for mark in chart.marks:
        if isinstance(mark, Counter):
            name, *notes = re.split(r"[:,] ", mark.name, maxsplit=1)
            face = notes or [mark.figures, "reduced" if mark.reduced else ""]
            yield Piece(
                backdrop.title, mark.side, name, _place_name(backdrop, mark.at), ", ".join(filter(None, face))
            )
        elif isinstance(mark, Symbol) and mark.side:
            place = _place_name(backdrop, mark.at)
            yield Piece(backdrop.title, mark.side, f"The box of {place}" if mark.kind == "box" else place, "")


def _table(campaign: Campaign, position: Position, seat: str) -> Laid:
    charts = [each for each in panels_at(campaign, position, seat) if isinstance(each, Chart)]
    pieces = [
        piece
        for chart in charts
        for piece in _pieces(chart, campaign.system_for(position.play).backdrop(chart.backdrop))
    ]
    return Laid(position.play.dates[seat], pieces)


def _table_before(campaign: Campaign, seat: str) -> Laid:
    """The layout from which the first list starts: what the seat saw before today's date."""
    play = campaign.play
    for entry, _ in reversed(campaign.journal.moments(seat)):
        position = None if play.is_struck(entry) else campaign.journal.position_at(entry)
        if position and position.play.dates.get(seat, play.dates[seat]) != play.dates[seat]:
            return _table(campaign, position, seat)
    return Laid("", [])


def _instruction(was: Piece | None, now: Piece | None) -> str:
    """What to do with one piece.

    >>> _instruction(Piece("", "", "Mars", "A1", "5"), Piece("", "", "Mars", "near Brest", "3"))
    'Move from A1 to near Brest; now 3'
    """
    if not now:
        return f"Remove from {was.place}" if was and was.place else "Take the marker off"
    if not now.place:
        return "Put this side's marker on"
    at = now.place if now.place.startswith("near ") else f"at {now.place}"
    if not was:
        return f"Place {at}: {now.face}" if now.face else f"Place {at}"
    move = f"Move from {was.place} to {now.place}" if was.place != now.place else f"Leave {at}"
    return move if was.face == now.face else f"{move}; now {now.face or 'with no marks'}"


def _rows(
    old: Sequence[Piece], new: Sequence[Piece], sides: dict[str, str]
) -> dict[str, list[list[Cell | str]]]:
    """The moves, by chart. Pieces that have not changed cancel out, and the rest are paired by name."""
    named: dict[tuple[str, str, str], tuple[list[Piece], list[Piece]]] = {}

    def namesakes(piece: Piece) -> tuple[list[Piece], list[Piece]]:
        return named.setdefault((piece.chart, piece.side if piece.place else "", piece.name), ([], []))

    for piece in old:
        namesakes(piece)[0].append(piece)
    for piece in new:
        was, now = namesakes(piece)
        if piece in was:
            was.remove(piece)
        else:
            now.append(piece)
    rows: dict[str, list[list[Cell | str]]] = {}
    for (chart, _, name), (was, now) in sorted(named.items()):
        for pair in zip_longest(was, now):
            side = (pair[1] or pair[0]).side
            rows.setdefault(chart, []).append(
                [Cell(sides.get(side, side), side), name, _instruction(*pair), "☐"]
            )
    return rows


def counters_to_move(campaign: Campaign, seat: str, back: int = 1) -> Moves:
    """The moves from the table `back` lists ago, or with 0 from an empty one.

    Once the game has changed, the last list is taken as done. Until then the same list comes again.
    """
    name, now = f"table:{seat}", _table(campaign, campaign.position, seat)
    tables = campaign.store.get_record(name, Tables)
    if not tables.laid or tables.laid[-1].pieces != now.pieces:
        tables.laid = [*(tables.laid or [_table_before(campaign, seat)]), now][-TABLES_KEPT:]
        # A file that cannot be written still gets its list.
        with suppress(CampaignFileError):
            campaign.store.put_record(name, tables)
    earlier = [each for each in tables.laid[-2::-1] if each.pieces]
    start = tables.laid[-1 - back].pieces if 0 < back < len(tables.laid) else []
    rows = _rows(start, now.pieces, campaign.play.sides)
    grids = [Grid(chart, ["Side", "Counter", "Do", "Done"], each) for chart, each in rows.items()]
    return Moves(
        grids, [each.date if each.pieces else "" for each in tables.laid[-2::-1]], bool(now.pieces or earlier)
    )
