"""CA16: replacing lost ships."""

from collections.abc import Iterable, Mapping, Sequence

from flagplot import kernel as k
from flagplot.systems.close_action.club import Night
from flagplot.systems.close_action.purchase import Purchase, ask_purchase, deliver
from flagplot.systems.close_action.refit.step import Step
from flagplot.systems.close_action.state import Fleet, State, enemy_of
from flagplot.systems.close_action.view import View

DEDUCTION = 10


def limit_of(paid: Iterable[int]) -> int:
    """CA16.1: what a captain paid for all the ships lost, less 10."""
    return max(0, sum(paid) - DEDUCTION)


def paid_for_lost(fleet: Fleet, owner: str) -> list[int]:
    """CA16.3: the price of each of a captain's ships that is lost and not yet replaced."""
    just_lost = (ship.paid for ship in fleet.ships if ship.owner == owner and ship.fate != "afloat")
    return [*fleet.unreplaced.get(owner, ()), *just_lost]


def enemy_gain(spent: Iterable[int]) -> int:
    """CA16.2: half of what each captain spent, rounded down."""
    return sum(points // 2 for points in spent)


class NewShips(Step):
    kind, title, rule, sheet = "new-ships", "Replace your lost ships", "CA16", True

    def deciders(self, state: State, fleet: Fleet) -> list[str]:
        """CA16.1: the captains who may spend enough for a ship."""
        cheapest = self.club.chart.cheapest[fleet.side]
        return [each.id for each in state.players if limit_of(paid_for_lost(fleet, each.id)) >= cheapest]

    def advice(self, fleet: Fleet, seat: str) -> str:
        paid = paid_for_lost(fleet, seat)
        when = "now or after a later battle" if self.club.rulings.new_ships == "keeps" else "now or never"
        return (
            f"You may spend up to {limit_of(paid)} ({' + '.join(map(str, paid))} − {DEDUCTION}), {when}. "
            f"The rule allows what you paid, less {DEDUCTION}. "
            "Your fleet pays nothing, but the enemy's total gains half of what you spend."
        )

    def form(self, view: View, ask: k.Ask) -> Purchase:
        """CA16.1: new ships, within the limit."""
        return ask_purchase(self.club, view, ask, limit_of(paid_for_lost(view.fleet, view.seat)), "CA16")

    def resolve(self, night: Night, fleet: Fleet, orders: Mapping[str, Sequence[Purchase]]) -> None:
        """CA16.2: the buyer's fleet pays nothing. CA16.3: an unused right keeps or lapses."""
        owners = dict.fromkeys([*fleet.unreplaced, *(s.owner for s in fleet.ships if s.fate != "afloat")])
        rights = {owner: paid_for_lost(fleet, owner) for owner in owners}
        fleet.ships, fleet.unreplaced = fleet.afloat, {}
        for owner in map(night.state.player, owners):
            if bought := orders.get(owner.id):
                deliver(night, owner, bought, night.state.battle + 1, "CA16")
                fleet.spent.append(sum(purchase.row.price for purchase in bought))
                continue
            limit = k.counted(limit_of(rights[owner.id]), "point")
            text = f"{owner.name}, with {limit} allowed, buys no new ship."
            if self.club.rulings.new_ships == "keeps" and any(rights[owner.id]):
                fleet.unreplaced[owner.id] = rights[owner.id]
                text += " The right to buy keeps."
            night.tell(fleet.side, text, "CA16", about=(owner.id, night.state.admiral(fleet.side).id))


def pay_halves(night: Night) -> None:
    """CA16.2: the other fleet's total gains half of what each captain spent, rounded down."""
    state = night.state
    for side, fleet in state.fleets.items():
        spent, fleet.spent = sorted(fleet.spent, reverse=True), []
        if spent:
            gain, enemy = enemy_gain(spent), state.fleets[enemy_of(side, state.sides)]
            arithmetic = " + ".join(f"{points} ÷ 2" for points in spent)
            if any(points % 2 for points in spent):
                arithmetic += ", each rounded down"
            state.book(enemy.side, "Half the cost of the enemy's new ships", arithmetic, gain, "CA16")
            text = (
                f"The {enemy.name} gains {k.counted(gain, 'point')}, half the cost of its enemy's new ships."
            )
            night.tell(k.EVERYONE, text, "CA16")
