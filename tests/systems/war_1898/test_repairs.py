from tests.systems.war_1898.staging import SPAIN, US, Staged, turn_of


def units(war):
    return [war.state.commands[side].repair_units for side in (SPAIN, US)]


def test_sa11_units_come_on_the_1st_and_15th_and_replace_any_left():
    war = Staged("northern-patrol")
    for month in (5, 6, 7, 8):
        for day in (1, 15):
            war.skip_to(turn_of(month, day) - 2)
            war.state.commands[SPAIN].repair_units, war.state.commands[US].repair_units = 1, 0
            war.advance()
            assert units(war) == [1, 0]
            war.advance()
            assert units(war) == [3, 4]


def test_sa11_a_ship_is_repaired_at_any_time_even_on_the_ocean():
    war = Staged("oregon")
    war.ship("oregon", "B03").hull = 5
    war.give("repair", turns=20)
    assert (war.fleet("oregon").voyage.ocean, war.ship("oregon", "B03").hull) == (True, 5 + 4)


def test_sa11_by_the_other_ruling_a_unit_mends_a_hull_box_in_a_friendly_port_and_nowhere_else():
    war = Staged("sampson", "western-patrol", repairs="in-port")
    war.ship("sampson", "B01").hull = war.ship("western-patrol", "C07").hull = 2
    war.give("repair", turns=20)
    assert (war.ship("sampson", "B01").hull, war.ship("western-patrol", "C07").hull) == (2 + 4, 2)
    assert units(war)[1] == 0


def test_sa11_a_house_rule_lets_a_ship_use_several_units_a_turn_but_none_in_vain():
    war = Staged("sampson", repairs_a_turn=2)
    war.advance(12)
    ship = war.ship("sampson", "B01")
    ship.hull, ship.mending = ship.hull - 3, True
    war.advance()
    assert units(war)[1] == 4 - 2
    war.advance()
    assert (ship.mending, units(war)[1]) == (False, 4 - 3)


def test_sa11_only_the_ships_named_are_repaired():
    war = Staged("sampson")
    war.ship("sampson", "B01").hull = war.ship("sampson", "B04").hull = 9
    war.give("repair B04", turns=14)
    assert (war.ship("sampson", "B01").hull, war.ship("sampson", "B04").hull, units(war)[1]) == (9, 10, 3)


def test_sa11_no_repair_in_a_turn_of_battle():
    war = Staged("sampson", "cervera", battles="table")
    war.advance(12)
    ship = war.ship("sampson", "B01")
    ship.hull, ship.mending = 5, True
    war.put("cervera", "key-west", task="bombard")
    war.advance()
    war.order(US, "fought victor united-states")
    war.order(SPAIN, "confirm")
    assert (war.fleet("sampson").harbour, ship.hull) == (True, 5)
    war.advance()
    assert ship.hull == 6


def test_sa11_no_repair_in_a_turn_of_pursuit():
    war = Staged("sampson", "cervera")
    war.advance(12)
    war.fix("Search", 1)
    war.fix("Evasion", 1)
    ship = war.ship("cervera", "AC01")
    ship.hull, ship.mending = 5, True
    war.put("sampson", "santiago", stance="fight")
    war.put("cervera", "santiago", harbour=False)
    war.advance()
    assert (war.fleet("cervera").harbour, ship.hull) == (True, 5)
    war.advance()
    assert ship.hull == 6


def test_sa11_a_side_is_called_the_day_before_units_lapse_that_it_could_use():
    war = Staged("sampson")
    war.ship("sampson", "B01").hull = 5
    war.advance(20)
    war.finish_batch()
    war.play_until(lambda state: state.commands[US].reasons)
    assert war.state.turn == turn_of(5, 14)
    war.give("repair", turns=5)
    assert war.ship("sampson", "B01").hull == 9
