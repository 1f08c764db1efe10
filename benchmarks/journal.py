"""Does a long journal slow a campaign down?

Opening a campaign and giving an order are timed, in CPU time, at the length of a whole game and at ten times
that. The long journal is the same game rewound and played again, so that only the length differs.

    python benchmarks/journal.py [SCENARIO]...
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import mean

from flagplot.campaign import Campaign, SeatAccess, autoplay, rewind
from flagplot.campaign.seats.bots import bot_orders
from flagplot.campaign.seats.news import news
from flagplot.campaign.storage.journal import CHECKPOINT_EVERY
from flagplot.files import load_scenario

TIMES = 10
MOST = 2.0


def step(path: Path) -> tuple[float, float]:
    """CPU seconds to open the file and read a seat's news, and to give that seat's next order."""
    start = time.process_time()
    with Campaign.open(path) as campaign:
        play = campaign.play
        access = SeatAccess(
            campaign, next(each.seat for each in play.requests if each.seat not in play.sealed)
        )
        access.briefing(), news(access)
        opening = time.process_time() - start
        orders = bot_orders(access, campaign.ready().bot())
        start = time.process_time()
        campaign.once(access.id, f"order {len(campaign.journal)}", lambda: access.submit(orders))
        campaign.receipts(access.id)
        return opening, time.process_time() - start


def compare(scenario: str, folder: Path) -> bool:
    usual, long = folder / "usual", folder / "long"
    with Campaign.in_memory(load_scenario(scenario), seed="journal") as campaign:
        with campaign.fork() as whole:
            length = autoplay(whole)
        # The cost of opening rises and falls between checkpoints, so it is averaged over two of their spans.
        steps = min(2 * CHECKPOINT_EVERY, length - 1)
        autoplay(campaign, entries=length - steps)
        campaign.store.save_as(usual)
        while len(campaign.journal) < TIMES * length - steps:
            rewind(campaign, 1, "Once more")
            autoplay(campaign, entries=length - steps)
        campaign.store.save_as(long)
        entries = len(campaign.journal) + steps
    # Turn about, so that the machine's other work falls on both alike.
    timings = [(*step(usual), *step(long)) for _ in range(steps)]
    opening, ordering, long_opening, long_ordering = (
        1000 * mean(each) for each in zip(*timings, strict=True)
    )
    print(
        f"{scenario:22}{length + 1:6} ->{entries:6} entries ({long.stat().st_size / 1e6:4.0f} MB)"
        f"   open {opening:5.1f} ->{long_opening:6.1f} ms (x{long_opening / opening:.2f})"
        f"   order {ordering:5.1f} ->{long_ordering:6.1f} ms (x{long_ordering / ordering:.2f})"
    )
    return long_opening <= MOST * opening and long_ordering <= MOST * ordering


if __name__ == "__main__":
    held = True
    for name in sys.argv[1:] or ["close-action", "1898", "pax-victoria", "warplan-mediterranean"]:
        with tempfile.TemporaryDirectory() as folder:
            held &= compare(name, Path(folder))
    print(f"Ten times the length costs {'at most' if held else 'MORE than'} {MOST:.0f} times as much.")
    sys.exit(not held)
