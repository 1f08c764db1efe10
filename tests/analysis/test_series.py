import pytest
from blockade import Blockade

import flagplot
from flagplot.analysis.reports.studies import study_page
from flagplot.files import load_scenario
from flagplot.kernel import play_out
from tests.analysis import bots


class Levelled(Blockade):
    def turn_number(self, state):
        return state.night

    def resolve(self, state, orders, table):
        if state.night in (2, 4):
            table.level("coal", 100 - state.night)
        table.count("nights", state.night)
        super().resolve(state, orders, table)
        table.count("dawns")


def test_a_level_holds_until_it_is_next_recorded_and_a_tally_falls_in_its_turn():
    series = play_out(Levelled(load_scenario("blockade").scenario), "s").series
    assert series["coal"] == [0, 98, 98, 96, 96]
    assert series["nights"] == [1, 2, 3, 4, 5]
    assert series["dawns"] == [0, 1, 1, 1, 2]


def test_a_system_that_numbers_no_turns_has_one_for_each_date(command):
    study = command("simulate", "blockade", "--games", 30, "--seed", "s", "--workers", 1, "--json").json
    assert len(study["series"]["battles"]) == 5
    assert min(study["series"]["battles"]) > 0
    assert sum(study["series"]["battles"]) == pytest.approx(study["means"]["battles a game"]["value"])


def test_a_turns_mean_is_of_the_games_that_lasted_so_long():
    study = flagplot.simulate("close-action", 8, seed="s", workers=0)
    assert len(study.lengths) > 1
    assert study.series["battles"] == [1] * max(study.lengths)


def test_a_report_has_each_series_as_a_table_and_a_plot():
    report = study_page(flagplot.simulate("blockade", 5, settings={"nights": 95}, workers=0)).report()
    assert 'aria-label="Battles, by turn' in report
    assert '<th scope="col">91–95</th>' in report


def test_wins_are_counted_by_opening_choice():
    study = flagplot.simulate(
        "blockade", 60, seed="s", settings={"nights": 1}, bots={"squadron": bots.NorthGuard}, workers=0
    )
    runs = {each.choice: each for each in study.openings if each.side == "runner"}
    assert sum(each.games for each in runs.values()) == 60
    # BR3: six gunboats cannot miss, and an unguarded channel is safe.
    assert (runs["North Channel"].wins, runs["The Swash"].wins) == (0, runs["The Swash"].games)
    assert "Wins by opening choice: Channel" in study_page(study).report()
