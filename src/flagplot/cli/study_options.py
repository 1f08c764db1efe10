"""The options that the commands for studies share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flagplot.kernel import FlagplotError

if TYPE_CHECKING:
    from flagplot.analysis.simulation import Simulation

Games = Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")]
Seed = Annotated[str | None, typer.Option(metavar="TEXT", help="The same seed gives the same games.")]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot", metavar="SIDE=KIND", help="expert, random, FILE.py:CLASS, or a plan: never attack."
    ),
]
Workers = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes; by default one a core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask scheduler's workers.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Write the figures for a spreadsheet.")]
Chart = Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Draw the charts in one picture.")]
Report = Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write a report with charts.")]


def simulation_of(
    scenario: str, games: int, seed: str | None, sets: list[str] | None, bots: list[str] | None
) -> "Simulation":
    from flagplot.analysis.simulation import Simulation
    from flagplot.files.scenarios.settings import parse_settings

    return Simulation(scenario, games, seed, parse_settings(sets or ()), _bots_by_side(bots))


def _bots_by_side(bots: list[str] | None) -> dict[str, str]:
    chosen: dict[str, str] = {}
    for text in bots or ():
        side, _, kind = (part.strip() for part in text.partition("="))
        if not (side and kind):
            raise FlagplotError(f"“{text}” does not give a side a bot. Write it as SIDE=KIND.")
        if chosen.setdefault(side, kind) != kind:
            raise FlagplotError(f"“{side}” is given two bots. Keep one of them.")
    return chosen
