"""Reads one order from its words, by putting the form's own questions to them.

Fields come in the form's order, each optionally after its name. An option is given by any of its
names, in any letter case. Lists, amounts and rows are separated by commas.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flagplot.kernel.errors import Ambiguous, Malformed, Refusal
from flagplot.kernel.forms.ask import Above, Ask, R, RowsQuestion
from flagplot.kernel.forms.mentions import mentions, places_to_try
from flagplot.kernel.forms.names import NameIndex, close_options, hint, key_of
from flagplot.kernel.forms.numbers import NUMBER, figures_at, may_follow, units_apart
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
from flagplot.kernel.forms.rows import RowFinder
from flagplot.kernel.forms.text_fields import LONGEST_NAME, USE_QUOTES, bare_text, end_of_text
from flagplot.kernel.forms.tokens import Word, as_typed
from flagplot.kernel.words import close_names, quoted

# A shorter list is indexed afresh each time, since its labels may depend on the lines above.
_SHARED_INDEX_FROM = 25
_GOING_ON = ("but", "except", "if", "not", "only", "or", "to", "unless", "until", "using", "via", "without")


@dataclass
class Source:
    """The text that a sheet's readings share.

    `hidden_order` finds the start of another order among the words of a text field. A text that can
    hold only one order is `alone`.
    """

    text: str
    hidden_order: Callable[[TextQuestion, Sequence[Word]], Sequence[Word]] = lambda question, words: ()
    alone: bool = False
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
        self.words, self.source, self.loose = list(units_apart(words) if loose else words), source, loose
        self.given = 0
        self.rows_given: dict[str, Collection[str]] = {}
        self.skipped: list[Question] = []
        self.open_text: TextQuestion | None = None
        self._row_form: Callable[[str, Ask], object] = lambda key, ask: None
        self._has_spare_cells = False
        self._after_bare_number = False
        # The inner words of an unquoted name, which may have swallowed a later field.
        self._in_name: list[str] = []
        self._lists: list[SeveralQuestion] = []
        self._doubt: Callable[[], Refusal] | None = None
        self._mistyped: dict[Word, Callable[[], Refusal]] = {}
        if any(word.kind == "stray" for word in words):
            raise Malformed("A quotation mark is opened and never closed.")

    def could_take(self, words: Sequence[Word], as_text: bool = True) -> bool:
        """Whether the next line might be more of this order, even if mistyped."""
        word = next((each for each in words if not each.links), words[0])
        names = [question.name for question in self.skipped]
        for question in self.skipped:
            if isinstance(question, PickQuestion):
                names += question.among
            elif isinstance(question, NumberQuestion) and word.text[:1].isdigit():
                return True
        if any(close_options(question, word.text) for question in self._lists):
            return True
        goes_on = word.separates or word.in_quotes or word.text.casefold() in _GOING_ON
        return bool((as_text and self.open_text) or goes_on or close_names(word.text, names))

    def _skip(self, at: int, question: PickQuestion | None = None, commas: bool = False) -> int:
        """The first word from `at` that is no dash or, with `commas`, no comma either."""
        while at < len(self.words):
            word = self.words[at]
            dash = word.is_filler and not (question and word.text in question.among)
            if not (dash or (commas and word.separates)):
                break
            at += 1
        return at

    def _answer(self, question: Question) -> Any:
        pick = question if isinstance(question, PickQuestion) else None
        if not (isinstance(question, TextQuestion) and question.default is None):
            del self.words[: self._skip(0, pick, commas=True)]
        while self.words and self.words[0].separates:
            del self.words[0]
        failures: dict[bool, Callable[[], Refusal]] = {}
        for start, at in places_to_try(question, self.words, self.loose):
            try:
                answer, end = self._read(question, at)
            except _NoMatch as failure:
                named = any(not word.links or word.text == question.name for word in self.words[start:at])
                failures.setdefault(named, failure.refusal)
                continue
            if isinstance(question, TextQuestion) and at == 0:
                self._doubt_text(question, end)
            self._after_bare_number = isinstance(question, NumberQuestion) and end == 1
            del self.words[start:end]
            self.given += 1
            self._doubt = None
            return question.check(answer)
        if failures and (question.default is None or True in failures):
            raise (failures.get(True) or failures[False])()
        self._doubt = self._doubt or failures.get(False)
        return question.check(self._default(question))

    def _doubt_text(self, question: TextQuestion, end: int) -> None:
        """Refuse text with no name before it that seems to start with another field, mistyped."""
        words = self.words[:end]
        if len(words) == 1 and words[0].kind == "bare" and words[0].text.casefold() == question.name:
            raise Missing(f"{question.topic}: this is missing.", question.rule)
        if self._doubt and not words[0].in_quotes:
            named = [
                start
                for start, _ in mentions(question, self.words, self.loose)
                if 0 < start <= min(3, end - 1)
            ]
            its_name = named and words[named[0] - 1].text.casefold() not in ("the", "this")
            if (its_name and not question.plot) or (end <= 3 and words[-1].in_quotes):
                raise self._mistyped.get(words[0], self._doubt)()
        if question.plot and words[0].text[:1].isdigit() and self._after_bare_number:
            raise Ambiguous(f"The number before the position could be a part of it. Write “{question.name}”.")

    def _default(self, question: Question) -> Any:
        if question.default is None or question.name in self._in_name:
            advice = hint(question, "") if isinstance(question, PickQuestion) else ""
            if self.open_text:
                advice = f"Put the “{self.open_text.name}” in quotation marks, to show where it ends."
            raise Missing(f"{question.topic}: this is missing. {advice}".rstrip(), question.rule)
        self.skipped.append(question)
        return question.default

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
        # A dash after the field's name is a pause, unless it could be a minus sign.
        at = self._skip(at) if question.least >= 0 else at
        number, end = self._read_number(at, question.topic, question.rule, question.most)
        if self.loose and end < len(self.words) and may_follow(question, self.words[end]):
            end += 1
        return number, end

    def _read_number(self, at: int, what: str, rule: str, most: int) -> tuple[int, int]:
        typed, end = figures_at(self.words, at, most, self.source.text)
        try:
            return whole_number(typed, what, rule), end
        except Malformed as refusal:
            raise _NoMatch(lambda refusal=refusal: refusal) from None  # type: ignore[misc]

    def _read_option(self, question: PickQuestion, index: NameIndex, at: int) -> tuple[str, int]:
        at = self._skip(at, question)
        # A line may be wrapped after a field's name.
        at += at < len(self.words) and self.words[at].kind == "break"
        if found := index.match(question, self.words, at):
            return found
        raise _NoMatch(self._stranger(question, at))

    def _stranger(self, question: PickQuestion, at: int) -> Callable[[], Refusal]:
        """Makes the refusal of an unknown name: the word at `at`, with any number after it, as in "Di 2a"."""
        first, second = (*(word.text for word in self.words[at : at + 2]), "", "")[:2]
        name = f"{first} {second}" if second[:1].isdigit() else first
        return lambda: (question.unlisted and question.unlisted(first)) or question.stranger(name, typed=True)

    def _read_text(self, question: TextQuestion, at: int) -> tuple[str, int]:
        """Text in quotation marks, or else the rest of the line."""
        words, text = self.words, self.source.text
        if at >= len(words) or words[at].kind == "break":
            raise _NoMatch(lambda: Malformed(f"{question.topic}: this is missing.", question.rule))
        if words[at].in_quotes:
            self._refuse_hidden_order(question, words[at : at + 1])
            return words[at].text, at + 1
        end = end_of_text(question, words, at, text, self.source.alone)
        self._refuse_hidden_order(question, words[at:end])
        self.open_text = question
        if question.most <= LONGEST_NAME:
            self._in_name = [word.text for word in words[at + 1 : end - 1]]
        return bare_text(question, words[at:end], text), end

    def _refuse_hidden_order(self, question: TextQuestion, words: Sequence[Word]) -> None:
        if hidden := self.source.hidden_order(question, words):
            text = f"{quoted(as_typed(self.source.text, hidden))} looks like another order."
            advice = "Close the quotation before it." if words[0].in_quotes else USE_QUOTES
            raise Ambiguous(f"{text} If so, give it a line of its own. {advice}", question.rule)

    def _next_item(self, question: PickQuestion, index: NameIndex, at: int) -> int | None:
        """Where a list's next item starts: after a comma or "and" or, in a loose reading, after nothing."""
        at = after = self._skip(at)
        if after < len(self.words) and self.words[after].separates:
            after += 1
        unparted = self.loose and after < len(self.words) and self.words[after].text not in _GOING_ON
        if (after > at or unparted) and index.match(question, self.words, after):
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
        self._lists.append(question)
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
            number_first = self.loose and self._is_number_first(picker, index, at)
            key, after = self._read_option(picker, index, at + number_first)
            if key in amounts:
                raise Ambiguous(f"{labels[key]} is given two amounts.", question.rule)
            number, most = at if number_first else self._skip(after), question.items[key].most
            amounts[key], end = self._read_number(number, labels[key], question.rule, most)
            end = max(end, after)
            comma = end < len(self.words) and (self.words[end].separates or self.words[end].links)
            if number_first and self._is_number_first(picker, index, end + comma):
                at = end + comma
                continue
            if (following := self._next_item(picker, index, end)) is None:
                return amounts, end
            at = following

    def _is_number_first(self, picker: PickQuestion, index: NameIndex, at: int) -> bool:
        """Whether an amount comes before its item, as in "2 submarines"."""
        is_number = at < len(self.words) and NUMBER.fullmatch(self.words[at].text)
        return bool(is_number and index.match(picker, self.words, at + 1))

    def rows(
        self, name: str, prompt: str, keys: Mapping[str, str], row: Callable[[str, Ask], R], *, rule: str = ""
    ) -> dict[str, R]:
        self._row_form = row
        return super().rows(name, prompt, keys, row, rule=rule)

    def _row_asks(self, question: RowsQuestion) -> Mapping[str, Ask]:
        picker = question.picker()
        index = self.source.index(picker, in_row=True)
        finder = RowFinder(question, index, self._row_form, self._above, self.source.text)
        self.rows_given[question.name] = finder.rows
        finder.read(self.words)
        self.words = finder.rest
        for start in finder.strangers:
            self._mistyped[self.words[start]] = self._stranger(picker, start)
        self.given += len(finder.rows)
        asks = {key: Reading(self._above, finder.rows.get(key, []), self.source) for key in question.keys}
        for key in finder.tabled:
            asks[key]._has_spare_cells = True
        return asks

    def _fill_rows(
        self, question: RowsQuestion, asks: Mapping[str, Ask], row: Callable[[str, Ask], R]
    ) -> dict[str, R]:
        # A row's own mistake is not to be blamed on the line after the rows.
        mistyped, self._mistyped = self._mistyped, {}
        results = super()._fill_rows(question, asks, row)
        self._mistyped = mistyped
        return results

    def explain(self, refusal: Refusal) -> Refusal:
        """The refusal of a mistyped item or row, if that is why something after it seems to be missing."""
        at = self._skip(0, commas=True)
        mistyped = self._mistyped.get(self.words[at]) if at < len(self.words) else None
        return mistyped() if mistyped and isinstance(refusal, Malformed) else refusal

    def finish(self) -> None:
        del self.words[: self._skip(0, commas=True)]
        if not self.words or self._has_spare_cells:
            return
        if self.loose and key_of(as_typed(self.source.text, self.words)) in ("it", "please", "thanks"):
            return
        if self._doubt and not self.open_text:
            raise self._doubt()
        text = f"{quoted(as_typed(self.source.text, self.words))} is not part of this order."
        raise Malformed(f"{text} {USE_QUOTES}" if self.open_text else text)
