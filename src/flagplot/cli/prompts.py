"""Walking a form in the terminal, one question at a time."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import typer

from flagplot.campaign.seats.text_report import cited, odds_panels
from flagplot.cli.output import print_panels, printable, say
from flagplot.display import Cards, Facts, Grid, Notice, Prose
from flagplot.kernel import Ambiguous, Draft, Odds, Sheet
from flagplot.kernel.forms import fields
from flagplot.kernel.forms.fields import AnyField, Choice, Step
from flagplot.kernel.forms.names import named_option
from flagplot.kernel.forms.questions import pick_among
from flagplot.kernel.forms.sheet import BadLine
from flagplot.kernel.words import plain

_MOST_LISTED = 40
_BACK = "back"


class _StartAgain(Exception):
    pass


def _ask(prompt: str, default: object = None) -> str:
    shown = "" if default is None else str(default)
    typed: str = typer.prompt(printable(prompt), default=shown, show_default=bool(shown)).strip()
    if typed.casefold() == _BACK:
        raise _StartAgain
    return typed


def _list(choices: list[Choice]) -> None:
    for number, choice in enumerate(choices[:_MOST_LISTED], 1):
        option = choice.option
        cost = "" if option.cost is None else f"costs {option.cost}"
        remarks = "; ".join(filter(None, [cost, option.note, choice.barred and f"barred: {choice.barred}"]))
        say(f"  {number:>2}. {option.label}{f' ({remarks})' if remarks else ''}")
    if len(choices) > _MOST_LISTED:
        say(f"  ...and {len(choices) - _MOST_LISTED} more, which you can type by name.")


def _chosen(choices: list[Choice], typed: str) -> str:
    """A choice by its name or its number in the list. Anything else is left for the form to explain."""
    options = {choice.value: choice.option for choice in choices}
    with suppress(Ambiguous):
        if (named := named_option(pick_among(options), typed)) in options:
            return named
    numbers = {str(number): choice.value for number, choice in enumerate(choices, 1)}
    return numbers.get(typed, typed)


def _answer(field: AnyField) -> Any:
    prompt = cited(field.prompt, field.rule)
    default = None if field.problem else field.value
    match field:
        case fields.Pick():
            _list(field.choices)
            return _chosen(field.choices, _ask(prompt, default))
        case fields.Several():
            _list(field.choices)
            typed = _ask(f"{prompt}, with commas between", ", ".join(default or ()))
            return [
                _chosen(field.choices, each.strip())
                for each in typed.split(",")
                if plain(each) not in ("", "none")
            ]
        case fields.Number():
            return _ask(f"{prompt}, {field.least} to {field.most}", default)
        case fields.Amounts():
            say(f"{prompt}: up to {field.budget} in all.")
            return {
                key: _ask(f"  {item.label}, up to {item.most}, at {item.cost} each", 0)
                for key, item in field.items.items()
            }
        case _:
            return _ask(prompt, default)


def _walk(step_of: Callable[[], list[AnyField]], draft: Draft) -> None:
    """Ask each field once, and again for as long as its answer is refused."""
    asked: set[str] = set()
    while field := next((f for f in step_of() if f.name not in asked or f.problem or f.value is None), None):
        if field.problem:
            say(field.problem)
        if isinstance(field, fields.Rows):
            _fill_grid(step_of, field.name, draft.setdefault(field.name, {}))
        else:
            draft[field.name] = _answer(field)
        asked.add(field.name)


def _fill_grid(step_of: Callable[[], list[AnyField]], name: str, answers: dict[str, Draft]) -> None:
    def rows() -> dict[str, fields.Row]:
        grid = next(each for each in step_of() if each.name == name and isinstance(each, fields.Rows))
        return {row.key: row for row in grid.rows}

    while True:
        now = rows()
        open_rows = [
            key for key, row in now.items() if row.problem or any(f.value is None for f in row.fields)
        ]
        if open_rows:
            key = open_rows[0]
            say(now[key].label, *filter(None, [now[key].problem]))
        else:
            for number, row in enumerate(now.values(), 1):
                say(f"  {number:>2}. {row.label}: {', '.join(f'{f.name} {f.value}' for f in row.fields)}")
            typed = _ask("A row to change, or Enter if all are right")
            if not typed:
                return
            key = _chosen([Choice(row.key, fields.Option(row.label)) for row in now.values()], typed)
        if key in now:
            _walk(lambda key=key: rows()[key].fields, answers.setdefault(key, {}))  # type: ignore[misc]


def _preview(step: Step) -> None:
    for item in step.shown:
        if isinstance(item, str):
            say(item)
        elif isinstance(item, Odds):
            print_panels(odds_panels(item))
        elif isinstance(item, Notice | Prose | Facts | Grid | Cards):
            print_panels([item])


def prompt_order(step: Callable[[Draft], Step]) -> Draft | None:
    """One order, or None if the reader thought better of it."""
    draft: Draft = {}
    try:
        _walk(lambda: step(draft).fields, draft)
    except _StartAgain:
        return None
    last = step(draft)
    _preview(last)
    if not last.ready:
        say(last.problem)
        return None
    return (
        last.draft if typer.confirm(printable(f"Order: {last.text or 'no change'}"), default=True) else None
    )


def prompt_sheet(sheet: Sheet[Any]) -> list[BadLine]:
    request = sheet.request
    say(cited(request.title, request.rule), *filter(None, [request.advice]))
    say(f"Type “{_BACK}” to start an order again, or press Ctrl-C to leave with nothing sent.")
    while not sheet.complete or (request.sheet and typer.confirm("Write an order?", default=not sheet.lines)):
        if (draft := prompt_order(sheet.step)) is not None:
            sheet.add(draft)
    return []
