import pytest

import flagplot
from flagplot.campaign import Campaign, SeatAccess, autoplay, verify
from flagplot.files import load_scenario
from flagplot.files.scenarios.catalogue import shipped_scenarios
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.game import play_out
from tests.analysis import bots

QUICK = {
    "blockade": {},
    "close-action": {},
    "pax-victoria-duel": {"turns": 2},
    "warplan-mediterranean": {"turns": 3},
}
EVERY = [pytest.param(each.name, {}, marks=pytest.mark.long) for each in shipped_scenarios()]


@pytest.mark.parametrize(("scenario", "settings"), [*QUICK.items(), ("1898", {}), *EVERY])
def test_a_saved_game_ends_as_it_did_in_the_study_and_verifies(tmp_path, scenario, settings):
    system = load_scenario(scenario, settings)
    side = next(iter(system.sides()))
    flagplot.save_game(tmp_path / "game", scenario, 3, seed="s", settings=settings, bots={side: "random"})
    with Campaign.open(tmp_path / "game") as campaign:
        assert campaign.play.outcome == play_out(system, "s/3", {side: RandomBot()}).outcome
        assert set(verify(campaign).rolls) == {"simulated"}
        assert any("the random bot" in each.event.text for each in SeatAccess(campaign, "umpire").log())


def test_a_crashed_game_is_saved_as_far_as_it_got_and_plays_on(command):
    crash = flagplot.simulate("blockade", 30, seed="s", bots={"runner": bots.Faulty}, workers=0).crashes[0]
    bot = f"runner={bots.named(bots.Faulty)}"
    ran = command("save-game", "game", "blockade", "--seed", "s", "--game", crash.game, "--bot", bot)
    assert "too much cotton" in ran.out
    with Campaign.open("game") as campaign:
        assert not campaign.play.outcome
        autoplay(campaign)
        assert verify(campaign).rolls["referee"]


def test_a_games_own_seed_is_not_silently_taken_for_the_studys(command):
    assert "again with --seed s." in command("save-game", "a", "blockade", "--seed", "s/3", "--game", 3).out
    assert "again" not in command("save-game", "b", "blockade", "--seed", "s", "--game", 3).out


def test_a_saved_game_overwrites_nothing(command):
    arguments = ("save-game", "game", "blockade", "--seed", "s", "--game", 1)
    assert command(*arguments).status == 0
    assert command("status", "game", "--json").json["finished"]
    assert "never overwritten" in command(*arguments).err
