from fractions import Fraction

import pytest

from flagplot.systems.war_1898 import calculators
from flagplot.systems.war_1898.play.neutrals import Course, roll_policy
from flagplot.testing.trial import Scripted
from tests.systems.war_1898.staging import SPAIN, US, Staged, system, turn_of


def chance_of(power, rolls, **settings):
    return (
        calculators.neutral(system(**settings).scenario, calculators.NeutralInputs(power, rolls))
        .odds()
        .outcomes["triggered"]
    )


def course(table, *rolls, add_up=True):
    now = Course()
    for roll in rolls:
        now = roll_policy(Scripted(roll), tuple(system().scenario.tables[table]), add_up, now)
    return now


def decided(power, roll, *fleets, delay=3, **setup):
    """The war on 1 May, just after one power's roll."""
    war = Staged(*fleets or ["northern-patrol"], **setup)
    war.load(f"Neutrals: {power}", roll, delay)
    war.run_to(turn_of(5, 1))
    return war


def test_sa12_eight_powers_roll_2d6_in_secret_on_the_eight_dates():
    war = Staged("northern-patrol")
    war.play_until(lambda state: state.phase == "over")
    rolls = [roll.call for roll in war.rolls("Neutrals")]
    powers = [
        "Denmark",
        "The Dominican Republic",
        "Haiti",
        "Mexico",
        "Venezuela",
        "Britain",
        "Germany",
        "Spain",
    ]
    days = [f"{day} {month}, turn 1" for month in ("May", "June", "July", "August") for day in (1, 15)]
    assert [(call.date, call.actor) for call in rolls] == [(day, power) for day in days for power in powers]
    assert {(call.die.name, call.audience) for call in rolls} == {("2d6", ())}


@pytest.mark.parametrize(("delay", "day"), [(3, "1 May"), (10, "8 May"), (18, "16 May")])
def test_sa12_a_result_takes_effect_3d6_less_3_days_later(delay, day):
    war = decided("Britain", 10, delay=delay)
    war.advance(100)
    assert war.when(US, "Britain") == war.when(SPAIN, "Britain") == [f"{day}, turn 1"]


@pytest.mark.parametrize("roll", range(2, 13))
def test_sa13_only_10_to_12_counts_for_britain(roll):
    assert course("closes", roll) == Course(0, ("close",) if roll >= 10 else ())


def test_sa13_britain_has_closed_by_the_eighth_roll():
    assert chance_of("britain", 8) == 1 - Fraction(5, 6) ** 8
    assert round(float(chance_of("britain", 8)), 6) == 0.767432


def test_sa13_jamaica_and_suez_close_to_spanish_ships_only():
    war = decided("Britain", 12, "camara", "schley")
    war.override("neutral", "germany join")
    fleets = [
        war.put(name, "kingston", coal=24, stance="evade") for name in ("camara", "schley", "diederichs")
    ]
    for ship in fleets[0].ships:
        ship.cargo = 0
    war.advance()
    assert [fleet.ships[0].coal for fleet in fleets] == [23, 36, 36]
    war.put("camara", "cadiz")
    refusal = "Britain has closed the Suez Canal to Spanish ships. (SA13)"
    assert war.offer("sail camara to philippines", SPAIN) == refusal
    assert system().world.access(SPAIN, fleets[2].ships, war.state.record).suez
    war.put("schley", "spain")
    assert war.offer("sail schley to philippines").order.route == ["philippines"]


def test_sa13_a_fleet_on_its_way_completes_the_passage():
    war = Staged("camara")
    war.put("camara", "cadiz")
    war.load("Neutrals: Britain", 11, 3)
    war.give("sail camara to cavite", side=SPAIN, turns=6 * 61)
    assert war.state.record.closed
    assert war.fleet("camara").at == "cavite"


def test_sa13_an_order_that_a_hidden_roll_has_doomed_is_accepted_and_fails_in_play():
    war = decided("Britain", 10, "camara", delay=4)
    war.put("camara", "ferrol")
    war.give("sail camara to cavite", side=SPAIN, turns=30)
    fleet = war.fleet("camara")
    assert (fleet.at, fleet.on_station) == ("cape-roca", True)
    assert "Cámara stops at Cape Roca. Britain has closed the Suez Canal" in war.log(SPAIN)


def test_sa14_germany_joins_near_cavite_where_spain_chose():
    war = Staged("northern-patrol")
    war.load("Neutrals: Germany", 2, 3)
    war.give("assemble at subic-bay", side=SPAIN, turns=12)
    assert [key.removeprefix("germany-") for key in war.keys("diederichs")] == [
        "IC01",
        "C01",
        "C02",
        "C03",
        "C04",
        "GB01",
    ]
    assert war.fleet("diederichs").at == "subic-bay"
    assert "Germany enters the war" in war.log(US)
    assert "Subic" not in war.log(US)


def test_sa14_spains_own_two_brings_four_ships_to_cadiz():
    war = decided("Spain", 2)
    assert (war.keys("new-squadron"), war.fleet("new-squadron").at) == (
        ["AC04", "AC05", "C06", "AC09"],
        "cadiz",
    )


@pytest.mark.parametrize(
    ("rolls", "add_up", "expected"),
    [
        ([3], True, Course(-1, ("-1",))),
        ([4, 3], True, Course(-1, ("-1", "join"))),
        ([4, 2], True, Course(-1, ("-1", "join"))),
        ([4, 5, 4], True, Course(-2, ("-1", "join"))),
        ([4, 5, 4], False, Course(-1, ("-1",))),
        ([10, 11, 12], True, Course()),
    ],
)
def test_sa14_modifiers_by_either_ruling(rolls, add_up, expected):
    assert course("joins", *rolls, add_up=add_up) == expected


def test_sa14_germanys_chances():
    assert chance_of("germany", 2) == chance_of("spain", 2) == Fraction(1, 16)
    assert round(float(chance_of("germany", 8)), 6) == 0.394635


def test_sa14_with_one_modifier_only_the_chance_is_lower():
    plain, leaning = Fraction(1), Fraction(0)
    for _ in range(8):
        plain, leaning = plain * Fraction(30, 36), plain * Fraction(5, 36) + leaning * Fraction(33, 36)
    assert chance_of("germany", 8, modifiers="once") == 1 - plain - leaning


def test_sa14_an_event_happens_once():
    war = Staged("northern-patrol")
    war.fix("Policy", 2)
    war.run_to(turn_of(6, 20))
    assert len(war.when(US, "Germany enters")) == len(war.when(US, "Haiti opens")) == 1


@pytest.mark.parametrize(
    ("roll", "modifier"), [(3, -1), (4, -1), (5, 0), (6, 0), (7, 0), (8, 0), (9, 0), (10, 1), (11, 1)]
)
def test_sa15_a_small_neutral_leans(roll, modifier):
    assert course("opens", roll).modifier == modifier


@pytest.mark.parametrize(("roll", "coal"), [(2, [36, 23]), (12, [23, 36])])
def test_sa15_a_small_neutral_opens_its_port_to_one_side(roll, coal):
    war = decided("Denmark", roll, "cervera", "northern-patrol")
    fleets = [war.put(name, "st-thomas", coal=24, stance="evade") for name in ("cervera", "northern-patrol")]
    war.advance()
    assert [fleet.ships[0].coal for fleet in fleets] == coal


def test_sa13_spanish_ships_get_no_shelter_in_jamaica_by_joining_the_germans():
    war = decided("Britain", 12, "cervera", "sampson")
    war.override("neutral", "germany join")
    for name in ("cervera", "diederichs"):
        war.put(name, "kingston", stance="fight")
    war.put("sampson", "kingston", task="patrol", harbour=False, stance="fight")
    war.fix("Search", 1)
    war.give("join cervera with diederichs", side=SPAIN)
    assert war.table.tallies["battles"] == 1
