import re

import pytest
from msgspec.structs import replace

from flagplot.files import BadFile, load_scenario
from flagplot.files.check_file import check_file
from flagplot.systems.war_1898 import War1898
from tests.systems.war_1898.staging import system


def mistakes(table, index, /, **changes):
    scenario = system().scenario
    rows = list(getattr(scenario, table))
    rows[index] = replace(rows[index], **changes)
    return {mistake.path: mistake.text for mistake in War1898(replace(scenario, **{table: rows})).check()}


def test_the_shipped_scenario_has_no_mistakes():
    assert not list(system().check())


@pytest.mark.parametrize(
    ("table", "changes", "path", "words"),
    [
        ("stations", {"id": "tampa"}, ("stations", 1, "id"), "used twice"),
        ("stations", {"owner": "span"}, ("stations", 1, "owner"), "Did you mean spain"),
        ("legs", {"to": "havanna"}, ("legs", 1, "to"), "Did you mean havana"),
        ("ships", {"force": "dewy"}, ("ships", 1, "force"), "Did you mean dewey"),
        ("ships", {"number": "B03"}, ("ships", 1, "number"), "used twice"),
        ("ships", {"type": "BB", "number": ""}, ("ships", 1, "type"), "type “BB”"),
        ("forces", {"stations": ["hong-kong"]}, ("forces", 1, "stations", 0), "no station"),
        ("targets", {"ports": ["tampa"]}, ("targets", 1, "ports", 0), "not a Spanish port"),
        ("powers", {"table": "joins"}, ("powers", 1, "force"), "no force"),
    ],
)
def test_mistakes_of_meaning_are_found_where_they_are(table, changes, path, words):
    assert words in mistakes(table, 1, **changes)[path]


def test_a_station_that_no_route_reaches_is_found():
    index = next(index for index, leg in enumerate(system().scenario.legs) if leg.to == "iloilo")
    assert list(mistakes("legs", index, to="cavite").values()) == ["No route leads to Iloilo from Tampa."]


def test_every_rule_is_explained_to_players():
    text = (War1898.home() / "rules.md").read_text(encoding="utf-8")
    assert re.findall(r"^- \*\*SA(\d+)\*\*", text, re.MULTILINE) == [str(number) for number in range(1, 23)]


def test_check_reports_a_station_on_none_of_the_charts_though_the_scenario_still_loads(tmp_path):
    shipped = (system().home() / "scenarios/1898/stations.csv").read_text(encoding="utf-8")
    moved = shipped.replace("Iloilo,philippines,10.6,122.45", "Iloilo,philippines,-40,122.45")
    (tmp_path / "mine.csv").write_text(moved, encoding="utf-8")
    (tmp_path / "mine.toml").write_text('extends = "1898"\nstations = "mine.csv"\n', encoding="utf-8")
    with pytest.raises(BadFile, match=r"mine\.csv.*Iloilo lies on none of the charts"):
        check_file(tmp_path / "mine.toml")
    assert load_scenario(tmp_path / "mine.toml").world.stations["iloilo"].latitude == -40


def test_a_designer_who_renames_a_side_is_sent_to_the_double_blind_system():
    assert "use the double-blind system" in mistakes("forces", 1, side="japan")["forces", 1, "side"]


def test_a_copy_from_before_the_house_rules_for_ports_keeps_its_game(request):
    scenario = load_scenario(request.config.rootpath / "tests/frozen/0.1.0/1898.zip").scenario
    house, rulings = scenario.house, scenario.rulings
    assert (rulings.collier_cargo, rulings.repairs) == ("kept", "in-port")
    assert (house.attack_ports, house.blockade_outguns, house.blockade_days) == ("no", "no", 0)
    assert (house.bombard_turns, house.port_falls) == (1, 0)
    assert not any(station.batteries or station.mines for station in scenario.stations)
