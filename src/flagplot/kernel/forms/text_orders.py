"""Adds the orders in a text to a sheet, deciding where each order ends though a mailer has wrapped it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from flagplot.kernel.errors import Ambiguous, Malformed, Refusal
from flagplot.kernel.forms.ask import Above, Ask, RowsQuestion, draft_of
from flagplot.kernel.forms.fields import Draft
from flagplot.kernel.forms.mail import order_lines
from flagplot.kernel.forms.names import NameIndex, key_of
from flagplot.kernel.forms.questions import PickQuestion, Question, TextQuestion
from flagplot.kernel.forms.reading import LONGEST_NAME, Missing, Reading, Source
from flagplot.kernel.forms.sheet import BadLine, Sheet
from flagplot.kernel.forms.tokens import Word, as_typed, split_lines, without_emphasis, words_of
from flagplot.kernel.forms.writing import PASS

LONGEST_TEXT = 200_000
# Reading stops at either limit, so that a wrong paste is answered at once.
MOST_BAD_LINES = 30
_MOST_FAILED_READINGS = 400
# A longer order is not given a second, loose reading.
_MOST_LOOSE_WORDS = 500


class _Asked(Exception):
    """Carries a form's first question."""


class _FirstQuestion(Ask):
    def _answer(self, question: Question) -> Any:
        raise _Asked(question)

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        raise _Asked(question)


class _OrderStarts:
    """Tells from a form's first question whether some words begin an order."""

    def __init__(self, sheet: Sheet[Any]) -> None:
        self.seat, self._sheet = sheet.request.seat, sheet
        self.first: PickQuestion | None = None
        self.probes = 0
        try:
            sheet._run_form(_FirstQuestion(Above()))
        except _Asked as asked:
            self.first = asked.args[0] if isinstance(asked.args[0], PickQuestion) else None
        except Refusal:
            pass
        self._index = NameIndex().add(self.first) if self.first else NameIndex()

    def begin_at(self, words: Sequence[Word], at: int = 0) -> bool:
        """Whether the first field's name, or one of its options, is at this word."""
        if not self.first or at >= len(words):
            return False
        try:
            return self.is_first_name(words[at]) or bool(self._index.match(self.first, words, at))
        except Ambiguous:
            return True

    def is_first_name(self, word: Word) -> bool:
        return self.first is not None and word.kind == "bare" and word.text.casefold() == self.first.name

    def read_as_order(self, words: Sequence[Word], text: str) -> bool:
        """Whether words go some way as an order: a first field and, if that is only a verb, one more."""
        if not self.first or not self.begin_at(words):
            return False
        self.probes += 1
        if self.probes > _MOST_FAILED_READINGS:
            return True
        reading = Reading(Above(), [word for word in words if word.kind != "stray"], Source(text))
        with suppress(Refusal):
            self._sheet._run_form(reading)
        return reading.given >= (2 if self.first.name == "order" else 1)

    def begins_order(self, line: str) -> bool:
        return self.begin_at(words_of(split_lines(line[:200], sheet=False)))

    def holds_order(self, line: str) -> bool:
        return self.read_as_order(words_of(split_lines(line[:200], sheet=False)), line)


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


class TextReader:
    """Reads one text into a sheet."""

    def __init__(self, sheet: Sheet[Any], text: str) -> None:
        if len(text) > LONGEST_TEXT:
            raise Malformed(f"That is {len(text):,} characters of orders, and the limit is {LONGEST_TEXT:,}.")
        self._sheet, self._starts = sheet, _OrderStarts(sheet)
        text = without_emphasis("\n".join(order_lines(text, self._starts)))
        self._source = Source(text, self._hidden_order)
        self._lines = split_lines(text, sheet.request.sheet)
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
        if len(lines) == 1 and key_of(as_typed(self._source.text, words_of(lines))) == PASS:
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
        words = self._with_implied_pick(words_of(self._lines, breaks=True))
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

    def _with_implied_pick(self, words: list[Word]) -> list[Word]:
        """A single order that starts at a grid's row implies the first pick that leads to the grid."""
        first = self._starts.first
        if self._sheet.request.sheet or not first or first.default is not None or len(first.among) > 2:
            return words
        if self._starts.begin_at(words) or any(word.kind == "stray" for word in words):
            return words
        for value in first.among:
            implied = [Word(value, "bare", words[0].start, words[0].start), *words]
            reading = Reading(Above(), implied, self._source)
            with suppress(Refusal):
                self._sheet._run_form(reading)
            if any(reading.rows_given.values()):
                return implied
        return words

    def _read_single(self) -> None:
        """A single order's lines are its rows or items or, failing that, one wrapped line."""
        refusal = self._add(0, len(self._lines), breaks=True)
        if isinstance(refusal, Malformed) and self._lines[1:]:
            unwrapped = self._add(0, len(self._lines))
            refusal = refusal if isinstance(unwrapped, Malformed) else unwrapped
        if refusal:
            self._reject(0, len(self._lines), refusal)

    def _read_next(self, at: int) -> int:
        """Read the sheet's order that starts at a line, and return the line after it."""
        if len(self._bad) >= MOST_BAD_LINES or self._failures >= _MOST_FAILED_READINGS:
            text = "Reading stopped here, after so many mistakes or broken lines. Send the rest afterwards."
            return self._reject(at, len(self._lines), Malformed(text))
        end = self._end_of(at)
        ends = [self._end_of_commas(at), end]
        if self._begins(at):
            ends += [following := self._end_of(end), self._end_of(following), at + 1]
        refusals = {}
        for stop in dict.fromkeys(ends):
            if stop <= end or not self._lines[end].fresh:
                refusals[stop] = self._add(at, stop)
                if not refusals[stop]:
                    self._previous = at
                    return stop
        refusal = refusals[end]
        assert refusal
        if self._previous is not None and not self._lines[at].fresh:
            return self._continue_previous(self._previous, at, end, refusal) or self._reject(at, end, refusal)
        return self._reject(at, end, refusal)

    def _continue_previous(self, start: int, at: int, end: int, own: Refusal) -> int:
        """Try lines that are no order as the end of the order above. Return the line after them, or 0.

        If they might be its end but cannot be read, that order is refused too, lest half of it stand.
        """
        self._sheet._remove_last()
        reading = self._readings.pop()
        if not (refusal := self._add(start, end)):
            return end
        prose = reading.open_text is not None and reading.open_text.most > LONGEST_NAME
        unfinished = prose or self._lines[at - 1].words[-1].separates
        if self._begins(at):
            if not self._add(start, longer := self._end_of(end)):
                return longer
        elif reading.could_take(self._lines[at].words[0]):
            unfinished = True
            while end < len(self._lines) and not self._begins(end):
                end += 1
        if unfinished:
            return self._reject(start, end, own if self._begins(at) else refusal)
        self._add(start, at)
        return 0

    def _begins(self, at: int) -> bool:
        """Whether a line looks like the start of an order. With no first pick to go by, all do."""
        line, starts = self._lines[at], self._starts
        if line.fresh or not starts.first or starts.first.default is not None:
            return True
        return starts.begin_at(line.words) or any(map(starts.is_first_name, line.words))

    def _end_of(self, at: int) -> int:
        """The end of the order that starts at a line, which takes in the lines below that start none."""
        end = min(at + 1, len(self._lines))
        if at < end and self._begins(at):
            while end < len(self._lines) and not self._begins(end):
                end += 1
        return end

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
        words = self._with_implied_pick(words_of(self._lines[start:end], breaks))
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

    def _hidden_order(self, question: TextQuestion, words: Sequence[Word]) -> Sequence[Word]:
        """The words from which a text field seems to have swallowed the next order, if any."""
        text, starts = self._source.text, self._starts
        if not self._sheet.request.sheet:
            return ()
        if words[0].in_quotes:
            # A quotation that was never closed may have run on to the marks of a later line.
            later = words[0].text.split("\n")[1:] if question.most <= LONGEST_NAME else ()
            return words if any(map(starts.holds_order, later)) else ()
        for at, word in enumerate(words):
            after_comma = at > 0 and words[at - 1].separates
            new_line = after_comma and "\n" in text[words[at - 1].end : word.start]
            if new_line and starts.begin_at(words, at):
                return words[at:]
            named = starts.is_first_name(word) or (starts.first and starts.first.name == "order")
            suspect = after_comma or (named and question.most <= LONGEST_NAME)
            if suspect and starts.begin_at(words, at) and starts.read_as_order(words[at : at + 50], text):
                return words[at:]
        return ()
