"""Wording helpers for messages, and the matching of names."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from fractions import Fraction

# Spelt out, since `strftime` follows the host's locale.
_MONTHS = "January February March April May June July August September October November December"
# The share of their letters that two words must have in common for one to be offered for the other.
_CLOSE = 0.78
# Less is enough if they begin and end alike, as Alfa and Alpha do.
_ALIKE = 0.62
_WORD = re.compile(r"[^\W_]+")


def listed(words: Iterable[object], last: str = "and") -> str:
    """Join words as a sentence would.

    >>> listed(["hull", "rigging", "crew"])
    'hull, rigging and crew'
    """
    *most, final = [str(word) for word in words] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(count: int, noun: str, plural: str = "") -> str:
    """A number with its noun.

    >>> counted(1, "hex"), counted(2, "hex"), counted(1200, "oiler"), counted(2, "entry", "entries")
    ('1 hex', '2 hexes', '1,200 oilers', '2 entries')
    """
    ending = "" if noun.endswith("craft") else "es" if noun.endswith("x") else "s"
    return f"{count:,} {noun if count == 1 else plural or noun + ending}"


def nearest(word: str, valid: Iterable[str]) -> str:
    """A sentence that offers the valid names nearest to a mistyped one.

    >>> nearest("Nelsn", ["nelson", "gravina"])
    'Did you mean nelson?'
    >>> nearest("x", ["nelson", "gravina"])
    'Choose from nelson or gravina.'
    """
    names = list(valid)
    close = close_names(word, names)
    return f"Did you mean {listed(close, 'or')}?" if close else choose_from(names)


def close_names(word: str, valid: Iterable[str]) -> list[str]:
    """Up to three names that a word could be a slip for, or the first words of. Best first.

    >>> close_names("rde", ["red", "blue"]), close_names("japan", ["spain"])
    (['red'], [])
    """
    typed = plain(word[:80])
    if not typed:
        return []
    # Two words are a slip apart if they are the same once each has lost a letter.
    slips = _less_a_letter(typed) if len(typed) > 2 else set()
    matcher, scores = difflib.SequenceMatcher(b=typed), {}
    for name in valid:
        key = plain(name)
        matcher.set_seq1(key)
        slip = abs(len(key) - len(typed)) <= 1 and not slips.isdisjoint(_less_a_letter(key))
        if key == typed or slip or (len(typed) > 3 and f" {typed}" in f" {key}"):
            scores[name] = 1 + matcher.ratio()
        elif key[:1] + key[-1:] == typed[0] + typed[-1] and matcher.ratio() > _ALIKE:
            scores[name] = max(_CLOSE, matcher.ratio())
        elif matcher.real_quick_ratio() >= _CLOSE and matcher.quick_ratio() >= _CLOSE:
            scores[name] = matcher.ratio()
        if len(scores) >= 50:
            break
    return sorted((name for name in scores if scores[name] >= _CLOSE), key=lambda name: -scores[name])[:3]


def _less_a_letter(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


def choose_from(names: Iterable[str]) -> str:
    """A sentence that offers all the valid names, or the first twenty."""
    shown = list(dict.fromkeys(names))
    if not shown:
        return "There is nothing to choose from."
    if len(shown) > 20:
        shown[20:] = [f"{len(shown) - 20} more"]
    return f"Choose from {listed(shown, 'or')}."


def readable(value: str) -> str:
    """An id as words, for when the thing that it names is not known. Other text is left alone.

    >>> readable("regular-7"), readable("San Juan")
    ('Regular 7', 'San Juan')
    """
    return capital(value.replace("-", " ")) if re.fullmatch(r"\w+(-\w+)+", value) else value


def quoted(value: object) -> str:
    """A user's value, short and safe to print in a message.

    >>> quoted("Kiel"), quoted(True), quoted([1, 2])
    ('“Kiel”', '“true”', 'a list')
    """
    if isinstance(value, dict):
        return "a section"
    if isinstance(value, list | tuple):
        return "a list"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    text = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return f"“{text[:59]}…”" if len(text) > 60 else f"“{text}”"


def plain(text: str) -> str:
    """Text without its case, accents and punctuation, for matching names.

    >>> plain("Cádiz-Bay ")
    'cadiz bay'
    """
    if text.isascii():
        return " ".join(_WORD.findall(text.lower()))
    # A letter at a time, since sorting a heap of accents takes the square of its length.
    parts = (part for letter in text for part in unicodedata.normalize("NFKD", letter))
    letters = (part for part in parts if not unicodedata.combining(part))
    return " ".join(_WORD.findall("".join(letters).casefold()))


def spelling(name: str) -> str:
    """As `plain`, but with the accents, by which Jose and José differ."""
    return " ".join(_WORD.findall(unicodedata.normalize("NFC", name[:200]).casefold()))


def slug(name: str) -> str:
    """A name as one word, fit for an id or an option's value.

    >>> slug("Cádiz Bay")
    'cadiz-bay'
    """
    return plain(name).replace(" ", "-")


def percent(chance: Fraction | float) -> str:
    """A chance as a percentage. It never rounds a possible thing to 0%, or an uncertain one to 100%.

    >>> percent(0.0004), percent(0.5), percent(1)
    ('under 0.1%', '50.0%', '100.0%')
    """
    if 0 < chance < 0.001 or 0.999 < chance < 1:
        return "under 0.1%" if chance < 0.5 else "over 99.9%"
    return f"{float(chance):.1%}"


def without_overrides(text: str) -> str:
    """Text without direction overrides. In a name, one would turn the rest of its sentence back to front.

    >>> without_overrides("\\u202eMars is sunk.")
    'Mars is sunk.'
    """
    # Whole pages come through here, and it is four times as fast to search them as UTF-8.
    if not re.search(rb"\xe2(\x80[\xaa-\xae]|\x81[\xa6-\xa9])", text.encode(errors="replace")):
        return text
    return re.sub("[\u202a-\u202e\u2066-\u2069]", "", text)


def capital(text: str) -> str:
    """Text to open a sentence with. Unlike `str.capitalize`, it leaves names alone.

    >>> capital("the Canaries")
    'The Canaries'
    """
    return text[:1].upper() + text[1:]


def day_and_month(day: date) -> str:
    """A day in English, whatever the host's language.

    >>> day_and_month(date(1898, 4, 29))
    '29 April'
    """
    return f"{day.day} {_MONTHS.split()[day.month - 1]}"
