"""A scenario's mistakes of meaning."""

from collections import Counter
from collections.abc import Iterator

from flagplot.kernel import RESERVED_IDS, Mistake, listed, nearest, slug
from flagplot.systems.close_action.club import Club
from flagplot.systems.close_action.fleets import DESIGNERS_NATIONS
from flagplot.toolkit import column, repeats


def mistakes(club: Club) -> Iterator[Mistake]:
    scenario = club.scenario
    rosters = {"british": scenario.british, "franco-spanish": scenario.franco_spanish}
    players = [((key, at), name) for key, names in rosters.items() for at, name in enumerate(names)]
    yield from repeats(players, "players", alike=str.casefold, advice="Add an initial to one.")
    rows = column(("chart",), "class", (row.label for row in scenario.chart))
    yield from repeats(rows, "chart's rows", alike=str, advice="Keep one row, or give one another class.")
    if unclear := list(_unclear_fleets(club)):
        yield from unclear
        return
    for side, name in club.sides.items():
        most = max(club.allowances[each.id].points for each in club.players if each.side == side)
        if not club.chart.for_sale[side]:
            yield Mistake(("chart",), f"The chart has no ship for the {name} fleet. Add its rows (CA1).")
        elif most < (cheapest := club.chart.cheapest[side]):
            text = f"The cheapest {name} ship costs {cheapest}, and even the admiral has only {most}."
            yield Mistake(("house", "allowance"), f"{text} Raise the allowance (CA2).")


def _unclear_fleets(club: Club) -> Iterator[Mistake]:
    """CA1.2: every nation of the chart must be in one of two fleets."""
    scenario = club.scenario
    rows = Counter(row.nation for row in scenario.chart)
    nations = list(rows)
    named = {*DESIGNERS_NATIONS, *scenario.first_fleet_nations, *scenario.fleets}
    for nation in (each for each in nations if each not in named):
        commoner = [each for each in nations if rows[each] > rows[nation] and not club.side_of]
        if (hint := nearest(nation, sorted({*DESIGNERS_NATIONS, *commoner}))).startswith("Did"):
            at = [row.nation for row in scenario.chart].index(nation)
            yield Mistake(("chart", at, "nation"), f"“{nation}” looks like a slip. {hint}")
            return
    for at, name in enumerate(scenario.first_fleet_nations):
        if slug(name) not in map(slug, nations):
            text = f"The chart has no “{name}” ships. {nearest(name, nations)}"
            yield Mistake(("first-fleet-nations", at), text)
            return
    ids = {slug(name) for name in scenario.fleets} - {"", *RESERVED_IDS}
    if scenario.fleets and len(ids) != 2:
        yield Mistake(("fleets",), "Give two different names, one for each fleet, or none.")
    elif (len(nations) == 1 and not club.side_of) or len(scenario.first_fleet_nations) >= len(nations):
        yield Mistake(("chart",), f"The chart has only {listed(nations)} ships. Add the enemy's (CA1).")
    elif not club.side_of:
        text = f"The chart has {listed(nations)} ships, and it is not clear who fights whom."
        yield Mistake(("chart",), f"{text} Give the first fleet's nations (first-fleet-nations).")
