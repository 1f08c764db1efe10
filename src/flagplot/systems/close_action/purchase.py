"""Buying ships from the chart, at the start and after a loss."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from flagplot import kernel as k
from flagplot.systems.close_action.club import MOST_SHIPS_EACH, Club, Night
from flagplot.systems.close_action.scenario import LONGEST_NAME, Row
from flagplot.systems.close_action.state import Player, Ship, State, enemy_of
from flagplot.systems.close_action.view import View
from flagplot.systems.close_action.words import a


class Purchase(NamedTuple):
    row: Row
    name: str


def buyers(club: Club) -> list[k.Request]:
    """CA2: all choose at once. Someone who can afford nothing is not asked."""
    return [
        k.Request(
            player.id,
            "purchase",
            "Buy your ships",
            "CA2",
            sheet=True,
            advice=f"You have {k.counted(points, 'point')}, for one ship or several. Nobody sees your choice "
            "until all have chosen. What you leave goes to the fleet's total, for bids and repairs.",
        )
        for player in club.players
        if (points := club.allowances[player.id].points) >= club.chart.cheapest[player.side]
    ]


def ask_row(club: Club, side: str, ask: k.Ask, points: int | None = None, rule: str = "CA5") -> Row:
    """CA1: a row from the fleet's own part of the chart, within `points` if there is a limit."""
    sale = club.chart.for_sale[side]

    def describe(key: str) -> k.Option:
        row = sale[key]
        return k.Option(row.label, row.price, note=f"{row.hull} hull, {row.rigging} rigging, {row.crew} crew")

    def too_dear(key: str) -> k.Refusal | None:
        if points is None or sale[key].price <= points:
            return None
        return k.Refusal(
            f"{k.capital(a(sale[key].label))} costs {sale[key].price}, and you have {points} left.", rule
        )

    def foreign(typed: str) -> k.Refusal | None:
        for key, row in club.chart.for_sale[enemy_of(side, club.sides)].items():
            if k.slug(typed) in (key, k.slug(row.nation), k.slug(row.label)):
                return k.Refusal(f"The {club.sides[side]} fleet cannot buy {row.nation} ships.", "CA1")
        return None

    return sale[ask.pick("buy", "Ship", sale, describe=describe, bar=too_dear, unlisted=foreign, rule=rule)]


def ask_name(ask: k.Ask) -> str:
    return ask.text("name", "Her name, if you like", LONGEST_NAME, default="")


def ask_purchase(club: Club, view: View, ask: k.Ask, points: int, rule: str) -> Purchase:
    """CA2, CA16.1: a ship within what the lines above have left of so many points."""
    owned = sum(ship.owner == view.seat and ship.paid > 0 for ship in view.fleet.afloat)
    if owned + len(ask.earlier) >= MOST_SHIPS_EACH:
        raise k.Refusal(f"The referee keeps at most {MOST_SHIPS_EACH} ships for one captain.", rule)
    left = points - ask.claimed("points")
    row = ask_row(club, view.side, ask, left, rule)
    ask.claim("points", row.price)
    ask.show(lambda: [f"She costs {row.price}, which leaves {left - row.price} of your {points}."])
    return Purchase(row, ask_name(ask))


def form(club: Club, view: View, ask: k.Ask) -> Purchase:
    """CA2: a purchase from the player's allowance."""
    return ask_purchase(club, view, ask, club.allowances[view.seat].points, "CA2")


def launch(state: State, owner: Player, purchase: Purchase, mark: str, paid: int) -> Ship:
    row, name = purchase
    ship = Ship(f"{owner.id}-{mark}", f"{owner.name} {mark}", name, owner.id, owner.id, row, row.grade, paid)
    state.fleets[owner.side].ships.append(ship)
    return ship


def deliver(night: Night, owner: Player, bought: Sequence[Purchase], battle: int, rule: str) -> None:
    """CA2, CA16.1: the ships bought join the fleet."""
    for letter, purchase in zip(ascii_lowercase, bought, strict=False):
        ship = launch(night.state, owner, purchase, f"{battle}{letter}", purchase.row.price)
        text = f"{owner.name} buys {a(ship.row.label)} for {k.counted(ship.paid, 'point')}: {ship.name}."
        night.tell(owner.side, text, rule, about=(owner.id, night.state.admiral(owner.side).id))


def resolve(night: Night, orders: Mapping[str, Sequence[Purchase]]) -> None:
    """CA2: what each player leaves goes to the fleet's total."""
    club = night.club
    for player in club.players:
        allowance, bought = club.allowances[player.id], orders.get(player.id, ())
        deliver(night, player, bought, 1, "CA2")
        prices = [purchase.row.price for purchase in bought]
        cited = ["CA2", "CA3"] if player.role == "Admiral" else ["CA2"]
        if len(club.rosters[player.side]) < club.scenario.larger_fleet:
            cited.append("CA4")
        arithmetic = " − ".join(map(str, [allowance, *prices]))
        left = allowance.points - sum(prices)
        night.state.book(player.side, f"Left by {player.name}", arithmetic, left, ", ".join(cited))
    for side, fleet in night.state.fleets.items():
        ships, points = k.counted(len(fleet.ships), "ship"), k.counted(fleet.total, "point")
        text = f"The {fleet.name} has {ships}, and {points} left for bids and repairs."
        night.tell(side, text, "CA2")
