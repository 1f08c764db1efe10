"""Writes tables as CSV, TSV or xlsx. Users' text is never written as a formula."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from flagplot.files.scenarios.settings import short_name
from flagplot.files.tables.csv_reader import escape_formula
from flagplot.files.text import match
from flagplot.files.validation.type_info import fields, further_field, row_of, shape_of
from flagplot.files.validation.values import text_of
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.scenario import Scenario
from flagplot.kernel.words import nearest, quoted, without_overrides

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "tsv": "text/tab-separated-values; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Tells the user why a file or a folder could not be written."""
    try:
        yield
    except FileExistsError:
        raise FlagplotError(f"{path} is already there, and is never overwritten. Give a new name.") from None
    except OSError as error:
        raise FlagplotError(f"{path} cannot be written: {error.strerror}.") from None


def write_table(columns: Sequence[str], rows: Iterable[Sequence[object]], format: str = "csv") -> bytes:
    """A header and rows in one of `MEDIA_TYPES`. Numbers stay numbers; all else is text.

    >>> write_table(["name", "points"], [["=1+1", -3]]).decode("utf-8-sig").split()
    ['name,points', "'=1+1,-3"]
    """
    kind = format.lower().removeprefix(".")
    if kind not in MEDIA_TYPES:
        raise FlagplotError(f"A table cannot be written as {quoted(format)}. {nearest(kind, MEDIA_TYPES)}")
    cells = [[_cell(value) for value in row] for row in (columns, *rows)]
    if kind == "xlsx":
        return _workbook(cells)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="," if kind == "csv" else "\t")
    writer.writerows(
        [escape_formula(cell) if isinstance(cell, str) else _figures(cell) for cell in row] for row in cells
    )
    # Without the mark, Excel reads UTF-8 as the local Windows encoding.
    return text.getvalue().encode("utf-8-sig")


def write_rows(rows: Iterable[msgspec.Struct], row_type: type[msgspec.Struct], format: str = "csv") -> bytes:
    """The file from which `read_table` gives these rows."""
    shape = shape_of(row_type)
    further = further_field(shape)
    records = []
    for row in rows:
        record = {name: msgspec.to_builtins(getattr(row, each.name)) for name, each in fields(shape).items()}
        others = record.pop(further) if further else {}
        records.append(record | others)
    named = [name for name in fields(shape) if name != further]
    columns = list(dict.fromkeys([*named, *(name for record in records for name in record)]))
    return write_table(columns, ([record.get(name, "") for name in columns] for record in records), format)


def scenario_table(scenario: Scenario, name: str, format: str = "csv") -> bytes:
    """One of a scenario's tables, such as `ships` or `map.cities`, as a file that it can load again."""
    tables = {short_name(tuple(key.split("."))): table for key, table in tables_of(scenario).items()}
    if (found := match(name, tables)) is None:
        raise FlagplotError(f"The scenario has no table called {quoted(name)}. {nearest(name, tables)}")
    return write_rows(*tables[found], format)


def tables_of(section: msgspec.Struct, prefix: str = "") -> dict[str, tuple[Any, Any]]:
    """The rows and the row type of each table, by its dotted name."""
    tables = {}
    for key, field in fields(shape_of(type(section))).items():
        value = getattr(section, field.name)
        if row := row_of(field.type):
            tables[prefix + key] = (value or (), row.cls)
        elif isinstance(value, msgspec.Struct):
            tables |= tables_of(value, f"{prefix}{key}.")
    return tables


def _cell(value: Any) -> str | int | float:
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        return value
    return without_overrides(text_of(value)).replace("\0", "").encode(errors="replace").decode()


def _figures(number: float) -> str:
    """A number as text. Three decimals get a fourth, lest they be read as thousands."""
    text = text_of(number)
    return text + "0" if len(text.partition(".")[2]) == 3 else text


def _workbook(cells: list[list[str | int | float]]) -> bytes:
    import xlsxwriter  # type: ignore[import-untyped]

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        # The text format keeps a cell text even after somebody edits it.
        heading = book.add_format({"bold": True, "bottom": 1, "num_format": "@"})
        plain = book.add_format({"num_format": "@"})
        for row, values in enumerate(cells):
            for column, value in enumerate(values):
                if value == "":
                    continue
                if not isinstance(value, str):
                    failed = sheet.write_number(row, column, value)
                elif value.startswith("<r>") and value.endswith("</r>"):
                    # XlsxWriter would take this for its own markup, and write it unescaped.
                    failed = sheet.write_string(row, column, value + " ", plain)
                else:
                    failed = sheet.write_string(row, column, value, plain if row else heading)
                if failed:
                    raise FlagplotError(f"Row {row + 1:,} does not fit in an xlsx file. Export it as CSV.")
        sheet.freeze_panes(1, 0)
        sheet.autofit(400)
    return data.getvalue()
