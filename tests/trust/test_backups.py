import os
import sys
import threading
import zlib
from datetime import UTC, datetime, timedelta

import pytest

from flagplot.campaign import Campaign, SeatAccess, autoplay, verify
from flagplot.campaign.errors import Stale
from flagplot.campaign.hosting import backups, clock
from flagplot.campaign.seats import links
from flagplot.campaign.storage.journal import chain
from flagplot.campaign.storage.store import Damaged, rollback_journal
from flagplot.kernel import Mistake
from tests.trust.club import begin, contents, eventually, key_for, link, play_nights, tamper, told

RESTORED = "The host restored the campaign from a backup. Reason: “A muddle”."


def kinds(path):
    return [each.kind for each in backups.snapshots(path)]


def restore(web, site, snapshot, **more):
    form = {"snapshot": snapshot.path.stem, "reason": "A muddle", **more}
    return web.post(site.host_url("campaigns", "game", "restore"), data=form)


def upload(web, address, data, name="game.flagplot"):
    return web.post(address, files={"campaign": (name, data)})


def copy_of(campaign, folder):
    campaign.store.save_as(copy := folder / "copy")
    return copy


def test_the_server_makes_a_snapshot_that_opens(game, path, background):
    play_nights(game, 2)
    background.start()
    [snapshot] = eventually(lambda: backups.snapshots(path))
    assert snapshot.path.parent == path.parent / "backups" / "game"
    with Campaign.open(snapshot.path) as copy:
        assert verify(copy).last_hash == game.journal.tip().hash


def test_a_snapshot_is_due_only_after_a_change_and_five_minutes(game, path, monkeypatch):
    assert backups.is_due(path)
    backups.take(path)
    now = clock.now()
    assert not backups.is_due(path)
    monkeypatch.setattr(clock, "now", lambda: now + timedelta(minutes=6))
    os.utime(path, (0, now.timestamp() - 10))
    assert not backups.is_due(path)
    os.utime(path, (0, now.timestamp() + 10))
    assert backups.is_due(path)


def test_rotation_keeps_recent_hourly_daily_and_weekly_snapshots_and_no_others_files(game, path, monkeypatch):
    saved = backups.keep(game, path, "saved")
    (own := backups.folder_of(path) / "mine.flagplot").write_text("the host's own")
    evening = datetime(2027, 3, 31, 20, tzinfo=UTC)
    earlier = [evening - timedelta(days=days) for days in range(100, 0, -1)]
    for at in [*earlier, *(evening + timedelta(minutes=5 * step) for step in range(35))]:
        name = f"{at:%Y-%m-%d %H.%M.%S.%f} automatic {game.journal.identity}.flagplot"
        (backups.folder_of(path) / name).touch()
    (namesake := backups.folder_of(path) / "2020-01-01 00.00.00.000000 automatic 0ther.flagplot").touch()
    monkeypatch.setattr(clock, "now", lambda: evening + timedelta(minutes=175))
    backups.take(path)
    kept = [f"{each.at:%d %b %H:%M}" for each in backups.snapshots(path) if each.at > earlier[0]]
    assert [each for each in kept if each != f"{saved.at:%d %b %H:%M}"] == [
        *(f"31 Mar 22:{minute}" for minute in (55, 50, 45, 40, 35, 30)),
        *("31 Mar 21:55", "31 Mar 20:55"),
        *(f"{day} Mar 20:00" for day in (30, 29, 28, 27, 26, 25)),
        *(f"{sunday} 20:00" for sunday in ("21 Mar", "14 Mar", "07 Mar", "28 Feb", "21 Feb", "14 Feb")),
    ]
    assert all(each.exists() for each in (saved.path, own, namesake))


def test_a_damaged_file_displaces_no_snapshot_and_the_host_is_told(game, path, site, web, background):
    play_nights(game, 20)
    tamper(path, "UPDATE journal SET body = replace(body, 'north', 'south') WHERE entry = 2")
    with pytest.raises(Damaged):
        backups.take(path)
    background.start()
    eventually(lambda: "The last backup failed. game.flagplot is damaged" in web.get(site.host_url()).text)
    assert not backups.snapshots(path)


def test_downloads_made_during_play_are_whole(game, site, web, tmp_path):
    playing = threading.Thread(target=play_nights, args=(game, 25))
    addresses = [site.host_url("campaigns", "game", "download"), f"{link(game, 'umpire')}/download"]
    playing.start()
    copies = [web.post(address) for address in addresses * 4]
    playing.join()
    for number, reply in enumerate(copies):
        assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''game.flagplot"
        (copy := tmp_path / str(number)).write_bytes(reply.content)
        with Campaign.open(copy) as campaign:
            audit = verify(campaign)
        assert game.store.one("SELECT entry FROM journal WHERE hash = ?", audit.last_hash) == audit.entries
    assert len(game.journal) == 51


def test_a_host_who_plays_downloads_and_restores_in_the_open(path, site, web):
    with begin(path, host_plays="runner") as game:
        snapshot = backups.keep(game, path, "saved")
        for form in ({}, {"snapshot": snapshot.path.stem}):
            assert web.post(site.host_url("campaigns", "game", "download"), data=form).status_code == 200
        assert sum("The host downloaded a copy" in text for text in told(game, "squadron")) == 2
        assert web.post(f"{link(game, 'runner')}/download").status_code == 403
        restore(web, site, snapshot)
        restore(web, site, snapshot)
        notice = SeatAccess(game, "squadron").log()[-1].event
        assert notice.text.startswith(RESTORED)
        assert [line.split()[5] for line in notice.lines] == ["downloaded", "downloaded", "restored"]


def test_a_restore_keeps_what_it_replaces_and_all_that_stands_outside_the_journal(game, path, site, web):
    lost_phone = links.reissue(game, "runner")
    play_nights(game, 1)
    snapshot, stale_turn = backups.keep(game, path, "saved"), game.play.turn_of("runner")
    play_nights(game, 3)
    new_phone = links.reissue(game, "runner")
    runner = SeatAccess(game, "runner")
    runner.messages.send(["squadron"], "Good hunting")
    runner.messages.keep_notes("Try the Swash")
    clock.write(game.store, clock.every_turn(600, forfeit=True))
    before = contents(game)

    assert "has been restored" in restore(web, site, snapshot).text
    # This connection was open throughout, as a terminal's might be.
    assert game.play.dates["runner"] == "Night 2"
    assert told(game, "squadron")[-1] == f"{RESTORED} The dice stay the same."
    assert web.get(f"/play/game/{lost_phone}").status_code == 404
    assert web.get(f"/play/game/{new_phone}").status_code == 200
    assert [each.text for each in runner.messages.page()] == ["Good hunting"]
    assert runner.messages.notes() == "Try the Swash"
    assert clock.read(game.store).left == 600
    with pytest.raises(Stale):
        runner.submit("south", turn=stale_turn)
    play_nights(game, 1)
    verify(game)
    replaced = backups.snapshots(path)[0]
    with Campaign.open(replaced.path) as kept:
        assert (replaced.kind, contents(kept)) == ("replaced", before)
    restore(web, site, replaced)
    assert game.play.dates["runner"] == "Night 5"


def test_a_restore_sent_twice_is_done_once(game, path, site, web):
    snapshot = backups.keep(game, path, "saved")
    restore(web, site, snapshot, seen="a")
    play_nights(game, 1)
    restore(web, site, snapshot, seen="a")
    assert (game.play.dates["runner"], kinds(path)) == ("Night 2", ["replaced", "saved"])


def test_a_restore_after_the_secret_is_revealed_has_new_dice(path, site, web):
    with begin(path, settings={"nights": "2"}) as game:
        snapshot = backups.keep(game, path, "saved")
        autoplay(game)
        [revealed] = game.secrets()
        restore(web, site, snapshot)
        assert game.secrets()[-1] != revealed
        autoplay(game)
        verify(game)


def test_a_restore_that_cannot_keep_what_it_replaces_changes_nothing(game, path, site, web, monkeypatch):
    snapshot = backups.keep(game, path, "saved")
    play_nights(game, 1)
    before = contents(game)

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(backups, "_new", full)
    assert "No space left" in restore(web, site, snapshot).text
    assert contents(game) == before


def test_a_damaged_snapshot_or_another_campaigns_is_not_restored(game, path, site, web, tmp_path):
    damaged = backups.keep(game, path, "saved")
    tamper(damaged.path, "UPDATE secrets SET secret = 'x'")
    with begin(tmp_path / "other") as other:
        namesake = backups.keep(other, path, "saved")
    before = contents(game)
    assert "damaged too" in restore(web, site, damaged).text
    assert "a different campaign" in restore(web, site, namesake).text
    reply = web.post(site.host_url("campaigns", "game", "download"), data={"snapshot": "../../game"})
    assert "no longer kept" in reply.text
    assert contents(game) == before


DAMAGE = {
    "an altered entry": lambda path: tamper(path, "UPDATE journal SET body = '{}' WHERE entry = 2"),
    "a ruined clock": lambda path: tamper(
        path, "DELETE FROM secrets", "INSERT INTO papers VALUES ('clock', '[')"
    ),
    "cut short": lambda path: os.truncate(path, 5000),
    "overwritten": lambda path: path.write_bytes(b"a letter to the editor" * 500),
    "emptied": lambda path: path.write_bytes(b""),
    "gone, but for its rollback journal": lambda path: path.rename(rollback_journal(path)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_restore_rescues_a_damaged_file_and_revives_no_link(damage, path, site, web):
    with begin(path) as game:
        revoked = links.reissue(game, "runner")
        play_nights(game, 1)
        snapshot = backups.keep(game, path, "saved")
        live = links.reissue(game, "runner")
    assert web.get(f"/play/game/{live}").status_code == 200
    if sys.platform == "win32":
        # Windows renames no open file. A running server lets go of it in half a second.
        site.folder.open("game").campaign.store.release()
    DAMAGE[damage](path)
    remains = path.read_bytes() if path.exists() else None
    assert site.host_url("campaigns", "game") in web.get(site.host_url()).text
    assert snapshot.path.stem in web.get(site.host_url("campaigns", "game")).text

    reply = restore(web, site, snapshot)
    readable = damage in ("an altered entry", "a ruined clock")
    assert ("No links could be saved" in reply.text) != readable
    assert web.get(f"/play/game/{revoked}").status_code == 404
    assert web.get(f"/play/game/{live}").status_code == (200 if readable else 404)
    with Campaign.open(path) as game:
        assert told(game, "runner")[-1].startswith(RESTORED)
        play_nights(game, 1)
        assert verify(game).entries == 6
    aside = [each.path.read_bytes() for each in backups.snapshots(path) if each.kind == "damaged"]
    assert aside == ([] if remains is None else [remains])


def test_a_file_from_a_newer_flagplot_is_not_taken_for_damaged(game, path, site, web):
    snapshot = backups.keep(game, path, "saved")
    tamper(path, "PRAGMA user_version = 99")
    assert "Install a newer Flagplot" in restore(web, site, snapshot).text
    assert kinds(path) == ["saved"]


@pytest.mark.parametrize(
    ("name", "kept_as"),
    [("game.flagplot", "game 2"), ("GAME", "GAME 2"), ("../../up.flagplot", "up"), ("nul", "Campaign nul")],
)
def test_an_upload_overwrites_nothing_and_brings_no_links(name, kept_as, game, site, web, tmp_path):
    key = key_for(game, "umpire")
    clock.write(game.store, clock.every_turn(600, forfeit=True))
    copy = copy_of(game, tmp_path)
    tamper(copy, "PRAGMA journal_mode = WAL")
    play_nights(game, 1)
    before = contents(game)
    assert "is now kept here" in upload(web, site.host_url("upload"), copy.read_bytes(), name).text
    assert set(site.folder.names()) == {"game", kept_as}
    assert contents(game) == before
    assert web.get(f"/play/{kept_as}/{key}").status_code == 404
    store = site.folder.open(kept_as).campaign.store
    assert (store.one("PRAGMA journal_mode"), clock.read(store).deadline) == ("delete", None)


def test_a_deputys_copy_joins_the_backups_and_can_be_restored(game, path, site, web, tmp_path):
    with Campaign.open(copy := copy_of(game, tmp_path)) as deputy:
        play_nights(deputy, 3)
    address = site.host_url("campaigns", "game", "upload")
    assert "Night 4" in upload(web, address, copy.read_bytes()).text
    assert len(game.journal) == 1
    restore(web, site, backups.snapshots(path)[0])
    assert game.play.dates["runner"] == "Night 4"
    begin(tmp_path / "other").close()
    assert "a different campaign" in upload(web, address, (tmp_path / "other").read_bytes()).text


def forged(old, new):
    """An edit of the first entry, with its hash made good."""

    def forge(path):
        with Campaign.open(path) as campaign:
            body = campaign.store.one("SELECT body FROM journal")
            assert old in body
            body = body.replace(old, new)
            campaign.store.rows("UPDATE journal SET body = ?, hash = ?", body, chain("", 1, body))

    return forge


def bomb(path):
    packer = zlib.compressobj(1)
    body = b"".join([*(packer.compress(b" " * 10**6) for _ in range(201)), packer.flush()])
    tamper(path, f"INSERT INTO checkpoints VALUES (1, x'{body.hex()}')")


BAD_UPLOADS = {
    "not a Flagplot campaign": lambda path: path.write_text("nation,class\n"),
    "damaged": lambda path: os.truncate(path, 9000),
    "format 99": "PRAGMA user_version = 99",
    "has been altered": "UPDATE journal SET body = replace(body, 'Cargo', 'Gold')",
    "does not match its hash": "UPDATE secrets SET secret = 'loaded'",
    "its tables are not": "CREATE TRIGGER t AFTER INSERT ON links BEGIN DELETE FROM journal; END",
    "not those of format 2": "CREATE VIEW v AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) "
    "SELECT i FROM n",
    "cannot be read": "INSERT INTO messages VALUES (1, 'null')",
    "no time zone": """INSERT INTO papers VALUES ('clock', '{"deadline": "2027-01-01T00:00:00"}')""",
    "far too big": bomb,
    "the roll for": forged('"weights":[]', f'"weights":[1,1,1,1,1,{2**300}]'),
    "do not fit together": forged('"rolls":[[', '"rolls":[[9'),
    "records are missing": forged('"dates":{"umpire"', '"dates":{"nobody"'),
}


@pytest.mark.parametrize("cause", BAD_UPLOADS)
def test_a_bad_upload_is_refused_with_its_cause_and_leaves_nothing(cause, game, site, web, tmp_path):
    copy, spoil = copy_of(game, tmp_path), BAD_UPLOADS[cause]
    tamper(copy, spoil) if isinstance(spoil, str) else spoil(copy)
    reply = upload(web, site.host_url("upload"), copy.read_bytes())
    assert (reply.status_code, cause in reply.text) == (400, True), reply.text
    assert sorted(each.name for each in tmp_path.iterdir()) == ["copy", "game.flagplot"]


def test_an_upload_with_a_scenario_that_would_not_load_is_refused(site, web, tmp_path, monkeypatch):
    with begin(tmp_path / "copy") as copy:
        kind = copy.ready().__class__
    monkeypatch.setattr(kind, "check", lambda self: [Mistake((), "No sea.")])
    assert "No sea." in upload(web, site.host_url("upload"), (tmp_path / "copy").read_bytes()).text
    assert not site.folder.names()
