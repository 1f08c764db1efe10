"""Odds for every value of one key, or every pair of values of two."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from flagplot.analysis.odds import Question, Source, calculator_named, system_for
from flagplot.analysis.parameters import (
    Parameter,
    Values,
    input_parameters,
    parameter_named,
    setting_parameters,
    split_change,
)
from flagplot.files import BadFile
from flagplot.files.text import fold
from flagplot.kernel import FlagplotError, Malformed, Odds, Refusal

AxisChoice = str | tuple[str, Values]
MEAN = "mean"


class Axis(Struct, frozen=True):
    name: str
    values: list[str]


class OddsGrid(Struct, frozen=True):
    """`cells` is keyed by a row's value and a column's. Fights that the rules forbid are in `refused`.

    A grid over one key has one column, whose name and value are blank.
    """

    title: str
    keys: dict[str, str]
    rows: Axis
    columns: Axis
    cells: dict[tuple[str, str], Odds]
    refused: dict[tuple[str, str], str]

    @property
    def outcomes(self) -> list[str]:
        names = list(dict.fromkeys(name for odds in self.cells.values() for name in odds.outcomes))
        return sorted(names, key=int) if counts_something(names) else names

    def measures(self) -> dict[str, dict[tuple[str, str], Fraction]]:
        """Each outcome's chance and each party's mean loss, cell by cell."""
        cells = self.cells.items()
        found = (
            {MEAN: {at: mean_outcome(odds) for at, odds in cells}} if counts_something(self.outcomes) else {}
        )
        for name in self.outcomes:
            found[name] = {at: odds.outcomes.get(name, Fraction()) for at, odds in cells}
        for party in dict.fromkeys(party for _, odds in cells for party in odds.losses):
            found[f"{party}-loss"] = {
                at: odds.mean_loss(party) if party in odds.losses else Fraction() for at, odds in cells
            }
        return found


def counts_something(outcomes: list[str]) -> bool:
    """Whether the outcomes are numbers, such as the turns of a passage."""
    return all(name.isdecimal() for name in outcomes)


def mean_outcome(odds: Odds) -> Fraction:
    return sum((int(name) * chance for name, chance in odds.outcomes.items()), Fraction())


def odds_grid(
    name: str,
    /,
    *,
    rows: AxisChoice,
    columns: AxisChoice | None = None,
    scenario: Source | None = None,
    **keys: object,
) -> OddsGrid:
    """An axis is a key (`"attacker"`), a key and values (`"attacker=6..8"`) or a pair of the two."""
    return GridQuestion(name, rows, columns, keys, scenario).grid()


class GridQuestion:
    """A grid whose axes have been checked."""

    def __init__(
        self,
        name: str,
        rows: AxisChoice,
        columns: AxisChoice | None,
        keys: Mapping[str, object],
        scenario: Source | None = None,
        trusted: bool = True,
    ) -> None:
        self.name, self.keys, self.scenario, self.trusted = name, keys, scenario, trusted
        calculator = calculator_named(name)
        parameters = input_parameters(calculator) + setting_parameters(
            system_for(name, {}, scenario, trusted).scenario
        )
        self.rows = _axis(rows, parameters)
        self.columns = _axis(columns, parameters) if columns else Axis("", [""])
        named = [fold(key) for key in (*keys, self.rows.name, self.columns.name)]
        for axis in (self.rows, self.columns):
            if named.count(fold(axis.name)) > 1:
                raise FlagplotError(f"{axis.name} is given twice. Fix it or vary it, once.")

    @property
    def size(self) -> int:
        return len(self.rows.values) * len(self.columns.values)

    def grid(self) -> OddsGrid:
        questions, refused = {}, {}
        for at in ((row, column) for row in self.rows.values for column in self.columns.values):
            varied = {
                axis.name: value
                for axis, value in zip((self.rows, self.columns), at, strict=True)
                if axis.name
            }
            try:
                questions[at] = Question(self.name, {**self.keys, **varied}, self.scenario, self.trusted)
            except (BadFile, Malformed):
                raise
            except FlagplotError as refusal:
                refused[at] = str(refusal)
        if not questions:
            raise Refusal(next(iter(refused.values())))
        first = next(iter(questions.values()))
        fixed = {key: text for key, text in first.keys.items() if key not in varied}
        cells = {at: question.odds() for at, question in questions.items()}
        return OddsGrid(first.calculator.title, fixed, self.rows, self.columns, cells, refused)


def _axis(choice: AxisChoice, parameters: list[Parameter]) -> Axis:
    name, values = split_change(choice) if isinstance(choice, str) else choice
    parameter = parameter_named(name, parameters)
    return Axis(parameter.name, parameter.values(values))
