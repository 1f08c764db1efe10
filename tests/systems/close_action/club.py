"""A club's campaign, taken to the point that a test needs by giving orders."""

import re

import pytest

from flagplot import display
from flagplot.files import load_scenario
from flagplot.kernel import Refusal
from flagplot.testing import Trial

BRITISH, ALLIES = "british", "franco-spanish"
# Only ships whose prices are the designer's.
FLEETS = {
    "nelson": "C3 74c",
    "collingwood": "C3 74c",
    "hardy": "C4 50; C5 38",
    "fremantle": "C3 64",
    "harvey": "C4 50",
    "villeneuve": "C3 110",
    "gravina": "C3 74",
    "lucas": "C4 74L",
    "churruca": "C4 74",
}
BRITISH_TOTAL = 585 - 84 - 84 - 48 - 41 - 63 - 48
ALLIED_TOTAL = 585 - 125 - 84 - 90 - 80


def system(**settings):
    return load_scenario("close-action", {key.replace("_", "-"): str(it) for key, it in settings.items()})


class Club(Trial):
    def __init__(self, **settings):
        super().__init__(system(**settings))

    def buy(self, fleets=FLEETS):
        for seat, ships in fleets.items():
            self.order(seat, ships)
        if self.state.phase == "purchase":
            self.finish_batch()
        return self

    def bid(self, british, allied):
        self.order(self.state.admiral(BRITISH).id, f"bid {british}")
        self.order(self.state.admiral(ALLIES).id, f"bid {allied}")
        return self

    def fight(self, logs="", held="nobody"):
        """Pass everything up to the next battle, and report it."""
        self.play_until(lambda state: state.phase == "battle")
        self.order("umpire", f"table {logs}, held {held}")
        return self

    def until(self, seat, kind):
        """Pass everything until a seat is asked for a kind of order."""
        self.play_until(lambda _: self.asked.get(seat) == kind)
        return self

    def give(self, seat, kind, text):
        """Give one order when its time comes, and pass for the rest of its batch."""
        others = [each for each in self.until(seat, kind).requests if each.seat not in (seat, *self._sealed)]
        self.order(seat, text)
        for request in others:
            self.order(request.seat)
        return self

    def refit(self):
        self.play_until(lambda state: state.phase != "refit")
        return self

    @property
    def asked(self):
        return {request.seat: request.kind for request in self.requests}

    def total(self, side):
        return self.view("umpire").fleets[side].total

    def ship(self, key):
        [ship] = [each for fleet in self.state.fleets.values() for each in fleet.ships if each.id == key]
        return ship

    def panels(self, seat):
        return self.system.present(self.view(seat))

    def rows(self, seat, title):
        [grid] = [panel for panel in self.panels(seat) if getattr(panel, "title", "") == title]
        return [[str(cell) for cell in row] for row in grid.rows]

    def counters(self, seat):
        [chart] = [panel for panel in self.panels(seat) if isinstance(panel, display.Chart)]
        return [mark for mark in chart.marks if isinstance(mark, display.Counter)]

    def all_known_to(self, seat):
        view = self.view(seat)
        request = [each for each in self.requests if each.seat == seat]
        return repr([view, self.panels(seat), self.system.printouts(view), self.reports(seat), request])

    def refuses(self, seat, text, reason, rule):
        with pytest.raises(Refusal, match=rf"{re.escape(reason)}.*\({rule}\)$"):
            self.order(seat, text)
