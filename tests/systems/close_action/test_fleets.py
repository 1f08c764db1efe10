import pytest

from flagplot.files import BadFile
from tests.systems.close_action.club import ALLIES, BRITISH, Club, system

HEADER = "nation,class,grade,price,hull,rigging,crew\n"


def seats(**settings):
    return [(seat.id, seat.name) for seat in Club(**settings).seats[1:]]


def test_ca1_eleven_captains_of_whom_the_first_in_each_fleet_is_admiral():
    players = Club().seats[1:]
    assert [seat.side for seat in players] == [BRITISH] * 6 + [ALLIES] * 5
    assert [seat.id for seat in players if seat.role == "Admiral"] == ["nelson", "villeneuve"]


@pytest.mark.parametrize(
    ("seat", "ship"), [("hardy", "French C3 74"), ("hardy", "c4-74l"), ("lucas", "British C3 64")]
)
def test_ca1_a_fleet_buys_only_its_own_nations_ships(seat, ship):
    Club().refuses(seat, f"buy {ship}", "cannot buy", "CA1")


def test_ca1_the_allies_may_mix_french_and_spanish_ships():
    club = Club().buy({"hardy": "C3 64", "lucas": "French C4 40; Spanish D3 64"})
    assert [ship.row.nation for ship in club.view("lucas").fleet.ships] == ["French", "Spanish"]


def test_ca1_seats_are_distinct_in_any_script_and_never_reserved():
    assert seats(
        british="Umpire, Spectator, British, José, Jose", franco_spanish="Ушаков, 이순신, ⚓, ☠"
    ) == [
        ("umpire-2", "Umpire (2)"),
        ("spectator-2", "Spectator (2)"),
        ("british-2", "British (2)"),
        ("jose", "José"),
        ("jose-2", "Jose"),
        ("ушаков", "Ушаков"),
        ("이순신", "이순신"),
        ("captain", "⚓"),
        ("captain-2", "☠ (2)"),
    ]


@pytest.mark.parametrize("name", ["Ушаков", "이순신", "कान्होजी", "⚓", "O'Brien", "Held", "Ships"])
def test_ca1_a_ship_is_reported_by_her_pennant_whatever_her_owner_is_called(name):
    club = Club(british=name, franco_spanish="Bob")
    club.buy({club.seats[1].id: "C3 64; C3 64", "bob": "C4 74"})
    club.fight(f"{club.view('umpire').fleets[BRITISH].ships[1].id} sunk")
    assert f"{name} 1b, a British C3 64 worth 63 points, is sunk." in club.log("bob")


def test_ca1_one_name_twice_is_a_mistake():
    with pytest.raises(BadFile, match="“ann” is used twice among the players"):
        system(british="Ann, Bob", franco_spanish="Cy, ann")


def test_ca2_nobody_can_overspend():
    Club().refuses("hardy", "C4 50; C4 50", "costs 48, and you have 42 left", "CA2")


def test_ca2_the_allowance_is_a_house_value():
    club = Club(allowance=200).buy({"hardy": "C3 100; C3 64", "lucas": "C4 74"})
    assert club.total(BRITISH) == 6 * 200 + 100 - 128 - 63


def test_ca2_a_captain_who_can_afford_nothing_is_not_asked():
    club = Club(allowance=25)
    assert "hardy" not in club.asked
    assert club.buy({"nelson": "C4 32", "lucas": "C5 32"}).total(BRITISH) == 6 * 25 + 12 - 30


def test_ca2_a_ship_may_be_named_and_her_pennant_counts_only_her_owners_ships():
    club = Club().buy({"nelson": "C4 50; C4 50", "hardy": 'buy C3 74c name "Mars"', "lucas": "C4 74"})
    assert club.ship("hardy-1a").name == "Mars (Hardy 1a)"


def test_ca2_a_captain_has_a_stated_limit_of_ships():
    Club(allowance=900).refuses("hardy", "; ".join(["C4 32"] * 27), "at most 26 ships", "CA2")


def test_ca3_an_admiral_may_leave_the_bonus_for_bids():
    club = Club(british="Ann", franco_spanish="Bob").buy({"ann": "C3 74c", "bob": "C4 74L"})
    assert club.bid(51, 45).state.gauge == BRITISH
    assert club.total(BRITISH) == 0


@pytest.mark.parametrize(("reading", "admiral"), [("base", 112 + 45 + 2), ("share", 112 + 56 + 2)])
def test_ca4_the_smaller_fleets_admiral_gets_the_remainder(reading, admiral):
    club = Club(british="A, B, C, D", franco_spanish="E, F, G, H, I", admiral_bonus=reading)
    assert f"You have {admiral} points" in club.request("a").advice
    assert "You have 112 points" in club.request("b").advice
    assert "You have 135 points" in club.request("e").advice


def test_ca5_the_sample_chart_has_the_known_prices():
    prices = {row.label: row.price for row in system().scenario.chart}
    assert prices.items() >= {
        ("British C5 38", 41),
        ("British C4 50", 48),
        ("British C3 64", 63),
        ("British C3 74c", 84),
        ("French C4 74", 80),
        ("French C3 74", 84),
        ("French C4 74L", 90),
        ("French C3 110", 125),
    }


def test_ca5_a_club_loads_its_own_chart(tmp_path):
    chart = tmp_path / "ours.csv"
    chart.write_text(HEADER + "BRITISH,74,b3,70,9,8,7\nfrench,74,C3,60,9,8,7\nspanish,74,C3,55,6,5,4\n")
    club = Club(chart=chart).buy({"hardy": "B3 74", "lucas": "Spanish C3 74"})
    assert club.rows("lucas", "The Franco-Spanish fleet") == [
        ["Lucas 1a", "Spanish C3 74", "Lucas", "55", "6/6", "5/5", "4/4"]
    ]
    assert club.total(BRITISH) == 585 - 70


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("British,74,C3,84,9,9,9\n", "no ship for the Franco-Spanish fleet"),
        (
            "British,74,C3,84,9,9,9\nFrench,74,C3,84,9,9,9\nFrench,74,C3,80,9,9,9\n",
            "“French C3 74” is used twice",
        ),
        ("British,74,C3,184,9,9,9\nFrench,74,C3,84,9,9,9\n", "cheapest British ship costs 184"),
        ("British,74,C2,84,9,9,9\nFrench,74,C3,84,9,9,9\n", "C2"),
        ("Brittish,74,C3,84,9,9,9\nFrench,74,C3,84,9,9,9\n", "Did you mean British"),
        ("British,74,C3,84,9,9,0\nFrench,74,C3,84,9,9,9\n", "out of range"),
    ],
)
def test_ca5_a_chart_that_cannot_be_played_is_refused(rows, complaint):
    with pytest.raises(BadFile, match=complaint):
        system(chart=HEADER + rows)


def test_ca1_no_player_takes_the_name_of_an_audience():
    """A private word to a player called Everyone must not go to everyone."""
    club = Club(british="Everyone, Umpire, British")
    assert [seat.id for seat in club.seats[1:4]] == ["everyone-2", "umpire-2", "british-2"]


def test_bots_give_their_ships_names_of_their_own():
    club = Club()
    club.finish_batch(club.system.bot())
    names = [s.given_name for fleet in club.state.fleets.values() for s in fleet.ships if s.id[-1] in "ab"]
    assert len(set(names) - {""}) == len(names) > 10
