"""Bots held to plans."""

import pytest

import flagplot
from flagplot.analysis.plans import split_plan
from flagplot.analysis.simulation import Simulation
from flagplot.kernel import play_out


def orders(scenario, side, plan, **settings):
    """The text of every order that a side gives in one game."""
    match, given = Simulation(scenario, 1, "s", settings, {side: plan}).match, []

    def watch(game, sheets):
        given.extend(line.text for sheet in sheets if sheet.request.seat == side for line in sheet.lines)

    play_out(match.system, "s", match.bots(), watch=watch)
    return given


@pytest.mark.parametrize(
    ("side", "plan", "given"),
    [
        ("runner", "always run channel swash", {"channel swash"}),
        ("runner", "never run channel north", {"channel swash", "channel south"}),
        ("runner", "random; repeat run channel south", {"channel south"}),
        ("squadron", "always guard post south", {"post south 6"}),
        ("squadron", "only nothing", {"pass"}),
        ("squadron", "never guard", {"pass"}),
    ],
)
def test_a_bot_keeps_to_its_plan(side, plan, given):
    assert set(orders("blockade", side, plan, nights=30)) == given


def test_an_opening_and_one_kind_of_order():
    opening, *later = orders(
        "pax-victoria-duel", "harland", "open strategy plan sea-power; only sail", turns=2
    )
    assert opening.startswith("plan sea-power")
    assert later
    assert all(text.startswith("sail") for text in later)


def test_a_plan_reads_back_as_it_is_written():
    text = (
        "open strategy plan custom picks armour 3, bases 2; open sites; only build, sell; never build unit hq"
    )
    assert split_plan(text)[1].text == text


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        ("never rum", "Did you mean run"),
        ("always run channel nort", "Did you mean run channel north"),
        ("always run", "no part of a plan"),
        ("never run; never guard", "twice"),
        ("open run channel east", "opening is refused"),
        ("clever; never run", "no bot called"),
    ],
)
def test_a_plan_that_would_restrict_nothing_is_refused(plan, words):
    with pytest.raises(flagplot.FlagplotError, match=words):
        flagplot.simulate("blockade", 1, bots={"runner": plan}, workers=0)
