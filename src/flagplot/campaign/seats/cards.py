"""Seat cards that can be shown again until they are put away, though the file never holds a link.

A card's key is worked out from the key of whoever made it and a random ticket. Only the ticket is stored.
"""

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.seats import links


def _record(maker: str) -> str:
    return f"cards:{links.successor(maker, 'cards')}"


def new_key(campaign: Campaign, maker: str) -> str:
    """The key for a new card. `maker` is the key of the link that asks for it."""
    tickets, ticket = campaign.store.get_record(_record(maker), list[str]), links.new_key()
    campaign.store.put_record(_record(maker), [*tickets, ticket])
    return links.successor(maker, ticket)


def in_hand(campaign: Campaign, maker: str) -> list[tuple[links.Link, str]]:
    """The valid links, with their keys, whose cards can still be shown."""
    keys = (links.successor(maker, each) for each in campaign.store.get_record(_record(maker), list[str]))
    return [(link, key) for key in keys if (link := links.find(campaign, key))]


def put_away(campaign: Campaign, maker: str) -> None:
    """Stop showing the cards. Their links still work."""
    campaign.store.put_record(_record(maker), None)
