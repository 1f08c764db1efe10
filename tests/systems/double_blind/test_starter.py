import pytest

from flagplot.files import load_scenario
from flagplot.kernel import play_out


@pytest.mark.parametrize(
    "box",
    [
        "117,30,135,44",
        "175,-21,-172,-13",
        "-40,20,-35,25",
        pytest.param("-6,30,42,47", marks=pytest.mark.long),
        pytest.param("10,54,13,56.5", marks=pytest.mark.long),
        pytest.param("100,-60,-70,65", marks=pytest.mark.long),
    ],
    ids=["Yellow Sea", "across 180", "no land", "Mediterranean", "Danish straits", "Pacific"],
)
def test_a_starter_on_any_coast_passes_its_check_and_comes_to_a_fight(box, flagplot):
    assert flagplot("map", "mine", "--system", "double-blind", f"--box={box}").status == 0
    assert flagplot("check", "mine").status == 0
    assert play_out(load_scenario("mine"), "starter").tallies["battles"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--box=0,80,40,89"], "85° north"), (["--box=0,50,9,58", "--miles-a-hex=9"], "no hexes")],
)
def test_what_cannot_be_cut_is_refused(options, cause, flagplot):
    assert cause in flagplot("map", "mine", "--system", "double-blind", *options).err
