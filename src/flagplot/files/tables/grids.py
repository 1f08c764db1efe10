"""Fills a form's grid, such as a battle report, from a spreadsheet, and writes the grid as one."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from flagplot.files.io.sources import Upload, read_file
from flagplot.files.problems import Findings, Unreadable, Where
from flagplot.files.tables.headers import TableFile, TextRow
from flagplot.files.text import fold, mend_id
from flagplot.files.validation.numbers_and_dates import Style, read_number
from flagplot.kernel import Ambiguous, Draft
from flagplot.kernel.forms import fields
from flagplot.kernel.forms.headings import headed, is_remark, says_otherwise
from flagplot.kernel.forms.names import hint, named_option
from flagplot.kernel.forms.numbers import is_unit
from flagplot.kernel.forms.questions import pick_among
from flagplot.kernel.forms.tokens import Word
from flagplot.kernel.words import listed, plain, quoted

_BLANKS = ("", "-", "–", "—")


def grid_table(grid: fields.Rows) -> tuple[list[str], list[list[object]]]:
    """The grid as a header and rows that `grid_from_table` reads back."""
    columns = _columns(grid)
    alike = len({row.label for row in grid.rows}) < len(grid.rows)
    rows: list[list[object]] = [
        [row.key if alike else row.label, *(grid.value[row.key].get(name) for name in columns)]
        for row in grid.rows
    ]
    return ["Name", *(cell.prompt for cell in columns.values())], rows


def grid_from_table(grid: fields.Rows, table: Upload) -> dict[str, Draft]:
    """The grid's answers, with a table's laid over them. Raises `BadFile` with every mistake."""
    findings, columns = Findings(), _columns(grid)
    usual = ("id", grid.name.removesuffix("s"), grid.name, "name", "vessel")
    naming = [name for name in usual if name not in columns]
    rows = _read(TableFile(read_file(table), findings, strict=True), naming, columns)
    headings = list(rows[0].cells) if rows else [""]
    key = next((each for name in naming for each in headings if fold(each) == fold(name)), headings[0])
    spare = [each for each in headings if each != key and fold(each) not in map(fold, naming)]
    filled = _match_headings(spare, rows, columns, findings)
    _check_above(rows, filled, columns, findings)
    asked = {row.key: [cell.name for cell in row.fields] for row in grid.rows}
    answers: dict[str, Draft] = {name: dict(cells) for name, cells in grid.value.items()}
    picker, seen = pick_among({row.key: row.label for row in grid.rows}), set()
    for row in rows:
        name = row.cells[key]
        given = {
            to: _value(row.cells[heading], columns[to])
            for heading, to in filled.items()
            if row.cells[heading] not in _BLANKS
        }
        try:
            names = (named_option(picker, each, in_row=True) for each in (name, mend_id(name)))
            found = next((each for each in names if each in answers), None)
        except Ambiguous as error:
            findings.add(row.places[key], error.reason)
            continue
        if found in seen:
            findings.add(row.places[key], f"{quoted(name)} has two rows.")
        elif found:
            seen.add(found)
            answers[found] |= given
            # A row with one cell, such as a sunk ship's, has no use for the rest.
            for heading, to in filled.items() if asked[found][1:] else ():
                if to in given and to not in asked[found] and isinstance(columns[to], fields.Text):
                    findings.add(
                        row.places[heading], f"{quoted(name)} has no such column.", "Leave it blank."
                    )
        elif given and not name:
            findings.add(row.places[key], "This row has no name.", "Fill it in, or delete the row.")
        elif (given or any(_mentions(name, each) for each in columns.values())) and not _is_total(name):
            findings.add(row.places[key], f"{quoted(name)} is not in the grid.", hint(picker, name))
    if not seen and not findings.problems:
        findings.add(Where(table.name), "No row names anything in the grid.", hint(picker, ""))
    findings.raise_any()
    return answers


def _is_total(name: str) -> bool:
    return bool(re.search(r"\b(sub)?totals?\b|^sum$", plain(name)))


def _check_above(
    rows: list[TextRow], filled: dict[str, str], columns: dict[str, fields.AnyField], findings: Findings
) -> None:
    """Refuse a word above the headings, such as "Remaining", that turns their meaning round."""
    for header in (row.header for row in rows[:1] if row.header.index):
        above = header.sheet.lines[header.index - 1]
        for heading, name in filled.items():
            word = "".join(above.cells[header.columns[heading] :][:1])
            if (
                " " not in word
                and isinstance(columns[name], fields.Number)
                and says_otherwise(word, columns[name].prompt)
            ):
                text = f"The column is under {quoted(word)}, and the grid wants “{columns[name].prompt}”."
                findings.add(header.sheet.where(above, header.columns[heading]), text)


def _value(cell: str, column: fields.AnyField) -> str:
    """A number in plain figures, without its unit. What cannot be read is left for the form to mark."""
    if isinstance(column, fields.Text):
        return cell
    with_unit = re.fullmatch(r"(.*\d) ?([a-zA-Z]+\.?|%)", cell)
    figures = with_unit[1] if with_unit and is_unit(column, Word(with_unit[2])) else cell
    with suppress(Unreadable):
        if (number := read_number(figures, Style.UNKNOWN, True)) < 10**9:
            return f"{number.normalize():f}"
    return cell


def _columns(grid: fields.Rows) -> dict[str, fields.AnyField]:
    return {cell.name: cell for row in grid.rows for cell in row.fields}


def _read(file: TableFile, naming: list[str], columns: dict[str, fields.AnyField]) -> list[TextRow]:
    """The rows, with every cell under the file's own heading. Rows with just the grid's cells need none."""
    prompts = [cell.prompt for cell in columns.values()]
    if not file.headers([*naming, *columns, *prompts]):
        full = (
            s for s in file.sheets if s.lines and all(len(line.cells) == len(prompts) + 1 for line in s.lines)
        )
        if not file.text or (sheet := next(full, None)) is None:
            raise file.no_header(f"Its first row should name the columns: {listed(['Name', *prompts])}.")
        text = sheet.separator.join(["Name", *columns]) + "\n" + file.text
        file = TableFile(Upload(file.name, text.encode()), file.findings, strict=True)
    header = file.headers([*naming, *columns, *prompts])[0]
    headings = list(dict.fromkeys(filter(None, header.line.cells)))
    rows = file.read(headings, ()).rows
    return [
        replace(row, cells={each: row.cells[each] for each in headings if each in row.cells}) for row in rows
    ]


def _match_headings(
    headings: list[str], rows: list[TextRow], columns: dict[str, fields.AnyField], findings: Findings
) -> dict[str, str]:
    """The grid's column for each heading. One that might be a column's, but is not known, is a mistake."""
    cells = {
        heading: [row.cells[heading] for row in rows if row.cells[heading] not in _BLANKS]
        for heading in headings
    }
    matched: dict[str, str] = {}
    for heading in headings:
        found = headed(heading, {name: column.prompt for name, column in columns.items()})
        if len(found) == 1 and found[0] in matched.values():
            text = f"There is already a column for “{columns[found[0]].prompt}”."
            findings.add(rows[0].places[heading], text, "Rename or delete one of them.")
        elif len(found) == 1:
            matched[heading] = found[0]
    unknown = [each for each in headings if each not in matched and cells[each]]
    for heading in unknown:
        for name, column in columns.items():
            if name not in matched.values() and all(_choice(cell, column) for cell in cells[heading]):
                matched.setdefault(heading, name)
    absent = [column.prompt for name, column in columns.items() if name not in matched.values()]
    for heading in (each for each in unknown if each not in matched):
        if owner := _owner_of_choices(heading, rows, columns, matched):
            text = f"The column {quoted(heading)} seems to say what belongs under “{owner.prompt}”."
            findings.add(Where(rows[0].where.file), text, "Move that there, or delete the column.")
        elif absent and not is_remark(heading):
            advice = f"Head it {listed(map(quoted, absent), 'or')}, or delete it."
            findings.add(Where(rows[0].where.file), f"The column {quoted(heading)} is not known.", advice)
    return matched


def _owner_of_choices(
    heading: str, rows: list[TextRow], columns: dict[str, fields.AnyField], matched: dict[str, str]
) -> fields.AnyField | None:
    """The grid's column that an unused one would change, as "Sunk: yes" or "Notes: sunk" would."""
    for name, column in columns.items():
        own = next((each for each, to in matched.items() if to == name), "")
        for row in rows:
            cell, given = row.cells[heading], row.cells.get(own, "")
            said = heading if cell not in (*_BLANKS, "0") and fold(cell) not in ("no", "n") else ""
            if {*_mentions(cell, column), _choice(said, column)} - {
                "",
                _choice(given, column) or column.value,
            }:
                return column
    return None


def _choice(cell: str, column: fields.AnyField) -> str:
    """The value of the column's choice that a cell names, or ""."""
    return next((value for name, value in _choices(column) if name == plain(cell)), "")


def _mentions(cell: str, column: fields.AnyField) -> set[str]:
    """The column's choices that a cell names among other words, as "sunk by Lucas" does."""
    words = f" {plain(cell)} "
    return {value for name, value in _choices(column) if f" {name} " in words}


def _choices(column: fields.AnyField) -> Iterator[tuple[str, str]]:
    """Each name of a choice, with its value. A number could be any column's, so it is left out."""
    for each in column.choices if isinstance(column, fields.Pick) else ():
        for name in map(plain, (each.value, each.option.label, *each.option.aliases)):
            if name and not name.isdigit():
                yield name, each.value
