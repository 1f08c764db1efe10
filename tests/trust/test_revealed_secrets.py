"""A secret that players have been shown never rolls again, by any road."""

import shutil
from pathlib import Path

import pytest

from flagplot.campaign import Campaign, CampaignFileError, SeatAccess, autoplay, rewind, verify
from flagplot.campaign.engine.correction import correct
from flagplot.campaign.hosting import backups, restore
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.campaign.storage import revealed
from flagplot.kernel import Refusal
from tests.trust.club import begin, play_nights, told

SHORT = {"nights": "3"}
# Release 0.1.0 ended this game, restored a backup, restored another, and then played a night.
REUSED = Path(__file__).parent / "reused-secret.flagplot"
either_dice = pytest.mark.parametrize("seed", [None, "practice"])


def finish(campaign, shown):
    """Play to the end, check that no new roll came from a secret in `shown`, and add those now shown."""
    start = len(campaign.journal)
    autoplay(campaign)
    secrets = campaign.secrets()
    used = {secrets[entry.secret] for _, entry in campaign.journal.entries(start + 1) if entry.rolls}
    assert used
    assert not used & shown
    shown.update(SeatAccess(campaign, "runner").dice_secrets()[1])
    verify(campaign)


@either_dice
@pytest.mark.parametrize("listed", [True, False])
def test_restores_one_after_another_never_bring_back_a_secret(path, seed, listed):
    shown = set()
    with begin(path, settings=SHORT, seed=seed) as game:
        first = backups.keep(game, path, "saved")
        play_nights(game, 1)
        second = backups.keep(game, path, "saved")
        finish(game, shown)
        for snapshots in ([first, second], [second], [second, first, first]):
            for snapshot in snapshots:
                if not listed:
                    (path.parent / revealed.LIST).unlink(missing_ok=True)
                restore.restore(game, path, snapshot, "Again")
            finish(game, shown)


@either_dice
def test_a_rescue_of_a_file_that_is_gone_takes_new_dice(path, seed):
    shown = set()
    with begin(path, settings=SHORT, seed=seed) as game:
        snapshot = backups.keep(game, path, "saved")
        finish(game, shown)
    path.unlink()
    restore.rescue(path, snapshot, "Lost")
    with Campaign.open(path) as game:
        finish(game, shown)


@pytest.mark.parametrize("road", ["beside", "over", "among the backups"])
def test_an_old_copy_that_is_played_on_takes_new_dice(path, road):
    shown = set()
    with begin(path, settings=SHORT) as game:
        copy = backups.keep(game, path, "saved").path
        finish(game, shown)
    if road != "among the backups":
        copy = shutil.copyfile(copy, path if road == "over" else path.with_stem("copy"))
    with Campaign.open(copy) as game:
        finish(game, shown)
        assert any("has been revealed, so the dice are new" in text for text in told(game, "runner"))


@either_dice
def test_an_old_copy_uploaded_as_a_new_campaign_takes_new_dice(site, web, tmp_path_factory, seed):
    shown, elsewhere = set(), tmp_path_factory.mktemp("elsewhere") / "game.flagplot"
    with begin(elsewhere, settings=SHORT, seed=seed) as game:
        data = backups.keep(game, elsewhere, "saved").path.read_bytes()
        finish(game, shown)
    web.post(site.host_url("upload"), files={"campaign": ("game.flagplot", data)})
    finish(site.folder.open("game").campaign, shown)


def test_a_game_takes_new_dice_once_a_deputys_finished_copy_is_uploaded(path, site, web, tmp_path_factory):
    shown, elsewhere = set(), tmp_path_factory.mktemp("elsewhere") / "copy.flagplot"
    with begin(path, settings=SHORT) as game:
        game.store.save_as(elsewhere)
        with Campaign.open(elsewhere) as deputy:
            finish(deputy, shown)
        files = {"campaign": ("copy.flagplot", elsewhere.read_bytes())}
        web.post(site.host_url("campaigns", "game", "upload"), files=files)
        finish(game, shown)


def test_rewinds_and_corrections_after_the_end_take_new_dice_and_overrides_are_refused(path):
    shown = set()
    with begin(path, settings=SHORT) as game:
        finish(game, shown)
        end = len(game.journal)
        rewind(game, 1, "Again")
        finish(game, shown)
        rewind(game, end, "The first ending")
        with pytest.raises(Refusal, match="Rewind it first"):
            UmpireAccess(game).override("award", {"side": "runner", "points": 3}, "Late", ["everyone"])
        correct(game, 2, [{"channel": "south"}], "Misheard")
        rewind(game, 1, "Once more")
        finish(game, shown)


def test_verify_fails_a_campaign_that_rolled_with_its_own_revealed_secret(path, monkeypatch):
    with begin(path, settings=SHORT) as game:
        autoplay(game)
        monkeypatch.setattr(Campaign, "secret_is_revealed", lambda self: False)
        rewind(game, 1, "Again")
        verify(game)
        play_nights(game, 1)
        with pytest.raises(
            CampaignFileError, match=f"from entry {len(game.journal)}, .* already been revealed"
        ):
            verify(game)


def test_a_file_that_the_first_release_left_with_a_revealed_secret_fails_verify_but_is_not_lost(path):
    with Campaign.open(shutil.copyfile(REUSED, path)) as game:
        with pytest.raises(CampaignFileError, match="already been revealed"):
            verify(game)
        assert backups.keep(game, path, "saved").path.exists()
        play_nights(game, 1)
        assert game.journal.entry(len(game.journal)).secret == 1


def test_a_note_that_another_journal_is_clear_does_not_hide_a_revealed_secret(path):
    with Campaign.open(shutil.copyfile(REUSED, path)) as game:
        game.store.put_record("searched", revealed.Searched(len(game.journal), "another journal's hash"))
        play_nights(game, 1)
        assert game.journal.entry(len(game.journal)).secret == 1


def test_a_rewound_campaign_searches_each_entry_for_a_revealed_secret_only_once(path):
    with begin(path, settings=SHORT) as game:
        rewind(game, 1, "Again")
        play_nights(game, 1)
        assert game.store.get_record("searched", revealed.Searched).entry == len(game.journal) - 1
