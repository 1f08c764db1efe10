"""Games between standard bots, on release 0.1.0's copies of the scenarios, beside that release itself.

`python -m benchmarks.games [SCENARIO]...` needs a git clone, since the release is taken from its history.
Each version has a process of its own, and they take turns. They play the same seeds, but not the same
games: the bots have changed, and faults in the rules have been corrected.
"""

import logging
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import mean, median

from benchmarks._release import ROOT, release_source
from benchmarks._timing import ratio

# Each scenario's place in the frozen copies, and the games in a round.
SCENARIOS = {
    "pax-victoria": ("my-pax-victoria-duel/pax-victoria", 2),
    "1898": ("my-1898", 2),
    "warplan-mediterranean": ("my-warplan-mediterranean", 4),
    "warplan-1939": ("my-warplan-mediterranean/warplan-1939", 1),
}
ROUNDS = 7


def play_on_request(scenario):
    """Play the seeds on each line of input, and answer with the CPU seconds and the orders a game."""
    from flagplot.files import load_scenario
    from flagplot.kernel.game import play_out

    # The release would warn of the rule systems that have been installed since.
    logging.disable()
    system = load_scenario(scenario)
    for line in sys.stdin:
        seeds, start = line.split(), time.process_time()
        orders = sum(sum(play_out(system, seed).orders.values()) for seed in seeds)
        print((time.process_time() - start) / len(seeds), orders / len(seeds), flush=True)


def costs_in_turn(sources, scenario, games):
    """Each version's CPU seconds a game in each round, and its orders a game in each."""
    program = f"import benchmarks.games as games; games.play_on_request({str(scenario)!r})"
    with ExitStack() as stack:
        players = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", program],
                    cwd=ROOT,
                    env=os.environ | {"PYTHONPATH": str(source)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for source in sources
        ]
        costs = [[] for _ in players]
        for number in range(1 + ROUNDS):
            for player, each in zip(players, costs, strict=True):
                print(*(f"games/{number}/{game}" for game in range(games)), file=player.stdin, flush=True)
                each.append([float(word) for word in player.stdout.readline().split()])
    # The first round fills the caches of the map, and is not counted.
    return [list(zip(*each[1:], strict=True)) for each in costs]


def main():
    with release_source() as release, tempfile.TemporaryDirectory() as folder:
        for packed in (ROOT / "tests/frozen/0.1.0").glob("*.zip"):
            shutil.unpack_archive(packed, folder)
        print(f"{'':24}{'ms a game':>16}{'orders a game':>16}")
        print(f"{'':24}{'0.1.0':>8}{'now':>8}{'0.1.0':>8}{'now':>8}  speed")
        for scenario in sys.argv[1:] or SCENARIOS:
            place, games = SCENARIOS[scenario]
            (old, given), (new, now) = costs_in_turn([release, ROOT / "src"], Path(folder, place), games)
            figures = 1000 * median(old), 1000 * median(new), mean(given), mean(now)
            print(
                f"{scenario:23}",
                *(f"{each:7.0f}" for each in figures),
                f" {ratio(old, new):.2f}x",
                flush=True,
            )


if __name__ == "__main__":
    main()
