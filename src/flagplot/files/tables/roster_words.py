"""The words that a list of players has besides their names: headings, sides, ranks and titles."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from flagplot.files.problems import Where
from flagplot.files.text import fold

NAME = (
    *("player", "players", "player name", "player names", "name", "names", "full name", "your name"),
    *("captain", "captains", "member", "participant", "attendee", "commander", "who"),
    *("nom", "nombre", "nome", "naam", "namn", "joueur", "jugador", "spieler"),
)
FIRST_NAME = ("first name", "forename", "given name", "first", "vorname", "prénom")
SURNAME = ("surname", "last name", "family name", "last", "nachname", "apellido")
SIDE = ("side", "fleet", "team", "nation")
ROLE = ("role", "rank")
PLAYING = ("playing", "attending", "coming", "present")
OTHER = ("email", "email address", "mail", "phone", "mobile", "notes", "club", "no", "#")
NOT_PLAYING = ("umpire", "referee", "gm", "spectator", "observer", "reserve")
_RANKS = {"adm": "admiral", "capt": "captain", "player": ""} | {
    each: each for each in ("admiral", "captain", *NOT_PLAYING)
}
# One of these makes a line look like a title. A line of nothing but these and the next is one.
_TITLE = re.compile(
    r"club|campaign|roster|wargam\w+|society|players|captains|fleets?|squadron|night|session|list|names"
    r"|members|attendance|sign-?ups?|line-?up|battle|(19|20)\d\d"
)
_IN_A_TITLE = re.compile(
    r"the|our|my|of|for|and|naval|navy|side|team|game|spring|summer|autumn|fall|winter|\w+day"
    r"|name|player|e-?mail|phone|role|\(\d+\)"
)


class Roster(Struct, frozen=True):
    """The list that is wanted: its setting's name and description, and what each side's list is called."""

    name: str = "players"
    description: str = ""
    sides: Mapping[str, Sequence[str]] = {}

    def side_of(self, text: str) -> str:
        """The list that some words name, as "Britain" and "The British fleet" do, or ""."""
        whole = fold(text)
        short = fold(" ".join(word for word in _words(text) if not _is_title_word(word)))
        for side, others in self.sides.items():
            if {whole, short} & {fold(each) for each in (side, *others)}:
                return side
        return ""

    def leads(self, rank: str) -> bool:
        """Whether the description puts this rank first, as "admiral first" does."""
        return bool(rank) and f" {rank} first" in self.description


class Player(Struct, frozen=True):
    """`side` is as it was written, and None where sides are not given."""

    name: str
    where: Where
    side: str | None = None
    rank: str = ""


def rank_of(text: str) -> str | None:
    """The rank or part that a word names, or None."""
    word = fold(text)
    return _RANKS.get(word, _RANKS.get(word.removesuffix("s")))


def _words(text: str) -> list[str]:
    return re.findall(r"\(\d+\)|[^\W_]+(?:-\w+)?", re.sub("['’]s?", "", text.lower()))


def _is_title_word(word: str) -> bool:
    return bool(_TITLE.fullmatch(word) or _IN_A_TITLE.fullmatch(word))


def is_title(line: str) -> bool:
    """Whether a line has only a title's or a header's words.

    >>> is_title("Autumn campaign 2026"), is_title("Name  Email"), is_title("Ann Battle")
    (True, True, False)
    """
    words = _words(line)
    return all(map(_is_title_word, words)) and (len(words) > 1 or has_title_word(line))


def has_title_word(line: str) -> bool:
    return any(map(_TITLE.fullmatch, _words(line)))
