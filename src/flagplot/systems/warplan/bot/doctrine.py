"""The settings that make one admiral differ from another. The defaults are the standard bot's."""

from msgspec import Struct


class Doctrine(Struct, frozen=True):
    # The points that it must expect to gain to fire, to leave port for a night, and to be caught at sea.
    to_fire: float = 0.2
    to_raid: float = 0.6
    to_hunt: float = 1.2
    # The chance of success that troops want before setting out, and settle for on arrival or at the end.
    to_sail: int = 60
    to_land: int = 45
    # How often a squadron in port goes out to sweep a lane.
    sortie: float = 0.35
    # The strength of troops that it keeps the transports and landing craft for.
    lift: int = 0
    # A station is chosen if it is this nearly the best. It is given up below these, on refitting and at once.
    good: float = 0.75
    poor: float = 0.6
    bad: float = 0.35
    # The cover, in percent, from which submarines gather in packs.
    pack_cover: int = 60
    # The kinds of ship of which one group goes raiding.
    raiders: tuple[str, ...] = ("cruiser",)


STANDARD = Doctrine()
