"""Where a study's results go: the screen, and new files."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import typer

from flagplot.analysis.ledger import Study
from flagplot.analysis.reports.page import Page
from flagplot.analysis.simulation import Watcher
from flagplot.cli.output import print_json, print_panels, printable, say
from flagplot.display import Grid
from flagplot.files.tables.export import write_table, writing
from flagplot.kernel import FlagplotError

INTERRUPTED = 130
_ENDINGS = {"csv": [".csv"], "chart": [".svg"], "report": [".html", ".htm"]}


class Outputs:
    """Files are claimed before any work is done, and taken away again if it comes to nothing."""

    def __init__(self, csv: Path | None, chart: Path | None, report: Path | None) -> None:
        self.paths = {
            kind: path for kind, path in {"csv": csv, "chart": chart, "report": report}.items() if path
        }
        self.files: dict[str, IO[bytes]] = {}
        for kind, path in self.paths.items():
            if path.suffix.lower() not in (endings := _ENDINGS[kind]):
                name = f"{path.stem or kind}{endings[0]}"
                raise FlagplotError(f"--{kind} writes {endings[0][1:].upper()}. Name the file {name}.")

    def __enter__(self) -> "Outputs":
        try:
            for kind, path in self.paths.items():
                with writing(path):
                    self.files[kind] = path.open("xb")
        except FlagplotError:
            self._discard()
            raise
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if error:
            self._discard()
            return
        for name, file in self.files.items():
            with writing(self.paths[name]):
                file.close()
            typer.echo(printable(f"Wrote {self.paths[name]}"), err=True)

    def _discard(self) -> None:
        for kind, file in self.files.items():
            with suppress(OSError):
                file.close()
            self.paths[kind].unlink(missing_ok=True)

    def _write(self, kind: str, data: bytes) -> None:
        with writing(self.paths[kind]):
            self.files[kind].write(data)

    def table(self, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        if "csv" in self.files:
            self._write("csv", write_table(columns, rows))

    def add_row(self, row: Sequence[object]) -> None:
        if "csv" in self.files:
            self._write("csv", write_table([], [row]).partition(b"\n")[2])

    def show(self, page: Page, document: object | None, brief: bool = False) -> None:
        """Print the JSON document or, with none, the page. `brief` leaves out what is folded."""
        if document is not None:
            print_json(document)
        else:
            say(page.title, page.lead, "")
            print_panels(
                each for each in page.panels if not (brief and isinstance(each, Grid) and each.folded)
            )
        if "chart" in self.files:
            self._write("chart", page.svg().encode())
        if "report" in self.files:
            self._write("report", page.report().encode())


@contextmanager
def progress(games: int) -> Iterator[Watcher]:
    """A bar on standard error, if somebody is looking at that."""
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True)
    columns = ("Playing", rich.BarColumn(), rich.MofNCompleteColumn(), rich.TimeRemainingColumn())
    with rich.Progress(
        *columns, "Ctrl-C stops and reports", console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=games)
        yield lambda number, endings: bar.advance(task)


def exit_if_incomplete(studies: Sequence[Study]) -> None:
    """A study that is not all that was asked for says so on standard error, and in its exit status."""
    first, crashed = studies[0], sum(study.crashed for study in studies)
    if first.stopped:
        typer.echo(printable(f"The study is unfinished. {first.stopped}"), err=True)
        sys.exit(INTERRUPTED if first.interrupted else 1)
    if crashed:
        seed = next(crash.seed for study in studies for crash in study.crashes)
        typer.echo(printable(f"{crashed:,} of the games crashed. The first has the seed {seed}."), err=True)
        sys.exit(1)
