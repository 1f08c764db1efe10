"""Checks a file of unknown kind: a scenario, a roster, or a table of any installed rule system."""

import os.path
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.inspect import StructType

from flagplot.files.io.encodings import decode
from flagplot.files.io.sources import DOCUMENTS, MAIN, TABLES, Upload, is_zip, read_file, unpack
from flagplot.files.problems import BadFile, Findings, Flaw, Problem, Where
from flagplot.files.scenarios.catalogue import shipped_scenarios
from flagplot.files.scenarios.loading import load
from flagplot.files.scenarios.reading import read_scenario
from flagplot.files.scenarios.settings import sides_of
from flagplot.files.tables.export import tables_of
from flagplot.files.tables.headers import TableFile
from flagplot.files.tables.roster_words import Roster
from flagplot.files.tables.rosters import is_roster, read_roster
from flagplot.files.tables.typed_rows import Table, needed
from flagplot.files.text import fold
from flagplot.files.validation.type_info import fields, shape_of, tables_in
from flagplot.kernel import registry
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import quoted


class CheckedScenario(Struct, frozen=True):
    system: AnySystem
    notes: list[Problem]


class CheckedTable(Struct, frozen=True):
    """A valid table. `table` is the scenario's field that it fills, and `rows` are plain data."""

    system: type[AnySystem]
    table: str
    columns: list[str]
    rows: list[dict[str, Any]]
    notes: list[Problem]


class CheckedRoster(Struct, frozen=True):
    names: list[str]
    notes: list[Problem]


def check_file(
    source: str | Path | Upload, settings: Mapping[str, object] = {}, *, trusted: bool = True
) -> CheckedScenario | CheckedTable | CheckedRoster:
    """What a valid file holds, with notes of what was passed over. Raises `BadFile` with every mistake."""
    if isinstance(source, Upload):
        file = read_file(source)
    elif trusted and os.path.isfile(source):
        file = read_file(Path(source))
    else:
        file = None
    if file and file.data.startswith(b"SQLite format 3"):
        raise FlagplotError(f"{file.name} looks like a campaign. To check one, use: flagplot verify")
    if file and not isinstance(source, Upload) and _is_part(Path(source)):
        source = Path(source).parent / MAIN
    if file is None or _is_scenario(file):
        checked = CheckedScenario(*load(source, settings, trusted))
        if flaws := [note for note in checked.notes if isinstance(note, Flaw)]:
            raise BadFile(flaws)
        return checked
    if settings:
        raise FlagplotError(f"{file.name} is a table, and only a scenario has settings.")
    findings = Findings()
    opened = TableFile(file, findings)
    known, anyone = _recognise(opened), _any_roster()
    if is_roster(opened, anyone, opened.headers(list(fields(known[2])))[0].columns if known else ()):
        return _check_roster(opened, anyone)
    if not known:
        raise opened.no_header("Head the columns as in a table that `flagplot copy` writes out.")
    system, name, shape = known
    table = Table(opened, shape, name.rpartition(".")[2])
    rows = table.build()
    if not rows:
        findings.note(Where(file.name), "There are no rows under the header.")
    elif name in _settable_tables(system):
        beside = None if isinstance(source, Upload) else Path(source).parent / MAIN
        rows = _in_scenario(file, table, name, system, beside, findings) or rows
    findings.raise_any()
    return CheckedTable(system, name, list(fields(shape)), msgspec.to_builtins(rows), findings.notes)


def _any_roster() -> Roster:
    """Every side's players, in any installed system."""
    each = (sides_of(shape_of(system.Scenario)) for system in registry.systems().values())
    return Roster(sides={side: others for sides in each for side, others in sides.items()})


def _check_roster(file: TableFile, anyone: Roster) -> CheckedRoster:
    names = read_roster(file, anyone)
    for name, count in Counter(map(str.casefold, names)).items():
        if count > 1:
            file.findings.add(
                Where(file.name), f"{quoted(name.title())} is there {count} times.", "Add an initial."
            )
    file.findings.raise_any()
    return CheckedRoster(names, file.findings.notes)


def _settable_tables(system: type[AnySystem]) -> list[str]:
    """The names of a system's tables, except those inside a row of another."""
    paths = [keys for keys, _ in tables_in(shape_of(system.Scenario))]
    outer = (keys for keys in paths if not any(keys[:n] in paths for n in range(len(keys))))
    return [".".join(map(str, keys)) for keys in outer]


def _in_scenario(
    file: Upload, table: Table, name: str, system: type[AnySystem], beside: Path | None, findings: Findings
) -> list[Any]:
    """Check a table as part of the scenario beside it, or else of the shipped one that it suits best.

    Mistakes in its own rows count. What else it would upset is a note, as the table may be unfinished.
    """
    scenarios: list[str | Path] = [each.name for each in shipped_scenarios() if each.system == system.name]
    if beside and os.path.isfile(beside) and _system_of(beside) is system:
        scenarios = [beside]
    trials = []
    for scenario in scenarios:
        try:
            bound, notes = load(scenario, {name: file}, trusted=isinstance(scenario, Path))
        except BadFile as error:
            own = [each for each in error.problems if each.where.file == table.text.file and each.where.line]
            trials.append((own, [each for each in error.problems if each not in own], scenario))
        else:
            findings.notes += [
                n for n in notes if n.where.file == table.text.file and n not in findings.notes
            ]
            return list(tables_of(bound.scenario).get(name, ((),))[0])
    if trials:
        own, others, scenario = min(trials, key=lambda trial: (len(trial[0]), len(trial[1])))
        if any(problem not in findings.problems for problem in own):
            findings.extend(own)
            text, advice = (
                f"It was checked as part of {scenario}.",
                "If it is for another scenario, check that.",
            )
            raise BadFile([*findings.in_order(), Problem(Where(file.name), text, advice)])
        if own:
            return []
        more = f" (And {len(others) - 1} more.)" if others[1:] else ""
        findings.note(
            Where(file.name), f"As it stands it would not do for {scenario}. {others[0].text}{more}"
        )
    return []


def _system_of(path: Path) -> type[AnySystem] | None:
    try:
        return read_scenario(path).system
    except BadFile:
        return None


def _is_part(path: Path) -> bool:
    """Whether this is a section, such as a map, that the scenario beside it names."""
    main = path.parent / MAIN
    if not path.name.lower().endswith(DOCUMENTS) or not os.path.isfile(main) or _system_of(path):
        return False
    named = rf"(?m)^[^#\n]*=\s*[\"'](\./)?{re.escape(path.name)}[\"']"
    return re.search(named, decode(read_file(main), Findings())) is not None


def _is_scenario(file: Upload) -> bool:
    if is_zip(file):
        return file.name.lower().endswith(".zip") or any(n.lower().endswith(".toml") for n in unpack(file))
    name = file.name.lower()
    if name.endswith(DOCUMENTS + TABLES):
        return name.endswith(DOCUMENTS)
    return re.search(rb"(?im)^\W{0,9}(system|extends)\W{0,9}=", file.data.replace(b"\0", b"")) is not None


def _recognise(file: TableFile) -> tuple[type[AnySystem], str, StructType] | None:
    """The table whose columns the header matches best. Where two tie, the file's name decides."""
    candidates = []
    for system in registry.systems().values():
        for keys, shape in tables_in(shape_of(system.Scenario)):
            columns = fields(shape)
            for header in file.headers(list(columns))[:1]:
                missing = sum(needed(field) and name not in header.columns for name, field in columns.items())
                named = fold(str(keys[-1])) in fold(Path(file.name).stem)
                score = (len(header.columns) - missing, not missing, named, -len(columns))
                if len(header.columns) > missing:
                    candidates.append((score, system, ".".join(map(str, keys)), shape))
    return max(candidates, key=lambda candidate: candidate[0])[1:] if candidates else None
