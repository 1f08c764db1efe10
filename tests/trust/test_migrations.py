"""Old files open in a newer Flagplot, and under newer rules."""

import hashlib
import json

import msgspec
import pytest
from blockade import Blockade, Run, Sight

from flagplot.campaign import Campaign, CampaignFileError, SeatAccess, autoplay, rewind, verify
from flagplot.campaign.errors import RuleFault
from flagplot.campaign.hosting import backups, restore
from flagplot.campaign.storage.journal import CHECKPOINT_EVERY
from flagplot.campaign.storage.records import Position
from flagplot.campaign.storage.schema import MIGRATIONS
from flagplot.kernel import registry
from tests.trust.club import begin, contents, play_nights, tamper, terminal, told

NEXT_FORMAT = ("CREATE TABLE signals (flag TEXT)", "INSERT INTO signals SELECT 'from ' || seat FROM hearings")


@pytest.fixture
def add_format():
    released = len(MIGRATIONS)
    yield MIGRATIONS.append
    del MIGRATIONS[released:]


def test_the_released_format_never_changes():
    statements = " ".join(" ".join(MIGRATIONS[0]).split())
    assert hashlib.sha256(statements.encode()).hexdigest()[:16] == "05c577eb1dfd7def"


def test_an_old_file_and_its_old_backup_come_through_every_later_format(game, path, add_format):
    play_nights(game, 2)
    snapshot, before, released = backups.keep(game, path, "saved"), contents(game), len(MIGRATIONS)
    add_format(NEXT_FORMAT)
    add_format(["ALTER TABLE signals ADD COLUMN hoisted INTEGER"])
    with Campaign.open(path) as migrated:
        after = contents(migrated)
        assert migrated.store.one("PRAGMA user_version") == released + 2
        assert after.pop("signals")
        assert after == before
        play_nights(migrated, 1)
        restore.restore(migrated, path, snapshot, "Back again")
    with Campaign.open(path) as again:
        assert verify(again).entries == 6


def test_a_migration_that_fails_leaves_the_file_as_it_was(game, path, add_format):
    before = path.read_bytes()
    add_format([*NEXT_FORMAT, "INSERT INTO nowhere VALUES (1)"])
    with pytest.raises(CampaignFileError):
        Campaign.open(path)
    assert path.read_bytes() == before


def test_a_file_from_before_a_field_was_added_plays_on_and_verifies(path, monkeypatch):
    def without_resigned(position, parts=Position.parts):
        play = json.loads(parts(position)["play"])
        del play["resigned"]
        return parts(position) | {"play": json.dumps(play).encode()}

    with monkeypatch.context() as older:
        older.setattr(Position, "parts", without_resigned)
        begin(path).close()
    with Campaign.open(path) as later:
        play_nights(later, CHECKPOINT_EVERY // 2)
        SeatAccess(later, "runner").resign()
    with Campaign.open(path) as again:
        assert (again.play.resigned, verify(again).entries) == (["runner"], CHECKPOINT_EVERY + 2)


def test_a_newer_file_is_refused_untouched_naming_both_formats(game, path):
    tamper(path, *NEXT_FORMAT, "PRAGMA user_version = 7")
    before, done = path.read_bytes(), terminal("autoplay", path)
    assert f"is in format 7, and this Flagplot reads up to format {len(MIGRATIONS)}" in done.stderr
    assert (done.returncode, path.read_bytes()) == (1, before)


def test_a_viewers_statistics_and_page_size_do_no_harm(game, path):
    play_nights(game, 1)
    tamper(path, "ANALYZE", "PRAGMA page_size = 1024", "VACUUM")
    with Campaign.open(path) as tuned:
        assert verify(tuned).entries == 3


class LaterRun(Run):
    storms: int
    pilots: int


class LaterSight(Sight, kw_only=True):
    pilots: int


class Later(Blockade):
    """Two versions on: its state, its views and its scenario have all changed."""

    version, State, View = 3, LaterRun, LaterSight

    @classmethod
    def upgrade(cls, version, scenario, state):
        if version == 1:
            state["storms"] = 2
            scenario["house"]["gunboats"] = 3
        else:
            state["pilots"] = state["storms"] + 1

    def view(self, state, seat):
        return LaterSight(**msgspec.structs.asdict(super().view(state, seat)), pilots=state.pilots)


@pytest.fixture
def install(monkeypatch):
    return lambda kind: monkeypatch.setattr(registry, "system_named", lambda name: kind)


def test_newer_rules_upgrade_at_the_first_act_and_the_past_stands(game, path, install):
    play_nights(game, 2)
    SeatAccess(game, "squadron").submit("north 6")
    past = contents(game)["journal"]
    install(Later)
    with Campaign.open(path) as later:
        runner = SeatAccess(later, "runner")
        assert runner.panels()
        assert contents(later)["journal"] == past
        runner.submit("north")
        assert contents(later)["journal"][: len(past)] == past
        assert json.loads(bytes(runner.briefing().view))["pilots"] == 3
        assert "pilots" not in json.loads(bytes(runner.briefing(at=3).view))
        assert sum("now uses version 3" in text for text in told(later, "runner")) == 1
        # Six gunboats were sealed, and the upgraded scenario has three.
        assert "These orders no longer stand." in told(later, "squadron")
        rewind(later, 3, "To before the upgrade")
        assert autoplay(later, entries=5) == 5
        assert later.play.version == 3
        verify(later)
    install(Blockade)
    with Campaign.open(path) as older:
        assert SeatAccess(older, "runner").panels()
        with pytest.raises(CampaignFileError, match=r"version 3 .* version 1 is installed"):
            play_nights(older, 1)


def test_an_upgrade_with_a_bug_commits_nothing(game, path, install):
    install(type("Botched", (Later,), {"upgrade": classmethod(lambda *_: None)}))
    before = contents(game)
    with Campaign.open(path) as botched, pytest.raises(RuleFault):
        play_nights(botched, 1)
    assert contents(game) == before


def test_the_documented_audit_needs_nothing_of_flagplot(game, path, request, capsys, monkeypatch):
    play_nights(game, 20)
    rewind(game, 5, "Again", new_dice=True)
    play_nights(game, 5)
    manual = (request.config.rootpath / "docs" / "file-format.md").read_text(encoding="utf-8")
    script = manual.partition("```python\n")[2].partition("```")[0]
    monkeypatch.setattr("sys.argv", ["audit.py", str(path)])
    exec(script, {})
    audit = verify(game)
    assert capsys.readouterr().out.split() == [str(audit.rolls["referee"]), "rolls", audit.last_hash]
    tamper(path, "UPDATE secrets SET secret = 'loaded' WHERE number = 1")
    with pytest.raises(AssertionError):
        exec(script, {})
