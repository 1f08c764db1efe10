"""The battle deck (PL4, PL5, PL7): the scenario's own cards, or the ideal deck of its house values."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from flagplot.kernel import Chance, Die, Draw, at_most
from flagplot.systems.pax_victoria.scenario import BattleCard, PaxScenario


class BattleDeck(Struct, frozen=True, cache_hash=True):
    cards: tuple[BattleCard, ...]
    steps: tuple[int, ...]
    elite_cards: int
    spared_cards: int

    @staticmethod
    def of(scenario: PaxScenario) -> "BattleDeck":
        house = scenario.house
        return BattleDeck(scenario.battle_cards, tuple(house.steps), house.elite_cards, house.spared_cards)


class Reading(NamedTuple):
    """What a card says of one attack."""

    succeeds: bool
    spared: bool
    elite: bool


@cache
def line_die(steps: tuple[int, ...], line: int) -> Die:
    """PL4: the number on a line of the battle card, which is the sum of that many steps."""
    ways = Counter({0: 1})
    for _ in range(line):
        before, ways = ways, Counter()
        for total, share in before.items():
            ways.update({total + step: share * weight for step, weight in enumerate(steps, 1)})
    return Die(f"battle card's line {line}", tuple(ways), tuple(ways.values()))


@cache
def _mark(name: str, cards: int, worth: float) -> Draw[bool]:
    return Draw(
        f"Battle card, {name} mark",
        Die(f"battle card's {name} mark", ("no", "yes"), (100 - cards, cards)),
        lambda face: face == "yes",
        label=lambda marked: f"{name} mark" if marked else "no mark",
        worth=lambda marked: worth if marked else 0,
    )


@cache
def _listed_card(
    deck: BattleDeck, line: int, plain: int, elite: int | None, may_spare: bool
) -> Draw[Reading]:
    def read(number: int) -> Reading:
        card = deck.cards[number - 1]
        boosted = card.elite and elite is not None
        reach = elite if boosted and elite is not None else plain
        return Reading(not line or reach >= card.lines[line - 1], may_spare and card.spared, boosted)

    def label(reading: Reading) -> str:
        marks = [name for name, marked in (("elite", reading.elite), ("spared", reading.spared)) if marked]
        return ", ".join(["reached" if reading.succeeds else "not reached", *marks])

    numbers = tuple(range(1, len(deck.cards) + 1))
    die = Die("battle card", numbers, tuple(card.copies for card in deck.cards))
    return Draw(f"Battle card, line {line}", die, read, label=label, worth=lambda each: float(each.succeeds))


def read_card(
    chance: Chance, deck: BattleDeck, line: int, plain: int, elite: int | None, may_spare: bool
) -> Reading:
    """PL4, PL5, PL7: draw one card, and read only those parts of it that can matter.

    `plain` is the strength to hold against the line, and `elite` that on an elite card, if it differs.
    """
    if deck.cards:
        return chance.draw(_listed_card(deck, line, plain, elite, may_spare))
    boosted, succeeds = False, True
    if line:
        boosted = elite is not None and chance.draw(_mark("elite", deck.elite_cards, 0.25))
        reach = elite if boosted and elite is not None else plain
        card = at_most(
            f"Battle card, line {line}", line_die(deck.steps, line), reach, "reached", "not reached"
        )
        succeeds = chance.draw(card)
    return Reading(succeeds, may_spare and chance.draw(_mark("spared", deck.spared_cards, -0.5)), boosted)


def number_drawn(chance: Chance, deck: BattleDeck, line: int) -> int:
    """The number on a line of the card just read, for its report. It is 0 if the table keeps no rolls."""
    if not chance.rolled:
        return 0
    face = int(dict(chance.rolled)[f"Battle card, line {line}"])
    return deck.cards[face - 1].lines[line - 1] if deck.cards else face
