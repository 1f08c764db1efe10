"""An order being written, as a page shows it: its fields, its previews and its marks on the chart."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flagplot.campaign.engine.guard import guarded
from flagplot.display import Chart, Mark, Notice, Panel
from flagplot.kernel import Draft, Odds, Refusal
from flagplot.kernel.forms import editing, fields
from flagplot.kernel.forms.editing import EditedStep
from flagplot.kernel.forms.fields import AnyField, Choice, Step
from flagplot.render import marks_svg
from flagplot.web.pages import Look

edited_step = guarded(editing.edited_step)


def _chosen(field: AnyField) -> list[Choice]:
    values = field.value if isinstance(field.value, list) else [field.value]
    return (
        [each for each in field.choices if each.value in values]
        if isinstance(field, fields.Pick | fields.Several)
        else []
    )


def _on_chart(field: AnyField) -> list[Choice]:
    choices = field.choices if isinstance(field, fields.Pick | fields.Several) else []
    return [each for each in choices if each.option.place or each.option.counter]


def _is_plotted(field: AnyField) -> bool:
    return isinstance(field, fields.Text) and bool(field.plot)


def _takes_more(field: AnyField) -> bool:
    return isinstance(field, fields.Several) or (isinstance(field, fields.Text) and field.plot == "route")


@dataclass
class Composer:
    """`overlay` has the preview's marks, by backdrop.

    A `settled` order is on the sheet, and the next click on the chart is for another.
    """

    step: EditedStep
    previews: list[str | Panel | Odds]
    overlay: dict[str, str]
    settled: bool = False

    @property
    def begun(self) -> bool:
        """Whether anything has been chosen. An untouched grid is a dict of empty rows."""
        return any(
            any(each != {} for each in value.values()) if isinstance(value, dict) else value != []
            for value in self.step.chosen.values()
        )

    @property
    def defaults(self) -> Draft:
        return {name: self.step.draft[name] for name in self.step.defaulted}

    @property
    def wanted(self) -> AnyField | None:
        """The question that the order has stopped at."""
        return next((each for each in self.step.fields if each.value is None or each.problem), None)

    @cached_property
    def clickable(self) -> list[AnyField]:
        """The questions that a click on the chart answers."""
        if wanted := self.wanted:
            return [wanted] if _on_chart(wanted) or _is_plotted(wanted) else []
        if self.sector:
            return []
        placed = [each for each in self.step.fields if _on_chart(each) or _is_plotted(each)]
        answered = [each for each in placed if each.name not in self.step.defaulted]
        if self.settled:
            return [each for each in answered[-1:] if _takes_more(each)]
        # A form with no verb, such as a set-up, may have a place to choose in every question.
        verbless = placed[:1] == self.step.fields[:1] and all(
            choice.option.place for each in placed for choice in _on_chart(each)
        )
        return placed if verbless else (answered or placed)[-1:]

    @property
    def plotting(self) -> dict[str, str] | None:
        """The question that takes a clicked position, with the text that goes before it."""
        for each in filter(_is_plotted, self.clickable):
            return {
                "field": each.name,
                "before": f"{each.value}, " if each.value and _takes_more(each) else "",
            }
        return None

    @property
    def sector(self) -> int:
        """How far out a sector may be dragged, if the order asks for a bearing, an arc and a range."""
        limits = {each.name: each.most for each in self.step.fields if isinstance(each, fields.Number)}
        return limits["range"] if limits.keys() >= {"bearing", "arc", "range"} and not self.settled else 0

    @property
    def offers(self) -> list[dict[str, Any]]:
        """The choices to highlight. Each one's value is its field's name and its own."""
        offers = []
        for field in self.clickable:
            chosen = {each.value for each in _chosen(field)}
            for choice in _on_chart(field):
                option = choice.option
                offer = {"label": option.label, "place": option.place, "counter": option.counter}
                more = {
                    "value": [field.name, choice.value],
                    "barred": choice.barred,
                    "chosen": choice.value in chosen,
                }
                offers.append({key: value for key, value in (offer | more).items() if value})
        return offers

    @property
    def in_hand(self) -> list[str]:
        """The keys of the counters that the order is about so far."""
        earlier = [] if self.settled else [each for each in self.step.fields if each not in self.clickable]
        return [
            choice.option.counter for each in earlier for choice in _chosen(each) if choice.option.counter
        ]

    @property
    def so_far(self) -> list[str]:
        """The labels of the picks that the person has made."""
        picks = [each for each in self.step.fields if isinstance(each, fields.Pick)]
        return [
            choice.option.label
            for each in picks
            if each.name not in self.step.defaulted
            for choice in _chosen(each)
        ]

    @property
    def _after_last_answer(self) -> list[AnyField]:
        answered = [at for at, each in enumerate(self.step.fields) if each.name not in self.step.defaulted]
        return self.step.fields[max(answered, default=-1) + 1 :]

    @property
    def options(self) -> list[AnyField]:
        """The questions after the last answer that stand at a default, and could be answered otherwise."""
        return [
            each
            for each in self._after_last_answer
            if not (isinstance(each, fields.Pick) and sum(not choice.barred for choice in each.choices) < 2)
        ]

    @property
    def next_field(self) -> AnyField | None:
        """What the panel brings into view: the question wanted, or else the one after the last answer."""
        return self.wanted or next(iter(self._after_last_answer or self.step.fields[-1:]), None)

    @property
    def warns(self) -> bool:
        return any(isinstance(each, Notice) for each in self.previews)

    @property
    def grid(self) -> fields.Rows | None:
        return next((each for each in self.step.fields if isinstance(each, fields.Rows)), None)

    @staticmethod
    def columns(grid: fields.Rows) -> dict[str, str]:
        """Each column's name and prompt. Rows need not all have every one."""
        return {cell.name: cell.prompt for row in grid.rows for cell in row.fields}


def compose(step: EditedStep, look: Look, panels: Sequence[Panel] = (), settled: bool = False) -> Composer:
    previews = [item for item in step.shown if not isinstance(item, Mark | Chart)]
    return Composer(step, previews, {} if settled else overlay(step.shown, Mark, look, panels), settled)


def marks_on(shown: Sequence[Any], kind: Any, backdrop: str) -> list[Any]:
    """The marks of one kind for a chart. A bare mark is for every chart, and a Chart's for its own."""
    own = [
        mark for item in shown if isinstance(item, Chart) and item.backdrop == backdrop for mark in item.marks
    ]
    return [item for item in (*shown, *own) if isinstance(item, kind)]


def overlay(shown: Sequence[Any], kind: Any, look: Look, panels: Sequence[Panel]) -> dict[str, str]:
    """The marks of one kind, drawn for each of the panels' charts."""
    drawn = {}
    for name in (panel.backdrop for panel in panels if isinstance(panel, Chart)):
        if look.system and (marks := marks_on(shown, kind, name)):
            drawn[name] = marks_svg(marks, look.system.backdrop(name), look.sides)
    return drawn


def grid_of(step: Step) -> fields.Rows:
    for field in step.fields:
        if isinstance(field, fields.Rows):
            return field
    raise Refusal("This order has no grid to fill in.")
