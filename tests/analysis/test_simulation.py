import csv
import gc
import re
import tracemalloc
from collections import Counter
from pathlib import Path
from statistics import mean

import pytest

import flagplot
from flagplot.analysis import dispatch
from flagplot.analysis.reports.studies import study_page
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.files import load_scenario
from flagplot.kernel.game import play_out
from flagplot.kernel.odds import wilson
from tests.analysis import bots


def simulate(games=60, **options):
    return flagplot.simulate("blockade", games, **{"seed": "s", "workers": 0} | options)


def test_a_study_adds_up_the_games_of_its_seed():
    games = [play_out(load_scenario("blockade"), f"s/{number}") for number in range(1, 61)]
    winners = Counter(game.outcome.winners for game in games)
    study = simulate()
    assert study.wins == {"runner": winners["runner",], "squadron": winners["squadron",]}
    assert (study.games, study.draws) == (60, winners["runner", "squadron"])
    assert study.scores["runner"] == Counter(game.outcome.scores["runner"] for game in games)
    assert study.lengths == {5: 60}
    assert study.means["decisions a turn"].value == 2
    assert study.means["battles a turn"].value == pytest.approx(mean(g.tallies["battles"] / 5 for g in games))
    assert games[study.notable["A win for The Squadron"] - 1].outcome.winners == ("squadron",)


def test_an_interval_never_passes_what_is_possible():
    study = simulate(2, settings={"nights": 1, "gunboats": 1})
    assert min(each.low for name, each in study.means.items() if "score" not in name) >= 0
    assert {(wilson(0, n)[0], wilson(1, n)[1]) for n in range(1, 500)} == {(0, 1)}


def test_with_no_seed_a_new_one_is_reported():
    first, second = simulate(5, seed=None), simulate(5, seed=None)
    assert first.seed != second.seed
    assert simulate(5, seed=first.seed) == first


def test_a_users_bots_play_their_sides_and_see_only_their_views():
    study = simulate(20, bots={"runner": bots.named(bots.North), "The Squadron": bots.NorthGuard})
    # BR3: six gunboats cannot miss.
    assert study.wins == {"runner": 0, "squadron": 20}
    assert (study.shares["runner"].low, study.shares["runner"].high) == pytest.approx((0, 0.161), abs=1e-3)


def test_a_bot_may_be_named_by_its_module_and_is_new_in_each_game():
    study = simulate(bots={"runner": "tests.analysis.bots:Mindful"})
    assert (study.crashed, study.wins) == (0, simulate().wins)


def test_a_crash_is_reported_with_its_seed_and_is_no_result():
    study = simulate(200, bots={"runner": bots.Faulty})
    assert study.crashed > len(study.crashes) == 20
    assert sum(study.wins.values()) + study.draws == study.games == 200 - study.crashed
    assert study.crashes[0].error.startswith("ZeroDivisionError: too much cotton (bots.py, line")
    with pytest.raises(ZeroDivisionError):
        play_out(load_scenario("blockade"), study.crashes[0].seed, {"runner": bots.Faulty()})


def test_a_study_in_which_everything_crashes_still_has_a_page():
    page = study_page(simulate(3, bots={"squadron": bots.North}))
    assert "3 games crashed" in page.report()
    assert "Nothing to draw" in page.svg()


def test_memory_does_not_grow_with_the_games(monkeypatch):
    monkeypatch.setattr(dispatch, "_LONGEST_RUN", 5)
    held = []

    def weigh(number, endings):
        if number in (500, 1500):
            # This also empties Python's own lists of spare objects, which fill slowly.
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])

    plan = Simulation("blockade", 1600, "s", {"nights": 1})
    tracemalloc.start()
    try:
        plan.run(Runner(0, watchers=[weigh]))
    finally:
        tracemalloc.stop()
    # Less than one reference for each game.
    assert held[1] - held[0] < 1000 * 8


def test_the_command_gives_json_a_csv_and_a_report(command):
    files = ("--csv", "games.csv", "--report", "report.html", "--chart", "charts.svg")
    bot = ("--bot", f"runner={bots.named(bots.Chatty)}")
    found = command(
        "simulate", "blockade", "--games", 30, "--seed", "=<b>", "--workers", 1, "--json", *bot, *files
    )
    study = simulate(30, seed="=<b>")
    assert [found.json[key] for key in ("games", "wins", "draws")] == [30, study.wins, study.draws]
    rows = list(csv.DictReader(Path("games.csv").read_text("utf-8-sig").splitlines()))
    assert [row["game"] for row in rows] == [str(number) for number in range(1, 31)]
    assert Counter(row["winner"] for row in rows)["runner"] == study.wins["runner"]
    assert rows[0]["seed"] == "'=<b>/1"
    report = Path("report.html").read_text("utf-8")
    assert re.findall(r'<svg [^>]*aria-label="([^.]+)', report) == [
        "Wins",
        "Score: The Runner",
        "Score: The Squadron",
        "Wins by Channel",
        "Battles, by turn",
    ]
    assert "=&lt;b&gt;" in report
    assert not re.search(r"<script|src=|href=|url\(|@import| style=", report)


def test_the_command_fails_if_a_game_crashed_and_says_how_to_open_it(command):
    ran = command(
        "simulate",
        "blockade",
        "--games",
        20,
        "--seed",
        "s",
        "--workers",
        1,
        "--bot",
        "runner=tests.analysis.bots:Faulty",
    )
    crash = simulate(20, bots={"runner": bots.Faulty}).crashes[0]
    assert ran.status == 1
    assert crash.seed in ran.err
    assert f"--seed s --game {crash.game} --bot runner=tests.analysis.bots:Faulty" in ran.out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--set", "nihgts=3"], "Did you mean nights"),
        (["--set", "colour=red"], "gunboats"),
        (["--set", "nights=0"], "from 1 to 1000"),
        (["--set", "damage=lost"], "kept or mended"),
        (["--bot", "navy=random"], "runner or squadron"),
        (["--bot", "runner=clever"], "standard or random"),
        (["--bot", "runner"], "SIDE=KIND"),
        (["--bot", "runner=random", "--bot", "Runner=standard"], "two bots"),
        (["--bot", "runner=missing.py:Bot"], "missing.py"),
        (["--bot", f"runner={bots.__file__}:Nobody"], "Nobody"),
        (["--bot", f"runner={bots.named(bots.Idle)}"], "play(self, sheet, rng)"),
        (["--games", "0"], "--games"),
        (["--workers", "0"], "--workers"),
        (["--workers", "1000"], "from 1 to 61"),
    ],
)
def test_bad_input_is_refused_before_any_game(command, monkeypatch, arguments, words):
    monkeypatch.setattr(dispatch.Dispatch, "__iter__", lambda _: pytest.fail("games were played"))
    ran = command("simulate", "blockade", "--json", "--csv", "games.csv", *arguments)
    assert ran.status
    assert not ran.out
    assert words in ran.err
    assert not Path("games.csv").exists()


def test_csv_is_never_written_under_a_workbooks_name(command):
    assert "games.csv" in command("simulate", "blockade", "--csv", "games.xlsx").err
    assert not Path("games.xlsx").exists()


def test_watching_a_game_does_not_change_it():
    system, batches = load_scenario("close-action"), []
    watched = play_out(system, "s", watch=lambda game, sheets: batches.append(len(sheets)))
    assert watched == play_out(system, "s")
    assert sum(batches) == sum(watched.asked.values())
