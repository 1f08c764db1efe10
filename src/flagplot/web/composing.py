"""An order being written, as a page shows it: its fields, its previews and its marks on the chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from flagplot.campaign.engine.guard import (
    GuardedSheet,
)
from flagplot.campaign.seats.text_report import odds_panels
from flagplot.display import Chart, Mark, Panel, Route
from flagplot.files import Upload
from flagplot.files.tables.headers import read_rows
from flagplot.kernel import Draft, FlagplotError, Odds, Refusal, nearest
from flagplot.kernel.forms import fields
from flagplot.kernel.forms.fields import Choice, Step
from flagplot.kernel.words import plain
from flagplot.render import marks_svg
from flagplot.web.pages import Look


@dataclass
class Composer:
    """`overlays` has the marks for each chart: by overlay's name, then by backdrop."""

    step: Step
    previews: list[str | Panel]
    overlays: dict[str, dict[str, str]]

    @staticmethod
    def offers(field: fields.Pick | fields.Several) -> list[dict[str, Any]]:
        """The choices that can be clicked on the chart."""
        chosen = field.value if isinstance(field.value, list) else [field.value]
        return [
            {key: value for key, value in _offer(choice, choice.value in chosen).items() if value}
            for choice in field.choices
            if choice.option.place or choice.option.counter
        ]

    @property
    def grid(self) -> fields.Rows | None:
        return next((each for each in self.step.fields if isinstance(each, fields.Rows)), None)

    @staticmethod
    def columns(grid: fields.Rows) -> dict[str, str]:
        """Each column's name and prompt. Rows need not all have every one."""
        return {cell.name: cell.prompt for row in grid.rows for cell in row.fields}


def _offer(choice: Choice, chosen: bool) -> dict[str, Any]:
    option = choice.option
    spot = {"place": option.place, "counter": option.counter}
    return {"value": choice.value, "label": option.label, **spot, "barred": choice.barred, "chosen": chosen}


def compose(
    step: Step, look: Look, panels: Sequence[Panel] = (), sheet: GuardedSheet | None = None
) -> Composer:
    previews: list[str | Panel] = []
    for item in step.shown:
        if isinstance(item, Odds):
            previews += odds_panels(item)
        elif not isinstance(item, Mark | Chart):
            previews.append(item)
    written = sheet.shown() if sheet else []
    charts = [panel.backdrop for panel in panels if isinstance(panel, Chart)]
    overlays = {
        "pending": {name: _drawn(written, Route, name, look) for name in charts},
        "preview": {name: _drawn(step.shown, Mark, name, look) for name in charts},
    }
    return Composer(step, previews, overlays)


def _drawn(shown: list[Any], kind: Any, backdrop: str, look: Look) -> str:
    """The marks of one kind for a chart. A bare mark is for every chart, and a Chart's for its own."""
    own = [
        mark for item in shown if isinstance(item, Chart) and item.backdrop == backdrop for mark in item.marks
    ]
    marks = [item for item in (*shown, *own) if isinstance(item, kind)]
    return marks_svg(marks, look.system.backdrop(backdrop), look.sides) if marks and look.system else ""


def grid_of(step: Step) -> fields.Rows:
    for field in step.fields:
        if isinstance(field, fields.Rows):
            return field
    raise Refusal("This order has no grid to fill in.")


def grid_table(grid: fields.Rows) -> tuple[list[str], list[list[object]]]:
    """The grid as a table that `grid_from_table` reads back."""
    columns = list(Composer.columns(grid))
    rows = [[row.key, row.label, *(grid.value[row.key].get(name) for name in columns)] for row in grid.rows]
    return ["id", "name", *columns], rows


def grid_from_table(grid: fields.Rows, table: Upload) -> dict[str, Draft]:
    """The grid's answers, with a spreadsheet's laid over them. Its rows are known by id or by name."""
    columns = list(Composer.columns(grid))
    keys = [key for key in ("id", grid.name.removesuffix("s"), "name") if key not in columns]
    known = {plain(name): row.key for row in grid.rows for name in (row.label, row.key)}
    answers: dict[str, Draft] = {key: dict(cells) for key, cells in grid.value.items()}
    problems, seen = [], set()
    read = read_rows(table, [*keys, *columns])
    named_by = next((key for key in keys if key in read.columns), None)
    if not named_by:
        raise FlagplotError(f"{table.name} needs a column called id, to say which row is which.")
    for row in read.rows:
        name = row.cells.get(named_by, "")
        key = known.get(plain(name)) or known.get(plain(name).replace("o", "0"))
        if not key:
            hint = nearest(name, [each.key for each in grid.rows])
            problems.append(f"{row.places[named_by]}: “{name}” is not in the grid. {hint}")
        elif key in seen:
            problems.append(f"{row.places[named_by]}: “{name}” has two rows.")
        else:
            seen.add(key)
            answers[key] |= {column: row.cells[column] for column in columns if row.cells.get(column)}
    if problems:
        raise FlagplotError("\n".join(problems))
    return answers
