"""A full hall on loopback: how long do orders wait?

Forty players in eight teams play Pax Victoria through the pages' own forms, at many times a real day's pace.
Two hundred open pages ask for their pulse each second, and fetch what has changed.
This is timed alone, then while bots or experts play other campaigns on the server, then during a simulation.

    python benchmarks/load.py [--seconds 90]
"""

import argparse
import asyncio
import gzip
import html
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from urllib.parse import urlencode, urlsplit

import msgspec

from flagplot.campaign import Campaign, SeatAccess, autoplay, verify
from flagplot.campaign.seats import links
from flagplot.campaign.seats.bots import bot_orders
from flagplot.files import load_scenario
from flagplot.web.form_data import input_name

LOOPBACK = "127.0.0.1"
PLAYERS, PAGES, UMPIRES, SPECTATORS = 40, 200, 3, 37
SECONDS_BETWEEN_ORDERS = 10
TARGET = 0.150
WITH_PAGE = "an order and the page after it"


@dataclass
class Hall:
    port: int
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    failures: Counter[str] = field(default_factory=Counter)


class Browser:
    """As little of HTTP as will do, since it shares the machine with the server."""

    def __init__(self, hall: Hall) -> None:
        self.hall, self.streams, self.used = hall, None, 0.0

    async def ask(self, path: str, form: dict[str, str] | None = None) -> tuple[dict[str, str], bytes]:
        if time.monotonic() - self.used > 3:
            if self.streams:
                self.streams[1].close()
            self.streams = await asyncio.open_connection(LOOPBACK, self.hall.port)
        reader, writer = self.streams
        body = urlencode(form or {}, doseq=True)
        writer.write(
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1\r\nHost: {LOOPBACK}\r\n"
            "Accept-Encoding: gzip\r\nX-Flagplot-Live: 1\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        data = await reader.readexactly(int(headers.get("content-length", 0)))
        self.used = time.monotonic()
        if int(status.split()[1]) >= 400:
            self.hall.failures[status] += 1
        return headers, data

    async def read(self, path: str, form: dict[str, str] | None = None) -> str:
        headers, data = await self.ask(path, form)
        return (gzip.decompress(data) if "content-encoding" in headers else data).decode()


async def open_page(hall: Hall, link: str, rng: Random) -> None:
    browser, shown = Browser(hall), None
    await asyncio.sleep(rng.random())
    while True:
        start = time.perf_counter()
        pulse = msgspec.json.decode((await browser.ask(f"{link}/pulse"))[1]).get("pulse")
        hall.times["a pulse"].append(time.perf_counter() - start)
        if pulse != shown:
            # As the page's script does, it asks for the orders alone if only the sheet's half has changed.
            only_sheet = shown and pulse.split(".")[0] == shown.split(".")[0]
            start, shown = time.perf_counter(), pulse
            await browser.ask(f"{link}?only=orders" if only_sheet else link)
            hall.times["a live update"].append(time.perf_counter() - start)
        await asyncio.sleep(1)


def inputs(answer: object, *path: str) -> Iterator[tuple[str, object]]:
    """An order as the page's inputs hold it."""
    if isinstance(answer, dict):
        for name, part in answer.items():
            yield from inputs(part, *path, name)
    else:
        yield input_name(*path, None) if isinstance(answer, list) else input_name(*path), answer


async def team(hall: Hall, link: str, sheets: list[list[object]], players: int, rng: Random) -> None:
    """Its players add the lines of each turn's sheet, and one of them sends it."""
    browser = Browser(hall)
    page = await browser.read(link)

    def hidden(name: str) -> str:
        return html.unescape(re.findall(f'name="{name}" value="([^"]*)"', page)[-1])

    async def order(address: str, **form: object) -> None:
        nonlocal page
        await asyncio.sleep(rng.expovariate(players / SECONDS_BETWEEN_ORDERS))
        start = time.perf_counter()
        reply = await browser.read(
            f"{link}/{address}", {"seen": hidden("seen"), "turn": hidden("turn"), **form}
        )
        hall.times["an order"].append(time.perf_counter() - start)
        if re.search('id="prompt" class="[^"]*refusing', reply):
            hall.failures["an order refused"] += 1
        page = await browser.read(link)
        hall.times[WITH_PAGE].append(time.perf_counter() - start)

    for sheet in sheets:
        turn = hidden("turn")
        for line in sheet:
            await order("orders", do="add", **dict(inputs(line)))
        await order("orders", do="send-without", version=hidden("version"))
        while hidden("turn") == turn:
            await asyncio.sleep(1)
            page = await browser.read(link)


def planned(campaign: Campaign, turns: int) -> dict[str, list[list[object]]]:
    """Each team's sheets, worked out beforehand by playing a copy that has the same dice."""
    sheets = defaultdict(list)
    with campaign.fork() as copy:
        for _ in range(turns):
            for request in copy.play.requests:
                access = SeatAccess(copy, request.seat)
                sheets[request.seat].append(bot_orders(access, copy.ready().bot()))
                access.submit(sheets[request.seat][-1])
    return sheets


async def measure(folder: Path, host_link: str, seconds: int, beside: str) -> Hall:
    hall, rng = Hall(urlsplit(host_link).port), Random(1)
    with Campaign.create(folder / "hall.flagplot", load_scenario("pax-victoria"), seed="load") as campaign:
        autoplay(campaign, entries=3 * len(campaign.play.requests))
        sheets = planned(campaign, seconds // 15 + 1)
        link = {
            seat.id: f"/play/hall/{links.add(campaign, links.Link(seat.id))}"
            for seat in campaign.play.readers
        }
    seats = ["umpire"] * UMPIRES + ["spectator"] * SPECTATORS
    seats += (list(sheets) * PAGES)[: PAGES - len(seats)]
    tasks = [asyncio.create_task(open_page(hall, link[seat], rng)) for seat in seats]
    busy = await BESIDE[beside](folder, urlsplit(host_link).path, Browser(hall))
    # The clock starts once every page has loaded, and the server has had time to find the other campaign.
    while len(hall.times["a live update"]) < PAGES and not any(task.done() for task in tasks):
        await asyncio.sleep(0.2)
    await asyncio.sleep(5)
    hall.times.clear()
    tasks += [
        asyncio.create_task(team(hall, link[seat], sheets[seat], PLAYERS // len(sheets), Random(seat)))
        for seat in sheets
    ]
    ended, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
    for task in tasks:
        task.result() if task in ended else task.cancel()
    with Campaign.open(folder / "hall.flagplot") as campaign:
        turns = campaign.play.batch - 4
        verify(campaign)
    if not hall.times.get(WITH_PAGE):
        sys.exit(f"No order was answered in {seconds} seconds. Is this computer busy with something else?")
    print(f"\n{beside}: {turns} turns resolved{await busy()}; failures: {dict(hall.failures) or 'none'}")
    print(f"  {'':32}{'count':>7}{'median':>9}{'95th':>9}{'worst':>9}  (ms)")
    for name, times in sorted(hall.times.items()):
        print(f"  {name:32}{len(times):7}", *(f"{1000 * centile(times, at):8.0f}" for at in (50, 95, 100)))
    return hall


def centile(times: list[float], at: int) -> float:
    return sorted(times)[-(-len(times) * at // 100) - 1]


async def nothing(folder: Path, host: str, browser: Browser):
    async def report() -> str:
        return ""

    return report


async def bots(folder: Path, host: str, browser: Browser, scenario="warplan-1939", kind="standard"):
    """Enough campaigns between bots to keep them thinking to the end."""
    paths = [folder / f"bots {number}.flagplot" for number in range(6)]
    system = load_scenario(scenario)
    for path in paths:
        Campaign.create(path, system, seed=path.stem, bots=dict.fromkeys(system.sides(), kind)).close()

    async def report() -> str:
        entries, playing = 0, 0
        for path in paths:
            with Campaign.open(path) as campaign:
                playing += campaign.play.outcome is None
                entries += len(campaign.journal)
        return f", and {entries} entries by bots, with {playing} of their {len(paths)} games still going"

    return report


async def experts(folder: Path, host: str, browser: Browser):
    return await bots(folder, host, browser, "bismarck-1941", "expert")


async def simulation(folder: Path, host: str, browser: Browser):
    form = {"do": "send", "scenario": "pax-victoria", "games": "2000", "token": "load"}
    study = (await browser.ask(f"{host}/studies", form))[0]["location"]

    async def report() -> str:
        played = msgspec.json.decode(await browser.read(f"{study}/pulse"))["pulse"]
        assert played != "over", "the simulation finished early"
        return f", and {played} games simulated"

    return report


BESIDE = {"alone": nothing, "bots": bots, "experts": experts, "simulation": simulation}


def run(seconds: int, beside: str) -> Hall:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "flagplot", "serve", folder, "--host", LOOPBACK, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                host_link = next(line.strip() for line in server.stdout if "/host/" in line)
                return asyncio.run(measure(Path(folder), host_link, seconds, beside))
            finally:
                server.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--seconds", type=int, default=90, choices=range(5, 181), metavar="5..180")
    parser.add_argument("--beside", choices=BESIDE, nargs="+", default=list(BESIDE))
    options = parser.parse_args()
    halls = {beside: run(options.seconds, beside) for beside in options.beside}
    held = all(not each.failures and centile(each.times["an order"], 95) <= TARGET for each in halls.values())
    with_page = {beside: centile(hall.times[WITH_PAGE], 95) for beside, hall in halls.items()}
    if alone := with_page.pop("alone", None):
        for beside, took in with_page.items():
            print(f"\nBeside {beside}, {WITH_PAGE} take {took / alone:.2f} times as long as alone.", end="")
    print(
        f"\nOrders are {'' if held else 'NOT '}answered within {1000 * TARGET:.0f} ms at the 95th percentile."
    )
    sys.exit(not held)
