import pytest

from flagplot.testing import Conformance
from tests.systems.warplan.staging import ATLANTIC, BLACK_MAY, MEDITERRANEAN, SOLOMONS


class TestMediterranean(Conformance):
    scenario = MEDITERRANEAN
    points = 5
    odds_cases = {  # noqa: RUF012
        "warplan-surface": [
            {"attacker": "patrol", "defender": "submarine"},
            {"defender": "patrol/1", "port": 5},
        ],
        "warplan-air": [{"attacker": "air/6", "defender": "cruiser"}],
        "warplan-convoy": [{"raiders": "2*submarine", "escorts": 6}],
    }

    def test_twin_worlds_look_the_same_to_a_seat(self):
        told_apart = self.twin_worlds()
        assert all(told_apart[secret] for secret in (*self.system().secrets(), "hidden play"))


@pytest.mark.long
class Test1939(TestMediterranean):
    scenario = ATLANTIC
    points = 9


@pytest.mark.long
class TestBlackMay(TestMediterranean):
    scenario = BLACK_MAY


@pytest.mark.long
class TestSolomons(TestMediterranean):
    scenario = SOLOMONS
