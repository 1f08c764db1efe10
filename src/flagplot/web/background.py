"""What the server does unasked: deadlines, bots and their hints, backups and notices."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from flagplot.campaign import Campaign, CampaignFileError, SeatAccess
from flagplot.campaign.hosting import backups, clock
from flagplot.campaign.seats.bots import bot_move, give_a_hint
from flagplot.campaign.seats.hints import Hint
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.kernel import Draft, FlagplotError, listed
from flagplot.web.bot_pacing import BotPacing
from flagplot.web.folder import Folder, OpenCampaign
from flagplot.web.worker import Worker, WorkerPool

TICK = 0.1
_BACKUP_TICK = 2.0
_NOTICE_RETRIES = 10.0
_RESCAN = 5.0
# A gap this long between ticks means that the computer slept.
_OUTAGE = 60.0
_AFTER_FAILURE = 60.0
_AFTER_BUSY_FILE = 2.0
# So many jobs may be fresh at once. One that has run for longer is stuck or slow, and holds up no other.
_MOST_FRESH = 6
_FRESH = 0.5


def keep_deadline(campaign: Campaign, after_outage: bool) -> None:
    """Resolve a turn that is overdue, or pause the clock if nobody could have ordered."""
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


Task = Callable[[OpenCampaign], float]


@dataclass
class _Job:
    """One task for one campaign. It is due when the files differ from `stamp`, or at the time `again`."""

    stamp: object = None
    again: float = 0.0
    started: float = 0.0
    ever_opened: bool = False
    thread: threading.Thread | None = None

    @property
    def running(self) -> bool:
        return bool(self.thread and self.thread.is_alive())


class Background:
    """A scheduler that opens no file itself, and runs each campaign's tasks in threads of their own.

    A task gives the seconds after which to run it again even if nothing has been written.
    """

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.pacing = BotPacing(folder)
        self._stopping = threading.Event()
        self._first_seen: dict[str, float] = {}
        self._jobs: dict[tuple[str, Task], _Job] = {}
        # Experts and hints have workers of their own, so that the quick bots never queue behind them.
        self._bot_workers, self._expert_workers = WorkerPool(), WorkerPool()
        self._backup_worker = Worker()
        self._failing: dict[Task, str] = {
            self.watch: "The clock is stopped.",
            self.play: "A bot could not take its turn.",
            self.give_hints: "A hint could not be given.",
            self.send_notices: "Notices are failing.",
        }
        self._threads = [
            threading.Thread(target=each, daemon=True) for each in (self._schedule, self._back_up)
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._bot_workers.close()
        self._expert_workers.close()
        self._backup_worker.close()
        for thread in self._threads:
            if thread.is_alive():
                thread.join()
        for job in self._jobs.values():
            if job.thread:
                job.thread.join()

    def _schedule(self) -> None:
        scanned, last, more = -math.inf, time.time(), False
        while not self._stopping.wait(TICK / 10 if more else TICK):
            now = time.time()
            if now - last > _OUTAGE:
                self._first_seen = dict.fromkeys(self._first_seen, now)
                for opened in list(self.folder.campaigns.values()):
                    opened.unwatched_until = now
            last = now
            if time.monotonic() - scanned > _RESCAN:
                scanned = time.monotonic()
                with suppress(OSError):
                    self._first_seen = {name: self._first_seen.get(name, now) for name in self.folder.names()}
            self.folder.release_idle()
            # A computer that is out of threads may have some again by the next tick.
            with suppress(RuntimeError):
                more = self._start_due()

    def _start_due(self) -> bool:
        """Start the jobs that are due, and say whether some had to wait."""
        now, due = time.time(), []
        for name in {*self._first_seen, *list(self.folder.campaigns)}:
            opened = self.folder.campaigns.get(name)
            stamp = opened and (id(opened), opened.campaign.store.stamp())
            # Until it has been opened, one job at a time tries.
            for task in self._failing if opened else [self.watch]:
                job = self._jobs.setdefault((name, task), _Job())
                seen = (stamp, opened.notices_file.stamp()) if opened and task == self.send_notices else stamp
                if not job.running and (job.stamp != seen or job.again <= now):
                    due.append((job, name, task, seen))
        fresh = sum(job.running and time.monotonic() - job.started < _FRESH for job in self._jobs.values())
        # Jobs that have run before go first, so that a heap of new files delays no game under way.
        due.sort(key=lambda each: (not each[0].started, each[0].started))
        for job, name, task, seen in due[: max(0, _MOST_FRESH - fresh)]:
            thread = threading.Thread(target=self._run, args=(job, name, task), daemon=True)
            thread.start()
            job.stamp, job.started, job.thread = seen, time.monotonic(), thread
        return len(due) > _MOST_FRESH - fresh

    def _run(self, job: _Job, name: str, task: Task) -> None:
        try:
            opened = self.folder.open(name)
        except Exception:
            # The host's list of campaigns says what is wrong with one that does not open.
            job.again = time.time() + _RESCAN
            return
        if not job.ever_opened:
            # The file may have been locked since it was first seen, which is no outage.
            opened.unwatched_until = min(opened.unwatched_until, self._first_seen.get(name, math.inf))
        job.ever_opened = True
        wait = self._attempt(opened, task, self._failing[task])
        job.again = time.time() + wait

    def _attempt(self, opened: OpenCampaign, task: Task, failing: str) -> float:
        """Run a task, and show the host and the umpire if it fails."""
        try:
            wait = task(opened)
        except Exception as error:
            cause = str(error) if isinstance(error, FlagplotError) else "Please report the fault."
            if opened.report(task.__name__, f"{failing} {cause}") and not isinstance(error, FlagplotError):
                logging.getLogger("flagplot").error("%s %r", failing, error, exc_info=error)
            return _AFTER_BUSY_FILE if isinstance(error, CampaignFileError) else _AFTER_FAILURE
        opened.report(task.__name__, "")
        return wait

    def watch(self, opened: OpenCampaign) -> float:
        """Keep the deadline."""
        store = opened.campaign.store
        began, deadline = clock.now(), clock.read(store).deadline
        try:
            keep_deadline(opened.campaign, bool(deadline and deadline.timestamp() < opened.unwatched_until))
        except CampaignFileError:
            raise
        except FlagplotError as error:
            with store.writing():
                clock.write(store, clock.read(store).paused())
            opened.report("deadline", f"The turn could not be resolved, so the clock is paused. {error}")
        after = clock.read(store)
        if after.left is None:
            opened.report("deadline", "")
        if opened.unwatched_until <= began.timestamp():
            opened.unwatched_until = 0.0
        # One that had passed when this began has been seen to, or waits for a write such as a real roll.
        ahead = after.deadline and after.deadline > began
        return (after.deadline - clock.now()).total_seconds() if after.deadline and ahead else math.inf

    def play(self, opened: OpenCampaign) -> float:
        """Let the bots take their turns."""
        while not self._stopping.is_set() and self._bot_move(opened):
            pass
        return math.inf

    def give_hints(self, opened: OpenCampaign) -> float:
        while not self._stopping.is_set() and give_a_hint(opened.campaign, self._hint):
            pass
        return math.inf

    def _hint(self, access: SeatAccess) -> Hint:
        with self._expert_workers.borrow() as worker:
            return worker.hint(access)

    def _bot_move(self, opened: OpenCampaign) -> bool:
        with ExitStack() as borrowed:

            def think(access: SeatAccess, kind: str) -> list[Draft]:
                while self.pacing.is_paused(opened) and not self._stopping.wait(TICK):
                    pass
                workers = self._expert_workers if kind == "expert" else self._bot_workers
                return borrowed.enter_context(workers.borrow()).think(access, kind)

            start = time.thread_time()
            if moved := bot_move(opened.campaign, opened.campaign.bots, think):
                # The order is resolved in this process, so the worker rests to leave people most of its time.
                self._stopping.wait(self.pacing.rest_after(opened, time.thread_time() - start))
            return moved

    def send_notices(self, opened: OpenCampaign) -> float:
        """Each in a thread of its own, so that a service that hangs holds up no other seat's."""
        notices = opened.notices
        for seat, turn in notices.due().items():
            if notices.claim(seat, turn):
                threading.Thread(target=_tell, args=(opened, seat), daemon=True).start()
        failed = notices.failed()
        trouble = f"A notice could not be sent to {listed(failed)}. The host can see why." if failed else ""
        opened.report("notices", trouble)
        return _NOTICE_RETRIES if notices.path.exists() else math.inf

    def _back_up(self) -> None:
        """One campaign after another, since a backup is never urgent and gives up on a locked file."""
        again: dict[str, float] = {}
        while not self._stopping.wait(_BACKUP_TICK):
            for name, opened in list(self.folder.campaigns.items()):
                if again.get(name, 0.0) <= time.monotonic() and not self._stopping.is_set():
                    wait = self._attempt(opened, self.back_up, "The last backup failed.")
                    again[name] = time.monotonic() + (_AFTER_FAILURE if wait else 0.0)

    def back_up(self, opened: OpenCampaign) -> float:
        if opened.path.exists() and backups.is_due(opened.path):
            self._backup_worker.do(backups.take, opened.path)
        return 0.0


def _tell(opened: OpenCampaign, seat: str) -> None:
    # A notice whose result cannot be stored is shown later as cut short.
    with suppress(FlagplotError):
        opened.notices.tell(seat)
