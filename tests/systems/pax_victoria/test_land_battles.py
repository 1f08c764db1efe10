import pytest

from flagplot.kernel import Odds
from tests.systems.pax_victoria.games import War, system

ADVANCE = "prefer advance always"
TWO = "attack E4 with regular-1, regular-2"
# An HQ at E3 feeds E4 and F3, so that hunger does not hide what the battle did.
FED = "red hq E3"


def stamina_met(war):
    [line] = [roll.call.name for roll in war.rolls("Attack") if "line" in roll.call.name]
    return int(line[-1])


def test_pl10_the_units_have_their_printed_figures():
    kinds = ["guards", "artillery", "regular", "reserve", "cavalry", "fortress"]
    sides = [face for kind in kinds for face in system().setting.faces[kind]]
    assert [f"{side.strength}{side.stamina}" for side in sides] == [
        "51",
        "22",
        "60",
        "11",
        "41",
        "11",
        "31",
        "11",
        "21",
        "11",
        "61",
        "31",
    ]
    hq = system().setting.faces["hq"][0]
    assert (hq.strength, hq.stamina, hq.steps) == (0, 0, 1)


def test_checks_on_a_6_guards_fail_and_two_reserves_succeed():
    guards = War("red guards D4", "blue regular E4").line(1, 6).turn(red="attack E4 with guards-1")
    assert guards["blue regular-1"] == "E4 half"
    reserves = War("red reserve D4", "red reserve D3", "blue regular E4").line(1, 6)
    assert reserves.turn(red="attack E4 with reserve-1, reserve-2").piece("blue regular-1").at != "E4"


def test_pl2_guns_reach_two_hexes_others_one_and_hqs_never_join():
    war = War(
        *("red regular D4", "red regular C4", "red hq D3", "red artillery C5", "red artillery B4"),
        *("red fortress C3", "blue regular E4"),
    )
    assert war.choices("red", order="attack", hex="E4") == {"regular-1", "artillery-1", "fortress-1"}
    war.refuses("red", "attack E4 with artillery-1, fortress-1", "only support")
    war.refuses("red", "attack E4 with hq-1", "never joins")


def test_pl2_a_unit_joins_one_attack_and_a_hex_is_attacked_once():
    war = War("red regular D4", "red regular D3", "blue regular E4", "blue regular E5")
    war.refuses("red", "attack E4 with regular-1; attack E5 with regular-1", "already has an order")
    war.line(1, 8).turn(red="attack E4 with regular-1; attack E4 with regular-2")
    assert war.table.tallies["battles"] == war.table.tallies["attacks that succeed"] == 1


def test_pl2_allies_attacks_on_one_hex_are_one_attack():
    war = War("red regular D4", "green regular D3", "blue regular E4").line(1, 8)
    war.world.hand_over("D3", "red")
    war.ally("red", "green")
    war.turn(red="attack E4 with regular-1", green="declare war on blue; attack E4 with regular-1")
    assert war.table.tallies["battles"] == 1
    assert "Strength 8 reaches the 8 needed. The attack succeeds" in war.log()


@pytest.mark.parametrize(("reading", "held", "guns"), [("no", False, "G4"), ("yes", True, "G4 half")])
def test_pl2_defensive_support(reading, held, guns):
    war = War(
        "red regular D4", "red regular D3", "blue regular E4", "blue artillery G4", defensive_support=reading
    )
    war.line(1, 3).turn(red=TWO)
    assert (war.piece("blue regular-1").at == "E4", war["blue artillery-1"]) == (held, guns)


@pytest.mark.parametrize(
    ("attackers", "defenders", "terrain", "stamina"),
    [
        (["D4"], ["regular E4"], "once", 1),
        (["D4"], ["guards E4 half"], "once", 2),
        (["D2"], ["regular E3"], "once", 2),
        (["D2", "D3"], ["regular E3"], "once", 1),
        (["D5"], ["regular E6"], "once", 2),
        (["D5"], ["regular E6"], "each", 3),
        (["D4"], ["regular E4", "fortress E4"], "once", 2),
        (["D4"], ["fortress E4"], "once", 1),
        (["F2"], ["regular G2"], "once", 2),
        (["E2"], ["regular F2"], "once", 1),
    ],
)
def test_pl3_stamina(attackers, defenders, terrain, stamina):
    pieces = [f"red regular {at}" for at in attackers] + [f"blue {each}" for each in defenders]
    war = War(
        *pieces,
        *["red hq F3"] * (attackers[0] in ("E2", "F2")),
        *["red hq D2"] * (attackers == ["E2"]),
        terrain=terrain,
    )
    units = ", ".join(f"regular-{number + 1}" for number in range(len(attackers)))
    assert stamina_met(war.turn(red=f"attack {defenders[0].split()[1]} with {units}")) == stamina


def test_pl3_a_beach_counts_against_a_landing():
    war = War("red guards B2", "red fleet alpha", "red fleet beta", "blue regular F2").line(2, 5)
    war.turn(red=f"attack F2 with guards-1; {ADVANCE}")
    assert stamina_met(war) == 2
    assert "Red's Guards 1 advances into F2" in war.log()


@pytest.mark.parametrize(("line", "verdict"), [(8, "succeeds"), (9, "fails")])
def test_pl4_an_attack_must_reach_the_line(line, verdict):
    war = War("red regular D4", "red regular D3", "blue regular E4").line(1, line).turn(red=TWO)
    assert f"The attack {verdict}" in war.log("green")


def test_pl4_the_form_shows_exact_odds_as_attackers_are_chosen():
    sheet = War("red reserve D4", "red reserve D3", "blue regular E4").sheet("red")
    steps = [
        sheet.step({"order": "attack", "hex": "E4", "with": ["reserve-1", "reserve-2"][:n]}) for n in (1, 2)
    ]
    odds = [each for step in steps for each in step.shown if isinstance(each, Odds)]
    assert [each.outcomes["succeeds"] * 20 for each in odds] == [3, 11]


@pytest.mark.parametrize(
    ("defender", "spared", "after"),
    [
        ("regular E4", "no", "E4 half"),
        ("regular E4", "yes", "E4"),
        ("regular E4 half", "no", "gone"),
        ("hq E6", "yes", "gone"),
        ("artillery E6", "yes", "E6 half"),
    ],
)
def test_pl5_the_defender_loses_a_step_unless_spared(defender, spared, after):
    kind, at, *_ = defender.split()
    war = War(f"red regular {'D4' if at == 'E4' else 'D5'}", f"blue {defender}").line(1, 10)
    war.fix("Battle card, spared mark", spared)
    assert war.turn(red=f"attack {at} with regular-1")[f"blue {kind}-1"] == after


def test_pl6_flips_are_the_stamina_and_all_full_artillery_besides():
    attackers = ["regular D4", "reserve D3", "artillery C4", "artillery C5 half", "fortress C3"]
    war = War(*(f"red {each}" for each in attackers), "blue regular E4")
    war.turn(red="attack E4 with regular-1, reserve-1, artillery-1, artillery-2, fortress-1")
    after = [
        war[f"red {tag}"] for tag in ("regular-1", "reserve-1", "artillery-1", "artillery-2", "fortress-1")
    ]
    assert after == ["D4", "D3 half", "C4 half", "C5 half", "C3"]


def test_pl6_no_attacker_flips_twice_and_a_half_one_is_destroyed():
    def attack(side):
        war = War(f"red regular D4 {side}", "blue guards E4 half", "blue fortress E4").line(3, 30)
        return war.turn(red="attack E4 with regular-1")["red regular-1"]

    assert (attack("full"), attack("half")) == ("D4 half", "gone")


@pytest.mark.parametrize(
    ("preference", "after"),
    [
        ("cheapest", ["D4", "D3 half", "E3 half"]),
        ("strongest", ["D4 half", "D3", "E3 half"]),
        ("half-first", ["D4", "D3", "gone"]),
    ],
)
def test_pg3_who_flips_is_a_preference(preference, after):
    war = War("red guards D4", "red reserve D3", "red regular E3 half", "red hq D2", "blue regular E4")
    war.turn(red=f"prefer flips {preference}; attack E4 with guards-1, reserve-1, regular-1")
    assert [war["red guards-1"], war["red reserve-1"], war["red regular-1"]] == after


def test_pl7_an_elite_card_doubles_guards_artillery_and_cavalry():
    war = War(
        "red guards D4",
        "red cavalry D3",
        "red regular E3",
        "red hq D2",
        "red artillery C4",
        "red fortress C3",
        "blue regular E4",
    )
    war.fix("Battle card, elite mark", "yes")
    war.turn(red="attack E4 with guards-1, cavalry-1, regular-1, artillery-1, fortress-1")
    assert f"Strength {2 * (5 + 2 + 6) + 4 + 6}, on an elite card" in war.log()


def test_pl8_the_beaten_retreat_and_an_attacker_advances():
    war = War("red regular D4", "red regular D3", FED, "blue regular E4").line(1, 1).turn(red=TWO)
    assert (war["red regular-2"], war.world.owner["E4"], war["blue regular-1"]) == ("E4", "red", "F3 half")


@pytest.mark.parametrize(
    ("order", "at"), [("pass", "D3"), (ADVANCE, "E4 half"), ("prefer advance never", "D3")]
)
def test_pg3_advancing_out_of_supply_is_a_preference(order, at):
    war = War("red regular D4", "red regular D3", "blue regular E4").line(1, 1).turn(red=order)
    assert war.turn(red=TWO)["red regular-2"] == at


@pytest.mark.parametrize(("preference", "at"), [("homeward", "F5 half"), ("away", "F4 half")])
def test_pg3_where_to_retreat_is_a_preference(preference, at):
    war = War("red regular D5", "red regular D4", "blue regular E5").line(1, 1)
    assert (
        war.turn(red="attack E5 with regular-1, regular-2", blue=f"prefer retreat {preference}")[
            "blue regular-1"
        ]
        == at
    )


def test_pl8_a_hex_emptied_by_losses_is_a_gap():
    war = War("red regular D4", "red regular D3", FED, "blue regular E4 half").line(1, 10).turn(red=TWO)
    assert "The attack fails" in war.log()
    assert war["red regular-2"] == "E4"


def test_pl8_a_unit_that_cannot_retreat_loses_a_further_step():
    war = War("red regular D4", FED, "blue regular E4", *(f"blue reserve {at}" for at in ("F3", "F4", "E5")))
    assert war.line(1, 1).turn(red="attack E4 with regular-1")["blue regular-1"] == "gone"


def test_pl8_cavalry_rides_through_the_gap_and_another_advances():
    war = War("red reserve D4", "red cavalry D3", FED, "blue hq E4")
    war.turn(red="prefer exploit always; attack E4 with reserve-1, cavalry-1")
    beyond = war.piece("red cavalry-1").at
    assert beyond in ("F3", "F4", "E5")
    assert (war.world.owner[beyond], war["red reserve-1"]) == ("red", "E4")


@pytest.mark.parametrize(("line", "fortress", "stays"), [(2, "E4 half", False), (20, "E4", True)])
def test_pl8_a_garrison_takes_the_step_and_if_beaten_its_fortress_loses_one(line, fortress, stays):
    war = War("red regular D4", "blue regular E4", "blue fortress E4").line(2, line)
    war.turn(red=f"{ADVANCE}; attack E4 with regular-1")
    garrison = war.piece("blue regular-1")
    assert (war["blue fortress-1"], garrison.half, garrison.at == "E4") == (fortress, True, stays)
    assert war["red regular-1"] == "D4 half"


@pytest.mark.parametrize(("line", "spared"), [(1, "no"), (10, "no"), (1, "yes")])
def test_pl8_a_lone_fortress_loses_one_step_in_a_battle(line, spared):
    war = War("red regular D4", "red regular D3", "blue fortress E4").line(1, line)
    war.fix("Battle card, spared mark", spared)
    assert war.turn(red=TWO)["blue fortress-1"] == "E4 half"


def test_pl8_cavalry_beside_the_gap_rides_through_though_it_did_not_attack():
    war = War("red regular D4", "red cavalry D3", "blue regular E4 half", FED).line(1, 1)
    war.turn(red="prefer exploit always; attack E4 with regular-1")
    assert war.world.board.homeland[war["red cavalry-1"][:2]] == "blue"
    assert "Cavalry 1 rides through E4" in war.log()
