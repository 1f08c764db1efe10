"""How long a full eight-nation turn of Pax Victoria takes: python benchmarks/pax_turn.py

Standard bots write every sheet. What is timed is the last sheet's arrival in a campaign file: checking all
eight, resolving, wording the reports, building every seat's view, and committing the entry.
"""

import tempfile
import time
from pathlib import Path
from statistics import median

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.seats.bots import bot_orders
from flagplot.files import load_scenario

LIMIT = 1.0


def timed_turns(path, fog):
    """Seconds and orders for each turn of one game."""
    system = load_scenario("pax-victoria", {"fog": fog})
    with Campaign.create(path, system, seed="benchmark") as campaign:
        while not campaign.play.outcome:
            seats = [SeatAccess(campaign, request.seat) for request in campaign.play.requests]
            sheets = [bot_orders(seat, system.bot()) for seat in seats]
            for seat, sheet in zip(seats, sheets, strict=True):
                start = time.perf_counter()
                seat.submit(sheet)
            yield time.perf_counter() - start, sum(map(len, sheets))


def main():
    slowest = 0.0
    with tempfile.TemporaryDirectory() as folder:
        for fog in ("open", "fleets"):
            _grand_strategy, *turns = timed_turns(Path(folder) / f"{fog}.flagplot", fog)
            seconds, orders = zip(*turns, strict=True)
            slowest = max(slowest, *seconds)
            print(
                f"fog={fog}: {len(turns)} turns of {min(orders)} to {max(orders)} orders, "
                f"median {median(seconds):.3f} s, slowest {max(seconds):.3f} s"
            )
    print(f"The slowest turn took {slowest / LIMIT:.0%} of the limit of {LIMIT:.0f} s.")
    return int(slowest >= LIMIT)


if __name__ == "__main__":
    raise SystemExit(main())
