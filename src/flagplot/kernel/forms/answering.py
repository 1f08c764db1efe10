"""Three ways to answer a form: from a whole order, at random, and from a person's draft."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from flagplot.kernel.errors import Malformed, Refusal
from flagplot.kernel.forms import fields
from flagplot.kernel.forms.ask import Above, Ask, R, RowsQuestion
from flagplot.kernel.forms.fields import AnyField, Draft
from flagplot.kernel.forms.names import named_option
from flagplot.kernel.forms.questions import PickQuestion, Question
from flagplot.kernel.words import nearest, quoted


def _given(draft: Draft, question: Question) -> Any:
    """The answer in a draft, or else the default. A blank box is no answer."""
    answer = draft.get(question.name)
    return question.default if answer is None or answer == "" else answer


def _rows_given(draft: Draft, question: RowsQuestion) -> dict[str, Draft]:
    rows = draft.get(question.name) or {}
    if not isinstance(rows, dict) or not all(isinstance(row, dict) for row in rows.values()):
        raise Malformed(f"{question.prompt}: give the answers row by row.", question.rule)
    return rows


class Given(Ask):
    """Checks a whole order. With `complete`, whatever is missing gets its plainest legal answer."""

    def __init__(self, above: Above, draft: Draft, complete: bool = False) -> None:
        super().__init__(above)
        self.draft, self.complete = draft, complete

    def _answer(self, question: Question) -> Any:
        answer = _given(self.draft, question)
        if answer is not None:
            return question.check(answer)
        if self.complete:
            return question.first()
        raise Malformed(f"{question.topic}: this is missing.", question.rule)

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        rows = _rows_given(self.draft, question)
        for key in rows:
            question.picker().check(key)
        return {key: Given(self._above, rows.get(key, {}), self.complete) for key in question.keys}

    def finish(self) -> None:
        asked = [question.name for question, _ in self.answered]
        for name in self.draft:
            if name not in asked:
                raise Malformed(f"This order has no part called {quoted(name)}. {nearest(str(name), asked)}")


class AtRandom(Ask):
    """Makes up whatever `draft` leaves open."""

    def __init__(self, above: Above, rng: Random, draft: Draft, rash: bool) -> None:
        super().__init__(above)
        self.rng, self.draft, self.rash = rng, draft, rash

    def _answer(self, question: Question) -> Any:
        if question.name in self.draft:
            return question.check(self.draft[question.name])
        return question.random(self.rng)

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        rows = _rows_given(self.draft, question)
        return {key: AtRandom(self._above, self.rng, rows.get(key, {}), self.rash) for key in question.keys}

    def reckless(self) -> None:
        if not self.rash:
            raise Refusal("A careful bot does not give this order.")


class Wanting(Exception):
    """The form has reached a field with no good answer."""


class Drafting(Ask):
    """Goes as far as a draft allows, and describes each field on the way.

    Once past the field just `changed`, a pick that no longer fits is dropped instead of refused.
    """

    def __init__(self, above: Above, draft: Draft, changed: str = "", past: bool = False) -> None:
        super().__init__(above)
        self.draft, self.changed, self.past = draft, changed, past
        self.fields: list[AnyField] = []

    def _answer(self, question: Question) -> Any:
        answer, problem = _given(self.draft, question), ""
        try:
            if isinstance(answer, str) and isinstance(question, PickQuestion):
                answer = named_option(question, answer)
            answer = answer if answer is None else question.check(answer)
        except Refusal as refusal:
            if self.past and isinstance(question, PickQuestion) and answer != question.default:
                self.draft = {**self.draft, question.name: None}
                return self._answer(question)
            problem = str(refusal)
        self.past = self.past or question.name == self.changed
        self.fields.append(
            question.field(
                name=question.name, prompt=question.prompt, rule=question.rule, value=answer, problem=problem
            )
        )
        if answer is None or problem:
            raise Wanting(problem)
        return answer

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        rows = _rows_given(self.draft, question)
        return {key: Drafting(self._above, rows.get(key, {}), past=self.past) for key in question.keys}

    def _fill_rows(
        self, question: RowsQuestion, asks: Mapping[str, Ask], row: Callable[[str, Ask], R]
    ) -> dict[str, R]:
        """Every row is shown, however many are unfinished, so that a grid can be filled in any order."""
        results, shown, problems = {}, [], []
        for key, ask in asks.items():
            assert isinstance(ask, Drafting)
            ask.claims, ask.previews = self.claims, self.previews
            problem = ""
            try:
                results[key] = row(key, ask)
            except (Wanting, Refusal) as stop:
                if problem := str(stop):
                    problems.append(f"{question.keys[key]}: {problem}")
            shown.append(fields.Row(key, question.keys[key], ask.fields, problem))
        self.fields.append(
            fields.Rows(
                name=question.name,
                prompt=question.prompt,
                rule=question.rule,
                value={each.key: {cell.name: cell.value for cell in each.fields} for each in shown},
                problem="",
                rows=shown,
            )
        )
        if len(results) < len(asks):
            raise Wanting(problems[0] if problems else "")
        return results
