"""A folder of campaigns behind the application, and small things that the tests do to them."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from urllib.parse import quote

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.seats import links
from flagplot.files import load_scenario

FLAGPLOT = [sys.executable, "-m", "flagplot"]
ORDERS = {"runner": "north", "squadron": "north 2"}


def begin(path, scenario="blockade", settings=None, **options):
    settings = {"nights": "1000"} if settings is None and scenario == "blockade" else settings
    return Campaign.create(path, load_scenario(scenario, settings or {}), **options)


def play_nights(campaign, nights):
    for _ in range(nights):
        for seat, order in ORDERS.items():
            SeatAccess(campaign, seat).submit(order)


def key_for(campaign, seat):
    return links.add(campaign, links.Link(seat))


def link(campaign, seat, name="game"):
    return f"/play/{quote(name)}/{key_for(campaign, seat)}"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def told(campaign, seat):
    return [each.event.text for each in SeatAccess(campaign, seat).log()]


def contents(campaign):
    """Every row of the file."""
    tables = campaign.store.rows("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: campaign.store.rows(f"SELECT * FROM {name}") for (name,) in tables}


def tamper(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)


def terminal(*words, **options):
    return subprocess.run([*FLAGPLOT, *map(str, words)], capture_output=True, encoding="utf-8", **options)


def eventually(check):
    """Wait for something that another thread or process does."""
    deadline = time.monotonic() + 90
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
