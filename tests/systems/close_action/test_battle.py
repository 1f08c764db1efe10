from random import Random

import pytest

from flagplot.kernel.bots import RandomBot
from flagplot.systems.close_action.state import Damage
from tests.systems.close_action.club import ALLIES, BRITISH, BRITISH_TOTAL, Club


@pytest.fixture
def club():
    return Club().buy().until("umpire", "report")


def test_ca9_the_report_is_one_grid_with_every_ship_afloat_and_whole(club):
    source, grid, held = club.sheet("umpire").step({}).fields
    assert (source.value, len(grid.rows), held.value) == ("table", 10, None)
    assert all(row == {"fate": "afloat", "hull": 0, "rigging": 0, "crew": 0} for row in grid.value.values())


def test_ca9_the_report_gives_fates_boxes_and_the_field(club):
    club.order("umpire", "table\nNelson 1a 5 4 3\nLucas 1a captured\nHardy 1b sunk\nheld British")
    assert club.ship("nelson-1a").damage == Damage(5, 4, 3)
    assert (club.ship("lucas-1a").fate, club.ship("hardy-1b").fate) == ("captured", "sunk")
    assert club.state.fought[0].held == BRITISH


@pytest.mark.parametrize(
    ("report", "reason"),
    [
        ("nelson-1a hull 28, held nobody", "Hull lost: 28 is not between 0 and 27"),
        ("nelson-1a sunk", "Who held the field: this is missing"),
        ("nelsen-1a sunk, held nobody", "Did you mean Nelson 1a"),
        (
            "villeneuve-1a sunk, gravina-1a sunk, lucas-1a sunk, churruca-1a captured, held franco-spanish",
            "no ship left to hold the field",
        ),
    ],
)
def test_ca9_an_impossible_report_is_refused(club, report, reason):
    club.refuses("umpire", f"table {report}", reason, "CA9")


def test_ca9_damage_is_carried_into_the_next_battle(club):
    club.fight("nelson-1a crew 12").until("umpire", "report")
    club.refuses("umpire", "table nelson-1a crew 8, held nobody", "between 0 and 7", "CA9")
    assert club.fight("nelson-1a crew 7").ship("nelson-1a").damage.crew == 19


def test_ca9_prizes_are_not_reused(club):
    club.fight("lucas-1a captured").refit()
    assert [len(fleet.ships) for fleet in club.state.fleets.values()] == [6, 3]


def test_ca9_even_a_random_bot_in_the_umpires_seat_uses_the_quick_resolver(club):
    for seed, bot in enumerate([club.system.bot(), *[RandomBot()] * 5]):
        sheet = club.sheet("umpire")
        bot.play(sheet, Random(seed))
        assert sheet.lines[0].text == "report quick"


def test_ca10_several_ships_are_summed_and_then_doubled(club):
    club.fight("gravina-1a sunk, lucas-1a captured", held=BRITISH)
    assert club.rows("hardy", "British points statement")[-1] == [
        "Battle 1",
        "Score in battle 1",
        "(84 + 90) × 2 for holding the field",
        "+348",
        str(BRITISH_TOTAL + 348),
        "CA10",
    ]


def test_ca10_holding_the_field_alone_scores_nothing(club):
    club.fight("hardy-1b sunk", held=BRITISH)
    assert (club.state.fought[0].scores, club.state.fought[0].winner) == ({BRITISH: 0, ALLIES: 41}, ALLIES)


def test_ca10_a_ship_scores_her_value_at_her_current_grade(club):
    club.fight("hardy-1a sunk, hardy-1b sunk").give("villeneuve", "morale", "raise churruca-1a")
    assert club.fight("churruca-1a sunk").state.fought[1].scores[BRITISH] == 84


def test_ca10_the_umpire_sees_the_score_before_sending_it(club):
    step = club.sheet("umpire").step({"ships": {"fremantle-1a": {"fate": "sunk"}}, "held": ALLIES})
    assert step.shown[1:] == [
        "The Franco-Spanish score 126: 63 × 2 for holding the field.",
        "The Franco-Spanish win battle 1, by 126 to 0.",
    ]


def test_ca10_the_result_is_one_alert_with_its_arithmetic(club):
    [result] = [each for each in club.fight("fremantle-1a sunk").reports("lucas") if each.rule == "CA10"]
    assert (result.text, set(result.alert)) == (
        "The Franco-Spanish win battle 1, by 63 to 0.",
        {BRITISH, ALLIES, "umpire"},
    )
    assert result.lines[::2] == (
        "The British fleet loses Fremantle 1a (sunk).",
        "Neither fleet holds the field.",
        "The Franco-Spanish score 63.",
    )
