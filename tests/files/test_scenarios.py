import datetime
import json
import pickle
from pathlib import Path

import msgspec
import pytest

from flagplot.files import BadFile, Upload, load_scenario
from flagplot.files.check_file import check_file
from flagplot.files.scenarios.catalogue import Listing, shipped_scenarios
from flagplot.files.scenarios.copying import scenario_zip
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.mistakes import Mistake
from tests.files.samples import SHIPS, edit, mistakes, zipped
from tests.files.toy import Costs, Toy

pytestmark = pytest.mark.usefixtures("toy")
MAIN = "scenario.toml"


def upload(text, name="mine.toml"):
    return load_scenario(Upload(name, text.encode() if isinstance(text, str) else text)).scenario


def test_shipped_scenarios_are_listed():
    assert shipped_scenarios() == [
        Listing("strait", "toy", "The Strait", "Two ports."),
        Listing("strait-winter", "toy", "The Strait in winter", "Two ports."),
    ]


def test_a_scenario_gathers_its_files():
    system = load_scenario("strait")
    assert isinstance(system, Toy)
    assert system.scenario.ships == SHIPS
    assert system.scenario.map.ports[1].at == (300, 200)
    assert system.scenario.house.start == datetime.date(1898, 4, 25)


def test_loading_again_reads_nothing():
    assert load_scenario("strait", {"turns": "3"}) is load_scenario("Strait", {"turns": "3"})


def test_extending_merges_sections_and_replaces_lists():
    scenario = upload('extends = "strait-winter"\nhouse = { steps = [9], spares = { brig = 7 } }')
    assert scenario.title == "The Strait in winter"
    assert scenario.house.costs == Costs(repair=3, coal=4)
    assert scenario.house.steps == [9]
    assert scenario.house.spares == {"sloop": 2, "brig": 7}


def test_a_section_given_as_a_file_replaces_the_whole(folder):
    edit("map.toml", "[depths]\nbar = 4", "")
    Path("other.toml").write_text('extends = "strait"\nmap = "map.toml"')
    assert load_scenario("other.toml").scenario.map.depths == {}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_keys_and_choices_may_be_typed_loosely(encoding):
    text = 'Extends = "strait"\r\ntitle = "Cádiz"\r\n[Rulings]\r\nALL_MISS = "Fight on"\r\nallies = true\r\n'
    scenario = upload((text + "[house]\r\nturns = 8.0").encode(encoding))
    assert (scenario.title, scenario.rulings.all_miss, scenario.rulings.allies) == (
        "Cádiz",
        "fight-on",
        "yes",
    )
    assert (scenario.house.turns, scenario.house.costs.repair) == (8, 3)


def test_mistakes_of_form_and_of_meaning_in_three_files_come_in_one_go(folder):
    edit(MAIN, "turns = 10", "turns = 500")
    edit(MAIN, "repair", "repare")
    edit(MAIN, '"break-off"', '"brake-off"')
    edit("ships.csv", "2.5", "fast")
    edit("ships.csv", "B10", "acO1")
    edit("ships.csv", "San Juan", "San Jaun")
    edit("map.toml", "[300, 200]", "[300, -1]")
    assert mistakes(load_scenario, MAIN) == [
        "ships.csv, cell F2: “speed” is “fast”, which is not a number. Write it in figures alone.",
        "ships.csv, cell A3: There is already a ship AC01.",
        "ships.csv, cell D3: No such port. Did you mean San Juan?",
        "scenario.toml, line 11: “all-miss” cannot be “brake-off”. Did you mean break-off?",
        "scenario.toml, line 14: “turns” is 500, which is out of range. It must be from 1 to 100.",
        "scenario.toml, line 20: “repare” is not known here. Did you mean repair?",
        "map.toml, line 10: San Juan is off the map.",
    ]


def test_a_name_that_is_referred_to_may_be_in_any_case(folder):
    edit("ships.csv", "Cádiz", "CADIZ")
    edit("ships.csv", "San Juan", "san-juan")
    edit("map.toml", '"Cádiz"', '\xa0" Ca\u0301diz "')
    checked = check_file(MAIN)
    assert checked.system.scenario.ships == SHIPS
    assert str(checked.notes[0]) == "ships.csv, cell D2: “CADIZ” is read as “Cádiz”."


def test_a_hex_may_be_in_small_letters_but_a_wrong_one_is_reported_as_typed(folder, monkeypatch):
    def check(system):
        ships = enumerate(system.scenario.ships)
        return [Mistake(("ships", n, "port"), f"No {ship.port}.") for n, ship in ships if ship.port != "J13"]

    monkeypatch.setattr(Toy, "check", check)
    edit("ships.csv", "Cádiz", "j13")
    edit("ships.csv", "San Juan", "j14")
    assert mistakes(load_scenario, MAIN) == ["ships.csv, cell D3: No j14."]


def test_a_mistake_is_laid_at_the_file_that_made_it(folder):
    edit(MAIN, "repair = 3", "repair = -3")
    Path("child.toml").write_text('extends = "scenario.toml"\n\n[house.costs]\ncoal = 0')
    assert [line.split(":")[0] for line in mistakes(load_scenario, "child.toml")] == [
        "scenario.toml, line 20",
        "child.toml, line 4",
    ]


def test_several_slips_of_syntax_come_in_one_go(folder):
    edit(MAIN, '"The Strait"', "“The Strait”")
    edit(MAIN, "1.5", "1,5")
    assert mistakes(load_scenario, MAIN) == [
        'scenario.toml, line 4: A value cannot be read. Put text in straight double quotes: "like this".',
        "scenario.toml, line 21: Something follows the value. "
        "Put text in quotes, and write decimals with a point.",
    ]


def test_json_has_lines_too(folder):
    ports = msgspec.to_builtins(load_scenario("strait").scenario.map.ports)
    ports[1]["at"] = [1, "x"]
    Path("map.json").write_text(json.dumps({"ports": ports}, indent=1))
    edit(MAIN, "map.toml", "map.json")
    (line,) = mistakes(load_scenario, MAIN)
    assert line.startswith("map.json, line 14: Entry 2 of “at” is “x”, which is not a number.")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"ships.csv"', '"ship.csv"', "line 7: “ship.csv” cannot be opened. There is no such file. Did you"),
        ('"toy"', '"toys"', "line 3: No rule system is called “toys”. Did you mean toy?"),
        ('system = "toy"', "", "does not say which rule system"),
        ('system = "toy"', 'extends = "strat"', "line 3: No scenario is called “strat”. Did you mean strait"),
        ('system = "toy"', 'extends = "./scenario.toml"', "line 3: The scenario extends itself."),
        ("turns = 10", "", "line 13: “house” lacks “turns”."),
        ("turns = 10", "turns = 10\nTURNS = 9", "“turns” is given twice."),
        ("turns = 10", "turns = true", "“turns” is “true”, which is not a number."),
        ("coal = 1.5", "coal = nan", "not a number"),
        ("coal = 1.5", "coal = inf", "too large"),
        ("1898-04-25", '"01/02/1898"', "Write 1898-01-02 or 1898-02-01."),
        ('["Ann", "Bob"]', '["Ann"]', "line 6: “players” has 1 entry. It needs at least 2."),
    ],
)
def test_one_mistake_gives_one_message(folder, old, new, said):
    edit(MAIN, old, new)
    (line,) = mistakes(load_scenario, MAIN)
    assert said in line


def test_file_names_written_on_windows_work_everywhere(folder):
    edit(MAIN, '"ships.csv"', r"'.\Ships.CSV'")
    assert load_scenario(folder).scenario.ships == SHIPS


def test_a_folder_named_like_a_shipped_scenario_is_not_passed_over(folder, monkeypatch):
    edit(MAIN, "turns = 10", "turns = 7")
    monkeypatch.chdir(folder.parent)
    folder.rename("strait")
    with pytest.raises(FlagplotError, match="both a shipped scenario and a folder"):
        load_scenario("strait")
    assert load_scenario("./strait").scenario.house.turns == 7


@pytest.mark.parametrize("name", ["strait", "strait-winter"])
def test_a_downloaded_zip_can_be_uploaded(name):
    assert upload(scenario_zip(name), "mine.zip") == load_scenario(name).scenario


def test_a_zip_made_on_a_mac_or_on_windows_loads(folder):
    files = {f"Mine\\{path.name.title()}": path.read_bytes() for path in folder.iterdir()}
    files["__MACOSX/scenario.toml"] = b"\0"
    assert upload(zipped(files), "mine.zip") == load_scenario("strait").scenario


@pytest.mark.parametrize(("key", "name"), [("ships", "ships.csv"), ("map", "map.toml"), ("extends", MAIN)])
def test_an_upload_cannot_read_the_hosts_files(folder, key, name):
    for path in (name, f"../mine/{name}", (folder / name).as_posix(), f"../strait/{name}"):
        text = f"{key} = '{path}'\n" + ("" if key == "extends" else "extends = 'strait'")
        for data in (text, zipped({"top/main.toml": text})):
            assert "is not among the uploaded files" in mistakes(upload, data)[0]


def test_messages_do_not_say_where_the_program_is_installed():
    text = "extends = 'strait'\nmap.ports = [{ name = 'Cádiz', at = [1, 1] }]"
    assert mistakes(upload, text) == ["Shipped strait/ships.csv, cell D3: No such port. Choose from Cádiz."]


def test_untrusted_text_is_never_a_path(folder):
    with pytest.raises(FlagplotError, match="No scenario is called"):
        load_scenario(MAIN, trusted=False)
    for settings in ({"ships": "ships.csv"}, {"map": "map.toml"}, {"ships": Path("ships.csv")}):
        assert load_scenario("strait", settings).scenario.ships == SHIPS
        assert mistakes(load_scenario, "strait", settings, trusted=False)[0].startswith("Setting")
    nested = {"map": Upload("m.toml", b'ports = "ships.csv"')}
    assert "is not among the uploaded files" in mistakes(load_scenario, "strait", nested)[0]


def test_the_error_crosses_to_another_process():
    with pytest.raises(BadFile) as raised:
        upload("?")
    assert pickle.loads(pickle.dumps(raised.value)).problems == raised.value.problems
