"""Commands for the umpire. The terminal has these powers because it has the file."""

import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

import typer

from flagplot.cli.acting import Words, order_text, run_bots_and_notify, umpiring
from flagplot.cli.output import File, Json, print_json, print_table, say
from flagplot.kernel import UMPIRE

Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. It goes on the record.")]
Tell = Annotated[
    list[str] | None, typer.Option(metavar="WHO", help="A side or a seat to tell. By default, everyone.")
]
EntryNumber = Annotated[
    int, typer.Argument(metavar="ENTRY", help="An entry's number, from `flagplot entries`.")
]


def entries(
    file: File,
    last: Annotated[int, typer.Option(min=1, metavar="N", help="How many of the latest to list.")] = 40,
    as_json: Json = False,
) -> None:
    """List the journal's entries, with everybody's secrets."""
    from flagplot.campaign import Campaign
    from flagplot.campaign.seats.journal_summary import summaries

    with Campaign.open(file) as campaign:
        end = len(campaign.journal)
        found = summaries(campaign, max(1, end - last + 1), end)
    if as_json:
        print_json({"entries": found})
    else:
        rows = [
            (each.number, "\n".join([f"[rewound] {each.text}" if each.struck else each.text, *each.lines]))
            for each in found
        ]
        print_table(["Entry", "What happened"], rows)


def rewind(
    file: File,
    entry: Annotated[
        str,
        typer.Argument(metavar="ENTRY|TURN", help="An entry's number, or a turn's name such as “Turn 3”."),
    ],
    reason: Reason,
    new_dice: Annotated[bool, typer.Option("--new-dice", help="Roll afresh from there on.")] = False,
) -> None:
    """Go back to just after an entry, or to the start of a turn with its orders given back as drafts."""
    from flagplot.campaign import Campaign, rewind
    from flagplot.campaign.engine.turns import turn_named

    with Campaign.open(file) as campaign:
        by_number = re.fullmatch(r"\s*[-+]?[0-9]{1,99}\s*", entry)
        number = int(entry) if by_number else turn_named(campaign, entry).start
        rewind(campaign, number, reason, new_dice=new_dice, give_back=not by_number)
        say(f"Back at entry {number}: {campaign.play.dates[UMPIRE]}.")
        run_bots_and_notify(campaign, file)


def correct(
    file: File,
    entry: EntryNumber,
    reason: Reason,
    words: Words = None,
    stop: Annotated[bool, typer.Option("--stop", help="Stop where a player is asked something new.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask after the preview.")] = False,
) -> None:
    """Replace an old entry's orders or real roll, and keep every later order and roll that still stands."""
    from flagplot.campaign import Campaign
    from flagplot.campaign.engine import correction
    from flagplot.campaign.engine.differences import differences
    from flagplot.campaign.seats.access import refusal_of
    from flagplot.campaign.storage.records import Throw
    from flagplot.cli.prompts import prompt_sheet

    with Campaign.open(file) as campaign:
        seen = len(campaign.journal)
        if isinstance(campaign.journal.entry(entry).action, Throw):
            face = order_text(words) if words else typer.prompt("What really came up")
            make = partial(
                correction.correct_roll, number=entry, typed=face, reason=reason, defaults=not stop
            )
        else:
            sheet = correction.correction_form(campaign, entry)
            if bad := sheet.add_text(order_text(words)) if words else prompt_sheet(sheet):
                raise refusal_of(bad)
            orders = [line.draft for line in sheet.lines]
            make = partial(correction.correct, number=entry, orders=orders, reason=reason, defaults=not stop)
        with campaign.fork() as trial:
            preview = make(trial)
            say(
                *differences(trial, campaign.position, trial.position, UMPIRE),
                *(f"Falls: {each}" for each in preview.fallen),
                *(f"Gets its default: {each}" for each in preview.defaulted),
                preview.summary,
            )
        if yes or typer.confirm("Make the correction?", abort=True):
            make(campaign, seen=seen)
            say(f"Corrected. It is {campaign.play.dates[UMPIRE]}.")
            run_bots_and_notify(campaign, file)


def force(
    file: File,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what it would do, and do nothing.")] = False,
) -> None:
    """Resolve the turn now, with drafts or defaults for those who have not ordered."""
    with umpiring(file) as umpire:
        batch, forecast = umpire.batch_token, umpire.forecast()
        for each in forecast.late:
            gives = "; ".join(each.words) or "no orders"
            say(f"{each.seat.name}, {'from the draft' if each.from_draft else 'by default'}: {gives}")
            for line in each.left_out:
                say(f"  Left out: {line}")
        if forecast.outcome:
            say(f"This ends the campaign. {forecast.outcome.text}")
        if dry_run:
            raise typer.Exit
        if forecast.outcome and sys.stdin.isatty():
            typer.confirm("Resolve the turn?", abort=True)
        umpire.force(batch)


def override(
    file: File,
    name: Annotated[str, typer.Argument(help="Which override. Without it, they are listed.")] = "",
    words: Words = None,
    reason: Reason = "",
    tell: Tell = None,
) -> None:
    """Grant, move or change something outside the rules."""
    from flagplot.campaign import Campaign
    from flagplot.campaign.seats.lookup import checked_reason
    from flagplot.cli.prompts import prompt_order

    if not name:
        with Campaign.open(file) as campaign:
            print_table(
                ["Name", "Override"], [(each.name, each.title) for each in campaign.ready().overrides()]
            )
        return
    with umpiring(file) as umpire:
        sheet = umpire.override_form(name)
        checked_reason(reason, "Give a --reason")
        if words and (bad := sheet.add_text(order_text(words))):
            raise bad[0].refusal
        draft = sheet.lines[0].draft if words else None
        while draft is None:
            draft = prompt_order(lambda draft: umpire.override_form(name).step(draft))
        umpire.override(name, draft, reason, tell or ["everyone"])


def announce(
    file: File, text: Annotated[str, typer.Argument(help="What to say.")], tell: Tell = None
) -> None:
    """Put an announcement in some seats' logs."""

    with umpiring(file) as umpire:
        umpire.announce(text, tell or ["everyone"])


def hints(
    file: File, ruling: Annotated[Literal["allow", "forbid"], typer.Argument(help="allow or forbid.")]
) -> None:
    """Allow or forbid players to ask the bot for hints."""
    with umpiring(file) as umpire:
        umpire.allow_hints(ruling == "allow")


COMMANDS: list[Callable[..., None]] = [entries, rewind, correct, force, override, announce, hints]
