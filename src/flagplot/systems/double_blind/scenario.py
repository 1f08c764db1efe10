"""What a double-blind scenario holds. A position is text: a place's name, 63.5N 25W, or x420 y310."""

import datetime
from typing import Annotated, Literal

from msgspec import Meta, convert, field, structs, to_builtins

from flagplot.kernel import Scenario, Section, further_columns, house, secret
from flagplot.systems.double_blind.house import BY_PERIOD, PERIODS, House, Period, Rulings

Name = Annotated[str, Meta(min_length=1, max_length=60)]
Where = Annotated[str, Meta(max_length=80)]
Miles = Annotated[float, Meta(ge=0, le=100_000)]
Radius = Annotated[float, Meta(gt=0, le=2000)]
Count = Annotated[int, Meta(ge=0, le=1000)]
Stance = Literal["ask", "engage", "shadow", "evade"]
# Latitude and longitude on a box, and x and y on a picture.
Outline = Annotated[list[tuple[float, float]], Meta(min_length=3, max_length=50_000)]


class Box(Section, frozen=True):
    """Degrees, with west and south below zero. A west greater than the east crosses 180°."""

    west: Annotated[float, Meta(ge=-180, le=180)]
    south: Annotated[float, Meta(ge=-85, le=85)]
    east: Annotated[float, Meta(ge=-180, le=180)]
    north: Annotated[float, Meta(ge=-85, le=85)]


class Picture(Section, frozen=True):
    """A PNG or JPEG with north at the top. x runs from 0 to `width`, and y down from 0 to `height`."""

    file: bytes
    width: Annotated[int, Meta(ge=50, le=20_000)]
    height: Annotated[int, Meta(ge=50, le=20_000)]
    miles_across: Annotated[float, Meta(ge=5, le=25_000)]


class Map(Section, frozen=True):
    """A `box` or a `picture`. `water` is cut out of the `land`, for an inland sea or a canal."""

    box: Box | None = None
    picture: Picture | None = None
    land: list[Outline] = field(default_factory=list)
    water: list[Outline] = field(default_factory=list)
    credit: str = ""


class Side(Section, frozen=True):
    """Sides with the same `alliance` are friends. With no `commanders`, the side is one seat."""

    name: Name
    alliance: Annotated[str, Meta(max_length=60)] = ""
    commanders: Annotated[list[Name], Meta(max_length=20)] = field(default_factory=list)
    briefing: Annotated[str, secret("What its commanders are told", max_length=4000)] = ""
    minefields: Annotated[int, secret("Minefields that it places before play", ge=0, le=50)] = 0
    head_start: Annotated[int, Meta(description="Points that it begins with", ge=0, le=10_000)] = 0


class Port(Section, frozen=True):
    """A port with no `side` is neutral, and of use to nobody."""

    name: Name
    at: Where
    side: str = ""


class Airfield(Section, frozen=True):
    name: Name
    at: Where
    side: str
    commander: Annotated[str, secret("Who commands it, if not the side's first commander")] = ""
    search_aircraft: Annotated[int, secret("Aircraft that search", ge=0, le=1000)] = 0
    strike_aircraft: Annotated[int, secret("Aircraft that attack", ge=0, le=1000)] = 0
    air_range: Annotated[int, secret("Miles out that they fly", ge=0, le=5000)] = 0


class Area(Section, frozen=True):
    name: Name
    at: Where
    radius: Radius


class Watcher(Section, frozen=True):
    """Coast watchers, who see `range` miles on a clear day."""

    name: Name
    at: Where
    side: str
    range: Annotated[float, Meta(gt=0, le=200)] = 20
    commander: str = ""


class Minefield(Section, frozen=True):
    name: Name
    at: Where
    side: str
    radius: Radius = 10


class ListedShip(Section, frozen=True):
    """With no `force` a ship is a force by itself. `endurance` is miles at cruising speed, or 0."""

    name: Name
    side: str
    type: Name
    size: Annotated[float, Meta(gt=0)]
    top_speed: Annotated[float, Meta(ge=1, le=60)]
    force: Annotated[str, Meta(max_length=60)] = ""
    cruising_speed: Annotated[float, Meta(ge=0, le=60)] = 0
    endurance: Miles = 0
    radar_range: Annotated[float, Meta(ge=0, le=300)] = 0
    search_aircraft: Count = 0
    strike_aircraft: Count = 0
    air_range: Annotated[int, Meta(ge=0, le=5000)] = 0
    minefields: Count = 0
    victory_points: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    details: Annotated[dict[str, str], further_columns("The club's own columns")] = field(
        default_factory=dict
    )


class ListedForce(Section, frozen=True):
    """If `start` is an area, its commander chooses where in it. It `arrives` so many hours into the game."""

    name: Name
    side: str
    start: Where
    commander: str = ""
    arrives: Annotated[float, Meta(ge=0, le=100_000)] = 0
    fuel: Annotated[int, Meta(ge=0, le=100)] = 100
    stance: Stance = "ask"


class Objective(Section, frozen=True):
    """Points to a side that can `reach` an area, `stay` in it for some `hours`, or `sink` a ship.

    `ship` is a ship's name or a type, and blank for any. A stay scores up to `times` times.
    It counts only once the side has the points that it `needs`.
    """

    side: str
    kind: Literal["reach", "stay", "sink"]
    points: Annotated[int, Meta(ge=0, le=100_000)]
    area: str = ""
    ship: str = ""
    hours: Annotated[int, Meta(ge=1, le=10_000)] = 12
    times: Annotated[int, Meta(ge=1, le=1000)] = 1
    ends_game: bool = False
    needs: Annotated[int, Meta(ge=0, le=100_000)] = 0


class Weather(Section, frozen=True):
    """`chance` is its weight in the roll, and `search` the percent of their chance that aircraft keep."""

    name: Name
    chance: Annotated[int, Meta(ge=0, le=1000)]
    visibility: Annotated[float, Meta(gt=0, le=200)]
    search: Annotated[int, Meta(ge=0, le=100)] = 100
    flying: bool = True
    wind: Annotated[int, Meta(ge=0, le=12)] = 3


CLEAR = Weather("Clear", 1, 200)
USUAL_WEATHER = (
    Weather("Clear", 50, 30),
    Weather("Overcast", 25, 14, 75, True, 4),
    Weather("Rain", 15, 6, 40, True, 5),
    Weather("Gale", 5, 4, 0, False, 8),
    Weather("Fog", 5, 1, 0, False, 1),
)


class DoubleBlindScenario(Scenario, frozen=True):
    """The game runs from `hour` on the day that it `begins` to the end of the day that it `ends`.

    Its clock is `zone` hours ahead of Greenwich, or else local time. It opens in the first `weather`.
    """

    begins: datetime.date
    ends: datetime.date
    map: Map
    sides: Annotated[list[Side], Meta(min_length=2, max_length=8)]
    period: Period = "carriers"
    hour: Annotated[int, Meta(ge=0, le=23)] = 6
    zone: Annotated[float, Meta(ge=-14, le=14)] | None = None
    public: list[Literal["ships", "starts", "objectives"]] = field(default_factory=list)
    ports: list[Port] = field(default_factory=list)
    airfields: list[Airfield] = field(default_factory=list)
    areas: list[Area] = field(default_factory=list)
    weather: Annotated[list[Weather], house("DB7", "The weather table", max_length=20)] = field(
        default_factory=lambda: list(USUAL_WEATHER)
    )
    ships: Annotated[list[ListedShip], secret("The order of battle")] = field(default_factory=list)
    forces: Annotated[list[ListedForce], secret("Where forces start")] = field(default_factory=list)
    watchers: Annotated[list[Watcher], secret("Coast watchers")] = field(default_factory=list)
    minefields: Annotated[list[Minefield], secret("Minefields laid before play")] = field(
        default_factory=list
    )
    objectives: Annotated[list[Objective], secret("What scores points")] = field(default_factory=list)
    rulings: Rulings = Rulings()
    house: House = House()

    def __post_init__(self) -> None:
        figures = PERIODS[self.period]
        left_out = {name: figures[name] for name in figures if getattr(self.house, name) == BY_PERIOD}
        whole = to_builtins(structs.replace(self.house, **left_out))
        # Converted, so that each figure has the type that it will have once stored and read again.
        structs.force_setattr(self, "house", convert(whole, House))
