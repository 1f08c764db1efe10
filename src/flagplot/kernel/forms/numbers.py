"""Finds a number among an order's words, as in "1,200", "270°" or "6 hours"."""

import re
from collections.abc import Iterator, Sequence

from flagplot.kernel.forms.fields import AnyField
from flagplot.kernel.forms.questions import Question
from flagplot.kernel.forms.tokens import Word
from flagplot.kernel.words import plain

NUMBER = re.compile(r"[-+−]?[0-9]+[.°]?")
_THREE_FIGURES = re.compile(r"[0-9]{3}\.?")
_MORE_OF_A_LIST = re.compile(",[0-9,]")
_WITH_UNIT = re.compile(r"([0-9]+)([a-zA-Z]+\.?|%)")
_SPELLINGS = {
    "knot": "kn kt",
    "mile": "mi nm",
    "hour": "h hr",
    "minute": "min",
    "degree": "deg",
    "aircraft": "plane",
    "point": "pt",
    "%": "percent",
}
_UNITS = {each: unit for unit, others in _SPELLINGS.items() for each in (unit, *others.split())}


def figures_at(words: Sequence[Word], at: int, most: int, text: str) -> tuple[str, int]:
    """The text of the number at a word, and where it ends.

    "1,200" is one number if `most` allows it, and "1,050" or "1 000" always, since no number starts with 0.
    So are "22,5", "14:30" and "90 - 180", lest their second part be taken for the next field.
    """
    typed = words[at].text.replace("−", "-") if at < len(words) else ""
    second, third = [*words[at + 1 : at + 3], Word(""), Word("")][:2]
    if typed.isascii() and typed.isdigit():
        unspaced = second.kind == "comma" and second.text == "," and third.start == words[at].end + 1
        if len(typed) <= 3 and typed[0] != "0":
            if unspaced and _THREE_FIGURES.fullmatch(third.text):
                joined = typed + third.text[:3]
                if int(joined) <= most or third.text[0] == "0":
                    return joined, at + 3
            elif second.text == "000":
                return f"{typed}000", at + 2
        in_a_list = text.endswith(",", 0, words[at].start) or _MORE_OF_A_LIST.match(text, third.end)
        if unspaced and re.fullmatch(r"[0-9]{1,2}\.?", third.text) and not in_a_list:
            return f"{typed},{third.text.removesuffix('.')}", at + 3
        if text[words[at].end : second.start] == ":" and NUMBER.fullmatch(second.text):
            return f"{typed}:{second.text}", at + 2
    if NUMBER.fullmatch(typed) and second.text in ("-", "–", "—") and NUMBER.fullmatch(third.text):
        return f"{typed} - {third.text}", at + 3
    return typed.removesuffix(".").removesuffix("°"), at + 1


def _singular(word: str) -> str:
    word = word.casefold().rstrip("s.")
    return _UNITS.get(word, word)


def units_apart(words: Sequence[Word]) -> Iterator[Word]:
    """The words, with "24kts" as a number and its unit."""
    for word in words:
        found = _WITH_UNIT.fullmatch(word.text) if word.kind == "bare" else None
        if found and _singular(found[2]) in _SPELLINGS:
            middle = word.start + found.end(1)
            yield Word(found[1], "bare", word.start, middle)
            yield Word(found[2], "bare", middle, word.end)
        else:
            yield word


def is_unit(question: Question | AnyField, word: Word) -> bool:
    """Whether a word is the field's name, or a unit that its prompt states, as in "Speed in knots"."""
    prompt = question.prompt
    units = [question.name, *re.findall(r"(?:\bin |, |\()([\w%]+)\W*$", prompt)]
    units += [first for first in prompt.split()[:1] if _singular(first) in _SPELLINGS]
    return _singular(word.text) in map(_singular, units)


def may_follow(question: Question, word: Word) -> bool:
    """Whether a word after a field's number adds nothing, as in "every 7 days" and "bid 12 points"."""
    asked, unit = set(map(_singular, plain(question.prompt.partition("(")[0]).split())), _singular(word.text)
    has_no_unit = asked.isdisjoint(_SPELLINGS)
    return is_unit(question, word) or unit in asked or (has_no_unit and unit in ("point", "degree"))


def before_its_unit(question: Question, words: Sequence[Word]) -> int | None:
    """Where a number has this field's unit after it. In "crew 3 hull 2", the 3 is the crew's."""
    named = False
    for at, word in enumerate(words[:-1]):
        if not NUMBER.fullmatch(word.text):
            # A word after a number with no name is that number's unit.
            is_name = named or not (at and NUMBER.fullmatch(words[at - 1].text))
            named = is_name and word.text.isalpha() and not word.links
        elif not named and is_unit(question, words[at + 1]):
            return at
    return None
