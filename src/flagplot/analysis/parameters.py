"""What a designer can vary, and the values to try."""

from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation

import msgspec
from msgspec import Struct
from msgspec.inspect import BoolType

from flagplot.files import settings_of
from flagplot.files.io.sources import names_a_file
from flagplot.files.scenarios.settings import Setting
from flagplot.files.text import match
from flagplot.files.validation.type_info import bare, fields, label, shape_of
from flagplot.files.validation.values import bounds_text, choices, text_of
from flagplot.kernel import Calculator, FlagplotError, Scenario, nearest
from flagplot.kernel.words import quoted

MOST_VALUES = 50
_YES_NO = {"no": "", "yes": ""}

Values = str | float | Iterable[object] | None


class Parameter(Struct, frozen=True):
    """A calculator's input, a ruling or a house value. `every` has all its values, if they are few."""

    name: str
    kind: str
    rule: str
    description: str
    text: str
    readings: dict[str, str]
    range: str
    every: list[str]
    is_list: bool = False

    def values(self, wanted: Values) -> list[str]:
        """The values to try, each once. With none named, all that there are."""
        if wanted is None or wanted == "":
            if not self.every:
                raise FlagplotError(
                    f"Name the values of {self.name} to try, as in {self.name}=1,2,5 or {self.name}=1..5."
                )
            return self.every
        wanted = wanted if isinstance(wanted, Iterable) else [wanted]
        named = read_values(wanted, self.is_list) if isinstance(wanted, str) else [*map(text_of, wanted)]
        values = list(dict.fromkeys(match(value, self.readings) or value for value in named))
        if not 0 < len(values) <= MOST_VALUES:
            raise FlagplotError(f"{self.name} is given {len(values)} values. Give from 1 to {MOST_VALUES}.")
        return values


def read_values(text: str, lists: bool = False) -> list[str]:
    """A list, a range, or a range with a step. A value with commas goes in brackets, or between semicolons.

    Where the values are `lists`, bare commas are within one value, as they are after `--set`.

    >>> read_values("6..9"), read_values("0..1..0.5, 3"), read_values("guards,artillery; guards")
    (['6', '7', '8', '9'], ['0', '0.5', '1', '3'], ['guards,artillery', 'guards'])
    >>> read_values("[0, 0], [[1, 2], [3]]"), read_values("0,0,5", lists=True), read_values("a/../b.csv")
    (['[0, 0]', '[[1, 2], [3]]'], ['0,0,5'], ['a/../b.csv'])
    """
    parts = _split(text, ";")
    if len(parts) == 1 and not (lists and "[" not in text):
        parts = _split(text, ",")
    return [value for part in filter(None, parts) for value in (_range(part) if _is_range(part) else [part])]


def _split(text: str, mark: str) -> list[str]:
    """Split at a mark, except inside brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(letter, 0)
        if letter == mark and depth <= 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def _is_range(text: str) -> bool:
    return ".." in text.strip("./") and not names_a_file(text) and not text.startswith("[")


def _range(text: str) -> list[str]:
    try:
        first, last, step = [*map(Decimal, text.split("..", 2)), Decimal(1)][:3]
        count = (last - first) // step + 1 if step > 0 and last >= first else 0
        if 0 < count <= MOST_VALUES and max(abs(first), abs(last)) < 10**15:
            return [f"{(first + step * index).normalize():f}" for index in range(int(count))]
    except (InvalidOperation, ArithmeticError):
        pass
    raise FlagplotError(
        f"{quoted(text)} is not a range of up to {MOST_VALUES} values. "
        "Write LOW..HIGH, or LOW..HIGH..STEP as in 0..100..25."
    )


def _every(readings: dict[str, str], least: object, most: object) -> list[str]:
    if isinstance(least, int) and isinstance(most, int) and most - least <= 20:
        return [str(value) for value in range(least, most + 1)]
    return list(readings)


def _from_setting(setting: Setting) -> Parameter:
    readings = _YES_NO if setting.form == "yes-no" else setting.readings
    bounds = setting.bounds if setting.form == "whole" and "multiple_of" not in setting.bounds else {}
    every = _every(readings, bounds.get("ge"), bounds.get("le"))
    return Parameter(
        setting.name,
        setting.kind,
        setting.rule,
        setting.description,
        setting.text,
        readings,
        setting.range,
        every,
        setting.form in ("list", "names"),
    )


def other_parameter(name: str) -> Parameter:
    """A part of a scenario that `--set` takes and that has no label, such as its table of nations."""
    return Parameter(name.replace("_", "-"), "table", "", "", "the scenario's own", {}, "", [])


def setting_parameters(scenario: Scenario, *, tables: bool = False) -> list[Parameter]:
    """A scenario's settings. Tables are optional, since only the terminal and Python may name files."""
    return [_from_setting(each) for each in settings_of(scenario) if tables or not each.is_table]


def input_parameters(calculator: Calculator) -> list[Parameter]:
    defaults = calculator.inputs()
    parameters = []
    for name, field in fields(shape_of(calculator.inputs)).items():
        shape = bare(field.type)
        readings = _YES_NO if isinstance(shape, BoolType) else dict.fromkeys(map(text_of, choices(shape)), "")
        every = _every(readings, getattr(shape, "ge", None), getattr(shape, "le", None))
        text = text_of(msgspec.to_builtins(getattr(defaults, field.name)))
        description = label(field.type).get("description", "")
        parameters.append(
            Parameter(name, "input", "", description, text, readings, bounds_text(shape), every)
        )
    return parameters


def parameter_named(name: str, parameters: Sequence[Parameter]) -> Parameter:
    known = {parameter.name: parameter for parameter in reversed(parameters)}
    if (found := match(name, known)) is None:
        names = [parameter.name for parameter in parameters]
        raise FlagplotError(f"There is nothing called {quoted(name)} to vary. {nearest(name, names)}")
    return known[found]


def split_change(text: str) -> tuple[str, str]:
    """A setting's name and the text of its values.

    >>> split_change("turns = 6..9"), split_change("fog")
    (('turns', '6..9'), ('fog', ''))
    """
    name, _, values = text.partition("=")
    return name.strip(), values.strip()


def read_changes(texts: Iterable[str]) -> dict[str, Values] | None:
    """Settings and their values as they were typed, or None if there are none."""
    changes: dict[str, Values] = {}
    for name, values in map(split_change, texts):
        if changes.setdefault(name, values) != values:
            raise FlagplotError(f"{quoted(name)} is given twice. Put its values together, as in {name}=1,2.")
    return changes or None
