"""A page of findings, and the same page as HTML."""

from collections.abc import Sequence
from typing import NamedTuple

from flagplot.analysis.reports.plot_frame import Plot, picture
from flagplot.display import Grid, Notice, Prose


class Numbered(Prose, frozen=True, kw_only=True):
    """Paragraphs that each have a game to open, by number."""

    numbers: Sequence[int]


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

    def svg(self) -> str:
        """The plots in one picture."""
        return picture(self.plots)

    def report(self) -> str:
        """A whole document that needs no other file, no script and no network."""
        import jinja2

        templates = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__, "."), autoescape=True, trim_blocks=True
        )
        return templates.get_template("report.html").render(page=self)
