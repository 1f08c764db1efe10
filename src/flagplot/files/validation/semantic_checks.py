"""Validates a scenario: its types, then the rule system's own checks, forgiving a name's case."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from flagplot.files.problems import Findings, Flaw, KeyPath, Locate
from flagplot.files.text import fold
from flagplot.files.validation.coerce import Coercer
from flagplot.files.validation.type_info import shape_of
from flagplot.kernel.mistakes import Mistake
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import quoted

_RESPELLING_ROUNDS = 6
_MOST_MISTAKES = 2000
# These give a thing its name. Only what refers to a name is respelt.
_DEFINING = ("id", "key", "name")


def validate(
    kind: type[AnySystem], data: Any, locate: Locate, findings: Findings, complete: bool
) -> AnySystem:
    """The rule system bound to a scenario's data. Raises `BadFile` with every mistake.

    Unless the data is `complete`, the system's checks would raise false alarms, and are left out.
    """
    coercer = Coercer(findings, locate)
    data = coercer.coerce(data, shape_of(kind.Scenario))
    system = _check_and_respell(kind, data, coercer) if complete and not coercer.broken else None
    findings.raise_any()
    assert system is not None
    return system


def _check_and_respell(kind: type[AnySystem], data: Any, coercer: Coercer) -> AnySystem | None:
    """Run the system's checks on coerced data, and report what they find.

    Only the system knows which text refers to what. So where it objects to "CADIZ" and the scenario
    has a "Cádiz", that spelling is tried, and kept if the objection goes.
    """
    system, mistakes = _check(kind, data, coercer)
    typed: dict[KeyPath, str] = {}
    untried: dict[KeyPath, list[str]] = {}
    for _ in range(_RESPELLING_ROUNDS if mistakes else 0):
        rejected = {mistake.path for mistake in mistakes}
        for path, (text, others) in _respellings(data, rejected - typed.keys(), rejected).items():
            typed[path], untried[path] = text, [*others, text]
        if not (changes := [path for path in rejected if untried.get(path)]):
            break
        for path in changes:
            _parent(data, path)[path[-1]] = untried[path].pop(0)
        system, mistakes = _check(kind, data, coercer)
    for path, text in typed.items():
        if (spelling := _parent(data, path)[path[-1]]) != text:
            coercer.findings.note(coercer.locate(path), f"{quoted(text)} is read as {quoted(spelling)}.")
    for mistake in mistakes:
        if mistake.playable:
            coercer.findings.notes.append(Flaw(coercer.locate(mistake.path), mistake.text))
        elif not any(_caused_by_placeholder(mistake.path, patched) for patched in coercer.patched):
            coercer.report(mistake.path, mistake.text)
    return system


def _check(kind: type[AnySystem], data: Any, coercer: Coercer) -> tuple[AnySystem | None, list[Mistake]]:
    system = None
    mistakes: list[Mistake] = []
    if (scenario := coercer.build(data, kind.Scenario)) is not None:
        try:
            system = kind(scenario)
            for mistake in islice(system.check(), _MOST_MISTAKES):
                mistakes.append(mistake)
        except Exception:
            # A system's later checks may rely on what has already been found wrong.
            if not mistakes and not coercer.findings.problems:
                raise
    return system, mistakes


def _respellings(
    data: Any, wanted: set[KeyPath], rejected: set[KeyPath]
) -> dict[KeyPath, tuple[str, list[str]]]:
    """The text at each wanted path, and the other spellings of it that the system has not objected to."""
    texts = list(_texts(data, ())) if wanted else []
    accepted: dict[str, dict[str, None]] = {}
    columns = set()
    for path, text in texts:
        if path not in rejected and len(text) > 1:
            accepted.setdefault(fold(text), {})[text] = None
            columns.add((_column(path), text))
    found = {}
    for path, text in texts:
        # If the same text passes elsewhere in its column, the objection is not to its spelling.
        if path in wanted and path and path[-1] not in _DEFINING and (_column(path), text) not in columns:
            others = [other for other in accepted.get(fold(text), ()) if other != text]
            # A hex such as J13 need not be written anywhere else.
            if text != text.upper() and text.upper() not in others and re.search("[a-z][0-9]", text):
                others.insert(0, text.upper())
            if others:
                found[path] = text, others[:3]
    return found


def _texts(data: Any, path: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    """Every string in the data, with its path. A key's path is empty."""
    if isinstance(data, str):
        yield path, data
    elif isinstance(data, dict):
        for key, item in data.items():
            yield (), str(key)
            yield from _texts(item, (*path, key))
    elif isinstance(data, list):
        for index, item in enumerate(data):
            yield from _texts(item, (*path, index))


def _column(path: KeyPath) -> KeyPath:
    return tuple(step for step in path if isinstance(step, str))


def _parent(data: Any, path: KeyPath) -> Any:
    for step in path[:-1]:
        data = data[step]
    return data


def _caused_by_placeholder(mistake: KeyPath, patched: KeyPath) -> bool:
    """Whether a mistake is in the same row or section as a placeholder, which may have caused it."""
    parent = patched[:-1] or patched
    shared = min(len(mistake), len(parent))
    return mistake[:shared] == parent[:shared]
