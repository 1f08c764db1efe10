"""The twins must catch a leak by each road that one has taken in other tools."""

import pytest
from blockade import RUNNER, SQUADRON, Blockade
from msgspec.structs import replace

from flagplot.campaign import SeatAccess
from flagplot.display import Notice
from flagplot.files import load_scenario
from flagplot.kernel import EVERYONE, Refusal, Result
from flagplot.kernel.odds import odds_of
from flagplot.testing import Conformance
from flagplot.testing.twins import Leak


class ByView(Blockade):
    def view(self, state, seat):
        return replace(super().view(state, seat), hull=state.hull + state.cargo % 2)


class ByRequest(Blockade):
    def waiting(self, state):
        waiting = super().waiting(state)
        return (
            [replace(each, usual=state.cargo) for each in waiting] if isinstance(waiting, list) else waiting
        )


class Peeking(Blockade):
    """Keeps the secret on the system, where forms, pages and bots can reach it."""

    def view(self, state, seat):
        self.cargo = state.cargo
        return super().view(state, seat)


class ByPage(Peeking):
    def present(self, view):
        return [Notice(f"A cargo of {self.cargo}")]


class ByRefusal(Peeking):
    def form(self, view, request, ask):
        ask.pick(
            "way", "Way", ["on", "back"], default="on", bar={"back": Refusal(f"Not with {self.cargo}")}.get
        )
        return super().form(view, request, ask)


class ByOdds(Peeking):
    def form(self, view, request, ask):
        ask.show(lambda: [odds_of(lambda chance: Result("prize", (("runner", self.cargo),)))])
        return super().form(view, request, ask)


class ByBot(Peeking):
    def bot(self):
        return self

    def play(self, sheet, rng):
        sheet.offer({"post": {"north": self.cargo}})


class Unseen(Blockade):
    """A sound variant, in which the Runner loads each cargo unseen and nothing else happens."""

    def resolve(self, state, orders, table):
        state.night += 1
        state.cargo = self.load_cargo(table)
        self.after(state, orders, table)

    def after(self, state, orders, table):
        pass

    def reveals(self, before, after, seat):
        return False


class ByLog(Unseen):
    def after(self, state, orders, table):
        table.report(EVERYONE, f"Smoke is seen off {orders[RUNNER][0]}.")


class ByCounter(Unseen):
    def after(self, state, orders, table):
        state.scores[SQUADRON] += len(orders[SQUADRON][0])


class ByHiddenRoll(Unseen):
    def after(self, state, orders, table):
        table.report((SQUADRON,), "She rides low." if state.cargo > 3 else "She rides high.")


def twins_of(kind):
    class Suite(Conformance):
        @classmethod
        def system(cls):
            return kind(load_scenario("blockade").scenario)

    return Suite().twin_worlds()


def test_a_sound_system_passes_with_twins_that_differ_for_the_umpire():
    told_apart = twins_of(Unseen)
    assert min(told_apart[secret] for secret in ("cargo", "a sealed order", "hidden play")) > 0


@pytest.mark.parametrize(
    ("kind", "road"),
    [
        (ByView, "view"),
        (ByRequest, "view"),
        (ByPage, "page"),
        (ByRefusal, "forms"),
        (ByOdds, "odds"),
        (ByBot, "bot"),
        (ByLog, "log"),
        (ByCounter, "view"),
        (ByHiddenRoll, "log"),
    ],
)
def test_a_planted_leak_is_caught(kind, road):
    with pytest.raises(Leak, match=f"{road}.* gives away"):
        twins_of(kind)


def test_a_turn_token_that_counts_others_orders_is_caught(monkeypatch):
    monkeypatch.setattr(SeatAccess, "turn", property(lambda access: str(len(access._campaign.journal))))
    with pytest.raises(Leak, match="turn gives away a sealed order"):
        twins_of(Blockade)
