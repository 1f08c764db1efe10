"""Checking a campaign file from end to end, offline and without its rules."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.hosting import clock
from flagplot.campaign.hosting.arrangements import Arrangements
from flagplot.campaign.seats import drafts, links, messages, rewind_votes
from flagplot.campaign.storage.journal import hearings
from flagplot.campaign.storage.records import Entry
from flagplot.campaign.storage.revealed import Searched, tells_of_an_end
from flagplot.campaign.storage.store import CampaignFileError, Damaged
from flagplot.kernel import Face, listed
from flagplot.kernel.sources import commitment, ticket


@dataclass
class Audit:
    """What was checked. `rolls` counts them by origin, and `last_hash` vouches for the whole journal."""

    entries: int
    last_hash: str
    practice: bool
    rolls: Counter[str] = field(default_factory=Counter)

    @property
    def summary(self) -> str:
        others = {"typed": "typed in", "kept": "kept through a correction", "simulated": "from a simulation"}
        rolls = [f"{self.rolls['referee']} rolls match the dice's secret"]
        rolls += [
            f"{self.rolls[origin]} were {words}" for origin, words in others.items() if self.rolls[origin]
        ]
        practice = " It is a practice game, with dice from a chosen seed." if self.practice else ""
        return f"Its {self.entries} entries are unaltered; {listed(rolls)}.{practice}"


def verify(campaign: Campaign) -> Audit:
    """Check the hash chain, checkpoints, indexes, scenario and every roll. Raises if one is wrong."""
    audit, foreseeable = verify_intact(campaign)
    if foreseeable:
        raise CampaignFileError(
            f"{campaign.store.name} fails the audit: from entry {foreseeable[0]}, the referee rolled with a "
            "secret that had already been revealed, so players could have foreseen the dice."
        )
    return audit


def verify_intact(campaign: Campaign) -> tuple[Audit, list[int]]:
    """As `verify`, but it only lists the entries rolled with a revealed secret, since those are no damage."""
    # A copy, so that a long check holds up no writer and sees one moment.
    with Campaign(campaign.store.fork()) as copy:
        try:
            return _verify(copy)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            # Hashes can be forged along with the entries, so a sound chain may hold anything at all.
            raise Damaged(copy.store.name, "its entries do not fit together") from error


def _verify(campaign: Campaign) -> tuple[Audit, list[int]]:
    store, journal = campaign.store, campaign.journal

    def require(sound: object, cause: str) -> None:
        if not sound:
            raise Damaged(store.name, cause)

    require(store.one("PRAGMA integrity_check") == "ok", "SQLite finds it corrupt")
    tip, secrets = journal.tip(), campaign.secrets()
    hashes = [commitment(str(secret)) for secret in secrets]
    require(hashes == tip.position.play.commitments, "the dice's secret does not match its hash")
    audit = Audit(tip.number, tip.hash, campaign.beginning.practice)
    checkpoints = dict(store.rows("SELECT entry, body FROM checkpoints"))
    parts: dict[str, Any] = {}
    told: Counter[str] = Counter()
    index, scenarios = [], set()
    rolled: set[tuple[str, str, Face]] = set()
    revealed, foreseeable = 0, []
    for number, entry in journal.entries():
        if entry.secret < revealed and any(
            each.roll and each.roll.origin == "referee" for each in entry.events
        ):
            foreseeable.append(number)
        journal.apply(parts, entry.patches, number)
        revealed = max(revealed, parts["play"]["revealed"], 1 if tells_of_an_end(entry) else 0)
        scenarios.add(parts["play"]["scenario"])
        committed = parts["play"]["commitments"]
        require(committed == hashes[: entry.secret + 1], f"entry {number} names the wrong secret")
        if number in checkpoints:
            whole = {name: part for name, part in parts.items() if part is not None}
            require(
                journal.checkpoint(checkpoints.pop(number)) == whole, f"checkpoint {number} has been altered"
            )
        for seat, (count, moved) in hearings(entry).items():
            told[seat] += count
            index.append((seat, number, told[seat], int(moved)))
        if problem := _wrong_roll(entry, secrets[entry.secret], rolled, audit):
            raise Damaged(store.name, f"in entry {number}, {problem}")
    require(not checkpoints, "entries are missing from its end")
    stored = store.rows("SELECT * FROM hearings")
    require(
        set(index) == set(stored), "its index of logs does not match the journal, so entries may be missing"
    )
    for scenario in scenarios:
        campaign.scenario_data(scenario)
    play = tip.position.play
    seats = {seat.id for seat in play.readers}
    asked = {request.seat for request in play.requests}
    require(asked <= seats <= play.dates.keys() & tip.position.views.keys(), "a seat's records are missing")
    check_records(campaign)
    return audit, foreseeable


def check_records(campaign: Campaign) -> None:
    """Check that the records outside the journal, which no hash covers, can be read."""
    store = campaign.store
    kinds = {
        "arrangements": Arrangements,
        "proposal": rewind_votes.Proposal,
        "draft": drafts.StoredDraft,
        "notes": str,
        "cards": list[str],
        "searched": Searched,
    }
    for name, body in store.rows("SELECT name, body FROM papers"):
        store.decode(body, kinds.get(str(name).partition(":")[0], object))
    for (body,) in store.rows("SELECT body FROM messages"):
        store.decode(body, messages.Message)
    links.issued(campaign)
    if (deadline := clock.read(store).deadline) and not deadline.tzinfo:
        raise Damaged(store.name, "its deadline has no time zone")


def _wrong_roll(entry: Entry, secret: str, rolled: set[tuple[str, str, Face]], audit: Audit) -> str:
    for index, key, die_index in entry.rolls:
        event, die = entry.events[index], entry.dice[die_index]
        roll = event.roll
        if not roll or roll.face not in die.possible or min(die.shares) < 0 or sum(die.shares) > 2**256:
            return f"the roll for {key} has been altered"
        if roll.origin == "referee":
            sound = roll.face == die.face_at(ticket(secret, key, sum(die.shares)))
        elif roll.origin == "kept":
            sound = (key, roll.die, roll.face) in rolled
        else:
            sound = roll.origin == "typed" or audit.practice
        if not sound:
            return f"the roll for {key} is not what the secret gives"
        rolled.add((key, roll.die, roll.face))
        audit.rolls[roll.origin] += 1
    return ""
