"""The kinds of question a form asks. Each knows a good answer from a bad one, and can make one up."""

import re
import unicodedata
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any

from msgspec import Struct

from flagplot.kernel.errors import Ambiguous, Malformed, Refusal
from flagplot.kernel.forms import fields
from flagplot.kernel.forms.fields import AnyField, Choice, Item, Option
from flagplot.kernel.forms.names import hint
from flagplot.kernel.words import nearest, quoted, readable, without_overrides

Describe = Callable[[str], str | Option]
Bar = Callable[[str], Refusal | None]

_LISTS = (list, tuple)
_WHOLE = re.compile(r"\s*([-+]?[0-9]{1,15})(?:[.,]0+)?\s*")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}(?:[,\s][0-9]{3}){1,4}")


def whole_number(answer: object, what: str, rule: str) -> int:
    if type(answer) is int:
        return answer
    if isinstance(answer, str) and len(answer) > 4:
        if _THOUSANDS.fullmatch(answer.strip()):
            return int(re.sub(r"\D", "", answer))
        if match := re.fullmatch(r"([1-9][0-9]{0,2})\.000", answer.strip()):
            raise Ambiguous(f"{what}: {quoted(answer)} could be {match[1]} or {match[1]}000.", rule)
    if isinstance(answer, str | float) and (match := _WHOLE.fullmatch(str(answer))):
        return int(match[1])
    raise Malformed(f"{what}: {quoted(answer)} is not a whole number.", rule)


def characters(text: str) -> int:
    """The number of graphemes, so that accents and flags do not count extra.

    >>> characters("e\\u0301🇬🇧")
    2
    """
    if text.isascii():
        return len(text)
    import regex

    return len(regex.findall(r"\X", text))


class Question(Struct):
    """`default` stands in for an answer left out. None means that one must be given."""

    name: str
    prompt: str
    rule: str
    default: Any

    @property
    def topic(self) -> str:
        return self.prompt.rstrip("?:.")

    @abstractmethod
    def check(self, answer: Any) -> Any:
        """The answer in its proper form, or a Refusal."""

    @abstractmethod
    def first(self) -> Any:
        """The plainest legal answer."""

    @abstractmethod
    def random(self, rng: Random) -> Any: ...

    @abstractmethod
    def field(self, **common: Any) -> AnyField: ...


class PickQuestion(Question):
    among: Collection[str]
    describe: Describe | None
    bar: Bar | None
    unlisted: Bar | None
    often: Sequence[str]

    def option(self, value: str) -> Option:
        shown: object = value
        if self.describe:
            shown = self.describe(value)
        elif isinstance(self.among, Mapping):
            shown = self.among[value]
        if isinstance(shown, Option):
            return shown
        return Option(shown if isinstance(shown, str) else value)

    def choices(self) -> list[Choice]:
        return [
            Choice(value, self.option(value), str((self.bar and self.bar(value)) or ""))
            for value in self.among
        ]

    def stranger(self, answer: object, typed: bool = False) -> Refusal:
        """Why an answer that is not among the options will not do. Unless `typed`, it may be an id."""
        if isinstance(answer, str) and self.unlisted and (refusal := self.unlisted(answer)):
            return refusal
        shown = quoted(readable(answer) if isinstance(answer, str) and not typed else answer)
        advice = hint(self, str(answer))
        return Malformed(f"{self.topic}: {shown} is not one of the choices. {advice}", self.rule)

    def check(self, answer: Any) -> Any:
        if not isinstance(answer, str) or answer not in self.among:
            raise self.stranger(answer)
        if self.bar and (refusal := self.bar(answer)):
            raise refusal
        return answer

    def _open(self, rng: Random | None = None) -> Iterator[str]:
        """The options not barred, shuffled only as far as they are used."""
        pool, bar = list(self.among), self.bar
        size = len(pool)
        for index in range(size):
            if rng:
                other = index + int(rng.random() * (size - index))
                pool[index], pool[other] = pool[other], pool[index]
            if not (bar and bar(pool[index])):
                yield pool[index]

    def _none_open(self) -> Refusal:
        return Refusal(f"{self.topic}: there is nothing to choose.", self.rule)

    def first(self) -> Any:
        for value in self._open():
            return value
        raise self._none_open()

    def random(self, rng: Random) -> Any:
        pool = self.often or self.among
        if isinstance(pool, _LISTS) and pool:
            # Most options are open, so a few stabs usually save copying them all.
            for _ in range(3):
                value = pool[int(rng.random() * len(pool))]
                if (pool is self.among or value in self.among) and not (self.bar and self.bar(value)):
                    return value
        for value in self._open(rng):
            return value
        raise self._none_open()

    def field(self, **common: Any) -> AnyField:
        return fields.Pick(**common, choices=self.choices())


def pick_among(
    options: Mapping[str, str | Option], name: str = "", prompt: str = "", rule: str = ""
) -> PickQuestion:
    """A plain pick, for finding a row or an item by its name."""
    return PickQuestion(name, prompt, rule, None, options, None, None, None, ())


class SeveralQuestion(PickQuestion):
    least: int
    most: int

    def check(self, answer: Any) -> list[str]:
        if not isinstance(answer, _LISTS):
            raise Malformed(f"{self.topic}: give a list of choices.", self.rule)
        chosen = [PickQuestion.check(self, each) for each in answer]
        if len(set(chosen)) < len(chosen):
            twice = Counter(chosen).most_common(1)[0][0]
            raise Malformed(f"{self.topic}: {self.option(twice).label} is named twice.", self.rule)
        if len(chosen) < self.least:
            raise Refusal(f"{self.topic}: choose at least {self.least}.", self.rule)
        if len(chosen) > self.most:
            raise Refusal(f"{self.topic}: choose at most {self.most}, not {len(chosen)}.", self.rule)
        return chosen

    def _some(self, count: int, rng: Random | None) -> list[str]:
        chosen = list(islice(self._open(rng), count))
        if len(chosen) < self.least:
            raise self._none_open()
        return chosen

    def first(self) -> list[str]:
        return self._some(self.least, None)

    def random(self, rng: Random) -> list[str]:
        return self._some(rng.randint(self.least, max(self.least, min(self.most, len(self.among)))), rng)

    def field(self, **common: Any) -> AnyField:
        return fields.Several(**common, choices=self.choices(), least=self.least, most=self.most)


class NumberQuestion(Question):
    least: int
    most: int

    def check(self, answer: Any) -> int:
        number = answer if type(answer) is int else whole_number(answer, self.topic, self.rule)
        if not self.least <= number <= self.most:
            raise Refusal(f"{self.topic}: {number} is not between {self.least} and {self.most}.", self.rule)
        return number

    def first(self) -> int:
        return self.check(self.least)

    def random(self, rng: Random) -> int:
        return self.check(rng.randint(self.least, max(self.least, self.most)))

    def field(self, **common: Any) -> AnyField:
        return fields.Number(**common, least=self.least, most=self.most)


class AmountsQuestion(Question):
    items: Mapping[str, Item]
    budget: int

    def check(self, answer: Any) -> dict[str, int]:
        if not isinstance(answer, Mapping):
            raise Malformed(f"{self.topic}: give an amount for each item.", self.rule)
        amounts = {}
        for key, given in answer.items():
            if key not in self.items:
                name = readable(str(key))
                advice = nearest(name, [item.label for item in self.items.values()])
                raise Malformed(f"{self.topic}: {quoted(name)} is not one of the items. {advice}", self.rule)
            item = self.items[key]
            amounts[key] = 0 if given == "" else whole_number(given, item.label, self.rule)
            if not 0 <= amounts[key] <= item.most:
                raise Refusal(f"{item.label}: {amounts[key]} is not between 0 and {item.most}.", self.rule)
        cost = sum(self.items[key].cost * amount for key, amount in amounts.items())
        if cost > self.budget:
            raise Refusal(f"{self.topic}: that costs {cost}, and there is only {self.budget}.", self.rule)
        return {key: amounts[key] for key in self.items if amounts.get(key)}

    def first(self) -> dict[str, int]:
        return {}

    def random(self, rng: Random) -> dict[str, int]:
        left, amounts = self.budget, {}
        for key in rng.sample(list(self.items), len(self.items)):
            item = self.items[key]
            amounts[key] = rng.randint(0, min(item.most, left // item.cost) if item.cost > 0 else item.most)
            left -= amounts[key] * item.cost
        return self.check(amounts)

    def field(self, **common: Any) -> AnyField:
        return fields.Amounts(**common, items=dict(self.items), budget=self.budget)


class TextQuestion(Question):
    most: int
    often: Sequence[str] = ()
    plot: fields.Plot = ""

    def check(self, answer: Any) -> str:
        if not isinstance(answer, str):
            raise Malformed(f"{self.topic}: {quoted(answer)} is not text.", self.rule)
        text = " ".join(without_overrides(answer).split())
        if not text.isprintable() and any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
            raise Malformed(f"{self.topic}: the text holds a character that cannot be shown.", self.rule)
        if not text and self.default != "":
            raise Malformed(f"{self.topic}: write something.", self.rule)
        # No real character takes 16 code points, so a heap of accents on one letter counts in full.
        length = len(text) if len(text) > 16 * self.most else characters(text)
        if length > self.most:
            raise Refusal(
                f"{self.topic}: that is {length} characters, and the limit is {self.most}.", self.rule
            )
        return text

    def first(self) -> str:
        return self.often[0] if self.often else "Signal"[: self.most]

    def random(self, rng: Random) -> str:
        if self.often:
            return rng.choice(self.often)
        return (
            self.default if self.default is not None else f"Signal {rng.randrange(1000)}"[: self.most].strip()
        )

    def field(self, **common: Any) -> AnyField:
        return fields.Text(**common, most=self.most, plot=self.plot)
