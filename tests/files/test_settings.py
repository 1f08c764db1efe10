from pathlib import Path

import pytest

from flagplot.files import Upload, load_scenario, settings_of
from flagplot.files.scenarios.settings import parse_settings
from flagplot.kernel.errors import FlagplotError
from tests.files.samples import CLEAN, HEADER, SHIPS, mistakes, xlsx

pytestmark = pytest.mark.usefixtures("toy")


def strait(settings, **options):
    return load_scenario("strait", settings, **options).scenario


def test_settings_are_listed_with_their_labels():
    found = {setting.name: setting for setting in settings_of(strait({}))}
    assert {name: (each.kind, each.rule, each.form, each.text) for name, each in found.items()} == {
        "players": ("muster", "T7", "names", "Ann, Bob"),
        "ships": ("muster", "T8", "table", "2 rows"),
        "turns": ("house", "T3", "whole", "10"),
        "start": ("house", "T3", "text", "1898-04-25"),
        "costs.repair": ("house", "T4", "whole", "3"),
        "costs.coal": ("house", "T4", "number", "1.5"),
        "spares.sloop": ("house", "T5", "whole", "2"),
        "spares.brig": ("house", "T5", "whole", "1"),
        "steps": ("house", "T6", "list", "1, 2, 3"),
        "all-miss": ("ruling", "T1", "choice", "break-off"),
        "allies": ("ruling", "T2", "choice", "no"),
    }
    assert found["turns"].bounds == {"ge": 1, "le": 100}
    assert found["all-miss"].readings == {"break-off": "It ends.", "fight-on": "It goes on."}


def test_each_kind_can_be_set_and_the_shipped_scenario_is_untouched():
    texts = [
        "all_miss=Fight-On",
        "house.turns=4",
        "costs.coal=2,5",
        "spares.brig=9",
        "steps=4,5",
        "title=Ours",
    ]
    scenario = strait(parse_settings(texts))
    house = scenario.house
    assert (scenario.rulings.all_miss, scenario.title) == ("fight-on", "Ours")
    assert (house.turns, house.costs.coal, house.steps) == (4, 2.5, [4, 5])
    assert house.spares == {"sloop": 2, "brig": 9}
    assert strait({"turns": 5}).house.spares == {"sloop": 2, "brig": 1}


@pytest.mark.parametrize(
    "names",
    [
        'Cy, "Día, Jr"',
        ' Cy\r\n\r\n"Día, Jr" \n',
        ["Cy", "Día, Jr"],
        Upload("a.txt", 'Cy\n"Día, Jr"'.encode("cp1252")),
        Upload("a.csv", "Club\nPhone;Name\n1;Cy\n2;Día, Jr".encode()),
        Upload("a.xlsx", xlsx(grid=[["Cy"], ["Día, Jr"]])),
    ],
    ids=["typed", "pasted", "list", "text", "roster", "workbook"],
)
def test_names_come_typed_pasted_or_in_a_file(names):
    assert strait({"players": names}, trusted=False).players == ["Cy", "Día, Jr"]


def test_a_table_comes_by_path_by_upload_or_pasted(folder):
    text = CLEAN[: CLEAN.index("B10")]
    Path("club.csv").write_text(text, encoding="utf-8")
    for table in ("club.csv", Path("club.csv"), Upload("club.csv", text.encode()), text):
        assert strait({"ships": table}).ships == SHIPS[:1]
    Path("club.csv").write_text(CLEAN, encoding="utf-8")
    assert strait({"ships": "club.csv"}).ships == SHIPS


def test_every_bad_setting_is_reported():
    table = Upload("club.csv", f"{HEADER}A01,Ajax,red,Cadz,1,1".encode())
    settings = {"turn": "3", "coal": "1", "turns": "0", "allies": "some", "ships": table}
    assert mistakes(strait, settings) == [
        "Setting “turn”: The scenario has no such setting. Did you mean turns?",
        "Setting “coal”: The scenario has no such setting. Did you mean costs.coal?",
        "Setting “allies”: “allies” cannot be “some”. Choose from no or yes.",
        "Setting “turns”: “turns” is 0, which is out of range. It must be from 1 to 100.",
        "club.csv, cell D2: No such port. Did you mean Cádiz?",
    ]


def test_a_setting_given_twice_is_refused():
    assert "given twice" in mistakes(strait, {"turns": "3", "house.turns": "4"})[0]
    with pytest.raises(FlagplotError, match="given twice"):
        parse_settings(["turns=3", "turns=4"])


def test_a_blank_value_is_not_passed_over():
    assert mistakes(strait, {"turns": ""}) == ["Setting “turns”: “turns” is blank. Write it in figures."]


def test_the_rule_system_cannot_be_set():
    assert "no such setting" in mistakes(strait, {"system": "other"})[0]
