"""The end of the campaign."""

from flagplot import kernel as k
from flagplot.systems.close_action.scenario import CloseActionScenario
from flagplot.systems.close_action.state import State, ahead, enemy_of, wins_of
from flagplot.systems.close_action.words import people


def decided(scenario: CloseActionScenario, state: State) -> bool:
    """CA6: a fleet has three wins, or all five battles are fought."""
    most_wins = max(wins_of(state.fought, state.sides).values())
    return most_wins >= scenario.wins_needed or len(state.fought) >= scenario.battles


def shipless(state: State) -> list[str]:
    """CA17: the fleets with no ship."""
    return [side for side in state.sides if not state.fleets[side].afloat]


def outcome_of(scenario: CloseActionScenario, state: State) -> k.Outcome:
    """CA6: most wins decide, then the larger total. CA17: before that, a fleet with no ship forfeits."""
    wins, totals = (
        wins_of(state.fought, state.sides),
        {side: state.fleets[side].total for side in state.sides},
    )
    each = f"{k.counted(max(wins.values()), 'battle')} each"
    if not decided(scenario, state):
        loser, *both = shipless(state)
        winner = "" if both else enemy_of(loser, wins)
        why = (
            "neither fleet has a ship"
            if both
            else f"t{people(state.sides[loser])[1:]} have no ship, and forfeit"
        )
    elif winner := ahead(wins):
        why = f"{k.counted(wins[winner], 'battle')} to {wins[enemy_of(winner, wins)]}"
    elif winner := ahead(totals):
        why = f"{each}, and a total of {totals[winner]} to {totals[enemy_of(winner, wins)]}"
    else:
        why = f"{each}, and equal totals of {max(totals.values())}"
    result = f"{people(state.sides[winner])} win the campaign" if winner else "The campaign is drawn"
    return k.Outcome((winner,) if winner else (), f"{result}: {why}.", wins, len(state.fought))
