"""Seats' secret links. Only their hashes are stored, so the file gives none away."""

import secrets
from typing import Literal

import msgspec
from msgspec import Struct

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.errors import at_field
from flagplot.campaign.seats.lookup import checked_reason, find_seat
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import UMPIRE, FlagplotError, Refusal

Kind = Literal["holder", "host", "substitute", "invitation"]


class Link(Struct, frozen=True):
    """A link to a seat.

    A `host` link is one made from the host's page. An `invitation` works once, to get a holder's link.
    """

    seat: str
    kind: Kind = "holder"
    name: str = ""


def _hash(key: str) -> str:
    return digest(key.encode(errors="replace").decode())


def new_key() -> str:
    return secrets.token_urlsafe(18)


def add(campaign: Campaign, link: Link, key: str = "") -> str:
    key = key or new_key()
    with campaign.store.writing():
        body = msgspec.json.encode(link).decode()
        campaign.store.rows("INSERT INTO links VALUES (?, ?, ?)", _hash(key), link.seat, body)
    return key


def find(campaign: Campaign, key: str) -> Link | None:
    body = campaign.store.one("SELECT body FROM links WHERE hash = ?", _hash(key))
    return campaign.store.decode(body, Link) if body else None


def issued(campaign: Campaign) -> list[Link]:
    rows = campaign.store.rows("SELECT body FROM links ORDER BY rowid")
    return [campaign.store.decode(body, Link) for (body,) in rows]


def revoke(campaign: Campaign, seat: str, kinds: tuple[Kind, ...]) -> None:
    with campaign.store.writing():
        for stored, body in campaign.store.rows("SELECT hash, body FROM links WHERE seat = ?", seat):
            if campaign.store.decode(body, Link).kind in kinds:
                campaign.store.rows("DELETE FROM links WHERE hash = ?", stored)


def reissue(campaign: Campaign, seat: str, key: str = "") -> str:
    """A new link for a seat's holder. The old one dies.

    With no umpire, the host could use another's link, so it is an invitation, and everyone is told.
    """
    found, host = find_seat(campaign.play.readers, seat), campaign.beginning.host
    if host and found.id == UMPIRE:
        raise Refusal("This campaign has no umpire.")
    invite = bool(host and found.side and found.id != host)
    with campaign.store.writing():
        if invite and found.id in campaign.bots:
            raise Refusal(f"A bot plays {found.name}.")
        revoke(campaign, found.id, ("holder", "invitation"))
        if invite:
            campaign.notify(
                f"The host made an invitation for {found.name}. Any older link to that seat is dead."
            )
        return add(campaign, Link(found.id, "invitation" if invite else "holder"), key)


def successor(key: str, ticket: str) -> str:
    """A new key that takes both an old one and a random ticket to work out."""
    return _hash(f"{key}|{ticket}")[:36]


def accept(campaign: Campaign, key: str, ticket: str) -> str:
    """Exchange an invitation for a link that the host has never seen.

    A repeat with the same ticket gives the same link, so a double click or a lost reply locks nobody out.
    """
    with campaign.store.writing():
        link, own = find(campaign, key), successor(key, ticket)
        if find(campaign, own):
            return own
        if not link or link.kind != "invitation":
            raise FlagplotError("This invitation has been used. If it was not by you, tell the host.")
        revoke(campaign, link.seat, ("invitation",))
        campaign.notify(f"The invitation for {campaign.play.name_of(link.seat)} was taken up.")
        return add(campaign, Link(link.seat), own)


def substitute(campaign: Campaign, seat: str, name: str, key: str = "") -> str:
    """A second link to a seat, whose orders are recorded under the substitute's name."""
    with at_field("substitute"):
        found, name = find_seat(campaign.play.seats, seat), checked_reason(name, "The substitute's name")[:60]
    with campaign.store.writing():
        campaign.notify(f"{name} may now stand in for {found.name}.")
        return add(campaign, Link(found.id, "substitute", name), key)
