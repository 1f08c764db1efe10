import re
from pathlib import Path

import pytest
import typer

from flagplot.campaign import Campaign
from flagplot.cli import application
from flagplot.web.folder import Folder


@pytest.mark.parametrize(
    ("typed", "listed"),
    [("club", "club"), ("club.flagplot", "club"), ("St. Vincent", "St. Vincent"), ("club.FLAGPLOT", "club")],
)
def test_a_new_campaign_is_listed_by_serve_and_opens_by_the_name_typed(flagplot, typed, listed):
    assert f"in {listed}.flagplot" in flagplot("new", typed, "blockade").out
    assert Folder(Path()).names() == [listed]
    assert flagplot("status", typed, "--json").json["entries"] == 1
    Campaign.open(typed).close()
    assert flagplot("new", typed, "blockade").status == 1


def test_a_file_that_0_1_0_made_with_no_suffix_still_opens_and_is_not_shadowed(flagplot):
    flagplot("new", "club", "blockade")
    Path("club.flagplot").rename("club")
    assert flagplot("verify", "club").status == 0
    assert flagplot("new", "club", "blockade").status == 1
    assert not Path("club.flagplot").exists()


def test_help_shows_no_python_types(flagplot):
    for command in [[], *([name] for name in typer.main.get_command(application()).commands)]:
        shown = flagplot(*command, "--help").out
        assert "Show this message and exit" in shown
        assert re.findall(r"<(?:bool|str|int|float|path|list)|x[<>]=", shown) == [], command
