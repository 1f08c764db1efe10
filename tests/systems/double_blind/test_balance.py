"""The shipped scenarios, played on seeds that they were not tuned on. `-s` prints the manual's figures."""

import pytest

from flagplot.files import load_scenario
from flagplot.kernel import play_out
from tests.systems.double_blind.lazy import AllTo, RaidAndRun, StraightThere

pytestmark = pytest.mark.long
BISMARCK, MIDWAY = "bismarck-1941", "midway-1942"
LAZY = {
    "straight there": (BISMARCK, "germany", lambda world: StraightThere(world, "Convoy Routes")),
    "by the Faroes": (BISMARCK, "germany", lambda world: StraightThere(world, "64N 8W, 61N 17W, 57.5N 25W")),
    "all to the convoy routes": (BISMARCK, "britain", lambda world: AllTo(world, "Convoy Routes")),
    "raid and run": (MIDWAY, "japan", lambda world: RaidAndRun()),
    "all Japan to Midway": (MIDWAY, "japan", lambda world: AllTo(world, "Midway Waters")),
    "all America to Midway": (MIDWAY, "united-states", lambda world: AllTo(world, "Midway Waters")),
}


def share(system, side, games, bot=None):
    seed = "hood" if "Bismarck" in system.scenario.title else "atoll"
    played = (play_out(system, f"{seed}/{number}", {side: bot} if bot else {}) for number in range(games))
    wins = sum(game.outcome.winners == (side,) for game in played)
    print(
        f"\n{system.scenario.title}: {side}, {type(bot).__name__ if bot else 'standard'}, {wins} of {games}"
    )
    return wins / games


@pytest.mark.parametrize(("scenario", "side"), [(BISMARCK, "germany"), (MIDWAY, "japan")])
def test_either_side_can_win_between_standard_bots(scenario, side):
    assert 0.35 <= share(load_scenario(scenario), side, 100) <= 0.65


@pytest.mark.parametrize("plan", LAZY)
def test_a_lazy_plan_loses_more_often_than_not(plan):
    scenario, side, bot = LAZY[plan]
    system = load_scenario(scenario)
    assert share(system, side, 30, bot(system.world)) < 0.5


def test_the_expert_wins_seven_games_in_ten_at_the_bismarck():
    system = load_scenario(BISMARCK)
    assert sum(share(system, side, 40, system.expert()) for side in system.sides()) / 2 >= 0.7
