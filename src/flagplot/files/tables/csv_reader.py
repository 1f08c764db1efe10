"""Reads CSV, TSV and pasted cells as rows of text."""

import csv
import io
import re

from flagplot.files import limits
from flagplot.files.problems import Problem, Where
from flagplot.files.tables.worksheet import TOO_LONG, Line, Worksheet, too_big
from flagplot.files.text import clean
from flagplot.files.validation.numbers_and_dates import Style

SEPARATORS = "\t,;|"
# Where a spreadsheet could take text for a formula: at the start of a cell, or after what a
# spreadsheet in another country takes for the end of one. An apostrophe there keeps it text.
_FORMULA = r"""(?=['"]*+[=+\-@\uff1d\uff0b\uff0d\uff20])"""
_CELL_START = r"(^\s*+|[,;\t\r\n])"
_UNESCAPED = re.compile(_CELL_START + _FORMULA)
_ESCAPED = re.compile(_CELL_START + "'" + _FORMULA)


def escape_formula(text: str) -> str:
    """Escape text that a spreadsheet would run as a formula. `read_csv` takes the escape off."""
    return _UNESCAPED.sub(r"\1'", text)


def separators(text: str) -> str:
    """The separators to try: that of Excel's `sep=` line, or all that occur and the tab."""
    if declared := re.match(r'"?sep=([^\w\n"])', text, re.IGNORECASE):
        return declared[1]
    return "".join(mark for mark in SEPARATORS if mark in text or mark == "\t")


def read_csv(
    file: str, text: str, separator: str, most: int = limits.ROWS + limits.HEADER_WITHIN + 1
) -> Worksheet:
    """The first `most` rows of delimited text."""
    reader = csv.reader(io.StringIO(_trim_around_quotes(text, separator)), delimiter=separator, strict=True)
    lines: list[Line] = []
    fault, start, count = None, 1, 0
    try:
        for number, cells in enumerate(reader, 1):
            count += len(cells) or 1
            if count > limits.CELLS or any(cells[limits.COLUMNS :]):
                fault = too_big(Where(file, start)).problems[0]
                break
            cells = [clean(_ESCAPED.sub(r"\1", cell) if "'" in cell else cell) for cell in cells]
            if any(cells):
                lines.append(Line(number, start, cells))
            if len(lines) >= most:
                break
            start = reader.line_num + 1
    except csv.Error as error:
        advice = 'Close the quote. Inside a quoted cell, write a quote twice: "".'
        fault = Problem(Where(file, start), "A cell opens a double quote and does not end with one.", advice)
        if "limit" in str(error):
            fault = Problem(Where(file, start), TOO_LONG, "Shorten it, or close its double quote.")
    return Worksheet(
        file, lines, Style.LIKELY_POINT if separator == "," else Style.UNKNOWN, separator, fault=fault
    )


def _trim_around_quotes(text: str, separator: str) -> str:
    """Remove the stray spaces beside quoted cells, at which the strict reader would stop."""
    if not any(pair in text for pair in (' "', '" ', '\xa0"', '"\xa0')):
        return text
    mark = re.escape(separator)
    quoted_cell = rf'(?:^|(?<={mark}))[ \xa0]*+("(?:[^"]|"")*+")[ \xa0]*+(?={mark}|$)'
    return re.sub(quoted_cell, r"\1", text, flags=re.MULTILINE)
