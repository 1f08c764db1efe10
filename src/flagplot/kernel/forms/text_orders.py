"""Adds the orders in a text to a sheet, deciding where each order ends though a mailer has wrapped it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from flagplot.kernel.errors import Ambiguous, Malformed, Refusal
from flagplot.kernel.forms.ask import Above, draft_of
from flagplot.kernel.forms.fields import Draft
from flagplot.kernel.forms.mail import order_lines
from flagplot.kernel.forms.names import key_of
from flagplot.kernel.forms.order_starts import OrderStarts
from flagplot.kernel.forms.reading import Missing, Reading, Source
from flagplot.kernel.forms.sheet import BadLine, Sheet
from flagplot.kernel.forms.text_fields import breaks_off, is_closed, is_prose, may_run_on
from flagplot.kernel.forms.tokens import TextLine, Word, as_typed, split_lines, words_of
from flagplot.kernel.forms.writing import PASS
from flagplot.kernel.words import quoted

LONGEST_TEXT = 200_000
# Reading stops at either limit, so that a wrong paste is answered at once.
MOST_BAD_LINES = 30
_MOST_FAILED_READINGS = 400
# A longer order is not given a second, loose reading.
_MOST_LOOSE_WORDS = 500
# A longer one is not searched for a second order.
_MOST_PARTED_WORDS = 100
_MOST_LISTED = 50
_MOST_TAKEN_BACK = 3


def _rows_given(reading: Reading) -> Draft:
    """The answers as far as the grid, those of its rows that were typed, and what was typed below it."""
    skipped, below = {question.name for question in reading.skipped}, False
    draft = {}
    for name, answer in draft_of(reading.answered).items():
        if keys := reading.rows_given.get(name):
            draft[name], below = {key: answer[key] for key in keys}, True
        elif not (below and name in skipped):
            draft[name] = answer
    return draft if below else {}


def _without_last_links(words: Sequence[Word]) -> list[Word]:
    kept = list(words)
    while kept[1:] and (kept[-1].separates or kept[-1].links):
        kept.pop()
    return kept


class TextReader:
    """Reads one text into a sheet."""

    def __init__(self, sheet: Sheet[Any], text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise Malformed(f"That is {len(text):,} characters of orders, and the limit is {LONGEST_TEXT:,}.")
        self._sheet, self._starts = sheet, (starts := OrderStarts(sheet))
        message = order_lines(text, starts)
        text = "\n".join(message.lines)
        self._source = Source(
            text, lambda question, words: starts.hidden_order(question, words, text), not sheet.request.sheet
        )
        self._lines = split_lines(text, sheet.request.sheet)
        # Where in the text a doubtful signature starts.
        self._signature = len("\n".join(message.lines[: len(message.lines) - message.signature]))
        self._set_apart = message.set_apart
        if not self._lines:
            raise Malformed(f"There is no order in that. To give none, write “{PASS}”.")
        self._bad: list[BadLine] = []
        self._had, self._failures = len(sheet.lines), 0
        # The first line of the order just accepted, and the end of the last run of lines joined by commas.
        self._previous: int | None = None
        self._readings: list[Reading] = []
        self._tried_to = 0

    def read(self) -> list[BadLine]:
        """Add the good orders, and return the others."""
        lines, at = self._lines, 0
        if key_of(as_typed(self._source.text, words_of(lines[: self._signed_at(0, len(lines))]))) == PASS:
            try:
                self._sheet.add_default()
            except Refusal as refusal:
                self._reject(0, 1, refusal)
        elif not self._sheet.request.sheet:
            self._read_single()
        else:
            while at < len(lines):
                at = self._read_next(at)
        return self._bad

    def read_rows(self) -> Draft | None:
        """A single order with only the grid's rows that the text gives, if it gives any and is sound.

        The fields after the grid may be missing, so that one row can be pasted into a half-written form.
        """
        words = self._words(0, len(self._lines), breaks=True)
        for loose in (False, True):
            try:
                reading = Reading(Above(), words, self._source, loose)
                with suppress(Missing):
                    self._sheet._run_form(reading)
                reading.finish()
            except Refusal:
                continue
            if draft := _rows_given(reading):
                return draft
        return None

    def _words(self, start: int, end: int, breaks: bool = False) -> list[Word]:
        return self._starts.with_implied_pick(words_of(self._lines[start:end], breaks), self._source)

    def _read_single(self) -> None:
        end = len(self._lines)
        refusal = self._add_single(0, end)
        if not refusal or self._add_above_signature(0, end):
            return
        words = words_of(self._lines)
        if second := self._second_order(words, refusal):
            typed = quoted(as_typed(self._source.text, words[second:]))
            refusal = Malformed(f"{typed} looks like a second order. Give one at a time.")
        self._reject(0, end, refusal)

    def _add_single(self, start: int, end: int) -> Refusal | None:
        """A single order's lines are its rows or items or, failing that, one wrapped line."""
        refusal = self._add(start, end, breaks=True)
        if isinstance(refusal, Malformed) and end > start + 1:
            unwrapped = self._add(start, end)
            refusal = refusal if isinstance(unwrapped, Malformed) else unwrapped
        return refusal

    def _signed_at(self, start: int, end: int) -> int:
        """The first of these lines that is in the doubtful signature, or else their end."""
        while end > start and self._lines[end - 1].words[0].start >= self._signature:
            end -= 1
        return end

    def _add_above_signature(self, start: int, end: int) -> bool:
        """Add refused lines without their doubtful signature, if that cannot be more of the order."""
        signed = self._signed_at(start, end)
        if signed == end or self._starts.is_near_an_order(self._lines[signed].words[0]):
            return False
        if signed == start:
            return start > 0
        add = self._add if self._sheet.request.sheet else self._add_single
        # The order takes as many of the lines as it can.
        longest_first = reversed(range(signed, min(end, signed + _MOST_TAKEN_BACK)))
        if not (signed := next((stop for stop in longest_first if not add(start, stop)), 0)):
            return False
        reading, above, below = self._readings[-1], self._lines[signed - 1].words, self._lines[signed].words
        closed = (
            is_closed(above, below, self._source.text) if is_prose(reading.open_text) else self._set_apart
        )
        if doubtful := reading.could_take(below, as_text=not closed):
            self._take_back()
        return not doubtful

    def _second_order(self, words: Sequence[Word], refusal: Refusal) -> int:
        """Where refused words are one order and then the start of another, or 0."""
        if type(refusal) is not Malformed or len(words) > _MOST_PARTED_WORDS:
            return 0
        text = self._source.text
        for at in range(1, len(words)):
            before = words[at - 1]
            new_line = "\n" in text[before.end : words[at].start]
            parted = before.separates or before.text in ("and", "then") or before.text.endswith(".")
            if not self._starts.begin_at(words, at):
                continue
            if new_line or (parted and self._starts.read_as_order(words[at:], text)):
                self._failures += 1
                if not self._write(_without_last_links(words[:at])):
                    return 0 if self._take_back().open_text else at
        return 0

    def _part_line(self, at: int, refusal: Refusal) -> bool:
        """Make two lines of one that holds two orders, as in "buy C4 50 and buy C5 38"."""
        line = self._lines[at]
        if not (second := self._second_order(line.words, refusal)):
            return False
        line.words, rest = _without_last_links(line.words[:second]), line.words[second:]
        self._lines.insert(at + 1, TextLine(rest, fresh=True))
        return True

    def _take_back(self) -> Reading:
        self._sheet._remove_last()
        return self._readings.pop()

    def _read_next(self, at: int) -> int:
        """Read the sheet's order that starts at a line, and return the line after it."""
        if len(self._bad) >= MOST_BAD_LINES or self._failures >= _MOST_FAILED_READINGS:
            text = "Reading stopped here, after so many mistakes or broken lines. Send the rest afterwards."
            return self._reject(at, len(self._lines), Malformed(text))
        end = self._end_of(at)
        ends = [self._end_of_commas(at), end]
        if self._begins(at):
            ends += [following := self._end_of(end), self._end_of(following), self._end_of_list(at), at + 1]
        refusals = {}
        for stop in dict.fromkeys(ends):
            if stop <= end or not (self._lines[end].fresh and self._starts_order(end)):
                refusals[stop] = self._add(at, stop)
                if not refusals[stop]:
                    return self._accept(at, stop)
        refusal = refusals[end]
        assert refusal
        apart = self._lines[at].fresh and self._starts_order(at) and not breaks_off(self._lines[at - 1].words)
        previous = None if apart else self._previous
        if previous is not None and (after := self._continue_previous(previous, at, end, refusal)):
            return after
        if self._add_above_signature(at, end):
            return len(self._lines)
        if self._part_line(at, refusal):
            return at
        # "If they attack, then" is a condition on the order below it.
        if end < len(self._lines) and breaks_off(self._lines[end - 1].words):
            end = self._end_of(end)
        return self._reject(at, end, refusal)

    def _accept(self, at: int, end: int) -> int:
        """Keep the order just added, unless it could be more of the unquoted prose above it."""
        start, self._previous = self._previous, at
        if start is None or not is_prose(self._readings[-2].open_text):
            return end
        above, line, text = self._lines[at - 1].words, self._lines[at], self._source.text
        if not (breaks_off(above) if line.fresh else may_run_on(above, line.words, text)):
            return end
        self._take_back()
        self._take_back()
        doubt = f"{quoted(as_typed(text, line.words))} could be an order, or more of the text before it."
        return self._reject(start, end, Ambiguous(f"{doubt} Put the text in quotation marks."))

    def _continue_previous(self, start: int, at: int, end: int, own: Refusal) -> int:
        """Try lines that are no order as the end of the order above. Return the line after them, or 0.

        If they might be its end but cannot be read, that order is refused too, lest half of it stand.
        """
        reading, line = self._take_back(), self._lines[at]
        if not (refusal := self._add(start, end)):
            return end
        if self._add_above_signature(start, end):
            return len(self._lines)
        open_route = reading.open_text and reading.open_text.plot and not line.fresh
        runs_on = is_prose(reading.open_text) or open_route
        unfinished = runs_on or self._lines[at - 1].words[-1].separates
        if self._starts_order(at):
            if not self._add(start, longer := self._end_of(end)):
                return longer
        elif runs_on or reading.could_take(line.words, as_text=not line.fresh):
            unfinished = True
            while end < len(self._lines) and not self._begins(end):
                end += 1
        if unfinished:
            return self._reject(start, end, own if self._starts_order(at) else refusal)
        self._add(start, at)
        return 0

    def _begins(self, at: int) -> bool:
        return self._lines[at].fresh or self._starts_order(at)

    def _starts_order(self, at: int) -> bool:
        """Whether a line's words look like the start of an order. With no first pick to go by, all do."""
        line, starts = self._lines[at], self._starts
        if not starts.first or starts.first.default is not None:
            return True
        return starts.begin_at(line.words) or any(map(starts.is_first_name, line.words))

    def _end_of(self, at: int) -> int:
        """The end of the order that starts at a line, which takes in the lines below that start none."""
        end = min(at + 1, len(self._lines))
        if at < end and self._begins(at):
            while end < len(self._lines) and not self._begins(end):
                end += 1
        return end

    def _end_of_list(self, at: int) -> int:
        """As `_end_of`, but taking in bulleted lines too, such as the units under "attack K5 with"."""
        below = range(at + 1, min(at + _MOST_LISTED, len(self._lines)))
        return next(filter(self._starts_order, below), below.stop)

    def _end_of_commas(self, at: int) -> int:
        """As `_end_of`, but going on after each line that ends with a comma. Such a run is tried once."""
        end = self._end_of(at)
        if at >= self._tried_to:
            while end < len(self._lines) and self._lines[end - 1].words[-1].separates:
                end = self._end_of(end)
            self._tried_to = end
        return end

    def _add(self, start: int, end: int, breaks: bool = False) -> Refusal | None:
        """Add some lines as one order, or return why not."""
        words = self._words(start, end, breaks)
        if not (refusal := self._write(words)):
            return None
        self._failures += 1
        if isinstance(refusal, Malformed) and any(word.kind == "single" for word in words[:-1]):
            bare = [each._replace(kind="bare") if each.kind == "single" else each for each in words]
            if not self._write(bare):
                return None
            self._failures += 1
        if isinstance(refusal, Ambiguous) or len(words) > _MOST_LOOSE_WORDS:
            return refusal
        loose = self._write(words, loose=True)
        # A rule's refusal shows that the words were understood.
        return loose if not loose or (isinstance(refusal, Malformed) and type(loose) is Refusal) else refusal

    def _write(self, words: Sequence[Word], loose: bool = False) -> Refusal | None:
        try:
            reading = Reading(self._sheet._above, words, self._source, loose)
            self._sheet._write(reading)
        except Refusal as refusal:
            return refusal
        self._readings.append(reading)
        return None

    def _reject(self, start: int, end: int, refusal: Refusal) -> int:
        words = words_of(self._lines[start:end])
        text = self._source.text[words[0].start : words[-1].end].encode(errors="replace").decode()
        number = len(self._sheet.lines) - self._had + len(self._bad) + 1
        self._bad.append(BadLine(number, text, str(refusal), refusal))
        self._previous = None
        return end
