"""Plans that win without playing: no orders after the opening, or none that start a battle."""

from collections.abc import Iterator, Sequence

from flagplot.analysis.plans import Plan
from flagplot.analysis.playtest.dominant import beats_usual
from flagplot.analysis.playtest.findings import Finding, Measured
from flagplot.analysis.playtest.search import Candidate, Search
from flagplot.analysis.playtest.trials import Setup, Trials
from flagplot.analysis.playtest.wording import result_words

_IDLE = Plan(only=())
_PROBES = 3


def passive_wins(trials: Trials) -> Iterator[Finding]:
    """The best plan of each sort is measured, and is a finding if it wins more than half a fair share."""
    idle = Search(trials, trials.sides, [_IDLE], trials.rng("idle")).run(4 * trials.games)
    best = _measure(trials, idle[0])
    yield from _judge(trials, idle[0], best, "Doing nothing pays.")
    idle_share = best.share.value if best and _pays(trials, best) else 0
    if idle_share < 0.75 and (peaceful := _peaceful_orders(trials)):
        sequels = [Plan(only=orders) for orders in dict.fromkeys([peaceful, *zip(peaceful)])]
        search = Search(trials, trials.sides, sequels, trials.rng("peaceful"))
        leader = search.run(3 * trials.games, [each.opening for each in idle])[0]
        found = _measure(trials, leader)
        # If doing nothing wins nearly as often, this says nothing new.
        if found and found.share.value > idle_share + 0.1:
            yield from _judge(trials, leader, found, "Never starting a battle pays.")


def _bar(trials: Trials) -> float:
    return max(trials.fair / 2, 0.1)


def _measure(trials: Trials, candidate: Candidate) -> Measured | None:
    return trials.measure(candidate.entrant, lambda found: (found.share.high or 0) > _bar(trials))


def _pays(trials: Trials, found: Measured) -> bool:
    """A side that has to choose something every time is not passive for taking the first choice."""
    if any(key in trials.survey.optional for key in trials.survey.later if key[0] == found.side):
        return found.games > 5 and (found.share.low or 0) > _bar(trials)
    return beats_usual(found, 2)


def _judge(trials: Trials, candidate: Candidate, found: Measured | None, moral: str) -> Iterator[Finding]:
    if found and _pays(trials, found):
        text = f"{moral} {result_words(trials, candidate.entrant.plan, found)}"
        yield Finding("passive-wins", found.plan, text, True, found.game, found.side, found.share)


def _peaceful_orders(trials: Trials) -> tuple[str, ...]:
    """Orders that start no battles, when every side gives these and no others."""
    sides, numbers = tuple(trials.names), list(trials.base)[:_PROBES]
    openings = tuple({kind: "" for side in sides for kind in trials.survey.openings(side)}.items())
    usual = sum(trials.base[number].tallies.get("battles", 0) for number in numbers)

    def battles(orders: Sequence[str]) -> float:
        games = trials.play((Setup(sides, Plan(openings, tuple(orders))), number) for number in numbers)
        return sum(game.tallies.get("battles", 0) if game else usual for game in games)

    anyway, orders = battles(()), trials.survey.orders(trials.sides)
    # Where most battles come whatever the orders, no order is the one that starts them.
    if 2 * anyway >= usual:
        return ()

    def quiet(allowed: Sequence[str]) -> bool:
        return battles(allowed) <= anyway + (usual - anyway) / 20

    def quiet_with(given: Sequence[str], candidates: Sequence[str]) -> list[str]:
        kept: list[str] = []
        for order in candidates:
            if quiet([*given, *kept, order]):
                kept.append(order)
        return kept

    peaceful = quiet_with([], orders)
    # Without some orders, such as a declaration of war, even an attack is harmless.
    if enabling := [order for order in orders if order not in peaceful and quiet([order])]:
        peaceful = quiet_with(enabling, peaceful)
    return tuple(peaceful) if len(peaceful) < len(orders) else ()
