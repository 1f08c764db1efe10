"""Figures and names as a reader wants them."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from flagplot.analysis.statistics import Estimate
from flagplot.kernel.words import capital, percent


def figure(value: float | Fraction) -> str:
    """A number, rounded for a reader.

    >>> figure(12), figure(1234.56), figure(12.345), figure(-0.126), figure(-0.001)
    ('12', '1,235', '12.3', '-0.13', '0.00')
    """
    size = abs(float(value))
    return f"{float(value):z,.{0 if size >= 100 or value == int(value) else 1 if size >= 10 else 2}f}"


def signed(value: float) -> str:
    text = figure(value)
    return f"+{text}" if value > 0 and text != "0.00" else text


def share(chance: float | Fraction) -> str:
    """As `percent`, but short enough for a cell or a label.

    >>> share(0), share(0.0001), share(0.4), share(1)
    ('0%', '<0.1%', '40.0%', '100%')
    """
    if chance in (0, 1):
        return f"{float(chance):.0%}"
    return percent(chance).replace("under ", "<").replace("over ", ">")


def points(change: float) -> str:
    """A change in a share, in percentage points."""
    return f"{100 * change:+z.1f}" if change else "0"


def between(estimate: Estimate, word: Callable[[float], str]) -> str:
    if estimate.low is None or estimate.high is None:
        return ""
    return f"{word(estimate.low)} to {word(estimate.high)}"


def sentence(name: str) -> str:
    """An id as words.

    >>> sentence("no-contact")
    'No contact'
    """
    return capital(name.replace("-", " "))


def pairs(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in values.items() if value != "")


def as_number(value: str) -> object:
    """A whole number as one, so that a spreadsheet does not guard -1 as a formula."""
    return int(value) if value.removeprefix("-").isdecimal() else value
