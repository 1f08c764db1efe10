"""One scenario's figures and choices, in words, for the blanks in `rules.md`."""

import msgspec

from flagplot.kernel import counted, listed
from flagplot.systems.pax_victoria.home.victory import OBJECTIVES, meaning, points_for
from flagplot.systems.pax_victoria.sea.cards import number_of, sea_deck
from flagplot.systems.pax_victoria.state import kind_name
from flagplot.systems.pax_victoria.units import SUPPORT
from flagplot.systems.pax_victoria.world import Setting

# For each blank, the setting that fills it and the words for each of its values.
_CHOICES = {
    "land-sequence": (
        "land-order",
        {"moves-first": "land moves; attacks", "attacks-first": "attacks; land moves"},
    ),
    "advances": (
        "land-order",
        {
            "moves-first": "Each advance follows its own attack.",
            "attacks-first": "Nobody advances until every attack has been made.",
        },
    ),
    "crown-share": (
        "crown-share",
        {
            "by-city": "Each Crown city pays its holder an equal share.",
            "all-or-nothing": "It is shared equally by a nation or allies that hold every Crown city.",
        },
    ),
    "route": ("route", {"unblocked": "that no enemy controls", "controlled": "that your side controls"}),
    "allied-hqs": (
        "allied-hqs",
        {"no": "An ally's HQs do not serve you.", "yes": "An ally's HQs serve you too."},
    ),
    "deck": (
        "deck",
        {"fresh": "Each card goes straight back.", "dealt": "A card stays out until the deck is used up."},
    ),
    "ambush": (
        "ambush",
        {
            "first-round": "The extra card is for the first round.",
            "every-round": "The extra card is for every round.",
        },
    ),
    "all-miss": (
        "all-miss",
        {
            "break-off": "a round with no hits ends the battle.",
            "fight-on": "a round with no hits leads to another.",
        },
    ),
    "defensive-support": (
        "defensive-support",
        {
            "no": "in this scenario no guns help a defender.",
            "yes": "the defender's other Artillery and Fortresses add their strength to the number needed.",
        },
    ),
    "terrain": (
        "terrain",
        {"once": "Several such features count once.", "each": "Each such feature counts."},
    ),
    "sea-supply": (
        "sea-supply",
        {
            "no": "No supply comes over a beach.",
            "yes": "A beach that you have taken feeds troops as a city does, while you control "
            "a chain of zones from it to one of your ports.",
        },
    ),
}


def rule_figures(setting: Setting) -> dict[str, object]:
    values = msgspec.to_builtins(setting.house) | msgspec.to_builtins(setting.rulings)
    figures = values | {f"points.{name}": points for name, points in values["points"].items()}
    figures |= {blank: words[values[name]] for blank, (name, words) in _CHOICES.items()}
    return dict(
        figures | _world(setting) | _economy(setting) | _scoring(setting) | _counters_and_cards(setting)
    )


def _world(setting: Setting) -> dict[str, str]:
    board = setting.board
    nations = (f"{name} {len(board.cities_of(key))}" for key, name in setting.names.items())
    crown = listed(board.cities[at].name for at in board.crown)
    return {
        "nations": f"Before any picks, the nations have these numbers of cities: {listed(nations)}.",
        "crown": f"In them: {crown}." if crown else "This map has no Crown city.",
    }


def _economy(setting: Setting) -> dict[str, str]:
    house, points = setting.house, setting.house.points.blockade
    costs = [f"{kind_name(kind)} {setting.cost(kind)}" for kind in setting.built]
    spares = [
        f"{kind_name(kind)} ×{count}" for kind, count in house.spare_counters.items() if kind in setting.built
    ]
    peak = (
        f"Your army, with every unit counted full, cannot be built past {house.peak}% of full mobilisation."
    )
    prices = listed(f"{pick.name} {pick.price}" for pick in setting.scenario.picks)
    mending = f"Restoring costs {house.costs.restore}, and a phase of repairs {house.costs.repair}."
    return {
        "prices": f"The prices are: {prices}.",
        "set-values": listed(map(str, house.set_values)),
        "blockade-points": f"Each such turn also costs you {counted(points, 'point')}." if points else "",
        "costs": f"{mending} To build: {listed(costs)}.",
        "spare-counters": listed(spares) or "none",
        "peak": peak if house.peak else "",
    }


def _scoring(setting: Setting) -> dict[str, str]:
    house, city = setting.house, setting.house.points.city
    aims = [
        f"*{title}* ({points_for(setting, key)}): {meaning(setting, key)}."
        for key, title in OBJECTIVES.items()
    ]
    aims += [
        f"For {OBJECTIVES[key].lower()}, {nation.name} must lead by {lead}."
        for nation in setting.nations.values()
        for key, lead in nation.leads.items()
    ]
    ties = "" if house.lead else " Nations level for the largest or the best all score."
    needed = counted(house.proof, "attack")
    proof = f"Objectives and prosperity score only for a nation that has won {needed}, on land or at sea."
    proof += " A battle that the enemy sought does not count."
    prosperity = f"Prosperity is a point for every {house.prosperity} earned overseas, cards in hand too."
    cities = f"Each city held scores {city}."
    if house.scoring == "deeds":
        cities = f"Each city more than you began with scores {city}, and each fewer loses as much."
    return {
        "objective-list": " ".join(aims) + ties,
        "proof": proof if house.proof else "No victories are needed for objectives to score.",
        "prosperity": prosperity if house.prosperity else "",
        "city-points": cities,
    }


def _counters_and_cards(setting: Setting) -> dict[str, str]:
    units = []
    for kind, row in setting.kinds.items():
        notes = [
            " and ".join(face.figures for face in setting.faces[kind]) if row.role != "hq" else "no strength"
        ]
        if row.role != kind:
            notes.append(row.role)
        if row.role in SUPPORT:
            notes.append(f"range {row.range}")
        if row.move is not None:
            notes.append(f"marches {row.move}")
        units.append(f"{kind_name(kind)}: {', '.join(notes)}.")
    die = sea_deck(setting.scenario)
    held = [(face, share) for face, share in zip(die.faces, die.shares, strict=True) if share]
    numbers, criticals = (
        [number_of(face) for face, _ in held],
        sum(share for face, share in held if isinstance(face, str)),
    )
    steps = listed(map(str, setting.house.steps))
    figures = {
        "units": " ".join(units),
        "elite": listed(kind_name(kind) for kind, row in setting.kinds.items() if row.elite) or "elite units",
        "sea-deck": f"the deck has {sum(die.shares)} cards from {min(numbers)} to {max(numbers)}, "
        f"{criticals} of them critical.",
        "battle-deck": f"each line is 1 to 10 higher than the last, with weights of {steps}.",
    }
    if cards := setting.scenario.battle_cards:
        total = sum(card.copies for card in cards)
        figures["battle-deck"] = f"the deck is the scenario's own {total} cards, which are on the Print page."
        figures["elite-cards"] = f"{100 * sum(card.copies for card in cards if card.elite) / total:.0f}"
        figures["spared-cards"] = f"{100 * sum(card.copies for card in cards if card.spared) / total:.0f}"
    return figures
