"""A turn being resolved: the orders, and the order of precedence."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, repeat, zip_longest
from typing import Any, NamedTuple, TypeVar

from flagplot.kernel import EVERYONE, UMPIRE, Audience, Die, Draw, Table, listed
from flagplot.systems.pax_victoria.state import State, Unit
from flagplot.systems.pax_victoria.world import Setting, World
from flagplot.toolkit import Context

Order = TypeVar("Order")
# A report that is `about` this is folded away for every nation, so that battles lead the news.
ROUTINE = (UMPIRE,)
# The priority of an attack on land and of all that comes of it, so that they lead the news in their order.
FIGHTING = 1


class Moved(NamedTuple):
    """A march or a voyage, for the report."""

    text: str
    was: str
    to: str
    chore: str


class Turn(Context[State]):
    def __init__(
        self, setting: Setting, state: State, table: Table, sheets: Mapping[str, Sequence[Any]]
    ) -> None:
        super().__init__(state, table)
        self.cabinets = state.cabinets
        self.world = World(setting, state.position)
        self.setting, self.house, self.names = setting, setting.house, setting.names
        self.board = self.world.board
        # Where each unit stood when the orders were written. A lost unit's number may be used again.
        self.mustered = {key: (unit, unit.at) for key, unit in self.world.units.items()}
        self.exploited: set[str] = set()
        self.precedence = list(setting.nations)
        self._orders: dict[type, dict[str, list[Any]]] = {}
        for nation, sheet in sheets.items():
            for order in sheet:
                self._orders.setdefault(type(order), {}).setdefault(nation, []).append(order)

    def orders(self, kind: type[Order]) -> Iterator[tuple[str, Order]]:
        """PG3.1: one order from each nation in order of precedence, then the next from each, and so on."""
        given = self._orders.get(kind)
        if not given:
            return iter(())
        columns = [zip(repeat(nation), given[nation]) for nation in self.precedence if nation in given]
        return filter(None, chain.from_iterable(zip_longest(*columns)))

    def orders_of(self, nation: str, kind: type[Order]) -> Sequence[Order]:
        return self._orders.get(kind, {}).get(nation, ())

    def survives(self, unit: Unit) -> bool:
        return self.world.units.get(unit.id) is unit

    def draw_nation(self, purpose: str, tickets: Mapping[str, int]) -> str:
        """A nation drawn by lot, in which each holds some tickets."""
        nations = {self.names[nation]: nation for nation in tickets}
        die = Die("lot", tuple(nations), tuple(tickets.values()))
        lot = Draw("Nation", die, nations.__getitem__, label=self.names.__getitem__)
        return self.table.dice(purpose, audience=EVERYONE).draw(lot)

    def draw_precedence(self) -> None:
        """PG3.1: a fresh lot each turn settles every clash, so that no nation is favoured."""
        left, self.precedence = dict.fromkeys(self.names, 1), []
        while len(left) > 1:
            self.precedence.append(self.draw_nation("Precedence", left))
            del left[self.precedence[-1]]
        self.precedence += left
        if self.table.recording:
            first, *others = (self.names[nation] for nation in self.precedence)
            text = f"By lot, {first} has precedence where orders clash, then {', then '.join(others)}."
            self.tell(EVERYONE, text, "PG3.1", about=ROUTINE)

    def tell_of_moves(self, audience: Audience, heading: str, rule: str, moves: Sequence[Moved]) -> None:
        """One routine report of a nation's moves. Several are listed under the heading."""
        sentences = [move.text for move in moves]
        text, lines = (heading, sentences) if sentences[1:] else (sentences[0], [])
        places = dict.fromkeys(at for move in moves for at in (move.was, move.to))
        chore = "; ".join(move.chore for move in moves)
        self.tell(audience, text, rule, *places, chore=chore, lines=lines, about=ROUTINE)

    def nations(self, nations: Sequence[str]) -> str:
        return listed(self.names[nation] for nation in nations)

    def chart_place(self, at: str) -> str:
        return self.board.spot(at)
