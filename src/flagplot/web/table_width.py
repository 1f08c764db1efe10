"""Whether a table can keep its columns in the play screen's panel, or must become a list."""

from flagplot.display import Grid

# In characters of the panel's small type, on the narrowest phone.
_PANEL_WIDTH = 54
_ROWS_MEASURED = 40


def _column_width(heading: str, cells: list[str]) -> float:
    """The least at which no word breaks, and no cell takes more than three lines."""
    words = [len(word) for text in (heading, *cells) for word in text.split()]
    return max([0, *words, *(len(text) / 3 for text in cells)]) + 1


def is_wide(grid: Grid) -> bool:
    """
    >>> is_wide(Grid("Fleets", ["Ship", "Where"], [["Eagle", "Alexandria"]]))
    False
    >>> is_wide(Grid("Fleets", ["Ship"] * 6, [["Alexandria"] * 6]))
    True
    """
    rows = grid.rows[:_ROWS_MEASURED]
    widths = (
        _column_width(heading, [str(row[at]) for row in rows if at < len(row)])
        for at, heading in enumerate(grid.columns)
    )
    return sum(widths) > _PANEL_WIDTH
