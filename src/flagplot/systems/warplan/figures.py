"""A scenario's own figures, for the blanks in rules.md."""

from collections import Counter

import msgspec

from flagplot.kernel import counted, listed
from flagplot.systems.warplan.house import Ashore, Combat, Convoys, OwnKind, Scale, Search, Upkeep
from flagplot.systems.warplan.scenario import WarPlanScenario

_ABSENT = "This scenario does without this."


def figures_of(scenario: WarPlanScenario) -> dict[str, object]:
    """Each house value by its own name, and a sentence for each thing that a scenario may do without."""
    house = scenario.house
    sections: tuple[Scale | Upkeep | Search | Combat | Ashore | Convoys, ...]
    sections = house.scale, house.upkeep, house.search, house.combat, house.ashore, house.convoys
    figures = {name: value for section in sections for name, value in msgspec.to_builtins(section).items()}
    used = {
        "research": scenario.research,
        "close-by": house.search.close_by,
        "night-troops": house.ashore.night_troops,
        "bombard": house.combat.bombard,
        "air-patrol": house.combat.air_patrol,
        "transports": house.transport,
        "air-cover": house.convoys.air_cover,
        "crowding": house.convoys.crowding,
    }
    kinds = [_kind_words(name, kind) for name, kind in house.kinds.items()]
    return (
        figures
        | {f"unless-{name}": "" if present else _ABSENT for name, present in used.items()}
        | {
            "miles-a-hex": scenario.map.miles_a_hex,
            "turns": house.turns,
            "merchant-points": house.merchant_points,
            "air-points": house.air_points,
            "delivery-points": house.delivery_points,
            "own-kinds": f"This one has {listed(kinds)}." if kinds else "This one has none.",
            "opening-forces": _opening_forces(scenario),
        }
    )


def _kind_words(name: str, kind: OwnKind) -> str:
    extras = [] if kind.role == name else [f"a {kind.role}"]
    extras += [f"air strength {kind.air}"] if kind.role == "carrier" else []
    extras += [f"{counted(kind.supply, 'level')} of supply"] if kind.supply else []
    return f"the {name.replace('-', ' ')}" + (f" ({', '.join(extras)})" if extras else "")


def _opening_forces(scenario: WarPlanScenario) -> str:
    """WP4: each country's surface and submarine groups."""
    opening = [group for group in scenario.groups if group.arrives == 1]
    boats = Counter(each.country for each in opening if scenario.house.role_of(each.kind)[0] == "submarine")
    return listed(
        f"{counted(groups - boats[country], 'surface group')} and {boats[country]} of submarines "
        f"for {country}"
        for country, groups in Counter(each.country for each in opening).items()
    )
