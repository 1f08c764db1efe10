"""Unit orders a second in random play of `pax-victoria`, beside the `diplomacy` package's random play.

Both choose legal orders at random and resolve them. Holds are not counted, and nor are Pax Victoria's
builds, treaties and the like, though the time spent on them is. Each unit in an attack is one order,
and so is each ship that sails in company.
"""

from functools import partial
from itertools import count
from random import Random
from statistics import median

from benchmarks._timing import in_turn, peer, ratio
from flagplot.files import load_scenario
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.game import play_out
from flagplot.systems.pax_victoria.orders import Attack, Move, Sail

diplomacy = peer("diplomacy")


def unit_orders(order, ships):
    match order:
        case Move():
            return 1
        case Attack():
            return len(order.units)
        case Sail():
            if order.to != ships[order.ship].at:
                return 1 + len(order.company)
            return 0 if order.mission == "patrol" else 1
    return 0


class Counted(RandomBot):
    given = 0

    def play(self, sheet, rng):
        super().play(sheet, rng)
        self.given += sum(unit_orders(order, sheet.view.position.ships) for order in sheet.orders)


def pax_victoria(system, seeds):
    bot = Counted()
    for _ in range(3):
        play_out(system, str(next(seeds)), dict.fromkeys(system.sides(), bot))
    return bot.given


def standard_diplomacy(seeds):
    """As that package's own example plays, for twenty years."""
    rng, game, given = Random(next(seeds)), diplomacy.Game(), 0
    while not game.is_game_done and int(game.get_current_phase()[1:5]) <= 1920:
        possible = game.get_all_possible_orders()
        for power in game.powers:
            orders = [rng.choice(possible[at]) for at in game.get_orderable_locations(power) if possible[at]]
            given += sum(not order.endswith(" H") and order != "WAIVE" for order in orders)
            game.set_orders(power, orders)
        game.process()
    return given


def main():
    rivals = {
        "Flagplot": partial(pax_victoria, load_scenario("pax-victoria"), count()),
        "diplomacy": partial(standard_diplomacy, count()),
    }
    # Each reads its map in its first game.
    in_turn(rivals, 1)
    costs = in_turn(rivals, 7)
    for name, each in costs.items():
        print(f"{name:10}{1 / median(each):8,.0f} unit orders a second")
    print(f"Flagplot's speed: {ratio(costs['diplomacy'], costs['Flagplot']):.2f}x")


if __name__ == "__main__":
    main()
