import csv
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

import flagplot
from flagplot.analysis import games
from flagplot.analysis.comparison import Effect, Sweep
from flagplot.analysis.reports.comparisons import comparison_page, finding, verdict
from flagplot.analysis.simulation import Simulation
from flagplot.analysis.statistics import Estimate
from flagplot.files.scenarios.copying import copy_scenario
from flagplot.kernel import Outcome
from flagplot.kernel.game import Played
from tests.analysis import bots


def compare(vary, count=120, **options):
    return flagplot.compare("blockade", count, vary=vary, **{"seed": "s", "workers": 0} | options)


def test_each_way_plays_the_games_of_a_plain_study():
    found = compare({"hull": [1, 3]}, 30)
    assert found.base == flagplot.simulate("blockade", 30, seed="s", workers=0)
    [variant] = found.variants
    assert (variant.was, variant.value, variant.pairs) == ("1", "3", 30)
    assert variant.study == flagplot.simulate("blockade", 30, seed="s", settings={"hull": 3}, workers=0)
    gain = variant.study.wins["runner"] - found.base.wins["runner"]
    assert variant.shares["runner"].change.value == gain / 30


def test_a_table_can_be_varied_by_its_files(command):
    command("settings", "close-action", "--table", "chart", "--to", "ours.csv")
    chart = Path("ours.csv").read_text("utf-8-sig")
    Path("dear.csv").write_text(chart.replace("British,32,C4,30,", "British,32,C4,31,"), "utf-8")
    found = flagplot.compare("close-action", 1, vary={"chart": "ours.csv,dear.csv"}, workers=0)
    assert [variant.label for variant in found.variants] == ["chart = dear.csv"]


def test_a_large_effect_is_called_real():
    [variant] = compare({"hull": 4}).variants
    assert variant.shares["runner"].verdict == "real"
    assert variant.shares["runner"].change.low > 0
    assert variant.means["turns"].verdict == "none"
    assert finding(variant).startswith(
        f"Wins change: The Runner {variant.study.shares['runner'].value:.0%} in"
    )


def test_with_nothing_named_every_ruling_is_tried_and_the_seeds_are_paired():
    # BR3: with a hull of one no damage can be kept, so no game may differ.
    [variant] = compare(None).variants
    assert (variant.label, variant.differed) == ("damage = kept", 0)
    assert finding(variant) == "Every game ended the same."


def test_a_change_is_tried_on_top_of_the_other_settings():
    [variant] = compare({"damage": None}, settings={"hull": 2, "damage": "kept"}).variants
    assert variant.study.settings == {"hull": "2", "damage": "mended"}
    assert variant.differed


def test_changes_that_only_shuffle_the_dice_are_seldom_called_real(monkeypatch):
    def noise(system, seed, bots, watch):
        rng = Random(f"{seed}|{system.scenario.house.hull}")
        outcome = Outcome((rng.choice(list(system.sides())),), "", {}, rng.randint(1, 9))
        return Played(outcome, {"battles": rng.randint(0, 9)}, {}, {})

    monkeypatch.setattr(games, "play_out", noise)
    alarms = 0
    for seed in range(20):
        variants = compare({"hull": None}, 40, seed=seed).variants
        alarms += any(e.verdict == "real" for v in variants for e in (*v.shares.values(), *v.means.values()))
    # Two families of tests at one in twenty each. Taken singly, these 40 tests would alarm most times.
    assert alarms <= 4


def test_a_game_that_crashes_either_way_is_no_pair():
    found = compare({"hull": "2"}, 40, bots={"runner": bots.Faulty})
    assert found.base.crashed
    assert found.variants[0].pairs == 40 - found.base.crashed
    assert "crashed with hull = 2" in comparison_page(found).report()


def test_the_command_sweeps_a_house_value(command):
    ran = command(
        "compare",
        "blockade",
        "nights=3..7..2",
        "--games",
        20,
        "--workers",
        1,
        "--csv",
        "c.csv",
        "--report",
        "c.html",
    )
    assert "Turns: 3 in place of 5." in ran.out
    rows = csv.DictReader(Path("c.csv").read_text("utf-8-sig").splitlines())
    turns = [(row["to"], row["change"], row["verdict"]) for row in rows if row["measure"] == "Turns"]
    assert turns == [("3", "-2", "real"), ("7", "2", "real")]
    assert "Wins by nights" in Path("c.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ("hul", "Did you mean hull"),
        ("hull=2,99", "from 1 to 9"),
        ("nights", "Name the values"),
        ("nights=5", "nothing to compare"),
        ("hull=2 hull=3", "twice"),
    ],
)
def test_bad_changes_are_refused(command, changes, words):
    ran = command("compare", "blockade", *changes.split())
    assert (ran.status, ran.out) == (1, "")
    assert words in ran.err


def test_two_whole_scenarios_are_compared_on_the_same_seeds(command):
    copy_scenario("blockade", Path("mine"))
    file = Path("mine/scenario.toml")
    file.write_text(file.read_text("utf-8").replace("hull = 1", "hull = 3"), "utf-8")
    [variant] = command("compare", "blockade", "mine", "--games", 20, "--seed", "s", "--json").json[
        "variants"
    ]
    assert (variant["setting"], variant["was"], variant["value"]) == ("scenario", "blockade", "mine")
    assert variant["study"]["wins"] == compare({"hull": 3}, 20).variants[0].study.wins
    assert compare(None, 20, against=Path("mine")).variants[0].study.wins == variant["study"]["wins"]
    with pytest.raises(flagplot.FlagplotError, match="other rules"):
        compare(None, against="close-action")


def test_scenarios_with_other_sides_can_be_compared():
    found = flagplot.compare("pax-victoria-duel", 1, against="pax-victoria", settings={"turns": 2}, workers=0)
    assert "Midland" in comparison_page(found).report()


def test_any_table_that_can_be_set_can_be_varied(tmp_path):
    (tmp_path / "one.csv").write_text('id,name,at\nnorth,North,"110, 70"\n', "utf-8")
    [variant] = compare({"channels": str(tmp_path / "one.csv")}, 40).variants
    # With one channel the Squadron cannot guard the wrong one.
    assert variant.shares["squadron"].change.value > 0


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("[0,0,0,0,0]", [[0] * 5]),
        ("0,0,0,0,0", [[0] * 5]),
        ("[0,0,0,0,0],[1, 2, 3, 4, 5]", [[0] * 5, [1, 2, 3, 4, 5]]),
        ("0,0,0,0,0; 1,2,3,4,5", [[0] * 5, [1, 2, 3, 4, 5]]),
    ],
)
def test_a_list_is_one_value(typed, values):
    sweep = Sweep(Simulation("pax-victoria-duel", 1), {"set-values": typed})
    assert [list(match.system.scenario.house.set_values) for match in sweep.matches[1:]] == values


@pytest.mark.parametrize(
    ("judged", "change", "word", "sentence"),
    [
        ("real", (-0.2, -0.3, -0.1), "real", "Wins change: The Runner 40% in place of 60%."),
        ("unproven", (-0.1, -0.175, -0.021), "likely", "Wins probably change"),
        ("unproven", (-0.03, -0.064, 0.003), "could be chance", "Wins change by less than 7 points in 100"),
    ],
)
def test_a_verdict_agrees_with_its_interval(judged, change, word, sentence):
    [variant] = compare({"hull": 2}, 10).variants
    effect = Effect(Estimate(*change), 0.5, judged)
    study = replace(variant.study, shares={"runner": Estimate(0.4)})
    assert verdict(effect) == word
    assert finding(replace(variant, shares={"runner": effect}, means={}, study=study)).startswith(sentence)
