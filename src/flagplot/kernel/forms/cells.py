"""Puts each cell of a typed row after its column's name."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from flagplot.kernel.errors import Ambiguous, Malformed, Refusal
from flagplot.kernel.forms.ask import Above, Ask, RowsQuestion
from flagplot.kernel.forms.headings import headed
from flagplot.kernel.forms.names import NameIndex, key_of
from flagplot.kernel.forms.numbers import NUMBER, figures_at, is_unit, units_apart
from flagplot.kernel.forms.questions import NumberQuestion, PickQuestion, Question, TextQuestion
from flagplot.kernel.forms.tokens import Word, as_typed
from flagplot.kernel.words import quoted

# A longer row is left as it is, for the form to refuse.
MOST_WORDS = 400
_LONGEST_HEADING = 6
_RUN_TOGETHER = re.compile(r"(?:[0-9]+|-)(?:/(?:[0-9]+|-)){2,9}|[0-9]+(?:-[0-9]+){2,9}")
UNCLEAR = "It is not clear which column each number is in. Write 0 for a blank, or name each."


class _Blank(Ask):
    """Gives the plainest answers, to learn what a row asks."""

    def _answer(self, question: Question) -> Any:
        return question.first() if question.default is None else question.default

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        return {}


def is_number(word: Word) -> bool:
    return word.kind == "bare" and word.text.lstrip("+-−")[:1].isdigit()


def name_word(column: Question, before: Word) -> Word:
    return Word(column.name, "bare", before.start, before.start)


class Columns:
    """One row's questions."""

    def __init__(self, row: Callable[[Ask], object], above: Above, text: str) -> None:
        blank = _Blank(above)
        with suppress(Refusal):
            row(blank)
        self.all = [each for each, _ in blank.answered if isinstance(each, Question)]
        self._text = text
        self._named = {key_of(each.prompt.partition("(")[0]): each for each in self.all}
        self._named |= {key_of(each.name): each for each in self.all}
        self._numeric = [
            each
            for each in self.all
            if isinstance(each, NumberQuestion)
            or (isinstance(each, PickQuestion) and any(map(str.isdigit, each.among)))
        ]

    def headed(self, heading: str) -> Question | None:
        columns = {each.name: each for each in self.all}
        found = headed(heading, {each.name: each.prompt for each in self.all})
        return columns[found[0]] if len(found) == 1 else self._named.get(key_of(heading))

    def named_at(self, words: Sequence[Word], at: int) -> tuple[Question, int] | None:
        """The column whose name, prompt or first letters start at a word, and where they end."""
        for end in range(min(len(words), at + _LONGEST_HEADING), at, -1):
            if all(word.kind == "bare" and not word.is_filler for word in words[at:end]):
                key = " ".join(key_of(word.text) for word in words[at:end])
                if key in self._named:
                    return self._named[key], end
        short = key_of(words[at].text) if words[at].kind == "bare" else ""
        found = [each for each in self._numeric if len(short) > 2 and each.name.startswith(short)]
        return (found[0], at + 1) if len(found) == 1 and not self.chosen_at(words, at) else None

    def by_name(self, words: list[Word]) -> list[list[Word]]:
        """Words one by one, but for those that together name a column."""
        parts, at = [], 0
        while at < len(words):
            end = (self.named_at(words, at) or (None, at + 1))[1]
            parts.append(words[at:end])
            at = end
        return parts

    def chosen_at(self, words: Sequence[Word], at: int) -> Question | None:
        """The column that has a choice at a word."""
        picks = (each for each in self.all if isinstance(each, PickQuestion) and each not in self._numeric)
        return next((each for each in picks if NameIndex().add(each).match(each, words, at)), None)

    def chosen_in(self, cell: Sequence[Word]) -> Question | None:
        return next(filter(None, (self.chosen_at(cell, at) for at in range(len(cell[:MOST_WORDS])))), None)

    def tidy(self, words: Sequence[Word]) -> list[Word]:
        """A row as it is typed, in the form that a reading expects."""
        if len(words) > MOST_WORDS:
            return list(words)
        parts: list[list[Word]] = [[]]
        words = [*self._texts_quoted(words)]
        for at, (word, following) in enumerate(pairwise([*words, Word("")])):
            if following.text == "," and "," in (typed := figures_at(words, at, 0, self._text)[0]):
                raise Malformed(f"{quoted(typed)} is not a whole number. Put a space between two numbers.")
            if word.separates and following.kind == "comma":
                parts[-1].append(word._replace(kind="tab"))
            elif word.kind == "comma" or word.text.casefold() == "and":
                parts.append([])
            elif word.kind != "break":
                parts[-1].append(word)
        return self._place([word for part in parts for word in self._names_first(self._split(part))])

    def _texts_quoted(self, words: Sequence[Word]) -> Iterator[Word]:
        """Unquoted text ends with its line, or where another column is given a number or a quotation."""
        at = 0
        while at < len(words):
            column, start = self.named_at(words, at) or (None, at + 1)
            if not isinstance(column, TextQuestion) or start == len(words) or words[start].in_quotes:
                yield from words[at:start]
                at = start
                continue
            end = start + 1
            while end < len(words) and words[end].kind != "break":
                if (other := self.named_at(words, end)) and other[1] < len(words):
                    value = words[other[1]]
                    picked = isinstance(other[0], PickQuestion)
                    if is_number(value) or value.in_quotes or picked or words[end - 1].separates:
                        break
                    typed = quoted(as_typed(self._text, words[end : other[1] + 1]))
                    raise Ambiguous(f"{typed} could be another column. Put each text in quotation marks.")
                end += 1
            yield name_word(column, words[at])
            typed = as_typed(self._text, words[start:end]).strip(",; ")
            yield Word(typed, "quoted", words[start].start, words[end - 1].end)
            at = end

    def _split(self, words: Sequence[Word]) -> list[Word]:
        """The words, with "5/4/3" as three cells and "15%" as a number and its unit."""
        split = []
        for word in words:
            apart = list(units_apart([word]))
            if word.kind == "bare" and _RUN_TOGETHER.fullmatch(word.text):
                apart = [
                    word._replace(text=each) for each in word.text.split("/" if "/" in word.text else "-")
                ]
            elif apart[1:] and not any(is_unit(each, apart[1]) for each in self._numeric):
                apart = [word]
            split += apart
        return split

    def _names_first(self, words: list[Word]) -> list[Word]:
        """Each column's own name before its value, as "hull 5" for "5 hull" or "Hull lost - 5"."""
        items: list[Word | Question] = []
        at = 0
        while at < len(words):
            column, end = self.named_at(words, at) or (None, at + 1)
            word, last = words[at], items[-1] if items else None
            after_number = isinstance(last, Word) and is_number(last)
            unit_of = [each for each in self._numeric if after_number and is_unit(each, word)]
            if not column and len(unit_of) == 1:
                if items[-2:-1] != unit_of and not self._is_named(unit_of[0], words, end):
                    items.insert(-1, unit_of[0])
            elif word.is_filler and isinstance(last, Question) and last in self._numeric:
                if end == len(words) or not is_number(words[end]):
                    items.pop()
            elif column or not self._adds_nothing(word, words):
                items.append(column or word)
            at = end
        if items and isinstance(items[-1], Question) and items[-1] in self._numeric:
            at = len(items)
            while at > 1 and isinstance(items[at - 1], Question) and isinstance(items[at - 2], Word):
                items[at - 2 : at] = items[at - 1], items[at - 2]
                at -= 2
            if any(isinstance(each, Question) or is_number(each) for each in items[:at]):
                raise Ambiguous(UNCLEAR)
        return [each if isinstance(each, Word) else name_word(each, words[0]) for each in items]

    def _is_named(self, column: Question, words: Sequence[Word], at: int) -> bool:
        return at < len(words) and self.named_at(words, at) == (column, len(words))

    def _adds_nothing(self, word: Word, words: Sequence[Word]) -> bool:
        """Whether this is the "was" of "was sunk", or a word of every number's prompt, such as "lost"."""
        key = key_of(word.text) if word.kind == "bare" else ""
        if key in ("is", "was"):
            return word is not words[-1]
        asked = [key_of(each.prompt.partition("(")[0]).split() for each in self._numeric]
        return bool(asked) and all(key in each for each in asked) and any(map(is_number, words))

    def _place(self, words: list[Word]) -> list[Word]:
        """Decide what a dash before a number means: an empty cell, or only a pause after the name.

        Whichever gives every number its cell is taken. If neither does, the row is ambiguous.
        """
        if not any(a.is_filler and NUMBER.fullmatch(b.text) for a, b in pairwise(words)):
            return words
        names = {each.name for each in self.all}
        cells = [
            at
            for at, word in enumerate(words)
            if (word.is_filler or is_number(word)) and not (at and words[at - 1].text in names)
        ]
        free = [each for each in self._numeric if all(word.text != each.name for word in words)]
        dashes = [at for at in cells if words[at].is_filler]
        readings = []
        # A spreadsheet's first cell need not be a number's, and one dash and a number may be either.
        if words[0].kind != "tab" and not (len(words) == 2 and dashes == [0]):
            readings.append(cells)
        if dashes[:1] == cells[:1]:
            readings.append(cells[1:])
        if dashes[1:] and all(word.kind != "tab" for word in words):
            readings.append([at for at in cells if at not in dashes])
        if (reading := next((each for each in readings if len(each) == len(free)), None)) is None:
            raise Ambiguous(UNCLEAR)
        placed = [word for at, word in enumerate(words) if at not in cells]
        for column, at in zip(free, reading, strict=True):
            placed += [] if at in dashes else [name_word(column, words[at]), words[at]]
        return placed
