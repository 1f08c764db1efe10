"""Reads a club's own sheet of ships. Its headings may be any of the usual words, and a bad cell is kept."""

import difflib
import re
from typing import Any

from msgspec.inspect import FloatType, IntType

from flagplot.files import Upload
from flagplot.files.problems import Findings, refusal
from flagplot.files.tables.headers import TableFile
from flagplot.files.text import fold
from flagplot.files.validation.numbers_and_dates import Exact, Style, style_of
from flagplot.kernel.words import listed, quoted
from flagplot.web.editor.document import Row, shape_at, typed

# The headings that each column may have, the likeliest first.
HEADINGS = {
    "name": "Name, Ship, Ship name, Ships, Vessel, Unit",
    "side": "Side, Nation, Nationality, Navy, Country, Flag, Owner, Team, Faction",
    "force": "Force, Task force, Squadron, Group, Task group, Formation, Division, Flotilla, Fleet, TF",
    "type": "Type, Ship type, Kind, Rate, Category, Class",
    "size": "Size, Tons, Tonnage, Displacement, Tonnes, Disp, Burthen",
    "top-speed": "Top speed, Max speed, Maximum speed, Full speed, Speed, Knots, Kts, Kn, Max kts, Spd",
    "cruising-speed": "Cruising speed, Cruise speed, Cruising, Cruise, Economical speed",
    "endurance": "Endurance, Cruising range, Range",
    "radar-range": "Radar range",
    "search-aircraft": "Search aircraft, Search planes, Floatplanes",
    "strike-aircraft": "Strike aircraft, Strike planes, Bombers",
    "air-range": "Air range, Aircraft range",
    "minefields": "Minefields",
    "victory-points": "Victory points, VP, VPs",
}
LABELS = {column: words.split(", ")[0] for column, words in HEADINGS.items()}
_NOTHING = ("", "-", "–", "—", "n/a")
_KNOTS, _MILES = "knots?|kno?ts?|kn", "nmi?|miles|nautical miles"
_UNITS = {"size": "tons?|tonnes?|t|grt", "top-speed": _KNOTS, "cruising-speed": _KNOTS, "endurance": _MILES}
# A column in other units, as "Range (yds)" is, stays one of the club's own.
_OTHER_UNITS = re.compile(r"[(\[].*(\b(km|kph|mph|yds?|yards|inches|cm|mm|hexes)\b|000|\")", re.IGNORECASE)
# Nobody gives these to three decimals, so the mark in 15,000 or 15.000 parts the thousands.
_LARGE = ("size", "endurance")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


def cell_value(column: str, text: str, style: Style = Style.LIKELY_POINT) -> Any:
    """One cell as its column's type or, if it is a mistake, as it was written.

    >>> cell_value("size", "15,140 t"), cell_value("top-speed", "18.5 kn"), cell_value("top-speed", "fast")
    (15140, 18.5, 'fast')
    """
    shape = shape_at(("ships", 0, column))
    assert shape
    if not isinstance(shape, IntType | FloatType):
        # A class such as 74 is a number to a spreadsheet.
        return typed(re.sub(r"^(\d+)[.,]00?$", r"\1", text), shape)
    figures = _without_unit(column, text)
    if column in _LARGE and not isinstance(text, Exact) and _THOUSANDS.fullmatch(figures):
        figures = re.sub("[.,]", "", figures)
    return typed(figures, shape, style)


def _without_unit(column: str, text: str) -> str:
    found = re.fullmatch(rf"(.*\d) ?(?:{_UNITS.get(column, '')})\.?", text, re.IGNORECASE)
    return found[1] if found and column in _UNITS else text


def _columns(headings: list[str]) -> dict[str, str]:
    """The heading that serves for each column. One that is misspelt serves if no other does."""
    spare = {heading: fold(re.sub(r"[(\[].*[)\]]$", "", heading)) for heading in headings}
    spare = {heading: key for heading, key in spare.items() if not _OTHER_UNITS.search(heading)}
    found: dict[str, str] = {}
    for closeness in (1, 0.85):
        for column, words in HEADINGS.items():
            for word in words.split(", ") if column not in found else ():
                if close := difflib.get_close_matches(fold(word), spare.values(), 1, closeness):
                    alike = [heading for heading, key in spare.items() if key == close[0]]
                    found[column] = min(alike, key=len)
                    del spare[found[column]]
                    break
    return found


def read_ships(file: Upload) -> tuple[list[Row], list[str]]:
    """The ships, and notes of what was guessed or passed over. Raises `BadFile` if a row would be lost."""
    findings = Findings()
    table_file = TableFile(file, findings)
    found = table_file.headers([word for words in HEADINGS.values() for word in words.split(", ")])
    if not found:
        raise table_file.no_header(
            "Take in the row of headings too, such as Name, Side, Type, Tons and Speed."
        )
    header = next((each for each in found if not each.sheet.hidden), found[0])
    headings = list(dict.fromkeys(cell for cell in header.line.cells if cell))
    columns = _columns(headings)
    if "name" not in columns:
        text = f"None of the headings {listed(map(quoted, headings))} is that of the ships' names."
        raise refusal(file.name, text, "Call that column Name.")
    needed = [columns[column] for column in ("name", "side", "type", "top-speed") if column in columns]
    table = table_file.read(headings, needed, "ships")
    findings.raise_any()
    speeds = {column: columns[column] for column in ("top-speed", "cruising-speed") if column in columns}
    style = style_of(
        (
            _without_unit(column, row.cells[heading])
            for row in table.rows
            for column, heading in speeds.items()
        ),
        table.style,
    )
    ships: list[Row] = []
    for row in table.rows:
        if not row.cells[columns["name"]] and not re.search(r"\d", "".join(row.cells.values())):
            findings.note(row.where, "This row has no name and no figures, and is not used.")
            continue
        ship = {
            column: cell_value(column, row.cells[at], style)
            for column, at in columns.items()
            if row.cells.get(at, "").lower() not in _NOTHING
        }
        details = {
            at: str(row.cells[at]) for at in headings if row.cells.get(at) and at not in columns.values()
        }
        ships.append({"name": ""} | ship | {"details": details})
    if not ships:
        raise refusal(file.name, "There are headings, but no ships under them.")
    renamed = [
        f"{quoted(heading)} as {LABELS[column].lower()}"
        for column, heading in columns.items()
        if not fold(heading).startswith(fold(column))
    ]
    return ships, [*([f"Read {listed(renamed)}."] if renamed else []), *map(str, findings.notes)]
