"""Dated contacts: a side's last report of the enemy at each place, kept in a plain dict in the state.

A contact is any Struct with a `when` attribute or property, in whatever unit the game counts time.
"""

from collections.abc import Callable, Mapping
from typing import Protocol, TypeVar


class Dated(Protocol):
    @property
    def when(self) -> int: ...


D = TypeVar("D", bound=Dated)


def recent(contacts: Mapping[str, D], since: int) -> dict[str, D]:
    """The contacts made at `since` or later."""
    return {at: contact for at, contact in contacts.items() if contact.when >= since}


def last_seen(contacts: Mapping[str, D], at: str, since: int) -> D | None:
    """The contact at a place, unless it was made before `since`."""
    contact = contacts.get(at)
    return contact if contact and contact.when >= since else None


def record_contact(
    contacts: dict[str, D], at: str, contact: D, outdates: Callable[[D], bool] | None = None
) -> None:
    """Record a contact, and drop the older ones that it outdates.

    They are kept in order of place, since the order of finding could hint at which force is which.
    """
    for place in [place for place, old in contacts.items() if outdates(old)] if outdates else ():
        del contacts[place]
    new = at not in contacts
    contacts[at] = contact
    if new:
        in_order = sorted(contacts.items())
        contacts.clear()
        contacts.update(in_order)
