import re
from pathlib import Path

from flagplot.testing import Conformance
from tests.systems.pax_victoria.games import system


class TestOpenDuel(Conformance):
    scenario = "pax-victoria-duel"
    entries = 10
    odds_cases = {  # noqa: RUF012
        "pax-battle": [{"attacker": 6, "defender": 9, "defender-damage": 3}],
        "pax-raid": [{"target": "raider"}],
        "pax-assault": [{"attackers": "guards,artillery/half", "ground": "city", "fortress": "yes"}],
    }


class TestFoggyWorld(Conformance):
    """The whole map, with every ruling read the other way."""

    scenario = "pax-victoria"
    entries, points = 18, 2
    settings = {  # noqa: RUF012
        "fog": "fleets",
        "turns": "3",
        "allied-hqs": "yes",
        "deck": "dealt",
        "ambush": "every-round",
        "all-miss": "fight-on",
        "defensive-support": "yes",
        "terrain": "each",
    }


def test_every_rule_is_explained_and_has_a_test():
    numbers = [
        f"{part}{n}"
        for part, last in {"PW": 5, "PG": 8, "PN": 12, "PL": 10}.items()
        for n in range(1, last + 1)
    ]
    assert re.findall(r"^- \*\*(\w+)\*\*", (system().home() / "rules.md").read_text("utf-8"), re.M) == numbers
    names = " ".join(
        re.findall(r"def test\w+", "".join(p.read_text("utf-8") for p in Path(__file__).parent.glob("*.py")))
    )
    assert [number for number in numbers if f"_{number.lower()}_" not in names] == []
