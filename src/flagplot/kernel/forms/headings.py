"""Tells which of a grid's columns a table's heading means."""

import re

from flagplot.kernel.words import close_names, plain

_LEFT, _LOST = {"left", "remaining"}, {"lost", "loss", "losses", "hits", "damage", "dmg"}


def is_heading_of(heading: str, name: str, prompt: str) -> bool:
    """Whether a heading is a column's name or prompt, or near it.

    >>> [is_heading_of(each, "rigging", "Rigging lost") for each in ("Rig", "Rigging hits", "Rigging left")]
    [True, True, False]
    """
    unit = re.findall(r"\(([a-z]+)\)", prompt)
    if plain(heading).replace(" ", "") in (plain(each).replace(" ", "") for each in (name, prompt, *unit)):
        return True
    words, asked = set(plain(heading).split()), set(plain(prompt).split())
    if (words & _LEFT and not asked & _LEFT) or (words & _LOST and asked & _LEFT):
        return False
    if name in _LOST and words & _LOST:
        words = words - _LOST | {name}
    rest = words - asked - _LEFT - _LOST - {"boxes", "percent"} or words & {name}
    if len(rest) != 1 or name in words - rest:
        return False
    [word] = rest
    return (len(word) > 2 and name.startswith(word)) or bool(close_names(word, [name]))
