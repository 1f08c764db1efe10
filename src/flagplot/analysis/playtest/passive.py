"""Plans that win without playing: no orders after the opening, or none that start a battle."""

from collections.abc import Iterator, Sequence

from flagplot.analysis.plans import Plan
from flagplot.analysis.playtest.dominant import beats_usual
from flagplot.analysis.playtest.findings import Finding, Measured
from flagplot.analysis.playtest.search import Candidate, Search
from flagplot.analysis.playtest.trials import Setup, Trials
from flagplot.analysis.playtest.wording import result_words
from flagplot.analysis.survey import Observed

_IDLE = Plan(only=())
_PROBES = 3
_AS_USUAL = 0.85


def passive_wins(trials: Trials) -> Iterator[Finding]:
    """Find plans that win without playing.

    The best plan of each sort is measured, and is a finding if it wins more than half a fair share.
    """
    idle = Search(trials, trials.sides, [_IDLE], trials.rng("idle")).run(4 * trials.games)
    idle_shares = dict.fromkeys(trials.sides, 0.0)
    for leader in idle:
        if found := _measure_if_it_pays(trials, leader):
            idle_shares |= dict.fromkeys([found.side] if idle[1:] else trials.sides, found.share.value)
            yield _finding(trials, leader, found, "Doing nothing pays.")
    if min(idle_shares.values()) < 0.75 and (peaceful := _peaceful_orders(trials)):
        sequels = [Plan(only=orders) for orders in dict.fromkeys([peaceful, *zip(peaceful)])]
        search = Search(trials, trials.sides, sequels, trials.rng("peaceful"))
        for leader in search.run(3 * trials.games, [each.opening for each in idle]):
            found = _measure_if_it_pays(trials, leader)
            # If doing nothing wins nearly as often, this says nothing new.
            new = found and found.share.value > idle_shares[found.side] + 0.1
            if found and new and not _plays_as_usual(trials, found.side, leader.entrant.plan):
                yield _finding(trials, leader, found, "Never starting a battle pays.")


def _measure_if_it_pays(trials: Trials, candidate: Candidate) -> Measured | None:
    bar = max(trials.fair / 2, 0.1)
    found = trials.measure(candidate.entrant, lambda found: (found.share.high or 0) > bar)
    if not found:
        return None
    if any(key in trials.survey.optional for key in trials.survey.later if key[0] == found.side):
        return found if (found.share.low or 0) > bar and found.wins > 2 else None
    # A side that has to choose something every time is not passive for taking the first choice.
    return found if beats_usual(found, 2) else None


def _plays_as_usual(trials: Trials, side: str, plan: Plan) -> bool:
    """Whether a side gives as many orders under a plan, and has as many battles, as it does with none.

    A side that defends, such as one that escorts convoys, fights without ever starting a battle.
    """
    numbers = list(trials.base)[: 2 * _PROBES]
    held = [game for game in trials.play((Setup((side,), plan), number) for number in numbers) if game]
    free = [trials.base[number] for number in numbers]

    def pace(games: Sequence[Observed]) -> tuple[float, float]:
        turns = sum(game.outcome.turns for game in games) or 1
        battles = sum(game.tallies.get("battles", 0) for game in games)
        return battles / turns, sum(game.orders.get(side, 0) for game in games) / turns

    return all(ours >= _AS_USUAL * usual > 0 for ours, usual in zip(pace(held), pace(free), strict=True))


def _finding(trials: Trials, candidate: Candidate, found: Measured, moral: str) -> Finding:
    text = f"{moral} {result_words(trials, candidate.entrant.plan, found)}"
    return Finding("passive-wins", found.plan, text, True, found.game, found.side, found.share)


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
