"""One campaign never holds up another, and the server holds no file that it is not using."""

import shutil
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import httpx
import pytest

from flagplot.campaign import Campaign, CampaignFileError, SeatAccess, verify
from flagplot.campaign.hosting import clock
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.campaign.storage import store
from flagplot.kernel import Sheet
from flagplot.web import threads, worker
from tests.trust.club import ORDERS, bearer, begin, eventually, key_for, link, play_nights, told

only_linux = pytest.mark.skipif(sys.platform != "linux", reason="it looks into a process's files")
BOTS = dict.fromkeys(ORDERS, "standard")


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def set_deadline(campaign, seconds):
    clock.write(campaign.store, clock.Clock(deadline=clock.now() + timedelta(seconds=seconds), forfeit=True))


@pytest.mark.parametrize("held_by", ["another program", "a long write"])
def test_a_locked_campaign_stops_no_others_bots_or_deadline(
    held_by, game, path, site, background, monkeypatch
):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 600)
    UmpireAccess(game).seat_bot("runner", "standard")
    served = site.folder.open("game").campaign
    with (
        begin(path.with_stem("timed")) as timed,
        begin(path.with_stem("robots"), settings={}, bots=BOTS) as robots,
        locked(path) if held_by == "another program" else served.store.writing(),
    ):
        background.start()
        eventually(lambda: robots.play.outcome)
        eventually(lambda: not site.folder.open("timed").unwatched_until)
        set_deadline(timed, 0.3)
        eventually(lambda: timed.play.dates["runner"] == "Night 2")
        assert not any("not running" in text for text in told(timed, "runner"))
    eventually(lambda: "runner" in game.play.sealed)


def test_a_deadline_that_passes_while_its_own_file_is_locked_is_kept_afterwards(game, path, background):
    set_deadline(game, 2)
    with locked(path):
        background.start()
        eventually(lambda: background._first_seen)
        deadline = background._first_seen["game"] + 2
        eventually(lambda: clock.now().timestamp() > deadline)
    eventually(lambda: len(game.journal) > 1)
    assert game.play.dates["runner"] == "Night 2"


def test_a_deadline_that_passed_before_the_server_started_forfeits_nothing(game, background):
    set_deadline(game, -5)
    background.start()
    eventually(lambda: "was not running" in told(game, "runner")[-1])
    assert game.play.dates["runner"] == "Night 1"


def test_a_slow_bot_is_not_waited_for(monkeypatch):
    monkeypatch.setattr(worker, "_SLOW", 0.05)
    pool = worker.WorkerPool()
    with pool.borrow() as slow, pool.borrow() as other:
        assert other is not slow
    with pool.borrow() as again:
        assert again in (slow, other)
    pool.close()


def test_while_every_expert_is_busy_quick_bots_play_on_and_a_hint_comes_afterwards(
    game, background, monkeypatch
):
    monkeypatch.setattr(worker, "_SLOW", 600)
    squadron = SeatAccess(game, "squadron")
    with background._expert_workers.borrow():
        squadron.hints.ask()
        background.start()
        UmpireAccess(game).seat_bot("runner", "standard")
        eventually(lambda: "runner" in game.play.sealed)
        assert squadron.hints.asked().hint is None
    eventually(lambda: squadron.hints.asked().hint)
    assert squadron.hints.given().orders


def test_a_campaign_whose_requests_are_all_stuck_leaves_threads_for_the_others(monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 3)
    monkeypatch.setattr(threads, "THREADS_A_CAMPAIGN", 2)
    unlocked = threading.Event()
    with threads.FairExecutor() as pool:
        token = threads._campaign.set("locked")
        stuck = [pool.submit(unlocked.wait, 60) for _ in range(10)]
        threads._campaign.reset(token)
        assert pool.submit(abs, -2).result(30) == 2
        assert not any(each.done() for each in stuck)
        unlocked.set()
        assert all(each.result(30) for each in stuck)


def test_the_hosts_list_does_not_wait_for_a_locked_file(game, path, site, web, monkeypatch):
    monkeypatch.setattr(store, "LOCK_TIMEOUT", 600)
    with locked(path):
        assert "another program is holding it" in web.get(site.host_url()).text


def test_orders_are_read_from_text_outside_the_write_lock(path, site, web, monkeypatch):
    with begin(path, "close-action") as game:
        key, page, umpire = key_for(game, "hardy"), link(game, "nelson"), link(game, "umpire")
        turn = game.play.turn_of("nelson")
    served, held, read = site.folder.open("game").campaign, [], Sheet.add_text

    def add_text(sheet, *text, **options):
        held.append(served.store.is_writing)
        return read(sheet, *text, **options)

    monkeypatch.setattr("flagplot.campaign.engine.guard.GuardedSheet.add_text", add_text)
    order = {"orders": "buy C3 64", "request_id": "a"}
    assert web.post("/api/game/orders", json=order, headers=bearer(key)).status_code == 200
    assert (
        web.post(f"{page}/orders/text", data={"text": "buy C3 64", "turn": turn, "seen": "a"}).status_code
        == 200
    )
    SeatAccess(served, "hardy").submit("buy C4 50")
    assert (
        web.post(
            f"{umpire}/correct/2", data={"text": "buy C5 38", "reason": "Misheard", "do": "send"}
        ).status_code
        == 200
    )
    assert len(held) >= 4
    assert not any(held)


def open_campaign_files(pid):
    found = []
    for each in Path(f"/proc/{pid}/fd").iterdir():
        try:
            found.append(str(each.readlink()))
        except OSError:
            continue
    return [each for each in found if each.endswith(".flagplot")]


def test_few_files_are_open_at_once_and_none_that_is_idle(game, path, site, web, monkeypatch):
    for number in range(30):
        shutil.copyfile(path, path.with_stem(f"game {number}"))
    assert "game 29" in web.get(site.host_url()).text
    stores = [each.campaign.store for each in site.folder.campaigns.values()]
    assert (len(stores), sum(each.holds_file for each in stores)) == (31, 12)
    monkeypatch.setattr("flagplot.web.folder._IDLE", -1)
    site.folder.release_idle()
    assert not any(each.holds_file for each in stores)
    assert web.get(link(game, "runner")).status_code == 200


@pytest.mark.long
@only_linux
def test_300_campaigns_are_served_within_256_open_files_and_none_stays_open(path, server):
    import resource

    resource.prlimit(server.process.pid, resource.RLIMIT_NOFILE, (256, 256))
    with begin(path) as game:
        key = key_for(game, "runner")
    for number in range(300):
        shutil.copyfile(path, path.with_stem(f"game {number}"))
    with httpx.Client(trust_env=False, timeout=120) as client, ThreadPoolExecutor(40) as browsers:
        assert "game 299" in client.get(server.host_link).text
        addresses = [f"{server.address}/api/game {number}/briefing" for number in range(0, 300, 2)]
        replies = browsers.map(lambda address: client.get(address, headers=bearer(key)), addresses)
        assert {reply.status_code for reply in replies} == {200}
    eventually(lambda: not open_campaign_files(server.process.pid))


@only_linux
def test_running_out_of_files_is_not_blamed_on_the_folder(game):
    import resource

    game.store.release()
    limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (3, limit[1]))
    try:
        with pytest.raises(CampaignFileError, match="too many files and connections open"):
            len(game.journal)
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limit)
    assert len(game.journal) == 1


def test_a_copy_made_over_a_served_file_stands_even_with_as_many_writes(path, web):
    with begin(path) as game:
        headers = {seat: bearer(key_for(game, seat)) for seat in ORDERS}
    copy = shutil.copyfile(path, path.with_suffix(".copy"))
    for file, channel in ((copy, "south"), (path, "north")):
        with Campaign.open(file) as campaign:
            SeatAccess(campaign, "runner").submit(channel)
    assert "north" in web.get("/api/game/log", headers=headers["runner"]).text.lower()
    shutil.copyfile(copy, path)
    web.post("/api/game/orders", json={"orders": "north 2"}, headers=headers["squadron"])
    assert "south" in web.get("/api/game/log", headers=headers["runner"]).text.lower()
    with Campaign.open(path) as after:
        assert (after.journal.entry(2).action.sealed.texts, verify(after).entries) == (["channel south"], 3)


def test_another_campaign_copied_over_a_served_file_is_served(game, path, web):
    assert web.get(link(game, "runner")).status_code == 200
    with begin(other := path.with_suffix(".copy"), "close-action") as club:
        page = link(club, "hardy")
    shutil.copyfile(other, path)
    assert "Hardy" in web.get(page).text


def test_a_file_opened_while_read_only_can_be_written_once_it_is_not(game, path, monkeypatch):
    connect = store._connect

    def as_its_mode_allows(where):
        """The tests may be run by a user who can write anything."""
        return connect(where if path.stat().st_mode & 0o200 else where.replace("mode=rw", "mode=ro"))

    monkeypatch.setattr(store, "_connect", as_its_mode_allows)
    path.chmod(0o444)
    with Campaign.open(path) as served:
        with pytest.raises(CampaignFileError, match="read-only"):
            play_nights(served, 1)
        path.chmod(0o644)
        play_nights(served, 1)
    assert game.play.dates["runner"] == "Night 2"


@pytest.mark.parametrize("depth", [30, 900, 100_000])
def test_deeply_nested_json_is_refused(depth, game, web):
    deep, key = '{"channel":' * depth + "1" + "}" * depth, key_for(game, "runner")
    for route, body in (
        ("orders", f'{{"orders":[{deep}]}}'),
        ("form", f'{{"draft":{deep}}}'),
        ("roll", deep),
    ):
        headers = bearer(key) | {"Content-Type": "application/json"}
        assert web.post(f"/api/game/{route}", content=body, headers=headers).status_code == 400
    if depth < 1000:
        for name in ("start", "base"):
            assert web.post(f"/play/game/{key}/orders", data={name: deep, "turn": "0.1"}).status_code == 400


def test_bots_rest_longer_while_people_are_ordering_in_another_campaign(
    game, web, site, background, monkeypatch
):
    monkeypatch.setattr("flagplot.web.bot_pacing._BUSY_FOR", 600)
    begin(site.folder.path / "bots.flagplot").close()
    hall, bots = site.folder.open("game"), site.folder.open("bots")
    usual = background.pacing.rest_after(bots, 0.01)
    web.post("/api/game/orders", json={"orders": "north"}, headers=bearer(key_for(game, "runner")))
    # Bots then take under a twentieth of the time, and so delay fewer than one order in twenty.
    assert background.pacing.rest_after(bots, 0.01) > 20 * 0.01 > usual
    assert background.pacing.rest_after(hall, 0.01) == usual


def test_bots_that_nobody_is_watching_pause_for_a_hall_until_a_page_is_opened(
    game, web, site, background, monkeypatch
):
    monkeypatch.setattr("flagplot.web.bot_pacing._BUSY_FOR", 600)
    with begin(site.folder.path / "bots.flagplot") as campaign:
        key = key_for(campaign, "runner")
    bots, pacing = site.folder.open("bots"), background.pacing
    pacing.rest_after(bots, 0.5)
    assert not pacing.is_paused(bots)
    web.post("/api/game/orders", json={"orders": "north"}, headers=bearer(key_for(game, "runner")))
    pacing.rest_after(bots, 0.5)
    web.get("/play/bots/not-a-key/pulse")
    assert pacing.is_paused(bots)
    web.get(f"/play/bots/{key}/pulse")
    assert not pacing.is_paused(bots)
