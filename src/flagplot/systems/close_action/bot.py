"""The `standard` bot. It judges ships as the quick resolver does."""

from collections.abc import Callable
from itertools import product
from random import Random

from flagplot import kernel as k
from flagplot.systems.close_action.club import Club
from flagplot.systems.close_action.diagram import shape_of
from flagplot.systems.close_action.formations import TACKS, SetUp, heading_of, laid
from flagplot.systems.close_action.names import SHIP_NAMES
from flagplot.systems.close_action.positions import average_fire
from flagplot.systems.close_action.quick import condition
from flagplot.systems.close_action.refit import crew, new_ships, repairs
from flagplot.systems.close_action.ship_chart import regraded
from flagplot.systems.close_action.state import Damage, Ship, Station
from flagplot.systems.close_action.view import View

_SHOPPING_TRIES = 12
# Each extra ship is counted as this many points wasted, so that fleets stay fit for a table.
_FUSS = 3
# A ship is scuttled when a new one would be this much stronger than she can be made.
_WORTH_SCUTTLING = 1.15
# With more pairs of ships than this, weighing set-ups would take too long.
_MOST_PAIRS_WEIGHED = 10_000


def _ship_name(view: View, bought: int) -> str:
    """A name that no other captain's bot gives, for as long as the list lasts."""
    if view.phase == "purchase":
        turn = bought if bought < 2 else len(SHIP_NAMES)
    else:
        turn = len(SHIP_NAMES) if bought else view.battle + 1
    index = turn * len(view.players) + list(view.names).index(view.seat)
    return SHIP_NAMES[index] if index < len(SHIP_NAMES) else ""


class StandardBot:
    def __init__(self, club: Club) -> None:
        self.club = club

    def play(self, sheet: k.Sheet[View], rng: Random) -> None:
        """Its report is the default, the quick resolver, and it confirms another's."""
        plans: dict[str, Callable[[k.Sheet[View], Random], None]] = {
            "purchase": self.buy,
            "bid": self.bid,
            "set-up": self.set_up,
            "scuttling": self.scuttle,
            "morale": self.raise_grades,
            "crew": self.replace_crew,
            "repairs": self.repair,
            "new-ships": self.buy,
        }
        if plan := plans.get(sheet.request.kind):
            plan(sheet, rng)
        sheet.add_default()

    def buy(self, sheet: k.Sheet[View], rng: Random) -> None:
        """The best of a few shopping lists: the one that spends most, on few ships."""
        view = sheet.view
        if sheet.request.kind == "purchase":
            allowance = self.club.allowances[view.seat]
            # An admiral keeps some of the bonus for the first bid, but not so much as to have no ship.
            points = allowance.points - rng.randint(0, allowance.bonus * 2 // 3)
            points = max(points, self.club.chart.cheapest[view.side])
        else:
            points = new_ships.limit_of(new_ships.paid_for_lost(view.fleet, view.seat))
        prices = {key: row.price for key, row in self.club.chart.for_sale[view.side].items()}

        def shop() -> list[str]:
            keys: list[str] = []
            left = points
            while within := [key for key, price in prices.items() if price <= left]:
                keys.append(max(rng.choices(within, k=2), key=prices.__getitem__))
                left -= prices[keys[-1]]
            return keys

        lists = [shop() for _ in range(_SHOPPING_TRIES)]
        for key in max(lists, key=lambda keys: sum(prices[key] - _FUSS for key in keys)):
            sheet.offer({"buy": key, "name": _ship_name(view, len(sheet.lines))})

    def bid(self, sheet: k.Sheet[View], rng: Random) -> None:
        """Unevenly, so as not to be read, and keeping half for repairs while there are more to come."""
        view = sheet.view
        last = view.battle == self.club.scenario.battles
        most = view.fleet.total if last or view.battle == 1 else view.fleet.total // 2
        sheet.add({"bid": rng.randint(most // 2, most)})

    def set_up(self, sheet: k.Sheet[View], rng: Random) -> None:
        """A line, on the enemy's tack if that is known, in an order that does not betray the flagship."""
        enemy, ships = sheet.view.first_line, [ship.id for ship in sheet.view.fleet.ships]
        port = enemy[0].heading < 3 if enemy else rng.random() < 0.5
        draft = {"tack": "port" if port else "starboard", "van": rng.sample(ships, len(ships))}
        house = self.club.house
        attack = self._best_attack(sheet.view) if enemy and house.set_up_counts else {}
        if not sheet.offer(draft | attack):
            sheet.offer(draft)

    def _best_attack(self, view: View) -> k.Draft:
        """CA9.4: of a few lines against the enemy's centre or either end, the one that fights best."""
        set_up, enemy, count = SetUp(self.club, view), view.first_line, len(view.fleet.ships)
        best, best_odds = {}, 0.0
        if count * len(enemy) > _MOST_PAIRS_WEIGHED:
            return {}
        for attitude, tack in product(("close-hauled", "reaching"), TACKS):
            heading = heading_of(attitude, tack)
            shape = shape_of(count, set_up.fewest_lines(False, 1, heading), False, 1, heading)
            for against in ((), [enemy[0].at], [enemy[-1].at]):
                hexes = list(laid(shape, lead := set_up.usual_lead(shape, against)))
                if set_up.crowding(hexes):
                    continue
                own = [Station(at, heading) for at in hexes]
                odds = average_fire(self.club.house, own, enemy) / average_fire(self.club.house, enemy, own)
                if odds > best_odds:
                    best, best_odds = {"attitude": attitude, "tack": tack, "spacing": 1, "at": lead}, odds
        return best

    def scuttle(self, sheet: k.Sheet[View], rng: Random) -> None:
        cheapest = self.club.chart.cheapest[sheet.view.side]
        worn_out = [
            ship.id
            for ship in sheet.view.fleet.afloat
            if new_ships.limit_of([ship.paid]) >= max(cheapest, _WORTH_SCUTTLING * self.club.value(ship))
        ]
        sheet.add({"scuttle": worn_out})

    def raise_grades(self, sheet: k.Sheet[View], rng: Random) -> None:
        def gain(ship: Ship) -> float:
            return self.club.chart.value(ship.row, regraded(ship.grade, 1)) / self.club.value(ship)

        for ship in sorted(sheet.view.fleet.afloat, key=gain, reverse=True):
            while sheet.offer({"raise": ship.id}):
                pass

    def replace_crew(self, sheet: k.Sheet[View], rng: Random) -> None:
        ships = crew.short_handed(sheet.view.fleet, sheet.view.seat)
        sheet.add({"replace": {key: self._best_draft_of_hands(ship) for key, ship in ships.items()}})

    def _best_draft_of_hands(self, ship: Ship) -> int:
        value, dropped = self.club.value(ship), self.club.chart.value(ship.row, regraded(ship.grade, -1))

        def expected(boxes: int) -> float:
            risk = crew.risk(boxes, ship.row.crew, self.club.rulings.crew_roll) / 100
            manned = condition(self.club.house, ship, Damage(crew=ship.damage.crew - boxes))
            return manned * (value - risk * (value - dropped))

        return max(range(ship.damage.crew + 1), key=expected)

    def repair(self, sheet: k.Sheet[View], rng: Random) -> None:
        fleet, price = sheet.view.fleet, self.club.house.repair_price
        if not sheet.offer({"repair": "all"}):
            work = repairs.work_within(self.club, fleet, repairs.free_boxes(self.club) + fleet.total // price)
            rows = {key: {"hull": job.hull, "rigging": job.rigging} for key, job in work.items()}
            sheet.add({"repair": "listed", "ships": rows})
