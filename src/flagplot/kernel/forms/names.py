"""Matches typed words to a pick's options, by any of their names."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from flagplot.kernel.errors import Ambiguous
from flagplot.kernel.forms.fields import Option
from flagplot.kernel.forms.tokens import Word
from flagplot.kernel.words import choose_from, close_names, listed, plain, quoted, readable, spelling

if TYPE_CHECKING:
    from flagplot.kernel.forms.questions import PickQuestion

_MOST_WORDS = 16
_LONGEST_NAME = 200
_FIGURES = re.compile("0*([0-9]+)")
_SHIP_PREFIXES = ("hms", "hmas", "hmcs", "ijn", "kms", "sms", "uss")


@lru_cache(maxsize=50_000)
def key_of(name: str) -> str:
    """A name without its case, accents and punctuation, but with its commas. Its numbers stand apart.

    >>> key_of("Héros (Ann 1a, C04 50)")
    'heros ann 1 a , c 4 50'
    """
    key = " , ".join(map(plain, name[:_LONGEST_NAME].split(",")))
    return " ".join(_FIGURES.sub(r" \1 ", key).split())


def _is_ship_prefix(word: str) -> bool:
    return key_of(word).replace(" ", "") in _SHIP_PREFIXES


def _names(value: str, option: Option, in_row: bool) -> Iterator[tuple[int, str]]:
    """An option's names with their ranks: its value, its label, its aliases, and its label cut short."""
    yield 0, value
    yield 1, option.label
    for alias in option.aliases:
        yield 2, alias
    short = option.label.partition(" (")[0]
    if short != option.label:
        yield 3, short
    # "Petrel" for "GB02 Petrel" and, in a row, "Olympia" for "American Olympia".
    for first_word_may_go in (in_row, False):
        first, _, short = short.partition(" ")
        if not short or not (first_word_may_go or re.fullmatch(r"[A-Z]+[0-9]+\W?", first)):
            return
        if short[0].isalpha():
            yield 4, short


class NameIndex:
    """Options by their names. A sheet's lines share one, since labels are slow to make."""

    def __init__(self, in_row: bool = False) -> None:
        self._in_row = in_row
        self._indexed: set[str] = set()
        self._named: dict[str, list[tuple[int, str, str]]] = {}
        self._first_words: set[str] = set()
        self._longest = 0

    def add(self, question: "PickQuestion") -> "NameIndex":
        if self._indexed.issuperset(question.among):
            return self
        for value in question.among:
            if value in self._indexed:
                continue
            self._indexed.add(value)
            for rank, name in _names(value, question.option(value), self._in_row):
                key = key_of(name)
                for each in {key, key.replace(" , ", " "), key.replace(" the ", " ")} - {""}:
                    self._named.setdefault(each, []).append((rank, name, value))
                    self._first_words.add(each.partition(" ")[0])
                    self._longest = max(self._longest, len(each))
        return self

    def match(self, question: "PickQuestion", words: Sequence[Word], at: int) -> tuple[str, int] | None:
        """The option with the longest name that starts at a word, and where that name ends."""
        if at >= len(words) or words[at].separates:
            return None
        found = self._match(question, words, at)
        if not found and at + 1 < len(words) and _is_ship_prefix(words[at].text):
            return self._match(question, words, at + 1)
        # An amount's item may be in the plural.
        if not found and self._in_row and (singular := words[at].text.removesuffix("s")) in question.among:
            return singular, at + 1
        return found

    def _match(self, question: "PickQuestion", words: Sequence[Word], at: int) -> tuple[str, int] | None:
        exact = (words[at].text, at + 1) if words[at].text in question.among else None
        keys = [key_of(words[at].text)]
        if keys[0].partition(" ")[0] not in self._first_words:
            return exact
        spans = [(keys[0], at + 1)]
        for end in range(at + 1, at + 1 if words[at].in_quotes else min(len(words), at + _MOST_WORDS)):
            if words[end].in_quotes or words[end].kind == "break" or len(spans[-1][0]) >= self._longest:
                break
            if key := "," if words[end].separates else key_of(words[end].text):
                keys.append(key)
                spans.append((" ".join(keys), end + 1))
        for key, end in reversed(spans):
            if exact and end == at + 1:
                return exact
            if key in self._named:
                typed = " ".join(word.text for word in words[at:end])
                if value := self._choose(question, typed, self._named[key]):
                    return value, end
        return None

    def _choose(self, question: "PickQuestion", typed: str, named: list[tuple[int, str, str]]) -> str:
        """The option with the typed accents if there is one, and then the best rank."""
        if typed in question.among:
            return typed
        found = [each for each in named if each[2] in question.among]
        if len(found) > 1:
            # A value has no accents, so it is spelt as its label is.
            labelled = {value for rank, _, value in found if rank}
            spelt = [each for each in found if each[0] or each[2] not in labelled]
            alike = {each[2] for each in spelt if spelling(each[1]) == spelling(typed)}
            found = [each for each in found if each[2] in alike] or found
        best = min((rank for rank, _, _ in found), default=0)
        values = list(dict.fromkeys(value for rank, _, value in found if rank == best))
        if len(values) > 1:
            shown = listed(_labels(question, values[:10]), "or")
            raise Ambiguous(f"{quoted(typed)} could be {shown}.", question.rule)
        return values[0] if values else ""


def _labels(question: "PickQuestion", values: Collection[str]) -> list[str]:
    """What to call some options. Those with the same label go by their values, in words."""
    labels = [question.option(value).label for value in values]
    return [
        label if labels.count(label) == 1 else readable(value)
        for value, label in zip(values, labels, strict=True)
    ]


def named_option(question: "PickQuestion", typed: str, in_row: bool = False) -> str:
    """The option that goes by a typed name, or else the name itself, for the form to refuse."""
    if typed in question.among:
        return typed
    index, (first, _, rest) = NameIndex(in_row).add(question), typed.partition(" ")
    found = index.match(question, [Word(typed, "quoted")], 0)
    if not found and _is_ship_prefix(first):
        found = index.match(question, [Word(rest, "quoted")], 0)
    return found[0] if found else typed


def close_options(question: "PickQuestion", typed: str) -> Collection[str]:
    """The options that a word could be a slip for."""
    values = {
        name: value for value in question.among for _, name in _names(value, question.option(value), False)
    }
    return dict.fromkeys(values[name] for name in close_names(typed, values))


def hint(question: "PickQuestion", typed: str) -> str:
    """A sentence that offers the options nearest to a mistyped one, by their labels."""
    if close := close_options(question, typed):
        return f"Did you mean {listed(_labels(question, close), 'or')}?"
    return choose_from([question.option(value).label for value in question.among])
