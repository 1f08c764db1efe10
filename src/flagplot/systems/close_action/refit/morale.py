"""CA11: spending morale points."""

from collections.abc import Mapping, Sequence

from flagplot import kernel as k
from flagplot.systems.close_action.club import Night
from flagplot.systems.close_action.refit.step import Step, lines_of
from flagplot.systems.close_action.scenario import Grade
from flagplot.systems.close_action.ship_chart import BEST, regraded
from flagplot.systems.close_action.state import Fleet, State
from flagplot.systems.close_action.view import View


class Morale(Step):
    kind, title, rule, sheet = "morale", "Spend morale points", "CA11", True

    def deciders(self, state: State, fleet: Fleet) -> list[str]:
        """CA11.1: the admiral, if the points would raise any ship."""
        within_reach = any(
            ship.grade != BEST and self.club.value(ship) <= fleet.morale for ship in fleet.afloat
        )
        return [state.admiral(fleet.side).id] if within_reach else []

    def advice(self, fleet: Fleet, seat: str) -> str:
        often = "once" if self.club.rulings.raises == "once" else "as often as you can pay"
        return f"Each line raises one crew a grade, and costs the ship's value. Each may be raised {often}."

    def form(self, view: View, ask: k.Ask) -> str:
        """CA11.1: a grade costs her present value. CA11.2: once a ship, or many times. CA12: not past A2."""
        ships = {ship.id: ship for ship in view.fleet.afloat}
        left = view.fleet.morale - ask.claimed("morale")

        def grade(key: str) -> Grade:
            return regraded(ships[key].grade, ask.claimed(("raised", key)))

        def cost(key: str) -> int:
            return self.club.chart.value(ships[key].row, grade(key))

        def describe(key: str) -> k.Option:
            return k.Option(ships[key].label, cost(key), note=f"{grade(key)} to {regraded(grade(key), 1)}")

        def barred(key: str) -> k.Refusal | None:
            name = ships[key].name
            if ask.claimed(("raised", key)) and self.club.rulings.raises == "once":
                return k.Refusal(f"{name} may be raised only once after a battle.", "CA11")
            if grade(key) == BEST:
                return k.Refusal(f"{name} is {BEST}, and there is no better grade.", "CA12")
            if cost(key) > left:
                return k.Refusal(f"Raising {name} costs {cost(key)}, and the morale left is {left}.", "CA11")
            return None

        key = ask.pick("raise", "Whose crew to improve", ships, describe=describe, bar=barred, rule="CA11")
        price, raised = cost(key), regraded(grade(key), 1)
        ask.claim("morale", price)
        ask.claim(("raised", key))
        ask.show(lambda: [f"She becomes {raised} for {price}. That leaves {left - price}, to spend or lose."])
        if any(each != key and not barred(each) and cost(each) <= left - price for each in ships):
            ask.show(lambda: ["That is enough for another crew, on another line of the sheet."])
        return key

    def resolve(self, night: Night, fleet: Fleet, orders: Mapping[str, Sequence[str]]) -> None:
        """CA11.1: a grade costs the ship's current value, and points not spent now are lost."""
        ships = {ship.id: ship for ship in fleet.ships}
        for key in lines_of(orders):
            ship = ships[key]
            was, cost = ship.grade, self.club.value(ship)
            ship.grade = regraded(ship.grade, 1)
            night.table.count("grades raised")
            night.state.book_morale(
                fleet.side, f"{ship.name} raised to {ship.grade}", f"her value at {was}", -cost
            )
            text = f"{ship.name} is raised from {was} to {ship.grade} for {k.counted(cost, 'morale point')}."
            night.tell(fleet.side, text, "CA11", about=(ship.captain, night.state.admiral(fleet.side).id))
        if unspent := fleet.morale:
            night.state.book_morale(fleet.side, "Lost unspent", f"{unspent} left over", -unspent)
            text = f"The {fleet.name} loses {k.counted(unspent, 'unspent morale point')}."
            night.tell(fleet.side, text, "CA11")
