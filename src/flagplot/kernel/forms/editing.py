"""A form walked for somebody who is editing it on a page, where a slip must cost nothing else."""

from collections.abc import Iterable, Mapping
from typing import Any

from flagplot.kernel.errors import Refusal
from flagplot.kernel.forms.answering import Drafting, Wanting
from flagplot.kernel.forms.ask import Above, Answered, Ask, RowsQuestion
from flagplot.kernel.forms.fields import Draft, Step
from flagplot.kernel.forms.questions import PickQuestion, Question
from flagplot.kernel.forms.sheet import Sheet


class EditedStep(Step, frozen=True):
    """`defaulted` names the fields that stand at a default because the person has not answered them."""

    defaulted: tuple[str, ...] = ()

    @property
    def chosen(self) -> Draft:
        return {name: value for name, value in self.draft.items() if name not in self.defaulted}


class _Editing(Drafting):
    """Marks a mistyped box and goes on with a stand-in, so that the boxes after it stay on the page."""

    def __init__(self, above: Above, draft: Draft, changed: str, slips: list[str], row: str = "") -> None:
        super().__init__(above, draft, changed)
        self.slips, self.row = slips, row
        self.questions: dict[str, Question] = {}

    def _answer(self, question: Question) -> Any:
        self.questions[question.name] = question
        # A pick is not dropped for the sake of a stand-in.
        self.past = self.past and not self.slips
        try:
            return super()._answer(question)
        except Wanting as stop:
            # What follows an order's own pick depends on it too much to guess.
            if not str(stop) or (isinstance(question, PickQuestion) and not self.row):
                raise
            self.slips.append(f"{self.row}: {stop}" if self.row else str(stop))
            return question.first() if question.default is None else question.default

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        rows = {
            key: ask.draft for key, ask in super()._row_asks(question).items() if isinstance(ask, Drafting)
        }
        return {
            key: _Editing(self._above, row, "", self.slips, question.keys[key]) for key, row in rows.items()
        }


def edited_step(sheet: Sheet[Any], draft: Draft, changed: str = "") -> EditedStep:
    """As `Sheet.step`, but it goes past mistyped boxes, and tells answers from defaults."""
    ask = _Editing(sheet._above, draft, changed, [])
    step = sheet._walk(ask)
    unanswered = (name for name in step.draft if name in ask.questions and ask.draft.get(name) in (None, ""))
    defaulted = tuple(name for name in unanswered if step.draft[name] == ask.questions[name].default)
    if ask.slips:
        return EditedStep(step.fields, step.draft, False, ask.slips[0], [], "", defaulted)
    return EditedStep(step.fields, step.draft, step.ready, step.problem, step.shown, step.text, defaulted)


def why_unlisted(sheet: Sheet[Any], draft: Draft, name: str, values: Iterable[str]) -> str:
    """The form's own reason why a pick does not offer one of some values, if it has any."""
    ask = _Editing(sheet._above, draft, "", [])
    sheet._walk(ask)
    question = ask.questions.get(name)
    if not isinstance(question, PickQuestion) or not question.unlisted:
        return ""
    refusals: Iterable[Refusal | None] = (
        question.unlisted(value) for value in values if value not in question.among
    )
    return str(next(filter(None, refusals), ""))


def chosen_in(answered: Answered) -> Draft:
    """A finished order less its defaults, which can then follow a change above them."""
    chosen: Draft = {}
    for question, answer in answered:
        if isinstance(question, RowsQuestion):
            chosen[question.name] = {key: cells for key, row in answer.items() if (cells := chosen_in(row))}
        elif answer != question.default:
            chosen[question.name] = answer
    return chosen
