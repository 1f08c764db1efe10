"""The search, on the example system, where the best orders can be worked out by hand."""

from random import Random

import pytest
from blockade import RUNNER, SQUADRON, Blockade, Run

from flagplot.files import load_scenario
from flagplot.kernel import Expert, FlagplotError, Plan, Request, Table, play_out
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game, bot_kinds, bot_of_kind
from flagplot.kernel.search import Search
from flagplot.testing import Conformance
from flagplot.testing.twins import Leak


class Writes:
    def __init__(self, *drafts):
        self.drafts = drafts

    def play(self, sheet, rng):
        for draft in self.drafts:
            sheet.offer(draft)


class Pilot(Expert):
    channels, work = ("north", "swash", "south"), 200

    def plans(self, view, request, rng):
        return [Plan(f"Take {each}.", Writes({"channel": each})) for each in self.channels]

    def imagine(self, view, request, rng):
        return Run(view.night, view.cargo or rng.randint(1, 6), view.hull, view.scores)

    def far_enough(self, view, state):
        return state.night > view.night

    def worth(self, state, seat):
        return 2 * state.scores[seat] - sum(state.scores.values())

    def budget(self, view, request):
        return self.work


class Guarded(Blockade):
    """The standard Squadron leaves the south channel open, and always stops her in the north."""

    pilot = Pilot

    def bot(self):
        return Writes({"post": {"north": 6}})

    def expert(self):
        return self.pilot(self)


def rules(kind=Guarded):
    return kind(load_scenario("blockade").scenario)


def searched(seed=0, system=None, **traits):
    system = system or rules()
    expert, game = system.expert(), Game(system, Table(FastChance("")))
    vars(expert).update(traits)
    sheet = game.blank_sheet(game.requests[0])
    search = Search(expert, sheet, Random(seed))
    return search.write(), sheet.orders, search.work


def test_a_plan_that_proves_better_displaces_the_first():
    assert searched(channels=("north", "south"))[:2] == ("Take south.", ["south"])


def test_the_first_plan_stands_when_no_other_is_better():
    assert searched(channels=("swash", "north", "south"))[:2] == ("Take swash.", ["swash"])


def test_with_no_budget_the_first_plan_is_followed_untried():
    assert searched(work=0) == ("Take north.", ["north"], 0)


def test_plans_that_write_the_same_orders_cost_no_work():
    assert searched(channels=("north", "north"))[2] == 0


@pytest.mark.parametrize("budget", [1, 5, 12, 20])
def test_the_work_stops_within_a_sheet_of_the_budget(budget):
    assert budget < searched(work=budget)[2] <= budget + 2


def test_a_seed_gives_the_same_game_and_the_expert_wins_it():
    games = [play_out(system, "one", {RUNNER: system.expert()}) for system in (rules(), rules())]
    assert games[0] == games[1]
    assert games[0].outcome.scores[SQUADRON] == 0


def test_two_sheets_are_crossed_to_make_one_that_no_plan_writes():
    class Cargoes(Guarded):
        """She may run several channels in a night, and scores for the two outer ones."""

        def waiting(self, state):
            return [Request(RUNNER, "run", "Choose channels", sheet=True)]

        def resolve(self, state, orders, table):
            luck = table.dice("Luck", str(orders), audience=()).ticket(100) / 100
            state.scores[RUNNER] += 2 * len({"north", "south"} & set(orders[RUNNER])) + luck
            state.night += 1

    def plans(view, request, rng):
        sheets = ("north", "swash"), ("swash", "south")
        return [
            Plan(f"Try {sheet[0]}. Go.", Writes(*({"channel": each} for each in sheet))) for sheet in sheets
        ]

    found = [searched(seed, rules(Cargoes), plans=plans) for seed in range(12)]
    reasons = {each[0] for each in found if set(each[1]) >= {"north", "south"}}
    assert reasons
    assert reasons <= {"Try north. Go. Try swash.", "Try swash. Go. Try north."}


def test_the_expert_is_offered_only_by_a_system_that_has_one():
    assert bot_kinds(rules()) == ["standard", "expert", "random"]
    assert bot_kinds(rules(Blockade)) == ["standard", "random"]
    with pytest.raises(FlagplotError, match="Running the blockade has no expert bot"):
        bot_of_kind(rules(Blockade), "expert")


def suite_of(kind):
    return type("Suite", (Conformance,), {"system": classmethod(lambda _: rules(kind))})()


def test_a_sound_expert_conforms():
    suite_of(Guarded).test_an_expert_imagines_worlds_that_fit_its_view_and_knows_no_more()


def test_conformance_catches_an_imagined_world_that_does_not_fit():
    class Dreamer(Guarded):
        class pilot(Pilot):
            def imagine(self, view, request, rng):
                return Run(view.night, view.cargo or 1, view.hull + 1, view.scores)

    with pytest.raises(AssertionError, match=r"does not fit its view's \['hull'\]"):
        suite_of(Dreamer).test_an_expert_imagines_worlds_that_fit_its_view_and_knows_no_more()


def test_twin_worlds_catch_an_expert_that_peeks():
    class Peeking(Guarded):
        def view(self, state, seat):
            self.cargo = state.cargo
            return super().view(state, seat)

        class pilot(Pilot):
            def imagine(self, view, request, rng):
                return Run(view.night, view.cargo or self.system.cargo, view.hull, view.scores)

    with pytest.raises(Leak, match="squadron's expert's imagination gives away"):
        suite_of(Peeking).twin_worlds()
    with pytest.raises(Leak, match="squadron's expert's imagination gives away"):
        suite_of(Peeking).test_an_expert_imagines_worlds_that_fit_its_view_and_knows_no_more()
