"""Printing a study's results and progress, and writing its CSV, chart and report files."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from flagplot.analysis.dispatch import INTERRUPTED
from flagplot.analysis.reports.page import Page
from flagplot.analysis.simulation import Watcher
from flagplot.analysis.study import Study
from flagplot.cli.output import print_json, print_panels, say, warn
from flagplot.display import Grid, Prose
from flagplot.files.tables.export import write_table, writing
from flagplot.kernel import FlagplotError

_CTRL_C_STATUS = 130
_SUFFIXES = {"csv": [".csv"], "chart": [".svg"], "report": [".html", ".htm"]}


class Outputs:
    """A command's output files, created before any work is done and deleted if it fails."""

    def __init__(self, csv: Path | None, chart: Path | None, report: Path | None) -> None:
        self.paths = {
            kind: path for kind, path in {"csv": csv, "chart": chart, "report": report}.items() if path
        }
        self.files: dict[str, IO[bytes]] = {}
        for kind, path in self.paths.items():
            if path.suffix.lower() not in (suffixes := _SUFFIXES[kind]):
                name = f"{path.stem or kind}{suffixes[0]}"
                raise FlagplotError(f"--{kind} writes {suffixes[0][1:].upper()}. Name the file {name}.")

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
            warn(f"Wrote {self.paths[name]}")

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
                each for each in page.panels if not (brief and isinstance(each, Grid | Prose) and each.folded)
            )
        if "chart" in self.files:
            self._write("chart", page.svg().encode())
        if "report" in self.files:
            self._write("report", page.report().encode())


def out_of(games: int) -> Callable[[int], tuple[float, str]]:
    return lambda played: (played / games, f"{played:,} of {games:,} games")


@contextmanager
def progress(describe: Callable[[int], tuple[float, str]]) -> Iterator[Watcher]:
    """A bar on standard error, if that is a terminal. `describe` gives the share done, and words for it."""
    from rich import progress as rich
    from rich.console import Console

    console = Console(stderr=True)
    columns = ("{task.description}", rich.BarColumn(), rich.TimeRemainingColumn())
    with rich.Progress(
        *columns, "Ctrl-C stops and reports", console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task(describe(0)[1], total=1)

        def advance(played: int, _: object) -> None:
            done, words = describe(played)
            bar.update(task, completed=done, description=words)

        yield advance


def exit_if_incomplete(studies: Sequence[Study], stopped: str) -> None:
    """Exit with a message and a failing status if a study was stopped or a game crashed."""
    if stopped:
        warn(f"The study is unfinished. {stopped}")
        sys.exit(_CTRL_C_STATUS if stopped == INTERRUPTED else 1)
    if crashed := sum(study.crashed for study in studies):
        seed = next(crash.seed for study in studies for crash in study.crashes)
        warn(f"{crashed:,} of the games crashed. The first has the seed {seed}.")
        sys.exit(1)
