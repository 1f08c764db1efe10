"""Splits the text of orders into lines of words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# Each pattern for a quotation stops at the next mark of its kind, so unclosed ones take linear time.
# Compiled when first used, since it is slow to compile.
_TOKEN = r"""(?xm)
      (?P<newline>\n)
    | (?P<comment>^\#.*|\#(?:[^\S\n].*)?$)
    | (?P<bullet>^(?:[-*•·◦▪–—\uf0a7\uf0b7]|[0-9]{1,4}[.)]|P\.?S\.?:?)[^\S\n]++)
    | "(?P<straight>(?:[^"\n]|"")*+)"
    | "(?P<wrapped>(?:[^"]|"")*+)(?<!\s)"(?!\w)
    | “(?P<curly>[^“”]*+)”
    | „(?P<low>[^„“”"]*+)“
    | (?<!\w)[“„”"](?P<mixed>[^“„”"\n]*+)[“”"](?!\w)
    | (?<![^\s,=:])[‘’'\u201a«](?P<single>(?:[^‘’'\u201a«»"\n]|(?<=\w)['’](?=\w))++)[‘’'»](?![^\s,;.])
    | (?<![^\s,=:])[‘«](?P<parted>(?:[^‘’«»"]|(?<=\w)’(?=\w))++)[’»](?![^\s,;.])
    | (?P<mark>[,;])
    | (?P<stray>["“])
    | (?P<bare>[^\s,;=:"]+)
    | (?P<tab>\t(?=\ *\t))
"""
_ONLY_CELLS = re.compile(r"[-–—0-9 \t]+(,|$)", re.MULTILINE)
_LINKING_WORDS = ("a", "also", "an", "and", "at", "for", "in", "me", "please", "the", "then", "with")
_INVISIBLE = dict.fromkeys(
    map(ord, "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff")
)


class Word(NamedTuple):
    """A word, with its span in the text. `break` is the end of a line, and `tab` an empty cell.

    A `single` quotation may be only two apostrophes. A `stray` quotation mark has no partner.
    """

    text: str
    kind: Literal["bare", "quoted", "single", "comma", "break", "tab", "stray"] = "bare"
    start: int = 0
    end: int = 0

    @property
    def in_quotes(self) -> bool:
        return self.kind in ("quoted", "single")

    @property
    def separates(self) -> bool:
        return self.kind in ("comma", "break")

    @property
    def links(self) -> bool:
        """Whether this is a word such as "and" or "then", which a loose reading may pass over."""
        return self.kind == "bare" and self.text.casefold() in _LINKING_WORDS

    @property
    def is_filler(self) -> bool:
        """Whether this is a dash or the like, which may stand for an empty cell."""
        return self.kind in ("bare", "tab") and not any(map(str.isalnum, self.text))


@dataclass(slots=True)
class TextLine:
    """A line's words. It is `fresh` if a bullet, semicolon or comment shows that it begins an order."""

    words: list[Word] = field(default_factory=list)
    fresh: bool = False


def split_lines(text: str, sheet: bool) -> list[TextLine]:
    """The lines that have words. On a sheet a semicolon ends a line, and otherwise it is a comma."""
    lines = [TextLine()]
    for token in re.finditer(_TOKEN, text):
        kind, line = token.lastgroup, lines[-1]
        if kind == "bullet" and token.start() and _ONLY_CELLS.match(text, token.start()):
            line.words.append(Word(token[0].strip(), "bare", *token.span()))
        elif kind == "bullet":
            line.fresh = True
        elif kind in ("newline", "comment") or (token[0] == ";" and sheet):
            if line.words:
                lines.append(TextLine())
            if kind == "mark" or (kind == "comment" and line.words and not line.words[-1].separates):
                lines[-1].fresh = True
        elif word := _word(token):
            line.words.append(word)
    return [line for line in lines if not all(word.separates or word.kind == "tab" for word in line.words)]


def _word(token: re.Match[str]) -> Word | None:
    kind = token.lastgroup or ""
    text, span = token[kind], token.span()
    if kind == "bare":
        text = text if text.isascii() else text.translate(_INVISIBLE)
        return Word(text, "bare", *span) if text else None
    if kind in ("mark", "tab", "stray"):
        return Word(text, "comma" if kind == "mark" else "tab" if kind == "tab" else "stray", *span)
    if kind in ("straight", "wrapped"):
        text = text.replace('""', '"')
    # A line may be wrapped after a word's hyphen.
    text = re.sub(r"(?<=\w-)\n(?=\w)", "", text)
    return Word(text, "single" if kind in ("single", "parted") else "quoted", *span)


def words_of(lines: Sequence[TextLine], breaks: bool = False) -> list[Word]:
    """Lines as one order. With `breaks`, the end of a line separates rows or items, as a comma does."""
    words: list[Word] = []
    for line in lines:
        if breaks and words and not words[-1].separates:
            words.append(Word(",", "break", words[-1].end, words[-1].end))
        words += line.words
    while words and words[-1].separates:
        words.pop()
    return words


def as_typed(text: str, words: Sequence[Word]) -> str:
    """The part of a text from the first of some words to the last, on one line."""
    typed = text[words[0].start : words[-1].end] if words else ""
    return typed.replace("\n", " ").encode(errors="replace").decode()
