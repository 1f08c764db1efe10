"""What `flagplot map` writes for each rule system: a new scenario on a box, or a folder's map again."""

from collections.abc import Callable
from pathlib import Path

from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.words import listed, nearest
from flagplot.maps.box import Box
from flagplot.maps.coastlines import land
from flagplot.maps.cutters import double_blind, war_1898
from flagplot.maps.cutters.warplan import hex_map, places, starter

# The text of each file, by its name.
Files = dict[str, str]

# By system. Each takes a box and the miles across a hex, if any were asked for.
STARTERS: dict[str, Callable[[Box, int | None], Files]] = {
    "warplan": starter.start,
    "double-blind": double_blind.start,
}
# By the file in a scenario's folder that its map is cut from.
RECUTTERS: dict[str, Callable[[Path], Files]] = {
    places.FILE: hex_map.recut,
    war_1898.FILE: war_1898.recut,
}


def start(system: str, box: Box, miles_a_hex: int | None = None) -> Files:
    """A small scenario on the coast in a box."""
    if system not in STARTERS:
        raise FlagplotError(f"No map can be cut for “{system}”. {nearest(system, STARTERS)}")
    if land(box.validated()).area >= 0.9999 * box.width * (box.north - box.south):
        raise FlagplotError("That box has no sea in it, and lakes count as land. Take in some coast.")
    return STARTERS[system](box, miles_a_hex)


def recut(folder: Path) -> Files:
    """A scenario's map, cut again after its places have been edited."""
    for name, cutter in RECUTTERS.items():
        if (folder / name).is_file():
            return cutter(folder)
    raise FlagplotError(
        f"There is no {listed(RECUTTERS, 'or')} in {folder} to cut a map from. "
        "For a new map, give a new folder and --box=WEST,SOUTH,EAST,NORTH."
    )
