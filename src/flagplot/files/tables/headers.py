"""Finds a table in a file by its header, and gives its rows as text."""

import difflib
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import compress, count

from msgspec import Struct

from flagplot.files import limits
from flagplot.files.io.encodings import decode
from flagplot.files.io.sources import Upload, is_workbook
from flagplot.files.problems import BadFile, Findings, Problem, Where, refusal
from flagplot.files.tables.csv_reader import SEPARATORS, read_csv, separators
from flagplot.files.tables.worksheet import TOO_LONG, UNSAVED, Line, Worksheet, column_name, too_big
from flagplot.files.text import fold
from flagplot.files.validation.numbers_and_dates import Style
from flagplot.kernel.words import listed, quoted

_TOTALS = ("total", "totals", "sum", "grand total")
# As English, German, French and Spanish spreadsheets save them in CSV.
_SPREADSHEET_ERROR = re.compile(
    r"#(N/A|NV|N/D)|Err:5\d\d"
    r"|#[¡¿]?(DIV/0|VALUE|WERT|VALEUR|VALOR|REF|BEZUG|NAME|NOM|NOMBRE|NUM|ZAHL|NULL|SPILL|CALC)[!?]"
)


class TextRow(Struct, frozen=True):
    """A row's clean text, by column. A column that the file lacks is absent."""

    cells: dict[str, str]
    where: Where
    header: "Header"
    line: Line

    @property
    def places(self) -> dict[str, Where]:
        """Each cell's place, by column."""
        return {name: self.header.sheet.where(self.line, at) for name, at in self.header.columns.items()}


class TextTable(Struct, frozen=True):
    file: str
    columns: list[str]
    rows: list[TextRow]
    style: Style
    notes: list[Problem]


class Header(Struct, frozen=True):
    """A row that may be the header: `columns` has the position of each wanted column in it."""

    sheet: Worksheet
    index: int
    columns: dict[str, int]

    @property
    def line(self) -> Line:
        return self.sheet.lines[self.index]


class TableFile:
    """A workbook or delimited text. The header decides which sheet or separator is used.

    With `strict`, a cell in a column with no heading is a mistake, and not only a note.
    """

    def __init__(self, file: Upload, findings: Findings, strict: bool = False) -> None:
        self.name, self.findings, self.strict = file.name, findings, strict
        if is_workbook(file):
            from flagplot.files.tables.workbook_reader import read_workbook

            self.text = ""
            self.sheets = read_workbook(file)
        else:
            self.text = decode(file, findings)
            self.sheets = [
                read_csv(self.name, self.text, mark, limits.HEADER_WITHIN) for mark in separators(self.text)
            ]

    def headers(self, columns: Sequence[str]) -> list[Header]:
        """The likeliest header of each sheet that has one, best first."""
        names = _spellings(columns)
        found = []
        for sheet in self.sheets:
            rows = [
                Header(sheet, index, dict(reversed(list(_matches(line, names)))))
                for index, line in enumerate(sheet.lines[: limits.HEADER_WITHIN])
            ]
            found += sorted(rows, key=lambda row: -len(row.columns))[:1]
        return sorted((row for row in found if row.columns), key=lambda row: -len(row.columns))

    def read(
        self, columns: Sequence[str], required: Collection[str], sheet_name: str = "", further: bool = False
    ) -> TextTable:
        """The rows under the header. Mistakes go to the findings, and their rows are left out.

        With `further`, the other columns are kept too, under their own headings.
        """
        header = self._choose(columns, required, sheet_name)
        if further:
            others = _further_columns(header, columns)
            columns, header = [*columns, *others], Header(header.sheet, header.index, header.columns | others)
        sheet = read_csv(self.name, self.text, header.sheet.separator) if self.text else header.sheet
        lines = sheet.lines[header.index + 1 :]
        if len(lines) > limits.ROWS:
            raise too_big(Where(sheet.file))
        self._check_header(header, columns, required)
        rows = [row for line in lines if (row := self._row(header, line, required))]
        self.findings.extend([sheet.fault] if sheet.fault else [])
        present = [column for column in columns if column in header.columns]
        return TextTable(sheet.file, present, rows, sheet.style, self.findings.notes)

    def _choose(self, columns: Sequence[str], required: Collection[str], sheet_name: str) -> Header:
        found = self.headers(columns)
        if not found:
            raise self.no_header(f"Its first row should name the columns: {listed(columns)}.")
        if self.text:
            return found[0]
        fit = [each for each in found if each.columns.keys() >= set(required)] or found[:1]
        fit = [each for each in fit if not each.sheet.hidden] or fit
        fit = [each for each in fit if fold(each.sheet.name) == fold(sheet_name)] or fit
        if len(fit) > 1:
            text = f"The sheets {listed(quoted(each.sheet.name) for each in fit)} each have this table."
            advice = f"Name the right one “{sheet_name}”, or hide" if sheet_name else "Hide or delete"
            raise refusal(self.name, text, f"{advice} the others.")
        for sheet in self.sheets:
            if sheet is not fit[0].sheet and sheet.lines:
                self.findings.note(Where(self.name), f"The sheet {quoted(sheet.name)} is not used.")
        return fit[0]

    def no_header(self, advice: str) -> BadFile:
        """The error for a file in which no header was found."""
        if self.sheets and all(sheet.fault for sheet in self.sheets):
            return BadFile([sheet.fault for sheet in self.sheets if sheet.fault][:1])
        empty = not any(sheet.lines for sheet in self.sheets)
        return refusal(self.name, "The file is empty." if empty else "No header row was found.", advice)

    def _check_header(self, header: Header, columns: Sequence[str], required: Collection[str]) -> None:
        sheet, line = header.sheet, header.line
        named = list(_matches(line, _spellings(columns)))
        for column, index in named:
            if index != header.columns[column]:
                text = f"There is already a column “{column}”, at {column_name(header.columns[column])}."
                self.findings.add(sheet.where(line, index), text, "Rename or delete one of them.")
        absent = {fold(column): column for column in columns if column not in header.columns}
        for index, cell in enumerate(line.cells):
            if not cell or any(index == taken for _, taken in named):
                continue
            if close := difflib.get_close_matches(fold(cell)[:80], absent, 1, 0.75):
                advice = f"Did you mean {absent.pop(close[0])}? If not, give it a name less like that."
                self.findings.add(sheet.where(line, index), f"No column is called {quoted(cell)}.", advice)
            else:
                self.findings.note(sheet.where(line, index), f"The column {quoted(cell)} is not used.")
        if missing := [f"“{column}”" for column in absent.values() if column in required]:
            text = f"The header has no column for {listed(missing, 'or')}."
            self.findings.add(Where(sheet.file, line.line), text, f"The columns are {listed(columns)}.")
        for above in sheet.lines[: header.index]:
            if not above.cells[0].startswith("#"):
                self.findings.note(
                    Where(sheet.file, above.line), "This is above the header, and is not used."
                )

    def _row(self, header: Header, line: Line, required: Collection[str]) -> TextRow | None:
        sheet, titles = header.sheet, header.line.cells
        where = Where(sheet.file, line.line)
        width = max(compress(count(1), titles))
        cells = {name: line.cells[at] if at < len(line.cells) else "" for name, at in header.columns.items()}
        if len(cells) > 1 and all(
            fold(cells[name]) == fold(titles[at]) for name, at in header.columns.items()
        ):
            return None
        ragged = (sheet.separator and len(line.cells) < width) or (width > 1 and not any(line.cells[1:]))
        if not any(cells.values()) or (line.cells[0].startswith("# ") and ragged):
            self.findings.note(where, "This row is taken for a remark, and is not used.")
            return None
        first = next(filter(None, line.cells))
        if first.lower().rstrip(":") in _TOTALS and "" in map(cells.get, required):
            self.findings.note(where, "This row is taken for a total, and is not used.")
            return None
        for index in range(len(line.cells)):
            if not line.cells[index] or (index < width and titles[index]):
                continue
            text = f"{quoted(line.cells[index])} is in a column with no heading"
            if sheet.separator and index >= width:
                advice = f"Name the column, or put quotes round a cell with {quoted(sheet.separator)} in it."
                self.findings.add(sheet.where(line, index), f"{text}, so the row may have slipped.", advice)
                return None
            if self.strict and index:
                self.findings.add(sheet.where(line, index), f"{text}.", "Name the column, or delete it.")
            self.findings.note(sheet.where(line, index), f"{text}, and is not used.")
        faults = [(name, fault) for name, cell in cells.items() if (fault := _fault(cell))]
        for name, fault in faults:
            self.findings.add(sheet.where(line, header.columns[name]), *fault)
        return None if faults else TextRow(cells, where, header, line)


def _fault(cell: str) -> tuple[str, str] | None:
    if len(cell) > limits.CELL_LETTERS:
        return TOO_LONG, "Shorten it."
    if cell == UNSAVED:
        return "The cell's formula has no saved result.", "Open the file in a spreadsheet and save it again."
    if _SPREADSHEET_ERROR.fullmatch(cell):
        return "The cell shows a spreadsheet's error, not a value.", "Mend its formula, or type the value."
    return None


def _further_columns(header: Header, columns: Sequence[str]) -> dict[str, int]:
    """The headings that are no wanted column's, nor a likely misspelling of one that is absent."""
    taken = {index for _, index in _matches(header.line, _spellings(columns))}
    absent = [fold(column) for column in columns if column not in header.columns]
    found: dict[str, int] = {}
    for index, cell in enumerate(header.line.cells):
        if cell and index not in taken and not difflib.get_close_matches(fold(cell)[:80], absent, 1, 0.75):
            found.setdefault(cell, index)
    return found


def _spellings(columns: Sequence[str]) -> dict[str, str]:
    return {fold(column): column for column in columns} | {column: column for column in columns}


def _matches(line: Line, names: dict[str, str]) -> Iterator[tuple[str, int]]:
    """Each wanted column in a row. "Price (points)" serves for price if no cell says just that."""

    def column_of(text: str) -> str | None:
        uncut = len(text) > 200 or not set(SEPARATORS).isdisjoint(text)
        return names.get(text) or (None if uncut else names.get(fold(text)))

    exact = [column_of(cell) for cell in line.cells]
    for index, cell in enumerate(line.cells):
        units = cell.endswith((")", "]")) and re.fullmatch(r"([^(\[]+)[(\[][^()\[\]]*[)\]]", cell)
        loose = column_of(units[1]) if units else None
        if column := exact[index] or (loose if loose not in exact else None):
            yield column, index
