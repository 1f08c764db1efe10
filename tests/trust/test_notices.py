import io
import json
import logging
import os
import socket
import sqlite3
import sys
import threading
from contextlib import closing
from datetime import timedelta

import msgspec
import pytest

from flagplot.campaign import SeatAccess
from flagplot.campaign.hosting import backups, clock, notice_addresses, send_mail
from flagplot.campaign.hosting.notifications import Notices, send_due
from flagplot.campaign.seats.bots import bot_move
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.kernel import FlagplotError
from flagplot.web.background import Background
from flagplot.web.folder import Folder
from flagplot.web.host import notices as notices_page
from tests.trust.club import bearer, begin, eventually, key_for, link, play_nights, terminal, told
from tests.trust.service import PASSWORD, running_service

# The stand-in service is on loopback.
OURS = {"local": "on"}


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with running_service() as service:
        yield service


@pytest.fixture
def log():
    """What reaches the host's window."""
    handler = logging.StreamHandler(io.StringIO())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


@pytest.fixture
def wait(monkeypatch):
    time = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: time[0])
    return lambda **span: time.__setitem__(0, time[0] + timedelta(**span))


def subscribe(campaign, path, service, seats=("runner", "squadron")):
    book = Notices(campaign, path)
    for seat in seats:
        book.set(seat, service.address(seat), local=True)
    return book


def test_a_notice_says_only_that_it_is_the_seats_turn(game, path, service):
    subscribe(game, path, service, ["runner"])
    send_due(game, path)
    [(_, sent)] = service.got
    assert (sent["title"], sent["message"]) == ("Flagplot", "game: it is your turn, The Runner.")
    assert "http" not in json.dumps(sent)


def test_a_turn_is_told_once_whatever_happens_in_it_and_across_a_restart(game, path, service):
    book = subscribe(game, path, service)
    for restart in range(2):
        folder = Folder(path.parent)
        background = Background(folder)
        background.send_notices(folder.open("game"))
        eventually(lambda: len(service.got) == 2)
        SeatAccess(game, "runner").submit("north")
        SeatAccess(game, "runner").withdraw()
        UmpireAccess(game).announce(f"Fog, {restart}", ["everyone"])
        assert not book.due()
        folder.close()
    play_nights(game, 1)
    send_due(game, path)
    assert service.seats() == ["runner", "runner", "squadron", "squadron"]


def test_only_one_of_the_server_and_the_terminal_claims_a_turn(game, path, service):
    server, in_terminal = subscribe(game, path, service), Notices(game, path)
    turn = server.due()["runner"]
    assert [server.claim("runner", turn), in_terminal.claim("runner", turn)] == [True, False]


def test_an_order_in_the_terminal_sends_notices_with_no_server(game, path, service):
    subscribe(game, path, service)
    send_due(game, path)
    SeatAccess(game, "runner").submit("north")
    done = terminal("order", path, "--as", "squadron", "north 2")
    assert (done.returncode, done.stderr) == (0, "")
    assert service.seats() == ["runner", "runner", "squadron", "squadron"]


def test_a_sleeping_seat_a_bot_and_a_finished_game_get_none(path, service, tmp_path):
    with begin(path, "1898", seed="pauses") as game:
        sides, slept = list(game.play.sides), 0
        book = subscribe(game, path, service, sides)
        while slept < 3:
            assert bot_move(game, dict.fromkeys(sides, "standard"))
            system = game.ready()
            state = msgspec.json.decode(game.position.state, type=system.State)
            asleep = {side for side in sides if system.asleep(state, side)}
            assert not asleep & set(book.due())
            slept += bool(asleep and book.due())
    with begin(other := tmp_path / "other.flagplot", settings={"nights": "1"}) as game:
        book = subscribe(game, other, service)
        UmpireAccess(game).seat_bot("squadron", "random")
        assert list(book.due()) == ["runner"]
        play_nights(game, 1)
        assert not book.due()


def test_a_run_of_real_rolls_is_one_notice(path, service):
    with begin(path, dice="all") as game:
        subscribe(game, path, service, ["umpire"])
        play_nights(game, 1)
        for face in ("6", "1", "6"):
            send_due(game, path)
            SeatAccess(game, "umpire").roll(face)
    assert service.seats() == ["umpire"]


def test_a_service_that_hangs_holds_up_neither_play_nor_other_notices(game, path, service, web, background):
    subscribe(game, path, service)
    service.open.clear()
    background.start()
    eventually(lambda: len(service.got) == 2)
    for seat, order in (("runner", "north"), ("squadron", "north 2")):
        reply = web.post("/api/game/orders", json={"orders": order}, headers=bearer(key_for(game, seat)))
    assert reply.json()["briefing"]["date"] == "Night 2"
    eventually(lambda: len(service.got) == 4)


def test_failures_are_shown_to_the_host_and_the_umpire_alone(game, path, service, site, web, background, log):
    address, service.status = site.host_url("campaigns", "game", "notices"), 500
    web.post(address, data={"seat": "runner", "addresses": service.address("runner"), "do": "save"} | OURS)
    background.start()
    warning, desk = "A notice could not be sent to The Runner", link(game, "umpire")
    eventually(lambda: warning in web.get(desk).text)
    assert warning in web.get(site.host_url()).text
    assert warning not in web.get(link(game, "squadron")).text
    own_page = web.get(address).text
    assert "error=500" in own_page
    assert PASSWORD not in own_page + web.get(desk).text + log.getvalue()

    service.status = 200
    assert "The test was sent" in web.post(address, data={"seat": "runner", "do": "test"}).text
    assert [sent["message"] for _, sent in service.got][1:] == [
        "game: this is a test of the notices for The Runner."
    ]
    eventually(lambda: warning not in web.get(desk).text)


def test_a_notice_cut_short_by_a_crash_is_shown_and_sent_again(game, path, service, wait):
    book = subscribe(game, path, service, ["runner"])
    book.claim("runner", book.due()["runner"])
    assert (book.failed(), book.due()) == ([], {})
    wait(hours=1)
    assert book.failed() == ["The Runner"]
    send_due(game, path)
    assert (book.failed(), book.due(), service.seats()) == ([], {}, ["runner"])


def test_a_failed_notice_is_tried_again_where_it_failed_until_it_goes(game, path, service, wait):
    with running_service() as sound:
        Notices(game, path).set("runner", f"{sound.address('runner')}\n{service.address('runner')}", True)
        for status, minutes, tries in ((500, 0, 1), (500, 0, 1), (500, 1, 2), (200, 10, 3), (200, 9999, 3)):
            service.status = status
            wait(minutes=minutes)
            send_due(game, path)
            assert (len(sound.got), len(service.got)) == (1, tries)
    assert not Notices(game, path).failed()


def test_a_failed_notice_is_given_up_after_six_tries_or_once_the_seat_has_ordered(game, path, service, wait):
    subscribe(game, path, service)
    service.status = 500
    for _ in range(8):
        send_due(game, path)
        SeatAccess(game, "runner").submit("north")
        wait(days=1)
    assert service.seats() == ["runner", *["squadron"] * 6]


def test_orders_given_one_at_a_time_are_one_turn_for_notices_and_the_clock(path, service, wait):
    with begin(path, "warplan-mediterranean", seed="test") as game:
        subscribe(game, path, service, ["axis", "allies"])
        clock.write(game.store, first := clock.every_turn(1200))
        for order in ("build landing-craft", "end"):
            send_due(game, path)
            assert (service.seats(), clock.read(game.store)) == (["axis"], first)
            wait(minutes=5)
            SeatAccess(game, "axis").submit(order)
        send_due(game, path)
        assert service.seats() == ["allies", "axis"]
        assert clock.read(game.store).deadline == first.deadline + timedelta(minutes=10)


def test_addresses_are_beside_the_file_and_in_no_copy_of_it(game, path, service, site, web):
    book = subscribe(game, path, service)
    copies = [
        backups.keep(game, path, "saved").path.read_bytes(),
        web.post(site.host_url("campaigns", "game", "download")).content,
    ]
    assert [PASSWORD.encode() in data for data in (book.path.read_bytes(), *copies)] == [True, False, False]
    assert sys.platform == "win32" or book.path.stat().st_mode & 0o077 == 0
    for seat in ("runner", "squadron"):
        web.post(site.host_url("campaigns", "game", "notices"), data={"seat": seat, "do": "stop"})
    assert PASSWORD.encode() not in book.path.read_bytes()
    assert not book.due()


def test_a_new_campaign_does_not_inherit_a_namesakes_addresses(path, service):
    with begin(path) as old:
        subscribe(old, path, service)
    path.unlink()
    with begin(path) as new:
        assert not Notices(new, path).due()


def test_a_host_who_plays_cannot_quietly_take_anothers_notices(path, service):
    with begin(path, host_plays="runner") as game:
        subscribe(game, path, service)
        changes = [text for text in told(game, "squadron") if "notices" in text]
    assert changes == ["The host changed where the notices for The Squadron go."]


def test_a_bad_address_is_refused_without_being_repeated(game, service, site, web, log):
    form = {
        "seat": "runner",
        "addresses": f"{service.address('runner')}\nnonsense {PASSWORD}",
        "do": "save",
    } | OURS
    reply = web.post(site.host_url("campaigns", "game", "notices"), data=form)
    assert "Line 2 is not an address" in reply.text
    assert PASSWORD not in reply.text + log.getvalue()
    assert not site.folder.open("game").notices.standings()


def test_without_apprise_the_host_is_told_what_to_install(game, path, service, site, web, monkeypatch):
    book, address = subscribe(game, path, service), site.host_url("campaigns", "game", "notices")
    for module in ("apprise", "apprise.plugins"):
        monkeypatch.setitem(sys.modules, module, None)
    form = {"seat": "runner", "addresses": service.address("runner"), "do": "save"} | OURS
    assert all(".[notices]" in reply.text for reply in (web.get(address), web.post(address, data=form)))
    book.tell("runner")
    assert book.standings()["runner"].failure == notice_addresses.MISSING


def test_a_slow_test_is_answered_at_once_and_sent_once_however_often_it_is_asked_for(
    game, service, site, web, monkeypatch
):
    monkeypatch.setattr(notices_page, "SECONDS_TO_WAIT", 0.01)
    address = site.host_url("campaigns", "game", "notices")
    form = {"seat": "runner", "addresses": service.address("runner"), "do": "test"} | OURS
    service.open.clear()
    for _ in range(3):
        page = web.post(address, data=form).text
        assert "still on its way" in page
        assert "The test was sent" not in page
    service.open.set()
    eventually(lambda: "The test was sent" in web.get(address, params={"tested": "runner"}).text)
    assert service.seats() == ["runner"]


def test_slow_services_do_not_fail_a_healthy_one(service):
    # More than Python's default pool of threads holds.
    slow = [service.address(f"seat{number}") for number in range(min(32, os.cpu_count() + 4) + 2)]
    service.open.clear()
    threads = [threading.Thread(target=send_mail.send, args=([each], "Slow", True)) for each in slow]
    for thread in threads:
        thread.start()
    eventually(lambda: len(service.got) == len(slow))
    with running_service() as sound:
        assert send_mail.send([sound.address("runner")], "Quick", True) == {}
    service.open.set()
    for thread in threads:
        thread.join()


def test_a_service_that_never_answers_is_a_failure(service, monkeypatch):
    monkeypatch.setattr(send_mail, "SECONDS_TO_SEND", 0.2)
    service.open.clear()
    assert list(send_mail.send([service.address("runner")], "Slow", True)) == [service.address("runner")]


@pytest.mark.parametrize("options", ["optional=yes", "OPTIONAL=1&retry=5&wait=0"])
def test_no_option_hides_a_failure_or_repeats_a_send(service, options):
    service.status = 500
    [failure] = send_mail.send([f"{service.address('runner')}&{options}"], "Test", True).values()
    assert "error=500" in failure
    assert len(service.got) == 1


@pytest.fixture
def no_sender(monkeypatch):
    """A refused address must be refused before Apprise makes anything of it."""
    monkeypatch.setattr("apprise.Apprise.instantiate", lambda *_, **__: pytest.fail("It reached Apprise."))


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        *((f"{name}://", f"is for {name}://") for name in ("syslog", "dbus", "gnome", "macosx", "windows")),
        ("SysLog://", "is for syslog://"),
        *((f"{name}://127.0.0.1/a", f"is for {name}://") for name in ("rsyslog", "mqtt", "ipp", "hassio")),
        ("discord://1234567890/abcdefghij?template=notes.txt", "“template”"),
        ("discord://1234567890/abcdefghij?tts=no;%54emplate=notes.txt", "“template”"),
        ("https://discord.com/api/webhooks/1234567890/abcdefghij?template=notes.txt", "“template”"),
        ("mailto://ann:secret@127.0.0.1?pgppub=key.asc", "“pgppub”"),
        ("ntfy://127.0.0.1/club?attach=notes.txt", "“attach”"),
        ("json://127.0.0.1/club?method=DELETE", "“method”"),
        ("json://127.0.0.1/club?+Host=other", "“+host”"),
        ("json://127.0.0.1/club?:message=other", "“:message”"),
    ],
)
def test_an_address_that_does_more_than_send_a_message_is_refused(game, path, no_sender, address, cause):
    if sys.platform == "win32" and address.lower() == "syslog://":
        # Windows has no system log, so Apprise does not know it there.
        cause = "is not an address"
    with pytest.raises(FlagplotError, match="Line 1") as refusal:
        Notices(game, path).set("runner", address)
    assert cause in str(refusal.value)
    # One that an earlier release stored is not sent to either.
    assert cause in send_mail.send([address], "Test")[address]


@pytest.mark.parametrize(
    "address",
    [
        "mailtos://name:password@example.org?to=friend@example.org&smtp=mail.example.org&from=a@example.org",
        "https://discord.com/api/webhooks/1234567890/abcdefghij",
        "ntfys://your-topic?priority=high",
        "tgram://123456789:abcdefg_hijklmnop/123",
        "https://hooks.slack.com/services/T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ",
        "pover://user@token",
        "matrixs://ann:secret@example.org/#club",
    ],
)
def test_the_usual_services_are_allowed(address):
    assert send_mail.service_for(address).service_name


@pytest.mark.parametrize(
    "address",
    [
        "json://127.0.0.1/club",
        "form://LocalHost:8080/club",
        "xml://[::1]/club",
        "ntfy://192.168.1.9/club",
        "gotify://printer.local/token",
        "mailto://ann:secret@example.org?smtp=10.0.0.9",
    ],
)
def test_an_address_on_the_hosts_own_network_needs_the_hosts_word(game, path, no_sender, address):
    with pytest.raises(FlagplotError, match="Line 1 leads to this computer or its own network"):
        Notices(game, path).set("runner", address)


def test_a_name_that_leads_to_the_hosts_own_network_is_sent_nothing_until_the_host_allows_it(
    game, service, site, web, monkeypatch
):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *more: look_up("127.0.0.1", *more))
    monkeypatch.setenv("no_proxy", "*")
    page = site.host_url("campaigns", "game", "notices")
    address = service.address("runner").replace("127.0.0.1", "club.test")
    form = {"seat": "runner", "addresses": address, "do": "test"}
    assert ("leads to this computer" in web.post(page, data=form).text, service.got) == (True, [])
    assert "The test was sent" in web.post(page, data=form | OURS).text
    assert "leads to this computer" in web.post(page, data=form).text
    assert service.seats() == ["runner"]


def test_a_local_address_that_the_first_release_stored_is_still_sent_to(game, path, service):
    book = subscribe(game, path, service, ["runner"])
    with closing(sqlite3.connect(book.path)) as db:
        db.execute("DROP TABLE public_only")
    send_due(game, path)
    assert service.seats() == ["runner"]
