"""What each click, answer and button does to the order being written and to the sheet."""

from dataclasses import dataclass, field, replace

from msgspec import Struct

from flagplot.campaign.engine.guard import guarded
from flagplot.kernel import Draft, Refusal
from flagplot.kernel.forms import editing
from flagplot.kernel.forms.editing import EditedStep
from flagplot.kernel.forms.fields import Pick, Several, Text
from flagplot.web.composing import edited_step
from flagplot.web.form_data import Posted
from flagplot.web.visits import Visit


@dataclass(frozen=True)
class Writing:
    """Where one page stands with the order that it is writing.

    `line` is the id of the sheet's line that `draft` is, and `was` that line's text. A line is `in_hand` from
    when it is opened until the next click on the chart. `asking` names a question put before sending.
    """

    draft: Draft = field(default_factory=dict)
    changed: str = ""
    line: str = ""
    was: str = ""
    in_hand: bool = False
    just_added: bool = False
    asking: str = ""
    why_not: str = ""

    @property
    def settled(self) -> bool:
        return bool(self.line) and not self.in_hand


class _Enemy(Struct):
    """A click on another side's counter. `value` is the highlighted choice under it."""

    counter: str = ""
    name: str = ""
    draft: Draft | None = None
    value: tuple[str, str] | None = None


def is_more_than_a_click(step: EditedStep) -> bool:
    """Whether an order holds more than its verb and its counter."""
    answers = [value for value in step.chosen.values() if value]
    return len(answers) > 2 or any(isinstance(value, dict) for value in answers)


def _names_a_counter(step: EditedStep) -> bool:
    picks = (each for each in step.fields if isinstance(each, Pick | Several))
    return any(choice.option.counter for each in picks for choice in each.choices)


class OrderEditor:
    """Applies one post of the order form. A single order is saved as it goes, and a sheet line by line."""

    def __init__(self, visit: Visit, posted: Posted) -> None:
        self.visit, self.posted, self.drafts = visit, posted, visit.access.drafts
        self.turn = posted.text("turn")
        visit.access.check_turn(self.turn)
        self.work = self.drafts.working()
        self.is_sheet = self.work.sheet.request.sheet
        self.base = posted.data("base", Draft)
        # What is out of sight for the moment, such as the questions after a grid, is still in `base`.
        hidden = {
            name: value for name, value in self.base.items() if name not in posted.data("defaults", Draft)
        }
        self.now = Writing(hidden | posted.draft, posted.text("changed"))
        if self.work.index_of(line := posted.text("line")) is not None:
            self.now = replace(
                self.now, line=line, was=posted.text("was"), in_hand=bool(posted.text("in-hand"))
            )

    def step(self, writing: Writing) -> EditedStep:
        sheet = self.drafts.sheet_above(writing.line) if writing.line else self.work.sheet
        return edited_step(sheet, writing.draft, writing.changed)

    def apply(self) -> Writing:
        writing = self._next()
        return writing if self.is_sheet else self._saved(writing)

    def _next(self) -> Writing:
        posted, now = self.posted, self.now
        if posted.text("start"):
            self._leave()
            return Writing(posted.data("start", Draft))
        if posted.text("enemy"):
            return self._enemy_clicked(posted.data("enemy", _Enemy))
        if posted.text("missed"):
            return Writing() if now.settled else replace(now, why_not=self._why_missed())
        if line := posted.text("edit"):
            self._leave()
            return self._taken_up(line, posted.data("lines", list[str]), posted.data("begins", Draft))
        if line := posted.text("remove"):
            self.visit.act(posted, lambda: self.drafts.remove_line(line, self.turn))
            return Writing() if now.line else now
        return self._pressed(posted.text("do"))

    def _pressed(self, button: str) -> Writing:
        now = self.now
        match button:
            case "clear":
                self._set_aside()
                return Writing()
            case "undo":
                return self._undone()
            case "hint" | "dismiss-hint":
                hints = self.visit.access.hints
                self.visit.act(self.posted, hints.ask if button == "hint" else hints.dismiss)
                return now
            case "take-hint":
                self._set_aside()
                self.visit.act(self.posted, self.visit.access.hints.take)
                self.base = self.drafts.working().paper.form
                return Writing(self.base)
            case "add":
                self.add()
                return Writing(just_added=True)
            case "refresh":
                if now.line and now.was != self._text_of(now.line):
                    return self._opened(now.line)
                # An update must not take away a refusal that is still being read.
                return replace(now, why_not=self.posted.text("why-not"))
        if now.settled and now.changed == "order":
            # Another verb begins the next order, and does not write over the one just given.
            return Writing({"order": now.draft.get("order", "")}, "order")
        if now.changed == "order" and self._add_if_whole(self._under_the_old_verb()):
            return Writing({"order": now.draft.get("order", "")}, "order")
        if self.posted.text("choose") and (refused := self._refused_position()):
            return replace(now, draft=self.posted.answers(with_click=False), why_not=refused)
        return self._answered(now, on_chart=bool(self.posted.text("choose")))

    def _under_the_old_verb(self) -> Writing:
        return replace(self.now, draft=self.now.draft | {"order": self.posted.text("verb")}, changed="")

    def _refused_position(self) -> str:
        """A click on land is not left among a route's waypoints, where it would spoil the next."""
        step = self.step(self.now)
        plotted = any(isinstance(each, Text) and each.name == self.now.changed for each in step.fields)
        return step.problem if plotted else ""

    def _undone(self) -> Writing:
        forms: list[Draft] = []
        self.visit.act(
            self.posted, lambda: forms.append(self.drafts.undo(self.posted.text("version"), self.turn))
        )
        self.base = self.drafts.working().paper.form
        return Writing(forms[0] if forms else self.base)

    def _answered(self, writing: Writing, on_chart: bool) -> Writing:
        """A change to a line takes effect at once, as does a click on the chart that finishes an order."""
        if not self.is_sheet or not (writing.line or on_chart) or not (step := self.step(writing)).ready:
            return writing
        line = writing.line or self._new_id()
        if step.text != writing.was:
            self._put(line, step, writing.was)
        return Writing(step.chosen, "", line, step.text, writing.in_hand and not on_chart, not writing.line)

    def _new_id(self) -> str:
        """The same for a repeat of the post, so that a reply lost on the way adds nothing."""
        return self.posted.fingerprint[:12]

    def _put(self, line: str, step: EditedStep, was: str) -> None:
        self.visit.act(self.posted, lambda: self.drafts.put_line(line, step.draft, was, self.turn))

    def finished(self) -> EditedStep:
        """The order in the inputs, or the Refusal of one that is not whole."""
        step = self.step(self.now)
        if not step.ready:
            missing = step.fields[-1].prompt.rstrip("?:.") if step.fields else "The order"
            raise Refusal(step.problem or f"The order is not finished: “{missing}” needs an answer.")
        return step

    def add(self) -> None:
        now = self.now
        self.visit.act(
            self.posted,
            lambda: self.drafts.put_line(
                now.line or self._new_id(), self.finished().draft, now.was, self.turn
            ),
        )

    def _leave(self) -> None:
        """On turning to another order, this one goes on the sheet if it is whole."""
        if not self._add_if_whole(self.now):
            self._set_aside()

    def _add_if_whole(self, writing: Writing) -> bool:
        if not self.is_sheet or writing.line:
            return False
        step = self.step(writing)
        if whole := step.ready and len(step.chosen) > 1:
            self._put(self._new_id(), step, writing.was)
            self.work = self.drafts.working()
        return whole

    def _set_aside(self) -> None:
        if not self.now.line and is_more_than_a_click(self.step(self.now)):
            self.visit.act(self.posted, lambda: self.drafts.remember(self.now.draft))

    def _text_of(self, line: str) -> str:
        at = self.work.index_of(line)
        return "" if at is None else self.work.paper.lines[at].text

    def _taken_up(self, line: str, lines: list[str], usual: Draft) -> Writing:
        """A click begins a counter’s usual order if that can stand beside those that it has."""
        verbs = {each.draft.get("order"): each.id for each in self.work.paper.lines if each.id in lines}
        if "order" in usual and usual["order"] in verbs:
            return self._opened(verbs[usual["order"]])
        if "order" in usual and not self.step(Writing(usual)).problem:
            return Writing(usual)
        return self._opened(line)

    def _opened(self, line: str) -> Writing:
        if (at := self.work.index_of(line)) is None:
            return Writing(why_not="A teammate has struck out that line.")
        kept, standing = self.work.paper.lines[at], self.work.standing.get(line)
        draft = editing.chosen_in(standing.ask.answered) if standing else kept.draft
        return Writing(draft, "", line, kept.text, in_hand=True)

    def _enemy_clicked(self, enemy: _Enemy) -> Writing:
        # A whole order that is about no counter, such as a declaration of war, may be what allows the attack.
        added = not enemy.value and not _names_a_counter(self.step(self.now)) and self._add_if_whole(self.now)
        if added:
            self.now = Writing()
        now = Writing() if self.now.settled else self.now
        try:
            draft = self.visit.access.order_against(now.draft, enemy.counter) if enemy.counter else None
        except Refusal as refusal:
            return replace(now, why_not=str(refusal))
        if draft is not None:
            meant = replace(now, draft=draft, changed="")
        elif enemy.value and not self.now.settled:
            meant = replace(now, draft=now.draft | dict([enemy.value]), changed=enemy.value[0])
        elif enemy.draft is not None:
            self._leave()
            return Writing(enemy.draft)
        else:
            return replace(
                now,
                why_not=self._why_missed()
                if now.draft
                else f"{enemy.name}: no order can be given against it now.",
            )
        if problem := self.step(meant).problem:
            return replace(now, why_not=problem)
        # One post makes one change to the sheet.
        return meant if added else self._answered(meant, on_chart=True)

    def _why_missed(self) -> str:
        now, name = self.now, self.posted.text("field")
        sheet = self.drafts.sheet_above(now.line) if now.line else self.work.sheet
        if reason := guarded(editing.why_unlisted)(
            sheet, now.draft, name, self.posted.data("places", list[str])
        ):
            return reason
        rule = next(
            (f" ({each.rule})" for each in self.step(now).fields if each.name == name and each.rule), ""
        )
        return f"That is not among the choices for this order{rule}. Click one that is highlighted."

    def _saved(self, writing: Writing) -> Writing:
        """Keep a half-written single order, with whatever a slip or a grid has put out of sight."""
        step = self.step(writing)
        keeps_all = step.problem or any(isinstance(value, dict) for value in writing.draft.values())
        asked = {each.name for each in step.fields}
        unseen = {name: value for name, value in writing.draft.items() if keeps_all and name not in asked}
        return replace(
            writing, draft=self.drafts.save_form(unseen | step.chosen, self.base, self.turn), changed=""
        )
