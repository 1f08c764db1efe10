"""CA1.2: fleets and nations of a club's own."""

import pytest

from flagplot.campaign import Campaign, SeatAccess, autoplay
from flagplot.files import BadFile, Upload, load_scenario
from tests.systems.close_action.club import Club, system


def chart(*nations):
    rows = "".join(f"{nation},44,A3,{60 + n},17,19,15\n" for n, nation in enumerate(nations))
    return f"nation,class,grade,price,hull,rigging,crew\n{rows}"


def test_ca1_an_1812_chart_makes_a_british_and_an_american_fleet():
    club = Club(chart=chart("AMERICAN", "British"), first_players="Broke", second_players="Hull")
    assert club.system.sides() == {"british": "British", "american": "American"}
    club.refuses("broke", "buy American A3 44", "The British fleet cannot buy American ships", "CA1")
    club.buy({"hull": "A3 44 name Constitution", "broke": "A3 44"}).fight("Broke 1a captured", "Americans")
    assert "an American A3 44 for 60 points: Constitution (Hull 1a)" in club.log("hull")
    assert "The Americans win battle 1, by" in club.log("broke")
    assert not any(word in club.all_known_to("umpire").lower() for word in ("french", "franco", "spanish"))


@pytest.mark.parametrize(
    ("nations", "settings", "fleets"),
    [
        (["Russian", "Swedish"], {}, {"Russian": ["Russian"], "Swedish": ["Swedish"]}),
        (["Spanish", "British"], {}, {"British": ["British"], "Franco-Spanish": ["Spanish"]}),
        (
            ["British", "French", "Dutch"],
            {"first_fleet_nations": "british"},
            {"British": ["British"], "French-Dutch": ["French", "Dutch"]},
        ),
        (
            ["British", "French", "Dutch"],
            {"fleets": "Allied, French"},
            {"Allied": ["British", "Dutch"], "French": ["French"]},
        ),
    ],
)
def test_ca1_fleets_come_from_the_scenario_and_the_chart(nations, settings, fleets):
    club = system(chart=chart(*nations), **settings).club
    assert {
        club.sides[side]: [row.nation for row in sale.values()] for side, sale in club.chart.for_sale.items()
    } == fleets


@pytest.mark.parametrize(
    ("nations", "settings", "said"),
    [
        (["British", "French", "Dutch"], {}, "not clear who fights whom"),
        (["American"], {}, "only American ships"),
        (["British", "American"], {"fleets": "Ours"}, "two different names"),
        (["British", "American"], {"first_fleet_nations": "Amercan"}, "Did you mean American"),
    ],
)
def test_ca1_fleets_that_are_unclear_are_refused(nations, settings, said):
    with pytest.raises(BadFile, match=said):
        system(chart=chart(*nations), **settings)


def test_ca5_only_the_sample_is_called_the_sample():
    assert "house sample" in repr(system().overview())
    assert "sample" not in repr(system(chart=chart("British", "French")).overview())


def test_bots_fight_a_clubs_own_war_to_its_end():
    with Campaign.in_memory(system(chart=chart("British", "American"), battles=2), seed="1812") as campaign:
        autoplay(campaign)
        assert campaign.play.outcome


@pytest.mark.parametrize("players", ["Jose, José", "José, Jose"])
def test_jose_and_jose_with_an_accent_are_told_apart(players):
    with Campaign.in_memory(system(british=players)) as campaign:
        assert [SeatAccess(campaign, name).seat.name for name in ("José", "Jose")] == ["José", "Jose"]
    club = Club(british=players).buy({"jose": "C3 64", "jose-2": "C3 64", "lucas": "C4 74"})
    ships = club.fight("José 1a 3, Jose 1a 4").view("jose").fleet.ships
    assert {ship.name: ship.fate for ship in ships} == {"José 1a": "afloat", "Jose 1a": "afloat"}
    assert "José 1a loses 3 hull" in club.log("jose")


def test_a_copy_made_with_the_first_release_keeps_its_game(pytestconfig):
    copy = pytestconfig.rootpath / "tests/frozen/0.1.0/close-action.zip"
    old = load_scenario(Upload(copy.name, copy.read_bytes())).without_umpire().scenario
    assert (old.rulings.new_ships, old.rulings.reports) == ("lapses", "umpire")
    assert (old.house.quick_lag, old.house.quick_placing, old.house.quick_gauge) == (0, 0, 8)
