import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest

from flagplot.kernel.bots import RandomBot

FILE = "c.flagplot"


@pytest.fixture
def club(flagplot):
    assert flagplot("new", FILE, "close-action", "--seed", "1").status == 0
    return flagplot


def sealed(flagplot, seat):
    return flagplot("view", FILE, "--as", seat, "--json").json["sealed"]


def test_a_campaign_is_played_to_its_end_and_verifies(club):
    status = club("status", FILE, "--json").json
    assert (status["entries"], status["finished"], status["seats"][0], len(status["seats"])) == (
        1,
        False,
        "umpire",
        12,
    )
    club("autoplay", FILE, "--entries", 7)
    assert club("status", FILE, "--json").json["entries"] == 8
    then = club("view", FILE, "--as", "nelson", "--json").json
    club("autoplay", FILE, "--bot", "random")
    assert club("status", FILE, "--json").json["finished"]
    assert club("view", FILE, "--as", "nelson", "--at", 8, "--json").json == then
    assert "is sound" in club("verify", FILE).out
    assert club("rewind", FILE, 8, "--reason", "Again").status == 0
    assert club("view", FILE, "--as", "nelson", "--json").json == then
    assert "Again" in club("log", FILE, "--as", "hardy", "--json").json["events"][-1]["event"]["text"]


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        (["buy", "C4", "50;", "buy", "C5", "38"], ""),
        (["buy C4 50", "buy C5 38"], ""),
        (["-"], "> buy C4 50\r\n> buy C5 38\r\n"),
        ([], "y\nBritish C4 50\n\ny\ny\nnonsense\n2\n\ny\nn\n"),
    ],
)
def test_orders_come_as_words_as_a_mail_or_by_prompts(club, words, typed):
    assert club("order", FILE, "--as", "Hardy", *words, typed=typed).status == 0
    assert ["c4-50" in each or "c5-38" in each for each in sealed(club, "hardy")] == [True, True]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_orders_saved_on_windows_keep_their_accents(club, encoding):
    club("order", FILE, "--as", "lucas", "-", typed="buy C3 74 name “Téméraire”\r\n", encoding=encoding)
    assert '"Téméraire"' in sealed(club, "lucas")[0]


def test_a_sheet_with_a_bad_line_keeps_the_good_ones_as_a_draft_when_asked(club):
    ran = club("order", FILE, "--as", "hardy", "--draft", "buy C4 50; buy C3 74c")
    assert (ran.status, "CA2" in ran.err, sealed(club, "hardy")) == (0, True, None)
    assert club("order", FILE, "--as", "hardy", "buy C4 32; buy nonsense").status == 1
    club("order", FILE, "--as", "hardy", "--add", "buy C5 38")
    assert sealed(club, "hardy") == ["buy c4-50", "buy c5-38"]


def test_a_draft_is_sent_as_it_is_with_a_pass(club):
    club("order", FILE, "--as", "hardy", "--draft", "buy C4 50")
    club("order", FILE, "--as", "hardy", "--add", "pass")
    assert sealed(club, "hardy") == ["buy c4-50"]


def test_the_sealed_orders_in_a_turn_report_can_be_pasted_back(club):
    club("order", FILE, "--as", "hardy", 'buy C4 50 name "Leander"; buy C5 38')
    shown = club("view", FILE, "--as", "hardy", "--mail").out.splitlines()[2:4]
    club("order", FILE, "--as", "harvey", "-", typed="\n".join(shown))
    assert sealed(club, "harvey") == ['buy c4-50 name "Leander"', "buy c5-38"]


def test_a_bot_that_is_first_to_move_does_so_at_the_start_and_after_a_rewind(flagplot):
    flagplot("new", FILE, "warplan-mediterranean", "--bot", "axis=random", "--seed", "1")
    assert flagplot("status", FILE, "--json").json["waiting"] == ["allies"]
    flagplot("rewind", FILE, 1, "--reason", "Again")
    assert flagplot("status", FILE, "--json").json["waiting"] == ["allies"]


def test_a_whole_side_is_given_to_bots_but_for_the_hosts_seat(flagplot):
    sides = ["--bot", "british", "--bot", "franco-spanish=random"]
    flagplot("new", FILE, "close-action", "--host-plays", "hardy", *sides)
    assert flagplot("status", FILE, "--json").json["waiting"] == ["hardy"]


def test_an_order_that_was_taken_is_no_failure_though_a_bot_then_fails(flagplot, monkeypatch):
    flagplot("new", FILE, "blockade", "--bot", "squadron=random")
    monkeypatch.setattr(RandomBot, "play", lambda *_: 1 / 0)
    ran = flagplot("order", FILE, "--as", "runner", "north")
    assert (ran.status, "a bot could not" in ran.err, "Night 2" in flagplot("status", FILE).out) == (
        0,
        True,
        True,
    )


def test_the_umpire_fills_in_a_battle_report_by_prompts(club):
    while club("status", FILE, "--json").json["waiting"] != ["umpire"]:
        club("autoplay", FILE, "--entries", 1)
    ran = club("order", FILE, "--as", "umpire", typed="\nhardy-1a\nsunk\n\n\n\n\nnobody\ny\n")
    assert (ran.status, "Order: report table ships hardy-1a fate sunk" in ran.out) == (0, True)


def test_bots_answer_a_person_who_plays_in_the_terminal(flagplot):
    flagplot("new", FILE, "blockade", "--bot", "squadron")
    assert "Night 2" in flagplot("order", FILE, "--as", "runner", "north").out


def test_a_seat_goes_by_its_name_as_it_is_spelt(flagplot):
    flagplot("new", FILE, "close-action", "--set", "british=Jose, José, Ann-Marie, Ann Marie")
    for name in ("Jose", "José", "Ann-Marie", "Ann Marie"):
        assert flagplot("view", FILE, "--as", name).out.startswith(name)


def test_the_version_is_the_packages(flagplot):
    assert flagplot("--version").out == f"Flagplot {version('flagplot')}\n"


def test_the_umpires_commands(flagplot):
    flagplot("new", FILE, "blockade", "--seed", "1")
    assert "award" in flagplot("override", FILE).out
    assert "given -5 points" in flagplot("override", FILE, "award", "runner", "-5", "--reason", "Rude").out
    assert "as the default" in flagplot("force", FILE).out
    assert (
        "Orders that fall: 0" in flagplot("correct", FILE, 3, "south", "--reason", "Late mail", "--yes").out
    )
    assert flagplot("entries", FILE, "--json").json["entries"][-2]["lines"] == ["South Pass"]
    flagplot("announce", FILE, "=Fog", "--tell", "runner")
    flagplot("log", FILE, "--as", "runner", "--to", "log.csv")
    assert "The umpire announces: =Fog" in Path("log.csv").read_text(encoding="utf-8")
    assert "Fog" not in flagplot("view", FILE, "--as", "squadron", "--mail").out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["new", FILE, "1898"], "already exists"),
        (["new", "d.flagplot", "close-acton"], "close-action"),
        (["new", "d.flagplot", "close-action", "--set", "raises=twice"], "once"),
        (["new", "d.flagplot", "close-action", "--bot", "nelsn"], "Nelson"),
        (["new", "nowhere/d.flagplot", "close-action"], "no folder"),
        (["status", "d.flagplot"], "no campaign file"),
        (["view", FILE, "--as", "nelsn"], "Did you mean Nelson"),
        (["view", FILE, "--as", "nelson", "--at", "9"], "from 1 to 1"),
        (["order", FILE, "--as", "hardy", "buy B2 900"], "CA2"),
        (
            ["order", FILE, "--as", "hardy", "buy C4 50; buy B2 900"],
            "Nothing has changed. To keep the 1 good",
        ),
        (["order", FILE, "--as", "hardy", "--add", "buy C4 50; buy B2 900"], "Nothing has changed"),
        (["order", FILE, "--as", "hardy", "--draft", "buy B2 900"], "Nothing has changed"),
        (["new", "d.flagplot", "close-action", "--dice", "player"], "Did you mean players"),
        (["view", FILE, "--as", "nelson", "--mail", "--at", "1"], "neither --at"),
        (["order", FILE, "--as", "hardy", ""], "no order"),
        (["order", FILE, "--as", "hardy", "buy C4 50 name Mars", "--drfat"], "“--drfat” is not one of"),
        (["order", FILE, "--as", "hardy", "buy C4 50 name Mars", "–draft"], "“–draft” is not one of"),
        (["order", FILE, "--as", "hardy"], "Abort"),
        (["order", FILE, "--as", "umpire", "quick"], "Nothing is wanted"),
        (["autoplay", FILE, "--bot", "clever"], "standard"),
        (["rewind", FILE, "99999999999999999999", "--reason", "x"], "no entry"),
        (["serve", "nowhere"], "no folder"),
        (["rules", "close-action", "CA99"], "Did you mean"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(club, arguments, words):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    ran = club(*arguments)
    assert (ran.status != 0, words in ran.err, "Traceback" in ran.err) == (True, True, False), ran.err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE journal (entry)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("Dear umpire, " * 50), "not a Flagplot campaign"),
        (lambda path: path.write_bytes(b""), "not a Flagplot campaign"),
        (foreign, "not a Flagplot campaign"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (
            lambda path: path.write_bytes(path.read_bytes().replace(b"campaign begins", b"campaign BEGINS")),
            "damaged",
        ),
    ],
)
@pytest.mark.parametrize(
    "command", [["status"], ["verify"], ["autoplay"], ["order", "--as", "hardy", "pass"]]
)
def test_a_foreign_or_damaged_file_is_named_and_left_untouched(club, spoil, words, command):
    spoil(Path(FILE))
    before = Path(FILE).read_bytes()
    ran = club(command[0], FILE, *command[1:])
    assert (ran.status, words in ran.err, ran.out) == (1, True, "")
    assert (Path(FILE).read_bytes(), len(list(Path().iterdir()))) == (before, 1)
