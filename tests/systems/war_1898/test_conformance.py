from typing import ClassVar

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from flagplot.kernel import UMPIRE
from flagplot.testing import Conformance
from tests.systems.war_1898.staging import US, Staged


class TestConformance(Conformance):
    scenario = "1898"
    points = 3
    entries = 12
    odds_cases: ClassVar = {
        "1898-passage": [{"from": "san-francisco", "to": "manila"}],
        "1898-neutral": [{"power": "germany"}],
    }

    def test_twin_worlds_look_the_same_to_a_seat(self):
        told_apart = self.twin_worlds()
        assert all(
            told_apart[secret] for secret in ["a sealed order", "hidden play", *self.system().secrets()]
        )


@pytest.mark.long
class TestOtherRulings(TestConformance):
    points = 8
    entries = 24
    settings: ClassVar = {
        "battles": "table",
        "bombard": "both",
        "colliers": "round-down",
        "hold-blockade": "yes",
        "modifiers": "once",
    }


def mutable_parts(value):
    """The ids of everything in a value that could be changed in place."""
    if isinstance(value, Struct) and not value.__struct_config__.frozen:
        inside = astuple(value)
    elif isinstance(value, (list, dict)):
        inside = value.values() if isinstance(value, dict) else value
    else:
        return set()
    return {id(value)}.union(*map(mutable_parts, inside))


def test_a_view_shares_nothing_with_the_state_that_could_be_changed():
    war = Staged()
    war.give("sail dewey to cavite attack", turns=20)
    war.state.record.opened["haiti"] = [US]
    assert war.state.record.score
    for seat in (US, UMPIRE):
        view = war.system.view(war.state, seat)
        assert (view.commands[US], view.record) == (war.state.commands[US], war.state.record)
        assert not mutable_parts(view) & mutable_parts(war.state)
