"""Each kind of fault is planted in a small game, and must be found without being named."""

import csv
import shlex
import shutil
from pathlib import Path

import pytest

import flagplot
from flagplot.analysis.playtest.running import Playtester
from flagplot.analysis.reports.playtests import playtest_page
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.campaign import Campaign, SeatAccess, verify
from flagplot.kernel import Expert, FlagplotError, Plan, registry
from tests.analysis import bots
from tests.analysis.skirmish import Drillmaster, Skirmish

SKIRMISH = Path(__file__).parent / "skirmish"
OLD_DUEL = Path(__file__).parents[1] / "frozen" / "0.1.0" / "pax-victoria-duel.zip"


@pytest.fixture
def playtest(monkeypatch):
    monkeypatch.setattr(registry, "systems", lambda: {"skirmish": Skirmish})
    monkeypatch.setattr(registry, "system_named", lambda _: Skirmish)

    def playtest(only, side=None, seed="s", **settings):
        return flagplot.playtest(SKIRMISH, only=only, side=side, seed=seed, settings=settings, workers=0)

    return playtest


def subjects(found):
    return [each.subject for each in found.findings]


@pytest.mark.parametrize("seed", range(2))
def test_sound_play_raises_no_alarm(playtest, seed):
    assert playtest("passive-wins, dominant, lopsided", seed=seed).findings == []


def test_a_passive_win_is_found_behind_an_opening_that_no_bot_uses(playtest, tmp_path):
    found = playtest("passive-wins", side="Blue", rest=5)
    finding = found.findings[0]
    assert (finding.kind, finding.side, finding.major) == ("passive-wins", "blue", True)
    assert finding.subject == "open muster plan fort buy walls 6; only nothing"
    assert "Blue wins" in finding.text
    # Fifteen points beat three dice 91 times in 100.
    assert finding.share.low < 0.91 < finding.share.high

    game, file = finding.game, tmp_path / "game.flagplot"
    assert game.number > found.games, "it was measured on the seeds of the search"
    flagplot.save_game(file, SKIRMISH, game.number, seed=found.seed, settings=game.settings, bots=game.bots)
    with Campaign.open(file) as campaign:
        outcome = SeatAccess(campaign, "blue").briefing().outcome
    assert (outcome.winners, outcome.scores["blue"]) == (("blue",), 15)


def test_a_choice_that_is_always_right_is_reported_once(playtest):
    [finding] = [each for each in playtest("dominant", side="red", guns=5).findings if "right." in each.text]
    assert finding.subject == "always attack arm guns"
    assert "always chooses “guns” for “Arm” in “attack” orders" in finding.text


class Gunner(Drillmaster):
    def play(self, sheet, rng):
        sheet.offer({"order": "attack", "arm": "guns"})
        super().play(sheet, rng)


class Gunnery(Expert):
    """Tries one turn of guns against one of the usual play."""

    def plans(self, view, request, rng):
        return [Plan("As usual.", Drillmaster()), Plan("Guns.", Gunner())]

    def imagine(self, view, request, rng):
        return view

    def far_enough(self, view, state):
        return True

    def worth(self, state, seat):
        return state.scores[seat]

    def budget(self, view, request):
        return 60 if request.sheet else 0


def test_the_expert_finds_an_exploit_and_the_one_habit_behind_it(playtest, monkeypatch):
    with pytest.raises(FlagplotError, match="has no expert"):
        playtest("exploit")
    monkeypatch.setattr(Skirmish, "expert", lambda self: Gunnery(self))
    assert playtest("exploit", side="red").findings == []
    found = playtest("exploit", side="red", guns=5)
    assert [(each.subject, each.major) for each in found.findings] == [
        ("always attack arm guns", True),
        ("expert", False),
    ]
    assert "The expert more often chooses “guns” for “Arm”" in found.findings[1].text
    assert found.findings[1].game.bots == {"red": "expert"}
    tester = Playtester(Simulation(SKIRMISH, 5, "s", {}, {}))
    assert "exploit" not in tester.kinds
    assert tester.match_of(found.findings[1].game).players["red"].name == "expert"


def test_an_opening_that_is_never_right(playtest):
    assert "always muster plan foot" in subjects(playtest("dominant", side="red", foot=4))


def test_a_one_note_plan_that_wins(playtest):
    assert "open muster; repeat drill" in subjects(playtest("dominant", side="red", drill=1))


def test_uneven_sides(playtest):
    [finding] = playtest("lopsided", start=4).findings
    assert (finding.subject, finding.major) == ("red", True)


def test_a_value_that_is_in_play_and_decides_nothing_comes_before_one_that_is_never_in_play(playtest):
    found = {each.subject: each.major for each in playtest("no-effect").findings}
    assert found == {"pay": True, "parade": True, "rest": False, "flood": False, "fragile": False}


def test_rules_events_and_orders_that_are_never_used(playtest):
    assert subjects(playtest("unused")) == ["floods", "SK5", "SK6", "parley"]


def test_a_crash_under_a_plan_is_reported_and_is_no_win(playtest):
    found = playtest("passive-wins", fragile="yes")
    assert not found.findings
    [failure] = found.failures
    assert "no orders" in failure.error
    assert "A restricted game crashed" in playtest_page(found).report()


def test_a_stop_keeps_what_was_found():
    tester = Playtester(Simulation("blockade", 60, "a"))
    runner = Runner(0, watchers=[lambda played, _: played > 70 and runner.stop.set()])
    found = tester.run(runner)
    assert (subjects(found), found.searched) == (["runner"], ["lopsided", "unused"])
    assert "stopped early" in playtest_page(found).report()


def test_a_scenario_whose_games_all_crash_has_no_findings():
    found = flagplot.playtest("blockade", 3, bots={"runner": bots.Broken}, workers=0)
    assert (found.findings, found.searched, found.base.crashed) == ([], [], 3)


def test_the_command_gives_the_same_findings_with_workers_and_saves_their_games(command):
    options = ["--seed", "a", "--workers", 2, "--save", "games", "--csv", "found.csv", "--json"]
    findings = command("playtest", "blockade", *options).json["findings"]
    # BR3: with a hull of one no damage can be kept. Nor is the Runner passive for always taking one channel.
    assert [(each["kind"], each["subject"]) for each in findings] == [
        ("lopsided", "runner"),
        ("no-effect", "damage"),
    ]
    here = flagplot.playtest("blockade", seed="a", workers=0)
    assert [each["text"] for each in findings] == [each.text for each in here.findings]
    assert len(list(csv.DictReader(Path("found.csv").read_text("utf-8-sig").splitlines()))) == 2
    with Campaign.open("games/2-no-effect-damage.flagplot") as campaign:
        assert verify(campaign).entries


def test_the_printed_command_opens_a_findings_game(command):
    out = command("playtest", "blockade", "--seed", "a", "--only", "lopsided", "--workers", 1).out
    [line] = [line for line in out.splitlines() if line.startswith("flagplot save-game")]
    assert "The Runner wins." in command(*shlex.split(line)[1:]).out


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--only pasive-wins", "Did you mean passive-wins"),
        ("--side runer", "Did you mean runner"),
        ("--set hul=2", "Did you mean hull"),
        ("--bot runner=clever", "no bot called"),
        ("--bot 'runner=never run'", "makes its own plans"),
        ("--gmes 3", "No such option"),
        ("--workers 2 --scheduler tcp://127.0.0.1:1", "not both"),
        ("--save .", "new folder"),
        ("--report found.txt", "found.html"),
    ],
)
def test_bad_input_is_refused_before_any_game(command, monkeypatch, options, words):
    monkeypatch.setattr("flagplot.analysis.dispatch.Dispatch.__iter__", lambda _: pytest.fail("it played"))
    ran = command("playtest", "blockade", *shlex.split(options))
    assert ran.status
    assert words in ran.err


def test_crown_income_changes_nothing_in_the_duel_of_the_first_release():
    found = flagplot.playtest(OLD_DUEL, 2, only="no-effect", seed="s", workers=0)
    assert "crown-income" in subjects(found)
    assert "turns" not in subjects(found)


@pytest.mark.long
def test_the_eight_nations_of_the_first_release_are_won_by_not_playing(tmp_path):
    shutil.unpack_archive(OLD_DUEL, tmp_path)
    found = flagplot.playtest(
        tmp_path / "my-pax-victoria-duel" / "pax-victoria", only="passive-wins", seed="s"
    )
    assert max(each.share.value for each in found.findings) > 2 / 8
