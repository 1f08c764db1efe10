"""Messages between seats, and each seat's private notes. No rewind touches either."""

from datetime import datetime
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.hosting import clock
from flagplot.campaign.seats.lookup import audience_of
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import SPECTATOR, Audience, FlagplotError

if TYPE_CHECKING:
    from flagplot.campaign.seats.access import SeatAccess

LONGEST_MESSAGE = 4000
LONGEST_NOTES = 50_000
MESSAGES_A_PAGE = 50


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


def notes_version(text: str) -> str:
    return digest(text)[:12]


class Messages:
    """One seat's messages and notes, as `access.messages`."""

    def __init__(self, campaign: Campaign, access: "SeatAccess") -> None:
        self._campaign, self._access = campaign, access

    def send(self, to: list[str], text: str) -> None:
        text = _checked(text.strip(), LONGEST_MESSAGE)
        if not text:
            raise FlagplotError("The message is empty.")
        if self._access.id == SPECTATOR:
            raise FlagplotError("Spectators cannot send messages.")
        message = Message(
            self._access.id, audience_of(self._campaign.play, to), text, clock.now(), self._access.by
        )
        with self._campaign.store.writing():
            self._campaign.store.rows(
                "INSERT INTO messages (body) VALUES (?)", msgspec.json.encode(message).decode()
            )

    def _numbers(self) -> list[int]:
        """The stored numbers of what the seat has sent and been sent. The umpire reads everything."""
        index = self._campaign.message_index.by_route()
        return sorted(
            number
            for (sender, to), numbers in index.items()
            if sender == self._access.id or self._access.seat.hears(to)
            for number in numbers
        )

    def count(self) -> int:
        """How many messages the seat has sent and been sent."""
        return len(self._numbers())

    def received(self) -> int:
        """How many of those are from others."""
        index = self._campaign.message_index.by_route()
        return sum(
            len(each)
            for (sender, to), each in index.items()
            if sender != self._access.id and self._access.seat.hears(to)
        )

    def page(self, upto: int | None = None) -> list[Message]:
        """The seat's latest messages, oldest first, or those that end with its `upto`th."""
        store = self._campaign.store
        return [
            store.decode(store.one("SELECT body FROM messages WHERE number = ?", number), Message)
            for number in self._numbers()[:upto][-MESSAGES_A_PAGE:]
        ]

    def notes(self) -> str:
        return self._campaign.store.get_record(f"notes:{self._access.id}", str)

    def keep_notes(self, text: str, version: str | None = None) -> None:
        """Replace the notes. If someone has changed them since `version`, both texts are kept."""
        text = _checked(text, LONGEST_NOTES)
        with self._campaign.store.writing():
            theirs = self.notes()
            if version not in (None, notes_version(theirs)) and theirs not in text:
                text = _checked(f"{theirs}\n\n[Written elsewhere at the same time:]\n{text}", LONGEST_NOTES)
            self._campaign.store.put_record(f"notes:{self._access.id}", text)
