"""Questions of odds: from a calculator's name and some keys to the fight that answers them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec

from flagplot.files.io.sources import Upload, names_a_file
from flagplot.files.problems import BadFile, Findings, Where, did_you_mean
from flagplot.files.scenarios.loading import load_scenario
from flagplot.files.scenarios.settings import settings_of
from flagplot.files.text import fold, match
from flagplot.files.validation.coerce import Coercer
from flagplot.files.validation.type_info import fields, shape_of
from flagplot.files.validation.values import text_of
from flagplot.kernel import Calculator, FlagplotError, Odds, Section, listed, nearest, registry
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import quoted

Source = str | Path | Upload


def odds(name: str, /, *, scenario: Source | None = None, **keys: object) -> Odds:
    """The odds of a fight. The keys are the calculator's inputs, and any ruling or house value.

    Write `all_miss` for `all-miss`, and `from_` for `from`. `scenario` names one of your own.
    """
    return Question(name, keys, scenario).odds()


def calculators() -> dict[str, Calculator]:
    return {each.name: each for system in registry.systems().values() for each in system.calculators}


@cache
def _named(name: str) -> tuple[type[AnySystem], Calculator]:
    found = _offered(registry.systems_like(name), name) or _offered(
        registry.systems().values(), match(name, calculators())
    )
    if not found:
        raise FlagplotError(f"There are no odds called {quoted(name)}. {nearest(name, calculators())}")
    return found[0]


def _offered(
    systems: Iterable[type[AnySystem]], name: str | None
) -> list[tuple[type[AnySystem], Calculator]]:
    return [(system, each) for system in systems for each in system.calculators if each.name == name]


@cache
def _input_names(inputs: type[Section]) -> dict[str, str]:
    return {fold(name): name for name in fields(shape_of(inputs))}


def as_typed(value: object) -> object:
    """A value from Python as it would be typed, unless it is a file or a table."""
    if isinstance(value, list | tuple) and not any(isinstance(item, dict) for item in value):
        return text_of(value)
    return text_of(value) if isinstance(value, int | float) else value


def calculator_named(name: str) -> Calculator:
    return _named(name)[1]


@lru_cache(maxsize=64)
def _shipped(name: str, settings: tuple[tuple[str, str], ...]) -> AnySystem:
    return load_scenario(name, dict(settings), trusted=False)


def system_for(name: str, settings: dict[str, Any], scenario: Source | None, trusted: bool) -> AnySystem:
    """The scenario whose values a calculator is to use: its usual one, unless another is named."""
    kind, calculator = _named(name)
    source = calculator.scenario if scenario is None else scenario
    typed = all(isinstance(value, str) and not names_a_file(value) for value in settings.values())
    try:
        if scenario is None and typed:
            return _shipped(calculator.scenario, tuple(settings.items()))
        system = load_scenario(source, settings, trusted=trusted)
    except BadFile:
        _refuse_unknown_keys(calculator, settings, load_scenario(source, trusted=trusted))
        raise
    if not isinstance(system, kind):
        raise FlagplotError(f"{name} needs a scenario of {kind.title}, not one of {system.title}.")
    return system


def _refuse_unknown_keys(calculator: Calculator, keys: Iterable[str], system: AnySystem) -> None:
    """Refuse an unknown key as a mistyped input, which is likelier than a mistyped setting."""
    inputs = list(_input_names(calculator.inputs).values())
    settings = [each.name for each in settings_of(system.scenario)]
    for key in keys:
        if match(key, settings) is None and "." not in key:
            advice = f"Its keys are {listed([*inputs, 'any ruling or house value'])}."
            if close := did_you_mean(key, [*inputs, *settings]):
                advice = f"{close} {advice}"
            raise FlagplotError(f"{calculator.name} has no key {quoted(key)}. {advice}") from None


class Question:
    """A question whose keys have all been checked. Unless `trusted`, no text is taken for a path."""

    def __init__(
        self, name: str, keys: Mapping[str, object], scenario: Source | None = None, trusted: bool = True
    ) -> None:
        self.calculator = calculator_named(name)
        names = _input_names(self.calculator.inputs)
        given: dict[str, object] = {}
        self.settings: dict[str, object] = {}
        for key, value in keys.items():
            if (known := names.get(fold(key))) is None:
                self.settings[key.replace("_", "-")] = as_typed(value)
            elif known in given:
                raise FlagplotError(f"{quoted(known)} is given twice. Keep one of them.")
            else:
                given[known] = value if type(value) is int else as_typed(value)
        system = system_for(name, self.settings, scenario, trusted)
        self.inputs = self._read(given)
        self.fight = self.calculator.prepare(system.scenario, self.inputs)

    def odds(self) -> Odds:
        return self.fight.odds()

    @property
    def keys(self) -> dict[str, str]:
        """Every input, given or not, and every setting that was given."""
        values = msgspec.to_builtins(self.inputs) | self.settings
        return {name: text_of(value) for name, value in values.items()}

    def _read(self, given: dict[str, object]) -> Section:
        kind = self.calculator.inputs
        if all(type(value) is int for value in given.values()):
            # Good whole numbers need none of the forgiving and explaining below.
            with suppress(msgspec.ValidationError):
                return msgspec.convert(given, kind)
        findings = Findings()
        coercer = Coercer(findings, lambda _: Where(self.calculator.name))
        data = coercer.coerce(given, shape_of(kind))
        findings.raise_any()
        inputs: Section = coercer.build(data, kind)
        findings.raise_any()
        return inputs
