"""Reads one order from its words, by putting the form's own questions to them.

Fields come in the form's order, each optionally after its name. An option is given by any of its
names, in any letter case. Lists, amounts and rows are separated by commas.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Any

from flagplot.kernel.errors import Ambiguous, Malformed, Refusal
from flagplot.kernel.forms.ask import Above, Ask, R, RowsQuestion
from flagplot.kernel.forms.names import NameIndex, hint, key_of
from flagplot.kernel.forms.numbers import NUMBER, before_its_unit, figures_at, is_unit
from flagplot.kernel.forms.questions import (
    AmountsQuestion,
    NumberQuestion,
    PickQuestion,
    Question,
    SeveralQuestion,
    TextQuestion,
    pick_among,
    whole_number,
)
from flagplot.kernel.forms.tokens import Word, as_typed
from flagplot.kernel.words import close_names, quoted

# A text field that takes more is a sentence, and not a name.
LONGEST_NAME = 60
_MOST_MENTIONS = 6
# A shorter list is indexed afresh each time, since its labels may depend on the lines above.
_SHARED_INDEX_FROM = 25
_USE_QUOTES = "If it is all one text, put it in quotation marks."


@dataclass
class Source:
    """The text that a sheet's readings share.

    `hidden_order` finds the start of another order among the words of a text field.
    """

    text: str
    hidden_order: Callable[[TextQuestion, Sequence[Word]], Sequence[Word]] = lambda question, words: ()
    indexes: dict[tuple[str, str], NameIndex] = field(default_factory=dict)

    def index(self, question: PickQuestion, in_row: bool = False) -> NameIndex:
        if len(question.among) < _SHARED_INDEX_FROM:
            return NameIndex(in_row).add(question)
        return self.indexes.setdefault((question.name, question.prompt), NameIndex(in_row)).add(question)


class Missing(Malformed):
    """A field that must be given is not."""


class _NoMatch(Exception):
    """The words do not answer a question. The refusal is made only if needed, since its hint is slow."""

    def __init__(self, refusal: Callable[[], Refusal]) -> None:
        self.refusal = refusal


class Reading(Ask):
    """Answers a form from words, which it uses up.

    `skipped` has the questions that took their defaults, and `open_text` is a text field that ran,
    without quotation marks, to the end of its line. A `loose` reading is for plain English that the
    strict one refused: a number comes before its name, as in "6 hours", and linking words are passed over.
    """

    def __init__(self, above: Above, words: Sequence[Word], source: Source, loose: bool = False) -> None:
        super().__init__(above)
        self.words, self.source, self.loose = list(words), source, loose
        self.given = 0
        self.rows_given: dict[str, list[str]] = {}
        self.skipped: list[Question] = []
        self.open_text: TextQuestion | None = None
        self._dashes_are_cells = False
        self._doubt: Callable[[], Refusal] | None = None
        self._mistyped: dict[Word, Callable[[], Refusal]] = {}
        if any(word.kind == "stray" for word in words):
            raise Malformed("A quotation mark is opened and never closed.")

    def could_take(self, word: Word) -> bool:
        """Whether a word on the next line might be more of this order, even if mistyped."""
        names = [question.name for question in self.skipped]
        for question in self.skipped:
            if isinstance(question, PickQuestion):
                names += question.among
            elif isinstance(question, NumberQuestion) and word.text[:1].isdigit():
                return True
        return bool(self.open_text or word.separates or word.in_quotes or close_names(word.text, names))

    def _skip(self, at: int, question: PickQuestion | None = None, commas: bool = False) -> int:
        """The first word from `at` that is no dash or, with `commas`, no comma either."""
        while at < len(self.words):
            word = self.words[at]
            dash = word.is_filler and not self._dashes_are_cells
            if not ((commas and word.separates) or (dash and not (question and word.text in question.among))):
                break
            at += 1
        return at

    def _mentions(self, question: Question) -> list[tuple[int, int]]:
        """The spans at which a field is named: by its name, or by a heading such as "Rigging lost"."""
        name, words, spans = question.name.casefold(), self.words, []
        for at in range(len(words) - 1):
            if words[at].kind == "bare" and words[at].text.casefold() == name:
                heading = key_of(question.prompt).split()
                end = at + len(heading)
                if len(heading) > 1 and heading == [key_of(word.text) for word in words[at:end]]:
                    spans.append((at, end))
                spans.append((at, at + 1))
                if len(spans) >= _MOST_MENTIONS:
                    break
        return spans

    def _answer(self, question: Question) -> Any:
        pick = question if isinstance(question, PickQuestion) else None
        if not (isinstance(question, TextQuestion) and question.default is None):
            del self.words[: self._skip(0, pick, commas=True)]
        while self.words and self.words[0].separates:
            del self.words[0]
        if self.words and self.words[0].is_filler and isinstance(question, NumberQuestion):
            del self.words[0]
            return question.check(self._default(question))
        failures: dict[bool, Callable[[], Refusal]] = {}
        for start, at in self._tries(question):
            try:
                answer, end = self._read(question, at)
            except _NoMatch as failure:
                failures.setdefault(at > start, failure.refusal)
                continue
            del self.words[start:end]
            self.given += 1
            self._doubt = None
            return question.check(answer)
        if failures and (question.default is None or True in failures):
            raise (failures.get(True) or failures[False])()
        self._doubt = self._doubt or failures.get(False)
        return question.check(self._default(question))

    def _tries(self, question: Question) -> list[tuple[int, int]]:
        """Where a field may start, and its answer: at its name here, with no name, or at its name later."""
        tries, unnamed = self._mentions(question), bool(self.words) and self._may_go_unnamed(question)
        if self.loose and isinstance(question, NumberQuestion):
            found = before_its_unit(question, self.words)
            tries = tries if found is None else [(found, found)]
            return [(self._linked_from(start), at) for start, at in tries]
        if unnamed:
            tries.insert(sum(start == 0 for start, _ in tries), (0, 0))
        if self.loose and not isinstance(question, TextQuestion):
            tries = [(self._linked_from(start), at) for start, at in tries]
            links = len(list(takewhile(lambda word: word.links, self.words)))
            tries += [(0, links)] if links else []
        return tries

    def _linked_from(self, at: int) -> int:
        """The start of the linking words that come before a word."""
        while at and self.words[at - 1].links:
            at -= 1
        return at

    def _default(self, question: Question) -> Any:
        if question.default is None:
            advice = hint(question, "") if isinstance(question, PickQuestion) else ""
            if self.open_text:
                advice = f"Put the “{self.open_text.name}” in quotation marks, to show where it ends."
            raise Missing(f"{question.topic}: this is missing. {advice}".rstrip(), question.rule)
        self.skipped.append(question)
        return question.default

    def _may_go_unnamed(self, question: Question) -> bool:
        """Loose words are taken as text only where text is needed, lest they be another field's."""
        return not isinstance(question, TextQuestion) or question.default is None or self.words[0].in_quotes

    def _read(self, question: Question, at: int) -> tuple[Any, int]:
        if isinstance(question, SeveralQuestion):
            return self._read_list(question, at)
        if isinstance(question, PickQuestion):
            return self._read_option(question, self.source.index(question), at)
        if isinstance(question, AmountsQuestion):
            return self._read_amounts(question, at)
        if isinstance(question, TextQuestion):
            return self._read_text(question, at)
        assert isinstance(question, NumberQuestion)
        number, end = self._read_number(at, question.topic, question.rule, question.most)
        if self.loose and end < len(self.words) and is_unit(question, self.words[end]):
            end += 1
        return number, end

    def _read_number(self, at: int, what: str, rule: str, most: int) -> tuple[int, int]:
        typed, end = figures_at(self.words, at, most)
        try:
            return whole_number(typed, what, rule), end
        except Malformed as refusal:
            raise _NoMatch(lambda refusal=refusal: refusal) from None  # type: ignore[misc]

    def _read_option(self, question: PickQuestion, index: NameIndex, at: int) -> tuple[str, int]:
        at = self._skip(at, question)
        if found := index.match(question, self.words, at):
            return found
        raise _NoMatch(self._stranger(question, at))

    def _stranger(self, question: PickQuestion, at: int) -> Callable[[], Refusal]:
        """Makes the refusal of an unknown name: the word at `at`, with any number after it, as in "Di 2a"."""
        first, second = (*(word.text for word in self.words[at : at + 2]), "", "")[:2]
        name = f"{first} {second}" if second[:1].isdigit() else first
        return lambda: (question.unlisted and question.unlisted(first)) or question.stranger(name, typed=True)

    def _read_text(self, question: TextQuestion, at: int) -> tuple[str, int]:
        """Text in quotation marks, or else the rest of the line. A route, which the form checks, may wrap."""
        words, text = self.words, self.source.text
        if at >= len(words) or words[at].kind == "break":
            raise _NoMatch(lambda: Malformed(f"{question.topic}: this is missing.", question.rule))
        if words[at].in_quotes:
            self._refuse_hidden_order(question, words[at : at + 1])
            return words[at].text, at + 1
        end = at + 1
        while end < len(words) and words[end].kind != "break":
            gap = text[words[end - 1].end : words[end].start]
            if "\n" in gap and not words[end - 1].separates and not question.plot:
                break
            if any(map(str.isalnum, gap)):
                raise Ambiguous(f"{quoted(gap.strip())} could be a part of the order. {_USE_QUOTES}")
            end += 1
        self._refuse_hidden_order(question, words[at:end])
        self.open_text = question
        typed = as_typed(text, words[at:end]).rstrip(",")
        # A full stop after a name ends the sentence, unless it marks an abbreviation.
        if question.most <= LONGEST_NAME and re.search(r"(^|\s)\w{4,}\.$", typed[-LONGEST_NAME:]):
            typed = typed[:-1]
        # Single quotation marks that a wrapped line has parted were not seen as a pair.
        if question.plot and (parted := re.fullmatch(r"[‘’'\u201a«](.+)[‘’'»]", typed)):
            typed = parted[1]
        return typed, end

    def _refuse_hidden_order(self, question: TextQuestion, words: Sequence[Word]) -> None:
        if hidden := self.source.hidden_order(question, words):
            text = f"{quoted(as_typed(self.source.text, hidden))} looks like another order."
            advice = "Close the quotation before it." if words[0].in_quotes else _USE_QUOTES
            raise Ambiguous(f"{text} If so, give it a line of its own. {advice}", question.rule)

    def _next_item(self, question: PickQuestion, index: NameIndex, at: int) -> int | None:
        """Where a list's next item starts, after a comma or "and"."""
        at = after = self._skip(at)
        if after < len(self.words) and self.words[after].separates:
            after += 1
        if after > at and index.match(question, self.words, after):
            return after
        if after < len(self.words) and self.words[after].text.casefold() == "and":
            after += 1
            if index.match(question, self.words, after):
                return after
        if at < after < len(self.words):
            # If nothing else takes this word, it is most likely a mistyped item.
            self._mistyped[self.words[after]] = self._stranger(question, after)
        return None

    def _read_list(self, question: SeveralQuestion, at: int) -> tuple[list[str], int]:
        index = self.source.index(question)
        none = (
            at < len(self.words) and self.words[at].kind == "bare" and key_of(self.words[at].text) == "none"
        )
        if none and not index.match(question, self.words, at):
            return [], at + 1
        chosen: list[str] = []
        while True:
            value, end = self._read_option(question, index, at)
            chosen.append(value)
            following = self._next_item(question, index, end)
            if following is None or len(chosen) > len(question.among):
                return chosen, end
            at = following

    def _read_amounts(self, question: AmountsQuestion, at: int) -> tuple[dict[str, int], int]:
        labels = {key: item.label for key, item in question.items.items()}
        picker = pick_among(labels, question.name, question.prompt, question.rule)
        index = self.source.index(picker, in_row=True)
        amounts: dict[str, int] = {}
        while True:
            key, at = self._read_option(picker, index, at)
            if key in amounts:
                raise Ambiguous(f"{labels[key]} is given two amounts.", question.rule)
            most = question.items[key].most
            amounts[key], end = self._read_number(self._skip(at), labels[key], question.rule, most)
            if (following := self._next_item(picker, index, end)) is None:
                return amounts, end
            at = following

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        picker, words = question.picker(), self.words
        index = self.source.index(picker, in_row=True)
        at = self._skip(0, picker, commas=True)
        named = at < len(words) and words[at].text.casefold() == question.name.casefold()
        if named and not index.match(picker, words, at):
            at += 1
        given: dict[str, list[Word]] = {}
        while (at := self._skip(at, picker, commas=True)) < len(words):
            found = index.match(picker, words, at)
            if not found and key_of(words[at].text) not in ("total", "totals"):
                self._mistyped[words[at]] = self._stranger(picker, at)
                break
            start = at = found[1] if found else at + 1
            while at < len(words) and not self._ends_row(picker, index, at):
                at += 1
            if found and found[0] in given:
                raise Ambiguous(f"{question.keys[found[0]]} has two rows.", question.rule)
            if found:
                given[found[0]] = [word for word in words[start:at] if not word.separates]
        del words[:at]
        self.given += len(given)
        self.rows_given[question.name] = list(given)
        return {key: self._row(given.get(key, [])) for key in question.keys}

    def _row(self, words: list[Word]) -> "Reading":
        """Only a row that ends as "3 crew" does is read loosely."""
        ending = [bool(NUMBER.fullmatch(word.text)) for word in words[-2:] if not word.is_filler]
        return Reading(self._above, words, self.source, self.loose and ending == [True, False])

    def _ends_row(self, picker: PickQuestion, index: NameIndex, at: int) -> bool:
        """A comma ends a row. So does the end of a line, unless more of its numbers are on the next."""
        word, following = self.words[at], self.words[at + 1 : at + 2]
        if word.kind == "break" and (following[0].is_filler or NUMBER.fullmatch(following[0].text)):
            return index.match(picker, self.words, self._skip(at + 1)) is not None
        return word.separates

    def _fill_rows(
        self, question: RowsQuestion, asks: Mapping[str, Ask], row: Callable[[str, Ask], R]
    ) -> dict[str, R]:
        def read_row(key: str, ask: Ask) -> R:
            assert isinstance(ask, Reading)
            ask._place_dashes(lambda trial: row(key, trial))
            return row(key, ask)

        # A row's own mistake is not to be blamed on the line after the rows.
        mistyped, self._mistyped = self._mistyped, {}
        results = super()._fill_rows(question, asks, read_row)
        self._mistyped = mistyped
        return results

    def _place_dashes(self, row: Callable[[Ask], object]) -> None:
        """Decide what a dash before a number in a row means: an empty cell, or only a pause after the name.

        Whichever gives every number its cell is taken. If neither does, the row is ambiguous.
        """
        words = self.words
        if self.loose or not any(a.is_filler and NUMBER.fullmatch(b.text) for a, b in pairwise(words)):
            return
        first = next(at for at, word in enumerate(words) if word.is_filler)
        readings = [words, words[:first] + words[first + 1 :]]
        if first == 0 and words[0].kind == "tab":
            # A spreadsheet's row has a cell for every column, and the first need not be a number's.
            del readings[0]
        if sum(word.is_filler for word in words[:20]) > 1:
            readings.append([word for word in words if not word.is_filler])
        for cells in readings:
            trial = Reading(self._above, cells, self.source)
            trial._dashes_are_cells = True
            try:
                row(trial)
            except Malformed:
                continue
            numbers = sum(isinstance(question, NumberQuestion) for question, _ in trial.answered)
            filled = sum(word.is_filler or bool(NUMBER.fullmatch(word.text)) for word in cells)
            if filled == numbers and not trial.words:
                self.words, self._dashes_are_cells = cells, True
                return
        raise Ambiguous("It is not clear which column each number is in. Write 0 for a blank, or name each.")

    def explain(self, refusal: Refusal) -> Refusal:
        """The refusal of a mistyped item or row, if that is why something after it seems to be missing."""
        at = self._skip(0, commas=True)
        mistyped = self._mistyped.get(self.words[at]) if at < len(self.words) else None
        return mistyped() if mistyped and isinstance(refusal, Malformed) else refusal

    def finish(self) -> None:
        del self.words[: self._skip(0, commas=True)]
        if not self.words or (self.loose and key_of(as_typed(self.source.text, self.words)) == "please"):
            return
        if self._doubt and not self.open_text:
            raise self._doubt()
        text = f"{quoted(as_typed(self.source.text, self.words))} is not part of this order."
        raise Malformed(f"{text} {_USE_QUOTES}" if self.open_text else text)
