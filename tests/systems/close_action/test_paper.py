import re

from flagplot.display import Boxes
from tests.systems.close_action.club import Club, system


def printouts(club, seat):
    return {each.title: each.panels for each in club.system.printouts(club.view(seat))}


def test_ship_sheets_show_carried_damage_and_a_captain_gets_only_that_captains_own():
    club = Club().buy().fight("nelson-1a 27 0 4, collingwood-1a 27, hardy-1b sunk").refit()
    [cards, _] = printouts(club, "umpire")["Ship sheets"]
    sheets = {card.title: dict(card.lines) for card in cards.cards}
    assert cards.wide
    assert list(sheets) == ["Nelson 1a", "Collingwood 1a", "Hardy 1a", "Fremantle 1a", "Harvey 1a"]
    assert (sheets["Nelson 1a"]["Crew"], sheets["Collingwood 1a"]["Hull"]) == (Boxes(19, 4), Boxes(27, 6))
    assert [card.title for card in printouts(club, "hardy")["Ship sheets"][0].cards] == ["Hardy 1a"]
    assert not printouts(club, "spectator")


def test_the_umpire_can_print_all_that_a_battle_needs():
    paper = printouts(Club().buy().until("umpire", "report"), "umpire")
    assert list(paper) == ["Ship sheets", "The set-up", "Blank battle report", "Points statement"]
    assert len(paper["Blank battle report"][0].rows) == 10


def test_every_line_of_a_statement_has_its_arithmetic_and_rule():
    club = Club()
    club.play_until(lambda state: state.phase == "over", club.system.bot())
    for side, name in club.system.sides().items():
        rows = club.rows("umpire", f"{name} points statement")
        assert all(arithmetic and rule.startswith("CA") for _, _, arithmetic, _, _, rule in rows)
        assert sum(int(row[3].replace("−", "-")) for row in rows) == int(rows[-1][4]) == club.total(side)


def test_the_rules_page_has_every_rule():
    text = (system().home() / "rules.md").read_text(encoding="utf-8")
    assert re.findall(r"^- \*\*(CA\d+)\*\*", text, re.MULTILINE) == [f"CA{n}" for n in range(1, 18)]
