"""Messages between seats, and each seat's private notes. No rewind touches either."""

from datetime import datetime

import msgspec
from msgspec import Struct

from flagplot.campaign.hosting import clock
from flagplot.campaign.seats.access import SeatAccess
from flagplot.campaign.seats.lookup import audience_of
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import SPECTATOR, Audience, FlagplotError

LONGEST_MESSAGE = 4000
LONGEST_NOTES = 50_000


class Message(Struct, frozen=True):
    sender: str
    to: Audience
    text: str
    at: datetime
    by: str = ""


def _checked(text: str, longest: int) -> str:
    text = text.replace("\r\n", "\n").encode(errors="replace").decode()
    if len(text) > longest:
        raise FlagplotError(f"That is {len(text):,} characters, and the limit is {longest:,}.")
    return text


def send(access: SeatAccess, to: list[str], text: str) -> None:
    text = _checked(text.strip(), LONGEST_MESSAGE)
    if not text:
        raise FlagplotError("The message is empty.")
    if access.id == SPECTATOR:
        raise FlagplotError("Spectators cannot send messages.")
    message = Message(access.id, audience_of(access.campaign.play, to), text, clock.now(), access.by)
    with access.campaign.store.writing():
        access.campaign.store.rows(
            "INSERT INTO messages (body) VALUES (?)", msgspec.json.encode(message).decode()
        )


def messages(access: SeatAccess) -> list[Message]:
    """What a seat has sent and been sent. The umpire reads everything."""
    store = access.campaign.store
    every = [
        store.decode(body, Message) for (body,) in store.rows("SELECT body FROM messages ORDER BY number")
    ]
    return [each for each in every if each.sender == access.id or access.seat.hears(each.to)]


def notes(access: SeatAccess) -> str:
    return access.campaign.store.get_record(f"notes:{access.id}", str)


def notes_version(text: str) -> str:
    return digest(text)[:12]


def keep_notes(access: SeatAccess, text: str, version: str | None = None) -> None:
    """Replace the notes. If someone has changed them since `version`, both texts are kept."""
    text = _checked(text, LONGEST_NOTES)
    with access.campaign.store.writing():
        theirs = notes(access)
        if version not in (None, notes_version(theirs)) and theirs not in text:
            text = _checked(f"{theirs}\n\n[Written elsewhere at the same time:]\n{text}", LONGEST_NOTES)
        access.campaign.store.put_record(f"notes:{access.id}", text)
