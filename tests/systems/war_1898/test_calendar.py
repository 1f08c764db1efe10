import pytest

from flagplot.kernel import SPECTATOR, Table
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game, copy_of, play_game
from flagplot.systems.war_1898.play import clock, fleet_lists
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.state import Sighting
from flagplot.testing.trial import Trial
from tests.systems.war_1898.staging import SPAIN, US, Staged, system, turn_of


def test_sa1_the_war_is_750_turns_from_29_april_to_the_end_of_august():
    war = Staged("northern-patrol")
    assert war.system.date(war.state) == "29 April, turn 1"
    war.play_until(lambda state: state.phase == "over")
    assert (war.system.date(war.state), war.outcome.turns) == ("31 August, turn 6", 750)


def test_sa1_the_turns_in_a_day_are_a_house_value():
    assert system(turns_a_day=4).world.calendar.turns == 500


@pytest.mark.parametrize(
    "seed", ["one", *(pytest.param(seed, marks=pytest.mark.long) for seed in ("two", "three"))]
)
def test_many_turns_at_once_equal_one_turn_many_times(seed):
    """Through the orders: one pair of players asks to be called every turn, and the other never."""
    games = []
    for every_turn in (False, True):
        war = Trial(system(), seed)
        war.play_until(lambda state: state.turn >= 60, war.system.bot())
        goal = war.state.turn + 150
        while war.state.turn < goal:
            for command in war.state.commands.values():
                command.wakes, command.alarm = [], goal
            for request in war.requests:
                war.order(request.seat, *["wake on next-turn"] * every_turn)
        for command in war.state.commands.values():
            command.asked, command.alarm = 0, None
            command.reasons, command.news, command.ordered = [], [], []
        games.append((war.state, war.reports(), war.rolls()))
    assert games[0] == games[1]
    assert len(games[0][2]) > 20


def test_a_run_equals_its_turns_with_the_state_stored_between_them():
    war = Trial(system())
    war.play_until(lambda state: state.turn >= 70, war.system.bot())
    for command in war.state.commands.values():
        command.reasons, command.wakes, command.check_in = [], [], 125
    at_once = War(war.system.world, copy_of(war.state), Table(FastChance("run")))
    by_turns = War(war.system.world, copy_of(war.state), Table(FastChance("run")))
    clock.run(at_once)
    while by_turns.state.turn < at_once.state.turn:
        clock.run_turn(by_turns)
        by_turns = War(by_turns.world, copy_of(by_turns.state), by_turns.table)
    assert by_turns.state == at_once.state
    assert at_once.state.turn > war.state.turn + 1


@pytest.mark.parametrize("bots", [{}, {US: RandomBot(), SPAIN: RandomBot()}], ids=["standard", "random"])
def test_passing_over_moored_fleets_changes_nothing(bots, monkeypatch):
    def final_state():
        game = Game(system(), Table(FastChance("at anchor")))
        play_game(game, "at anchor", bots, None)
        return game.state

    usual = final_state()
    assert fleet_lists.FleetLists(system().world, usual, lambda side, fleet: None).moorings
    monkeypatch.setattr(fleet_lists, "is_moored", lambda world, side, fleet: False)
    assert final_state() == usual


def test_sa6_the_calendar_stops_on_the_date_asked_for_and_only_for_that_side():
    war = Staged("northern-patrol")
    war.order(US, "wake on 9-may")
    war.order(SPAIN)
    assert war.state.turn == turn_of(5, 9)
    assert [request.seat for request in war.requests] == [US]
    assert [war.system.asleep(war.state, seat) for seat in (US, SPAIN, SPECTATOR, "umpire")] == [
        False,
        True,
        True,
        False,
    ]


def test_sa6_a_side_is_asked_at_its_own_interval_when_nothing_happens():
    war = Staged("northern-patrol")
    war.order(US, "wake every 3")
    war.order(SPAIN)
    assert war.state.turn == 18
    assert war.view(US).own.reasons == ["Nothing has called for you in 3 days."]


@pytest.mark.parametrize(
    ("orders", "turn"),
    [
        (["sail northern-patrol to chesapeake-bay"], 6),
        (["sail northern-patrol to chesapeake-bay guard"], 84),
        (["sail northern-patrol to chesapeake-bay", "wake for contact, coal"], 84),
    ],
)
def test_sa6_an_arrival_calls_only_a_side_that_wants_it(orders, turn):
    war = Staged("northern-patrol")
    war.order(US, *orders)
    war.order(SPAIN)
    assert war.state.turn == turn


def test_sa6_11_an_idle_fleet_that_is_back_from_coaling_calls_nobody():
    war = Staged("western-patrol")
    war.order(US, "wake for arrival, coal every 125")
    war.order(SPAIN, "wake for contact every 125")
    assert war.state.phase == "over"
    assert len(war.when(US, "Western Patrol is back at Yucatán Channel")) > 3


def test_sa6_11_ships_still_in_port_call_nobody_when_a_blockader_is_back_from_coaling():
    war = Staged("eastern-scouts", "san-juan-garrison")
    war.give("sail eastern-scouts to san-juan blockade", turns=400)
    assert war.when(US, "is back at San Juan")
    assert len(war.when(US, "Spanish ships sighted")) == 1


def test_sa6_11_a_blockader_off_an_american_port_calls_the_united_states():
    war = Staged("cervera")
    war.put("cervera", "key-west", task="blockade")
    war.finish_batch()
    assert any("blockading" in reason for reason in war.view(US).own.reasons)


@pytest.mark.parametrize(("fleet", "called"), [("sampson", True), ("eastern-scouts", False)])
def test_sa6_11_only_a_battleship_among_the_blockaders_calls_spain(fleet, called):
    war = Staged(fleet)
    war.put(fleet, "ponce", task="blockade")
    war.order(US, "wake every 5")
    war.order(SPAIN, "wake every 5")
    assert any("at Ponce, blockading" in reason for reason in war.view(SPAIN).own.reasons) == called


@pytest.mark.parametrize("seen", [True, False])
def test_sa6_11_a_patrol_calls_on_reaching_a_place_where_the_enemy_was_seen(seen):
    war = Staged("cervera")
    war.put("cervera", "san-juan")
    if seen:
        war.state.commands[SPAIN].sightings["ponce"] = Sighting("ponce", 0, {"GB": 1})
    war.order(US, "wake every 5")
    war.order(SPAIN, "sail cervera to ponce patrol", "wake every 5")
    assert ("Cervera reaches Ponce." in war.view(SPAIN).own.reasons) == seen


def test_sa6_11_a_war_in_which_nobody_gives_an_order_has_few_calls():
    war, calls = Trial(system(), "quiet"), 0
    while war.requests:
        calls += any(request.seat == US for request in war.requests)
        war.finish_batch()
    # Set-up, the opening, and a fortnightly call, with a few arrivals and neutrals.
    assert calls <= 20
