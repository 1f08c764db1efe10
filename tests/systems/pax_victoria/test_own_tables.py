"""A designer's own unit table and decks, and rules that state them."""

import re
import shutil
from fractions import Fraction

import pytest

import flagplot
from flagplot.display import Cards
from flagplot.files import BadFile, load_scenario
from flagplot.kernel.rulebook import rulebook
from flagplot.testing import Trial
from tests.systems.pax_victoria.games import STRIP, War, system

UNITS = (system().home() / "scenarios/pax-victoria/units.csv").read_text("utf-8")
NEW_KINDS = "Siege Guns,artillery,9,0,2,1,no,3,,12\nMarines,infantry,3,2,1,1,yes,,2,6\n"
DECKS = """
sea-cards = [{ number = 1, copies = 1, criticals = 1 }, { number = 10, copies = 3 }]
battle-cards = [
  { lines = [4, 9, 14, 20, 26], copies = 3 },
  { lines = [10, 12, 14, 20, 26], elite = true, spared = true },
]
"""


def edited(tmp_path, top="", units=UNITS):
    folder = shutil.copytree(STRIP, tmp_path / "strip")
    (folder / "units.csv").write_text(units, "utf-8")
    path = folder / "scenario.toml"
    path.write_text(f'units = "units.csv"\n{top}\n{path.read_text("utf-8")}', "utf-8")
    return folder


def rules_of(game):
    return {number: rule.text for number, rule in rulebook(type(game), game.rule_figures()).items()}


def test_pl10_new_kinds_march_fight_and_are_built_by_their_rows(tmp_path):
    folder = edited(tmp_path, units=UNITS + NEW_KINDS)
    war = War("red marines D4", "red siege-guns B4", "red marines B5", "blue regular E4", scenario=folder)
    war.cabinet().counters["marines"] = 3
    war.line(1, 10).turn(
        red="attack E4 with marines-1, siege-guns-1; move marines-2 to B3; build marines at B2"
    )
    assert "Strength 12 reaches the 10" in war.log()
    assert [war[f"red {each}"] for each in ("siege-guns-1", "marines-2", "marines-3")] == [
        "B4 half",
        "B3",
        "B2",
    ]
    assert war.cabinet().fatigue >= 6
    assert "Siege Guns: 9-0 and 2-1, artillery, range 3." in rules_of(war.system)["PL10"]
    assert war.system.present(war.view("red"))


def test_pl10_bots_play_with_a_table_that_has_no_reserves_or_cavalry(tmp_path):
    rows = [row for row in (UNITS + NEW_KINDS).splitlines() if not row.startswith(("reserve", "cavalry"))]
    trial = Trial(load_scenario(edited(tmp_path, units="\n".join(rows)), {"turns": "3"}))
    trial.play_until(lambda state: state.scores, trial.system.bot())
    assert trial.outcome


def test_pn6_pl4_listed_decks_are_played_quoted_printed_and_stated(tmp_path):
    folder = edited(tmp_path, DECKS)
    war = War("red regular D4", "blue regular E4", scenario=folder)
    [odds] = [
        each
        for each in war.sheet("red").step({"order": "attack", "hex": "E4"}).shown
        if hasattr(each, "outcomes")
    ]
    assert odds.outcomes["succeeds"] == Fraction(3, 4)
    war.load("Attack", 2)
    assert "falls short of the 10 needed" in war.turn(red="attack E4").log()
    assert war["blue regular-1"] == "E4"
    decks = [
        panel.cards
        for each in war.system.printouts(war.view("umpire"))
        for panel in each.panels
        if isinstance(panel, Cards)
    ]
    assert [len(deck) for deck in decks[:2]] == [4, 4]
    rules = rules_of(war.system)
    assert "4 cards from 1 to 10, 1 of them critical" in rules["PN6"]
    assert "25% of cards that spare it" in rules["PL5"]


def test_pl5_the_share_of_cards_that_spare_is_a_house_value():
    assert flagplot.odds("pax-assault", spared_cards=25).losses["defender"][0] == Fraction(1, 4)


def test_the_rules_state_the_scenarios_own_figures_and_leave_no_blank():
    rules = rules_of(system(collapse_at=47, land_order="attacks-first"))
    assert "At 47 fatigue" in rules["PG7.3"]
    assert "attacks; land moves" in rules["PG3.2"]
    assert "Red 2, Blue 2 and Green 2" in rules["PW2"]
    blanks = re.findall(r"\{([\w.-]+)", (system().home() / "rules.md").read_text("utf-8"))
    assert set(blanks) <= set(system().rule_figures())


@pytest.mark.parametrize(
    ("top", "units", "why"),
    [
        ("", UNITS + "Marines,infantry,3,2,1,1,yes,,,\n", "“Marines” needs a cost"),
        ("", UNITS + "Raider,infantry,3,2,1,1,yes,,,4\n", "used twice"),
        ("", UNITS + "Marines,marine,3,2,1,1,yes,,,4\n", "infantry"),
        ("battle-cards = [{ lines = [4, 9] }]", UNITS, "a card needs 5 lines"),
        ("battle-cards = [{ lines = [4, 9, 8, 20, 26] }]", UNITS, "lower than the one before"),
        ("sea-cards = [{ number = 7, copies = 9 }]", UNITS, "a card of 2 or less"),
        ("sea-cards = [{ number = 1, copies = 1, criticals = 2 }]", UNITS, "only 1 of that card"),
    ],
)
def test_mistakes_in_a_table_or_a_deck_are_named(tmp_path, top, units, why):
    with pytest.raises(BadFile, match=why):
        load_scenario(edited(tmp_path, top, units))
