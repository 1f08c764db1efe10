"""The list of counters to move leads from the table as last listed to the game as it is."""

import pytest

from flagplot.campaign import Campaign, autoplay, rewind
from flagplot.campaign.seats.counters_to_move import counters_to_move
from flagplot.campaign.seats.umpire import UmpireAccess
from flagplot.files import load_scenario


@pytest.fixture
def war():
    campaign = Campaign.in_memory(load_scenario("pax-victoria-duel"), seed="table")
    play_a_turn(campaign)
    return campaign


def play_a_turn(campaign):
    autoplay(campaign, entries=len(campaign.play.requests))


def listed(campaign, back=1, seat="umpire"):
    return {row[1]: row[2] for grid in counters_to_move(campaign, seat, back).grids for row in grid.rows}


def on_the_map(campaign):
    return {
        name: do.split()[2].rstrip(":")
        for name, do in listed(campaign, 0).items()
        if do.startswith("Place at")
    }


def test_at_set_up_every_counter_is_placed_and_a_reload_gives_the_same_list(war):
    first = listed(war)
    assert len(on_the_map(war)) > 20
    assert all(first[name].startswith("Place") for name in on_the_map(war))
    assert listed(war) == first


def test_a_granted_unit_is_listed_alone(war):
    listed(war)
    umpire = UmpireAccess(war)
    sheet = umpire.override_form("grant")
    sheet.add_default()
    umpire.override("grant", sheet.lines[0].draft, "A gift", ["everyone"])
    [do] = listed(war).values()
    assert do.startswith("Place at")
    assert len(listed(war, back=2)) > 20


def test_a_rewind_moves_the_counters_back(war):
    start, before = len(war.journal), on_the_map(war)
    play_a_turn(war)
    play_a_turn(war)
    after = on_the_map(war)
    moved = {name for name in before if after.get(name, before[name]) != before[name]}
    assert moved
    assert all(listed(war)[name].startswith(f"Move from {before[name]}") for name in moved)
    rewind(war, start, "Again")
    back = listed(war)
    assert all(
        back[name].startswith(f"Move from {after[name]}") and f"to {before[name]}" in back[name]
        for name in moved
    )
    assert all(back[name].startswith("Remove") for name in after.keys() - before.keys())


def test_a_first_list_in_the_middle_of_a_game_starts_from_the_turn_before(war):
    play_a_turn(war)
    assert 0 < len(listed(war)) < len(listed(war, back=0))
