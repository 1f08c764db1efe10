"""The journal as the umpire reads it, an entry to a line."""

from dataclasses import dataclass

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.storage.records import Event
from flagplot.kernel import UMPIRE


@dataclass(frozen=True)
class Summary:
    """`act` is the kind of action, as the file names it."""

    number: int
    at: str
    act: str
    text: str
    lines: tuple[str, ...]
    rolls: int
    struck: bool


def summaries(campaign: Campaign, first: int, last: int) -> list[Summary]:
    play, found = campaign.play, []
    for number, entry in campaign.journal.entries(first, last):
        events = [entry.events[index] for index in entry.heard.get(UMPIRE, [])]
        lead = events[0] if events else Event("notice", "", "A roll is given.")
        text = f"{lead.date}: {lead.text}" if lead.date else lead.text
        found.append(
            Summary(
                number,
                entry.at,
                str(entry.action.__struct_config__.tag),
                text,
                lead.lines,
                len(entry.rolls),
                play.is_struck(number),
            )
        )
    return found
