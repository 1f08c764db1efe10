"""What the rules make of a ship's type, which the club may write in any way."""

from functools import lru_cache
from typing import NamedTuple

from flagplot.display import Icon
from flagplot.kernel import slug


class Role(NamedTuple):
    """`guns` is its fire for its size, and `resembles` what a poor report may call it."""

    name: str
    plural: str
    icon: Icon
    guns: float
    resembles: str
    words: str


# The first with one of its words in the type is taken.
_ROLES = (
    Role("airfield", "airfields", "aircraft", 0, "airfield", "airfield"),
    Role("submarine", "submarines", "submarine", 1, "submarine", "submarine sub ss u-boat uboat"),
    Role("tanker", "tankers", "merchant", 0, "carrier", "tanker oiler collier ao supply"),
    Role("carrier", "carriers", "carrier", 0.15, "tanker", "carrier cv cvl cve av seaplane"),
    Role("transport", "transports", "transport", 0, "merchant", "transport troopship ap apa"),
    Role(
        "ship of the line", "ships of the line", "sail", 1, "frigate", "of-the-line sol rate decker 64 74 80"
    ),
    Role("battleship", "battleships", "battleship", 1, "cruiser", "battleship battlecruiser battle-cruiser"),
    Role(
        "battleship", "battleships", "battleship", 1, "cruiser", "dreadnought predreadnought ironclad bb bc b"
    ),
    Role("cruiser", "cruisers", "cruiser", 1, "battleship", "cruiser ca cl ac pc"),
    Role(
        "merchant", "merchants", "merchant", 0, "transport", "merchant merchantman freighter cargo liner ak"
    ),
    Role("destroyer", "destroyers", "destroyer", 1.5, "cruiser", "destroyer escort torpedo dd de tb tbd"),
    Role("frigate", "frigates", "sail", 1, "ship of the line", "frigate"),
    Role(
        "small warship", "small warships", "sail", 1, "frigate", "sloop brig corvette cutter schooner gunboat"
    ),
    Role("warship", "warships", "cruiser", 1, "merchant", "warship"),
    Role("ship", "ships", "unknown", 0.7, "ship", ""),
)
ROLES = {role.name: role for role in _ROLES}
ESCORTS = ("destroyer", "frigate", "small warship")


@lru_cache(maxsize=2000)
def role_of(ship_type: str) -> Role:
    """DB3: a type's role. One that says nothing known is a warship.

    >>> [role_of(each).name for each in ("Heavy cruiser", "BB", "Escort carrier", "3rd rate", "Monitor")]
    ['cruiser', 'battleship', 'carrier', 'ship of the line', 'warship']
    """
    words = f"-{slug(ship_type)}-"
    found = (role for role in _ROLES if any(f"-{word}-" in words for word in role.words.split()))
    return next(found, ROLES["warship"])
