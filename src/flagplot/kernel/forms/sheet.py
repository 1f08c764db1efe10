"""A seat's answer to a request: the lines it has written, each checked by the form."""

from collections.abc import Callable, Container, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from flagplot.kernel.errors import Refusal
from flagplot.kernel.forms.answering import AtRandom, Drafting, Given, Wanting
from flagplot.kernel.forms.ask import Above, Ask, Asked, draft_of
from flagplot.kernel.forms.fields import Draft, Step
from flagplot.kernel.forms.writing import PASS, write_order

V = TypeVar("V")
MOST_LINES = 5000


class Request(Struct, frozen=True):
    """What is wanted of a seat. The seat sees all of it.

    A request takes one order, or with `sheet` any number. A sheet's default is no orders. A single
    order's is `default`, with the plainest legal answer wherever that is silent. `usual` is about how
    many lines a full sheet has, for random play. With `orders_stand`, an empty sheet lets earlier
    orders run on, and pages offer it as the ordinary thing.

    A batch waits for all its requests, unless they have a `party`. Then each party's are resolved as soon
    as they are all in, so `resolve` may be given some parties' orders and not others'.
    """

    seat: str
    kind: str
    title: str
    rule: str = ""
    sheet: bool = False
    usual: int = 3
    default: Draft = {}
    advice: str = ""
    party: str = ""
    orders_stand: bool = False


class BadLine(Struct, frozen=True):
    number: int
    text: str
    problem: str
    refusal: Refusal


def due(requests: Sequence[Request], given: Container[str]) -> list[Request]:
    """The requests that can be resolved, now that some seats have given their orders."""
    waiting = {request.party for request in requests if request.seat not in given}
    if waiting and not all(request.party for request in requests):
        return []
    return [request for request in requests if request.party not in waiting]


class Line(Struct):
    """An accepted order, with the asking that produced it."""

    order: Any
    ask: Asked

    @property
    def draft(self) -> Draft:
        return draft_of(self.ask.answered)

    @property
    def text(self) -> str:
        return write_order(self.ask.answered) or PASS

    @property
    def words(self) -> str:
        return write_order(self.ask.answered, labels=True) or "No change"

    @property
    def shown(self) -> list[Any]:
        return _shown(self.ask)


def _shown(ask: Ask | Asked) -> list[Any]:
    return [item for preview in ask.previews for item in preview()]


class Sheet(Generic[V]):
    """All that a person or a bot needs to answer a request, and nothing that the seat may not know."""

    def __init__(
        self, form: Callable[[V, Request, Ask], Any], view: V, request: Request, scenario: Any
    ) -> None:
        self._form = form
        self.view, self.request, self.scenario = view, request, scenario
        self.lines: list[Line] = []
        self._above = Above()

    @property
    def orders(self) -> list[Any]:
        return self._above.orders

    @property
    def complete(self) -> bool:
        return self.request.sheet or bool(self.lines)

    def _write(self, ask: Ask) -> None:
        if len(self.lines) >= (MOST_LINES if self.request.sheet else 1):
            raise Refusal(
                f"A sheet holds at most {MOST_LINES:,} orders."
                if self.request.sheet
                else "One order is enough."
            )
        try:
            order = self._form(self.view, self.request, ask)
            ask.finish()
        except Refusal as refusal:
            raise ask.explain(refusal) from None
        finally:
            asked = ask.release()
        self.lines.append(Line(order, asked))
        self._above.orders.append(order)
        claims = self._above.claims
        for what, amount in ask.claims:
            claims[what] = claims.get(what, 0) + amount

    # `TextReader` uses these two, and `_write`, to try out where each order ends.
    def _run_form(self, ask: Ask) -> Any:
        return self._form(self.view, self.request, ask)

    def _remove_last(self) -> None:
        """Take off the last line, and give back what it claimed."""
        line = self.lines.pop()
        self._above.orders.pop()
        for what, amount in line.ask.claims:
            self._above.claims[what] -= amount

    def _attempt(self, ask: Ask) -> bool:
        try:
            self._write(ask)
        except Refusal as refusal:
            # A frame that names the refusal makes a cycle with its traceback, and that holds the whole view.
            refusal.__traceback__ = None
            return False
        return True

    def add(self, draft: Draft) -> None:
        """Add an order, or raise the Refusal and change nothing."""
        self._write(Given(self._above, draft))

    def offer(self, draft: Draft) -> bool:
        """Add an order if it is legal, and say whether it was."""
        return self._attempt(Given(self._above, draft))

    def offer_random(self, rng: Random, draft: Draft | None = None, *, rash: bool = False) -> bool:
        """Try one order, made up wherever `draft` is silent. Only a `rash` one may be reckless."""
        return self._attempt(AtRandom(self._above, rng, draft or {}, rash))

    def add_default(self) -> None:
        if not self.complete:
            self._write(Given(self._above, self.request.default, complete=True))

    def add_text(self, text: str) -> list[BadLine]:
        """Add the good orders in a text, and say what is wrong with the others. "pass" is the default."""
        # Its patterns are slow to compile, and bots and odds never need them.
        from flagplot.kernel.forms.text_orders import TextReader

        return TextReader(self, text).read()

    def step(self, draft: Draft, changed: str = "") -> Step:
        """Walk the form as far as a draft of the next line goes."""
        return self._walk(Drafting(self._above, draft, changed))

    def _walk(self, ask: Drafting) -> Step:
        problem, ready = "", False
        try:
            self._run_form(ask)
            ready = True
        except (Wanting, Refusal) as stop:
            problem = str(stop)
        kept = {field.name: field.value for field in ask.fields if field.value is not None}
        return Step(ask.fields, kept, ready, problem, _shown(ask), write_order(ask.answered) if ready else "")
