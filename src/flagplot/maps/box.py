"""A box of longitude and latitude."""

from msgspec import Struct

from flagplot.kernel.errors import FlagplotError

_HOW = "Give WEST,SOUTH,EAST,NORTH in degrees, with west and south below zero, such as -10,48,12,62."


class Box(Struct, frozen=True, array_like=True):
    """Degrees, with west and south below zero. A west greater than the east crosses 180°.

    >>> Box(170, -20, -170, -10).centre
    (180.0, -15.0)
    """

    west: float
    south: float
    east: float
    north: float

    @classmethod
    def parse(cls, text: str) -> "Box":
        """Read and validate WEST,SOUTH,EAST,NORTH."""
        try:
            west, south, east, north = map(float, text.replace("−", "-").split(","))
        except ValueError:
            raise FlagplotError(f"“{text[:60]}” is not four numbers with commas between. {_HOW}") from None
        return cls(west, south, east, north).validated()

    def validated(self) -> "Box":
        """This box, if it is a part of the earth."""
        if not all(-180 <= longitude <= 180 for longitude in (self.west, self.east)):
            raise FlagplotError(
                "A longitude is from -180 to 180. To cross 180°, give a west that is greater than the east."
            )
        if not all(-90 <= latitude <= 90 for latitude in (self.south, self.north)):
            raise FlagplotError(f"A latitude is from -90 to 90. {_HOW}")
        if self.south >= self.north:
            raise FlagplotError(f"The box's south, {self.south:g}, must be less than its north. {_HOW}")
        if not self.width:
            raise FlagplotError(f"The box's west and east are the same. {_HOW}")
        return self

    @property
    def width(self) -> float:
        return self.east - self.west + (360 if self.west > self.east else 0)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """West, south, east and north, with the east counted on past 180° where the box crosses it."""
        return self.west, self.south, self.west + self.width, self.north

    @property
    def centre(self) -> tuple[float, float]:
        return self.west + self.width / 2, (self.south + self.north) / 2
