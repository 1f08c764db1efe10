"""Reads numbers and dates as people and spreadsheets write them. Nothing ambiguous is guessed."""

import datetime
import re
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum

from flagplot.files.problems import Unreadable
from flagplot.kernel.words import quoted


class Exact(str):
    """The text of a cell that a workbook holds as a number, so that its point is a decimal point."""


class Style(Enum):
    """What is known of a table's decimal mark."""

    POINT = "."
    COMMA = ","
    LIKELY_POINT = "likely"
    UNKNOWN = "unknown"


_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_FORMS = {
    mark: re.compile(
        rf"(?:[0-9]*|[1-9][0-9]{{0,2}}(?:[{group} '’][0-9]{{3}})+)"
        rf"(?:[{mark}][0-9]*)?(?:[eE][-+]?[0-9]{{1,2}})?"
    )
    for mark, group in (".,", ",.")
}
_DATES = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%Y %m %d")


def _readings(digits: str) -> dict[str, Decimal]:
    """The number that unsigned text means, by each decimal mark that it could be using."""
    if len(digits) > 40 or not re.match("[.,]?[0-9]", digits):
        return {}
    return {
        mark: Decimal(re.sub(rf"[^0-9eE+\-{mark}]", "", digits).replace(",", "."))
        for mark, form in _FORMS.items()
        if form.fullmatch(digits)
    }


def style_of(cells: Iterable[str], otherwise: Style) -> Style:
    """The decimal mark that a table's numbers show, if they agree on one."""
    typed = (cell.lstrip("+-−") for cell in cells if not cell.isdigit() and not isinstance(cell, Exact))
    marks = {next(iter(readings)) for readings in map(_readings, typed) if len(readings) == 1}
    if len(marks) == 2:
        return Style.UNKNOWN
    return Style(marks.pop()) if marks else otherwise


def read_number(text: str, style: Style, whole: bool) -> Decimal:
    """The number in a cell or a setting. Raises `Unreadable`.

    >>> [str(read_number(text, Style.UNKNOWN, False)) for text in ("2,5", "1 200", "1.234,5", "−3")]
    ['2.5', '1200', '1234.5', '-3']
    """
    if isinstance(text, Exact):
        return Decimal(text)
    bare = text.strip().removeprefix("'")
    if not bare:
        raise Unreadable("is blank", "Write it in figures.")
    sign = -1 if bare.startswith(("-", "−", "–")) else 1
    digits = bare[1:] if sign < 0 else bare.removeprefix("+")
    readings = _readings(digits)
    if not readings:
        raise Unreadable(f"is {quoted(text)}, which is not a number", _advice(digits))
    if not (either := _EITHER.fullmatch(digits)):
        return sign * next(iter(readings.values()))
    if style in (Style.POINT, Style.COMMA):
        return sign * readings[style.value]
    if style is Style.LIKELY_POINT and (either[1] == "." or whole):
        return sign * readings["."]
    small, large = sorted(readings.values())
    if whole and small != int(small):
        return sign * large
    plain = f"{small:.0f}" if small == int(small) else f"{digits}0"
    raise Unreadable(
        f"is {quoted(text)}, in which the mark could part either thousands or decimals",
        f"Write {large} or {plain}.",
    )


def _advice(text: str) -> str:
    if text.endswith("%"):
        return "Write it without the percent sign, in the units that the column uses."
    if re.fullmatch("[0-9Oo]{2,12}", text):
        return f"Did you mean {text.upper().replace('O', '0')}?"
    if re.match(r"\d{4}-\d\d-\d\d", text):
        return "The spreadsheet may have turned it into a date. Format the cell as a number."
    return "Write it in figures alone."


def read_date(text: str) -> datetime.date:
    """The date in a cell or a setting. Raises `Unreadable`.

    >>> {str(read_date(text)) for text in ("1898-04-25", "25 April 1898", "4/25/1898", "25.04.1898")}
    {'1898-04-25'}
    """
    words = re.sub(r"[-/., ]+", " ", re.sub(r"[T ]00:00(:00)?$", "", text.strip()))
    found = set()
    for form in (*_DATES, "%d %m %Y", "%m %d %Y"):
        try:
            found.add(datetime.datetime.strptime(words, form).date())
        except ValueError:
            continue
    if len(found) > 1:
        advice = f"Write {' or '.join(map(str, sorted(found)))}."
        raise Unreadable(f"is {quoted(text)}, in which either the day or the month could be first", advice)
    if not found:
        raise Unreadable(
            f"is {quoted(text)}, which is not a date", "Write the year, month and day: 1898-04-25."
        )
    return found.pop()
