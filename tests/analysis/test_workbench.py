from contextlib import closing

import pytest

from flagplot.analysis import workbench
from flagplot.analysis.comparison import Sweep
from flagplot.analysis.simulation import Simulation
from flagplot.files.scenarios.copying import copy_scenario
from flagplot.kernel import FlagplotError
from tests.analysis import bots


@pytest.fixture
def jobs():
    with closing(workbench.Workbench()) as jobs:
        yield jobs


def test_one_study_is_played_at_a_time_and_a_repeated_request_begins_no_other(jobs):
    job = jobs.start(Simulation("blockade", workbench.MOST_GAMES), "once")
    assert jobs.start(Simulation("blockade", workbench.MOST_GAMES), "once") is job
    with pytest.raises(FlagplotError, match="Another study"):
        jobs.start(Simulation("blockade", 1), "twice")


def test_a_study_stops_at_the_time_limit(jobs, monkeypatch):
    monkeypatch.setattr(workbench, "STUDY_MINUTES", 0)
    job = jobs.start(Simulation("blockade", workbench.MOST_GAMES), "")
    job.thread.join()
    assert "stopped early" in job.page.report()


def test_every_way_of_a_sweep_counts_towards_the_limit(jobs):
    with pytest.raises(FlagplotError, match="27,000 games in all"):
        jobs.start(Sweep(Simulation("blockade", 3000), {"hull": None}), "")


def test_odds_that_take_too_long_are_given_up_and_the_next_are_answered(jobs, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workbench, "ODDS_SECONDS", 0)
        with pytest.raises(FlagplotError, match="takes more than"):
            jobs.odds("blockade-chase", {}, (), "blockade")
    assert jobs.odds("blockade-chase", {}, (), "blockade").document["outcomes"]["through"] == "1/2"
    with pytest.raises(FlagplotError, match="441 fights"):
        jobs.odds("blockade-chase", {}, ["gunboats", "nights=1..21"], "blockade")


def test_what_comes_from_a_page_names_no_file_and_runs_no_code(tmp_path):
    copy_scenario("blockade", tmp_path)
    with pytest.raises(FlagplotError, match="No scenario is called"):
        Simulation(str(tmp_path), 1, trusted=False)
    with pytest.raises(FlagplotError, match="no bot called"):
        Simulation("blockade", 1, bots={"runner": bots.named(bots.North)}, trusted=False)
