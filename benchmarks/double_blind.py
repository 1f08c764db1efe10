"""A day of double-blind play for 100 forces and for 1,000: python -m benchmarks double_blind

Two sides' forces of three ships are scattered over the Pacific, a hundred to each million square miles. All
are under way, one in five flies an air search, and two in three shadow or evade what they sight. The clock
runs through its calls without stopping, with every report worded and every roll recorded.
"""

import math
from random import Random
from statistics import median

import msgspec

from benchmarks._timing import in_turn, ratio
from flagplot.kernel import copy_of
from flagplot.kernel.game import Game
from flagplot.kernel.sources import CommittedDice
from flagplot.kernel.table import RecordingTable
from flagplot.maps import Box
from flagplot.maps.cutters.double_blind import coast
from flagplot.systems.double_blind import DoubleBlind
from flagplot.systems.double_blind.play import clock
from flagplot.systems.double_blind.play.encounters import Agenda
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.scenario import DoubleBlindScenario

LIMIT = 1.0
SIDES = ("Blue", "Red")


def scenario(chart, forces, places):
    ships = [
        {
            "name": f"Ship {force} {number}",
            "side": SIDES[force % 2],
            "force": f"Force {force}",
            "type": "cruiser",
            "size": 10_000,
            "top-speed": 30,
            "endurance": 8000,
            "search-aircraft": 2 if force % 10 < 2 else 0,
            "air-range": 250,
        }
        for force in range(forces)
        for number in range(3)
    ]
    stances = ("ask", "shadow", "evade")
    starts = [
        {"name": f"Force {n}", "side": SIDES[n % 2], "start": places[n], "stance": stances[n % 3]}
        for n in range(forces)
    ]
    data = {
        "system": "double-blind",
        "title": "A day",
        "summary": "",
        "begins": "1942-06-03",
        "ends": "1942-06-09",
    }
    data |= {"map": chart, "sides": [{"name": side} for side in SIDES], "ships": ships, "forces": starts}
    return DoubleBlind(msgspec.convert(data | {"weather": []}, DoubleBlindScenario))


def a_day(chart, forces):
    """A function that plays the day afresh, and the tallies of the last one that it played."""
    rng, half, world = Random(1), math.sqrt(forces * 10_000) / 120, scenario(chart, 0, []).world

    def somewhere():
        while True:
            text = f"{rng.uniform(-half, half):.2f}, {-150 + rng.uniform(-half, half):.2f}"
            if not world.sea.is_land(world.coordinates(text)):
                return text

    system = scenario(chart, forces, [somewhere() for _ in range(forces)])
    game = Game(system, RecordingTable(CommittedDice("benchmark")))
    war = War(system.world, game.state, game.table)
    for request in game.requests:
        sheet = game.blank_sheet(request)
        for key in sheet.view.own.forces:
            sheet.offer({"order": "patrol", "force": key, "between": f"{somewhere()}, {somewhere()}"})
            sheet.offer({"order": "search", "force": key, "bearing": rng.randrange(1, 360), "arc": 120})
        for order in sheet.orders:
            order.carry_out(war, request.seat)
    tallies = {}

    def play():
        day = Game(system, RecordingTable(CommittedDice("benchmark")), copy_of(game.state))
        war = War(system.world, day.state, day.table)
        agenda = Agenda(war)
        while day.state.minute < 1440:
            clock.play_minute(war, agenda)
            for command in day.state.commands.values():
                command.reasons.clear()
        tallies.update(day.table.tallies)

    return play, tallies


def main():
    chart = coast(Box(175, -35, -115, 35))
    days = {forces: a_day(chart, forces) for forces in (100, 1000)}
    costs = in_turn({forces: play for forces, (play, _) in days.items()}, rounds=3)
    for forces, (_, tallies) in days.items():
        done = f"{tallies['air searches']:,} air searches and {tallies['contacts']:,} contacts"
        print(f"{forces:,} forces: {median(costs[forces]):.2f} s, with {done}")
    print(f"Ten times the forces costs {ratio(costs[1000], costs[100]):.1f} times as much.")
    return int(median(costs[100]) >= LIMIT)


if __name__ == "__main__":
    raise SystemExit(main())
