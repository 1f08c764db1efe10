"""The `flagplot` command."""

import io
import logging
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from flagplot.cli.help import Command, Group
from flagplot.garbage import collecting_seldom
from flagplot.kernel.errors import FlagplotError

_GROUPS = {
    "hosting": "Host a game",
    "playing": "Play",
    "umpiring": "Umpire",
    "studying": "Odds and balance",
    "designing": "Scenarios and tables",
    "mapping": "Scenarios and tables",
}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"Flagplot {version('flagplot')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A referee for naval wargame campaigns. Start with: flagplot serve"""


def application() -> typer.Typer:
    app = typer.Typer(
        cls=Group,
        callback=_options,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
    )
    for module, title in _GROUPS.items():
        for command in import_module(f"flagplot.cli.{module}").COMMANDS:
            # An order such as `award points -5` is not an option.
            loose = command.__name__ in ("order", "override", "correct")
            settings = {"ignore_unknown_options": loose}
            app.command(cls=Command, rich_help_panel=title, context_settings=settings)(command)
    return app


class _BriefFormatter(logging.Formatter):
    """A log formatter that leaves out tracebacks, unless FLAGPLOT_DEBUG is set."""

    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and not os.environ.get("FLAGPLOT_DEBUG"):
            return f"{record.getMessage()} (For details, run again with FLAGPLOT_DEBUG=1.)"
        return super().format(record)


def _set_output_encoding() -> None:
    """Files and pipes get UTF-8. Windows would give them a code page that has no minus sign."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")


@collecting_seldom()
def main() -> None:
    _set_output_encoding()
    handler = logging.StreamHandler()
    handler.setFormatter(_BriefFormatter())
    logging.basicConfig(handlers=[handler])
    try:
        application()(prog_name="flagplot")
    except FlagplotError as error:
        from flagplot.cli.output import warn

        warn(error)
        sys.exit(1)
    except Exception as error:
        logging.getLogger("flagplot").error("Flagplot failed: %r", error, exc_info=error)
        sys.exit(1)
