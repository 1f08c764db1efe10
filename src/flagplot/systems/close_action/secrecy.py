"""What a seat may not know, declared apart from the view so that tests can hold the view to it.

A fleet shares everything once its orders have resolved. From everyone else it keeps its total, its
morale points, its grades and damage, and any ship that has not yet been seen on the table.
"""

from collections.abc import Callable, Mapping
from random import Random

from flagplot import kernel as k
from flagplot.systems.close_action.club import Club
from flagplot.systems.close_action.ship_chart import GRADES
from flagplot.systems.close_action.state import Damage, Fleet, State


def secrets_of(club: Club) -> Mapping[str, k.Disturb[State]]:
    def total(state: State, fleet: Fleet, rng: Random) -> None:
        state.book(fleet.side, "A windfall", "", rng.randint(1, 50), "")

    def morale(state: State, fleet: Fleet, rng: Random) -> None:
        if fleet.morale:
            state.book_morale(fleet.side, "A windfall", "", rng.randint(1, 50))

    def grades(state: State, fleet: Fleet, rng: Random) -> None:
        for ship in fleet.afloat:
            ship.grade = rng.choice([grade for grade in GRADES if grade != ship.grade])

    def damage(state: State, fleet: Fleet, rng: Random) -> None:
        for ship in fleet.afloat:
            ship.damage = ship.damage.plus(Damage(*(min(1, n) for n in (ship.left.hull, ship.left.rigging))))

    def unseen_ships(state: State, fleet: Fleet, rng: Random) -> None:
        seen = {ship.id for ship in state.sighted.get(fleet.side, ())}
        for ship in fleet.afloat:
            if ship.id not in seen:
                ship.row = rng.choice(list(club.chart.for_sale[fleet.side].values()))
                ship.given_name, ship.damage = "Stranger", Damage()

    def order_of_sailing(state: State, fleet: Fleet, rng: Random) -> None:
        if state.phase == "set-up":
            stations = [ship.station for ship in fleet.ships]
            for ship, station in zip(fleet.ships, [*stations[1:], stations[0]], strict=True):
                ship.station = station

    kinds = (total, morale, grades, damage, unseen_ships, order_of_sailing, rights_to_new_ships)
    return {alter.__name__.replace("_", " "): _in_other_fleets(alter) for alter in kinds}


def rights_to_new_ships(state: State, fleet: Fleet, rng: Random) -> None:
    fleet.unreplaced.setdefault(state.admiral(fleet.side).id, []).append(rng.randint(1, 50))


def _in_other_fleets(alter: Callable[[State, Fleet, Random], None]) -> k.Disturb[State]:
    def disturb(state: State, seat: str, rng: Random) -> None:
        for side in state.sides:
            if side != state.side_of(seat) and seat != k.UMPIRE and state.phase != "over":
                alter(state, state.fleets[side], rng)

    return disturb


def reveals(before: State, after: State, seat: str) -> bool:
    """The bids, the set-up and the battle are public. Otherwise a seat hears only of its own fleet.

    Between battles a fleet that is ready also learns whether the other is, as does the spectator.
    """
    side = before.side_of(seat)
    if before.phase == "purchase":
        return bool(side) or seat == k.UMPIRE or after.phase == "over"
    if before.phase != "refit" or not side or not after.fleets[side].step:
        return True
    return seat != before.admiral(side).id or before.fleets[side].step == "crew"
