"""A scenario's mistakes of meaning."""

from collections.abc import Iterator

from flagplot.kernel import Mistake
from flagplot.systems.close_action.club import Club
from flagplot.systems.close_action.scenario import SIDES
from flagplot.toolkit import column, repeats


def mistakes(club: Club) -> Iterator[Mistake]:
    scenario = club.scenario
    players = [((side, at), name) for side, names in scenario.names.items() for at, name in enumerate(names)]
    yield from repeats(players, "players", alike=str.casefold, advice="Add an initial to one.")
    rows = column(("chart",), "class", (row.label for row in scenario.chart))
    yield from repeats(rows, "chart's rows", alike=str, advice="Keep one row, or give one another class.")
    for side, name in SIDES.items():
        most = max(club.allowances[each.id].points for each in club.players if each.side == side)
        if not club.chart.for_sale[side]:
            yield Mistake(("chart",), f"The chart has no ship for the {name} fleet. Add its rows (CA1).")
        elif most < (cheapest := club.chart.cheapest[side]):
            text = f"The cheapest {name} ship costs {cheapest}, and even the admiral has only {most}."
            yield Mistake(("house", "allowance"), f"{text} Raise the allowance (CA2).")
