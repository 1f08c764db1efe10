"""Weather, and what it and the light leave of a lookout's range (DB7)."""

from functools import cache

from flagplot.kernel import EVERYONE, UMPIRE, Die, Draw
from flagplot.systems.double_blind.house import House
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.scenario import Weather
from flagplot.systems.double_blind.world import Light, compass

_WIND = Draw("Wind", Die("d8", tuple(range(1, 9))), lambda face: face % 8 * 45, label=compass)


def visibility(house: House, weather: Weather, light: Light) -> float:
    """DB7: miles that a lookout sees. Twilight is halfway between day and night."""
    day = min(house.horizon, weather.visibility)
    night = min(day, house.night_sighting)
    return day if light == "day" else night if light == "night" else (day + night) / 2


def can_fly(weather: Weather, light: Light) -> bool:
    return weather.flying and light != "night"


def weather_text(house: House, weather: Weather, wind: int) -> str:
    grounded = "" if weather.flying else ", no flying"
    miles = visibility(house, weather, "day")
    return f"{weather.name}, wind {compass(wind)} force {weather.wind}, visibility {miles:g} miles{grounded}"


@cache
def _table(kinds: tuple[Weather, ...]) -> Draw[int]:
    faces = [index for index, kind in enumerate(kinds) for _ in range(kind.chance)]
    die = Die(f"d{len(faces)}", tuple(range(1, len(faces) + 1)))
    return Draw("Weather", die, lambda face: faces[face - 1], label=lambda index: kinds[index].name)


def roll_weather(war: War) -> None:
    """DB7: the weather changes by the scenario's table."""
    if war.state.minute < war.state.weather_until or len(war.world.weather) < 2:
        return
    dice = war.table.dice("Weather", audience=EVERYONE)
    kind = dice.draw(_table(tuple(war.world.weather)))
    if kind != war.state.weather:
        set_weather(war, kind, dice.draw(_WIND))
    war.state.weather_until = war.state.minute + war.house.weather_hours * 60


def set_weather(war: War, kind: int, wind: int) -> None:
    war.state.weather, war.state.wind = kind, wind
    # Unless it grounds the aircraft, a change is folded away with the other news.
    about = (UMPIRE,) if war.weather.flying else ()
    war.tell(EVERYONE, f"Weather: {weather_text(war.house, war.weather, wind)}.", "DB7", about=about)
