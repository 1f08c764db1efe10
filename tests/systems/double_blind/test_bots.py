"""The bots' judgement, in positions where the right order is plain."""

from random import Random

import msgspec
import pytest

from flagplot.files import load_scenario
from flagplot.kernel.search import Search
from flagplot.systems.double_blind.bot import guesses
from flagplot.systems.double_blind.reckoning import interception
from flagplot.systems.double_blind.state import Contact
from flagplot.testing.experts import check_expert
from tests.systems.double_blind.staging import Staged, ship

HOME = {"name": "Roads", "at": "x380 y200", "radius": 40}
BANK = {"name": "The Bank", "at": "x500 y700", "radius": 50}
STRAIT = {"name": "The Strait", "at": "x500 y50", "radius": 45}


def orders(war, seat, bot):
    sheet = war.sheet(seat)
    bot.play(sheet, Random(0))
    return [line.draft for line in sheet.lines]


def test_a_ship_that_has_done_what_its_objectives_ask_goes_into_port():
    reach = {"side": "Blue", "kind": "reach", "ship": "Raider", "area": "Roads", "points": 5}
    war = Staged(ship("Raider", "Blue", "x370 y200"), areas=[HOME, BANK], objectives=[reach]).give()
    [order] = orders(war, "blue", war.system.bot())
    assert (order["order"], order["to"], order["stance"]) == ("sail", "West Haven", "evade")


def test_a_passage_is_watched_only_until_the_enemy_could_have_got_through():
    world = Staged(areas=[STRAIT, BANK]).world
    early, late = (guesses.likely_areas(world, "blue", 60 * hours) for hours in (0, 24))
    assert max(early, key=early.get) == "the-strait"
    assert list(late) == ["the-bank"]


def test_a_lost_contact_is_expected_in_the_area_that_its_course_leads_to_and_no_further():
    world = Staged(areas=[STRAIT, BANK]).world
    contact = Contact(0, (800, 700), "", {"battleship": 1}, 260, 20)
    assert guesses.bound_for(world, "blue", contact) == "the-bank"
    assert guesses.likely_position(world, contact, "the-bank", 30 * 60) == pytest.approx((500, 700))
    contact.course = 90
    assert guesses.bound_for(Staged(areas=[BANK]).world, "blue", contact) == ""
    # With a passage on the map, any other course is taken for a feint on the way to the open sea.
    assert guesses.bound_for(world, "blue", contact) == "the-bank"


def test_db6_a_contact_that_heads_for_the_coast_is_intercepted_short_of_it():
    world = load_scenario("bismarck-1941").world
    off_brest = Contact(0, (47.5, -6.0), "", {"battleship": 1}, 90, 28)
    aim = interception(world, (48.0, -16.0), 20, off_brest, 0)
    assert world.surface.miles(aim, world.berths["st-nazaire"]) < 60
    assert world.sea.is_clear(off_brest.at, aim)


def meeting(own_size, theirs):
    """Blue's one ship has just sighted a slower enemy."""
    enemies = [ship(f"Red {n}", "Red", "x815 y500", kind, 12, force="Red") for n, kind in enumerate(theirs)]
    war = Staged(ship("Blue One", "Blue", "x800 y500", "battleship", size=own_size), *enemies, hour=12).give()
    sheet = war.sheet("blue")
    search = Search(war.system.expert(), sheet, Random(0))
    why = search.write()
    return [line.draft["order"] for line in sheet.lines], why, search.work


def test_the_expert_attacks_a_convoy_and_names_the_contact():
    given, why, _ = meeting(35_000, ["transport"] * 3)
    assert "intercept" in given
    assert "Contact 1" in why


def test_the_expert_tries_a_battle_with_three_battleships_in_its_head_and_declines_it():
    given, _, work = meeting(30_000, ["battleship"] * 3)
    assert work
    assert "intercept" not in given


@pytest.mark.parametrize("signals", ["shared", "delayed"])
def test_in_contact_the_expert_imagines_what_fits_its_view_and_no_secret_moves_it(signals):
    war = Staged(
        ship("Scout", "Blue", "x800 y500", commander="Anson", endurance=5000),
        ship("Friend", "Blue", "x700 y500", commander="Hawke"),
        ship("Raider", "Red", "x840 y500", "battleship"),
        sides=[{"name": "Blue", "commanders": ["Anson", "Hawke"]}, {"name": "Red"}],
        rulings={"signals": signals, "battles": "resolver"},
        objectives=[{"side": "Blue", "kind": "sink", "ship": "Raider", "points": 9}],
        hour=12,
    ).give(anson="sail Scout to x900 y520", hawke="sail Friend to x700 y900")
    sheet = war.sheet("anson")
    assert war.system.expert().budget(sheet.view, sheet.request)
    for seed in range(3):
        check_expert(war.system, msgspec.json.encode(war.state), Random(seed))


def test_sea_room_never_clears_a_track_that_crosses_land():
    world, rng = load_scenario("bismarck-1941").world, Random(0)
    sea, surface = world.sea, world.surface

    def anywhere():
        return surface.position((rng.uniform(0, surface.size[0]), rng.uniform(0, surface.size[1])))

    tracks = [(at, surface.travel(at, rng.uniform(0, 360), 400)) for at in (anywhere() for _ in range(400))]
    proven = [track for track in tracks if sea._in_open_sea(*track)]
    assert len(proven) > 40
    sea._in_open_sea = lambda *_: False
    assert all(sea.is_clear(*track) for track in proven)
