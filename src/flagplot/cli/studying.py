"""Commands for odds and balance studies."""

import os
import shlex
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from flagplot.cli.output import File, Json, ScenarioName, Sets, print_json, print_table, say
from flagplot.cli.playtesting import playtest
from flagplot.cli.study_options import (
    Bots,
    Chart,
    Csv,
    Games,
    Report,
    Scheduler,
    Seed,
    Workers,
    simulation_of,
)
from flagplot.kernel import FlagplotError, listed

if TYPE_CHECKING:
    from flagplot.analysis.games import Ending
    from flagplot.analysis.parameters import Parameter
    from flagplot.analysis.simulation import Simulation

_AXIS = "KEY[=VALUES]"


def odds(
    name: Annotated[str | None, typer.Argument(help="The kind of fight. With none, they are listed.")] = None,
    keys: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE]...", help="Its inputs, and any ruling or house value."),
    ] = None,
    rows: Annotated[
        str | None, typer.Option(metavar=_AXIS, help="Vary a key: attacker, or attacker=6..8.")
    ] = None,
    columns: Annotated[str | None, typer.Option(metavar=_AXIS, help="Vary a second key.")] = None,
    show: Annotated[
        list[str] | None, typer.Option(metavar="FIGURE", help="In a grid, only this outcome or PARTY-loss.")
    ] = None,
    scenario: Annotated[str | None, typer.Option(metavar="NAME", help="Use this scenario's values.")] = None,
    sets: Sets = None,
    csv: Csv = None,
    chart: Chart = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Work out the exact odds of a fight, or a grid of them."""
    from flagplot.analysis.reports.odds import answer
    from flagplot.cli.results import Outputs
    from flagplot.files.scenarios.settings import parse_settings

    if name is None:
        _list_calculators(as_json)
        return
    given = parse_settings([*(keys or ()), *(sets or ())])
    axes = [axis for axis in (rows, columns) if axis is not None]
    if show and not axes:
        raise FlagplotError("--show chooses among a grid's figures. Give --rows too.")
    with Outputs(csv, chart, report) as outputs:
        found = answer(name, given, axes, scenario, show=show or ())
        outputs.table(*found.figures)
        outputs.show(found.page, found.document if as_json else None)


def _list_calculators(as_json: bool) -> None:
    from flagplot.analysis.odds import calculators
    from flagplot.analysis.parameters import input_parameters

    found = [(each, input_parameters(each)) for each in calculators().values()]
    if as_json:
        odds = [{"name": each.name, "title": each.title, "keys": [*map(_key, keys)]} for each, keys in found]
        print_json({"odds": odds})
        return
    for each, keys in found:
        rows = [
            (key.name, key.text, key.range or listed(key.readings, "or"), key.description) for key in keys
        ]
        print_table(["Key", "Default", "Values", "Meaning"], rows, f"{each.name}: {each.title}")


def _key(parameter: "Parameter") -> dict[str, object]:
    about = {"name": parameter.name, "description": parameter.description, "default": parameter.text}
    return {**about, "range": parameter.range, "choices": list(parameter.readings)}


def simulate(
    scenario: ScenarioName,
    games: Games = 100,
    seed: Seed = None,
    sets: Sets = None,
    bots: Bots = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    chart: Chart = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Play many games between bots, and see who wins."""
    from flagplot.analysis.reports.studies import game_columns, game_row, study_page
    from flagplot.analysis.simulation import Runner
    from flagplot.cli.results import Outputs, exit_if_incomplete, out_of, progress

    plan = simulation_of(scenario, games, seed, sets, bots)
    sides = list(plan.match.players)

    def list_game(number: int, endings: "Sequence[Ending]") -> None:
        outputs.add_row(game_row(plan.seed, number, endings[0], sides))

    with Outputs(csv, chart, report) as outputs:
        outputs.table(game_columns(sides), [])
        with progress(out_of(games)) as advance:
            study = plan.run(Runner(workers, scheduler, [advance, list_game] if csv else [advance]))
        outputs.show(study_page(study), study if as_json else None)
    if not as_json and (numbers := [*(crash.game for crash in study.crashes), *study.notable.values()]):
        words = [scenario, "--seed", plan.seed, "--game", str(numbers[0])]
        words += [word for text in sets or () for word in ("--set", text)]
        words += [word for text in bots or () for word in ("--bot", text)]
        say(f"To open a game as a campaign: flagplot save-game game.flagplot {shlex.join(words)}")
    exit_if_incomplete([study], study.stopped)


def compare(
    scenario: ScenarioName,
    changes: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME[=VALUES]]...",
            help="What to vary: fog, turns=6,8, turns=4..12..2, nations=ours.csv, or a second scenario. "
            "With none, every ruling.",
        ),
    ] = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="SCENARIO", help="Try a whole other scenario.")
    ] = None,
    games: Games = 100,
    seed: Seed = None,
    sets: Sets = None,
    bots: Bots = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    csv: Csv = None,
    chart: Chart = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Try other rulings, values, tables or scenarios on the same games, and see what really differs."""
    from flagplot.analysis.comparison import Sweep
    from flagplot.analysis.parameters import read_changes
    from flagplot.analysis.reports.comparisons import comparison_figures, comparison_page
    from flagplot.analysis.simulation import Runner
    from flagplot.cli.results import Outputs, exit_if_incomplete, out_of, progress

    simulation = simulation_of(scenario, games, seed, sets, bots)
    others = [*(against or ()), *(text for text in changes or () if _is_scenario(text, simulation))]
    vary = read_changes(text for text in changes or () if text not in others)
    sweep = Sweep(simulation, vary, {name: name for name in others})
    with Outputs(csv, chart, report) as outputs:
        with progress(out_of(games)) as advance:
            comparison = sweep.run(Runner(workers, scheduler, [advance]))
        outputs.table(*comparison_figures(comparison))
        outputs.show(comparison_page(comparison), comparison if as_json else None, brief=True)
    exit_if_incomplete(
        [comparison.base, *(variant.study for variant in comparison.variants)], comparison.base.stopped
    )


def _is_scenario(text: str, simulation: "Simulation") -> bool:
    """Whether an argument names a scenario. The name of a setting comes first."""
    from flagplot.files import settings_of
    from flagplot.files.io.sources import looks_like_path
    from flagplot.files.scenarios.catalogue import shipped
    from flagplot.files.text import match

    if "=" in text or match(text, [each.name for each in settings_of(simulation.match.system.scenario)]):
        return False
    return bool(looks_like_path(text) or match(text, shipped()) or os.path.isdir(text))


def save_game(
    file: File,
    scenario: ScenarioName,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="The study's seed.")],
    game: Annotated[int, typer.Option(min=1, metavar="N", help="The game's number in the study.")],
    sets: Sets = None,
    bots: Bots = None,
) -> None:
    """Save one simulated game as a campaign, given the study's seed, settings and bots."""
    from flagplot.analysis.games import Crash
    from flagplot.analysis.saving import record

    plan = simulation_of(scenario, game, seed, sets, bots)
    ending = record(plan.match, plan.seed, game, file)
    if isinstance(ending, Crash):
        say(f"Game {game} is saved in {file}, as far as its crash: {ending.error}")
    else:
        say(f"Game {game} is saved in {file}. {ending.outcome.text}")
    # A report lists each game's own seed, which is easily copied here, and gives quite another game.
    if (study := seed.removesuffix(f"/{game}")) != seed:
        say(f"If you meant the game listed as {seed}, save it again with --seed {shlex.quote(study)}.")


COMMANDS: list[Callable[..., None]] = [odds, simulate, compare, playtest, save_game]
