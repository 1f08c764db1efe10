"""Plans and their results in words."""

from flagplot.analysis.plans import Choice, Plan
from flagplot.analysis.playtest.findings import Measured
from flagplot.analysis.playtest.trials import Trials
from flagplot.analysis.statistics import Estimate
from flagplot.kernel import listed


def share_words(wins: int, games: int, share: Estimate) -> str:
    """A count of wins with its share and interval.

    >>> share_words(30, 60, Estimate(0.5, 0.377, 0.623))
    '30 of 60 games (50%, likely 38% to 62%)'
    """
    return f"{wins:,} of {games:,} games ({share.value:.0%}, likely {share.low:.0%} to {share.high:.0%})"


def result_words(trials: Trials, plan: Plan, found: Measured) -> str:
    wins = share_words(found.wins, found.games, found.share)
    usual = f"Played as usual, it wins {found.usual_wins:,} of the same games."
    return f"{trials.who(found.side)} wins {wins} if it {plan_words(trials, plan)}. {usual}"


def plan_words(trials: Trials, plan: Plan) -> str:
    """What a side does, to follow "if it"."""
    does = []
    if plan.only == ():
        does.append("gives no more orders" if plan.openings else "gives no orders")
    elif plan.only:
        does.append(f"gives only {listed(f'“{order}”' for order in plan.only)} orders")
    if plan.repeat:
        choice = f", with {trials.survey.words[plan.repeat]}," if plan.repeat.field else ""
        does.append(f"gives only “{plan.repeat.order}” orders{choice} again and again")
    if plan.never:
        does.append(f"never {choice_words(trials, plan.never)}")
    if plan.always:
        does.append(f"always {choice_words(trials, plan.always)}")
    if orders := [f"“{order}”" for _, order in plan.openings if order]:
        return f"opens with {listed(orders)}, and then {listed(does) or 'plays as usual'}"
    return f"opens as usual, and then {listed(does)}" if plan.openings else listed(does)


def choice_words(trials: Trials, choice: Choice) -> str:
    if not choice.field:
        return f"gives “{choice.order}” orders"
    return f"chooses {trials.survey.words[choice]} in “{choice.order}” orders"
