from flagplot.testing import Conformance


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
