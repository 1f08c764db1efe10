"""The sea deck (PN6): cards numbered from 1 to 10. A critical 7 is written 7c."""

from functools import cache
from typing import TypeVar

from flagplot.kernel import Chance, Die, Draw, Face

T = TypeVar("T")

FACES: tuple[Face, ...] = (*range(1, 11), *(f"{number}c" for number in range(1, 11)))


@cache
def sea_deck(copies: int, criticals: int) -> Die:
    return Die("sea card", FACES, (copies - criticals,) * 10 + (criticals,) * 10)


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
        self.shown: list[str] = []

    def draw(self, draw: Draw[T]) -> T:
        if not self.dealt or tuple(self.dealt) == draw.die.shares:
            self.dealt[:] = [0] * len(FACES)
        left = tuple(share - out for share, out in zip(draw.die.shares, self.dealt, strict=True))
        worth = draw.worth
        card = self.chance.draw(
            Draw(
                draw.name,
                Die(draw.die.name, FACES, left),
                lambda face: face,
                label=lambda face: draw.label(draw.by_face[face]),
                worth=(lambda face: worth(draw.by_face[face])) if worth else None,
            )
        )
        self.dealt[FACES.index(card)] += 1
        self.shown.append(f"{draw.name.lower()} {card} ({draw.label(draw.by_face[card])})")
        return draw.by_face[card]
