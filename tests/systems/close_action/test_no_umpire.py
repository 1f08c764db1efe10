"""CA9.2: a table battle that one admiral reports and the other confirms."""

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.seats.bots import run_bots
from flagplot.systems.close_action.state import Damage
from tests.systems.close_action.club import ALLIES, BRITISH, Club, system

REPORT = "Lucas 1a sunk\nHardy 1a 3 4 5\nGravina 1a crew 2\nheld british"


def reported(text=REPORT):
    return Club(reports="admirals").buy().give("nelson", "report", text)


def test_ca9_a_report_counts_once_it_is_confirmed():
    club = reported()
    assert (club.asked, club.state.fought) == ({"villeneuve": "confirm"}, [])
    club.order("villeneuve", "confirm\nChurruca 1a hull 6")
    assert club.state.fought[0].scores == {BRITISH: 180, ALLIES: 0}
    for ship, lost in {
        "Hardy": "3 hull, 4 rigging and 5 crew",
        "Gravina": "2 crew",
        "Churruca": "6 hull",
    }.items():
        assert f"{ship} 1a loses {lost}." in club.log()


def test_ca9_the_admiral_who_disputes_reports_in_turn():
    club = reported()
    club.order("villeneuve", 'dispute "She struck"')
    assert "Villeneuve disputes the report: “She struck”" in club.log("nelson")
    club.order("villeneuve", "Lucas 1a captured, held nobody")
    club.order("nelson", "confirm\nHardy 1a 3 4 5")
    assert (club.ship("lucas-1a").fate, club.state.fought[0].scores[BRITISH]) == ("captured", 90)
    assert club.ship("hardy-1a").damage == Damage(3, 4, 5)


def test_ca9_a_report_keeps_each_fleets_damage_and_grades_from_the_other():
    one, other = reported(), reported(REPORT.replace("3 4 5", "9"))
    assert one.all_known_to("villeneuve") == other.all_known_to("villeneuve")
    rows = (
        Club(reports="admirals")
        .buy()
        .until("nelson", "report")
        .sheet("nelson")
        .step({"report": "table"})
        .fields[1]
        .rows
    )
    assert rows[-1].label == "Churruca 1a (74)"


def test_ca9_the_quick_resolver_needs_both_admirals_too():
    club = reported("quick")
    assert not club.state.fought
    club.order("villeneuve", "confirm")
    assert "The quick resolver fights battle 1" in club.log()


def test_ca9_an_admiral_who_chooses_the_quick_resolver_sees_how_the_fleets_compare():
    club = Club(reports="admirals").buy().until("nelson", "report")
    sheet = club.sheet("nelson")
    sheet.add({"report": "quick"})
    own = sum(ship.row.price for ship in club.state.fleets[BRITISH].ships)
    assert sheet.lines[0].shown[0].startswith(f"Your strength is {own}. The enemy's is about ")


def test_ca9_with_no_umpire_the_admirals_are_asked():
    rules = system(british="Ann", franco_spanish="Di")
    with Campaign.in_memory(rules, host_plays="ann", bots={"di": "standard"}, seed="two") as campaign:
        ann = SeatAccess(campaign, "ann")
        for order in ("buy C3 74c", "bid 0", "pass", "Di 1a sunk, held british"):
            run_bots(campaign)
            ann.submit(order)
        run_bots(campaign)
        assert any(each.event.text.startswith("The British win battle 1,") for each in ann.log())


def test_ca9_the_admiral_is_offered_the_table_or_the_dice_and_the_others_are_told_to_fight():
    club = Club(reports="admirals").buy().until("nelson", "report")
    [choice] = club.sheet("nelson").step({}).fields
    assert (choice.value, [each.value for each in choice.choices]) == (None, ["table", "quick"])
    for seat, told in (("nelson", False), ("hardy", True), ("villeneuve", True)):
        assert ("Nelson reports it." in str(club.system.present(club.view(seat)))) == told
