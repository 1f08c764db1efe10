"""Ids made from people's own words, and names for bots' ships."""

import unicodedata
from collections.abc import Container, Iterable

from flagplot import kernel as k

# From myth, since the fleets may be of any nation.
_MYTHS = """Ajax Orion Neptune Minerva Achilles Hector Juno Atlas Pluto Diana Hercules Castor Pollux Thetis
    Jason Medusa Triton Aurora Phoenix Apollo Ceres Theseus Perseus Circe Nestor Flora Jupiter Saturn Pallas
    Argo Hebe Cyclops Vulcan Iris Pegasus Hermes Calypso Titan Boreas Zephyr Daphne Proteus Ulysses Astraea
    Cerberus Hydra Latona Niobe Pomona Vesta Aeolus Dryad Galatea Hyperion Icarus Janus Leda Medea Nereus
    Orpheus Pandora Sirius Terpsichore Urania Andromeda Bellona"""
SHIP_NAMES = _MYTHS.split()


def distinct(name: str, taken: Container[str], shown: Iterable[str] = ()) -> tuple[str, str]:
    """An id that is not taken, and the name to show, numbered too if it is spelt like one already `shown`.

    >>> distinct("José", ["jose"], ["Jose"]), distinct("Ann-Lee", ["ann-lee"], ["Ann Lee"])
    (('jose-2', 'José'), ('ann-lee-2', 'Ann-Lee (2)'))
    >>> distinct("Ушаков", []), distinct("⚓", [])
    (('ушаков', 'Ушаков'), ('captain', '⚓'))
    """
    stem = unicodedata.normalize("NFC", k.slug(name)) or "captain"
    if stem not in taken:
        return stem, name
    number = 2
    while f"{stem}-{number}" in taken:
        number += 1
    alike = _letters(name) in map(_letters, shown)
    return f"{stem}-{number}", f"{name} ({number})" if alike else name


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))
