"""The playtest command."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flagplot.cli.output import Json, ScenarioName, Sets, say, warn
from flagplot.cli.study_options import Bots, Csv, Report, Scheduler, Seed, Workers, simulation_of
from flagplot.kernel import FlagplotError, slug

if TYPE_CHECKING:
    from flagplot.analysis.playtest.findings import Playtest
    from flagplot.analysis.playtest.running import Playtester

_KINDS = "passive-wins, dominant, lopsided, no-effect, unused or exploit"


def playtest(
    scenario: ScenarioName,
    games: Annotated[
        int,
        typer.Option(min=1, metavar="N", help="Games behind each finding. It plays some 40 times as many."),
    ] = 60,
    only: Annotated[
        list[str] | None, typer.Option(metavar="KIND", help=f"Look only for this: {_KINDS}.")
    ] = None,
    side: Annotated[str | None, typer.Option("--side", metavar="SIDE", help="Try only its plans.")] = None,
    expert: Annotated[bool, typer.Option("--expert", help="Let the expert look for exploits too.")] = False,
    seed: Seed = None,
    sets: Sets = None,
    bots: Bots = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Save each finding's game in a new folder.")
    ] = None,
    csv: Csv = None,
    report: Report = None,
    as_json: Json = False,
) -> None:
    """Look for plans that should not win, values that change nothing, and rules that never fire."""
    from flagplot.analysis.playtest.running import Playtester
    from flagplot.analysis.reports.playtests import playtest_figures, playtest_page
    from flagplot.analysis.simulation import Runner
    from flagplot.cli.results import Outputs, exit_if_incomplete, progress

    tester = Playtester(simulation_of(scenario, games, seed, sets, bots), only or (), side, expert)
    if save and (save.exists() or not save.parent.is_dir()):
        raise FlagplotError(f"--save needs a new folder, inside one that is there already. {save} is not.")
    with Outputs(csv, None, report) as outputs:
        with progress(lambda played: (tester.done(played), f"{tester.stage}: {played:,} games")) as advance:
            found = tester.run(Runner(workers, scheduler, [advance]))
        outputs.table(*playtest_figures(found))
        outputs.show(playtest_page(found), found if as_json else None, brief=True)
    if save and found.findings:
        _save_games(tester, found, save)
    elif not as_json:
        _say_how_to_open(scenario, found)
    exit_if_incomplete([found.base], found.stopped)


def _save_games(tester: "Playtester", found: "Playtest", folder: Path) -> None:
    import shutil

    from flagplot.analysis.saving import record
    from flagplot.files.tables.export import writing

    with writing(folder):
        folder.mkdir()
    saved: dict[str, Path] = {}
    for number, finding in enumerate(found.findings, 1):
        path = folder / f"{number}-{finding.kind}-{slug(finding.subject)[:40].rstrip('-')}.flagplot"
        if (first := saved.setdefault(repr(finding.game), path)) == path:
            record(tester.match_of(finding.game), found.seed, finding.game.number, path)
        else:
            with writing(path):
                shutil.copyfile(first, path)
    warn(f"Each finding's game is saved. To see them: flagplot serve {shlex.quote(str(folder))}")


def _say_how_to_open(scenario: str, found: "Playtest") -> None:
    from flagplot.analysis.reports.playtests import options

    study = shlex.join([scenario, "--seed", found.seed])
    commands = [
        f"flagplot save-game finding-{number} {study} {shlex.join(options(each.game))}"
        for number, each in enumerate(found.findings, 1)
        if each.major
    ]
    if commands:
        say("TO OPEN A FINDING'S GAME", *commands)
    if found.findings:
        say(f"For every finding's game, run this again with --seed {shlex.quote(found.seed)} --save FOLDER.")
