"""CA16: replacing lost ships."""

from collections.abc import Iterable, Mapping, Sequence

from flagplot import kernel as k
from flagplot.systems.close_action.club import Night
from flagplot.systems.close_action.purchase import Purchase, ask_purchase, deliver
from flagplot.systems.close_action.refit.step import Step
from flagplot.systems.close_action.scenario import enemy_of
from flagplot.systems.close_action.state import Fleet, Ship, State
from flagplot.systems.close_action.view import View

DEDUCTION = 10


def limit_of(lost: Iterable[Ship], owner: str) -> int:
    """CA16: what a captain paid for all the ships lost, less 10."""
    return max(0, sum(ship.paid for ship in lost if ship.owner == owner) - DEDUCTION)


def lost_by(fleet: Fleet) -> list[Ship]:
    return [ship for ship in fleet.ships if ship.fate != "afloat"]


class NewShips(Step):
    kind, title, rule, sheet = "new-ships", "Replace your lost ships", "CA16", True

    def deciders(self, state: State, fleet: Fleet) -> list[str]:
        lost, cheapest = lost_by(fleet), self.club.chart.cheapest[fleet.side]
        return [player.id for player in state.players if limit_of(lost, player.id) >= cheapest]

    def advice(self, fleet: Fleet, seat: str) -> str:
        lost = lost_by(fleet)
        paid = " + ".join(str(ship.paid) for ship in lost if ship.owner == seat)
        return (
            f"You may spend up to {limit_of(lost, seat)} ({paid} − {DEDUCTION}), now or never. "
            "Your fleet pays nothing, but the enemy's total gains half of what you spend."
        )

    def form(self, view: View, ask: k.Ask) -> Purchase:
        return ask_purchase(self.club, view, ask, limit_of(lost_by(view.fleet), view.seat), "CA16")

    def resolve(self, night: Night, fleet: Fleet, orders: Mapping[str, Sequence[Purchase]]) -> None:
        """CA16: the buyer's fleet pays nothing. CA9: prizes are not reused."""
        lost, fleet.ships = lost_by(fleet), fleet.afloat
        for owner in map(night.state.player, dict.fromkeys(ship.owner for ship in lost)):
            if bought := orders.get(owner.id):
                deliver(night, owner, bought, night.state.battle + 1, "CA16")
                fleet.spent.append(sum(purchase.row.price for purchase in bought))
            else:
                limit = k.counted(limit_of(lost, owner.id), "point")
                night.tell(fleet.side, f"{owner.name}, with {limit} allowed, buys no new ship.", "CA16")


def pay_halves(night: Night) -> None:
    """CA16: the other fleet's total gains half of what each captain spent, rounded down."""
    state = night.state
    for side, fleet in state.fleets.items():
        spent, fleet.spent = sorted(fleet.spent, reverse=True), []
        if spent:
            gain, enemy = sum(points // 2 for points in spent), state.fleets[enemy_of(side)]
            arithmetic = " + ".join(f"{points} ÷ 2" for points in spent)
            arithmetic += ", each rounded down" * any(points % 2 for points in spent)
            state.book(enemy.side, "Half the cost of the enemy's new ships", arithmetic, gain, "CA16")
            text = (
                f"The {enemy.name} gains {k.counted(gain, 'point')}, half the cost of its enemy's new ships."
            )
            night.tell(k.EVERYONE, text, "CA16")
