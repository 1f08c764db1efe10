"""Commands for a seat."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from flagplot.cli.acting import Words, acting, order_text, seated
from flagplot.cli.output import As, File, Json, print_json, print_panels, printable, say, warn
from flagplot.kernel import FlagplotError, Refusal, counted


def view(
    file: File,
    seat: As,
    at: Annotated[int | None, typer.Option(metavar="ENTRY", help="As it was after this entry.")] = None,
    mail: Annotated[bool, typer.Option("--mail", help="Print a turn report to copy into a mail.")] = False,
    as_json: Json = False,
) -> None:
    """Show what a seat knows."""
    from flagplot.campaign.seats.text_report import standing, text_report

    if mail and (as_json or at is not None):
        raise FlagplotError(
            "--mail is today's report in plain text, so it goes with neither --at nor --json."
        )
    with seated(file, seat) as access:
        briefing = access.briefing(at=at)
        if as_json:
            print_json(briefing)
        elif mail:
            say(text_report(access))
        else:
            say(f"{briefing.seat.name}: {briefing.date}", standing(briefing))
            say(*(f"  {text}" for text in briefing.sealed or ()), "")
            print_panels(access.panels(at=at))


def log(
    file: File,
    seat: As,
    to: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write a new csv, tsv or xlsx file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Show all that a seat has been told, and the rolls it saw."""
    from flagplot.campaign.seats.text_report import log_lines, log_table

    with seated(file, seat) as access:
        events = access.log()
    if to:
        from flagplot.files.tables.export import write_table

        table = write_table(*log_table(events), to.suffix)
        try:
            with to.open("xb") as output:
                output.write(table)
        except OSError as error:
            raise FlagplotError(f"{to} cannot be written: {error.strerror}.") from None
    if as_json:
        print_json({"seat": access.id, "events": events})
    else:
        say(*([f"Wrote {to}"] if to else log_lines(events)))


def order(
    file: File,
    seat: As,
    words: Words = None,
    add: Annotated[
        bool, typer.Option("--add", help="Add to the sheet so far, instead of replacing it.")
    ] = False,
    draft: Annotated[
        bool, typer.Option("--draft", help="Send nothing, and keep the good lines in the seat's draft.")
    ] = False,
) -> None:
    """Give a seat's orders, or "pass". With none, you are asked for them step by step."""
    from flagplot.campaign.seats.access import refusal_of
    from flagplot.cli.prompts import prompt_sheet

    with acting(file, seat) as access:
        turn, roll_wanted = access.turn, access.briefing().roll
        if roll_wanted and not (add or draft):
            face = order_text(words) if words else typer.prompt(printable(roll_wanted.title))
            access.roll(face, token=roll_wanted.token)
            return
        sheet = access.drafts.working().sheet if add or draft else access.blank_sheet()
        if (add or draft) and not sheet.request.sheet:
            raise Refusal("A single order is wanted, and --add and --draft are for sheets.")
        had = len(sheet.lines)
        bad = sheet.add_text(order_text(words)) if words else prompt_sheet(sheet)
        good = [line.draft for line in sheet.lines[had:]]
        if bad and not (draft and good):
            hint = f" To keep the {counted(len(good), 'good line')} while you mend the rest, add --draft."
            raise FlagplotError(f"{refusal_of(bad)}\nNothing has changed.{hint if good else ''}")
        if draft:
            access.drafts.add_lines(good, turn)
            if bad:
                warn(refusal_of(bad))
            say(f"The draft has gained {counted(len(good), 'line')}. To send it as it is: --add pass")
        elif add:
            access.drafts.add_lines(good, turn, then_send=True)
        else:
            access.submit(good, turn=turn)


def hint(
    file: File,
    seat: As,
    take: Annotated[bool, typer.Option("--take", help="Make it the seat's draft, unsent.")] = False,
    as_json: Json = False,
) -> None:
    """Show what the best bot would order for a seat, and why. Nothing is sent."""
    from flagplot.campaign.seats.bots import bot_hint

    with seated(file, seat) as access:
        access.hints.ask()
        access.hints.work_out(bot_hint)
        found, is_sheet = access.hints.given(), access.blank_sheet().request.sheet
        if take:
            access.hints.take()
    texts = [each.text for each in found.orders]
    if as_json:
        print_json({"why": found.why, "orders": texts})
        return
    say(found.why, *(f"  {text}" for text in texts or ["pass"]))
    if take and is_sheet:
        say("That is now the draft. To send it as it is, order with: --add pass")
    elif take:
        say("That is now in the form on the seat's page. To send it from here, give it as an order.")


def withdraw(file: File, seat: As) -> None:
    """Take back a seat's orders before they are resolved."""

    with acting(file, seat) as access:
        access.drafts.take_back()


def roll(
    file: File,
    seat: As,
    face: Annotated[str | None, typer.Argument(help="What came up. Without it, the referee rolls.")] = None,
    rest: Annotated[
        bool, typer.Option("--rest", help="Leave the turn's other rolls to the referee.")
    ] = False,
) -> None:
    """Give the real roll or card that the referee has asked for."""
    with acting(file, seat) as access:
        access.roll(face, rest=rest)


def resign(file: File, seat: As) -> None:
    """Give up a seat. The last of a side to resign concedes the game; otherwise a bot plays on."""
    with acting(file, seat) as access:
        access.resign()


COMMANDS: list[Callable[..., None]] = [view, log, order, hint, withdraw, roll, resign]
