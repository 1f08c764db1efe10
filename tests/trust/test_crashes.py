"""Nothing acknowledged is lost: processes are killed at random moments, and write at once."""

import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import httpx
import pytest

from flagplot.campaign import Campaign, verify
from flagplot.campaign.hosting import backups
from flagplot.campaign.storage.records import Order
from flagplot.campaign.storage.store import rollback_journal
from tests.browser.stage import Server
from tests.trust.club import FLAGPLOT, ORDERS, bearer, begin, eventually, key_for, terminal, told


def give_orders(address, seat, key, name, taken, unanswered, enough=lambda: False):
    """Orders, each with an id, until the server goes away. One that had no answer is sent again."""
    with httpx.Client(base_url=address, headers=bearer(key), trust_env=False, timeout=120) as client:
        for number in count():
            request = unanswered.setdefault(seat, f"{name} {number}")
            try:
                reply = client.post("/api/game/orders", json={"orders": ORDERS[seat], "request_id": request})
            except httpx.TransportError:
                return
            assert reply.status_code == 200, reply.text
            taken.add((seat, unanswered.pop(seat)))
            if enough():
                return


def kill_at_random(process, path, rng):
    """After a random wait or, half the time, at the next write after it. Says if a write was cut short."""
    time.sleep(rng.uniform(0, 0.1))
    patience = time.monotonic() + (0.5 if rng.random() < 0.5 else 0)
    while time.monotonic() < patience and not rollback_journal(path).exists():
        time.sleep(0.0002)
    process.kill()
    process.communicate()
    return rollback_journal(path).exists()


def orders_in(campaign):
    return sum(isinstance(entry.action, Order) for _, entry in campaign.journal.entries())


def kill_the_server(folder, runs):
    path, rng, cut_short = folder / "game.flagplot", Random(1), 0
    for run in range(runs):
        if run % 10 == 0:
            for each in (path, rollback_journal(path)):
                each.unlink(missing_ok=True)
            taken, unanswered = set(), {}
            with begin(path) as game:
                keys = {seat: key_for(game, seat) for seat in ORDERS}
        server = Server(folder)
        with ThreadPoolExecutor() as pool:
            try:
                goal = len(taken) + 2
                players = [
                    pool.submit(give_orders, server.address, *each, run, taken, unanswered)
                    for each in keys.items()
                ]
                eventually(lambda taken=taken, goal=goal: len(taken) >= goal)
                cut_short += kill_at_random(server.process, path, rng)
            finally:
                server.process.kill()
        for player in players:
            player.result()
        with Campaign.open(path) as game:
            verify(game)
            receipts = set(game.store.rows("SELECT * FROM receipts"))
            assert taken <= receipts <= taken | set(unanswered.items()), f"run {run}"
            assert orders_in(game) == len(receipts), f"run {run}"
    for snapshot in backups.snapshots(path):
        with Campaign.open(snapshot.path) as copy:
            verify(copy)
    return cut_short


def kill_the_terminal(folder, runs):
    path, rng, cut_short = folder / "game.flagplot", Random(2), 0
    for run in range(runs):
        if run % 10 == 0:
            for each in (path, rollback_journal(path)):
                each.unlink(missing_ok=True)
            begin(path).close()
        copy = folder / f"copy {run}"
        command, *words = [
            ["autoplay"],
            ["order", "--as", "runner", "south"],
            ["rewind", "1", "--reason", "Again", "--new-dice"],
            ["autoplay"],
            ["backup", copy],
        ][run % 5]
        with Campaign.open(path) as game:
            before = game.journal.tip()
            process = subprocess.Popen([*FLAGPLOT, command, path, *words], stdout=subprocess.PIPE)
            # Most of a command's life goes in starting Python, where a kill would prove nothing.
            while process.poll() is None and not (
                rollback_journal(path).exists() or any(folder.glob(".*.part"))
            ):
                time.sleep(0.0002)
            if command == "autoplay":
                time.sleep(rng.uniform(0, 0.1))
                before = game.journal.tip()
            else:
                time.sleep(rng.uniform(0, 0.004))
                process.kill()
            cut_short += kill_at_random(process, path, rng) if command == "autoplay" else 0
        if command != "autoplay":
            said = process.communicate()[0]
            cut_short += rollback_journal(path).exists() or any(folder.glob(".*.part"))
        for part in folder.glob(".*.part"):
            part.unlink()
        with Campaign.open(path) as game:
            added = verify(game).entries - before.number
            assert game.store.one("SELECT hash FROM journal WHERE entry = ?", before.number) == before.hash
            if command in ("order", "rewind"):
                assert added == 1 if said else added in (0, 1), f"run {run}"
            # A journal that was never finished with is harmless, and goes at the next write.
            game.store.put_record("notes:umpire", f"run {run}")
        if command == "backup" and (said or copy.exists()):
            with Campaign.open(copy) as game:
                assert verify(game).last_hash == before.hash
    return cut_short


@pytest.mark.parametrize(("kill", "runs"), [(kill_the_server, 1), (kill_the_terminal, 3)])
def test_a_few_kills_lose_nothing(kill, runs, tmp_path):
    kill(tmp_path, runs)


@pytest.mark.long
@pytest.mark.parametrize("kill", [kill_the_server, kill_the_terminal])
def test_a_hundred_kills_lose_nothing(kill, tmp_path):
    cut_short = kill(tmp_path, 100)
    print(f"{cut_short} of 100 kills fell in the middle of a write")
    assert cut_short >= 10


def test_the_terminal_and_the_server_write_at_once_and_all_of_it_lands(game, path, server):
    keys, taken, done = {seat: key_for(game, seat) for seat in ORDERS}, set(), threading.Event()
    pulse = f"{server.address}/play/game/{keys['runner']}/pulse"

    def enough():
        return done.wait(0.05) or len(taken) > 1200

    with ThreadPoolExecutor(8) as pool:
        players = [
            pool.submit(give_orders, server.address, *each, "web", taken, {}, enough) for each in keys.items()
        ]
        commands = [("announce", path, "Fog"), ("order", path, "--as", "runner", "south")] * 2
        results = list(pool.map(lambda words: terminal(*words), commands))
        done.set()
    for player in players:
        player.result()
    # An order is rightly refused if its night passed while the command ran.
    assert all(each.returncode == 0 or "The game has moved on" in each.stderr for each in results)
    assert told(game, "runner").count("The umpire announces: Fog") == 2
    assert orders_in(game) == len(taken) + sum(each.returncode == 0 for each in results[1::2])
    verify(game)

    before = httpx.get(pulse, trust_env=False).json()["pulse"]
    game.notify("Written by another program")
    eventually(lambda: httpx.get(pulse, trust_env=False).json()["pulse"] != before)
