from collections import Counter
from random import Random
from statistics import median

import pytest

from flagplot.kernel.bots import RandomBot
from flagplot.kernel.game import play_out
from tests.systems.war_1898.lazy import PLANS
from tests.systems.war_1898.staging import SPAIN, US, Staged, system, turn_of

CUBA = ("havana", "cienfuegos", "santiago")


class Watched:
    """A game between standard bots. `first` has the turn by which each notable thing had happened."""

    def __init__(self, seed):
        self.first = {}
        self.played = play_out(system(), seed, watch=self.note)

    def note(self, game, sheets):
        world, self.record = game.system.world, game.state.record
        seen = [
            target.name for target in world.targets.values() if self.record.landed.keys() & target.beaches
        ]
        battles = [news.text for news in game.state.commands[US].news if news.text.startswith("Battle at")]
        for station in world.stations.values():
            if any(text.startswith(f"Battle at {station.name}:") for text in battles):
                seen.append(f"battle in {station.theatre}")
        self.first = dict.fromkeys(seen, game.state.turn) | self.first


def test_standard_bots_finish_a_war_in_which_everything_happens():
    games = [Watched(f"quick {game}") for game in range(3)]
    tallies = sum((Counter(game.played.tallies) for game in games), Counter())
    assert all(tallies[what] for what in ("transports landed", "attacks on ships in port", "merchants taken"))
    assert all(game.first["battle in philippines"] < turn_of(6, 1) for game in games)
    assert not tallies["ships lost adrift"]


@pytest.mark.long
def test_two_hundred_wars_are_balanced_and_look_like_1898():
    games = [Watched(f"wars of 1898 {game}") for game in range(200)]
    played = [game.played for game in games]
    asked = {side: median(game.asked[side] for game in played) for side in (US, SPAIN)}
    wins = Counter(winner for game in played for winner in game.outcome.winners)
    scores = {side: median(game.outcome.scores[side] for game in played) for side in (US, SPAIN)}
    tallies = sum((Counter(game.tallies) for game in played), Counter())
    manila = sum(game.first.get("battle in philippines", 999) < turn_of(6, 1) for game in games)
    north = sum(bool({"new-york", "chesapeake-bay"} & game.record.bombarded.keys()) for game in games)
    beaches = Counter(beach for game in games for beach in CUBA if beach in game.record.landed)
    landings = {}
    for target in ("Cuba", "Puerto Rico", "the Philippines"):
        turns = [game.first[target] for game in games if target in game.first]
        landings[target] = len(turns), str(system().world.calendar.date(int(median(turns))))
    print(asked, wins, scores, tallies, manila, north, beaches, landings, sep="\n")
    assert max(asked.values()) <= 60
    assert all(80 <= wins[side] <= 120 for side in (US, SPAIN))
    assert manila > 100
    assert north < 80
    assert len(beaches) > 1
    assert not tallies["ships lost adrift"]


@pytest.mark.parametrize("count", [1, pytest.param(100, marks=pytest.mark.long)])
@pytest.mark.parametrize(("standard", "random"), [(US, SPAIN), (SPAIN, US)])
def test_standard_beats_random(standard, random, count):
    games = [play_out(system(), f"skill {game}", {random: RandomBot()}) for game in range(count)]
    won = sum(game.outcome.winners == (standard,) for game in games)
    print(f"{standard} won {won} of {count}")
    assert won >= 0.85 * count


class Blind:
    """The standard bot, with its sightings withheld."""

    def play(self, sheet, rng):
        for command in sheet.view.commands.values():
            command.sightings.clear()
        system().bot().play(sheet, rng)


@pytest.mark.long
@pytest.mark.parametrize("side", [US, SPAIN])
def test_a_bot_that_never_reads_a_sighting_seldom_wins(side):
    games = [play_out(system(), f"blind {game}", {side: Blind()}) for game in range(40)]
    won = sum(game.outcome.winners == (side,) for game in games)
    print(f"{side} won {won} of 40 blind")
    assert won <= 10


@pytest.mark.long
@pytest.mark.parametrize("name", PLANS)
def test_a_plan_that_reads_no_sighting_loses_to_the_standard_bot(name):
    plan = PLANS[name]
    games = [play_out(system(), f"lazy {game}", {plan.side: plan}) for game in range(20)]
    won = sum(game.outcome.winners == (plan.side,) for game in games)
    print(f"{name}: won {won} of 20")
    assert won <= 8


def bots_orders(war, side):
    war.state.commands[side].reasons.append("The test has orders to give.")
    sheet = war.sheet(side)
    war.system.bot().play(sheet, Random(1))
    return {
        order.name or order.fleet: (order.post, order.task)
        for order in sheet.orders
        if hasattr(order, "post")
    }


def test_the_american_bot_sends_its_battle_fleet_to_the_port_where_it_has_seen_the_enemy():
    war = Staged("sampson", "schley", "western-patrol", "cervera")
    war.put("schley", "key-west")
    war.put("cervera", "havana")
    war.put("western-patrol", "havana", task="blockade")
    war.advance()
    orders = bots_orders(war, US)
    assert orders["sampson"] == orders["schley"] == ("havana", "blockade")


def test_the_spanish_bot_falls_on_the_blockader_that_the_shore_reports_to_be_weak():
    war = Staged("sampson", "northern-scouts", "cervera")
    war.state.record.bombarded = dict.fromkeys(("miami", "key-west", "new-york", "chesapeake-bay"), 1)
    war.put("cervera", "kingston")
    war.put("sampson", "cienfuegos", task="blockade")
    war.put("northern-scouts", "santiago", task="blockade")
    war.advance()
    assert bots_orders(war, SPAIN)["cervera"] == ("santiago", "patrol")


def test_the_american_bot_looks_at_an_unwatched_beach_before_it_lands():
    war = Staged("camara")
    war.put("camara", "cavite")
    war.convoy("First Manila Convoy")
    war.put("first-manila-convoy", "manila")
    assert bots_orders(war, US)["first-manila-convoy"] == ("cavite", "wait")
    war.put("first-manila-convoy", "cavite")
    war.advance()
    assert bots_orders(war, US)["first-manila-convoy"] == ("bolinao", "guard")


def test_the_spanish_bot_recalls_a_raider_that_was_to_coal_at_jamaica():
    war = Staged("san-juan-garrison")
    fleet = war.put("san-juan-garrison", "cape-beata", coal=36, task="raid")
    fleet.route, fleet.post = ["kingston", "cayman", "yucatan-channel"], "yucatan-channel"
    war.override("neutral", "britain close")
    assert bots_orders(war, SPAIN)["san-juan-garrison"][1] == "guard"


def test_a_bot_has_a_fleet_towed_in_if_one_of_its_ships_is_out_of_coal():
    war = Staged("northern-scouts")
    war.put("northern-scouts", "cayman")
    war.ship("northern-scouts", "C13").coal = 1
    war.advance()
    assert bots_orders(war, US)["northern-scouts"] == ("kingston", "guard")
