"""Twin worlds, as a player really meets them: through a running server, and in the terminal."""

import io
import re
import zipfile
from contextlib import suppress
from functools import partial
from random import Random

import httpx
import msgspec
import pytest
from typer.testing import CliRunner

from flagplot.campaign import Campaign, SeatAccess, autoplay
from flagplot.campaign.seats import links
from flagplot.campaign.seats.bots import bot_orders
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.cli import application
from flagplot.files import load_scenario
from flagplot.kernel import FlagplotError
from flagplot.kernel.bots import RandomBot
from flagplot.testing.twins import plant
from flagplot.web.visits import Visit
from tests.browser.stage import Server
from tests.trust.club import eventually, key_for
from tests.trust.routes import routes_of

WORLDS = ("alpha", "bravo")
GAMES = {
    "blockade": ({}, 4),
    "close-action": ({}, 3),
    "1898": ({}, 12),
    "pax-victoria-duel": ({"fog": "fleets"}, 4),
    "warplan-mediterranean": ({}, 6),
}
COMMANDS = ["view", "view --json", "view --mail", "log", "log --json", "order nonsense", "withdraw", "roll 3"]


def twins(folder, scenario):
    """Two files that differ in all that a seat must not know. Gives the seat, and its key to both."""
    settings, entries = GAMES[scenario]
    with Campaign.in_memory(load_scenario(scenario, settings), seed="twins") as one:
        autoplay(one, entries=entries)
        seat = next(each.seat for each in one.play.requests if each.seat not in one.play.sealed)
        side = SeatAccess(one, seat).seat.side
        rivals = [each.id for each in one.play.seats if each.side not in ("", side)]
        key = key_for(one, seat)
        for rival in rivals:
            if rival in one.play.sealed:
                SeatAccess(one, rival).withdraw()
        with one.fork() as other:
            _diverge(other, seat, SeatAccess(other, rivals[-1]))
            assert other.position.state != one.position.state or other.play.sealed != one.play.sealed
            for name, world in zip(WORLDS, (one, other), strict=True):
                world.store.save_as(folder / f"{name}.flagplot")
    return seat, key


def _diverge(world, seat, rival):
    system = world.ready()
    state = msgspec.json.decode(world.position.state, type=system.State)
    for disturb in system.secrets().values():
        disturb(state, seat, Random(0))
    plant(world, state)
    if world.play.request_of(rival.id):
        orders = bot_orders(rival, RandomBot())
        world.once(rival.id, "a request", lambda: rival.submit(orders))
        world.store.put_record(f"draft:{rival.id}", rival.drafts.working().paper)
    rival.messages.send(["umpire"], "A word in your ear")
    rival.messages.keep_notes("My plan")
    UmpireAccess(world).announce("A private ruling", [rival.id])
    links.add(world, links.Link(rival.id))


def over_http(client, app, world, key):
    seen = {}
    asks = [(route, {}, {}) for route in routes_of(app, "/play/", "/api/")]
    asks += [(route, {"at": "1", "upto": "2", "after": "1", "audit": "true"}, {}) for route, _, _ in asks]
    for paper in ("briefing", "blank", "counters", "rulings"):
        asks += [(route, {}, {"paper": paper}) for route, query, _ in asks if "paper" in route.path][:1]
    for route, query, parts in asks:
        # Giving an order could complete the batch, and so rightly reveal the other's.
        if route.method == "POST" and re.search(r"/orders(/send)?$", route.path):
            continue
        form = {"text": "nonsense", "to": "nobody", "face": "3", "event": "1", "do": "propose"}
        reply = route.ask(client, key, query, form, campaign=world, **parts)
        if reply.content.startswith(b"PK"):
            book = zipfile.ZipFile(io.BytesIO(reply.content))
            body = [book.read(name) for name in book.namelist() if name.startswith("xl/")]
        else:
            body = re.sub(r'"now":[\d.]+', "", reply.text.replace(world, "world"))
        headers = {
            name: value.replace(world, "world")
            for name, value in reply.headers.items()
            if name not in ("date", "content-length")
        }
        seen[route[:2], bool(query), str(parts)] = reply.status_code, headers, body
    return seen


def differences(one, other):
    return [part for part in one if one[part] != other[part]]


def in_terminal(folder, world, seat, commands=COMMANDS):
    seen, app = {}, application()
    for command in commands:
        name, *words = command.split()
        done = CliRunner().invoke(app, [name, str(folder / f"{world}.flagplot"), "--as", seat, *words])
        assert isinstance(done.exception, FlagplotError | None), done.exception
        seen[command] = done.output, str(done.exception)
    return seen


def deleted(path):
    """Windows refuses until the server has let go of the file."""
    with suppress(PermissionError):
        path.unlink(missing_ok=True)
    return not path.exists()


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("twins"))
    yield server
    server.kill()


@pytest.mark.parametrize(
    "scenario",
    [
        each if each in ("1898", "close-action") else pytest.param(each, marks=pytest.mark.long)
        for each in GAMES
    ],
)
def test_twins_give_a_seat_the_same_bytes(scenario, app, shared_server):
    folder = shared_server.folder
    for name in WORLDS:
        eventually(partial(deleted, folder / f"{name}.flagplot"))
    seat, key = twins(folder, scenario)
    assert not differences(*(in_terminal(folder, world, seat) for world in WORLDS))
    assert differences(*(in_terminal(folder, world, "umpire", ["log"]) for world in WORLDS))
    with httpx.Client(base_url=shared_server.address, trust_env=False, timeout=120) as client:
        one, other = (over_http(client, app, world, key) for world in WORLDS)
    assert sum(status == 200 for status, _, _ in one.values()) > 20
    assert not differences(one, other)


def test_a_planted_leak_is_caught(app, web, tmp_path, monkeypatch):
    _, key = twins(tmp_path, "blockade")
    monkeypatch.setattr(Visit, "seen", property(lambda visit: str(len(visit._campaign.journal))))
    leaks = {path for (_, path), _, _ in differences(*(over_http(web, app, world, key) for world in WORLDS))}
    assert {"/play/{campaign}/{key}", "/play/{campaign}/{key}/pulse"} <= leaks
