"""Finds a number among an order's words, as in "1,200", "270°" or "6 hours"."""

import re
from collections.abc import Sequence

from flagplot.kernel.forms.questions import NumberQuestion
from flagplot.kernel.forms.tokens import Word

NUMBER = re.compile(r"[-+−]?[0-9]+[.°]?")
_THREE_FIGURES = re.compile(r"[0-9]{3}\.?")


def figures_at(words: Sequence[Word], at: int, most: int) -> tuple[str, int]:
    """The text of the number at a word, and where it ends.

    "1,200" is one number if `most` allows it, and "1,050" or "1 000" always, since no number starts with 0.
    """
    typed = words[at].text.replace("−", "-") if at < len(words) else ""
    rest = [*words[at + 1 : at + 3], Word(""), Word("")]
    if typed.isascii() and typed.isdigit() and len(typed) <= 3 and typed[0] != "0":
        unspaced = rest[0].kind == "comma" and rest[0].text == "," and rest[1].start == words[at].end + 1
        if unspaced and _THREE_FIGURES.fullmatch(rest[1].text):
            joined = typed + rest[1].text[:3]
            if int(joined) <= most or rest[1].text[0] == "0":
                return joined, at + 3
        elif rest[0].text == "000":
            return f"{typed}000", at + 2
    return typed.removesuffix(".").removesuffix("°"), at + 1


def is_unit(question: NumberQuestion, word: Word) -> bool:
    """Whether a word is the field's name, or the unit that ends its prompt, as in "Speed in knots"."""
    units = (question.name, *re.findall(r"(?:\bin |, |\()(\w+)\W*$", question.prompt))
    return word.text.casefold().rstrip("s.") in (unit.casefold().rstrip("s") for unit in units)


def before_its_unit(question: NumberQuestion, words: Sequence[Word]) -> int | None:
    """Where a number has this field's unit after it. In "crew 3 hull 2", the 3 is the crew's."""
    named = False
    for at, word in enumerate(words[:-1]):
        if not NUMBER.fullmatch(word.text):
            # A word after a number with no name is that number's unit.
            is_name = named or not (at and NUMBER.fullmatch(words[at - 1].text))
            named = is_name and not word.links and not word.separates
        elif not named and is_unit(question, words[at + 1]):
            return at
    return None
