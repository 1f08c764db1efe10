"""Seats, audiences and reasons, from the words that people type."""

from flagplot.campaign.errors import at_field
from flagplot.campaign.storage.records import Play
from flagplot.kernel import EVERYONE, Audience, FlagplotError, Seat, nearest, slug
from flagplot.kernel.forms.questions import TextQuestion


def find_seat(seats: list[Seat], typed: str) -> Seat:
    """A seat by its id or its name, in any letter case."""
    for matches in (
        [seat for seat in seats if seat.id == typed],
        [seat for seat in seats if slug(typed) and slug(typed) in (slug(seat.id), slug(seat.name))],
    ):
        if len(matches) == 1:
            return matches[0]
    raise FlagplotError(f"There is no seat called “{typed}”. {nearest(typed, [seat.id for seat in seats])}")


def _seats_and_sides(play: Play) -> list[Seat]:
    ids = {seat.id for seat in play.seats}
    return [*play.seats, *(Seat(side, name) for side, name in play.sides.items() if side not in ids)]


def find_seats(play: Play, typed: str) -> list[Seat]:
    """One seat, or all those of a side."""
    found = find_seat(_seats_and_sides(play), typed)
    return [seat for seat in play.seats if found.id in (seat.id, seat.side)]


@at_field("to")
def audience_of(play: Play, names: list[str]) -> Audience:
    """An audience from the names of seats and sides, "everyone" or "umpire"."""
    if not names:
        raise FlagplotError("Say who is to be told: everyone, some sides or seats, or the umpire alone.")
    if "everyone" in map(str.casefold, names):
        return EVERYONE
    return tuple(find_seat(_seats_and_sides(play), name).id for name in names)


@at_field("reason")
def checked_reason(reason: str, what: str = "The reason") -> str:
    text: str = TextQuestion("reason", what, "", None, 1000).check(reason)
    return text
