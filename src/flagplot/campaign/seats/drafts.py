"""A seat's unsent orders, shared by all who hold the seat and kept in the campaign file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.guard import (
    GuardedSheet,
)
from flagplot.campaign.engine.referee import fill
from flagplot.campaign.errors import Conflict
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import Draft
from flagplot.kernel.forms.sheet import BadLine

if TYPE_CHECKING:
    from flagplot.campaign.seats.access import SeatAccess


class DraftLine(Struct, frozen=True):
    draft: Draft
    text: str
    by: str = ""


class StoredDraft(Struct):
    """`lines` is a sheet in the making, and `form` a single order half written. `about` is their request."""

    about: str = ""
    lines: list[DraftLine] = []
    form: Draft = {}


@dataclass(frozen=True)
class Working:
    """A draft put through the form. `sheet` has the lines that stand, and `problems` the others by index."""

    paper: StoredDraft
    sheet: GuardedSheet
    problems: dict[int, str]
    unsent: bool

    @property
    def version(self) -> str:
        return digest("\n".join(line.text for line in self.paper.lines))[:12]


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """My changes since `base`, laid over theirs, so that two people can fill in one grid.

    >>> merged({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3})
    {'a': 2, 'b': 3}
    """
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return theirs if str(mine) == str(base) and theirs is not None else mine
    base = base if isinstance(base, dict) else {}
    keys = [key for key in mine | theirs if key in mine or key not in base]
    return {key: merged(base.get(key), mine.get(key), theirs.get(key)) for key in keys}


class Drafts:
    """One seat's unsent orders, as `access.drafts`."""

    def __init__(self, campaign: Campaign, access: "SeatAccess") -> None:
        self._campaign, self._access = campaign, access

    def _about(self) -> str:
        play = self._campaign.play
        request = play.request_of(self._access.id)
        return f"{play.dates[self._access.id]}|{request.kind}" if request else ""

    def stored(self) -> StoredDraft | None:
        paper = self._campaign.store.get_record(f"draft:{self._access.id}", StoredDraft)
        return paper if paper.about and paper.about == self._about() else None

    def working(self) -> Working:
        """The draft or, where there is none, a copy of the orders already sealed."""
        sheet = self._access.blank_sheet()
        paper, sealed = self.stored(), self._campaign.play.sealed.get(self._access.id)
        unsent = paper is not None
        if not paper:
            paper = StoredDraft(self._about())
            if sealed and sheet.request.sheet:
                paper.lines = [DraftLine(*line) for line in zip(sealed.drafts, sealed.texts, strict=True)]
            elif sealed:
                paper.form = sealed.drafts[0]
        return Working(paper, sheet, dict(fill(sheet, [line.draft for line in paper.lines])), unsent)

    def _keep(self, paper: StoredDraft | None) -> None:
        self._campaign.store.put_record(f"draft:{self._access.id}", paper)

    def read_text(self, text: str, turn: str | None = None) -> tuple[list[Draft], list[BadLine]]:
        """The good orders in a text that follows the draft, and its bad lines. Call it outside any write."""
        self._access.check_turn(turn)
        sheet = self.working().sheet
        before, bad = len(sheet.lines), sheet.add_text(text)
        return [line.draft for line in sheet.lines[before:]], bad

    def add_lines(self, orders: Sequence[Draft], turn: str | None = None, *, then_send: bool = False) -> None:
        """Add orders to the shared sheet. A single order fills in the form."""
        with self._campaign.store.writing():
            self._access.check_turn(turn)
            work = self.working()
            before = len(work.sheet.lines)
            for draft in orders:
                work.sheet.add(draft)
            if added := work.sheet.lines[before:]:
                if work.sheet.request.sheet:
                    work.paper.lines += [DraftLine(line.draft, line.text, self._access.by) for line in added]
                else:
                    work.paper.form = added[0].draft
                self._keep(work.paper)
            if then_send:
                self.send()

    def remove_line(self, text: str, turn: str | None = None) -> None:
        """Strike out a line by its text, since teammates may have moved it up or down."""
        with self._campaign.store.writing():
            self._access.check_turn(turn)
            paper = self.working().paper
            found = [index for index, line in enumerate(paper.lines) if line.text == text]
            if not found:
                raise Conflict("A teammate has already struck out that line.")
            del paper.lines[found[-1]]
            self._keep(paper)

    def take_back(self, turn: str | None = None) -> None:
        """Unseal the seat's orders. They become its draft again."""
        with self._campaign.store.writing():
            paper = self.working().paper
            self._access.withdraw(turn=turn)
            self._keep(paper)

    def save_form(self, draft: Draft, base: Draft, turn: str | None = None) -> Draft:
        """Keep a half-written single order, and give it back with any teammate's changes."""
        with self._campaign.store.writing():
            self._access.check_turn(turn)
            paper = self.working().paper
            form: Draft = merged(base, draft, paper.form)
            if msgspec.json.encode(form) != msgspec.json.encode(paper.form):
                paper.form = form
                self._keep(paper)
            return form

    def send(self, version: str | None = None, turn: str | None = None) -> None:
        """Seal the shared sheet, provided that it is the one the sender was looking at."""
        with self._campaign.store.writing():
            self._access.check_turn(turn)
            work = self.working()
            if version not in (None, work.version):
                raise Conflict("A teammate has just changed the sheet. Look it over, then send it again.")
            single = not work.sheet.request.sheet
            self._access.submit([work.paper.form] if single else [line.draft for line in work.paper.lines])
