"""What sets one bot's play apart from another's."""

from typing import Literal

from msgspec import Struct


class Doctrine(Struct, frozen=True):
    """The defaults are the standard bot's."""

    # What the steps lost in an attack weigh, against those that the enemy loses.
    thrift: float = 1.0
    # What a point of enemy strength beside a hex counts against standing there.
    caution: float = 0.12
    # Whether the army makes for the second most promising city.
    feint: bool = False
    # Whether the last turn's attacks count only points and cities.
    last_push: bool = False
    # Whether it spends all that it can now, rather than a share each turn.
    flat_out: bool = False
    # Where the battle fleet works towards. "usual" follows the objectives.
    sea: Literal["usual", "crown", "coast", "home"] = "usual"
