"""Printing, and the options that several commands share. Users' text is never markup or a control code."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from flagplot.display import Facts, Grid, Panel
from flagplot.kernel.words import without_overrides


def _campaign_file(path: Path) -> Path:
    from flagplot.campaign.campaign import campaign_file

    return campaign_file(path)


Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Sets = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Change a ruling or a house value.")
]
ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's name or path.")]
File = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", callback=_campaign_file, help="The campaign file. Its .flagplot may be left off."
    ),
]
As = Annotated[str, typer.Option("--as", metavar="SEAT", help="The seat, by its id or its name.")]

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: object) -> str:
    return _CONTROL.sub("?", without_overrides(str(text)))


def say(*lines: object) -> None:
    typer.echo(printable("\n".join(map(str, lines))))


def warn(*lines: object) -> None:
    typer.echo(printable("\n".join(map(str, lines))), err=True)


def print_json(document: Any) -> None:
    """Print JSON in ASCII, so that it survives any console's encoding."""
    typer.echo(json.dumps(msgspec.json.decode(msgspec.json.encode(document)), indent=2))


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, show_header=any(columns))
    for column in columns:
        table.add_column(Text(printable(column)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    console = Console()
    # Piped output has no edge to wrap at.
    console.width = console.width if console.is_terminal else 200
    if title:
        console.print(Text(printable(title), style="bold"))
    console.print(table)
    console.print()


def print_panels(panels: Iterable[Panel]) -> None:
    from flagplot.campaign.seats.text_report import panel_lines

    for panel in panels:
        if isinstance(panel, Grid) and panel.rows:
            print_table(panel.columns, panel.rows, panel.title)
            if panel.note:
                say(panel.note, "")
        elif isinstance(panel, Facts):
            print_table(["", ""], panel.items, panel.title)
        elif lines := list(panel_lines(panel)):
            say(*lines, "")
