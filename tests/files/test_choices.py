"""A field whose choices are several lists, as in `Troop | Ship`, is one list to the user."""

from typing import Literal

import pytest
from msgspec import Struct

from flagplot.files import BadFile, load_scenario, read_table
from flagplot.files.scenarios.copying import copy_scenario


class Piece(Struct):
    kind: Literal["guards", "cavalry"] | Literal["cruiser", "raider"]


def test_a_suggestion_may_come_from_any_of_the_lists(tmp_path):
    (tmp_path / "pieces.csv").write_text("kind\ngaurds\nRaider\ncruser", "utf-8")
    with pytest.raises(BadFile) as error:
        read_table(str(tmp_path / "pieces.csv"), Piece)
    assert [each.suggestion for each in error.value.problems] == [
        "Did you mean guards?",
        "Did you mean cruiser?",
    ]


def test_a_wrong_choice_does_not_hide_mistakes_of_meaning(tmp_path):
    copy_scenario("pax-victoria-duel", tmp_path)
    (tmp_path / "forces.csv").write_text("nation,kind,at\nWexmoor,gaurds,J6\nWexmor,hq,I4", "utf-8")
    with pytest.raises(BadFile) as error:
        load_scenario(tmp_path)
    assert [each.where.cell for each in error.value.problems] == ["B2", "A3"]
