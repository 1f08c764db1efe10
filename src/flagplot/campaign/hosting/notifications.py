"""Telling a seat, through Apprise, that it is its turn.

Addresses hold passwords, so they stay out of the campaign file and its copies. They are in a small
database beside it, where the server and the terminal both claim a turn before they send its notice.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.hosting import clock
from flagplot.campaign.hosting.notice_addresses import BadAddress
from flagplot.campaign.hosting.send_mail import SECONDS_TO_SEND, installed, send, service_for
from flagplot.campaign.seats.lookup import find_seat
from flagplot.campaign.storage.journal import digest
from flagplot.campaign.storage.store import LOCK_TIMEOUT
from flagplot.kernel import FlagplotError

SUFFIX = ".notices"
MOST_ADDRESSES = 10
LONGEST_ADDRESS = 2000
# The seconds from each failure to the next try.
WAITS = (60, 600, 3600, 6 * 3600, 24 * 3600)
_LONGEST_SENDING = 4 * SECONDS_TO_SEND
_CUT_SHORT = "The referee stopped while it was being sent."
# `told` lists the latest turns claimed. For the last, `turn`, the addresses in `owed` are tried at `retry`.
_TABLE = """CREATE TABLE IF NOT EXISTS seats (
    campaign TEXT, seat TEXT, addresses TEXT NOT NULL, services TEXT NOT NULL,
    told TEXT NOT NULL DEFAULT '', sending REAL, failure TEXT NOT NULL DEFAULT '',
    turn TEXT, owed TEXT, tries INTEGER NOT NULL DEFAULT 0, retry REAL,
    PRIMARY KEY (campaign, seat))"""
# The seats whose notices may not go to the host's own network.
_PUBLIC_ONLY = (
    "CREATE TABLE IF NOT EXISTS public_only (campaign TEXT, seat TEXT, PRIMARY KEY (campaign, seat))"
)


@dataclass(frozen=True)
class Standing:
    """A seat's notices as the host sees them: the services' names, and never the addresses."""

    services: str
    failure: str
    sending: bool


def waiting_on(campaign: Campaign) -> dict[str, str]:
    """The people whose page asks for something, each with a token for that turn. A run of rolls is one."""
    play, bots = campaign.play, campaign.bots
    kinds = {play.wanted.seat: "rolls"} if play.wanted else {each.seat: each.kind for each in play.requests}
    return {
        seat: f"{play.rewinds}.{play.turns}.{digest(kinds[seat])[:6]}"
        for seat in play.awaited
        if seat not in bots
    }


def _service_name(line: int, address: str, local: bool) -> str:
    try:
        return str(service_for(address, local).service_name)
    except BadAddress as error:
        raise FlagplotError(f"Line {line} {error}") from None


class Notices:
    """The notices of the campaign whose file is at `path`."""

    def __init__(self, campaign: Campaign, path: Path) -> None:
        self.campaign, self.name = campaign, path.stem
        self.path = path.with_name(path.stem + SUFFIX)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self.path.exists():
                os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
            with closing(sqlite3.connect(self.path, timeout=LOCK_TIMEOUT)) as db, db:
                # So that a password which is removed leaves no trace.
                db.execute("PRAGMA secure_delete = ON")
                db.execute(_TABLE)
                db.execute(_PUBLIC_ONLY)
                yield db
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", error)
            raise FlagplotError(f"The notices' file, {self.path.name}, cannot be used: {cause}.") from error

    def _run(self, statement: str, **values: object) -> tuple[list[Any], int]:
        """The rows that a statement found, and the number it changed."""
        values["campaign"] = self.campaign.journal.identity
        with self._opened() as db:
            cursor = db.execute(statement, values)
            return cursor.fetchall(), cursor.rowcount

    def _seats(self, columns: str) -> list[Any]:
        if not self.path.exists():
            return []
        return self._run(f"SELECT seat, {columns} FROM seats WHERE campaign = :campaign")[0]

    def _update(self, seat: str, change: str, provided: str = "1", **values: object) -> bool:
        where = f"campaign = :campaign AND seat = :seat AND {provided}"
        return bool(self._run(f"UPDATE seats SET {change} WHERE {where}", seat=seat, **values)[1])

    def standings(self) -> dict[str, Standing]:
        lost = clock.now().timestamp() - _LONGEST_SENDING
        return {
            seat: Standing(services, _CUT_SHORT, sending=False)
            if sending and sending < lost
            else Standing(services, failure, sending=bool(sending))
            for seat, services, sending, failure in self._seats("services, sending, failure")
            if services
        }

    def set(self, seat: str, typed: str, local: bool = False) -> None:
        """Give a seat its addresses, one to a line, or with none stop its notices.

        With `local`, the host allows them to be on this computer or its network.
        """
        found = find_seat(self.campaign.play.seats, seat)
        addresses = [line.strip() for line in typed.splitlines() if line.strip()]
        if len(addresses) > MOST_ADDRESSES or any(len(each) > LONGEST_ADDRESS for each in addresses):
            raise FlagplotError(f"Give at most {MOST_ADDRESSES} addresses of {LONGEST_ADDRESS:,} letters.")
        services = [_service_name(line, address, local) for line, address in enumerate(addresses, 1)]
        if not local:
            self._run("INSERT OR IGNORE INTO public_only VALUES (:campaign, :seat)", seat=found.id)
        self._run(
            """INSERT INTO seats (campaign, seat, addresses, services)
               VALUES (:campaign, :seat, :addresses, :services) ON CONFLICT (campaign, seat) DO UPDATE
               SET addresses = :addresses, services = :services, failure = '', owed = NULL,
                   sending = CASE addresses WHEN :addresses THEN sending END""",
            seat=found.id,
            addresses="\n".join(addresses),
            services=", ".join(services),
        )
        if local:
            self._run("DELETE FROM public_only WHERE campaign = :campaign AND seat = :seat", seat=found.id)
        # A host who took another seat's notices would learn when that seat acts.
        if self.campaign.beginning.host not in ("", found.id):
            self.campaign.notify(f"The host changed where the notices for {found.name} go.")

    def due(self) -> dict[str, str]:
        """The seats that have not been told of their turn, or are to be tried again now."""
        rows = [row for row in self._seats("services, told, turn, retry") if row[1]]
        waiting, now = waiting_on(self.campaign) if rows else {}, clock.now().timestamp()
        return {
            seat: turn
            for seat, _, told, last, retry in rows
            if (turn := waiting.get(seat))
            and (turn not in told.split() or (turn == last and retry is not None and retry <= now))
        }

    def claim(self, seat: str, turn: str) -> bool:
        """Take on sending a turn's notice, unless somebody else has. The claim lapses after a crash."""
        now = clock.now().timestamp()
        values = {"turn": turn, "word": f" {turn} ", "now": now}
        sending = f"sending = :now, retry = :now + {_LONGEST_SENDING}"
        first = f"{sending}, told = substr(told, -400) || :word, turn = :turn, owed = NULL, tries = 1"
        return self._update(seat, first, "NOT instr(told, :word)", **values) or self._update(
            seat, f"{sending}, tries = tries + 1", "turn = :turn AND retry <= :now", **values
        )

    def tell(self, seat: str) -> None:
        """Send a claimed notice. The addresses at which it fails are tried again later."""
        rows = self._seats("addresses, owed, turn, tries")
        _, addresses, owed, turn, tries = next(row for row in rows if row[0] == seat)
        text = f"{self.name}: it is your turn, {self.campaign.play.name_of(seat)}."
        failures = self._send(seat, owed or addresses, text)
        again = failures and tries <= len(WAITS)
        self._update(
            seat,
            "sending = NULL, failure = :failure, retry = :retry,"
            # Addresses that were replaced meanwhile are not written back.
            " owed = CASE addresses WHEN :addresses THEN :owed END",
            "turn IS :turn",
            failure=" ".join(failures.values()),
            retry=clock.now().timestamp() + WAITS[tries - 1] if again else None,
            addresses=addresses,
            owed="\n".join(failures),
            turn=turn,
        )

    def _send(self, seat: str, addresses: str, text: str) -> dict[str, str]:
        barred, _ = self._run(
            "SELECT 1 FROM public_only WHERE campaign = :campaign AND seat = :seat", seat=seat
        )
        return send(addresses.splitlines(), text, local=not barred)

    def start_test(self, seat: str) -> threading.Thread:
        """Send a test in the background. While one is on its way, no second is sent."""
        found = find_seat(self.campaign.play.seats, seat)
        if found.id not in self.standings():
            raise FlagplotError(f"Save an address for {found.name} first.")
        text = f"{self.name}: this is a test of the notices for {found.name}."
        now, idle = clock.now().timestamp(), f"(sending IS NULL OR sending < :now - {_LONGEST_SENDING})"
        if not self._update(found.id, "sending = :now", idle, now=now):
            raise FlagplotError(f"A notice to {found.name} is still on its way. Try again in half a minute.")
        thread = threading.Thread(target=self._send_test, args=(found.id, text), daemon=True)
        thread.start()
        return thread

    def _send_test(self, seat: str, text: str) -> None:
        # A test whose result cannot be stored is shown later as cut short.
        with suppress(FlagplotError):
            addresses = dict(self._seats("addresses"))[seat]
            failure = " ".join(self._send(seat, addresses, text).values())
            change = "sending = NULL, failure = :failure"
            self._update(seat, change, "addresses = :addresses", failure=failure, addresses=addresses)

    def failed(self) -> list[str]:
        """The names of the seats whose last notice did not go."""
        failures = {seat for seat, standing in self.standings().items() if standing.failure}
        return [seat.name for seat in self.campaign.play.seats if seat.id in failures] if failures else []


def send_due(campaign: Campaign, path: Path) -> None:
    """Send the notices that are due, for the terminal.

    It prints nothing, since whose turn it is may be a secret. The pages show failures.
    """
    notices = Notices(campaign, path.absolute())
    with suppress(FlagplotError):
        for seat, turn in notices.due().items():
            if installed() and notices.claim(seat, turn):
                notices.tell(seat)
