"""Tells which of a grid's columns a table's heading means."""

import re
from collections.abc import Mapping
from functools import lru_cache

from flagplot.kernel.words import close_names, plain

_LEFT, _LOST = {"left", "remaining"}, {"lost", "loss", "losses", "hits", "damage", "dmg"}
_REMARKS = re.compile(
    r"notes?|remarks?|comments?|side|fleet|nation|captain|player|class|rating|grade|total|no|"
)


def is_remark(heading: str) -> bool:
    """Whether this is a column that people add for their own use."""
    return bool(_REMARKS.fullmatch(plain(heading)))


def headed(heading: str, prompts: Mapping[str, str]) -> list[str]:
    """The columns, of those with these names and prompts, that a heading spells or else is near.

    >>> [headed(each, {"rigging": "Rigging lost"}) for each in ("Rig", "Rigging hits", "Rigging left")]
    [['rigging'], ['rigging'], []]
    """
    exact = [name for name, prompt in prompts.items() if _letters(heading) == _letters(prompt)]
    exact = exact or [name for name in prompts if _letters(heading) == _letters(name)]
    return exact or [name for name, prompt in prompts.items() if _is_near(heading, name, prompt)]


def says_otherwise(heading: str, prompt: str) -> bool:
    """Whether a heading counts what is left where a column counts what is lost, or the other way round."""
    words, asked = set(plain(heading).split()), set(plain(prompt).split())
    return any(words & kind and not asked & kind for kind in (_LEFT, _LOST))


def _letters(text: str) -> str:
    return plain(text).replace(" ", "") or text


@lru_cache(maxsize=4096)
def _is_near(heading: str, name: str, prompt: str) -> bool:
    if plain(heading) in re.findall(r"\(([a-z]+)\)", prompt):
        return True
    words, asked = set(plain(heading).split()), set(plain(prompt).split())
    if says_otherwise(heading, prompt):
        return False
    if words == set(plain(prompt).split()[:1]) and name.startswith(plain(heading)):
        return True
    if name in _LOST and words & _LOST:
        words = words - _LOST | {name}
    rest = words - asked - _LEFT - _LOST - {"boxes", "percent"} or words & {name}
    if len(rest) != 1 or name in words - rest:
        return False
    [word] = rest
    return (len(word) > 2 and name.startswith(word)) or bool(close_names(word, [name]))
