"""Two pages of one seat."""

from flagplot.campaign import SeatAccess, autoplay
from tests.browser.stage import answer, open_hexes, paste, press, read


def test_a_teammates_line_arrives_without_the_chart_and_spares_a_half_written_one(server, visit):
    campaign = server.begin("pax-victoria-duel")
    autoplay(campaign, entries=2)
    to = open_hexes(SeatAccess(campaign, "harland"), "cavalry-1")[0]
    ann, bob = (visit(server.link(campaign, "harland")) for _ in range(2))
    answer(bob, "order", "treaty")
    answer(bob, "with", "wexmoor")
    answer(bob, "text", "Peace in our time")

    with bob.expect_response(lambda reply: reply.url.endswith("?only=orders")) as fetched:
        paste(ann, f"move cavalry-1 to {to}")
    assert "flagplot-chart" not in fetched.value.text()
    read(bob, "#sheet li", "Cavalry 1")
    assert bob.locator('[data-field="text"] input').input_value() == "Peace in our time"
    press(bob, "Add to the sheet")
    read(ann, "#sheet", "Peace in our time")

    SeatAccess(campaign, "harland").messages.keep_notes("Hold the river")
    ann.locator("#own-notes", has_text="Hold the river").wait_for(state="attached")
