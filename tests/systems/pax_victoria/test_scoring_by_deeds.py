"""PG8 with `scoring = deeds`."""

import pytest

from flagplot.systems.pax_victoria.home import victory
from flagplot.systems.pax_victoria.world import World
from flagplot.testing import Trial
from tests.systems.pax_victoria.games import War, system

DEEDS = {"scoring": "deeds", "turns": 1}


def scored(war, objective):
    war.cabinet().objectives, war.cabinet().zones = [objective], ["gamma", "delta"]
    return war.turn().state.scores["red"][0][1] > 0


@pytest.mark.parametrize(
    ("objective", "pieces", "met"),
    [
        ("homeland", [], False),
        ("homeland", ["red fortress E4"], True),
        ("homeland", ["red fortress E4", "blue fortress D3"], False),
        ("largest-navy", ["red raider redport", "red cruiser redport", "blue fleet beta"], False),
        ("largest-navy", ["red raider alpha", "blue fleet blueport", "blue fleet blueport"], True),
        ("zones", ["red fleet gamma", "red cruiser delta"], False),
        ("zones", ["red fleet gamma", "red fleet delta"], True),
        ("best-navy", ["red fleet alpha 9"], False),
        ("best-army", ["red guards B4"], False),
    ],
)
def test_pg8_objectives_ask_for_deeds(objective, pieces, met):
    assert scored(War(*pieces, **DEEDS), objective) == met


def test_pg8_named_zones_may_have_to_be_held_for_several_turns():
    for arrives, met in ((1, True), (2, False)):
        war = War("red fleet gamma", scoring="deeds", turns=2, zone_turns=2)
        war.cabinet().objectives, war.cabinet().zones = ["zones"], ["gamma", "delta"]
        for turn in (1, 2):
            if turn == arrives:
                war.put("red fleet delta")
            war.turn()
        assert (war.state.scores["red"][0][1] > 0) == met


@pytest.mark.parametrize(("own", "other", "met"), [(5, 3, True), (5, 4, False), (2, 0, False)])
def test_pg8_the_best_army_needs_its_lead_and_the_proof(own, other, met):
    war = War(**DEEDS, lead=2, proof=3)
    war.power().land_victories, war.power().sea_victories, war.power("blue").land_victories = own, 3, other
    assert scored(war, "best-army") == met


@pytest.mark.parametrize(("nation", "lead"), [("wexmoor", 2), ("harland", 26)])
def test_pg8_a_nation_may_need_a_lead_of_its_own(nation, lead):
    trial = Trial(system("pax-victoria-duel"))
    trial.finish_batch()
    world, cabinet = World(trial.system.setting, trial.state.position), trial.state.cabinets[nation]
    for margin, met in ((lead - 1, False), (lead, True)):
        world.army_strength = {"wexmoor": 30, "harland": 30, nation: 30 + margin}.get
        assert victory.times_met(world, nation, cabinet, "largest-army") == met
    assert f"by {lead} or more" in victory.meaning(world.setting, "largest-army", nation)


def test_pg8_victories_and_cities_won_or_lost_score():
    war = War(
        "red regular D4",
        "blue regular E4",
        "red fleet beta",
        "blue fleet beta",
        "red regular H6",
        **DEEDS,
        **{"points.land-victory": 1, "points.sea-victory": 2, "points.city": 4},
    )
    war.line(1, 1).cards(1, 1, 10, 1)
    war.cabinet().objectives = war.cabinet("blue").objectives = []
    scores = war.turn(red="attack E4 with regular-1; sail fleet-1 to beta battle").outcome.scores
    assert (scores["red"], scores["blue"]) == (1 + 4, 2 - 4)


@pytest.mark.parametrize(("victories", "points"), [(2, 0), (3, 4 + 3)])
def test_pg8_objectives_and_prosperity_wait_for_the_proof(victories, points):
    war = War("red fortress E4", **DEEDS, proof=3, prosperity=4)
    war.power().land_victories = victories
    war.cabinet().objectives, war.cabinet().earned, war.cabinet().cards = ["homeland"], 9, ["Tea", "Coal"]
    assert war.turn().outcome.scores["red"] == points


@pytest.mark.parametrize(
    ("cards", "winner", "proven"), [((1, 1, 1, 10), "red", True), ((1, 1, 10, 1), "blue", False)]
)
def test_pg8_a_battle_that_the_enemy_sought_is_no_proof(cards, winner, proven):
    war = War("red fleet beta", "blue fleet beta", **DEEDS, proof=1)
    war.cards(*cards).turn(red="sail fleet-1 to beta battle")
    assert war.power(winner).sea_victories == 1
    assert victory.is_proven(World(war.system.setting, war.state.position), winner) == proven


@pytest.mark.parametrize("scenario", ["pax-victoria", "pax-victoria-duel"])
@pytest.mark.parametrize("plan", ["balanced", "land-power", "sea-power", "trading-nation"])
def test_pg8_nothing_is_scored_by_picks_and_staying_at_home(scenario, plan):
    trial = Trial(system(scenario, turns=2))
    nation = next(iter(trial.system.sides()))
    trial.order(nation, plan)
    trial.play_until(lambda state: state.scores)
    assert trial.outcome.scores[nation] == 0
