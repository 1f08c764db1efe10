"""A full disk, a locked file and a bug in a rule each commit nothing, and play goes on afterwards."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import timedelta

import httpx
import pytest

from flagplot.campaign import Campaign, CampaignFileError, SeatAccess, rewind, verify
from flagplot.campaign.hosting import clock
from flagplot.campaign.seats.bots import bot_move
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.campaign.storage import store
from flagplot.campaign.storage.journal import one_position
from flagplot.campaign.storage.store import rollback_journal
from flagplot.kernel import FlagplotError, Refusal
from flagplot.web import first_page, live_updates
from flagplot.web.limits import Allowances
from flagplot.web.worker import Worker
from tests.trust.club import (
    ORDERS,
    bearer,
    begin,
    contents,
    eventually,
    key_for,
    link,
    play_nights,
    tamper,
    terminal,
)

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")


def fill_the_disk(campaign, spare=0):
    campaign.store.rows(f"PRAGMA max_page_count = {campaign.store.one('PRAGMA page_count') + spare}")


@pytest.mark.parametrize("spare", range(0, 24, 4))
def test_a_full_disk_refuses_an_order_whole(spare, game, path):
    fill_the_disk(game, spare)
    for seat, order in list(ORDERS.items()) * 200:
        before = contents(game)
        try:
            SeatAccess(game, seat).submit(order)
        except CampaignFileError as error:
            problem = str(error)
            break
    assert "the disk is full" in problem
    assert contents(game) == before
    fill_the_disk(game, 1000)
    SeatAccess(game, seat).submit(order)
    with Campaign.open(path) as again:
        assert verify(again).entries == len(before["journal"]) + 1


def test_nothing_is_committed_after_a_full_disk_that_was_caught_and_ignored(game):
    fill_the_disk(game)
    before = contents(game)

    def careless():
        with game.store.writing():
            game.store.put_record("first", 1)
            with suppress(FlagplotError):
                game.store.rows("INSERT INTO messages (body) VALUES (?)", "x" * 100_000)
            game.store.put_record("last", 1)

    with pytest.raises(CampaignFileError):
        careless()
    assert contents(game) == before


def test_a_refusal_that_is_caught_undoes_its_own_block_alone(game):
    with game.store.writing():
        game.store.put_record("kept", 1)
        with suppress(Refusal), game.store.writing():
            game.store.put_record("undone", 1)
            raise Refusal("No.")
    assert (game.store.get_record("kept", int), game.store.get_record("undone", int)) == (1, 0)


@only_linux
def test_the_server_says_that_the_disk_is_full_and_carries_on_when_it_is_not(game, path, server):
    import resource

    keys, taken = {seat: key_for(game, seat) for seat in ORDERS}, 0
    _, most = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (path.stat().st_size + 10_000, most))
    with httpx.Client(base_url=server.address, trust_env=False, timeout=120) as client:
        for seat, order in list(ORDERS.items()) * 100:
            sent = {"json": {"orders": order, "request_id": str(taken)}, "headers": bearer(keys[seat])}
            if (reply := client.post("/api/game/orders", **sent)).status_code != 200:
                break
            taken += 1
        assert (reply.status_code, "is full. Nothing has changed" in reply.text) == (503, True)
        assert verify(game).entries == 1 + taken
        assert client.get(f"/play/game/{keys[seat]}").status_code == 200
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        assert client.post("/api/game/orders", **sent).status_code == 200
    assert verify(game).entries == 2 + taken


@only_linux
@pytest.mark.parametrize("command", ["autoplay", "backup"])
def test_the_terminal_says_that_the_disk_is_full_and_leaves_no_litter(command, game, path, tmp_path):
    import resource

    size = path.stat().st_size + (20_000 if command == "autoplay" else -20_000)
    words = [tmp_path / "copy"] if command == "backup" else []
    done = terminal(
        command, path, *words, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    )
    assert (done.returncode, "is full" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    verify(game)
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_that_another_program_holds_is_reported_and_not_waited_on_for_ever(game, path, monkeypatch):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 0.01)
    with Campaign.open(path) as hasty, closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for act in (
            lambda: play_nights(hasty, 1),
            lambda: verify(hasty),
            lambda: hasty.store.save_as(path.with_stem("c")),
        ):
            with pytest.raises(CampaignFileError, match="another program is holding it"):
                act()
        other.execute("ROLLBACK")
        play_nights(hasty, 1)


def test_a_copy_can_be_made_in_the_middle_of_a_write(game):
    with game.store.writing():
        play_nights(game, 1)
        assert verify(game).entries == 3


def test_a_new_file_is_never_paired_with_an_old_rollback_journal(path):
    rollback_journal(path).write_bytes(b"left by a crash")
    with pytest.raises(CampaignFileError, match="left from an earlier file"):
        begin(path)
    assert list(path.parent.iterdir()) == [rollback_journal(path)]


def crash(self, state, orders, table):
    state.night += 1
    table.report(("*",), "Half done")
    raise KeyError(f"the secret cargo is {state.cargo}")


def break_an_invariant(self, state, orders, table):
    state.hull = 0


def store_the_wrong_type(self, state, orders, table):
    state.cargo = "the secret cargo"


def refuse(self, state, orders, table):
    raise Refusal("the secret cargo is too rich")


@pytest.mark.parametrize(
    ("rule", "bug"),
    [
        *(("resolve", bug) for bug in (crash, break_an_invariant, store_the_wrong_type, refuse)),
        *((rule, lambda *_: 1 / 0) for rule in ("view", "waiting", "form")),
    ],
)
def test_a_bug_in_a_rule_commits_nothing_and_tells_nothing(rule, bug, game, web, monkeypatch, caplog):
    SeatAccess(game, "runner").submit("north")
    key = key_for(game, "squadron")
    before, order = contents(game), {"json": {"orders": "north 2", "request_id": "a"}, "headers": bearer(key)}
    with monkeypatch.context() as buggy:
        buggy.setattr(game.ready().__class__, rule, bug)
        reply = web.post("/api/game/orders", **order)
        assert (reply.status_code, "fault in its own rules" in reply.text) == (500, True)
        assert "cargo" not in reply.text
        assert contents(game) == before
        assert web.get(f"/play/game/{key}").status_code == 200
        assert "A rule failed" in caplog.text
        assert key not in caplog.text
        rewind(game, 1, "To get round the bug")
    SeatAccess(game, "runner").submit("north")
    assert web.post("/api/game/orders", **order).json()["briefing"]["date"] == "Night 2"
    verify(game)


def test_a_bug_at_the_deadline_pauses_the_clock_and_tells_the_umpire(
    game, site, web, background, monkeypatch
):
    opened = site.folder.open("game")
    background.watch(opened)
    clock.write(game.store, clock.Clock(60, deadline=clock.now() - timedelta(seconds=1), forfeit=True))
    monkeypatch.setattr(game.ready().__class__, "resolve", crash)
    for _ in range(2):
        background.watch(opened)
        assert "the clock is paused" in web.get(link(game, "umpire")).text
    assert (len(game.journal), clock.read(game.store).left) == (1, 0)


def test_one_campaigns_trouble_does_not_stop_anothers_bots(game, path, tmp_path, site, background):
    tamper(
        path,
        """INSERT INTO papers VALUES ('clock', '{"forfeit": true, "deadline": "2020-01-01T00:00:00"}')""",
    )
    bots = dict.fromkeys(ORDERS, "standard")
    with begin(tmp_path / "later.flagplot", settings={}, bots=bots, seed="same") as later:
        background.start()
        eventually(lambda: later.play.outcome)
        assert "The clock is stopped" in site.folder.open("game").trouble
        with begin(tmp_path / "here", settings={}, bots=bots, seed="same") as here:
            while bot_move(here, bots):
                pass
            assert later.position.state == here.position.state


def test_a_worker_that_dies_is_reported_and_replaced():
    worker = Worker()
    with pytest.raises(FlagplotError, match="its process was stopped"):
        worker.do(os._exit, 1)
    assert worker.do(abs, -2) == 2
    worker.close()


@pytest.mark.parametrize("meanwhile", ["orders", "takes the seat back"])
def test_a_bot_gives_way_to_a_person_who_acts_while_it_thinks(meanwhile, game):
    UmpireAccess(game).seat_bot("runner", "standard")

    def think(access, kind):
        if meanwhile == "orders":
            SeatAccess(game, "runner").submit("south")
        else:
            UmpireAccess(game).seat_bot("runner", None)
        return [{"channel": "north"}]

    bot_move(game, game.bots, think)
    assert SeatAccess(game, "runner").briefing().sealed == (
        ["channel south"] if meanwhile == "orders" else None
    )


def test_a_request_sees_one_turn_until_it_writes(game, path):
    with Campaign.open(path) as served, one_position():
        assert served.play.dates["runner"] == "Night 1"
        play_nights(game, 1)
        assert served.play.dates["runner"] == "Night 1"
        play_nights(served, 1)
        assert served.play.dates["runner"] == "Night 3"


def test_teammates_pages_share_one_drawing_until_something_changes(game, app, site, monkeypatch):
    drawn, draw = [], first_page.screen_page
    monkeypatch.setattr(first_page, "screen_page", lambda visit: drawn.append(visit.access.id) or draw(visit))
    monkeypatch.setattr(live_updates, "_SHARED_FOR", 600)
    app.state.update(site=site, allowances=Allowances(), updates=live_updates.Updates())
    keys = {seat: key_for(game, seat) for seat in ORDERS}

    async def hall():
        transport, live = httpx.ASGITransport(app), {"X-Flagplot-Live": "1"}
        async with httpx.AsyncClient(transport=transport, base_url="http://hall", headers=live) as client:
            before = await asyncio.gather(*(client.get(f"/play/game/{keys[seat]}") for seat in [*ORDERS] * 5))
            await client.post("/api/game/orders", json={"orders": "north"}, headers=bearer(keys["runner"]))
            return before, [await client.get(f"/play/game/{keys[seat]}") for seat in ORDERS]

    before, after = asyncio.run(hall())
    assert ["cargo</dt>" in reply.text for reply in before] == [True, False] * 5
    assert ["Order sent" in reply.text for reply in after] == [True, False]
    assert sorted(drawn) == ["runner", "runner", "squadron"]
