"""A whole war that fits one side's view, with the enemy's hidden forces guessed."""

from collections.abc import Iterator
from itertools import count
from random import Random

from msgspec.structs import replace

from flagplot.kernel import slug
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot.plot import waypoints
from flagplot.systems.warplan.house import POOLS
from flagplot.systems.warplan.play.sailing import overstacked
from flagplot.systems.warplan.play.supply import storage
from flagplot.systems.warplan.play.yards import new_group
from flagplot.systems.warplan.state import (
    FULL,
    Contact,
    Economy,
    Group,
    State,
    Traffic,
    Troops,
    View,
    Wing,
    turn_of,
)
from flagplot.systems.warplan.theatre import Theatre

# The share of the enemy's production that is taken to go into submarines that are still afloat.
_ON_SUBMARINES = 0.3
# New units are numbered from here, so that none takes the name of one that is on the map.
_FIRST_NUMBER = 10_000


def imagine(theatre: Theatre, view: View, rng: Random) -> State:
    return _Guess(theatre, view, rng).state()


class _Guess:
    def __init__(self, theatre: Theatre, view: View, rng: Random) -> None:
        self.theatre, self.view, self.rng, self.turn = theatre, view, rng, turn_of(view)
        self.enemy, self.control = theatre.enemy(view.side), theatre.control(view)
        self.countries = [name for name, side in theatre.side_of.items() if side == self.enemy]
        self.foremost = max(self.countries, key=lambda name: theatre.countries[name].income)
        self.groups = dict(view.groups)
        self.numbers = count(1)

    def state(self) -> State:
        theatre, view = self.theatre, self.view
        self._place_fleets()
        wings, troops = dict(view.wings), dict(view.troops)
        for mark in view.landmarks:
            known = slug(mark.name), mark.name, self._country(mark.name), mark.side, mark.hex, mark.strength
            if mark.arm == "air":
                wings[known[0]] = Wing(*known, range=mark.range)
            else:
                troops[known[0]] = Troops(*known, mark.strength, theatre.house.ashore.rations)
        economies = {name: view.economies.get(name) or self._economy(name) for name in self._at_war()}
        raised = dict.fromkeys((*theatre.house.wares, *theatre.house.kinds), _FIRST_NUMBER)
        return State(
            phase=view.phase,
            groups=self.groups,
            wings=wings,
            troops=troops,
            holders=view.holders,
            stockpiles={port: storage(theatre, port) for port in view.holders} | view.stockpiles,
            economies={name: replace(economy, raised=raised) for name, economy in economies.items()},
            traffic={key: Traffic(lane.escorts) for key, lane in theatre.lanes.items()} | view.traffic,
            tolls=view.tolls,
            contacts={view.side: view.contacts, self.enemy: {}},
            sinkings=view.sinkings,
            reserves=view.reserves,
            delivered=view.delivered,
            running={view.side: view.running} if view.running else {},
            calls={view.side: view.calls} if view.calls else {},
        )

    def _at_war(self) -> Iterator[str]:
        return (name for name, side in self.theatre.side_of.items() if side)

    def _country(self, name: str) -> str:
        """A unit's country, by the order of battle or else by its name."""
        scenario = self.theatre.scenario
        for units in (scenario.groups, scenario.air_groups, scenario.troops):
            for unit in units:
                if unit.name == name and unit.country in self.countries:
                    return unit.country
        named = (each for each in self.countries if name.startswith(self.theatre.countries[each].adjective))
        return next(named, self.foremost)

    def _economy(self, name: str) -> Economy:
        """The pools that a country began with, and all the research that it could have finished."""
        country = self.theatre.countries[name]
        pools: dict[str, int] = {pool: getattr(country, pool.replace("-", "_")) for pool in POOLS}
        pools["merchants"] += sum(
            each.merchants
            for each in self.theatre.scenario.events
            if each.country == name and each.turn <= self.turn
        )
        known = [
            key
            for key, project in self.theatre.research.items()
            if project.country == name
            and (project.name in country.knows or project.opens + project.turns <= self.turn)
        ]
        return Economy(country.income, pools, known=known)

    def _new(self, kind: str, at: str) -> Group:
        return new_group(self.theatre, self.foremost, kind, f"Unseen {kind} {next(self.numbers)}", at)

    def _unseen(self, listed: set[str]) -> list[Group]:
        """The groups that are on no list: the order of battle and new submarines, less what has been sunk."""
        theatre, view, house = self.theatre, self.view, self.theatre.house
        groups = [
            new_group(theatre, each.country, each.kind, each.name, theatre.port_hex[each.port])
            for each in theatre.scenario.groups
            if each.country in self.countries and each.arrives <= self.turn and each.name not in listed
        ]
        price = house.prices.submarine
        income = sum(theatre.grown(name, "income", self.turn) for name in self.countries)
        built = _ON_SUBMARINES * income * (self.turn - price.turns) / price.cost
        groups += [
            self._new("submarine", "") for _ in range(int(built) if theatre.lanes_of(view.side) else 0)
        ]
        merchants = sum(view.tolls[key].total for key in theatre.lanes_of(self.enemy))
        sunk = view.sinkings[view.side] - merchants * house.merchant_points
        self.rng.shuffle(groups)
        # The small ships are the likeliest to have gone.
        groups.sort(key=lambda group: house.rating(group).points * self.rng.uniform(0.5, 1.5))
        afloat = []
        for group in groups:
            if (points := house.rating(group).points) <= sunk:
                sunk -= points
            else:
                afloat.append(group)
        return afloat

    def _place_fleets(self) -> None:
        phase = self.view.phase
        contacts = sorted(self.view.contacts.items(), key=lambda each: (-each[1].phase, -each[1].grade))
        unseen = self._unseen({each.name for _, contact in contacts for each in contact.groups})
        for at, contact in contacts:
            fresh = contact.phase == phase
            if contact.grade == FULL:
                fleet = self._as_listed(contact)
            else:
                fleet = self._like(contact, at, unseen) if fresh else []
            for group in fleet:
                self._put(group, at if fresh or at in self.theatre.atlas.ports else "", at)
        lanes = (key for key in self.theatre.lanes_of(self.view.side) if key in self.control.open_lanes)
        stations = [at for key in lanes for at in waypoints(self.theatre)[key]]
        for group in unseen:
            if group.kind == "submarine" and stations:
                group.hex = group.station = self.rng.choice(stations)
            # A fresh contact has told how many groups are in its hex.
            seen = self.view.contacts.get(group.hex)
            self._put(group, "" if seen and seen.phase == phase else group.hex, group.hex)

    def _as_listed(self, contact: Contact) -> list[Group]:
        return [
            replace(
                new_group(self.theatre, self._country(each.name), each.model or each.kind, each.name, ""),
                strength=each.strength,
                air=each.air,
            )
            for each in contact.groups
        ]

    def _like(self, contact: Contact, at: str, unseen: list[Group]) -> list[Group]:
        """Take from the unseen groups, the nearest first, a fleet that could be behind a contact."""
        boats = contact.submarines if contact.about else self.rng.random() < 0.4
        size = contact.about or (1 if boats else self.rng.randint(1, 4))
        if size > 1:
            size -= self.rng.randint(0, 1)
        suited = [group for group in unseen if (group.kind == "submarine") == boats]
        suited.sort(key=lambda group: (apart(at, group.hex or at), self.rng.random()))
        for group in suited[:size]:
            unseen.remove(group)
        return suited[:size] or [self._new("submarine" if boats else "patrol", "")]

    def _put(self, group: Group, at: str, near: str) -> None:
        """Put a group in a hex if it can be there, and otherwise in the enemy's port that is nearest."""
        ports, afloat = self.control.ports[self.enemy], at not in self.theatre.atlas.ports
        there = [each for each in self.groups.values() if each.hex == at]
        free = not any(each.side != self.enemy for each in there) and not overstacked([*there, group])
        if not at or not (free if afloat else at in ports):
            at, afloat = self.theatre.nearest(near, ports) if near else next(iter(ports), ""), False
        if at and group.key not in self.groups:
            group.hex, group.raid = at, afloat and group.kind == "submarine"
            self.groups[group.key] = group
