"""Tells where an order begins among words, by asking the form."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import dropwhile
from typing import Any

from flagplot.kernel.errors import Ambiguous, Refusal
from flagplot.kernel.forms.ask import Above, Ask, RowsQuestion
from flagplot.kernel.forms.names import NameIndex
from flagplot.kernel.forms.questions import PickQuestion, Question, TextQuestion
from flagplot.kernel.forms.reading import Reading, Source
from flagplot.kernel.forms.sheet import Sheet
from flagplot.kernel.forms.text_fields import LONGEST_NAME
from flagplot.kernel.forms.tokens import Word, split_lines, words_of
from flagplot.kernel.words import close_names

# After so many trials of the form, whatever starts like an order is taken for one.
_MOST_PROBES = 400


class _Asked(Exception):
    """Carries a form's first question."""


class _FirstQuestion(Ask):
    def _answer(self, question: Question) -> Any:
        raise _Asked(question)

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        raise _Asked(question)


class OrderStarts:
    """Tells from a form's first question whether some words begin an order."""

    def __init__(self, sheet: Sheet[Any]) -> None:
        self.seat, self._sheet = sheet.request.seat, sheet
        self.first: PickQuestion | None = None
        self._first_name, self.probes = "", 0
        try:
            sheet._run_form(_FirstQuestion(Above()))
        except _Asked as asked:
            self._first_name = asked.args[0].name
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

    def is_near_an_order(self, word: Word) -> bool:
        """Whether a word is a mistyped order, or one that cannot be given just now."""
        if not (first := self.first):
            return False
        barred = first.name == "order" and first.unlisted and first.unlisted(word.text.casefold())
        return bool(barred or close_names(word.text, first.among))

    def read_as_order(self, words: Sequence[Word], text: str) -> bool:
        """Whether words go some way as an order: a first field and, if that is only a verb, one more."""
        if not self.first or not self.begin_at(words):
            return False
        self.probes += 1
        if self.probes > _MOST_PROBES:
            return True
        reading = Reading(Above(), [word for word in words if word.kind != "stray"], Source(text))
        with suppress(Refusal):
            self._sheet._run_form(reading)
        return reading.given >= (2 if self.first.name == "order" else 1)

    def begins_order(self, line: str) -> bool:
        words = words_of(split_lines(line[:200], sheet=False))
        return self.begin_at(words) or any(word.text.casefold() == self._first_name for word in words[:1])

    def holds_order(self, line: str) -> bool:
        if self.probes > _MOST_PROBES:
            return True
        self.probes += 1
        line = line[:200]
        words = list(dropwhile(lambda word: word.links, words_of(split_lines(line, sheet=False))))
        return bool(words) and self.read_as_order(self.with_implied_pick(words, Source(line)), line)

    def with_implied_pick(self, words: list[Word], source: Source) -> list[Word]:
        """A single order that starts at a grid's row implies the first pick that leads to the grid."""
        first = self.first
        if self._sheet.request.sheet or not first or first.default is not None or len(first.among) > 2:
            return words
        if self.begin_at(words) or any(word.kind == "stray" for word in words):
            return words
        for value in first.among:
            implied = [Word(value, "bare", words[0].start, words[0].start), *words]
            reading = Reading(Above(), implied, source)
            with suppress(Refusal):
                self._sheet._run_form(reading)
            if any(reading.rows_given.values()):
                return implied
        return words

    def hidden_order(self, question: TextQuestion, words: Sequence[Word], text: str) -> Sequence[Word]:
        """The words from which a text field seems to have swallowed the next order, if any."""
        if not self._sheet.request.sheet:
            return ()
        if words[0].in_quotes:
            # A quotation that was never closed may have run on to the marks of a later line.
            later = words[0].text.split("\n")[1:] if question.most <= LONGEST_NAME else ()
            return words if any(map(self.holds_order, later)) else ()
        # More words than that are too many for the field.
        for at, word in enumerate(words[: question.most + 1]):
            after_comma = at > 0 and words[at - 1].separates
            new_line = after_comma and "\n" in text[words[at - 1].end : word.start]
            if new_line and self.begin_at(words, at):
                return words[at:]
            named = self.is_first_name(word) or (self.first and self.first.name == "order")
            after_and = at > 0 and words[at - 1].text == "and"
            suspect = after_comma or ((named or after_and) and question.most <= LONGEST_NAME)
            if suspect and self.begin_at(words, at) and self.read_as_order(words[at : at + 50], text):
                return words[at:]
        return ()
