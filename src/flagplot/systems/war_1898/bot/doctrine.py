"""The settings that make one admiral play differently from another."""

from msgspec import Struct


class Doctrine(Struct, frozen=True):
    """The defaults are the standard bot's."""

    # The American: how much stronger he must be to go into a port.
    to_attack: float = 1.5
    # Whether he keeps pickets off the beaches after the blockade, and sets idle ships to guard the lanes.
    watches_beaches: bool = True
    guards_lanes: bool = False
    # Whether he keeps one battle fleet, and whether a cruiser goes to the Spanish coast.
    concentrates: bool = False
    expedition: bool = False
    # The Spaniard: how much stronger he must be to seek the enemy out.
    margin: float = 1.3
    # What he makes of the towns, and of a port half the world away, against their usual worth.
    towns: float = 1
    far_ports: float = 1.2
    # Whether he waits for convoys outside a roadstead, and the points that he puts on waylaying one at sea.
    lies_outside: bool = False
    ambush: float = 0


STANDARD = Doctrine()
