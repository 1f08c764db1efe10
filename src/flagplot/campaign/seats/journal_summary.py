"""The journal as the umpire reads it, an entry to a line."""

from dataclasses import dataclass

import msgspec

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.event_recorder import roll_title
from flagplot.campaign.storage.records import Event, Order, Play, Ruling, Throw
from flagplot.kernel import EVERYONE, UMPIRE, listed


@dataclass(frozen=True)
class Summary:
    """One entry in a line. `act` is the kind of action, as the file names it."""

    number: int
    at: str
    act: str
    text: str
    lines: tuple[str, ...]
    rolls: int
    struck: bool
    correctable: bool


def _throw(throw: Throw, name: str, call: str) -> Event:
    did = "leaves a roll to the referee" if throw.face is None else f"rolls {throw.face}"
    return Event("roll", "", f"{name} {did}: {call}.")


def summaries(campaign: Campaign, first: int, last: int) -> list[Summary]:
    journal, play, found = campaign.journal, campaign.play, []
    # Only `play` is followed from entry to entry, since it says what each real roll was for.
    parts = {"play": msgspec.json.decode(journal.stored_play(first - 1)) if 1 < first <= last else None}
    for number, entry in journal.entries(first, last):
        act, heard = entry.action, entry.heard.get(UMPIRE, [])
        lead = entry.events[heard[0]] if heard else Event("notice", "", "")
        if isinstance(act, Throw):
            then = msgspec.convert(parts["play"], Play)
            assert then.wanted
            call = then.wanted.call
            lead = _throw(act, then.name_of(act.seat), roll_title(call.purpose, call.actor, call.name))
        journal.apply(parts, {"play": entry.patches.get("play", [])}, number)
        struck = play.is_struck(number)
        found.append(
            Summary(
                number,
                entry.at,
                str(act.__struct_config__.tag),
                f"{lead.date}: {lead.text}" if lead.date else lead.text,
                lead.lines,
                len(entry.rolls),
                struck,
                not struck and (isinstance(act, Order) or (isinstance(act, Throw) and act.face is not None)),
            )
        )
    return found


@dataclass(frozen=True)
class Confirmation:
    event: Event
    told: str


def confirmation(campaign: Campaign, number: int) -> Confirmation | None:
    """What the ruling, rewind or correction that ended at an entry did, and who was told."""
    if not 1 <= number <= len(campaign.journal):
        return None
    entry, play = campaign.journal.entry(number), campaign.play
    last = entry.events[entry.heard[UMPIRE][-1]] if UMPIRE in entry.heard else None
    if last and last.kind == "notice" and last.alert == EVERYONE:
        return Confirmation(last, "Everyone has been told, and each seat what changed for it.")
    if not isinstance(entry.action, Ruling):
        return None
    names = {"*": "everyone"} | play.sides | {seat.id: seat.name for seat in play.seats}
    told = [names.get(each, each) for each in entry.action.audience if each != UMPIRE]
    return Confirmation(entry.events[0], f"Told: {listed(told)}." if told else "No player was told.")
