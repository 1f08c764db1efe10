import csv
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

import flagplot
from flagplot.analysis.odds import calculators
from flagplot.analysis.parameters import read_values
from flagplot.analysis.reports.odds import answer
from flagplot.files.scenarios.copying import copy_scenario


def through(gunboats, hull=1):
    """BR3: a round is a hit, a miss and an escape, or neither."""
    hit, away = Fraction(gunboats, 6), Fraction(6 - gunboats, 12)
    return 1 - (hit / (hit + away)) ** hull


def test_importing_the_package_imports_nothing_else_of_it():
    code = "import sys, flagplot; print([name for name in sys.modules if name.startswith('flagplot.')])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_the_python_interface_gives_fractions():
    odds = flagplot.odds("pax-battle", attacker=8, defender=6, all_miss="fight-on")
    assert odds.outcomes["no-contact"] == Fraction(2, 5)
    assert odds.outcomes["break-off"] == 0
    assert [sum(odds.losses[party].values()) for party in ("attacker", "defender")] == [1, 1]


def test_keys_are_inputs_or_settings_and_may_be_typed_or_not():
    assert flagplot.odds("blockade-chase", gunboats=3, hull=2).outcomes["through"] == through(3, 2)
    assert flagplot.odds("blockade-chase", Gunboats=" 3", hull="2").outcomes["through"] == through(3, 2)


def test_python_spellings():
    assert flagplot.odds("1898-passage", from_="san-francisco", to="manila") == flagplot.odds(
        "1898-passage", **{"from": "san-francisco", "to": "manila"}
    )
    assert flagplot.odds(
        "pax-assault", attackers=["guards", "artillery/half"], fortress=True
    ) == flagplot.odds("pax-assault", attackers="guards,artillery/half", fortress="yes")


def test_a_designers_own_scenario_is_read_afresh(tmp_path):
    copy_scenario("blockade", tmp_path)
    file = tmp_path / "scenario.toml"
    for hull in (2, 3):
        file.write_text(file.read_text("utf-8").replace(f"hull = {hull - 1}", f"hull = {hull}"), "utf-8")
        assert flagplot.odds("blockade-chase", scenario=file.parent).outcomes["through"] == through(2, hull)


@pytest.mark.parametrize("name", calculators())
def test_every_calculator_answers_with_no_keys(name):
    found = answer(name, {}, (), None)
    assert sum(map(Fraction, found.document["outcomes"].values())) == 1
    assert found.document["assumptions"]
    assert all(ElementTree.fromstring(plot.svg()).get("aria-label") for plot in found.page.plots)


def test_the_command_prints_the_fixed_json(command):
    found = command("odds", "blockade-chase", "gunboats=3", "hull=2", "--json").json
    assert found["outcomes"] == {"through": "5/9", "stopped": "4/9"}
    assert found["losses"] == {"runner": {"0": "1/3", "1": "2/9", "2": "4/9"}}


def test_the_command_shows_outcomes_losses_and_assumptions(command):
    shown = " ".join(command("odds", "blockade-chase", "gunboats=3", "hull=2").out.split())
    for words in ("Through 55.6% 5/9", "1 22.2%", "Mean 1.11", "The Runner is undamaged."):
        assert words in shown


def test_with_no_name_the_calculators_are_listed(command):
    assert "from 6 to 9" in command("odds").out
    [[key]] = [each["keys"] for each in command("odds", "--json").json["odds"] if each["name"] == "pax-raid"]
    assert (key["name"], key["default"], key["choices"]) == ("target", "mership", ["mership", "raider"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("pax-batle", "Did you mean pax-battle"),
        ("pax-battle atacker=8", "Did you mean attacker"),
        ("pax-battle colour=red", "Its keys are attacker, defender"),
        ("pax-battle attacker=10", "from 6 to 9"),
        ("pax-battle attacker=strong", "not a number"),
        ("pax-battle attacker", "NAME=VALUE"),
        ("pax-battle attacker-damage=1 attacker_damage=2", "twice"),
        ("pax-battle all-miss=sulk", "break-off or fight-on"),
        ("pax-battle --scenario blockade", "needs a scenario of Pax Victoria"),
        ("pax-battle --rows colour", "nothing called"),
        ("pax-battle --rows attacker=5..9", "from 6 to 9"),
        ("pax-battle --rows attacker=9..6", "not a range"),
        ("pax-battle --rows attacker --columns attacker", "twice"),
        ("pax-battle attacker=7 --rows attacker", "twice"),
        ("pax-battle --rows attacker --show victory", "no figure called"),
        ("pax-assault --rows attackers", "Name the values"),
        ("pax-assault --rows attackers=guards;gaurds", "Did you mean guards"),
        ("pax-battle --chart odds.png", "odds.svg"),
        ("pax-battle --report odds.pdf", "odds.html"),
        ("pax-battle --report nowhere/odds.html", "cannot be written"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(command, arguments, words):
    ran = command("odds", *arguments.split(), "--csv", "odds.csv", "--json")
    assert (ran.status, ran.out) == (1, "")
    assert words in ran.err
    assert not list(Path().iterdir())


@pytest.mark.parametrize("value", [5, True, 7.5, None])
def test_bad_values_from_python_are_refused_too(value):
    with pytest.raises(flagplot.FlagplotError, match="attacker"):
        flagplot.odds("pax-battle", attacker=value)


@pytest.mark.parametrize("text", ["1..x", "1..9..0", "1..1e999999", "nan..3", "1..inf", "0..1000"])
def test_a_range_that_makes_no_sense_is_refused(text):
    with pytest.raises(flagplot.FlagplotError, match="not a range"):
        read_values(text)


def test_a_grid_crosses_an_input_with_a_house_value(command):
    files = ("--csv", "grid.csv", "--chart", "grid.svg")
    ran = command("odds", "blockade-chase", "--rows", "gunboats=1..3", "--columns", "hull=1,2", *files)
    assert "3 33.3% 55.6%" in " ".join(ran.out.split())
    rows = list(csv.DictReader(Path("grid.csv").read_text("utf-8-sig").splitlines()))
    assert {(row["gunboats"], row["hull"]): float(row["through"]) for row in rows} == {
        (str(boats), str(hull)): float(through(boats, hull)) for boats in (1, 2, 3) for hull in (1, 2)
    }
    assert "55.6%" in ElementTree.parse("grid.svg").getroot().itertext()


def test_an_axis_with_no_values_takes_them_all():
    grid = flagplot.odds_grid("pax-battle", rows="defender", columns="all_miss")
    assert (grid.rows.values, grid.columns.values) == (["6", "7", "8", "9"], ["break-off", "fight-on"])
    assert grid.cells["7", "fight-on"].outcomes["no-contact"] == Fraction(3, 10)


def test_a_fight_that_the_rules_forbid_leaves_a_gap(command):
    arguments = ("odds", "pax-assault", "--rows", "attackers=guards; artillery")
    found = command(*arguments, "--json").json
    assert [cell["at"] for cell in found["cells"]] == [{"attackers": "guards"}]
    assert "PL2" in found["refused"][0]["reason"]
    assert "artillery –" in " ".join(command(*arguments).out.split())


def test_a_grid_of_numbered_outcomes_shows_their_mean():
    found = answer("1898-passage", {}, ["to=puerto-rico,manila"], None)
    assert [plot.title for plot in found.page.plots] == ["Mean"]
    assert found.document["refused"][0]["at"] == {"to": "manila"}


def test_no_file_is_overwritten(command):
    Path("odds.csv").write_text("mine", "utf-8")
    assert "never overwritten" in command("odds", "pax-raid", "--csv", "odds.csv").err
    assert Path("odds.csv").read_text("utf-8") == "mine"
