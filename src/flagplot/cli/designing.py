"""Commands for those who write scenarios and tables."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flagplot.cli.output import Json, ScenarioName, Sets, print_json, print_table, say
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.words import counted, listed, nearest

if TYPE_CHECKING:
    from flagplot.files.check_file import CheckedScenario, CheckedTable
    from flagplot.files.problems import Problem
    from flagplot.kernel.registry import AnySystem

_SETTING_KEYS = (
    "name",
    "kind",
    "rule",
    "description",
    "form",
    "value",
    "text",
    "readings",
    "range",
    "columns",
)


def scenarios(as_json: Json = False) -> None:
    """List the scenarios that come with the installed rule systems."""
    from flagplot.files.scenarios.catalogue import shipped_scenarios

    found = shipped_scenarios()
    if as_json:
        print_json({"scenarios": found})
    else:
        print_table(["Name", "Scenario"], [(each.name, f"{each.title}. {each.summary}") for each in found])


def check(
    file: Annotated[str, typer.Argument(help="A scenario (file, folder, zip or name) or a table.")],
    sets: Sets = None,
    picture: Annotated[
        Path | None, typer.Option("--map", metavar="OUT.svg", help="Draw the scenario's map in this file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Report every mistake in a scenario or a table, with its line or cell."""
    from flagplot.files import BadFile
    from flagplot.files.check_file import CheckedRoster, CheckedScenario, check_file
    from flagplot.files.scenarios.settings import parse_settings

    try:
        checked = check_file(file, parse_settings(sets or ()))
    except BadFile as error:
        if as_json:
            print_json({"ok": False, "mistakes": _problems_as_json(error.problems)})
        raise
    if isinstance(checked, CheckedScenario):
        _show_scenario(file, checked, _draw(checked.system, picture) if picture else [], as_json)
    elif picture:
        raise FlagplotError(f"{file} is a table, and has no map. Check the scenario that uses it.")
    elif not isinstance(checked, CheckedRoster):
        _show_table(file, checked, as_json)
    elif as_json:
        notes = _problems_as_json(checked.notes)
        print_json({"ok": True, "kind": "roster", "names": checked.names, "notes": notes})
    else:
        say(*checked.names, f"{file} has no mistakes: a roster of {counted(len(checked.names), 'name')}.")
    for note in () if as_json else checked.notes:
        say(f"Note: {note}")


def copy(
    name: Annotated[str, typer.Argument(metavar="SCENARIO", help="A shipped scenario's name.")],
    folder: Annotated[
        Path | None, typer.Argument(help="A new folder, or a .zip file. By default, my-SCENARIO.")
    ] = None,
) -> None:
    """Copy a shipped scenario out as files to edit."""
    from flagplot.files.scenarios.copying import copy_name, copy_scenario, scenario_zip

    folder = folder or Path(copy_name(name))
    if folder.suffix.lower() == ".zip":
        _write(folder, scenario_zip(name), "xb")
        written = [folder]
    else:
        written = copy_scenario(name, folder)
    for path in written:
        say(f"Wrote {path}")
    say(f'When you have edited it, run: flagplot check "{folder}"')


def schema(
    name: Annotated[str, typer.Argument(metavar="SYSTEM", help="A rule system, or one of its scenarios.")],
) -> None:
    """Print the JSON Schema of a rule system's scenarios, for an editor."""
    from flagplot.files.scenarios.catalogue import shipped_scenarios
    from flagplot.files.text import match
    from flagplot.files.validation.json_schema import json_schema
    from flagplot.kernel import registry

    systems = {key: each.system for each in shipped_scenarios() for key in (each.system, each.name)}
    if (known := match(name, systems)) is None:
        raise FlagplotError(f"No rule system or scenario is called “{name}”. {nearest(name, systems)}")
    print_json(json_schema(registry.systems()[systems[known]]))


def settings(
    name: ScenarioName,
    sets: Sets = None,
    table: Annotated[
        str | None, typer.Option(metavar="NAME", help="Write this table to the file that --to names.")
    ] = None,
    to: Annotated[Path | None, typer.Option(metavar="FILE", help="A new csv, tsv or xlsx file.")] = None,
    as_json: Json = False,
) -> None:
    """List a scenario's rulings and house values, by the names that --set takes."""
    from flagplot.files import load_scenario, settings_of
    from flagplot.files.scenarios.settings import parse_settings
    from flagplot.files.tables.export import scenario_table

    scenario = load_scenario(name, parse_settings(sets or ())).scenario
    if table or to:
        if not (table and to):
            raise FlagplotError("Give both --table and --to, as in --table ships --to ships.xlsx.")
        _write(to, scenario_table(scenario, table, to.suffix), "xb")
        if not as_json:
            say(f"Wrote {to}")
            return
    found = settings_of(scenario)
    if as_json:
        print_json({"settings": [{key: getattr(each, key) for key in _SETTING_KEYS} for each in found]})
        return
    for kind, title in {"muster": "For each campaign", "ruling": "Rulings", "house": "House rules"}.items():
        rows = []
        for each in (each for each in found if each.kind == kind):
            lines = [f"{each.description} ({each.range})" if each.range else each.description]
            if any(each.readings.values()):
                lines += [f"{reading}: {meaning}" for reading, meaning in each.readings.items()]
            elif each.readings:
                lines.append(listed(each.readings, "or"))
            rows.append((each.name, each.text, each.rule, "\n".join(lines)))
        if rows:
            print_table(["Name", "Value", "Rule", "Meaning"], rows, title)


COMMANDS: list[Callable[..., None]] = [scenarios, check, copy, schema, settings]


def _show_table(file: str, checked: "CheckedTable", as_json: bool) -> None:
    from flagplot.files.validation.values import text_of

    if as_json:
        about = {"ok": True, "kind": "table", "system": checked.system.name, "table": checked.table}
        print_json({**about, "rows": checked.rows, "notes": _problems_as_json(checked.notes)})
        return
    shown = checked.rows[:20]
    print_table(checked.columns, [[text_of(row.get(column)) for column in checked.columns] for row in shown])
    if len(shown) < len(checked.rows):
        say(f"... and {len(checked.rows) - len(shown):,} more.")
    count = counted(len(checked.rows), "row")
    say(f"{file} has no mistakes: {count} of “{checked.table}” for {checked.system.title}.")


def _show_scenario(file: str, checked: "CheckedScenario", maps: list[Path], as_json: bool) -> None:
    system = checked.system
    if as_json:
        about = {"ok": True, "kind": "scenario", "system": system.name, "title": system.scenario.title}
        drawn = [str(path) for path in maps]
        print_json(
            {**about, "scenario": system.scenario, "maps": drawn, "notes": _problems_as_json(checked.notes)}
        )
        return
    say(f"{file} has no mistakes: “{system.scenario.title}”, for {listed(system.sides().values())}.")
    for path in maps:
        say(f"Drew {path}")


def _draw(system: "AnySystem", picture: Path) -> list[Path]:
    """Write a scenario's maps as OUT.svg, OUT-2.svg and so on. It overwrites, since previews are redone."""
    from flagplot.display import Chart, Label
    from flagplot.render import chart_document

    if picture.suffix.lower() != ".svg":
        raise FlagplotError(f"The map is drawn as SVG. Give a name that ends in .svg, not {picture.name}.")
    charts = [panel for panel in system.overview() if isinstance(panel, Chart)]
    if not charts:
        raise FlagplotError(f"{system.scenario.title} has no map to draw.")
    paths = [picture, *(picture.with_stem(f"{picture.stem}-{n}") for n in range(2, len(charts) + 1))]
    for chart, path in zip(charts, paths, strict=True):
        backdrop = system.backdrop(chart.backdrop)
        # A large map of named hexes is drawn wider, so that a counter leaves its hex's name clear.
        named = any(isinstance(mark, Label) and mark.kind == "hex" for mark in chart.marks)
        width = max(1400, 76 * backdrop.grid.columns) if named and backdrop.grid else 1400
        _write(path, chart_document(chart, backdrop, system.sides(), width=width).encode(), "wb")
    return paths


def _write(path: Path, data: bytes, mode: str) -> None:
    from flagplot.files.tables.export import writing

    with writing(path), path.open(mode) as file:
        file.write(data)


def _problems_as_json(problems: "Iterable[Problem]") -> list[dict[str, object]]:
    return [
        {"file": p.where.file, "line": p.where.line or None, "cell": p.where.cell or None}
        | {"text": p.text, "suggestion": p.suggestion}
        for p in problems
    ]
