"""Cleans, matches and splits text that people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_UNSEEN = re.compile(
    "\x1b\\[[0-9;]*m"
    "|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
_ITEM = re.compile(r' *+"((?:[^"]|"")*+)" *(?:[,;\t\n]|$)|([^,;\t\n]*+)(?:[,;\t\n]|$)')


def clean(text: str) -> str:
    """Text without stray spaces or unseen marks, and with accents in one form. Line breaks stay.

    >>> clean("  San\\xa0 Juan\\u200b ")
    'San Juan'
    """
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    lines = plain_letters(text).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def plain_letters(text: str) -> str:
    """As `clean`, but with every space left where it is, as a map drawn in letters needs."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What is left of a name when case, accents, spaces and punctuation are set aside.

    >>> fold("All_Miss ") == fold("all-miss"), fold("Cádiz"), fold("+"), fold("-1")
    (True, 'cadiz', '+', '-1')
    """
    plain = unicodedata.normalize("NFKD", clean(name).casefold())
    if not any(letter.isalpha() for letter in plain):
        return plain
    return "".join(letter for letter in plain if letter.isalnum() or letter == "+")


def match(word: str, names: Iterable[str]) -> str | None:
    """The one name that `word` spells, exactly if it can."""
    names = list(names)
    if word in names:
        return word
    alike = [name for name in names if fold(name) == fold(word)]
    return alike[0] if len(alike) == 1 else None


def split_list(text: str) -> list[str]:
    """Items parted by commas, semicolons, tabs or lines. Double quotes keep an item whole.

    >>> split_list('Ann, "Smith, Bob"; Cy,')
    ['Ann', 'Smith, Bob', 'Cy']
    """
    lines = "\n".join(line.strip() for line in text.splitlines())
    items = (clean(whole.replace('""', '"') or bare) for whole, bare in _ITEM.findall(lines) if whole or bare)
    return [item for item in items if item]


def join_list(items: Iterable[str]) -> str:
    """The text that `split_list` reads as these items."""
    return ", ".join(
        '"' + item.replace('"', '""') + '"' if re.search(r'^["\[{]|[,;\t\n]', item) else item
        for item in items
    )


def mend_id(text: str) -> str:
    """An id in capitals, with zeros for the letters O in its number, which has two digits or more.

    >>> [mend_id(text) for text in ("aco1", "B1O", "CO01", "COO1", "gbO4*", "co")]
    ['AC01', 'B10', 'CO01', 'CO01', 'GB04*', 'CO']
    """
    parts = re.fullmatch(r"([A-Z]{1,8}[- ]?)([0-9][0-9O]*)(\W*)", text.upper())
    if not parts:
        return text.upper()
    letters, number = parts[1], parts[2].replace("O", "0")
    if len(number) == 1 and len(letters) > 1 and letters.endswith("O"):
        letters, number = letters[:-1], f"0{number}"
    return letters + number + parts[3]
