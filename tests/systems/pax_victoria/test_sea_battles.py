from collections import Counter

import pytest

from flagplot import FlagplotError, odds
from flagplot.kernel.chance import FastChance
from flagplot.systems.pax_victoria.sea.battle import fleet_battle, intercept
from flagplot.systems.pax_victoria.sea.cards import Dealer, fire_card, sea_deck
from flagplot.testing import Scripted
from tests.systems.pax_victoria.games import War, system

FOUND, SEEN, AMBUSH, HIT, MISS, CRITICAL = 1, 1, 10, 1, 10, "1c"
BATTLE = "sail fleet-1 to beta mission battle"


def fight(fleets, *cards, **rulings):
    """The outcome and both damages, which must use up exactly these cards."""
    chance = Scripted(*cards)
    end = intercept(chance, fleet_battle(system(**rulings).scenario, *fleets))
    assert not chance.faces
    return end.outcome, end.attacker_damage, end.defender_damage


def test_pn6_ten_of_each_number_and_one_of_each_critical():
    deck = dict(zip(sea_deck(system().scenario).faces, sea_deck(system().scenario).shares, strict=True))
    assert deck == {**dict.fromkeys(range(1, 11), 9), **{f"{number}c": 1 for number in range(1, 11)}}
    assert sea_deck(system().scenario).read(" 7C") == "7c"


def test_pn6_the_size_of_the_deck_is_a_house_value():
    """Half of each number is critical in both decks, so they give the same odds."""
    small, large = (odds("pax-battle", copies=2 * each, criticals=each) for each in (1, 5))
    assert small.losses == large.losses != odds("pax-battle").losses
    with pytest.raises(FlagplotError, match="only 2 cards of each number"):
        odds("pax-battle", copies=2, criticals=3)


def test_pn6_a_dealt_deck_is_used_up_and_then_reshuffled():
    dealer = Dealer(FastChance("deal"), [])
    for _ in range(2):
        assert Counter(dealer.draw(fire_card(7, True, sea_deck(system().scenario))) for _ in range(100)) == {
            0: 30,
            1: 63,
            2: 7,
        }


@pytest.mark.parametrize(("deck", "out"), [("fresh", 0), ("dealt", 1)])
def test_pn6_only_a_dealt_deck_keeps_its_cards_out(deck, out):
    war = War("red fleet beta", "blue fleet beta", deck=deck).cards(10).turn(red=BATTLE)
    assert sum(war.state.dealt) == out


def test_pn7_a_card_above_the_targets_current_strength_finds_nothing():
    assert fight((8, 6), 7) == ("no-contact", 0, 0)
    assert fight((8, 8, 0, 2), 7) == ("no-contact", 0, 2)


def test_pn7_pn8_a_card_above_the_attackers_strength_ambushes_for_one_more_card():
    assert fight((7, 7), 7, 7, HIT, MISS) == ("attacker-wins", 0, 1)
    assert fight((7, 7), 7, 8, HIT, HIT, MISS) == ("attacker-wins", 0, 2)


def test_pn8_the_stronger_draws_two_and_hits_at_or_below_its_strength():
    assert fight((8, 6), FOUND, SEEN, 8, 9, 7) == ("attacker-wins", 0, 1)
    assert fight((6, 8), FOUND, SEEN, "7c", "8c", 8) == ("defender-wins", 3, 0)


def test_pn8_fire_is_simultaneous_at_the_strength_the_round_began_with():
    # The defender's 7 hits although it has just lost two. Next round it is the weaker, and a 6 misses.
    assert fight((7, 7), FOUND, SEEN, CRITICAL, 7, HIT, MISS, 6) == ("attacker-wins", 1, 3)


def test_pn8_an_ambush_lasts_one_round_or_every_round():
    first = (FOUND, AMBUSH, HIT, MISS, HIT)
    assert fight((7, 7), *first, HIT, MISS) == ("attacker-wins", 1, 2)
    assert fight((7, 7), *first, HIT, HIT, MISS, ambush="every-round") == ("attacker-wins", 1, 3)


def test_pn8_a_first_round_of_misses_uses_the_ambush_up():
    assert (
        fight((7, 7), FOUND, AMBUSH, MISS, MISS, MISS, HIT, MISS, all_miss="fight-on")[0] == "attacker-wins"
    )


def test_pn10_all_miss_breaks_off():
    assert fight((7, 7), FOUND, SEEN, MISS, MISS) == ("break-off", 0, 0)


def test_pn9_pn10_five_damage_loses_even_with_a_hit_and_is_never_exceeded():
    assert fight((9, 6, 4, 1), FOUND, SEEN, HIT, CRITICAL) == ("defender-wins", 5, 2)
    assert fight((7, 7, 4, 4), FOUND, SEEN, CRITICAL, HIT) == ("both-retreat", 5, 5)


def test_pn10_the_winner_takes_the_box_and_the_loser_stays_outside_it():
    war = War("blue fleet beta", "blue naval-hq beta", "red naval-hq alpha", "red fleet alpha")
    war.cards(FOUND, SEEN, HIT, MISS).turn(red=BATTLE)
    assert war.world.controllers("beta") == ["red"]
    assert (war["blue fleet-1"], war.piece("blue fleet-1").damage) == ("beta", 1)
    assert war.turn().world.controllers("beta") == ["red"]


def test_pn10_the_box_falls_only_with_its_last_holder():
    def after(orders):
        war = War("blue fleet beta", "blue fleet beta")
        war.put("red fleet beta", "red fleet beta")
        return war.cards(*[FOUND, SEEN, HIT, MISS] * 2).turn(red=orders)

    one = after(f"{BATTLE} target blue-fleet-2")
    assert (one.world.controllers("beta"), one.piece("blue fleet-2").damage) == (["blue"], 1)
    assert after(f"{BATTLE}; sail fleet-2 to beta mission battle").world.controllers("beta") == ["red"]


def crippled(*more):
    war = War("red fleet beta 9", "blue fleet beta 6", *more)
    return war.cards(FOUND, SEEN, CRITICAL, CRITICAL, HIT, CRITICAL, HIT, MISS)


def test_pn9_a_crippled_fleet_goes_home_and_stays_until_mended():
    war = crippled().turn(red=BATTLE, blue="prefer repair never")
    assert (war["blue fleet-1"], war.piece("blue fleet-1").damage) == ("blueport", 5)
    war.refuses("blue", "sail fleet-1 to beta", "PN9")


def test_pn9_home_is_else_an_allys_port_and_with_neither_a_ship_is_interned():
    alone, allied = crippled("red regular G2"), crippled("red regular G2")
    allied.ally("blue", "green")
    assert alone.turn(red=BATTLE)["blue fleet-1"] == "gone"
    assert "interned" in alone.log("blue")
    assert allied.turn(red=BATTLE)["blue fleet-1"] == "greenport"


def test_pn11_five_damage_takes_three_phases_in_port():
    war = War("red fleet redport", "red fleet alpha")
    war.piece("red fleet-1").damage, war.piece("red fleet-2").damage = 5, 4
    assert [war.turn().piece("red fleet-1").damage for _ in range(3)] == [3, 1, 0]
    assert war.piece("red fleet-2").damage == 4


def test_pn4_combat_is_optional():
    assert not War("red fleet beta", "blue fleet beta").turn().rolls("Sea battle")


def test_pn4_a_nation_raids_or_seeks_battle_in_a_zone_but_not_both():
    war = War("red fleet beta", "red raider beta")
    war.refuses("red", f"{BATTLE}; sail raider-1 to beta mission raid", "PN4")
    war.refuses("red", f"sail raider-1 to beta mission raid; {BATTLE}", "PN4")
    war.order("red", f"{BATTLE}; sail raider-1 to gamma mission raid")


@pytest.mark.parametrize(("first_cards", "searches"), [((FOUND, SEEN, MISS, MISS), 1), ((10,), 2)])
def test_pn4_a_defender_fights_once_but_a_failed_search_spends_only_the_searcher(first_cards, searches):
    war = War("red fleet beta", "red fleet beta", "blue fleet beta").cards(*first_cards, 10)
    war.turn(red=f"{BATTLE}; sail fleet-2 to beta mission battle")
    assert sum(roll.call.name == "Search" for roll in war.rolls()) == searches


def test_pn12_any_damage_sends_a_mership_home_and_it_never_fires():
    war = War("red raider beta", "blue mership beta").cards(5, 6, 5).turn(red="sail raider-1 to beta raid")
    assert [roll.call.name for roll in war.rolls("Sea battle")] == ["Search", *["Attacker's fire"] * 2]
    assert (war["blue mership-1"], war.piece("blue mership-1").damage) == ("blueport", 0)


@pytest.mark.parametrize(
    ("cards", "mership"), [((5, MISS, MISS, MISS), "beta"), ((6, 5, HIT, HIT), "blueport")]
)
def test_pn1_pn12_cruisers_strike_first_and_an_engaged_raider_does_not_raid(cards, mership):
    war = War("red raider beta", "blue mership beta", "blue cruiser beta").cards(*cards)
    war.turn(red="sail raider-1 to beta raid", blue="sail cruiser-1 to beta hunt")
    assert war["blue mership-1"] == mership


def test_pn1_each_kind_has_its_own_mission():
    war = War("red cruiser alpha", "red mership alpha", "red naval-hq alpha")
    war.refuses("red", "sail cruiser-1 to alpha mission raid", "Mission")
    war.refuses("red", "sail mership-1 to alpha mission battle", "“mission” is not")
    war.refuses("red", "sail naval-hq-1 to alpha mission hunt", "“mission” is not")
