"""Does a crowd slow a campaign down, or swell it?

A request is timed, in CPU time, with no messages and with 10,000. Bots play Close Action with 100 players
a side, and the process's peak memory is read, which needs Linux or macOS.

    python -m benchmarks.crowds [ALLOWANCE]
"""

import resource
import sys
import tempfile
from pathlib import Path

from litestar.testing import TestClient

from benchmarks._timing import in_turn, ratio
from flagplot.campaign import Campaign, SeatAccess, autoplay, verify
from flagplot.campaign.seats import links
from flagplot.files import load_scenario
from flagplot.kernel import Refusal
from flagplot.web.app import create_app
from flagplot.web.folder import Folder
from flagplot.web.site import Site

MESSAGES, MOST_SLOWDOWN = 10_000, 2.0
PLAYERS, MOST_MEGABYTES = 100, 500


def messages(folder: Path) -> bool:
    pages = {}
    for name, count in (("quiet", 0), ("chatty", MESSAGES)):
        with Campaign.create(folder / f"{name}.flagplot", load_scenario("close-action")) as campaign:
            hardy = SeatAccess(campaign, "hardy")
            with campaign.store.writing():
                for number in range(count):
                    hardy.messages.send(["everyone"], f"{number}: {'England expects. ' * 120}")
            pages[name] = f"/play/{name}/{links.reissue(campaign, 'nelson')}"
    site = Site(Folder(folder), "http://testserver.local")
    client = TestClient(create_app(site))
    size = len(client.get(f"{pages['chatty']}/post").content)
    costs = in_turn({name: lambda page=page: client.get(page).is_success for name, page in pages.items()}, 15)
    site.folder.close()
    slowdown = ratio(costs["chatty"], costs["quiet"])
    print(
        f"With {MESSAGES:,} messages a page is {slowdown:.2f} times as slow. Theirs is {size / 1000:.0f} kB."
    )
    return slowdown <= MOST_SLOWDOWN


def memory(folder: Path, allowance: str) -> bool:
    """Plays until the second battle, or until the fleets prove too big for the table."""
    sides = {
        side: ",".join(f"{side[0]}{n}" for n in range(PLAYERS)) for side in ("british", "franco-spanish")
    }
    scenario = load_scenario("close-action", sides | {"allowance": allowance})
    with Campaign.create(folder / "crowd.flagplot", scenario, seed="crowd") as campaign:
        try:
            while "battle 2" not in campaign.play.dates["umpire"] and autoplay(campaign, entries=1):
                pass
        except Refusal as refusal:
            print(f"Stopped: {refusal}")
        entries, date = verify(campaign).entries, campaign.play.dates["umpire"]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{PLAYERS} players a side, allowance {allowance}: {entries} entries, to “{date}”, in {peak:.0f} MB."
    )
    return peak <= MOST_MEGABYTES


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        held = [memory(Path(scratch), sys.argv[1] if sys.argv[1:] else "3000"), messages(Path(scratch))]
    sys.exit(not all(held))
