"""The sea deck (PN6). A critical 7 is written 7c."""

from functools import cache
from typing import TypeVar

from flagplot.kernel import Chance, Die, Draw, Face
from flagplot.systems.pax_victoria.scenario import PaxScenario, SeaCard

T = TypeVar("T")


def sea_deck(scenario: PaxScenario) -> Die:
    """PN6: the scenario's own cards, or else so many copies of each number from 1 to 10."""
    return _deck(scenario.sea_cards, scenario.house.copies, scenario.house.criticals)


@cache
def _deck(listed: tuple[SeaCard, ...], copies: int, criticals: int) -> Die:
    cards = listed or [SeaCard(number, copies, criticals) for number in range(1, 11)]
    faces: tuple[Face, ...] = (*(card.number for card in cards), *(f"{card.number}c" for card in cards))
    weights = (*(card.copies - card.criticals for card in cards), *(card.criticals for card in cards))
    return Die("sea card", faces, weights)


def number_of(card: Face) -> int:
    return int(str(card).rstrip("c"))


@cache
def search_card(target: int, deck: Die) -> Draw[bool]:
    """PN7: a card above the target's strength does not find it."""
    return Draw(
        "Search",
        deck,
        lambda card: number_of(card) <= target,
        label=lambda found: "found" if found else "not found",
        worth=float,
    )


@cache
def approach_card(attacker: int, deck: Die) -> Draw[bool]:
    """PN7: a card above the attacker's strength is an ambush."""
    return Draw(
        "Approach",
        deck,
        lambda card: number_of(card) > attacker,
        label=lambda ambush: "ambush" if ambush else "seen coming",
        worth=float,
    )


@cache
def fire_card(strength: int, attacking: bool, deck: Die) -> Draw[int]:
    """PN8: a card at or below the firer's strength does one damage, or two if it is critical."""
    return Draw(
        "Attacker's fire" if attacking else "Defender's fire",
        deck,
        lambda card: 0 if number_of(card) > strength else 2 if isinstance(card, str) else 1,
        label=("miss", "hit", "critical hit").__getitem__,
        worth=lambda damage: damage if attacking else -damage,
    )


class Dealer(Chance):
    """PN6, `deck = dealt`: cards stay out until none is left. `dealt` counts those out, face by face."""

    def __init__(self, chance: Chance, dealt: list[int]) -> None:
        self.chance, self.dealt = chance, dealt

    def draw(self, draw: Draw[T]) -> T:
        if not self.dealt or tuple(self.dealt) == draw.die.shares:
            self.dealt[:] = [0] * len(draw.die.faces)
        left = tuple(share - out for share, out in zip(draw.die.shares, self.dealt, strict=True))
        worth = draw.worth
        card = self.chance.draw(
            Draw(
                draw.name,
                Die(draw.die.name, draw.die.faces, left),
                lambda face: face,
                label=lambda face: draw.label(draw.by_face[face]),
                worth=(lambda face: worth(draw.by_face[face])) if worth else None,
            )
        )
        self.dealt[draw.die.faces.index(card)] += 1
        return draw.by_face[card]
