"""Restricted play: a bot held to a plan, such as "open strategy plan sea-power; only build"."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from flagplot.kernel import Ask, Bot, Draft, FlagplotError, Refusal, Request, Sheet, slug
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.forms.ask import Answered, draft_of
from flagplot.kernel.forms.questions import AmountsQuestion, NumberQuestion, PickQuestion, SeveralQuestion
from flagplot.kernel.forms.sheet import Line
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import quoted

VERB = "order"
NOTHING = "nothing"
_CLAUSES = ("open", "only", "never", "always", "repeat")
_TRIES = 8
_word = lru_cache(maxsize=256)(slug)


class Choice(NamedTuple):
    """A kind of order or, with a field and a value, one answer in it. A number's values are its two ends."""

    order: str
    field: str = ""
    value: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def kind_of(request: Request) -> str:
    return _word(request.kind)


def has_verb(answered: Answered) -> bool:
    return bool(answered) and answered[0][0].name == VERB and type(answered[0][0]) is PickQuestion


def order_of(request: Request, answered: Answered) -> str:
    """An order's name: its verb or, if its form has none, the kind of request that it answers."""
    return answered[0][1] if has_verb(answered) else kind_of(request)


def values_chosen(question: object, answer: Any) -> list[str]:
    if isinstance(question, SeveralQuestion | AmountsQuestion):
        return list(answer)
    if isinstance(question, NumberQuestion):
        return [end for end, at in {"least": question.least, "most": question.most}.items() if answer == at]
    return [answer] if isinstance(question, PickQuestion) else []


@dataclass(frozen=True)
class Plan:
    """What a bot is held to. `openings` has kinds of request, each with its order or "" for the bot's own.

    The other clauses hold for every request, except that `only` and `repeat` leave the openings alone.
    """

    openings: tuple[tuple[str, str], ...] = ()
    only: tuple[str, ...] | None = None
    never: Choice | None = None
    always: Choice | None = None
    repeat: Choice | None = None

    @property
    def text(self) -> str:
        clauses = [f"open {kind} {order}".strip() for kind, order in self.openings]
        if self.only is not None:
            clauses.append(f"only {', '.join(self.only) or NOTHING}")
        choices = {"never": self.never, "always": self.always, "repeat": self.repeat}
        return "; ".join([*clauses, *(f"{word} {choice}" for word, choice in choices.items() if choice)])

    @property
    def choices(self) -> list[Choice]:
        """Everything that it names."""
        orders = [*dict(self.openings), *(self.only or ())]
        return [*map(Choice, orders), *filter(None, [self.never, self.always, self.repeat])]


def split_plan(text: str) -> tuple[str, Plan] | None:
    """The bot and the plan in a text, if it has a plan.

    >>> bot, plan = split_plan("random; Never  sail mission raid")
    >>> bot, plan.never, split_plan("only nothing")[1].only, split_plan("random")
    ('random', Choice(order='sail', field='mission', value='raid'), (), None)
    """
    clauses = [clause.strip() for clause in text.split(";") if clause.strip()]
    named = not clauses or clauses[0].split()[0].lower() not in _CLAUSES
    bot = clauses.pop(0) if clauses and named else "standard"
    if not clauses:
        return None
    parts: dict[str, Any] = {"openings": ()}
    for clause in clauses:
        word, *rest = clause.split(maxsplit=3)
        if (word := word.lower()) in parts:
            raise FlagplotError(f"The plan says “{word}” twice. Keep one of them.")
        if word == "open" and rest:
            parts["openings"] += ((rest[0], " ".join(rest[1:])),)
        elif word == "only" and rest:
            names = " ".join(rest).replace(",", " ").split()
            parts[word] = tuple(name for name in names if name != NOTHING)
        elif word in _CLAUSES and (len(rest) == 3 or (len(rest) == 1 and word != "always")):
            parts[word] = Choice(*rest)
        else:
            raise FlagplotError(
                f"{quoted(clause)} is no part of a plan. Write: open REQUEST [ORDER]; only ORDER, ORDER; "
                "never ORDER [FIELD VALUE]; always ORDER FIELD VALUE; or repeat ORDER [FIELD VALUE]."
            )
    return bot, Plan(**parts)


class PlanBot:
    """Lets a bot write on a sheet that refuses what the plan forbids, so that it can try something else."""

    def __init__(self, plan: Plan, bot: Bot, system: AnySystem) -> None:
        self.plan, self.bot, self.form = plan, bot, system.form
        self.openings = dict(plan.openings)

    def play(self, sheet: Sheet[Any], rng: Random) -> None:
        plan, kind = self.plan, kind_of(sheet.request)
        opening = kind in self.openings
        if opening and self.openings[kind] and not sheet.add_text(self.openings[kind]):
            return
        if plan.never == Choice(kind) or (plan.only == () and not opening):
            return
        rough = Sheet(self._restricted_form(opening), sheet.view, sheet.request, sheet.scenario)
        # A bot that adds an order without asking whether it may is stopped there.
        with suppress(Refusal):
            if plan.repeat and not opening:
                _repeat(plan.repeat, rough, rng)
            else:
                self.bot.play(rough, rng)
        if plan.never and plan.never.field:
            try:
                rough.add_default()
            except Refusal:
                RandomBot().play(rough, rng)
        for line in rough.lines:
            if not (plan.always and _insist(plan.always, line, sheet, rng)):
                sheet.offer(line.draft)

    def _restricted_form(self, opening: bool) -> Callable[[Any, Request, Ask], Any]:
        never, only = self.plan.never, (self.plan.repeat.order,) if self.plan.repeat else self.plan.only

        def form(view: Any, request: Request, ask: Ask) -> Any:
            order = self.form(view, request, ask)
            name = order_of(request, ask.answered)
            if not (opening or only is None or name in only) or (never and _says(never, name, ask.answered)):
                raise Refusal("The plan forbids that.")
            return order

        return form


def _says(choice: Choice, order: str, answered: Answered) -> bool:
    return order == choice.order and (
        not choice.field
        or any(q.name == choice.field and choice.value in values_chosen(q, answer) for q, answer in answered)
    )


def _repeat(choice: Choice, sheet: Sheet[Any], rng: Random) -> None:
    """Give one order again and again, made up at random wherever the choice is silent."""
    request = sheet.request
    # Where orders come one at a time until the default is given, the turn has to end.
    if request.default and rng.randrange(_TRIES) == 0:
        return
    draft = {VERB: choice.order, choice.field: choice.value}
    misses = 0
    while misses < _TRIES and len(sheet.lines) < (max(_TRIES, request.usual) if request.sheet else 1):
        if not sheet.offer_random(rng, draft):
            misses += 1


def _insist(choice: Choice, line: Line, sheet: Sheet[Any], rng: Random) -> bool:
    """Write a line with one answer changed, keeping as much of the rest as the form allows."""
    answered = line.ask.answered
    if order_of(sheet.request, answered) != choice.order:
        return False
    for index, (question, answer) in enumerate(answered):
        if question.name == choice.field:
            for changed in _answers_with(choice.value, question, answer):
                start: Draft = draft_of(answered[:index]) | {choice.field: changed}
                later = [(q, a) for q, a in answered[index + 1 :] if a != getattr(q, "default", None)]
                if changed == answer:
                    return False
                if (
                    sheet.offer(start | draft_of(later))
                    or sheet.offer(start)
                    or sheet.offer_random(rng, start)
                ):
                    return True
    return False


def _answers_with(value: str, question: object, answer: Any) -> Iterator[Any]:
    if isinstance(question, SeveralQuestion):
        yield answer if value in answer else [value, *answer][: question.most]
    elif isinstance(question, PickQuestion):
        yield value
    elif isinstance(question, NumberQuestion):
        yield {"least": question.least, "most": question.most}.get(value, value)
    elif isinstance(question, AmountsQuestion) and (item := question.items.get(value)):
        amounts = {value: min(item.most, question.budget // item.cost) if item.cost > 0 else item.most}
        left = question.budget - amounts[value] * item.cost
        for key, amount in answer.items():
            if key != value and (cost := amount * question.items[key].cost) <= left:
                amounts[key], left = amount, left - cost
        yield amounts
