from contextlib import closing

import pytest

from flagplot.analysis import bench
from flagplot.analysis.comparison import Sweep
from flagplot.analysis.simulation import Simulation
from flagplot.files.scenarios.copying import copy_scenario
from flagplot.kernel import FlagplotError
from tests.analysis import bots


@pytest.fixture
def shop():
    with closing(bench.Bench()) as shop:
        yield shop


def test_one_study_is_played_at_a_time_and_a_repeated_request_begins_no_other(shop):
    job = shop.start(Simulation("blockade", bench.MOST_GAMES), "once")
    assert shop.start(Simulation("blockade", bench.MOST_GAMES), "once") is job
    with pytest.raises(FlagplotError, match="Another study"):
        shop.start(Simulation("blockade", 1), "twice")


def test_a_study_stops_at_the_time_limit(shop, monkeypatch):
    monkeypatch.setattr(bench, "STUDY_MINUTES", 0)
    job = shop.start(Simulation("blockade", bench.MOST_GAMES), "")
    job.thread.join()
    assert "stopped early" in job.page.html()


def test_every_way_of_a_sweep_counts_towards_the_limit(shop):
    with pytest.raises(FlagplotError, match="27,000 games in all"):
        shop.start(Sweep(Simulation("blockade", 3000), {"hull": None}), "")


def test_odds_that_take_too_long_are_given_up_and_the_next_are_answered(shop, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bench, "ODDS_SECONDS", 0)
        with pytest.raises(FlagplotError, match="takes more than"):
            shop.odds("blockade-chase", {}, (), "blockade")
    assert shop.odds("blockade-chase", {}, (), "blockade").document["outcomes"]["through"] == "1/2"
    with pytest.raises(FlagplotError, match="441 fights"):
        shop.odds("blockade-chase", {}, ["gunboats", "nights=1..21"], "blockade")


def test_what_comes_from_a_page_names_no_file_and_runs_no_code(tmp_path):
    copy_scenario("blockade", tmp_path)
    with pytest.raises(FlagplotError, match="No scenario is called"):
        Simulation(str(tmp_path), 1, trusted=False)
    with pytest.raises(FlagplotError, match="no bot called"):
        Simulation("blockade", 1, bots={"runner": bots.named(bots.North)}, trusted=False)
