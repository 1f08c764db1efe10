"""The quick resolver."""

from random import Random

import pytest

from flagplot.geography import HexGrid, hex_distance
from flagplot.kernel import Table
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game, copy_of
from flagplot.systems.close_action.positions import Placing, placings
from flagplot.systems.close_action.state import Damage, Station
from tests.systems.close_action.club import ALLIES, BRITISH, Club

CHART = "nation,class,grade,price,hull,rigging,crew\nBritish,74,C3,{},27,22,19\nFrench,74,C3,100,27,22,19\n"


def six_a_side(price=100, bids=(0, 0), **settings):
    """The set-up counts for nothing, unless the settings say so."""
    settings = {"quick_lag": 0, "quick_placing": 0} | settings
    club = Club(chart=CHART.format(price), allowance=120, franco_spanish="A, B, C, D, E, F", **settings)
    return club.buy(dict.fromkeys(club.asked, "C3 74")).bid(*bids).until("umpire", "report")


def shares(club, battles=400):
    """How often each fleet wins the battle that is on the table."""
    table, winners = Table(FastChance("quick")), []
    for _ in range(battles):
        game = Game(club.system, table, copy_of(club.state))
        game.resolve([game.blank_sheet(request) for request in game.requests])
        winners.append(game.state.fought[0].winner)
    return winners.count(BRITISH) / battles, winners.count(ALLIES) / battles


def test_ca9_equal_fleets_are_evenly_matched():
    british, allied = shares(six_a_side())
    assert abs(british - allied) < 0.1


@pytest.mark.parametrize("battles", [400, pytest.param(20_000, marks=pytest.mark.long)])
def test_ca9_a_fleet_15_percent_ahead_usually_wins(battles):
    british, allied = shares(six_a_side(115), battles)
    print(f"15% ahead: wins {british:.1%} and loses {allied:.1%} of {battles} battles")
    assert british > 0.6


def test_ca9_the_gauge_counts():
    british, allied = shares(six_a_side(bids=(0, 1), quick_gauge=8))
    assert allied > british + 0.15


@pytest.mark.parametrize(("override", "text"), [("grade", "D5"), ("damage", "10 8 6")])
def test_ca9_grade_and_damage_count(override, text):
    club = six_a_side()
    for ship in club.view("a").fleet.ships:
        club.override(override, f"{ship.id} {text}")
    british, allied = shares(club)
    assert british > allied + 0.15


def test_ca9_an_even_fight_follows_the_house_values():
    club = six_a_side(quick_risk=20, quick_sunk=25, quick_hull=100, quick_rigging=50, quick_crew=0)
    club.fix("Fortune", 7)
    club.fix("Damage", 7)
    club.load("Fate", 5, 6, 20, *[21] * 9)
    club.order("umpire", "quick")
    fleet = club.view("nelson").fleet
    assert [ship.fate for ship in fleet.ships[:4]] == ["sunk", "captured", "captured", "afloat"]
    assert fleet.ships[3].damage == Damage(27, 11, 0)
    assert club.state.fought[0].held == ALLIES


def test_ca9_its_rolls_are_the_umpires_since_they_show_a_fleets_strength():
    club = six_a_side()
    club.order("umpire", "quick")
    assert {roll.call.audience for roll in club.rolls()} == {()}


@pytest.mark.parametrize(
    ("own", "last"),
    [
        ([Station("J10", 2)], Placing()),
        ([Station("J10", 3)], Placing(end_on=True)),
        ([Station("J10", 0)], Placing(end_on=True, in_irons=True)),
        ([Station("J10", 2), Station("J7", 2)], Placing(masked=True)),
        ([Station("J10", 2), Station("J5", 2)], Placing(lag=2, masked=True)),
    ],
)
def test_ca9_a_ship_is_judged_against_her_nearest_enemy(own, last):
    assert placings(own, [Station("J16", 1)])[-1] == last


def test_ca9_a_badly_placed_ship_fights_at_less_than_her_strength():
    house = six_a_side(quick_lag=5, quick_placing=20).system.scenario.house
    assert Placing(lag=4, end_on=True).fire(house) == pytest.approx(0.8 * 0.8)
    assert Placing(lag=40).fire(house) == 0.25


def test_ca9_the_set_up_decides_between_equal_fleets_and_the_report_says_why():
    def allied_wins(formation):
        club = Club(chart=CHART.format(100), allowance=120, franco_spanish="A, B, C, D, E, F")
        club.buy(dict.fromkeys(club.asked, "C3 74")).bid(0, 1).give("nelson", "set-up", "pass")
        return club, shares(club.give("a", "set-up", formation), 150)[1]

    club, in_irons = allied_wins("line attitude head-to-wind")
    assert allied_wins("line")[1] > in_irons + 0.3
    club.order("umpire", "quick")
    causes = [line for report in club.reports("spectator") for line in report.lines]
    assert any(line.startswith("A 1a is") and "head to wind" in line for line in causes)


@pytest.mark.parametrize("seed", range(5))
def test_ca9_4_a_ship_lags_by_her_range_to_the_nearest_enemy_however_the_fleets_are_scattered(seed):
    hexes = Random(seed).sample(HexGrid(60, 40).names(), 40)
    own, enemy = hexes[:20], hexes[20:]
    ranges = [min(hex_distance(at, other) for other in enemy) for at in own]
    placed = placings(*([Station(at, 1) for at in fleet] for fleet in (own, enemy)))
    assert [each.lag for each in placed] == [max(0, far - min(ranges) - 3) for far in ranges]
