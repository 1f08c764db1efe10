"""What a player is told before an order and after it."""

import pytest

from flagplot.display import Aim, Grid, Guide, Notice
from flagplot.kernel import Odds, Refusal
from flagplot.systems.warplan.atlas import apart
from tests.systems.warplan.staging import WHOLE_WAR, Stage, ocean, off, where


def told(war, seat="axis"):
    return " ".join(f"{report.text} {' '.join(report.lines)}" for report in war.reports(seat))


def said(shown):
    return " ".join(
        each if isinstance(each, str) else each.text for each in shown if isinstance(each, str | Notice)
    )


def click(war, counter, **draft):
    return war.system.order_against(war.view("axis"), war.requests[0], draft, counter)


def test_wp21_a_raid_that_finds_nothing_is_reported_with_the_cause(war):
    war.put("U", "submarine", "Western Approaches", raid=True)
    war.put("V", "submarine", ocean(), raid=True)
    war.fix("Meets a convoy", 100)
    war.next_turn()
    assert "meets no convoy on the Halifax lane" in told(war)
    assert "is on no open enemy lane" in told(war)
    assert "convoy on" not in told(war, "allies")


def test_wp20_an_invasions_report_gives_the_support_the_craft_and_both_sides_losses(war):
    war.put("B", "battle", "Augusta", "Italy")
    war.put("T", "troops", "Augusta", "Italy")
    war.enemy("G", "troops", "Malta", full=3)
    war.fix("Carries the hex", 100)
    war.do(f"move Augusta to {off('Malta')} troops T", f"invade {off('Malta')} Malta")
    for fact in (
        "4 landing craft",
        "strength 5, of which 2 is ships' guns",
        "lose 2 strength, and the defenders 1",
    ):
        assert fact in told(war)


def test_wp20_ships_moved_out_of_a_fallen_port_are_reported_to_their_side_alone(war):
    war.enemy("Hood", "battle", "Brest", seen=0)
    war.override("cede", "Brest Germany")
    [report] = [each for each in war.reports("allies") if "Hood" in each.text]
    assert (report.text, report.alert) == ("Brest has changed hands. Moved to Lorient: Hood.", ("allies",))
    assert "Hood" not in told(war)


def test_wp9_a_move_that_is_stopped_is_told_in_a_whole_sentence(war):
    war.put("C", "cruiser", ocean())
    war.enemy("E", "cruiser", ocean(2), seen=0)
    war.do(f"move {ocean()} to {ocean(2)}")
    assert f"C sails from {ocean()} but finds the enemy in {ocean(2)}, and stops in the" in told(war)


def test_wp19_embarking_warns_of_too_few_landing_craft(war):
    war.put("B", "battle", "Augusta", "Italy")
    war.put("T", "troops", "Augusta", "Italy", full=5)
    shown = war.shown(order="move", fleet=where("Augusta"), to=off("Malta"), troops=["t"])
    assert "That needs 5 landing craft, and Italy has 4." in said(shown)


@pytest.mark.parametrize(("mode", "percent"), [("fleet", 90), ("raid", 54)])
def test_wp10_a_moves_preview_gives_the_chance_for_the_mode_chosen(war, mode, percent):
    war.put("B", "battle", "Augusta", "Italy")
    assert f" {percent}% " in said(
        war.shown(order="move", fleet=where("Augusta"), to=off("Malta"), mode=mode)
    )


def test_wp14_an_air_strike_shows_the_loss_of_aircraft_and_none_of_ships_it_has_not_got(war):
    war.put("W", "air", "Gerbini", "Italy")
    war.enemy("E", "cruiser", "Malta")
    [odds] = [
        each for each in war.shown(order="strike", group="w", target=where("Malta")) if isinstance(each, Odds)
    ]
    assert set(odds.losses) == {"their strength", "their groups", "your aircraft"}


def test_wp21_a_lane_that_can_be_given_no_escort_is_refused_with_the_cause(war):
    assert "Germany has no escorts free" in war.refusal("escort Baltic 0")


def test_wp22_the_page_gives_the_cover_that_an_attack_met_even_if_it_sank_nothing(war):
    war.put("U", "submarine", "Western Approaches")
    war.fix("Meets a convoy", 1)
    war.fix("Merchants sunk", 0)
    war.fix("Escorts", 0)
    war.next_turn()
    view = war.view("axis")
    [lanes] = [
        each for each in war.system.present(view) if isinstance(each, Grid) and each.title == "Convoy lanes"
    ]
    assert lanes.rows[0][1] == f"Cover {view.tolls['halifax'].cover}% when last met, on turn 1"


def test_wp11_a_click_on_the_enemy_keeps_a_night_missions_hex_or_finds_one(war):
    war.put("C", "cruiser", "Augusta", "Italy")
    war.enemy("E", "cruiser", "Malta")
    night, malta = {"order": "night", "fleet": where("Augusta")}, f"contact-{where('Malta')}"
    assert click(war, malta, **night, to=off("Malta")) == night | {
        "to": off("Malta"),
        "target": where("Malta"),
    }
    assert war.sheet("axis").offer(click(war, malta, **night))
    with pytest.raises(Refusal, match="out of range"):
        click(war, malta, **night, to=off("Malta", 2))


def test_wp6_a_click_on_the_enemy_moves_a_fleet_in_port_to_within_range(war):
    war.put("C", "cruiser", "Augusta", "Italy")
    war.enemy("E", "cruiser", "Malta")
    war.enemy("F", "cruiser", ocean())
    move = {"order": "move", "fleet": where("Augusta")}
    draft = click(war, f"contact-{where('Malta')}", **move)
    assert apart(draft["to"], where("Malta")) == 1
    assert war.sheet("axis").offer(draft)
    with pytest.raises(Refusal, match="one move will not bring this within range"):
        click(war, f"contact-{ocean()}", **move)


def test_wp12_a_click_on_an_enemy_out_of_range_closes_with_it_or_says_why_not(war):
    war.put("C", "cruiser", ocean())
    war.enemy("E", "cruiser", ocean(3))
    draft = click(war, f"contact-{ocean(3)}", order="move", fleet=ocean())
    assert (draft["order"], apart(draft["to"], ocean(3))) == ("move", 1)
    war.state.groups["c"].points = 1
    with pytest.raises(Refusal, match="guns reach 1 hex"):
        click(war, f"contact-{ocean(3)}", order="move", fleet=ocean())


def test_wp3_wp21_the_first_screen_has_the_aim_and_a_guide():
    war = Stage(WHOLE_WAR)
    aim, guide, *_ = war.system.present(war.view("axis"))
    assert isinstance(aim, Aim)
    assert isinstance(guide, Guide)
    assert aim.text.startswith("Starve Britain")


def test_wp12_a_battles_report_says_whose_ships_they_are_what_they_have_left_and_what_was_scored(war):
    war.put("Scheer", "battle", ocean())
    war.put("Maass", "patrol", ocean())
    war.enemy("Jervis", "patrol", ocean(1), strength=1)
    for name, face in (("Gunfire", 1), ("Target", 1), ("Defence check", 100), ("Damage", 100)):
        war.fix(name, face)
    war.do(f"attack {ocean()} {ocean(1)}")
    [report] = [each for each in war.reports("allies") if each.rule == "WP12"]
    assert report.text.startswith("Scheer's fleet (Axis) opens fire on Jervis (Allies)")
    assert report.text.endswith("it does 1 damage and takes 1. Jervis is sunk: 8 points to the Axis.")
    assert "Scheer (German battle group) takes 1 damage, leaving 5 of 6." in report.lines


def test_wp21_a_side_with_too_few_merchants_to_feed_it_is_warned(war):
    def warned(merchants):
        war.state.economies["Britain"].pools["merchants"] = merchants
        return "Build merchants" in said(war.system.present(war.view("allies")))

    assert (warned(100), warned(150)) == (True, False)


def test_wp3_a_captured_objective_is_news_with_its_side_and_its_points(war):
    war.put("B", "battle", "Augusta", "Italy")
    war.put("T", "troops", "Augusta", "Italy")
    war.fix("Carries the hex", 1)
    war.do(f"move Augusta to {off('Malta')} troops T", f"invade {off('Malta')} Malta")
    assert "A landing by T (Axis) at Malta takes the port: 30 points to the Axis." in war.log("allies")


def test_wp21_a_turns_raids_are_one_report_with_the_points_and_no_names_for_the_convoys_side(war):
    war.put("Weddigen", "submarine", "Western Approaches", raid=True)
    war.put("Hundius", "submarine", "Iberian Basin", raid=True)
    for name, face in (("Meets a convoy", 1), ("Merchants sunk", 2), ("Escorts", 0), ("Escort sunk", 100)):
        war.fix(name, face)
    war.next_turn()
    ours, theirs = (
        [each for each in war.reports(side) if each.rule == "WP21.2"] for side in ("axis", "allies")
    )
    assert [each.text for each in ours + theirs] == [
        "Your raiders sink 4 merchant points in 2 attacks: 4 points to the Axis.",
        "As your convoys sail, they lose 4 merchant points in 2 attacks: 4 points to the Axis.",
    ]
    assert len(theirs[0].lines) == 2
    assert "Weddigen" not in told(war, "allies")


def test_wp14_a_fleet_with_guns_and_aircraft_in_range_is_told_what_each_would_do(war):
    war.put("A", "carrier", ocean())
    war.put("B", "battle", ocean())
    war.enemy("E", "patrol", ocean(1))
    step = war.sheet("axis").step({"order": "attack", "fleet": ocean(), "target": ocean(1)})
    fleets, targets, weapons = ([each.option for each in field.choices] for field in step.fields[1:])
    assert (fleets[0].label, targets[0].label) == ("A's fleet", "E")
    assert all("on average does" in each.note for each in weapons)
    # WP14.1: a fleet with no carrier cannot answer a strike.
    assert [each.note.endswith("takes 0.0") for each in weapons] == [True, False]
