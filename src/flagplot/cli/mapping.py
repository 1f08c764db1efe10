"""The command that cuts maps."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from flagplot.cli.output import say
from flagplot.kernel.errors import FlagplotError


def map(
    folder: Annotated[
        Path, typer.Argument(help="A new folder. With no --box, a scenario's folder to cut again.")
    ],
    system: Annotated[str, typer.Option(help="The rule system: warplan or double-blind.")] = "warplan",
    box: Annotated[
        str | None,
        typer.Option(
            metavar="WEST,SOUTH,EAST,NORTH",
            help="In degrees, with west and south below zero. A west greater than the east crosses 180°.",
        ),
    ] = None,
    miles_a_hex: Annotated[int | None, typer.Option(help="Statute miles across a hex. Usually 30.")] = None,
) -> None:
    """Cut a map of any part of the earth, with a small scenario on it."""
    from flagplot.files.tables.export import writing
    from flagplot.maps import Box, cutters

    if box is None and miles_a_hex is not None:
        raise FlagplotError("--miles-a-hex is for a new map. Give --box=WEST,SOUTH,EAST,NORTH too.")
    with writing(folder):
        if box is not None and folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise FileExistsError
        files = cutters.recut(folder) if box is None else cutters.start(system, Box.parse(box), miles_a_hex)
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8", newline="\n")
            say(f"Wrote {folder / name}")
    say(f'To see the map, run: flagplot check "{folder}" --map map.svg')


COMMANDS: list[Callable[..., None]] = [map]
