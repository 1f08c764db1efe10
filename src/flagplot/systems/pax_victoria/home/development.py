"""Cities and railways built before the war, where their nation chooses (PG1.2, PG1.3)."""

from collections.abc import Collection, Iterable

from flagplot.geography import flood, path_to
from flagplot.systems.pax_victoria.board import Board

_PREFIXES = ("New", "Upper", "Lower", "Little", "Great")


def city_sites(board: Board, nation: str, founded: Collection[str] = ()) -> list[str]:
    """PG1.2: clear hexes of the homeland that are neither a city nor beside one."""
    crowded = {near for at in (*board.cities, *founded) for near in (at, *board.beside[at])}
    return [at for at in board.provinces[nation] if board.terrain[at] == "clear" and at not in crowded]


def city_name(board: Board, nation: str, used: Collection[str]) -> str:
    """A name for a new city, after one of the nation's own."""
    stems = [city.name for city in board.cities_of(nation)] or [board.names[nation]]
    taken = {*used, *(city.name for city in board.cities.values())}
    names = (f"{prefix} {stem}" for prefix in _PREFIXES for stem in stems)
    return next((name for name in names if name not in taken), f"{stems[0]} {len(taken)}")


def lines_from(board: Board, nation: str, starts: Iterable[str], length: int) -> dict[str, list[str]]:
    """PG1.3: for each hex of the homeland within `length` of a city or a railway, the shortest line to it."""
    own = [at for at in starts if board.homeland[at] == nation]
    reached = flood(
        own, lambda at: [near for near in board.beside[at] if board.homeland[near] == nation], length
    )
    return {at: path_to(reached, at) for at in reached if at not in own}
