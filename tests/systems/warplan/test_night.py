"""Night missions among the Solomons, and the carriers that take no part in them."""

import pytest

from tests.systems.warplan.staging import SOLOMONS, Stage, off

# Off Cape Esperance, and in Ironbottom Sound.
ESPERANCE, SOUND = "Y16", "AA16"


@pytest.fixture
def island():
    return Stage(SOLOMONS)


def test_wp11_no_carrier_strikes_by_night(war):
    war.put("A", "carrier", "Augusta", "Italy")
    war.put("C", "cruiser", "Augusta", "Italy")
    war.enemy("E", "battle", "Malta")
    assert "no carrier strikes" in war.refusal(f"night Augusta to {off('Malta', 2)} target Malta")
    assert "no carrier strikes" in war.refusal(f"night Augusta to {off('Malta')} target Malta by aircraft")
    war.do(f"night Augusta to {off('Malta')} target Malta")
    assert "Bombs" not in war.draws()


def test_wp11_the_express_lands_a_few_troops_whole_under_the_enemys_aircraft(island):
    island.put("D", "patrol", "Shortland", "Japan")
    few, many = (
        island.put(name, "troops", "Shortland", "Japan", full=size) for name, size in (("F", 2), ("M", 3))
    )
    island.enemy("Cactus", "air", "Henderson Field", country="United States")
    run = f"night Shortland to {ESPERANCE} target supply troops"
    assert "can carry 2" in island.refusal(f"{run} M")
    island.do(f"{run} F", "ship M to Tassafaronga")
    assert (few.hex, few.strength) == (island.where("Tassafaronga"), 2)
    assert many.strength < 3


def test_wp14_guns_destroy_aircraft_on_the_ground(island):
    island.put("B", "battle", "Shortland", "Japan")
    wing = island.enemy("Cactus", "air", "Henderson Field", country="United States")
    island.fix("Shells", 2)
    island.do(f"move Shortland to {SOUND}")
    island.do(f"attack {SOUND} Henderson Field")
    # Eight shots are thrown in two handfuls.
    assert wing.air == 10 - 4


def test_wp14_ships_at_sea_beside_an_airfield_bring_a_bombardment_to_action(island):
    island.put("B", "battle", SOUND, "Japan")
    island.enemy("E", "cruiser", "AA15", seen=0, country="United States")
    wing = island.enemy("Cactus", "air", "Henderson Field", country="United States")
    island.do(f"attack {SOUND} Henderson Field")
    assert (wing.air, island.table.tallies["surface battles"]) == (10, 1)
