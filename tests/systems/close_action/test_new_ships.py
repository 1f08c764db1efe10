from tests.systems.close_action.club import ALLIED_TOTAL, ALLIES, BRITISH, BRITISH_TOTAL, Club


def test_ca15_an_admiral_scuttles_any_ship_of_the_fleet_for_nothing():
    club = Club().buy().fight().give("nelson", "scuttling", "scuttle collingwood-1a, hardy-1b").refit()
    assert [ship.id for ship in club.view("nelson").fleet.ships] == [
        "nelson-1a",
        "hardy-1a",
        "fremantle-1a",
        "harvey-1a",
    ]
    assert (club.total(BRITISH), club.total(ALLIES)) == (BRITISH_TOTAL, ALLIED_TOTAL)


def test_ca15_only_admirals_scuttle_and_only_their_own():
    club = Club().buy().fight()
    assert club.asked == {"nelson": "scuttling", "villeneuve": "scuttling"}
    club.refuses("nelson", "scuttle lucas-1a", "not one of the choices", "CA15")


def test_ca16_a_scuttled_ship_may_be_replaced():
    club = Club().buy().fight().give("nelson", "scuttling", "scuttle collingwood-1a")
    club.refuses("collingwood", "C5 74c", "costs 75, and you have 74 left", "CA16")


def test_ca16_several_losses_allow_their_sum_less_10_over_several_ships():
    club = Club().buy().fight("hardy-1a sunk, hardy-1b captured").until("hardy", "new-ships")
    club.refuses("hardy", "C5 38; C5 38", "costs 41, and you have 38 left", "CA16")
    club.give("hardy", "new-ships", "C4 50; C4 32")
    assert [club.ship(key).paid for key in ("hardy-2a", "hardy-2b")] == [48, 30]


def test_ca16_the_limit_is_what_was_paid_not_what_she_was_worth():
    club = Club().buy()
    club.override("grade", "lucas-1a A2")
    assert (
        "up to 80 (90 − 10)"
        in club.fight("lucas-1a sunk").until("lucas", "new-ships").request("lucas").advice
    )


def test_ca16_each_half_is_rounded_down_and_goes_to_the_total_only():
    club = Club().buy().fight("nelson-1a sunk, collingwood-1a sunk").until("nelson", "new-ships")
    club.order("nelson", "C3 64")
    club.give("collingwood", "new-ships", "C5 38").refit()
    assert (club.total(BRITISH), club.total(ALLIES)) == (BRITISH_TOTAL, ALLIED_TOTAL + 168 + 31 + 20)
    assert (club.state.fought[0].scores[ALLIES], club.state.fleets[ALLIES].morale) == (168, 0)


def test_ca16_the_right_to_buy_keeps_until_it_is_used():
    club = Club().buy().fight("lucas-1a sunk").refit().fight().refit().fight()
    assert "up to 80 (90 − 10)" in club.until("lucas", "new-ships").request("lucas").advice
    club.give("lucas", "new-ships", "French C4 40").refit()
    assert club.total(BRITISH) == BRITISH_TOTAL + 90 + 22
    club.fight().finish_batch()
    assert club.state.phase == "bids"


def test_ca16_a_kept_right_adds_to_a_later_loss_less_ten_once():
    club = Club().buy().fight("hardy-1a sunk").refit().fight("hardy-1b sunk")
    assert "up to 79 (48 + 41 − 10)" in club.until("hardy", "new-ships").request("hardy").advice


def test_ca16_under_the_other_ruling_the_right_lapses():
    club = Club(new_ships="lapses").buy().fight("lucas-1a sunk").refit().fight()
    club.finish_batch()
    assert club.state.phase == "bids"


def test_ca16_a_captain_who_can_afford_nothing_is_told_and_not_asked():
    club = Club().buy({"hardy": "C4 32; C4 32", "lucas": "C4 74"}).fight("hardy-1a sunk")
    club.finish_batch()
    assert club.state.phase == "bids"
    assert "Hardy, with 20 points allowed, buys no new ship." in club.log("hardy")


def test_ca17_the_order_between_battles():
    club = (
        Club().buy().fight("gravina-1a sunk, nelson-1a sunk, hardy-1a 17 0 3, collingwood-1a 27, harvey-1a 9")
    )
    steps = []
    while club.state.phase == "refit":
        steps += [
            (seat, kind) for seat, kind in club.asked.items() if club.state.player(seat).side == BRITISH
        ]
        club.finish_batch()
    assert steps == [
        ("nelson", "scuttling"),
        ("nelson", "morale"),
        ("hardy", "crew"),
        ("nelson", "repairs"),
        ("nelson", "new-ships"),
    ]


def test_ca17_the_enemys_half_comes_too_late_to_pay_for_repairs():
    club = Club(repair_price=20).buy()
    club.fight("lucas-1a sunk, nelson-1a hull 27 crew 1, collingwood-1a hull 27, harvey-1a hull 10")
    club.give("lucas", "new-ships", "C4 74").until("nelson", "repairs")
    club.refuses(
        "nelson", "repair all", "costs 320 (64 hull; (64 − 48 free) × 20), and the total is only 307", "CA14"
    )
