"""Does trouble in one campaign hold up another?

Orders are given in one campaign, through a real server on loopback, and timed by the clock: alone, while the
longest mistyped text allowed is sent to a second campaign over and over, and while another program has
locked the second's file with requests waiting on it.

    python -m benchmarks.stalls
"""

import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path
from statistics import median

import httpx

from flagplot.campaign import Campaign
from flagplot.campaign.seats import links
from flagplot.files import load_scenario
from flagplot.kernel.forms.text_orders import LONGEST_TEXT

SECONDS, MOST_SECONDS = 5, 2.0
MISTYPED = ("buy C4 5O name Leander\n" * LONGEST_TEXT)[:LONGEST_TEXT]


class Player:
    def __init__(self, path: Path) -> None:
        with Campaign.create(path, load_scenario("close-action")) as campaign:
            self.path, self.key = path, links.reissue(campaign, "hardy")

    def order(self, client: httpx.Client, text: str) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.key}"}
        return client.post(f"/api/{self.path.stem}/orders", json={"orders": text}, headers=headers)


@contextmanager
def sending(client: httpx.Client, player: Player, text: str, senders: int) -> Iterator[None]:
    """Some people send a text again as soon as it is answered."""
    done = threading.Event()

    def send() -> None:
        while not done.is_set():
            player.order(client, text)

    threads = [threading.Thread(target=send) for _ in range(senders)]
    for thread in threads:
        thread.start()
    yield
    done.set()
    for thread in threads:
        thread.join()


@contextmanager
def locked(client: httpx.Client, player: Player) -> Iterator[None]:
    with ExitStack() as stack, closing(sqlite3.connect(player.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        stack.enter_context(sending(client, player, "buy C4 50", 20))
        yield


def waits(client: httpx.Client, player: Player) -> list[float]:
    times, end = [], time.perf_counter() + SECONDS
    while (start := time.perf_counter()) < end:
        player.order(client, f"buy C4 50 name No {len(times)}").raise_for_status()
        times.append(time.perf_counter() - start)
        time.sleep(0.1)
    return times


def measure(address: str, quiet: Player, troubled: Player) -> bool:
    with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
        for player in (quiet, troubled):
            player.order(client, "pass").raise_for_status()
        troubles = {
            "nothing": nullcontext(),
            "one person's mistyped pastes": sending(client, troubled, MISTYPED, 1),
            "four people's mistyped pastes": sending(client, troubled, MISTYPED, 4),
            "a locked file and 20 requests": locked(client, troubled),
        }
        worst = 0.0
        for name, trouble in troubles.items():
            with trouble:
                times = waits(client, quiet)
            worst = max(worst, *times)
            print(
                f"Beside {name:30} median {1000 * median(times):5.0f} ms, worst {1000 * max(times):5.0f} ms"
            )
        return worst <= MOST_SECONDS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        players = [Player(Path(folder) / f"{name}.flagplot") for name in ("quiet", "troubled")]
        command = [sys.executable, "-m", "flagplot", "serve", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                link = next(line.strip() for line in server.stdout if "/host/" in line)
                held = measure(link.partition("/host/")[0], *players)
            finally:
                server.terminate()
    sys.exit(not held)
