"""Playing recorded acts again from an earlier position, keeping those that still stand."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from flagplot.campaign.engine.event_recorder import Change
from flagplot.campaign.engine.referee import Dice, Referee
from flagplot.campaign.storage.records import Order, Position, Resign, Ruling
from flagplot.kernel import UMPIRE, Draft, Refusal, Sheet
from flagplot.kernel.forms.fields import Rows
from flagplot.kernel.registry import AnySystem

# How many whole batches that nobody answered before may be defaulted to reach a later order.
_MOST_SKIPPED = 8


@dataclass(frozen=True, eq=False)
class Past:
    """A recorded act, with a sentence for each of its lines."""

    act: Order | Ruling | Resign
    told: Sequence[str]


@dataclass
class Preview:
    """What a correction does to all that came after it, in sentences.

    `by_seat` has what each seat is told of its own orders.
    """

    kept: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)
    defaulted: list[str] = field(default_factory=list)
    by_seat: dict[str, list[str]] = field(default_factory=dict)
    rolls_kept: int = 0
    rolls_new: int = 0

    def fall(self, past: Past, line: str) -> None:
        self.fallen.append(line)
        if isinstance(past.act, Order):
            self.by_seat.setdefault(past.act.seat, []).append(f"This order no longer stands. {line}")

    @property
    def summary(self) -> str:
        return (
            f"Later orders that stand: {len(self.kept)}. Orders that fall: {len(self.fallen)}. "
            f"Rolls kept: {self.rolls_kept}. New rolls: {self.rolls_new}."
        )


class Replay:
    """Plays `history` again after a change.

    With `defaults`, a player who is asked something new gets the default, if later orders hang on it.
    """

    def __init__(
        self, system: AnySystem, start: Change, history: Sequence[Past], dice: Dice, defaults: bool
    ) -> None:
        self.system, self.dice, self.defaults = system, dice, defaults
        self.changes, self.queue = [start], list(history)
        self.preview = Preview()

    @property
    def position(self) -> Position:
        return self.changes[-1].position

    def referee(self) -> Referee:
        """A referee for the latest position. It waits for a real roll only if no later act is queued."""
        dice = Dice(self.dice.faces, self.dice.secrets) if self.queue else self.dice
        return Referee(self.system, self.position, dice)

    def play(self) -> None:
        """Take orders as they come to be wanted, since a correction can shift one seat against another."""
        queue = self.queue
        while queue:
            wanted = self._first_wanted(queue)
            ruling = next((past for past in queue if not isinstance(past.act, Order)), None)
            if wanted and not (ruling and queue.index(ruling) < queue.index(wanted)):
                queue.remove(wanted)
                self._order(wanted)
            elif not wanted and ruling is not queue[0] and self._default_as_far_as(queue):
                continue
            elif ruling:
                queue.remove(ruling)
                self._ruling(ruling)
            else:
                break
        for past in queue:
            for line in past.told:
                self.preview.fall(past, f"{line}. It is no longer asked for.")

    def _first_wanted(self, queue: Sequence[Past]) -> Past | None:
        play = self.position.play
        open_now = {
            (each.seat, each.kind, play.dates[each.seat])
            for each in play.requests
            if each.seat not in play.sealed
        }
        for past in queue:
            if isinstance(past.act, Order) and (past.act.seat, past.act.request, past.act.date) in open_now:
                return past
        return None

    def _default_as_far_as(self, queue: Sequence[Past]) -> bool:
        """Give defaults until a recorded order is wanted, to one party alone if that is enough."""
        parties = dict.fromkeys(request.party for request in self.position.play.requests if request.party)
        return any(self._default_for(party, queue) for party in [*parties, ""])

    def _default_for(self, party: str, queue: Sequence[Past]) -> bool:
        """Give a party's defaults, or with "" everyone's. If no recorded order is then wanted, give none."""
        mark = len(self.changes)
        defaulted: list[tuple[str, str]] = []
        for _ in range(_MOST_SKIPPED if self.defaults else 0):
            play = self.position.play
            silent = [
                each for each in play.requests if each.seat not in play.sealed and party in ("", each.party)
            ]
            # The umpire's own word, such as a battle's report, is never made up.
            if not silent or any(request.seat == UMPIRE for request in silent):
                break
            for request in silent:
                referee = self.referee()
                self.changes.append(
                    referee.seal(referee.blank_sheet(request.seat), "the umpire, as the default")
                )
                who = f"{play.dates[request.seat]}, {play.name_of(request.seat)}"
                defaulted.append((request.seat, f"{who}: {request.title}"))
            if self._first_wanted(queue):
                for seat, line in defaulted:
                    self.preview.defaulted.append(line)
                    self.preview.by_seat.setdefault(seat, []).append(f"This was given its default. {line}")
                return True
        del self.changes[mark:]
        return False

    def _order(self, past: Past) -> None:
        order = past.act
        assert isinstance(order, Order)
        referee = self.referee()
        sheet = referee.blank_sheet(order.seat)
        for draft, told in zip(order.sealed.drafts, past.told, strict=False):
            self._line(sheet, past, draft, told)
        if not order.sealed.drafts:
            self.preview.kept += past.told
        if sheet.lines or not order.sealed.drafts:
            self.changes.append(referee.seal(sheet, order.sealed.by))

    def _line(self, sheet: Sheet[object], past: Past, draft: Draft, told: str) -> None:
        try:
            sheet.add(draft)
            self.preview.kept.append(told)
        except Refusal as refusal:
            # A grid still stands without its row for something that is gone.
            step = sheet.step(draft)
            in_part = (
                step.ready and any(isinstance(each, Rows) for each in step.fields) and sheet.offer(step.draft)
            )
            self.preview.fall(past, f"{told}. {refusal}{' The rest of it stands.' if in_part else ''}")

    def _ruling(self, past: Past) -> None:
        act, referee = past.act, self.referee()
        try:
            if isinstance(act, Ruling):
                self.changes.append(referee.apply_override(act.name, act.draft, act.reason, act.audience))
            else:
                self.changes.append(referee.resign(act.seat))
            self.preview.kept += past.told
        except Refusal as refusal:
            self.preview.fallen.append(f"{past.told[0]} {refusal}")
