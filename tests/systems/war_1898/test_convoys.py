import pytest

from tests.systems.war_1898.staging import SPAIN, US, Staged, system, undefended

PICKETS = ("eastern-scouts", "northern-scouts", "western-patrol", "northern-patrol")


def blockade(*ports, **settings):
    war = Staged(*PICKETS[: len(ports)], **{"blockade_days": 0} | settings)
    for fleet, port in zip(PICKETS, ports, strict=False):
        war.put(fleet, port, task="blockade")
    return war


def mustered(war):
    convoys = [fleet for fleet in war.fleets(US).values() if fleet.name.endswith("Convoy")]
    return [(fleet.at, sum(bool(ship.target) for ship in fleet.ships), len(fleet.ships)) for fleet in convoys]


def test_sa21_cuba_has_one_convoy_of_18_after_14_plus_3d6_days():
    war = blockade("havana", "cardenas", "cienfuegos", "santiago")
    war.load("Convoy", 5)
    war.advance(6 * 20)
    assert war.rolls("Convoy")[0].call.die.name == "3d6"
    assert (war.when(US, "is ready"), mustered(war)) == (["18 May, turn 2"], [("tampa", 18, 18)])
    assert "Convoy" not in war.log(SPAIN)


@pytest.mark.parametrize(
    ("ports", "base", "ships"),
    [
        (("san-juan", "ponce"), "tampa", 3),
        (("las-palmas", "tenerife"), "new-york", 3),
        (("cavite", "subic-bay", "iloilo"), "san-francisco", 4),
    ],
)
def test_sa21_other_targets_have_three_convoys_and_the_clock_runs_on(ports, base, ships):
    war = blockade(*ports)
    war.load("Convoy", 2, 12, 7)
    war.advance()
    for fleet in PICKETS[: len(ports)]:
        war.put(fleet, "new-york")
    war.advance(6 * 52)
    assert war.when(US, "is ready") == ["15 May, turn 2", "8 June, turn 2", "19 June, turn 2"]
    assert {roll.call.die.name for roll in war.rolls("Convoy")} == {"2d6"}
    assert mustered(war) == [(base, 3, ships)] * 3


def test_sa21_a_clock_starts_only_once():
    war = blockade("san-juan", "ponce")
    war.advance()
    war.put(PICKETS[0], "kingston")
    war.advance()
    war.put(PICKETS[0], "san-juan", task="blockade")
    war.advance()
    assert len(war.rolls("Convoy")) == 3


@pytest.mark.parametrize("lapse", [{"task": "patrol"}, {"at": "mona-passage", "post": "mona-passage"}])
def test_sa21_every_port_needs_a_warship_with_the_order(lapse):
    war = blockade("san-juan", "ponce")
    war.put(PICKETS[1], "ponce", **{"task": "blockade"} | lapse)
    war.advance(3)
    assert not war.view(US).own.clocks


def test_sa21_the_philippine_convoys_bring_three_ships_in_order_and_need_no_colliers():
    war = Staged("northern-patrol")
    convoys = [war.convoy(f"{nth} Manila Convoy") for nth in ("First", "Second", "Third")]
    assert [convoy.ships[-1].key for convoy in convoys] == ["C02", "CD06*", "CD07"]
    order = war.offer("sail third-manila-convoy to cavite").order
    assert (order.route, order.task) == (["manila", "cavite"], "land")


def test_sa21_a_convoy_lands_only_in_its_own_target():
    war = Staged("northern-patrol", rules=undefended)
    war.convoy("Cuba Convoy")
    war.convoy("First Puerto Rico Convoy")
    assert (
        war.offer("sail cuba-convoy to san-juan land")
        == "The fleet has no troops that may land at San Juan. (SA21)"
    )
    war.give("join cuba-convoy with first-puerto-rico-convoy")
    war.give("sail first-puerto-rico-convoy to havana", turns=30)
    assert (war.state.record.landed, len(war.keys("first-puerto-rico-convoy"))) == ({"havana": 18}, 3)


@pytest.mark.parametrize(
    ("reading", "ports", "sails"),
    [("no", ["havana"], True), ("yes", ["havana"], False), ("yes", ["havana", "santiago"], True)],
)
def test_sa22_a_convoy_sails_only_while_half_the_ports_are_held(reading, ports, sails):
    war = blockade(*ports, hold_blockade=reading)
    convoy = war.convoy("Cuba Convoy")
    war.give("sail cuba-convoy to havana")
    assert bool(convoy.voyage) is sails


def test_sa22_a_convoy_kept_back_is_warned_of_and_sails_when_the_blockade_is_restored():
    war = blockade("havana", "santiago", hold_blockade="yes")
    war.fleet(PICKETS[1]).task = "patrol"
    convoy = war.convoy("Cuba Convoy")
    assert "only 1 of the 4 ports of Cuba is blockaded" in str(war.offer("sail cuba-convoy to havana").shown)
    war.give("sail cuba-convoy to havana", turns=3)
    war.give(f"instruct {PICKETS[1]} blockade")
    assert convoy.voyage


def test_sa21_a_warship_that_is_being_chased_from_a_port_does_not_blockade_it():
    war = Staged(*PICKETS[:2], "cervera", blockade_days=0)
    for fleet, port in zip(PICKETS, ("san-juan", "ponce"), strict=False):
        war.put(fleet, port, task="blockade", stance="evade")
    war.put("cervera", "san-juan", task="patrol", stance="fight")
    war.fix("Search", 1)
    war.fix("Evasion", 1)
    war.advance()
    assert "It runs for Kingston" in war.log(US)
    assert not war.view(US).own.clocks


def test_sa21_a_targets_ports_are_all_that_the_map_gives_it():
    scenario = system().scenario
    overseas = {
        each.id
        for each in scenario.stations
        if each.port and each.owner == SPAIN and each.theatre and not each.coast
    }
    assert {port for target in scenario.targets for port in target.ports} == overseas


def test_sa21_the_philippines_wait_for_iloilo():
    war = blockade("cavite", "subic-bay")
    war.advance(3)
    assert not war.view(US).own.clocks


def test_sa21_3_a_port_is_closed_only_after_its_days_of_blockade():
    war = blockade("san-juan", "ponce", blockade_days=2)
    war.advance(20)
    assert war.view(US).own.clocks == {"Puerto Rico": 2 * 6}


def test_sa21_3_each_turn_that_a_port_is_open_takes_one_off_its_count():
    war = blockade("san-juan", "ponce", blockade_days=2)
    war.advance(8)
    war.fleet(PICKETS[0]).task = "patrol"
    war.advance(3)
    war.fleet(PICKETS[0]).task = "blockade"
    war.advance(20)
    assert war.view(US).own.clocks == {"Puerto Rico": 8 + 3 + 12 - (8 - 3)}


@pytest.mark.parametrize(
    ("outguns", "fleet", "starts"),
    [("yes", PICKETS[0], False), ("yes", "sampson", True), ("no", PICKETS[0], True)],
)
def test_sa21_2_a_blockade_must_match_the_guns_in_the_port(outguns, fleet, starts):
    war = Staged(fleet, PICKETS[1], "cervera", blockade_days=0, blockade_outguns=outguns)
    war.put("cervera", "san-juan")
    war.put(fleet, "san-juan", task="blockade")
    war.put(PICKETS[1], "ponce", task="blockade")
    war.advance(2)
    assert bool(war.view(US).own.clocks) is starts
    assert ("does not count until it has 29 guns" in str(war.system.present(war.view(US)))) is not starts
