from typing import ClassVar

import pytest

from flagplot.testing import Conformance


class TestMidwayWithDelayedSignalsOnTheTable(Conformance):
    scenario = "midway-1942"
    settings: ClassVar = {"signals": "delayed", "battles": "table", "ends": "1942-06-04"}
    points, entries = 3, 12
    odds_cases: ClassVar = {"air-search": [{"arc": 360, "weather": "squalls", "searches": 3}]}


@pytest.mark.long
class TestBismarckWithSharedSignals(Conformance):
    scenario = "bismarck-1941"
    settings: ClassVar = {"signals": "shared", "ends": "1941-05-24"}
    points, entries = 3, 12
