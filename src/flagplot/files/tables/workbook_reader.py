"""Reads xlsx and ods workbooks as rows of text."""

import datetime
import io
import re
from typing import Any
from xml.parsers.expat import ExpatError

from flagplot.files import limits
from flagplot.files.io.sources import Upload, is_zip, unpack
from flagplot.files.problems import Where, refusal
from flagplot.files.tables.workbook_scan import SheetScan, scan_workbook
from flagplot.files.tables.worksheet import Line, Worksheet, too_big
from flagplot.files.text import clean
from flagplot.files.validation.numbers_and_dates import Exact, Style
from flagplot.files.validation.values import text_of
from flagplot.kernel.words import quoted

_SAVE_AS = "Save it as xlsx, ods or CSV."


def read_workbook(file: Upload) -> list[Worksheet]:
    if not is_zip(file):
        # An xls cannot be scanned, so its error cells would pass for blanks.
        raise refusal(file.name, "This is an old xls workbook, or one with a password.", _SAVE_AS)
    parts = unpack(file)
    if not {"xl/workbook.xml", "content.xml"} & {name.lower() for name in parts}:
        raise refusal(file.name, "This is not a kind of workbook that can be read.", _SAVE_AS)
    damaged = refusal(file.name, "The workbook is damaged.", f"Open it in a spreadsheet. {_SAVE_AS}")
    try:
        scans = scan_workbook(file.name, parts)
    except (ValueError, LookupError, ExpatError):
        raise damaged from None
    if (grids := _grids(file, scans)) is None:
        raise damaged
    return [
        Worksheet(
            f"{file.name}, sheet {quoted(name)}" if len(grids) > 1 else file.name,
            _lines(grid, scans[name], file.name),
            Style.UNKNOWN,
            name=name,
            hidden=hidden,
        )
        for name, hidden, grid in grids
    ]


def _grids(file: Upload, scans: dict[str, SheetScan]) -> list[tuple[str, bool, list[list[Any]]]] | None:
    """The name, hiddenness and cells of each sheet that is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    grids = []
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as book:
            for about in book.sheets_metadata:
                if about.name not in scans:
                    return None
                if scans[about.name].height:
                    # Left to itself it drops blank rows and columns before the data, and addresses shift.
                    grid = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
                    grids.append((about.name, about.visible != SheetVisibleEnum.Visible, grid))
    except (CalamineError, ValueError, OverflowError, OSError):
        return None
    except BaseException as error:
        # A panic in its Rust is no Exception, and its class cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        return None
    return grids


def _lines(grid: list[list[Any]], found: SheetScan, file: str) -> list[Line]:
    cells: dict[int, dict[int, str]] = {}
    letters = 0
    for row, values in enumerate(grid):
        for column, value in enumerate(values):
            if value != "" and (text := _text(value, found.formats.get((row, column), ""))):
                cells.setdefault(row, {})[column] = text
                letters += len(text)
        if letters > limits.TOTAL_BYTES:
            raise too_big(Where(file))
    for (row, column), fault in found.faults.items():
        cells.setdefault(row, {})[column] = fault
    # A cell merged down several rows, such as a nation beside its ships, holds for each of them.
    if sum(min(last, found.height) - top for (top, _), last in found.merged if last > top) > limits.CELLS:
        raise too_big(Where(file))
    for (top, column), last in found.merged:
        if text := cells.get(top, {}).get(column, ""):
            for row in range(top + 1, min(last + 1, found.height)):
                if row in cells:
                    cells[row].setdefault(column, text)
    return [
        Line(row + 1, row + 1, [cells[row].get(column, "") for column in range(max(cells[row]) + 1)])
        for row in sorted(cells)
    ]


def _text(value: object, code: str) -> str:
    """A cell as its owner sees it, but with no rounding to fewer places than a spreadsheet keeps."""
    if isinstance(value, int | float) and not isinstance(value, bool):
        if "%" in re.sub(r'"[^"]*"|\\.', "", code):
            return f"{value * 100:.15g}%"
        text = text_of(float(f"{value:.15g}"))
        if not text[-1].isdigit():
            return text
        return Exact(text.zfill(len(code[:20])) if text.isdigit() and not code.strip("0") else text)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return clean(text_of(value))
