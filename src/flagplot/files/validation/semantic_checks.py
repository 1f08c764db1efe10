"""Asks a rule system for a scenario's mistakes of meaning, and forgives a name in the wrong case."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from flagplot.files.problems import KeyPath
from flagplot.files.text import fold
from flagplot.files.validation.coerce import Coercer
from flagplot.kernel.mistakes import Mistake
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import quoted

_ROUNDS = 6
_MOST = 2000
# These give a thing its name. Only what refers to a name is respelt.
_DEFINING = ("id", "key", "name")


def bind(kind: type[AnySystem], data: Any, coercer: Coercer) -> AnySystem | None:
    """The system for coerced data, which this may change. Mistakes go to the coercer's findings.

    Only the system knows which text refers to what. So where it objects to "CADIZ" and the scenario
    has a "Cádiz", that spelling is tried, and kept if the objection goes.
    """
    system, mistakes = _check(kind, data, coercer)
    typed: dict[KeyPath, str] = {}
    untried: dict[KeyPath, list[str]] = {}
    for _ in range(_ROUNDS if mistakes else 0):
        doubted = {mistake.path for mistake in mistakes}
        for trail, (text, others) in _respellings(data, doubted - typed.keys(), doubted).items():
            typed[trail], untried[trail] = text, [*others, text]
        if not (changes := [trail for trail in doubted if untried.get(trail)]):
            break
        for trail in changes:
            _holder(data, trail)[trail[-1]] = untried[trail].pop(0)
        system, mistakes = _check(kind, data, coercer)
    for trail, text in typed.items():
        if (spelling := _holder(data, trail)[trail[-1]]) != text:
            coercer.findings.note(coercer.locate(trail), f"{quoted(text)} is read as {quoted(spelling)}.")
    for mistake in mistakes:
        if not any(_near(mistake.path, patched) for patched in coercer.patched):
            coercer.report(mistake.path, mistake.text)
    return system


def _check(kind: type[AnySystem], data: Any, coercer: Coercer) -> tuple[AnySystem | None, list[Mistake]]:
    system = None
    mistakes: list[Mistake] = []
    if (scenario := coercer.build(data, kind.Scenario)) is not None:
        try:
            system = kind(scenario)
            for mistake in islice(system.check(), _MOST):
                mistakes.append(mistake)
        except Exception:
            # A system's later checks may rely on what has already been found wrong.
            if not mistakes and not coercer.findings.problems:
                raise
    return system, mistakes


def _respellings(
    data: Any, wanted: set[KeyPath], doubted: set[KeyPath]
) -> dict[KeyPath, tuple[str, list[str]]]:
    """The text at each wanted trail, and the other spellings of it that the system has not objected to."""
    texts = list(_texts(data, ())) if wanted else []
    sound: dict[str, dict[str, None]] = {}
    columns = set()
    for trail, text in texts:
        if trail not in doubted and len(text) > 1:
            sound.setdefault(fold(text), {})[text] = None
            columns.add((_column(trail), text))
    found = {}
    for trail, text in texts:
        # If the same text passes elsewhere in its column, the objection is not to its spelling.
        if trail in wanted and trail and trail[-1] not in _DEFINING and (_column(trail), text) not in columns:
            others = [other for other in sound.get(fold(text), ()) if other != text]
            # A hex such as J13 need not be written anywhere else.
            if text != text.upper() and text.upper() not in others and re.search("[a-z][0-9]", text):
                others.insert(0, text.upper())
            if others:
                found[trail] = text, others[:3]
    return found


def _texts(data: Any, trail: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Keys come with an empty trail."""
    if isinstance(data, str):
        yield trail, data
    elif isinstance(data, dict):
        for key, item in data.items():
            yield (), str(key)
            yield from _texts(item, (*trail, key))
    elif isinstance(data, list):
        for index, item in enumerate(data):
            yield from _texts(item, (*trail, index))


def _column(trail: KeyPath) -> KeyPath:
    return tuple(step for step in trail if isinstance(step, str))


def _holder(data: Any, trail: KeyPath) -> Any:
    for step in trail[:-1]:
        data = data[step]
    return data


def _near(mistake: KeyPath, patched: KeyPath) -> bool:
    """Whether a mistake of meaning may be only the doing of a stand-in in the same row or section."""
    holder = patched[:-1] or patched
    shared = min(len(mistake), len(holder))
    return mistake[:shared] == holder[:shared]
