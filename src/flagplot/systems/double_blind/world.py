"""The public scenario made ready for play: its sea, its calendar, its places and who is whose friend."""

import datetime
import re
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal

from astral import Observer, sun

from flagplot.geography import Position
from flagplot.kernel import Malformed, Refusal, day_and_month, nearest, slug
from flagplot.systems.double_blind.scenario import CLEAR, DoubleBlindScenario
from flagplot.systems.double_blind.surface import Globe, surface_of

if TYPE_CHECKING:
    from flagplot.systems.double_blind.sea import Sea

Light = Literal["day", "twilight", "night"]
COMPASS = ("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW")
_RUN = re.compile(
    r"(\d,\d{3}|\d{1,4}(?:[.,]\d{1,2})?) ?(?:miles|mile|nm) (?:on |due |to the )?"
    r"(\d{1,3}°?|(?:[ -]?(?:north|south|east|west)){1,3}|[NESW]{1,3})(?!\w)( (?:of|from) )?",
    re.IGNORECASE,
)
# A dash before a bare number could be its minus sign.
_BETWEEN = re.compile(r"(?i)(?:[\s,;()→]|-+>|\.$|[-–—•](?= \D| \d+[°NS])|(?:and )?then(?: to)?\s)*")
_NAME_END = re.compile(r"[,;→]|-+>|\s(?:and )?then\s|$", re.IGNORECASE)
_HARBOUR_MILES = 2


@lru_cache(maxsize=20_000)
def _sunlight(latitude: float, longitude: float, moment: datetime.datetime) -> Light:
    height = sun.elevation(Observer(latitude, longitude), moment, with_refraction=False)
    return "day" if height > -0.833 else "twilight" if height > -6 else "night"


class World:
    def __init__(self, scenario: DoubleBlindScenario) -> None:
        self.scenario, self.house, self.rulings = scenario, scenario.house, scenario.rulings
        self.surface = surface_of(scenario.map)
        self.sides = {slug(side.name): side.name for side in scenario.sides}
        self.alliance = {slug(side.name): side.alliance or side.name for side in scenario.sides}
        seats = [(name, side.name) for side in scenario.sides for name in side.commanders or [side.name]]
        self.commanders = {slug(name): name for name, _ in seats}
        self.side_of = {slug(name): slug(side) for name, side in seats}
        self._camp = {
            key: slug(self.alliance[self.side_of.get(key, key)]) for key in self.sides | self.side_of
        }
        self.ports = {slug(port.name): port for port in scenario.ports}
        self.airfields = {slug(field.name): field for field in scenario.airfields}
        self.areas = {slug(area.name): area for area in scenario.areas}
        self.weather = scenario.weather or [CLEAR]
        self.opening = datetime.datetime.combine(scenario.begins, datetime.time(scenario.hour))
        self.last_minute = ((scenario.ends - scenario.begins).days * 24 + 24 - scenario.hour) * 60

    @cached_property
    def sea(self) -> "Sea":
        # Imported late, since its libraries are slow to load and every command loads every system.
        from flagplot.systems.double_blind.sea import Sea

        return Sea(self.scenario.map, self.surface)

    # Sides

    def friendly(self, one: str, other: str) -> bool:
        """DB2: whether two sides or commanders are in one alliance."""
        return self._camp[one] == self._camp[other]

    def friends_of(self, one: str) -> list[str]:
        """The commanders of a side's or a commander's alliance."""
        return [each for each in self.commanders if self.friendly(one, each)]

    def informed(self, commander: str) -> list[str]:
        """DB12: who knows at once what a commander knows."""
        return self.friends_of(commander) if self.rulings.signals == "shared" else [commander]

    def commander_for(self, side: str, named: str = "") -> str:
        return slug(named) or next(each for each, own in self.side_of.items() if own == slug(side))

    # Time

    def moment(self, minute: int) -> datetime.datetime:
        return self.opening + datetime.timedelta(minutes=minute)

    def time(self, minute: int) -> str:
        moment = self.moment(minute)
        return f"{moment:%H:%M} on {day_and_month(moment)}"

    def date(self, minute: int) -> str:
        moment = self.moment(minute)
        return f"{day_and_month(moment)} {moment.year}, {moment:%H:%M}"

    def light(self, at: Position, minute: int) -> Light:
        """DB7: by the sun at that place and date, or by the stated hours on a picture."""
        moment = self.moment(minute)
        if not isinstance(self.surface, Globe):
            hour = moment.hour + moment.minute / 60
            return "day" if self.house.sunrise <= hour < self.house.sunset else "night"
        zone = self.scenario.zone
        if zone is None:
            zone = round(((self.surface.middle + 180) % 360 - 180) / 15)
        return _sunlight(round(at[0] * 2) / 2, round(at[1]), moment - datetime.timedelta(hours=zone))

    # Places

    @cached_property
    def names(self) -> dict[str, str]:
        return {
            key: each.name for kind in (self.airfields, self.areas, self.ports) for key, each in kind.items()
        }

    @cached_property
    def sites(self) -> dict[str, Position]:
        """Where each airfield, area and port is drawn."""
        kinds = self.airfields, self.areas, self.ports
        return {key: self.coordinates(each.at) for kind in kinds for key, each in kind.items()}

    @cached_property
    def centres(self) -> dict[str, Position]:
        return {key: self.coordinates(area.at) for key, area in self.areas.items()}

    @cached_property
    def berths(self) -> dict[str, Position]:
        """Where a ship goes that is sent to each of them."""
        return {key: self.sea.berth(at) for key, at in self.sites.items()}

    def ports_of(self, commander: str) -> list[str]:
        return [
            key for key, port in self.ports.items() if port.side and self.friendly(commander, slug(port.side))
        ]

    def harbour(self, commander: str, at: Position) -> str:
        """The friendly port that a position is in, if any."""
        near = (
            key
            for key in self.ports_of(commander)
            if self.surface.miles(at, self.berths[key]) <= _HARBOUR_MILES
        )
        return next(near, "")

    def coordinates(self, text: str) -> Position:
        """A position given in figures, anywhere on the map."""
        found = self.surface.read(text.strip())
        if not found or found[1] < len(text.strip()):
            raise Malformed(f"“{text[:60]}” is not a position, such as {self.surface.example}.", "DB1")
        return self._on_map(found[0])

    def position(self, text: str, *, afloat: bool = True) -> Position:
        """One position, by name or in figures."""
        first, *more = self.waypoints(text, None, afloat=afloat)
        if more:
            raise Malformed("Give one position, not several.", "DB1")
        return first

    def waypoints(self, text: str, start: Position | None, *, afloat: bool = True) -> list[Position]:
        """DB6: places, positions, and runs such as "120 miles SW", with commas between."""
        found: list[Position] = []
        while text := text[_skip(text) :]:
            at, length = self._waypoint(text, found[-1] if found else start, afloat)
            if afloat and self.sea.is_land(at):
                inland = max(1, round(self.surface.miles(at, self.sea.berth(at))))
                short = f"{inland} mile{'' if inland == 1 else 's'} from the sea"
                raise Refusal(f"{self.surface.write(at)} is on land, {short}.", "DB6")
            found.append(at)
            text = text[length:]
        if not found:
            raise Malformed(f"Give a place, or a position such as {self.surface.example}.", "DB1")
        return found

    def _waypoint(self, text: str, last: Position | None, afloat: bool) -> tuple[Position, int]:
        ends = [each.start() for each in _NAME_END.finditer(text[:200])]
        for end in reversed(ends[:3]):
            if (key := slug(text[:end])) in self.sites:
                return (self.berths if afloat else self.sites)[key], end
        if (run := _RUN.match(text)) and (bearing := _bearing(run[2])) is not None:
            start, length = last, 0
            if run[3] and not _RUN.match(text, run.end()):
                start, length = self._waypoint(text[run.end() :], None, afloat)
            miles = float(re.sub(r",(?=\d{3})", "", run[1]).replace(",", "."))
            if start and (length or not run[3]):
                return self._on_map(self.surface.travel(start, bearing, miles)), run.end() + length
        if found := self.surface.read(text):
            return self._on_map(found[0]), found[1]
        name = text[: ends[0]].strip()[:60]
        hint = nearest(name, self.names.values()) if self.names and not name[:1].isdigit() else ""
        text = f"“{name}” is not a place, nor a position such as {self.surface.example}. {hint}"
        raise Malformed(text.rstrip(), "DB1")

    def _on_map(self, at: Position) -> Position:
        if not self.surface.holds(at):
            raise Refusal(f"{self.surface.write(at)} is off the map.", "DB1")
        return at

    def whereabouts(self, at: Position) -> str:
        """A position in words, such as "at Scapa Flow" or "40 miles NW of Bergen"."""
        legs = {key: self.surface.leg(berth, at) for key, berth in self.berths.items()}
        key = min(legs, key=legs.__getitem__, default="")
        if not key or legs[key][0] > 400:
            return f"at {self.surface.write(at)}"
        miles, bearing = legs[key]
        if key in self.areas and key not in self.ports and miles <= self.areas[key].radius:
            return f"in {self.names[key]}"
        if miles <= _HARBOUR_MILES:
            return f"at {self.names[key]}"
        return f"{miles:.0f} miles {compass(bearing)} of {self.names[key]}"


def _bearing(course: str) -> float | None:
    """A course in degrees or by the compass, as "225", "SW" or "south-west"."""
    course = re.sub("(?i)orth|outh|ast|est|[ °-]", "", course).upper()
    if course.isdigit():
        return int(course) if int(course) <= 360 else None
    return COMPASS.index(course) * 22.5 if course in COMPASS else None


def _skip(text: str) -> int:
    between = _BETWEEN.match(text)
    return between.end() if between else 0


def compass(bearing: float) -> str:
    return COMPASS[round(bearing / 22.5) % 16]
