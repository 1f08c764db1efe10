from random import Random

import pytest

from flagplot.kernel.game import play_out
from flagplot.systems.war_1898.state import ships_of
from flagplot.systems.war_1898.words import types_of
from tests.systems.war_1898.staging import SPAIN, US, Staged, system


def imagined(war, side, seed=0):
    war.state.commands[side].reasons.append("The test has orders to give.")
    sheet = war.sheet(side)
    return war.system.expert().imagine(sheet.view, sheet.request, Random(seed))


def test_the_expert_imagines_the_ships_that_it_has_seen_where_it_saw_them():
    war = Staged("western-patrol", "cervera")
    war.put("cervera", "santiago")
    war.put("western-patrol", "santiago")
    war.advance()
    there = [fleet for fleet in imagined(war, US).commands[SPAIN].fleets.values() if fleet.at == "santiago"]
    assert [(types_of(fleet.ships), fleet.harbour) for fleet in there] == [
        ({"AC": 4, "GB": 2, "FDD": 3}, True)
    ]


def test_the_expert_imagines_every_enemy_ship_but_those_that_it_has_sunk():
    war = Staged()
    war.give("sail dewey to cavite attack", turns=6)
    afloat = {ship.key for ship in ships_of(war.fleets(SPAIN).values())}
    assert "C03" not in afloat
    assert {ship.key for ship in ships_of(imagined(war, US).commands[SPAIN].fleets.values())} == afloat


def test_the_expert_counts_a_convoy_at_sea_as_points_to_come():
    war = Staged("sampson")
    war.state.commands[US].clocks["Cuba"] = 0
    worth = war.system.expert().worth
    before = worth(war.state, US)
    war.convoy("Cuba Convoy")
    assert -worth(war.state, SPAIN) == worth(war.state, US) > before


@pytest.mark.long
def test_the_expert_beats_the_standard_bot_in_seven_games_of_ten():
    wins = {
        side: sum(
            play_out(system(), f"expert wars {game}", {side: system().expert()}).outcome.winners == (side,)
            for game in range(30)
        )
        for side in (US, SPAIN)
    }
    print(wins)
    assert sum(wins.values()) >= 0.7 * 60
