"""What a designer can change: the scale, the kinds of group and the map. And what an old copy keeps."""

from pathlib import Path

import pytest

from flagplot.files import BadFile, load_scenario
from flagplot.files.scenarios.catalogue import shipped_named
from flagplot.kernel.rulebook import rulebook
from tests.systems.warplan.staging import (
    ATLANTIC,
    BLACK_MAY,
    MEDITERRANEAN,
    SOLOMONS,
    WHOLE_WAR,
    Stage,
    ocean,
    system,
)

OLD_COPY = Path(__file__).parents[2] / "frozen" / "0.1.0" / "warplan-mediterranean.zip"
MONITOR = """
[house.kinds.monitor]
role = "battle"
strength = 2
defence = 10
attack = 9
anti-air = 0
anti-submarine = 0
support = 5
draws-guns = 1
draws-aircraft = 1
draws-torpedoes = 1
points = 7
supply = 1
price = { cost = 5, turns = 1, yards = 0, batch = 1 }
"""


def extended(tmp_path, text, base=ATLANTIC):
    (tmp_path / "scenario.toml").write_text(f'extends = "{base}"\n{text}', encoding="utf-8")
    return load_scenario(tmp_path)


def rules(played):
    return {number: rule.text for number, rule in rulebook(type(played), played.rule_figures()).items()}


def test_wp6_the_length_of_a_turn_and_a_move_are_the_scenarios_and_its_rules_say_so(tmp_path):
    war = Stage(extended(tmp_path, "[house.scale]\ndays-a-turn = 3\nmove = 7"))
    war.put("C", "cruiser", ocean())
    assert "the limit is 7" in war.refusal(f"move {ocean()} to {ocean(8)}")
    assert war.theatre.day(2) == "4 September 1939"
    assert "A turn is 3 days" in rules(war.system)["WP6"]
    assert "up to 7 hexes" in rules(war.system)["WP6.1"]


@pytest.mark.parametrize("name", [ATLANTIC, MEDITERRANEAN, WHOLE_WAR, BLACK_MAY, SOLOMONS])
def test_each_shipped_scenario_fills_every_blank_in_the_rules_and_keeps_its_coastline(name):
    assert not [text for text in rules(system(name)).values() if "`" in text or "{" in text]
    assert system(name).theatre.drawing.land


def test_wp2_a_scenarios_own_kind_is_built_and_has_its_own_figures(tmp_path):
    war = Stage(extended(tmp_path, MONITOR))
    war.do("build Germany monitor")
    war.next_turn()
    [group] = war.state.groups.values()
    assert (group.name, group.kind, group.strength, group.supply) == ("German monitor 1", "battle", 2, 1)
    assert "the monitor (a battle" in rules(war.system)["WP2.4"]


@pytest.mark.parametrize("base", [ATLANTIC, MEDITERRANEAN, WHOLE_WAR])
def test_wp1_a_scenario_that_brings_a_new_map_does_not_keep_the_old_coastline(tmp_path, base):
    solomons = shipped_named(SOLOMONS).parent
    for path in solomons.glob("*.*"):
        (tmp_path / path.name).write_bytes(path.read_bytes())
    text = (solomons / "scenario.toml").read_text(encoding="utf-8").partition(f'extends = "{ATLANTIC}"')[2]
    played = extended(
        tmp_path, "events = []\nresearch = []" + text.replace('drawing = "drawing.json"', ""), base
    )
    assert played.scenario.drawing.land
    assert not played.theatre.drawing.land


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'groups = [{ name = "X", country = "Britain", kind = "galley", port = "Halifax" }]',
            "kind of group",
        ),
        ('events = [{ turn = 5, country = "Atlantis", news = "x" }]', "country at war"),
        (MONITOR.replace("kinds.monitor", "kinds.escorts"), "cannot name a kind"),
        (
            'research = [{ name = "A", country = "Britain", cost = 1, turns = 1, after = "A" }]',
            "after itself",
        ),
    ],
)
def test_mistakes_in_the_new_tables_are_reported(tmp_path, text, cause):
    with pytest.raises(BadFile, match=cause):
        extended(tmp_path, text, WHOLE_WAR)


def test_a_copy_from_the_first_release_keeps_its_game():
    war = Stage(load_scenario(OLD_COPY))
    war.put("T", "troops", "Naples", "Italy")
    assert "no use for the order" in war.refusal("ship T to Tripoli")
    war.enemy("Wing", "air", "Luqa")
    war.state.stockpiles[war.where("Tripoli")] = 10
    war.next_turn()
    # The port's 2 against the one air group lands two thirds of 10, and nothing is destroyed.
    assert war.state.stockpiles[war.where("Tripoli")] == 10 + 6
