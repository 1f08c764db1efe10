"""How a form asks. A form is an ordinary function that calls an `Ask` and returns an order.

It is run again from the top whenever a draft changes, so it must have no side effects. It refuses
an order by raising `Refusal`. Field names are part of the order's text form, so choose them to read
well: `move unit guards-1 to E4`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from itertools import filterfalse
from typing import Any, TypeVar

from msgspec import Struct

from flagplot.kernel.errors import Refusal
from flagplot.kernel.forms.fields import Draft, Item, Plot
from flagplot.kernel.forms.questions import (
    AmountsQuestion,
    Bar,
    Describe,
    NumberQuestion,
    PickQuestion,
    Question,
    SeveralQuestion,
    TextQuestion,
    pick_among,
)

R = TypeVar("R")
H = TypeVar("H", bound=Hashable)


class RowsQuestion(Struct):
    name: str
    prompt: str
    rule: str
    keys: Mapping[str, str]

    def picker(self) -> PickQuestion:
        return pick_among(self.keys, self.name, self.prompt, self.rule)


# Each question asked, with its answer. The answer to rows is such a list for each row.
Answered = list[tuple[Question | RowsQuestion, Any]]


def draft_of(answered: Answered) -> Draft:
    return {
        question.name: {key: draft_of(row) for key, row in answer.items()}
        if isinstance(question, RowsQuestion)
        else answer
        for question, answer in answered
    }


class Above(Struct):
    """What the lines above this one on a sheet have ordered and claimed."""

    orders: list[Any] = []
    claims: dict[Hashable, int] = {}


class Asked(Struct):
    """What is kept of an `Ask` once its form has stopped."""

    answered: Answered
    claims: list[tuple[Hashable, int]]
    previews: list[Callable[[], Iterable[Any]]]


class Ask(ABC):
    """Puts a form's questions to someone: a person, a bot, a line of text or a stored order."""

    def __init__(self, above: Above) -> None:
        self._above = above
        self.answered: Answered = []
        self.claims: list[tuple[Hashable, int]] = []
        self.previews: list[Callable[[], Iterable[Any]]] = []

    def pick(
        self,
        name: str,
        prompt: str,
        among: Collection[str],
        *,
        describe: Describe | None = None,
        bar: Bar | None = None,
        unlisted: Bar | None = None,
        default: str | None = None,
        often: Sequence[str] = (),
        rule: str = "",
    ) -> str:
        """One of `among`, whose values are words fit for an order's text.

        `among` may map them to labels or Options. Otherwise `describe` gives those, and is called
        only for a person. `bar` gives the Refusal of an option that is shown but not allowed.
        `unlisted` may explain something typed that is not among them, such as a hex too far away.
        Random play tries `often`, in which values may repeat, before the rest.
        """
        # Nearly every question is a pick, so it is worth sparing the call to `_put`.
        question = PickQuestion(name, prompt, rule, default, among, describe, bar, unlisted, often)
        answer: str = self._answer(question)
        self.answered.append((question, answer))
        return answer

    def several(
        self,
        name: str,
        prompt: str,
        among: Collection[str],
        *,
        least: int = 0,
        most: int | None = None,
        describe: Describe | None = None,
        bar: Bar | None = None,
        unlisted: Bar | None = None,
        default: list[str] | None = None,
        rule: str = "",
    ) -> list[str]:
        """Different options of a pick, in the order chosen."""
        if default is None and not least:
            default = []
        limit = len(among) if most is None else most
        answer: list[str] = self._put(
            SeveralQuestion(name, prompt, rule, default, among, describe, bar, unlisted, (), least, limit)
        )
        return answer

    def number(
        self, name: str, prompt: str, least: int, most: int, *, default: int | None = None, rule: str = ""
    ) -> int:
        answer: int = self._put(NumberQuestion(name, prompt, rule, default, least, most))
        return answer

    def amounts(
        self, name: str, prompt: str, items: Mapping[str, Item], budget: int, *, rule: str = ""
    ) -> dict[str, int]:
        """How many of each item, within a budget. Items with none are left out."""
        answer: dict[str, int] = self._put(AmountsQuestion(name, prompt, rule, {}, items, budget))
        return answer

    def text(
        self,
        name: str,
        prompt: str,
        most: int,
        *,
        default: str | None = None,
        often: Sequence[str] = (),
        plot: Plot = "",
        rule: str = "",
    ) -> str:
        """One line of at most `most` characters, as a person would count them.

        Random play answers from `often`. With `plot`, the text is positions that can be clicked on the chart.
        """
        answer: str = self._put(TextQuestion(name, prompt, rule, default, most, often, plot))
        return answer

    def rows(
        self,
        name: str,
        prompt: str,
        keys: Mapping[str, str],
        row: Callable[[str, "Ask"], R],
        *,
        rule: str = "",
    ) -> dict[str, R]:
        """A grid. `keys` maps each row's key to its label, and `row(key, ask)` is a row's own form.

        A row has picks, numbers and text only.
        """
        question = RowsQuestion(name, prompt, rule, keys)
        asks = self._row_asks(question)
        results = self._fill_rows(question, asks, row)
        self.answered.append((question, {key: ask.answered for key, ask in asks.items()}))
        return results

    @property
    def earlier(self) -> list[Any]:
        """The orders on the lines above this one."""
        return self._above.orders

    def claimed(self, what: Hashable) -> int:
        """How much of something, such as a unit or a budget, the lines above have claimed."""
        return self._above.claims.get(what, 0)

    def unclaimed(self, things: Iterable[H]) -> list[H]:
        """Those of some things that the lines above have not claimed. Much faster than asking of each."""
        return list(filterfalse(self._above.claims.get, things))

    def claim(self, what: Hashable, amount: int = 1) -> None:
        """Claim something against the lines below, should this line be accepted."""
        self.claims.append((what, amount))

    def show(self, preview: Callable[[], Iterable[Any]]) -> None:
        """Offer a person sentences, Notices, panels, Odds or chart marks about the order so far.

        `preview` is called only for a person, after the form has stopped. A finished line's Routes stay
        on the chart as its pending order.
        """
        self.previews.append(preview)

    def reckless(self) -> None:  # noqa: B027
        """Mark this order as one, like scuttling, that the `random` bot never gives."""

    def finish(self) -> None:  # noqa: B027
        """Refuse anything given that the form never asked for."""

    def explain(self, refusal: Refusal) -> Refusal:
        """The refusal that best says what is wrong."""
        return refusal

    def release(self) -> Asked:
        """Give up what was asked. A form's closures refer to this Ask, and cycles are slow to collect."""
        asked = Asked(self.answered, self.claims, self.previews)
        self.answered, self.previews = [], []
        for question, _ in asked.answered:
            if isinstance(question, PickQuestion):
                question.bar = question.unlisted = None
        return asked

    def _put(self, question: Question) -> Any:
        answer = self._answer(question)
        self.answered.append((question, answer))
        return answer

    def _fill_rows(
        self, question: RowsQuestion, asks: Mapping[str, "Ask"], row: Callable[[str, "Ask"], R]
    ) -> dict[str, R]:
        results = {}
        for key, ask in asks.items():
            ask.claims, ask.previews = self.claims, self.previews
            try:
                results[key] = row(key, ask)
                ask.finish()
            except Refusal as refusal:
                raise type(refusal)(f"{question.keys[key]}: {refusal.reason}", refusal.rule) from None
        return results

    @abstractmethod
    def _answer(self, question: Question) -> Any: ...

    @abstractmethod
    def _row_asks(self, question: RowsQuestion) -> Mapping[str, "Ask"]: ...
