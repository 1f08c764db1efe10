"""A side's staff: what it can work out from its own view, and the questions that several orders share."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from flagplot.kernel import Ask, Option, Refusal, counted, slug
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.play.sailing import steaming
from flagplot.systems.warplan.state import (
    Group,
    Troops,
    View,
    Wing,
    fleets,
    strength_by_country,
    submerged,
    turn_of,
)
from flagplot.systems.warplan.theatre import Theatre
from flagplot.systems.warplan.words import fleet_name
from flagplot.toolkit import last_seen

# Air groups, by their hexes and ranges.
Aircraft = tuple[tuple[str, int], ...]


@lru_cache(maxsize=1 << 14)
def within_reach(aircraft: Aircraft, at: str) -> bool:
    return any(apart(base, at) <= reach for base, reach in aircraft)


class Staff:
    def __init__(self, theatre: Theatre, view: View) -> None:
        self.theatre, self.view, self.side = theatre, view, view.side
        self.atlas, self.house = theatre.atlas, theatre.house
        self.fleets = fleets(view.groups.values())
        self.control, self.enemy = theatre.control(view), theatre.enemy(view.side)
        self.turn = turn_of(view)
        self._enemy_aircraft: Aircraft | None = None

    def at_sea(self) -> dict[str, list[Group]]:
        ports = self.atlas.ports
        return {at: fleet for at, fleet in self.fleets.items() if at not in ports}

    def ready_wings(self) -> dict[str, Wing]:
        return {key: wing for key, wing in self.view.wings.items() if wing.ready}

    def fresh(self, at: str) -> bool:
        """Whether a contact was made this turn, and so is certainly still there."""
        return last_seen(self.view.contacts, at, self.view.phase) is not None

    def reach(self, movers: Sequence[Group], limit: int | None = None) -> Mapping[str, int]:
        """How far each hex within a move is. WP9.6: surface ships go round this turn's surface contacts."""
        start, limit = movers[0].hex, limit or steaming(self.house, movers)
        ports, phase = self.atlas.ports, self.view.phase
        barred = [
            at
            for at, contact in self.view.contacts.items()
            if contact.phase == phase and at not in ports and not contact.submarines
        ]
        return self.atlas.reach_round(start, limit, () if barred and submerged(movers) else barred)

    def enemy_aircraft(self) -> Aircraft:
        if self._enemy_aircraft is None:
            reach, marks = self.theatre.flying_range, self.view.landmarks
            self._enemy_aircraft = tuple([(mark.hex, reach(mark)) for mark in marks if mark.arm == "air"])
        return self._enemy_aircraft

    def under_air(self, at: str) -> bool:
        """WP14.2: whether the enemy's land-based aircraft reach a hex."""
        return within_reach(self._enemy_aircraft or self.enemy_aircraft(), at)

    def place(self, at: str) -> Option:
        return Option(self.atlas.label(at), place=at)

    def hex_meant(self, typed: str) -> str:
        """The hex that someone means by a place's name or a hex's, or nothing."""
        named = (at for name, at in self.atlas.named.items() if name.casefold() == typed.casefold())
        return next(named, typed.upper() if typed.upper() in self.atlas.terrain else "")

    def pick_fleet(
        self,
        ask: Ask,
        bar: Callable[[Sequence[Group]], Refusal | None],
        among: Mapping[str, list[Group]] | None = None,
    ) -> list[Group]:
        def describe(at: str) -> Option:
            fleet = self.fleets[at]
            points = counted(max(group.points for group in fleet), "operation point")
            names = self.atlas.label(at), fleet_name(fleet)
            label, other = names if at in self.atlas.ports else reversed(names)
            return Option(label, place=at, counter=f"fleet-{at}", note=f"{other}, {points}")

        def unlisted(typed: str) -> Refusal | None:
            at = self.hex_meant(typed)
            if at in self.fleets:
                return Refusal(f"The fleet at {self.atlas.label(at)} must put to sea first.", "WP5")
            return Refusal(f"You have no fleet at {self.atlas.label(at)}.", "WP5") if at else None

        choices = self.fleets if among is None else among
        chosen = ask.pick(
            "fleet",
            "Fleet",
            choices,
            describe=describe,
            bar=lambda at: bar(self.fleets[at]),
            unlisted=unlisted,
        )
        return self.fleets[chosen]

    def pick_country(self, ask: Ask, among: Sequence[str], rule: str) -> str:
        countries = {slug(country): country for country in among}
        only = next(iter(countries)) if len(countries) == 1 else None
        return countries[ask.pick("for", "Country", countries, default=only, rule=rule)]

    def pick_wing(self, ask: Ask, bar: Callable[[Wing], Refusal | None] = lambda _: None) -> Wing:
        wings = self.view.wings

        def describe(key: str) -> Option:
            wing = wings[key]
            return Option(
                wing.name,
                place=wing.hex,
                counter=key,
                note=f"{self.atlas.airfields[wing.hex].name}, air {wing.air}",
            )

        def barred(key: str) -> Refusal | None:
            return (
                bar(wings[key])
                if wings[key].ready
                else Refusal(f"{wings[key].name} has flown this turn.", "WP14")
            )

        return wings[ask.pick("group", "Air group", wings, describe=describe, bar=barred)]


def cannot_fight(fleet: Sequence[Group], deed: str) -> Refusal | None:
    """WP6.2: a fleet fights as a whole, so merging gains no points. WP10: raid mode starts nothing."""
    if spent := next((group for group in fleet if not group.points), None):
        return Refusal(f"{spent.name} has no operation point left.", "WP6")
    if fleet[0].raid:
        return Refusal(f"A fleet in raid mode cannot start {deed}.", "WP10")
    return None


def short_of_craft(staff: Staff, landing: Sequence[Troops]) -> Refusal | None:
    """WP19.3: each country's landing craft must match the strength that it lands."""
    for country, strength in strength_by_country(landing).items():
        if strength > (craft := staff.view.economies[country].pools["landing-craft"]):
            return Refusal(f"That needs {strength} landing craft, and {country} has {craft}.", "WP19")
    return None
