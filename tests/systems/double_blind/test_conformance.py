from typing import ClassVar

import pytest

from flagplot.display import Notice
from flagplot.files import load_scenario
from flagplot.systems.double_blind import DoubleBlind
from flagplot.testing import Conformance
from flagplot.testing.twins import Leak


class TestADayOfMidwayWithDelayedSignalsOnTheTable(Conformance):
    scenario = "midway-1942"
    settings: ClassVar = {"signals": "delayed", "battles": "table", "ends": "1942-06-03"}
    points, entries = 2, 8
    odds_cases: ClassVar = {"air-search": [{"arc": 360, "weather": "squalls", "searches": 3}]}


class TestADayOfMidwayWithSharedSignals(Conformance):
    scenario = "midway-1942"
    settings: ClassVar = {"signals": "shared", "ends": "1942-06-03"}
    points, entries = 1, 6


@pytest.mark.long
class TestMidway(Conformance):
    scenario = "midway-1942"
    settings: ClassVar = {"signals": "delayed", "battles": "table"}


@pytest.mark.long
class TestBismarck(Conformance):
    scenario = "bismarck-1941"


@pytest.mark.long
class TestBismarckWithDelayedSignalsAndAnUmpire(Conformance):
    scenario = "bismarck-1941"
    settings: ClassVar = {"signals": "delayed", "battles": "table", "results": "umpire"}


def test_db4_twin_worlds_catch_a_page_that_reads_the_scenarios_secrets():
    class Careless(DoubleBlind):
        def present(self, view):
            return [*super().present(view), Notice(f"{len(self.scenario.ships)} ships are at sea.")]

    class Suite(Conformance):
        points = 1

        @classmethod
        def system(cls):
            return Careless(load_scenario("midway-1942", {"ends": "1942-06-03"}).scenario)

    with pytest.raises(Leak, match="page gives away the scenario's secret parts"):
        Suite().twin_worlds()
