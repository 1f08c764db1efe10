"""What the server does unasked: it keeps deadlines, plays bots, makes backups and sends notices."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from flagplot.campaign.hosting import backups, clock
from flagplot.campaign.seats.bots import bot_move
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.kernel import FlagplotError, listed
from flagplot.web.folder import Folder, OpenCampaign
from flagplot.web.worker import Worker

TICK = 0.1
_BOTS_REST = 5
_RESCAN = 5.0
# A gap this long between ticks means that the computer slept.
_OUTAGE = 60.0
_AFTER_FAILURE = 60.0


def keep_deadline(opened: OpenCampaign, after_outage: bool) -> None:
    campaign = opened.campaign
    due = clock.read(campaign.store)
    if not (due.forfeit and due.overdue()) or campaign.play.outcome or campaign.play.wanted:
        return
    with campaign.store.writing():
        if clock.read(campaign.store) != due:
            return
        if after_outage:
            clock.write(campaign.store, due.after_outage())
            campaign.notify("The referee was not running, so the clock is paused and nobody has forfeited.")
        else:
            UmpireAccess(campaign).force(by="the clock")
            # A seat that orders one at a time may still be in the same turn.
            if clock.read(campaign.store).overdue():
                clock.next_turn(campaign.store)


class Background:
    """Each duty has a thread, so that none waits for another. One campaign's trouble stops no other's."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self._stopping = threading.Event()
        self._scanned = 0.0
        self._thinker, self._archivist = Worker(), Worker()
        duties = [
            (self.watch, TICK, "The clock is stopped."),
            (self.play, TICK, "A bot could not take its turn."),
            (self.back_up, 20 * TICK, "The last backup failed."),
            (self.send_notices, 5 * TICK, "Notices are failing."),
        ]
        self._threads = [threading.Thread(target=self._repeat, args=each, daemon=True) for each in duties]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thinker.close()
        self._archivist.close()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()

    def _repeat(self, duty: Callable[[OpenCampaign], bool], pause: float, failing: str) -> None:
        """A duty says whether it has more to do. One that fails waits for the next write, or for a minute."""
        name, busy = duty.__name__, False
        while not self._stopping.wait(0.002 if busy else pause):
            busy = False
            if duty == self.watch:
                with suppress(OSError):
                    self._scan()
            for opened in list(self.folder.campaigns.values()):
                stamp, until = opened.resting.get(name, (None, 0.0))
                if time.monotonic() < until and stamp in (None, opened.stamp) and duty != self.watch:
                    continue
                try:
                    busy |= duty(opened)
                    opened.report(name, "")
                except Exception as error:
                    cause = str(error) if isinstance(error, FlagplotError) else "Please report the fault."
                    if opened.report(name, f"{failing} {cause}") and not isinstance(error, FlagplotError):
                        logging.getLogger("flagplot").error("%s %r", failing, error, exc_info=error)
                    # No write mends a failed backup, and trying it is costly.
                    stamp = None if duty == self.back_up else opened.stamp
                    opened.resting[name] = stamp, time.monotonic() + _AFTER_FAILURE

    def _scan(self) -> None:
        if time.monotonic() > self._scanned:
            self._scanned = time.monotonic() + _RESCAN
            for name in {*self.folder.names(), *list(self.folder.campaigns)}:
                # The host's list of campaigns says what is wrong with one that does not open.
                with suppress(Exception):
                    self.folder.open(name)

    def watch(self, opened: OpenCampaign) -> bool:
        last, opened.watched = opened.watched, time.time()
        opened.notice_writes()
        try:
            keep_deadline(opened, after_outage=opened.watched - last > _OUTAGE)
        except FlagplotError as error:
            store = opened.campaign.store
            with store.writing():
                clock.write(store, clock.read(store).paused())
            opened.report("deadline", f"The turn could not be resolved, so the clock is paused. {error}")
        else:
            if "deadline" in opened.troubles and clock.read(opened.campaign.store).left is None:
                opened.report("deadline", "")
        return False

    def play(self, opened: OpenCampaign) -> bool:
        stamp = opened.stamp
        if opened.played == stamp:
            return False
        start = time.thread_time()
        if bot_move(opened.campaign, opened.campaign.bots, self._thinker.think):
            # A bot's order is resolved in this process, so it rests to leave people most of its time.
            self._stopping.wait(min(_BOTS_REST * (time.thread_time() - start), 1.0))
            return True
        opened.played = stamp
        return False

    def back_up(self, opened: OpenCampaign) -> bool:
        if backups.is_due(opened.path):
            self._archivist.do(backups.take, opened.path)
        return False

    def send_notices(self, opened: OpenCampaign) -> bool:
        """Each in a thread of its own, so that a service that hangs holds up no other seat's."""
        for seat, turn in opened.notices.due().items():
            if opened.notices.claim(seat, turn):
                threading.Thread(target=_tell, args=(opened, seat), daemon=True).start()
        if failed := opened.notices.failed():
            opened.report("notices", f"A notice could not be sent to {listed(failed)}. The host can see why.")
        else:
            opened.report("notices", "")
        return False


def _tell(opened: OpenCampaign, seat: str) -> None:
    # A notice whose result cannot be stored is shown later as cut short.
    with suppress(FlagplotError):
        opened.notices.tell(seat)
