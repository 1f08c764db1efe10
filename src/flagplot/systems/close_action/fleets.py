"""CA1: the two fleets, and the nations in each, from the scenario and its chart."""

from collections.abc import Sequence
from typing import NamedTuple

from flagplot import kernel as k
from flagplot.systems.close_action.scenario import CloseActionScenario

_BRITISH, _FRANCO_SPANISH = "British", "Franco-Spanish"
DESIGNERS_NATIONS = {_BRITISH, "French", "Spanish"}


class Fleets(NamedTuple):
    """Each fleet's name by its id, and each nation's fleet, or none if that is unclear."""

    sides: dict[str, str]
    side_of: dict[str, str]


def fleets_of(scenario: CloseActionScenario) -> Fleets:
    """CA1.2: a fleet that the scenario does not name is named for its nations."""
    nations = list(dict.fromkeys(row.nation for row in scenario.chart))
    first = _first_nations(scenario, nations)
    second = [nation for nation in nations if nation not in first]
    if scenario.fleets:
        names = scenario.fleets
    elif set(first) <= {_BRITISH} and set(second) <= DESIGNERS_NATIONS - {_BRITISH}:
        names = [_BRITISH, _FRANCO_SPANISH]
    else:
        names = ["-".join(first), "-".join(second)]
    sides = {k.slug(name): name for name in names}
    if len(sides) != 2 or not all(sides) or not (first or set(nations) <= DESIGNERS_NATIONS):
        return Fleets({k.slug(name): name for name in (_BRITISH, _FRANCO_SPANISH)}, {})
    one, other = sides
    return Fleets(sides, {nation: one if nation in first else other for nation in nations})


def _first_nations(scenario: CloseActionScenario, nations: Sequence[str]) -> list[str]:
    """The first fleet's nations, or none if the scenario and the chart leave that unclear."""
    by_id = {k.slug(nation): nation for nation in nations}
    if scenario.first_fleet_nations:
        return [by_id[each] for each in map(k.slug, scenario.first_fleet_nations) if each in by_id]
    named = [by_id.get(k.slug(name)) for name in scenario.fleets]
    if named[:1] and named[0]:
        return [named[0]]
    if named[1:] and named[1]:
        return [nation for nation in nations if nation != named[1]]
    if _BRITISH in nations:
        return [_BRITISH] if len(nations) <= 2 or set(nations) <= DESIGNERS_NATIONS else []
    return [nations[0]] if len(nations) == 2 else []
