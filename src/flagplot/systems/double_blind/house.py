"""The figures of the game, all ours, and what each period makes of those that a scenario leaves out."""

from typing import Annotated, Literal

from flagplot.kernel import Section, house, ruling

Period = Literal["sail", "steam", "carriers"]
# A default that the scenario replaces with its period's figure.
BY_PERIOD = -1


class Rulings(Section, frozen=True):
    signals: Annotated[
        Literal["shared", "delayed"],
        ruling(
            "DB12",
            "What does a commander know of what friends have seen?",
            {"shared": "All of it, at once", "delayed": "Only what is signalled, when the signal arrives"},
        ),
    ] = "shared"
    battles: Annotated[
        Literal["table", "resolver"],
        ruling(
            "DB14",
            "How are battles fought?",
            {"table": "On the table, by your own rules", "resolver": "At once, by our simple resolver"},
        ),
    ] = "table"
    results: Annotated[
        Literal["players", "umpire"],
        ruling(
            "DB15",
            "Who enters the result of a table battle?",
            {"players": "One side reports, and the other confirms", "umpire": "The umpire"},
        ),
    ] = "players"
    fuel: Annotated[
        Literal["counted", "ignored"],
        ruling("DB6", "Is fuel counted?", {"counted": "For ships with an endurance", "ignored": "No"}),
    ] = "counted"


class House(Section, frozen=True):
    step: Annotated[int, house("DB8", "Minutes between fresh reports of a contact", ge=5, le=240)] = BY_PERIOD
    longest_gap: Annotated[int, house("DB5", "Most hours between two calls", ge=1, le=720)] = BY_PERIOD
    low_fuel: Annotated[int, house("DB5", "Percent of fuel that calls a commander", ge=0, le=100)] = 25
    dry_speed: Annotated[int, house("DB6", "Knots with no fuel", ge=1, le=60)] = 4
    refuel_hours: Annotated[int, house("DB6", "Hours to refuel", ge=1, le=240)] = BY_PERIOD
    tanker_load: Annotated[int, house("DB6", "Ships of its own size that a tanker fills", ge=0, le=100)] = 8
    sunrise: Annotated[float, house("DB7", "The hour of sunrise on a picture", ge=0, le=24)] = 6
    sunset: Annotated[float, house("DB7", "The hour of sunset on a picture", ge=0, le=24)] = 18
    weather_hours: Annotated[int, house("DB7", "Hours between rolls for weather", ge=1, le=720)] = BY_PERIOD
    horizon: Annotated[float, house("DB8", "Miles that a lookout sees at best", gt=0, le=200)] = BY_PERIOD
    night_sighting: Annotated[float, house("DB8", "Miles that a lookout sees at night", ge=0, le=200)] = (
        BY_PERIOD
    )
    air_speed: Annotated[int, house("DB9", "Knots that aircraft fly", ge=20, le=2000)] = BY_PERIOD
    air_sighting: Annotated[float, house("DB9", "Miles that an aircraft sees each side", gt=0, le=200)] = 20
    search_hours: Annotated[int, house("DB9", "Hours between searches of a sector", ge=1, le=48)] = 4
    submarine_sighting: Annotated[
        float, house("DB10", "Miles at which a submarine is seen, and attacks", gt=0, le=50)
    ] = 3
    submarine_search: Annotated[
        int, house("DB10", "Percent of the usual chance that aircraft find a submarine", ge=0, le=100)
    ] = 20
    mine_radius: Annotated[float, house("DB10", "Radius in miles of a minefield laid", gt=0, le=200)] = 10
    mine_chance: Annotated[int, house("DB10", "Percent chance that a ship is mined", ge=0, le=100)] = 20
    mine_damage: Annotated[int, house("DB10", "Percent damage of a mine to a large ship", ge=0, le=100)] = 30
    air_error: Annotated[float, house("DB11", "Most miles that an air report is out", ge=0, le=500)] = 25
    track_hours: Annotated[int, house("DB11", "Hours that a lost contact keeps its number", ge=0, le=720)] = (
        12
    )
    forget_hours: Annotated[int, house("DB11", "Hours that a contact stays plotted", ge=1, le=2000)] = (
        BY_PERIOD
    )
    fastest: Annotated[int, house("DB11", "Knots at which a contact's circle grows", ge=1, le=100)] = (
        BY_PERIOD
    )
    fastest_submarine: Annotated[int, house("DB11", "The same, for submarines alone", ge=1, le=100)] = (
        BY_PERIOD
    )
    signal_minutes: Annotated[int, house("DB12", "Minutes that a signal takes", ge=1, le=50_000)] = BY_PERIOD
    signal_fix: Annotated[int, house("DB12", "Percent chance that a signal is fixed", ge=0, le=100)] = (
        BY_PERIOD
    )
    signal_error: Annotated[float, house("DB12", "Most miles that such a fix is out", ge=0, le=1000)] = 60
    gun_range: Annotated[float, house("DB13", "Miles at which a battle begins", gt=0, le=200)] = BY_PERIOD
    surprise: Annotated[
        float, house("DB13", "Visibility in miles at which nobody can refuse battle", ge=0, le=200)
    ] = BY_PERIOD
    lull_hours: Annotated[int, house("DB13", "Hours before the same forces fight again", ge=1, le=240)] = 3
    strike_search: Annotated[
        float, house("DB13", "Miles of error that halve a strike's chance of finding", gt=0, le=500)
    ] = 45
    rearm_hours: Annotated[int, house("DB13", "Hours to rearm after a strike", ge=0, le=48)] = 2
    table_scale: Annotated[float, house("DB14", "Centimetres to a mile on the table", gt=0, le=5000)] = (
        BY_PERIOD
    )
    large_size: Annotated[
        float, house("DB15", "The size of a large ship, in the unit of the ships' table", gt=0)
    ] = BY_PERIOD
    gun_damage: Annotated[
        int, house("DB15", "Percent damage that a battleship does to its equal in a round", ge=0, le=100)
    ] = 20
    air_damage: Annotated[
        float, house("DB15", "Percent damage that one aircraft does to a large ship", ge=0, le=100)
    ] = 4
    sinking_points: Annotated[int, house("DB16", "Points for sinking a large ship", ge=0, le=10_000)] = 20


# Sail, steam and carriers. Sizes are in tons.
_FIGURES: dict[str, tuple[float, float, float]] = {
    "step": (60, 30, 30),
    "longest_gap": (48, 24, 12),
    "refuel_hours": (48, 12, 6),
    "weather_hours": (24, 12, 8),
    "horizon": (12, 15, 20),
    "night_sighting": (1, 2, 4),
    "air_speed": (60, 60, 130),
    "forget_hours": (168, 72, 36),
    "fastest": (10, 20, 30),
    "fastest_submarine": (5, 10, 15),
    "signal_minutes": (2880, 180, 90),
    "signal_fix": (0, 15, 40),
    "gun_range": (1, 5, 12),
    "surprise": (0.5, 2, 4),
    "table_scale": (150, 25, 10),
    "large_size": (2000, 15_000, 35_000),
}
PERIODS: dict[str, dict[str, float]] = {
    period: {name: figures[index] for name, figures in _FIGURES.items()}
    for index, period in enumerate(("sail", "steam", "carriers"))
}
