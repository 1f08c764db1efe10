"""What a system's `check` gives for a scenario that has the right shape but makes no sense."""

from msgspec import Struct

# The way to a value, as the files spell it: ("ports", 3, "zone").
KeyPath = tuple[str | int, ...]


class Mistake(Struct, frozen=True):
    """`path`, such as `("ports", 3, "zone")`, lets the reader name its line or cell.

    `flagplot check` fails for any mistake, but a scenario whose mistakes are all `playable` still loads.
    """

    path: KeyPath
    text: str
    playable: bool = False
