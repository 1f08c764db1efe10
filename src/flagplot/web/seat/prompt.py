"""The one line that says what to do now."""

from dataclasses import dataclass

from flagplot.campaign.seats.access import Briefing, SeatAccess
from flagplot.kernel import UMPIRE, listed
from flagplot.kernel.forms import fields
from flagplot.web.composing import Composer
from flagplot.web.seat.order_editor import Writing

_MOST_NAMES = 4


@dataclass(frozen=True)
class Prompt:
    """`needs_panel` says that the next thing to do, or to weigh, is in the panel and not on the chart."""

    title: str
    text: str
    rule: str = ""
    needs_panel: bool = False
    problem: bool = False


def _waiting(access: SeatAccess) -> str:
    if names := access.waiting_for():
        more = [f"{len(names) - _MOST_NAMES + 1} others"] if len(names) > _MOST_NAMES else []
        return f"Waiting for {listed([*names[: _MOST_NAMES - len(more)], *more])}."
    about = access.about
    others = [seat.name for seat in about.seats if seat.side and seat.id != access.id]
    players = others[0] if len(others) == 1 else "the other players"
    return f"Waiting for {players}{' or the umpire' if about.umpired and access.id != UMPIRE else ''}."


def idle_prompt(access: SeatAccess, briefing: Briefing, unplayable: str, on_the_table: str) -> Prompt:
    """For a seat that has no order to write. `on_the_table` is what it has to do away from the screen."""
    if briefing.outcome:
        return Prompt("The campaign is over", briefing.outcome.text, needs_panel=True)
    if briefing.roll:
        return Prompt(
            "A roll is wanted", f"{briefing.roll.title}, on a {briefing.roll.die}.", needs_panel=True
        )
    if briefing.request and unplayable:
        return Prompt(briefing.request.title, unplayable, problem=True)
    if briefing.request:
        return Prompt("Your orders are in", "The dice are being rolled.")
    if on_the_table:
        return Prompt(on_the_table.removesuffix("."), _waiting(access), needs_panel=True)
    title = "Nothing is wanted of you just now" if briefing.seat.side else "The players are giving orders"
    return Prompt(title, _waiting(access))


def order_prompt(
    access: SeatAccess,
    briefing: Briefing,
    writing: Writing,
    composer: Composer,
    *,
    unsent: bool,
    counters: bool,
) -> Prompt:
    """`counters` says whether the chart has any that a click would start an order for."""
    request = briefing.request
    assert request
    title = " · ".join(composer.so_far[:3]) if composer.begun and counters else ""
    title, rule = (title, "") if title else (request.title, request.rule)
    if writing.why_not:
        return Prompt(title, writing.why_not, problem=True)
    if composer.step.problem:
        return Prompt(title, composer.step.problem, needs_panel=True, problem=True)
    if briefing.sealed is not None and not unsent and not (request.sheet and composer.begun):
        return Prompt(
            request.title, f"{'Sent' if briefing.sealed else 'You have passed'}. {_waiting(access)}"
        )
    if not composer.begun and counters:
        if writing.just_added or (request.sheet and unsent):
            return Prompt(title, "Click another counter, or send the sheet.", rule)
        otherwise = "carry on" if request.orders_stand else "choose under Orders"
        return Prompt(title, f"Click one of your counters, or {otherwise}.", rule)
    text, needs_panel = _next_step(request.sheet, writing, composer)
    return Prompt(title, text, rule, needs_panel)


def _next_step(is_sheet: bool, writing: Writing, composer: Composer) -> tuple[str, bool]:
    if wanted := composer.wanted:
        if not composer.begun and not composer.clickable:
            return "Make your choice under Orders.", True
        asked = wanted.prompt if wanted.prompt.endswith("?") else f"{wanted.prompt.rstrip(':.')}:"
        # The title has the order's name already.
        repeats = any(label.startswith(wanted.prompt) for label in composer.so_far[-1:])
        if not composer.clickable and repeats:
            return "Make your choice under Orders.", True
        if not composer.clickable:
            return f"{asked} {'Answer' if asked.endswith('?') else 'answer'} under Orders.", True
        if composer.plotting:
            return f"{asked} click on the chart.", False
        thing = "counter" if all("counter" in offer for offer in composer.offers) else "place"
        if len(asked) <= 3 or repeats:
            return f"Now click a highlighted {thing}.", False
        return f"{asked} {'Click' if asked.endswith('?') else 'click'} a highlighted {thing}.", False
    if not composer.step.ready:
        return "Fill in the grid under Orders.", True
    if composer.sector:
        return "Drag across the chart to sweep out the sector, or click its middle.", False
    if composer.plotting and writing.settled:
        return "On the sheet. Click a further waypoint, or another counter.", composer.warns
    to_weigh = bool(composer.options) or not all(isinstance(each, str) for each in composer.previews)
    if writing.settled:
        adding = any(isinstance(each, fields.Several) for each in composer.clickable)
        now = "Click a highlighted counter to add it" if adding else "Check its options"
        return f"On the sheet. {now}, or go on to the next.", to_weigh
    if writing.line:
        return (
            "Click another highlighted place, or change it under Orders."
            if composer.clickable
            else "Change it under Orders.",
            True,
        )
    return f"Check the order, then {'add it to the sheet' if is_sheet else 'send it'}.", True
