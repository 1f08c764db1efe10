"""Which seats bots hold, who rolls the dice, and whether hints are allowed. A rewind leaves these alone."""

from typing import Literal

import msgspec

from flagplot.kernel import FlagplotError, nearest

DiceMode = Literal["referee", "players", "all"]
DICE_MODES: dict[DiceMode, str] = {
    "referee": "The referee rolls everything",
    "players": "Players roll their own real dice, and the referee the rest",
    "all": "Every roll and card is real, and is typed in",
}


class Arrangements(msgspec.Struct):
    bots: dict[str, str] = {}
    dice: DiceMode = "referee"
    hints: bool = True


def dice_mode(name: str) -> DiceMode:
    for mode in DICE_MODES:
        if mode == name:
            return mode
    raise FlagplotError(f"“{name}” is not a way to roll. {nearest(name, DICE_MODES)}")
