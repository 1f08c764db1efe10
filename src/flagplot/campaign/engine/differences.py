"""What differs between two positions for one seat, in sentences made from that seat's own panels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.guard import decoded
from flagplot.campaign.storage.records import Position
from flagplot.display import Aim, Facts, Grid, Panel
from flagplot.kernel import FlagplotError, listed

Row = tuple[str, ...]
_MOST_NAMED = 6


def panels_at(campaign: Campaign, position: Position, seat: str) -> Sequence[Panel]:
    """A seat's panels, or none if it had no seat then or the installed rules cannot draw them."""
    with suppress(FlagplotError):
        if seat in position.views:
            system = campaign.system_for(position.play)
            return system.present(decoded(position.views[seat], system.View))
    return ()


def totals(panels: Sequence[Panel], sides: dict[str, str]) -> dict[str, str]:
    """The scores and the other named figures."""
    figures: dict[str, str] = {}
    for panel in panels:
        if isinstance(panel, Aim):
            figures |= {f"Score, {sides.get(side, side)}": str(score) for side, score in panel.scores}
        elif isinstance(panel, Facts):
            for name, value in panel.items:
                figures[f"{panel.title}, {name}" if name in figures else name] = str(value)
    return figures


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], f"{more} more"] if more > 1 else names)


def _grid_changes(old: Grid, new: Grid) -> Iterator[str]:
    """A sentence for each row of a table that differs.

    Rows are told apart by as few of their first cells as will do.
    >>> old = Grid("Fleet", ["Ship", "Hull"], [["Mars", 9], ["Ajax", 7]])
    >>> list(_grid_changes(old, Grid("Fleet", ["Ship", "Hull"], [["Ajax", 4], ["Orion", 8]])))
    ['Fleet: no longer Mars.', 'Fleet: now also Orion.', 'Fleet, Ajax: Hull 4 (was 7).']
    """
    tables = [[tuple(map(str, row)) for row in grid.rows] for grid in (old, new)]
    width = 1
    while width < 3 and any(len({row[:width] for row in rows}) < len(rows) for rows in tables):
        width += 1

    def by_name(rows: list[Row]) -> dict[tuple[str, int], Row]:
        seen: Counter[str] = Counter()
        named = {}
        for row in rows:
            seen[name := " · ".join(filter(None, row[:width]))] += 1
            named[name, seen[name]] = row
        return named

    was, now = map(by_name, tables)
    if gone := [name for name, nth in was if (name, nth) not in now]:
        yield f"{new.title}: no longer {_some(gone)}."
    if added := [name for name, nth in now if (name, nth) not in was]:
        yield f"{new.title}: now also {_some(added)}."
    for key, row in now.items():
        cells = zip(new.columns, was.get(key, row), row, strict=False)
        if changed := [
            f"{column} {to or 'none'} (was {of or 'none'})" for column, of, to in cells if of != to
        ]:
            yield f"{new.title}, {key[0]}: {'; '.join(changed)}."


def differences(
    campaign: Campaign, before: Position, after: Position, seat: str, with_totals: bool = True
) -> list[str]:
    """A sentence for each named figure, and each row of a table, that differs."""
    if before.views.get(seat) == after.views.get(seat):
        return []
    old, new = panels_at(campaign, before, seat), panels_at(campaign, after, seat)
    was, now = totals(old, before.play.sides), totals(new, after.play.sides)
    figures = [
        f"{name}: {value} (was {was[name]})." for name, value in now.items() if was.get(name, value) != value
    ]
    grids = {each.title: each for each in old if isinstance(each, Grid)}
    changes = [
        (each.forces, line)
        for each in new
        if isinstance(each, Grid)
        and each.title in grids
        and list(grids[each.title].columns) == list(each.columns)
        for line in _grid_changes(grids[each.title], each)
    ]
    # What became of the forces matters most.
    return [
        *(line for forces, line in changes if forces),
        *(figures if with_totals else []),
        *(line for forces, line in changes if not forces),
    ]
