import shutil
from pathlib import Path

import pytest

from flagplot import simulate
from flagplot.files import load_scenario
from flagplot.files.scenarios.catalogue import shipped_named
from flagplot.geography import hex_distance

SOLOMONS = "--box=151,-13,164,-3"


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


@pytest.mark.parametrize(
    ("box", "miles"),
    [
        ("151,-13,164,-3", None),
        ("175,-21,-172,-13", None),  # Fiji and Tonga, across 180°
        ("-140,10,-130,20", None),  # no land at all
        long("14,35.7,14.7,36.2", None),  # Malta, smaller than two usual hexes
        long("165,48,-160,68", 40),  # the Bering Sea
        long("-83,6,-76,12", 15),  # two seas that do not meet
        long("-180,70,180,90", 60),
        long("-70,-72,-50,-52", None),
        long("-180,-90,180,90", 400),
        long("100,-50,-70,62", 150),
    ],
)
def test_any_box_gives_a_scenario_that_passes_check_and_plays(flagplot, box, miles):
    scale = ["--miles-a-hex", str(miles)] if miles else []
    assert flagplot("map", "mine", "--system", "warplan", f"--box={box}", *scale).status == 0
    assert flagplot("check", "mine", "--map", "mine.svg").status == 0
    study = simulate("mine", games=1, seed="map", workers=1)
    assert not study.crashed
    assert study.means["battles a game"].value > 0


def test_a_port_added_by_longitude_and_latitude_lands_at_its_true_distance(flagplot):
    flagplot("map", "mine", SOLOMONS)
    places, scenario = Path("mine/places.toml"), Path("mine/scenario.toml")
    added = """ports = [
      { name = "Rabaul", longitude = 152.2, latitude = -4.2, size = 8 },
      { name = "Lunga", longitude = 160.03, latitude = -9.41, size = 2 },
    """
    places.write_text(places.read_text(encoding="utf-8").replace("ports = [\n", added), encoding="utf-8")
    text = scenario.read_text(encoding="utf-8")
    scenario.write_text(text.replace('["Disputed Harbour"]', '["Disputed Harbour", "Rabaul", "Lunga"]'))
    assert flagplot("map", "mine").status == 0
    ports = {port.name: port.hex for port in load_scenario("mine").scenario.map.ports}
    # It is 650 statute miles, and steps on a hex grid add up to 15%.
    assert 620 <= 30 * hex_distance(ports["Rabaul"], ports["Lunga"]) <= 780


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--box=0,20,10,28"], "no sea"),
        (["--box=-180,-80,180,80"], "The limit is 60,000 hexes"),
        ([SOLOMONS, "--miles-a-hex", "1"], "--miles-a-hex 4 or more"),
        ([SOLOMONS, "--miles-a-hex", "0"], "from 1 to 500"),
        ([SOLOMONS, "--miles-a-hex", "500"], "a game needs 12"),
        ([SOLOMONS, "--system", "warplam"], "warplan"),
        ([], "no places.toml"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_nothing_is_written(flagplot, arguments, cause):
    ran = flagplot("map", "mine", *arguments)
    assert ran.status == 1
    assert cause in ran.err
    assert not Path("mine").exists()


def test_a_folder_that_has_files_is_never_overwritten(flagplot):
    Path("mine").mkdir()
    Path("mine/scenario.toml").write_text("mine")
    assert "never overwritten" in flagplot("map", "mine", SOLOMONS).err
    assert Path("mine/scenario.toml").read_text() == "mine"


@pytest.mark.long
@pytest.mark.parametrize(
    "name", [f"warplan-{each}" for each in ("1939", "mediterranean", "atlantic", "solomons")]
)
def test_the_shipped_maps_are_what_their_places_give(flagplot, name):
    shipped = shipped_named(name).parent
    shutil.copytree(shipped, "mine")
    assert flagplot("map", "mine").status == 0
    assert Path("mine/map.toml").read_bytes() == (shipped / "map.toml").read_bytes()


@pytest.mark.long
def test_1898s_legs_are_measured_again_by_sea(flagplot):
    flagplot("copy", "1898", "mine")
    assert flagplot("map", "mine").status == 0
    measured, shipped = (load_scenario(name).scenario.legs for name in ("mine", "1898"))
    assert [leg.miles for leg in measured] == pytest.approx([leg.miles for leg in shipped], abs=2)
