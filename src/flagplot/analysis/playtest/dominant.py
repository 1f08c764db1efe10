"""Choices that are always or never right, openings that are too strong, and one-note plans that win."""

from collections.abc import Iterator, Sequence

from flagplot.analysis.plans import Choice, Plan
from flagplot.analysis.playtest.findings import Finding, Measured
from flagplot.analysis.playtest.racing import race
from flagplot.analysis.playtest.search import Search
from flagplot.analysis.playtest.trials import Entrant, Trials
from flagplot.analysis.playtest.wording import result_words
from flagplot.analysis.statistics import LEVEL, sign_test

# A side has about this many plans measured, and each has its share of the chance of a false finding.
_MEASURED = 5


def dominant(trials: Trials) -> Iterator[Finding]:
    groups = trials.groups()
    budget = trials.games // len(groups)
    for sides in groups:
        yield from _always_or_never(trials, sides, 6 * budget)
        yield from _one_note(trials, sides, 2 * budget)
        yield from _poor_opening(trials, sides, budget)
    yield from _strong_opening(trials)


def _odds_ratio(found: Measured) -> float:
    def odds(wins: int) -> float:
        return (wins + 0.5) / (found.games - wins + 0.5)

    return odds(found.wins) / odds(found.usual_wins)


def _proven(found: Measured) -> bool:
    return sign_test(found.gained, found.lost) < LEVEL / _MEASURED


def beats_usual(found: Measured, times: float) -> bool:
    """Whether a plan is proven to win more than the usual bot, and multiplies the odds of winning so much."""
    return _proven(found) and _odds_ratio(found) >= times


def _finding(trials: Trials, entrant: Entrant, found: Measured, moral: str, major: bool) -> Finding:
    text = f"{moral} {result_words(trials, entrant.plan, found)}"
    return Finding("dominant", found.plan, text, major, found.game, found.side, found.share)


def _if_better(trials: Trials, entrant: Entrant, moral: str) -> Iterator[Finding]:
    found = trials.measure(entrant, lambda found: _odds_ratio(found) > 1.25)
    if found and beats_usual(found, 2):
        yield _finding(trials, entrant, found, moral, beats_usual(found, 3))


def _share_chosen(trials: Trials, sides: Sequence[str], choice: Choice) -> float:
    survey = trials.survey
    return sum(survey.chosen[s, choice] for s in sides) / sum(survey.offered[s, choice] for s in sides)


def _always_or_never(trials: Trials, sides: tuple[str, ...], budget: int) -> Iterator[Finding]:
    """Find choices that are always or never right. Only those that would change the bot's play are tried."""
    openings = {kind for side in sides for kind in trials.survey.openings(side)}
    plans = [Plan(never=Choice(order)) for order in trials.survey.orders(sides)]
    for choice in trials.survey.choices(sides):
        chosen = _share_chosen(trials, sides, choice)
        if chosen < 0.95:
            plans.append(Plan(always=choice))
        if chosen > 0.05 and choice.order not in openings:
            plans.append(Plan(never=choice))
    entrants = [Entrant(sides, plan) for plan in plans[: max(8, budget // 3)]]
    questions = set()
    for entrant, gain in race(trials, entrants, budget, finalists=2).items():
        # "Always this" and "never that" of one question are the same finding.
        question = (entrant.plan.always or entrant.plan.never or ())[:2]
        if gain > 0 and question not in questions:
            moral = f"A choice is {'always' if entrant.plan.always else 'never'} right."
            for finding in _if_better(trials, entrant, moral):
                questions.add(question)
                yield finding


def _one_note(trials: Trials, sides: tuple[str, ...], budget: int) -> Iterator[Finding]:
    """Find a side that wins with one kind of order, though it has several."""
    survey = trials.survey
    orders = [order for order in survey.orders(sides) if any(survey.verbs[side, order] for side in sides)]
    if len(orders) < 2:
        return
    openings = tuple({kind: "" for side in sides for kind in survey.openings(side)}.items())
    picks = [
        choice
        for choice in survey.choices(sides)
        if choice.order in orders and any(survey.picks[side, choice._replace(value="")] for side in sides)
    ]
    plans = [Plan(openings, only=(order,)) for order in orders]
    plans += [Plan(openings, repeat=choice) for choice in [*map(Choice, orders), *picks]]
    for entrant in race(trials, [Entrant(sides, plan) for plan in plans[: max(8, budget // 2)]], budget):
        found = trials.measure(entrant, lambda found: found.share.value >= 0.75 * trials.fair)
        if found and found.wins >= found.usual_wins and (found.share.low or 0) > 0.75 * trials.fair:
            yield _finding(trials, entrant, found, "One kind of order is enough.", True)


def _poor_opening(trials: Trials, sides: tuple[str, ...], budget: int) -> Iterator[Finding]:
    """Find an opening choice that does badly.

    Only single picks that the bot itself makes are tried. Others may need answers that it cannot give.
    """
    survey, side = trials.survey, sides[0]
    kinds = [kind for kind in survey.openings(side) if (side, kind) not in survey.optional]
    plans = [
        Plan(always=choice)
        for choice in survey.choices(sides)
        if choice.order in kinds
        and survey.picks[side, choice._replace(value="")]
        and 0 < _share_chosen(trials, sides, choice) < 1
    ]
    for entrant, gain in race(trials, [Entrant(sides, plan) for plan in plans], budget, worst=True).items():
        found = trials.measure(entrant, lambda found: _odds_ratio(found) < 0.8) if gain < 0 else None
        if found and _proven(found) and 2 * found.wins <= found.usual_wins:
            yield _finding(trials, entrant, found, "An opening choice is never right.", True)


def _strong_opening(trials: Trials) -> Iterator[Finding]:
    search = Search(trials, trials.sides, [Plan()], trials.rng("opening"))
    if any(search.openings.sheets.values()):
        leader = search.run(3 * trials.games)[0]
        if leader.opening.lines:
            yield from _if_better(trials, leader.entrant, "An opening is too strong.")
