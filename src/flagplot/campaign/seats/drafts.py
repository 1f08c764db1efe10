"""A seat's unsent orders, shared by all who hold the seat and kept in the campaign file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from flagplot.campaign.engine.referee import faults_contained, fill
from flagplot.campaign.seats.access import SeatAccess
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import Draft, Refusal, Sheet
from flagplot.kernel.forms.sheet import BadLine


class Conflict(Refusal):
    """A teammate changed the same thing meanwhile."""


class DraftLine(Struct, frozen=True):
    draft: Draft
    text: str
    by: str = ""


class Paper(Struct):
    """`lines` is a sheet in the making, and `form` a single order half written. `about` is their request."""

    about: str = ""
    lines: list[DraftLine] = []
    form: Draft = {}


@dataclass(frozen=True)
class Working:
    """A draft put through the form. `sheet` has the lines that stand, and `problems` the others by index."""

    paper: Paper
    sheet: Sheet[Any]
    problems: dict[int, str]
    unsent: bool

    @property
    def version(self) -> str:
        return digest("\n".join(line.text for line in self.paper.lines))[:12]


def _about(access: SeatAccess) -> str:
    play = access.campaign.play
    request = play.request_of(access.id)
    return f"{play.dates[access.id]}|{request.kind}" if request else ""


def stored_draft(access: SeatAccess) -> Paper | None:
    paper = access.campaign.store.get_record(f"draft:{access.id}", Paper)
    return paper if paper.about and paper.about == _about(access) else None


def working(access: SeatAccess) -> Working:
    """The draft or, where there is none, a copy of the orders already sealed."""
    sheet = access.blank_sheet()
    paper, sealed = stored_draft(access), access.campaign.play.sealed.get(access.id)
    unsent = paper is not None
    if not paper:
        paper = Paper(_about(access))
        if sealed and sheet.request.sheet:
            paper.lines = [DraftLine(*line) for line in zip(sealed.drafts, sealed.texts, strict=True)]
        elif sealed:
            paper.form = sealed.drafts[0]
    with faults_contained():
        return Working(paper, sheet, dict(fill(sheet, [line.draft for line in paper.lines])), unsent)


def _keep(access: SeatAccess, paper: Paper | None) -> None:
    access.campaign.store.put_record(f"draft:{access.id}", paper)


def add_lines(access: SeatAccess, orders: Sequence[Draft] | str, turn: str | None = None) -> list[BadLine]:
    """Add some orders, or the good ones in a text, to the shared sheet. Gives the text's bad lines."""
    with access.campaign.store.writing(), faults_contained():
        access.check_turn(turn)
        work = working(access)
        before, bad = len(work.sheet.lines), []
        if isinstance(orders, str):
            bad = work.sheet.add_text(orders)
        else:
            for draft in orders:
                work.sheet.add(draft)
        added = work.sheet.lines[before:]
        if added and work.sheet.request.sheet:
            work.paper.lines += [DraftLine(line.draft, line.text, access.by) for line in added]
        elif added:
            work.paper.form = added[0].draft
        if added:
            _keep(access, work.paper)
        return bad


def remove_line(access: SeatAccess, text: str, turn: str | None = None) -> None:
    """Strike out a line by its text, since teammates may have moved it up or down."""
    with access.campaign.store.writing():
        access.check_turn(turn)
        paper = working(access).paper
        found = [index for index, line in enumerate(paper.lines) if line.text == text]
        if not found:
            raise Conflict("A teammate has already struck out that line.")
        del paper.lines[found[-1]]
        _keep(access, paper)


def take_back(access: SeatAccess, turn: str | None = None) -> None:
    """Unseal the seat's orders. They become its draft again."""
    with access.campaign.store.writing():
        paper = working(access).paper
        access.withdraw(turn=turn)
        _keep(access, paper)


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


def save_form(access: SeatAccess, draft: Draft, base: Draft, turn: str | None = None) -> Draft:
    """Keep a half-written single order, and give it back with any teammate's changes."""
    with access.campaign.store.writing():
        access.check_turn(turn)
        paper = working(access).paper
        form: Draft = merged(base, draft, paper.form)
        if msgspec.json.encode(form) != msgspec.json.encode(paper.form):
            paper.form = form
            _keep(access, paper)
        return form


def send(access: SeatAccess, version: str | None = None, turn: str | None = None) -> None:
    """Seal the shared sheet, provided that it is the one the sender was looking at."""
    with access.campaign.store.writing():
        access.check_turn(turn)
        work = working(access)
        if version not in (None, work.version):
            raise Conflict("A teammate has just changed the sheet. Look it over, then send it again.")
        single = not work.sheet.request.sheet
        access.submit([work.paper.form] if single else [line.draft for line in work.paper.lines])
