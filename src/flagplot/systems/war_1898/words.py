"""Ships, coal and orders as a player would say them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from flagplot.kernel import capital, counted, listed
from flagplot.systems.war_1898.scenario import COLLIER, TRANSPORT
from flagplot.systems.war_1898.state import BOX, Ship

TYPES = {
    "B": "battleship",
    "IC": "ironclad",
    "AC": "armoured cruiser",
    "CD": "coast defence ship",
    "C": "cruiser",
    "PC": "protected cruiser",
    "DC": "dynamite cruiser",
    "AMC": "armed liner",
    "GB": "gunboat",
    "RC": "revenue cutter",
    "AY": "armed yacht",
    "FDD": "destroyer",
    "FTB": "torpedo boat",
    "ATB": "torpedo boat",
    "SS": "submarine",
    COLLIER: "collier",
    TRANSPORT: "transport",
}
TASKS = {
    "wait": "Await orders",
    "guard": "Guard",
    "patrol": "Patrol",
    "blockade": "Blockade",
    "raid": "Raid",
    "bombard": "Bombard",
    "land": "Land troops",
    "attack": "Attack ships in port",
}
STANCES = {"if-stronger": "Fight if stronger", "fight": "Fight", "evade": "Evade"}
COALINGS = {"when-low": "Coal when low", "press-on": "Press on", "tow": "Press on, and tow"}


def coal_figure(coal: int) -> str:
    """Twelfths as whole boxes and a remainder.

    >>> coal_figure(38), coal_figure(24), coal_figure(5)
    ('3 2/12', '2', '5/12')
    """
    whole, part = divmod(coal, BOX)
    return f"{whole or ''} {part}/{BOX}".strip() if part else str(whole)


def boxes(coal: int) -> str:
    return f"{coal_figure(coal)} {'of a box' if 0 < coal < BOX else 'box' if coal == BOX else 'boxes'}"


def hull_boxes(count: int) -> str:
    return counted(count, "hull box", "hull boxes")


def ship_name(ship: Ship) -> str:
    """Such as "Oregon (B03)", "CD04", "Collier 2" or "Germany C01"."""
    number = capital(ship.key.replace("-", " "))
    return f"{ship.name} ({number})" if ship.name else number


def ship_names(ships: Iterable[Ship]) -> str:
    """Transports are counted, and the rest named."""
    ships = list(ships)
    names = [ship_name(ship) for ship in ships if ship.type != TRANSPORT]
    transports = len(ships) - len(names)
    return listed([*names, counted(transports, "transport")] if transports else names)


def by_type(types: Mapping[str, int]) -> str:
    """Ships counted by type, the greatest first.

    >>> by_type({"FDD": 3, "AC": 1})
    '1 armoured cruiser and 3 destroyers'
    """
    return _by_type(tuple(types.items()))


@lru_cache(maxsize=1024)
def _by_type(counts: tuple[tuple[str, int], ...]) -> str:
    types = dict(counts)
    nouns: Counter[str] = Counter()
    for code in [*(code for code in TYPES if code in types), *(code for code in types if code not in TYPES)]:
        nouns[TYPES.get(code, code)] += types[code]
    return listed(counted(count, noun) for noun, count in nouns.items())


def types_of(ships: Iterable[Ship]) -> dict[str, int]:
    types: dict[str, int] = {}
    for ship in ships:
        types[ship.type] = types.get(ship.type, 0) + 1
    return types
