"""The part of a grand strategy that places new cities and railways (PG1.2, PG1.3)."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from flagplot.display import Line, Symbol
from flagplot.geography import distances
from flagplot.kernel import Ask, Option, Refusal
from flagplot.systems.pax_victoria.board import Board
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.home.development import city_sites, lines_from

# A new city is suggested this far from the frontier: near enough to feed an army, and not in the first line.
_DEPTH = 4


@lru_cache(maxsize=64)
def _from_frontier(board: Board, nation: str) -> Mapping[str, int]:
    foreign = [at for at, whose in board.homeland.items() if whose not in (nation, "")]
    return dict.fromkeys(board.provinces[nation], _DEPTH) | distances(foreign, board.beside.__getitem__)


def _field(name: str, index: int) -> str:
    return f"{name}-{index + 1}" if index else name


def _hex(at: str) -> Option:
    return Option(at, place=at)


def develop(desk: Desk, ask: Ask, picks: dict[str, int]) -> tuple[list[str], list[list[str]]]:
    """Ask for the hex of each new city, and then for the end of each new railway."""
    bought = [desk.setting.picks[key] for key, times in picks.items() for _ in range(times)]
    if not any(pick.cities or pick.track for pick in bought):
        return [], []
    board, nation, depth = desk.board, desk.nation, _from_frontier(desk.board, desk.nation)

    def refusal(why: str, rule: str) -> Any:
        def explain(typed: str) -> Refusal | None:
            if (at := typed.upper()) not in board.region:
                return None
            return Refusal(
                f"{at} {why if board.homeland.get(at) == nation else 'is not in your homeland.'}", rule
            )

        return explain

    cities: list[str] = []
    for index in range(sum(pick.cities for pick in bought)):
        if sites := city_sites(board, nation, cities):
            site = ask.pick(
                _field("founding", index),
                f"New city {index + 1}",
                sites,
                describe=_hex,
                unlisted=refusal("must be clear ground, and neither a city nor beside one.", "PG1.2"),
                default=min(sites, key=lambda at: (abs(depth[at] - _DEPTH), at not in desk.world.rails)),
                rule="PG1.2",
            )
            cities.append(site)
    railways: list[list[str]] = []
    for index, length in enumerate(pick.track for pick in bought if pick.track):
        starts = dict.fromkeys(
            [*board.cities, *cities, *desk.world.rails, *(at for line in railways for at in line)]
        )
        if lines := lines_from(board, nation, starts, length):
            end = ask.pick(
                _field("laying", index),
                f"End of railway {index + 1}",
                list(lines),
                describe=_hex,
                unlisted=refusal(
                    f"must be off your railways, and within {length} hexes of one or of a city.", "PG1.3"
                ),
                default=min(lines, key=lambda at: (depth[at], -len(lines[at]))),
                rule="PG1.3",
            )
            railways.append(lines[end])
    ask.show(lambda: _marks(nation, cities, railways))
    return cities, railways


def _marks(nation: str, cities: list[str], railways: list[list[str]]) -> Iterator[Any]:
    yield from (Line(line, "rail", nation) for line in railways)
    yield from (Symbol(at, "city", "New city", nation) for at in cities)
