from random import Random

import pytest

from flagplot.analysis.plans import Plan, PlanBot
from flagplot.files import load_scenario
from flagplot.kernel import play_out
from flagplot.systems.warplan.bot.admiralty import running
from flagplot.systems.warplan.bot.doctrine import STANDARD
from flagplot.systems.warplan.bot.plot import Plot
from flagplot.systems.warplan.bot.raiding import PACK
from flagplot.systems.warplan.state import Toll
from tests.systems.warplan.staging import WHOLE_WAR, Stage, ocean, system

APPROACHES = "Western Approaches"


@pytest.fixture
def calm(war):
    war.fix("Meets a convoy", 100)
    war.state.economies["Germany"].pools["oilers"] = 0
    return war


def berths(war, group, turns):
    seen = []
    for _ in range(turns):
        war.next_turn()
        seen.append(war.theatre.atlas.label(group.hex))
    return seen


def test_wp6_a_patrol_goes_out_stays_while_it_can_get_home_and_sails_again(calm):
    boat = calm.put("U", "submarine", "Wilhelmshaven")
    calm.do(f"patrol Wilhelmshaven at {APPROACHES}")
    assert (boat.hex, boat.points) == (calm.where("Wilhelmshaven"), 2)
    station = calm.where(APPROACHES)
    assert berths(calm, boat, 4) == [station, station, "Wilhelmshaven", station]
    assert boat.raid


def test_wp6_a_damaged_patrol_comes_home_and_waits_for_its_repairs(calm):
    boat = calm.put("U", "submarine", APPROACHES, strength=1, station=calm.where(APPROACHES))
    assert berths(calm, boat, 3) == ["Wilhelmshaven", "Wilhelmshaven", calm.where(APPROACHES)]


def test_wp6_wp7_an_oiler_keeps_a_patrol_on_its_station(calm):
    calm.state.economies["Germany"].pools["oilers"] = 1
    boat = calm.put("U", "submarine", APPROACHES, supply=1, station=calm.where(APPROACHES))
    assert berths(calm, boat, 3) == [calm.where(APPROACHES)] * 2 + ["Wilhelmshaven"]


def test_wp6_a_move_ends_a_patrol(calm):
    boat = calm.put("U", "submarine", ocean(), station=calm.where(APPROACHES))
    calm.do(f"move {ocean()} to {ocean(1)}")
    assert berths(calm, boat, 1) == [ocean(1)]


@pytest.mark.parametrize(
    ("at", "cause"), [("Grand Banks", "too far"), ("North Sea", "not on an open enemy lane")]
)
def test_wp6_a_station_is_on_a_lane_and_within_the_groups_supply(calm, at, cause):
    calm.put("U", "submarine", "Wilhelmshaven")
    assert cause in calm.refusal(f'patrol Wilhelmshaven at "{at}"')


def test_wp3_a_programme_keeps_its_orders_in_the_yards_and_its_escorts_join_a_lane(war):
    germany = war.state.economies["Germany"]
    germany.production = 100
    war.do("programme Germany escorts 2")
    war.next_turn()
    assert [work.ware for work in germany.works] == ["escorts"] * 2
    for _ in range(war.theatre.house.prices.escorts.turns):
        war.next_turn()
    assert (len(germany.works), germany.pools["escorts"], war.state.traffic["baltic"].escorts) == (2, 4, 1)


@pytest.mark.parametrize(("afloat", "orders"), [(30, 0), (29, 1), (15, 2), (0, 3)])
def test_wp3_a_programme_orders_only_the_merchants_that_the_lanes_have_room_for(war, afloat, orders):
    germany = war.state.economies["Germany"]
    # Germany's lanes carry 30, and an order is 10.
    germany.production, germany.pools["merchants"] = 100, afloat
    war.do("programme Germany merchants 4", "end")
    assert len(germany.works) == orders


def test_wp3_a_programmes_submarines_join_the_smallest_patrol_and_do_not_stop_a_run(calm):
    for name, station in (("U", APPROACHES), ("V", APPROACHES), ("W", "Iberian Basin")):
        calm.put(name, "submarine", "Wilhelmshaven", station=calm.where(station))
    calm.state.economies["Germany"].production = 20
    calm.do("programme Germany submarine 1", "run 8", "run 8")
    assert calm.state.groups["german-submarine-1"].station == calm.where("Iberian Basin")
    assert calm.state.phase == 2 * 8


@pytest.mark.parametrize(("choice", "escorts"), [("", (2, 0)), (" escorts follow", (1, 1))])
def test_wp6_escorts_follow_the_attacks_only_during_a_run_that_asks_for_it(war, choice, escorts):
    traffic, tolls = war.state.traffic, war.state.tolls
    war.next_turn()
    tolls["baltic"] = Toll(turn=1)
    war.do(f"run 2{choice}", "end", "end")
    # Germany has 2 escorts, and 1 is full cover for the Baltic's 10 merchant points.
    assert (traffic["iron-ore"].escorts, traffic["baltic"].escorts) == escorts
    war.do("escort Iron ore 0")
    war.next_turn()
    assert not traffic["iron-ore"].escorts


def test_wp6_a_run_lasts_the_turns_named_while_the_other_side_plays(war):
    war.do("run 3")
    movers = []
    for _ in range(3):
        movers.append(war.requests[0].seat)
        war.do("end")
    assert (movers, war.requests[0].seat, war.state.phase) == (["allies"] * 3, "axis", 6)


def test_wp6_a_run_stops_when_something_needs_the_side_and_says_what():
    war = Stage(WHOLE_WAR)
    war.state.economies["Germany"].production = 99
    war.do("build submarine", "run 13", "run 13")
    built = war.theatre.house.prices.submarine.turns
    assert (war.requests[0].seat, war.state.phase) == ("axis", 2 * built)
    assert war.view("axis").calls == ["German submarine 1 is ready"]
    assert not war.view("allies").calls


@pytest.mark.parametrize(("short", "turns"), [(7, None), (14, 2), (15, 3), (34, 4)])
def test_the_bot_runs_on_only_until_it_can_pay_for_its_next_boat(short, turns):
    war = Stage(WHOLE_WAR)
    house, germany = war.theatre.house, war.state.economies["Germany"]
    # On turn 30 it gains 7 a turn, and keeps back the price of two repairs.
    germany.production = house.prices.submarine.cost + 2 * house.upkeep.repair_cost - short
    germany.project = "reliable-torpedoes"
    war.state.phase = 2 * 29
    war.state.holders[war.where("Lorient")] = "Germany"
    for number in range(5):
        war.put(f"U{number}", "ocean-submarine", "Lorient")
    drafts = list(running(Plot(war.theatre, war.view("axis"), STANDARD, Random(0))))
    assert [draft["turns"] for draft in drafts] == ([turns] if turns else [])


class Clerk:
    """Builds by programme, gives only the standard bot's lasting orders, and then runs on."""

    def __init__(self, programme):
        self.programme = programme
        plan = Plan(only=("patrol", "research", "escort", "rebase"))
        self.bot = PlanBot(plan, system(WHOLE_WAR).bot(), system(WHOLE_WAR))

    def play(self, sheet, rng):
        if not any(economy.programme for economy in sheet.view.economies.values()):
            sheet.add_text(self.programme)
            return
        self.bot.play(sheet, rng)
        if not sheet.lines:
            sheet.add_text("run escorts follow" if sheet.view.traffic else "run")


@pytest.mark.long
@pytest.mark.parametrize(
    ("side", "tally", "programme"),
    [
        ("axis", "axis turns taken", "programme submarine 4, ocean-submarine 2"),
        ("allies", "allied turns taken", "programme escorts 2, merchants 2"),
    ],
)
def test_wp6_standing_orders_take_a_person_through_the_whole_war_in_about_60_exchanges(
    side, tally, programme
):
    games = [play_out(system(WHOLE_WAR), f"clerk/{game}", {side: Clerk(programme)}) for game in range(5)]
    assert 149 * sum(game.tallies[tally] for game in games) / sum(game.outcome.turns for game in games) <= 62


def test_the_bot_builds_no_more_submarines_than_a_pack_for_each_lane():
    counts = []

    def count(game, sheets):
        groups = game.state.groups.values()
        counts.append(sum((group.side, group.kind) == ("axis", "submarine") for group in groups))

    long_war = load_scenario("warplan-mediterranean", {"turns": "70"})
    play_out(long_war, "scaling/0", {}, watch=count)
    assert max(counts) == PACK * len(long_war.theatre.lanes_of("allies"))
