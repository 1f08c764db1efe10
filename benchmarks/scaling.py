"""What ten times the turns or units costs in time and memory: `python -m benchmarks.scaling [SCENARIO]`.

Ten is linear. A game may end early, so its time is reckoned by the turn. Memory is the peak during a game
between standard bots, over and above the scenario and its caches.
"""

import sys
import tracemalloc
from datetime import timedelta
from functools import partial

import msgspec

from benchmarks._timing import in_turn, ratio
from flagplot.files import load_scenario
from flagplot.kernel import slug
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.game import play_out

ROUNDS = 5


def rows(scenario, table):
    return msgspec.to_builtins(getattr(scenario, table))


def more_turns(system, times):
    return {"turns": system.scenario.house.turns * times}


def more_days(system, times):
    calendar = system.scenario.calendar
    return {"calendar.end": str(calendar.start + timedelta((calendar.end - calendar.start).days * times))}


def more_players(system, times):
    return {side: [f"{side} {n}" for n in range(6 * times)] for side in system.sides()}


def more_ships(system, times):
    ships = rows(system.scenario, "ships")
    copies = [
        ship | {"number": f"X{number:04}", "name": f"Ship {number}"}
        for number, ship in enumerate(ships * (times - 1))
    ]
    return {"ships": ships + copies}


def more_pieces(system, times):
    """A hex holds one unit, so the large game fills every home hex, and the small one every tenth."""
    forces = rows(system.scenario, "forces")
    names = {slug(force["nation"]): force["nation"] for force in forces}
    homes = [(names[nation], at) for at, nation in system.setting.board.homeland.items() if nation in names]
    depots = [force for force in forces if force["kind"] == "hq"]
    taken = {force["at"] for force in depots}
    army = [{"nation": nation, "kind": "regular", "at": at} for nation, at in homes if at not in taken]
    navy = [force for force in forces if force["kind"] in ("mership", "cruiser", "raider")]
    return {"forces": depots + army[:: 10 // times] + navy * times}


def more_groups(system, times):
    return {
        table.replace("_", "-"): [
            row | {"name": f"{row['name']} {copy}"}
            for copy in range(times)
            for row in rows(system.scenario, table)
        ]
        for table in ("groups", "air_groups", "troops")
    }


CASES = {
    "close-action": {
        "turns": lambda system, times: {"battles": 5 * times},
        "players": more_players,
        "units": lambda system, times: {"allowance": system.scenario.house.allowance * times},
    },
    "1898": {"turns": more_days, "units": more_ships},
    "pax-victoria-duel": {"turns": more_turns, "units": more_pieces},
    "warplan-mediterranean": {"turns": more_turns, "units": more_groups},
}


def turns_played(system, bots, games):
    return sum(play_out(system, f"scaling/{game}", bots).outcome.turns for game in range(games))


def peak(system):
    tracemalloc.start()
    try:
        play_out(system, "scaling/0")
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def main():
    print(f"{'ten times the':32}{'random':>8}{'standard':>10}{'memory':>8}")
    for scenario in sys.argv[1:] or CASES:
        usual = load_scenario(scenario)
        for what, grow in CASES[scenario].items():
            small, large = (load_scenario(scenario, grow(usual, times)) for times in (1, 10))
            times = []
            for bots in (dict.fromkeys(usual.sides(), RandomBot()), {}):
                rivals = {
                    "small": partial(turns_played, small, bots, 3),
                    "large": partial(turns_played, large, bots, 1),
                }
                # The first round fills the caches of the map, and is not counted.
                costs = in_turn(rivals, 1 + ROUNDS)
                times.append(ratio(costs["large"][1:], costs["small"][1:]) * (10 if what == "turns" else 1))
            memory = peak(large) / peak(small)
            print(f"{what:8}{scenario:24}{times[0]:8.1f}{times[1]:10.1f}{memory:8.1f}", flush=True)


if __name__ == "__main__":
    main()
