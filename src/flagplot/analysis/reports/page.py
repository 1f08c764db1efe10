"""A page of findings, and the same page as HTML."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import NamedTuple

from flagplot.analysis.reports.plot_frame import Plot, picture
from flagplot.display import Cell, Grid, Notice, Prose
from flagplot.render.svg import tag, text

Part = Notice | Prose | Grid | Plot
# The same findings for a spreadsheet: the columns, and the rows.
Figures = tuple[list[str], list[list[object]]]


class Page(NamedTuple):
    title: str
    lead: str
    parts: Sequence[Part]

    @property
    def panels(self) -> list[Notice | Prose | Grid]:
        return [part for part in self.parts if not isinstance(part, Plot)]

    @property
    def plots(self) -> list[Plot]:
        return [part for part in self.parts if isinstance(part, Plot)]

    def html(self) -> str:
        """Every part, with neighbouring plots side by side. All text is escaped."""
        return tag("div", *_gathered(self.parts), class_="findings")

    def svg(self) -> str:
        """The plots in one picture."""
        return picture(self.plots)

    def report(self) -> str:
        """A whole document that needs no other file, no script and no network."""
        style = files(__package__).joinpath("report.css").read_text(encoding="utf-8")
        head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
        body = tag("main", tag("h1", text(self.title)), tag("p", text(self.lead)), self.html())
        head += tag("title", text(self.title)) + tag("style", style)
        return "<!doctype html>\n" + tag("html", tag("head", head), tag("body", body), lang="en") + "\n"


def _gathered(parts: Sequence[Part]) -> Iterator[str]:
    plots: list[str] = []
    for part in (*parts, None):
        if isinstance(part, Plot):
            plots.append(part.svg())
            continue
        if plots:
            yield tag("div", *plots, class_="plots")
            plots = []
        if isinstance(part, Notice):
            yield tag("p", text(part.text), class_="notice")
        elif isinstance(part, Prose):
            yield _section(part, *(tag("p", text(each)) for each in part.paragraphs))
        elif part:
            yield _section(part, _table(part), tag("p", text(part.note), class_="note") if part.note else "")


def _section(part: Prose | Grid, *inner: str) -> str:
    if part.folded:
        return tag("details", tag("summary", text(part.title)), *inner)
    return tag("section", tag("h2", text(part.title)), *inner)


def _table(grid: Grid) -> str:
    def cell(value: object) -> str:
        return (
            tag("strong", text(value.text)) if isinstance(value, Cell) and value.strong else text(str(value))
        )

    head = tag("tr", *(tag("th", text(column), scope="col") for column in grid.columns))
    rows = (
        tag("tr", tag("th", cell(first), scope="row"), *(tag("td", cell(value)) for value in rest))
        for first, *rest in grid.rows
    )
    table = tag("table", tag("thead", head), tag("tbody", *rows))
    return tag("div", table, class_="scrolls", tabindex="0", role="group", aria_label=grid.title)
