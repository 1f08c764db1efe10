"""The odds of an air search and of a strike, from the rules that play them."""

from typing import Annotated

from msgspec import Meta

from flagplot.kernel import Calculator, Chance, Fight, FlagplotError, Result, Section, nearest, slug
from flagplot.systems.double_blind.play.air import finding, search_chance, strike_chance
from flagplot.systems.double_blind.scenario import CLEAR, DoubleBlindScenario, Weather
from flagplot.systems.double_blind.state import Sector

_WEATHER = Meta(description="The weather, if not the first in the scenario’s table")


class SearchInputs(Section, frozen=True):
    aircraft: Annotated[int, Meta(description="Aircraft in the sector", ge=1, le=1000)] = 6
    arc: Annotated[int, Meta(description="Its arc in degrees", ge=5, le=360)] = 90
    range: Annotated[int, Meta(description="Miles out", ge=1, le=5000)] = 300
    weather: Annotated[str, _WEATHER] = ""
    submarine: Annotated[bool, Meta(description="Whether the force is of submarines")] = False
    searches: Annotated[int, Meta(description="How many times it is flown", ge=1, le=20)] = 1


class StrikeInputs(Section, frozen=True):
    error: Annotated[int, Meta(description="Miles from where the target was expected", ge=0, le=1000)] = 20
    weather: Annotated[str, _WEATHER] = ""


def _weather(scenario: DoubleBlindScenario, name: str) -> Weather:
    kinds = {slug(each.name): each for each in scenario.weather or [CLEAR]}
    if name and slug(name) not in kinds:
        raise FlagplotError(f"There is no weather called “{name[:60]}”. {nearest(name, kinds)}")
    return kinds[slug(name)] if name else next(iter(kinds.values()))


def _looking(name: str, percent: int, tries: int, assumption: str) -> Fight:
    def look(chance: Chance) -> Result:
        return Result("found" if any(chance.draw(finding(name, percent)) for _ in range(tries)) else "missed")

    return Fight(look, ("found", "missed"), (assumption,))


def search(scenario: DoubleBlindScenario, inputs: SearchInputs) -> Fight:
    weather, sector = _weather(scenario, inputs.weather), Sector(0, inputs.arc, inputs.range, inputs.aircraft)
    percent = search_chance(scenario.house, sector, weather, inputs.submarine)
    assumption = f"The force is in the sector by day, and the weather is {weather.name.lower()} (DB9)."
    return _looking("Search", percent, inputs.searches, assumption)


def strike(scenario: DoubleBlindScenario, inputs: StrikeInputs) -> Fight:
    weather = _weather(scenario, inputs.weather)
    assumption = f"The target is on the surface by day, and the weather is {weather.name.lower()} (DB13)."
    return _looking("Find", strike_chance(scenario.house, inputs.error, weather), 1, assumption)


CALCULATORS = (
    Calculator("air-search", "Double-blind: an air search", "midway-1942", SearchInputs, search),
    Calculator(
        "air-strike", "Double-blind: a strike finding its target", "midway-1942", StrikeInputs, strike
    ),
)
