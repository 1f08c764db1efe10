"""CA15: scuttling."""

from collections.abc import Iterator, Mapping, Sequence

from flagplot import display
from flagplot import kernel as k
from flagplot.systems.close_action.club import Night
from flagplot.systems.close_action.refit.new_ships import DEDUCTION, limit_of, paid_for_lost
from flagplot.systems.close_action.refit.repairs import bill_for
from flagplot.systems.close_action.refit.step import Step, lines_of
from flagplot.systems.close_action.state import Damage, Fleet, State
from flagplot.systems.close_action.view import View


class Scuttling(Step):
    kind, title, rule = "scuttling", "Keep or scuttle ships", "CA15"

    def deciders(self, state: State, fleet: Fleet) -> list[str]:
        return [state.admiral(fleet.side).id] if fleet.afloat else []

    def advice(self, fleet: Fleet, seat: str) -> str:
        return (
            "Choose none to keep every ship. Scuttling costs no points and scores the enemy none, "
            f"and the ship's owner may buy anew for her price less {DEDUCTION} (CA16)."
        )

    def form(self, view: View, ask: k.Ask) -> list[str]:
        """CA15: any of the fleet's ships."""
        ships = {ship.id: ship for ship in view.fleet.afloat}

        def describe(key: str) -> k.Option:
            return k.Option(ships[key].label, note=f"{ships[key].left} left")

        chosen = ask.several("scuttle", "Ships to scuttle", ships, describe=describe, rule="CA15")
        if chosen:
            ask.reckless()
        ask.show(lambda: _consequences(view, chosen))
        kept = [ship.damage for key, ship in ships.items() if key not in chosen]
        if any(kept):
            ask.show(lambda: [self._upkeep(kept, view.fleet.total)])
        return chosen

    def _upkeep(self, damage: list[Damage], total: int) -> str:
        bill = bill_for(self.club, damage)
        cost = f"cost {bill.cost} of your total of {total}" if bill.cost else "be free"
        return f"To repair the ships kept would {cost} (CA14)."

    def resolve(self, night: Night, fleet: Fleet, orders: Mapping[str, Sequence[list[str]]]) -> None:
        """CA15: the chosen ships are lost, and neither total changes."""
        chosen = {key for line in lines_of(orders) for key in line}
        for ship in fleet.ships:
            if ship.id in chosen:
                ship.fate = "scuttled"
                admiral = night.state.admiral(fleet.side)
                told = tuple(seat for seat in (ship.owner, ship.captain) if seat != admiral.id)
                night.tell(
                    fleet.side, f"{ship.name} is scuttled, by order of {admiral.name}.", "CA15", alert=told
                )


def _consequences(view: View, chosen: list[str]) -> Iterator[str | display.Notice]:
    ships = [ship for ship in view.fleet.afloat if ship.id in chosen]
    if not ships:
        yield "Every ship is kept."
    for owner in dict.fromkeys(ship.owner for ship in ships):
        paid = [*paid_for_lost(view.fleet, owner), *(ship.paid for ship in ships if ship.owner == owner)]
        yield f"{view.names[owner]} could then buy for up to {limit_of(paid)}."
    if len(ships) == len(view.fleet.afloat):
        yield display.Notice("That is every ship. Unless someone buys anew, the fleet forfeits.", "CA17")
