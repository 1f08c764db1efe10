"""A CSV file or a sheet of a workbook as rows of text, before its header is found."""

from msgspec import Struct

from flagplot.files import limits
from flagplot.files.problems import BadFile, Problem, Where, refusal
from flagplot.files.validation.numbers_and_dates import Style

TOO_LONG = f"The cell is over the limit of {limits.CELL_LETTERS:,} letters."
UNSAVED = "#UNSAVED!"


class Line(Struct, frozen=True):
    """A row that is not blank. A spreadsheet shows it at `number`, and a text editor at `line`."""

    number: int
    line: int
    cells: list[str]


class Worksheet(Struct, frozen=True):
    """A workbook's sheet, or delimited text as split at one separator.

    `fault` says why the rows stop short of the end, which matters only if this reading is chosen.
    """

    file: str
    lines: list[Line]
    style: Style
    separator: str = ""
    name: str = ""
    hidden: bool = False
    fault: Problem | None = None

    def where(self, line: Line, column: int) -> Where:
        return Where(self.file, line.line, f"{column_name(column)}{line.number}")


def column_name(index: int) -> str:
    """A column's letters, counting from 0 for A."""
    from xlsxwriter.utility import xl_col_to_name  # type: ignore[import-untyped]

    return str(xl_col_to_name(index))


def too_big(where: Where) -> BadFile:
    limit = f"{limits.ROWS:,} rows, {limits.COLUMNS} columns or {limits.CELLS:,} cells"
    text = f"The table is past the limit of {limit}."
    return refusal(where, text, "Delete what is not needed, and any stray cell far from the table.")
