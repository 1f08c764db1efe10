"""The lines of a sheet, as the play screen shows them in the panel and on the chart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from flagplot.campaign.engine.guard import guarded
from flagplot.campaign.seats.drafts import DraftLine, Working
from flagplot.display import Chart, Notice, Panel, Route
from flagplot.kernel import Odds
from flagplot.kernel.forms.questions import PickQuestion, SeveralQuestion
from flagplot.kernel.forms.sheet import Line
from flagplot.kernel.words import percent
from flagplot.web.composing import marks_on


@dataclass
class SheetLine:
    """`defaults` says what the order does where its writer chose nothing. It names `counters`, by key."""

    id: str
    words: str
    by: str
    problem: str = ""
    defaults: list[str] = field(default_factory=list)
    counters: list[str] = field(default_factory=list)
    shown: list[Any] = field(default_factory=list)

    @property
    def sentences(self) -> list[str]:
        said = [item for item in self.shown if isinstance(item, str)]
        if any("%" in sentence for sentence in said):
            return said
        return said + [_in_words(item) for item in self.shown if isinstance(item, Odds)]

    @property
    def warnings(self) -> list[Notice]:
        return [item for item in self.shown if isinstance(item, Notice)]

    def on_chart(self, panels: Sequence[Panel]) -> dict[str, Any]:
        """What a chart needs to mark the line's counters, and to know a click on its arrows."""
        names = [panel.backdrop for panel in panels if isinstance(panel, Chart)]
        routes = {name: [route.through for route in marks_on(self.shown, Route, name)] for name in names}
        return {"id": self.id, "label": self.words, "counters": self.counters, "routes": routes}


def _in_words(odds: Odds) -> str:
    chances = sorted(odds.outcomes.items(), key=lambda outcome: -outcome[1])
    words = (f"{name.replace('-', ' ')} {percent(chance)}" for name, chance in chances if chance)
    return f"Odds as things stand: {', '.join(words)}."


def _standing(kept: DraftLine, line: Line) -> SheetLine:
    shown = SheetLine(kept.id, line.words, kept.by, shown=line.shown)
    for question, answer in line.ask.answered[1:]:
        if type(question) is PickQuestion and answer == question.default and len(question.among) > 1:
            shown.defaults.append(f"{question.topic}: {question.option(answer).label}.")
    for question, answer in line.ask.answered:
        if isinstance(question, PickQuestion):
            values = answer if isinstance(question, SeveralQuestion) else [answer]
            shown.counters += filter(None, (question.option(value).counter for value in values))
    return shown


@guarded
def sheet_lines(work: Working) -> Iterator[SheetLine]:
    standing = work.standing
    for at, kept in enumerate(work.paper.lines):
        if at in work.problems:
            yield SheetLine(kept.id, kept.text, kept.by, work.problems[at])
        else:
            yield _standing(kept, standing[kept.id])
