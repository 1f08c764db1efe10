"""A seat's unsent orders, shared by all who hold the seat and kept in the campaign file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from flagplot.campaign.campaign import Campaign
from flagplot.campaign.engine.guard import GuardedSheet
from flagplot.campaign.engine.referee import fill
from flagplot.campaign.errors import Conflict
from flagplot.campaign.storage.journal import digest
from flagplot.kernel import Draft, Refusal
from flagplot.kernel.forms.editing import chosen_in
from flagplot.kernel.forms.sheet import BadLine, Line

if TYPE_CHECKING:
    from flagplot.campaign.seats.access import SeatAccess

_MOST_UNDOS = 30
_MOST_LINES_TO_UNDO = 1000


class DraftLine(Struct, frozen=True):
    """A line of a draft. Its `id` stays when it is changed or moved."""

    draft: Draft
    text: str
    by: str = ""
    id: str = ""


class StoredDraft(Struct):
    """A draft as stored: a sheet's `lines`, or a single order's `form`. `about` names their request."""

    about: str = ""
    lines: list[DraftLine] = []
    form: Draft = {}


class _History(Struct):
    """What the draft was before each change of one turn, the oldest first."""

    turn: str = ""
    drafts: list[StoredDraft] = []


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

    def index_of(self, line_id: str) -> int | None:
        return next((at for at, line in enumerate(self.paper.lines) if line.id == line_id), None)

    @property
    def standing(self) -> dict[str, Line]:
        """The lines that stand, by id."""
        ids = [line.id for at, line in enumerate(self.paper.lines) if at not in self.problems]
        return dict(zip(ids, self.sheet.lines, strict=False))


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """A three-way merge of two drafts from one `base`, so that two people can fill in one grid.

    >>> merged({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3})
    {'a': 2, 'b': 3}
    """
    if not (isinstance(mine, dict) and isinstance(theirs, dict)):
        return theirs if str(mine) == str(base) and theirs is not None else mine
    base = base if isinstance(base, dict) else {}
    keys = [key for key in mine | theirs if key in mine or key not in base]
    return {key: merged(base.get(key), mine.get(key), theirs.get(key)) for key in keys}


def _laid_over(form: Draft, line: Line) -> Draft:
    """A typed order in place of a half-written one, but for the rows of a grid that it says nothing of."""
    typed, said = line.draft, chosen_in(line.ask.answered)
    for name, rows in form.items():
        if isinstance(rows, dict) and name in typed and all(isinstance(row, dict) for row in rows.values()):
            typed[name] |= {key: row for key, row in rows.items() if key not in said.get(name, ())}
    return typed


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

    def _paper(self) -> StoredDraft:
        """The draft or, where there is none, a copy of the orders already sealed."""
        play, paper = self._campaign.play, self.stored()
        if not paper:
            paper, sealed = StoredDraft(self._about()), play.sealed.get(self._access.id)
            if sealed and play.open_request(self._access.id).sheet:
                paper.lines = [DraftLine(*line) for line in zip(sealed.drafts, sealed.texts, strict=True)]
            elif sealed:
                paper.form = sealed.drafts[0]
        paper.lines = [
            line if line.id else replace(line, id=f"line-{at}") for at, line in enumerate(paper.lines)
        ]
        return paper

    def working(self) -> Working:
        sheet, paper = self._access.blank_sheet(), self._paper()
        problems = dict(fill(sheet, [line.draft for line in paper.lines]))
        sealed = self._access.id in self._campaign.play.sealed
        return Working(paper, sheet, problems, bool(self.changes()) if sealed else self.stored() is not None)

    def sheet_above(self, line_id: str) -> GuardedSheet:
        """The sheet as far as a line, against which a change to that line is checked."""
        sheet = self._access.blank_sheet()
        for line in self._paper().lines:
            if line.id == line_id:
                break
            sheet.offer(line.draft)
        return sheet

    def changes(self) -> list[str]:
        """How the draft differs from the orders that were sent, in sentences."""
        paper, sealed = self.stored(), self._campaign.play.sealed.get(self._access.id)
        if not paper or not sealed:
            return []
        if paper.form:
            sheet = self._access.blank_sheet()
            text = sheet.step(paper.form).text
            return [] if [text] == sealed.texts else [f"Changed to: {text or 'an unfinished order'}"]
        if not self._campaign.play.open_request(self._access.id).sheet:
            return []
        texts, sent, added = [line.text for line in paper.lines], list(sealed.texts), []
        for text in texts:
            if text in sent:
                sent.remove(text)
            else:
                added.append(f"Added: {text}")
        changes = [*added, *(f"Struck out: {text}" for text in sent)]
        return changes or ([] if texts == sealed.texts else ["The lines were put in another order."])

    def _keep(self, paper: StoredDraft | None) -> None:
        self._campaign.store.put_record(f"draft:{self._access.id}", paper)

    def _history(self) -> _History:
        history = self._campaign.store.get_record(f"undo:{self._access.id}", _History)
        return history if history.turn == self._access.turn else _History(self._access.turn)

    @property
    def can_undo(self) -> bool:
        return bool(self._history().drafts)

    def remember(self, form: Draft | None = None) -> None:
        """Let `undo` come back to the draft as it is now, with `form` as the order being written."""
        with self._campaign.store.writing():
            history, paper = self._history(), self._paper()
            kept = _MOST_LINES_TO_UNDO // (len(paper.lines) + 1)
            earlier = history.drafts[::-1][: min(kept, _MOST_UNDOS)][::-1]
            history.drafts = [*earlier, paper if form is None else replace(paper, form=form)]
            self._campaign.store.put_record(f"undo:{self._access.id}", history)

    def undo(self, version: str | None = None, turn: str | None = None) -> Draft:
        """Go back one change, and give the order that was then being written."""
        with self._campaign.store.writing():
            self._access.check_turn(turn)
            work, history = self.as_seen(version), self._history()
            if not history.drafts:
                raise Refusal("There is nothing to undo.")
            paper = history.drafts.pop()
            self._campaign.store.put_record(f"undo:{self._access.id}", history)
            self._keep(replace(paper, form={}) if work.sheet.request.sheet else paper)
            return paper.form

    def as_seen(self, version: str | None) -> Working:
        """The draft, provided that it is still the one that somebody was looking at."""
        work = self.working()
        if version not in (None, work.version):
            raise Conflict("A teammate has just changed the sheet. Look it over, then try again.")
        return work

    @contextmanager
    def _changing(self, turn: str | None) -> Iterator[StoredDraft]:
        """The draft, to change as one write that can be undone."""
        with self._campaign.store.writing():
            self._access.check_turn(turn)
            self.remember()
            yield (paper := self._paper())
            self._keep(paper)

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
            if orders:
                self._add(orders)
            if then_send:
                self.send()

    def replace_all(self, orders: Sequence[Draft]) -> None:
        """Put orders in place of the whole draft, as one change that can be undone."""
        sheet = self._access.blank_sheet()
        for draft in orders:
            sheet.add(draft)
        with self._changing(None) as paper:
            paper.lines, paper.form = [], {}
            self._enter(paper, sheet, sheet.lines, self._access.turn)

    def _add(self, orders: Sequence[Draft]) -> None:
        work = self.working()
        before = len(work.sheet.lines)
        for draft in orders:
            work.sheet.add(draft)
        with self._changing(None) as paper:
            self._enter(paper, work.sheet, work.sheet.lines[before:], work.version)

    def _enter(self, paper: StoredDraft, sheet: GuardedSheet, lines: Sequence[Line], salt: str) -> None:
        for line in lines:
            if sheet.request.sheet:
                line_id = digest(f"{salt} {len(paper.lines)} {line.text}")[:12]
                paper.lines.append(DraftLine(line.draft, line.text, self._access.by, line_id))
            else:
                paper.form = _laid_over(paper.form, line)

    def read_rows(self, text: str) -> Draft | None:
        """A text's rows for a single order's grid, if it has any. Call it outside any write."""
        sheet = self._access.blank_sheet()
        return None if sheet.request.sheet else sheet.rows_in(text)

    def add_rows(self, typed: Draft, turn: str | None = None) -> None:
        """Put what `read_rows` gave in the half-written order. Its other rows and fields stay."""
        with self._changing(turn) as paper:
            form = paper.form
            grids = [name for name, rows in typed.items() if isinstance(rows, dict) and name in form]
            paper.form = form | typed | {name: form[name] | typed[name] for name in grids}

    def put_line(self, line_id: str, draft: Draft, was: str = "", turn: str | None = None) -> None:
        """Add a line under a new id, or change the line whose text `was` as given."""
        with self._changing(turn) as paper:
            ids = [line.id for line in paper.lines]
            at = ids.index(line_id) if line_id in ids else len(ids)
            if was != "".join(line.text for line in paper.lines[at : at + 1]):
                raise Conflict("A teammate has just changed that line. Look it over, then try again.")
            sheet = self.sheet_above(line_id)
            sheet.add(draft)
            line = sheet.lines[-1]
            paper.lines[at : at + 1] = [DraftLine(line.draft, line.text, self._access.by, line_id)]

    def remove_line(self, line_id: str, turn: str | None = None) -> None:
        with self._changing(turn) as paper:
            if all(line.id != line_id for line in paper.lines):
                raise Conflict("A teammate has already struck out that line.")
            paper.lines = [line for line in paper.lines if line.id != line_id]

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
            work = self.as_seen(version)
            single = not work.sheet.request.sheet
            self._access.submit([work.paper.form] if single else [line.draft for line in work.paper.lines])
