"""What the commands that change a campaign share."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from flagplot.cli.output import say, warn
from flagplot.kernel import FlagplotError
from flagplot.kernel.forms.text_orders import LONGEST_TEXT

if TYPE_CHECKING:
    from flagplot.campaign import Campaign, SeatAccess
    from flagplot.campaign.seats.umpire import UmpireAccess


Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="[ORDER]...", help="Orders in words, with ; between them, or - to read them in."),
]


def order_text(words: list[str]) -> str:
    """The words of a command line as orders. If each is several words, each is an order of its own."""
    if words == ["-"]:
        from flagplot.files.io.encodings import decode
        from flagplot.files.io.sources import Upload
        from flagplot.files.problems import Findings

        return decode(Upload("The orders", sys.stdin.buffer.read(4 * LONGEST_TEXT + 4)), Findings())
    # These commands pass unknown options on as words, since "-5" may be one.
    if stray := next((word for word in words if re.fullmatch(r"(--|[–—])[a-z][a-z-]*", word)), None):
        raise FlagplotError(f"“{stray}” is not one of this command's options. See --help.")
    return ("\n" if all(" " in word.strip() for word in words) else " ").join(words)


def run_bots_and_notify(campaign: "Campaign", file: Path) -> None:
    """Play the bots and send the notices, as the server would. A failure undoes nothing before it."""
    from flagplot.campaign.hosting.notifications import send_due
    from flagplot.campaign.seats.bots import run_bots

    try:
        run_bots(campaign)
    except FlagplotError as error:
        warn(f"That is on the record, but a bot could not then take its turn. {error}")
    send_due(campaign, file)


@contextmanager
def seated(file: Path, seat: str) -> Iterator["SeatAccess"]:
    """Open a campaign to read as a seat."""
    from flagplot.campaign import Campaign, SeatAccess

    with Campaign.open(file) as campaign:
        yield SeatAccess(campaign, seat)


@contextmanager
def _then_report(campaign: "Campaign", file: Path, access: "SeatAccess") -> Iterator[None]:
    """Afterwards the campaign's bots take their turns, and the seat is told what it has learnt."""
    from flagplot.campaign.seats.text_report import log_lines, standing

    heard = access.events_heard
    yield
    run_bots_and_notify(campaign, file)
    say(*log_lines(access.log(after=heard)), standing(access.briefing()))


@contextmanager
def acting(file: Path, seat: str) -> Iterator["SeatAccess"]:
    """Open a campaign to act as a seat, and afterwards print what came of it."""
    from flagplot.campaign import Campaign, SeatAccess

    with Campaign.open(file) as campaign, _then_report(campaign, file, access := SeatAccess(campaign, seat)):
        yield access


@contextmanager
def umpiring(file: Path) -> Iterator["UmpireAccess"]:
    """Open a campaign to act as its umpire, and afterwards print what came of it."""
    from flagplot.campaign import Campaign
    from flagplot.campaign.seats.umpire import UmpireAccess

    with Campaign.open(file) as campaign, _then_report(campaign, file, access := UmpireAccess(campaign)):
        yield access
