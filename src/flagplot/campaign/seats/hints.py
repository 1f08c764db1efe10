"""Hints: what the best bot would order for a seat, and why. They are kept outside the journal."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from msgspec import Struct

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.guard import GuardedSheet, guarded
from flagplot.campaign.errors import Forbidden, Stale
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import Draft, FlagplotError, Refusal
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.search import Search

if TYPE_CHECKING:
    from flagplot.campaign.seats.access import SeatAccess


class HintedOrder(Struct, frozen=True):
    draft: Draft
    text: str
    words: str


class Hint(Struct, frozen=True):
    """With a `problem`, the bot could not give one."""

    why: str = ""
    orders: list[HintedOrder] = []
    problem: str = ""


class Asked(Struct, frozen=True):
    """A seat's call for a hint. `about` ties it to one request and view, and `hint` comes when worked out."""

    about: str = ""
    hint: Hint | None = None


@guarded
def hint_from(system: AnySystem, sheet: GuardedSheet, seed: str) -> Hint:
    """The expert's orders for a blank sheet or, where there is no expert, the standard bot's."""
    if expert := system.expert():
        why = Search(expert, sheet, Random(seed)).write()
    else:
        system.bot().play(sheet, Random(seed))
        why = "This is the standard bot’s plain line of play."
    sheet.add_default()
    return Hint(why, [HintedOrder(line.draft, line.text, line.words) for line in sheet.lines])


class Hints:
    """One seat's hint, as `access.hints`. It is asked for at once, and worked out outside any write."""

    def __init__(self, campaign: Campaign, access: "SeatAccess") -> None:
        self._campaign, self._access = campaign, access

    @property
    def allowed(self) -> bool:
        return bool(self._access.seat.side) and self._campaign.arrangements.hints

    def _about(self) -> str:
        return digest(f"{self._access.turn}|{self._campaign.position.views[self._access.id].decode()}")

    def _keep(self, asked: Asked | None) -> None:
        self._campaign.store.put_record(f"hint:{self._access.id}", asked)

    def asked(self) -> Asked | None:
        """The call for a hint on the seat's present request, if there is one."""
        asked = self._campaign.store.get_record(f"hint:{self._access.id}", Asked)
        stands = asked.about and self._access.can_order and self.allowed and asked.about == self._about()
        return asked if stands else None

    def ask(self) -> None:
        with self._campaign.store.writing():
            if not self._access.seat.side:
                raise Forbidden("Hints are for players.")
            if not self.allowed:
                raise Forbidden("Hints are forbidden in this campaign.")
            self._campaign.play.open_request(self._access.id)
            asked = self.asked()
            if asked is None or (asked.hint and asked.hint.problem):
                self._keep(Asked(self._about()))

    def work_out(self, think: Callable[["SeatAccess"], Hint]) -> bool:
        """Answer the call for a hint, if one is waiting."""
        asked = self.asked()
        if asked is None or asked.hint:
            return False
        try:
            hint = think(self._access)
        except FlagplotError as error:
            hint = Hint(problem=str(error))
        with self._campaign.store.writing():
            if self.asked() == asked:
                self._keep(Asked(asked.about, hint))
        return True

    def given(self) -> Hint:
        asked = self.asked()
        if not (asked and asked.hint):
            raise Stale("That hint no longer stands. Ask for another.")
        if asked.hint.problem:
            raise Refusal(asked.hint.problem)
        return asked.hint

    def take(self) -> None:
        """Make the hint the seat's draft, unsent. It can be undone."""
        with self._campaign.store.writing():
            self._access.drafts.replace_all([each.draft for each in self.given().orders])
            self.dismiss()

    def dismiss(self) -> None:
        self._keep(None)
