from fractions import Fraction

import pytest

from flagplot.files import load_scenario
from flagplot.kernel import FlagplotError, Refusal
from flagplot.systems.war_1898 import calculators
from flagplot.systems.war_1898.hulls import Hull
from flagplot.systems.war_1898.play.resolver import Action, exchange, struck
from flagplot.systems.war_1898.scenario import ShipData
from flagplot.testing.trial import Scripted, Trial
from tests.systems.war_1898.staging import SPAIN, US, Staged, system


def battle(**settings):
    war = Staged("schley", "cervera", **settings)
    war.put("schley", "cayman", stance="fight")
    war.put("cervera", "cayman", stance="fight")
    war.fix("Search", 1)
    war.advance()
    return war


def test_sa7_hits_are_guns_times_a_die_and_both_sides_fire_at_once():
    action = Action(
        (Hull(12, 4, 4, crippled_at=2, crippled_guns=6),),
        (Hull(8, 6, 6),),
        rounds=3,
        guns_a_hit=12,
        hits_a_ship=3,
    )
    after = exchange(Scripted(6, 3), action)
    assert (after.attacker[0].left, after.defender[0].left, after.over()) == (2, 0, True)
    assert after.attacker[0].fire == 6


@pytest.mark.parametrize(
    ("settings", "fire"),
    [({}, [0, 3, 3, 5, 5, 5]), ({"crippled_at": 80, "crippled_guns": 20}, [0, 1, 1, 1, 1, 5])],
)
def test_sa7_a_crippled_ship_fires_a_share_of_its_guns(settings, fire):
    house, data = system(**settings).scenario.house, ShipData("spain", "C", 5, 5, 2, 6, 10)
    assert [Hull.of(house, data, left).fire for left in range(6)] == fire


def test_sa7_warships_screen_the_transports_until_they_are_swamped():
    line = (Hull(6, 7, 7), Hull(3, 4, 4), Hull(0, 1, 1), Hull(0, 1, 1))
    assert [hull.left for hull in struck(line, 6, 3)] == [4, 1, 1, 1]
    assert [hull.left for hull in struck(line, 7, 3)] == [4, 1, 0, 1]
    assert [hull.left for hull in struck(line, 99, 3)] == [0, 0, 0, 0]


def test_sa7_the_resolver_settles_a_battle_and_calls_both_sides():
    war = battle()
    assert not war.state.battles
    assert [request.seat for request in war.requests] == [US, SPAIN]
    assert {roll.call.audience for roll in war.rolls("Battle at Cayman Bank")} == {(US, SPAIN)}
    assert sum(ship.hull for ship in war.fleet("cervera").ships) < 4 * 7 + 2 * 2 + 3


def test_sa7_a_table_battle_is_reported_by_one_side_and_confirmed_by_the_other():
    war = battle(battles="table")
    assert [(request.seat, request.kind) for request in war.requests] == [(US, "report")]
    war.order(US, "fought victor united-states american B02 6, spanish AC01 0, spanish AC02 3")
    assert war.ship("schley", "B02").hull == 10
    assert [(request.seat, request.kind) for request in war.requests] == [(SPAIN, "confirm")]
    war.order(SPAIN, "confirm")
    assert (war.ship("schley", "B02").hull, war.ship("cervera", "AC02").hull) == (6, 3)
    assert "AC01" not in war.keys("cervera")
    assert war.view(US).own.sightings["cayman"].ships["AC"] == 3
    assert (war.fleet("cervera").post, war.state.turn) == ("cienfuegos", 1)
    assert not war.rolls("Battle at Cayman Bank")


def test_sa7_a_disputed_report_passes_to_the_other_side():
    war = battle(battles="table")
    war.order(US, "fought victor united-states spanish AC01 0")
    war.order(SPAIN, 'dispute because "She was afloat"')
    war.order(SPAIN, "fought victor united-states spanish AC01 1")
    assert "She was afloat" in war.log(US)
    war.order(US, "confirm")
    assert war.ship("cervera", "AC01").hull == 1


def test_sa7_the_players_may_agree_to_use_the_resolver_for_one_battle():
    war = battle(battles="table")
    war.order(US, "resolver")
    war.order(SPAIN, "confirm")
    assert war.rolls("Battle at Cayman Bank")


def test_sa7_an_umpires_report_needs_no_confirming():
    war = battle(battles="table", reported_by="umpire")
    war.order("umpire", "fought victor spain american AC03 0")
    assert "AC03" not in war.keys("schley")


@pytest.mark.parametrize(
    ("report", "why"),
    [
        ("fought victor spain american B02 11", "11 is not between 0 and 10"),
        (
            "fought victor united-states "
            + ", ".join(f"american {key} 0" for key in ("B02", "AC03", "GB04*", "FTB-2", "collier-2")),
            "every ship sunk",
        ),
    ],
)
def test_sa7_an_impossible_report_is_refused(report, why):
    with pytest.raises(Refusal, match=why):
        battle(battles="table").order(US, report)


def test_sa7_a_beaten_fleet_is_left_alone_for_the_lull():
    war = battle(battles="table", lull=4)
    war.order(US, "fought victor united-states")
    war.order(SPAIN, "confirm")
    war.give("sail cervera to cayman", side=SPAIN, turns=10)
    assert (war.state.turn, war.table.tallies["battles"]) == (5, 2)


def test_sa7_ship_data_can_be_replaced_by_type_or_for_one_ship(tmp_path):
    shipped = (system().home() / "scenarios/1898/ship-data.csv").read_text(encoding="utf-8")
    (tmp_path / "mine.csv").write_text(shipped + "United States,bo3,14,12,2,12,30\n", encoding="utf-8")
    (tmp_path / "mine.toml").write_text('extends = "1898"\nship-data = "mine.csv"\n', encoding="utf-8")
    war = Trial(load_scenario(tmp_path / "mine.toml"))
    war.finish_batch()
    fleets = war.state.commands[US].fleets
    assert (fleets["oregon"].ships[0].hull, fleets["schley"].ships[0].hull) == (14, 10)


def battle_odds(attacker, defender, **settings):
    return calculators.battle(
        system(**settings).scenario, calculators.BattleInputs(attacker, defender)
    ).odds()


def test_sa7_the_odds_of_a_duel_of_torpedo_boats():
    """Each sinks the other on a 6. The attacker wins only by doing so first, in one of three rounds."""
    found = battle_odds("FTB", "ATB", guns_a_hit=12, battle_rounds=3)
    assert found.outcomes["attacker-wins"] == sum(Fraction(25, 36) ** n * Fraction(5, 36) for n in range(3))


def test_sa7_the_odds_take_forces_numbers_and_counts_alike():
    assert battle_odds("oregon + 2 c", "4 AC") == battle_odds("B03, C08, C", "ac01 + ac02 + 2 ac")
    with pytest.raises(FlagplotError, match="Did you mean sampson"):
        battle_odds("samson", "cervera")


def test_sa7_4_a_report_names_each_ships_loss_and_the_points():
    war = battle(battles="table")
    war.order(US, "fought victor united-states american B02 6, spanish AC01 0, spanish AC02 6")
    war.order(SPAIN, "confirm")
    report = next(each for each in war.reports(SPAIN) if each.rule == "SA7.4")
    points = war.system.world.data["spain AC"].points
    assert report.text == (
        f"American victory at Cayman Bank. Spain loses 1 armoured cruiser ({points} points). "
        "The United States loses no ship."
    )
    assert report.lines == (
        "American battleship Massachusetts (B02) loses 4 hull boxes, and has 6 of 10 left.",
        f"Spanish armoured cruiser Infanta María Teresa (AC01) is sunk: "
        f"{points} points to the United States.",
        "Spanish armoured cruiser Vizcaya (AC02) loses 1 hull box, and has 6 of 7 left.",
    )
    assert report.alert == (SPAIN,)


def test_sa7_4_with_no_victor_both_sides_keep_their_orders_and_are_left_alone():
    war = battle(battles="table", lull=4)
    war.order(US, "fought victor neither spanish AC01 2")
    war.order(SPAIN, "confirm")
    assert "No victor at Cayman Bank." in war.log(US)
    assert [war.fleet(name).post for name in ("schley", "cervera")] == ["cayman", "cayman"]
    war.advance(10)
    assert (war.state.turn, war.table.tallies["battles"]) == (1 + 4, 2)


def shore_battle():
    war = Staged("sampson", "cervera", battles="table")
    war.put("cervera", "key-west", task="bombard")
    war.ship("cervera", "FDD-1").coal = 0
    war.advance()
    return war


def test_sa7_4_with_no_victor_a_bombardment_stops():
    war = shore_battle()
    war.order(US, "fought victor neither")
    war.order(SPAIN, "confirm")
    war.advance(5)
    assert (war.fleet("cervera").task, war.points(SPAIN)) == ("wait", 0)


@pytest.mark.parametrize("side", [US, SPAIN])
def test_sa7_3_the_sheet_gives_what_is_needed_to_lay_a_battle_out(side):
    war = shore_battle()
    sheet = next(each for each in war.system.printouts(war.view(side)) if each.title == "Battle sheet")
    _, layout, ships = sheet.panels
    facts = dict(layout.items)
    assert "American harbour mouth" in facts["Waters"]
    assert facts["Time"] == "29 April, from 10:00, by day"
    assert facts["American, attacking"] == "Coming out of port"
    assert facts["Spanish, defending"] == "Bombarding, close inshore"
    assert facts["Batteries"].startswith("8 American guns")
    rows = {row[0].text: row[2:] for row in ships.rows}
    assert rows["Iowa (B04)"] == ["battleship", 10, 2, 20]
    assert rows["Furor (FDD 1)"] == ["destroyer", 1, "no coal", 1]


def test_sa7_3_a_side_that_is_offered_the_resolver_is_asked_that_and_can_still_lay_the_battle_out():
    war = battle(battles="table")
    war.order(US, "resolver")
    step = war.sheet(SPAIN).step({})
    assert step.fields[0].prompt == "Leave it to the resolver?"
    assert "Laying it out" in str(step.shown)
