"""Seats, audiences and reasons, from the words that people type."""

from collections.abc import Callable

from flagplot.campaign.errors import at_field
from flagplot.campaign.storage.records import Play
from flagplot.kernel import EVERYONE, Audience, FlagplotError, Seat, slug
from flagplot.kernel.forms.questions import TextQuestion
from flagplot.kernel.words import choose_from, close_names, listed, spelling


def find_seat(seats: list[Seat], typed: str) -> Seat:
    """A seat by its id or its name, in any letter case. Accents matter only if two seats differ by them."""
    ids, shown = [(seat, seat.id) for seat in seats], [(seat, seat.name) for seat in seats]
    # A stored campaign may tell José from Jose by showing him as "José (2)".
    names = [*ids, *shown, *((seat, name.partition(" (")[0]) for seat, name in shown)]
    ways: list[tuple[Callable[[str], str], list[tuple[Seat, str]]]] = [
        (str, ids),
        (str.casefold, shown),
        (str.casefold, names[len(ids) :]),
        (spelling, shown),
        (spelling, names),
        (slug, names),
    ]
    for key, among in ways:
        found = list(dict.fromkeys(seat for seat, name in among if key(name) == key(typed) != ""))
        if len(found) == 1:
            return found[0]
        if found:
            raise FlagplotError(f"“{typed}” could be {listed((seat.id for seat in found), 'or')}.")
    close = close_names(typed, [name for _, name in names])
    offered = dict.fromkeys(seat.name for seat, name in names if name in close)
    advice = f"Did you mean {listed(offered, 'or')}?" if close else choose_from(seat.name for seat in seats)
    raise FlagplotError(f"There is no seat called “{typed}”. {advice}")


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
