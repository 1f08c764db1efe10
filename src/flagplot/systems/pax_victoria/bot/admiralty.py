"""The bot's admiralty: keep the Fleets together, fight when the stronger, trade, and raid."""

from functools import cached_property, partial
from itertools import islice

from flagplot.geography import hex_position
from flagplot.kernel import Draft, Sheet
from flagplot.systems.pax_victoria.bot.doctrine import Doctrine
from flagplot.systems.pax_victoria.bot.front import crown_prizes
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.home.economy import crown_share, trades_in
from flagplot.systems.pax_victoria.sea.actions import MISSIONS
from flagplot.systems.pax_victoria.state import Ship
from flagplot.systems.pax_victoria.view import View

# More ships of a kind than this are left where they lie, so that a vast navy is quick to order.
_MOST_POSTED = 40


class Admiralty:
    def __init__(self, desk: Desk, sheet: Sheet[View], enemies: list[str], doctrine: Doctrine) -> None:
        self.desk, self.sheet, self.enemies, self.doctrine = desk, sheet, enemies, doctrine
        self.world, self.board, self.me = desk.world, desk.board, desk.nation
        world, board = self.world, self.board
        self.waters = [zone for port in world.ports(self.me) for zone in board.port_zones[port]]
        self.home = min(
            self.waters or board.zones, key=lambda zone: (board.to_crown.get(zone, 0), zone not in desk.hqs)
        )
        self.steps = board.sailing[self.home]
        self.hostile = [ship for ship in world.ships.values() if ship.nation in enemies]
        self.navy: dict[str, list[Ship]] = {}
        for ship in desk.navy.values():
            self.navy.setdefault(ship.kind, []).append(ship)
        self.enemy_fleets = [ship for ship in self.hostile if ship.kind == "fleet"]
        self.fleets = [ship for ship in self._ships("fleet") if self._is_fit(ship)]
        self.best = max((ship.current for ship in self.fleets), default=0)
        self.engaged: set[str] = set()
        self._voyages: dict[tuple[str, str], list[str]] = {}
        self._opposing: dict[str, list[Ship]] = {}
        self._courses: dict[tuple[str, str, str], tuple[float, str]] = {}

    def give_orders(self) -> None:
        ending = self.desk.turn + self.desk.house.zone_turns + 1 >= self.desk.house.turns
        named = self.desk.cabinet.zones if ending else []
        lane, markets = self._lane(self._aim()), self._markets()
        for ship in self._ships("fleet"):
            if ship not in self.fleets:
                self._put_in(ship)
        self._post(self.fleets, self._fleet_stations(lane, named))
        self._post(self._ships("naval-hq"), list(dict.fromkeys(self._hq_stations(lane, named) + markets)))
        guarded = self._post_merships(lane, markets)
        pickets = [zone for zone in self._back_door() if not self._is_lost(zone)]
        self._post(self._ships("cruiser"), pickets + guarded + [self.home])
        prey = self._nearest(
            [ship.at for ship in self.hostile if ship.kind == "mership" and ship.at in self.steps]
        )
        self._post(self._ships("raider"), prey or lane[-1:])
        self._sail_in_company()

    def _hq_stations(self, lane: list[str], named: list[str]) -> list[str]:
        links = [zone for goal in (*named, *self._refuge) for zone in self._lane(goal)[1:-1]]
        # With the Fleets elsewhere, HQs alone may hold a way open for a landing.
        colony = [zone for goal in self._colony for zone in self._lane(goal)]
        return [self.home, *links, *lane, *colony]

    def _post_merships(self, lane: list[str], markets: list[str]) -> list[str]:
        """One to the convoy route, and one to each market. Gives the zones for Cruisers to guard."""
        convoy = lane[1:2] if set(lane[1:2]) & set(markets) else [self.home]
        stations = (convoy if crown_share(self.world, self.me) else []) + markets
        self._post(self._ships("mership"), stations or [self.home])
        return markets[:2]

    def _ships(self, kind: str) -> list[Ship]:
        return self.navy.get(kind, [])[:_MOST_POSTED]

    def _is_fit(self, ship: Ship) -> bool:
        """A damaged Fleet goes to be repaired, unless there is no time or no economy left for it."""
        hopeless = self.world.powers[self.me].collapsed or self.desk.turn >= self.desk.house.turns
        return ship.damage < (3 if hopeless else 2)

    def _is_lost(self, zone: str) -> bool:
        return not set(self.world.controllers(zone)).isdisjoint(self.enemies)

    def _nearest(self, zones: list[str]) -> list[str]:
        return sorted(dict.fromkeys(zones), key=self.steps.__getitem__)

    def _opposition(self, zone: str) -> list[Ship]:
        """The enemy Fleets that are in a zone or a turn away."""
        if zone not in self._opposing:
            sailing = self.board.sailing
            self._opposing[zone] = [
                ship for ship in self.enemy_fleets if ship.damage < 2 and sailing[ship.at].get(zone, 9) <= 1
            ]
        return self._opposing[zone]

    def _outgunned(self, zone: str) -> bool:
        return len([ship for ship in self._opposition(zone) if ship.current > self.best]) > 1

    @cached_property
    def _enemy_waters(self) -> list[str]:
        """The zones off enemy ports, those that keep an enemy from being blockaded first."""
        world = self.world
        zones = [
            (zone, enemy)
            for enemy in self.enemies
            for port in world.ports(enemy)
            for zone in self.board.port_zones[port]
        ]
        vital = {zone for zone, enemy in zones if {enemy, self.me} & set(world.controllers(zone))}
        return sorted(
            dict.fromkeys(zone for zone, _ in zones),
            key=lambda zone: (
                zone not in vital,
                zone in self.waters,
                self.steps[zone],
                self.board.to_crown.get(zone, 0),
            ),
        )

    def _crown_waters(self) -> list[str]:
        """Zones from which troops could land on or near a Crown city that is to be had."""
        board = self.board
        prizes = crown_prizes(self.desk, self.enemies)
        ports = [zone for at in prizes if not self.world.owner[at] for zone in board.shores[at]]
        beaches = [
            zone
            for at in prizes
            for near in sorted(board.around(at, 2), key=hex_position)
            if board.terrain[near] == "beach"
            for zone in board.shores[near]
        ]

        def distance(zone: str) -> float:
            strangers = {
                ship.nation
                for each in self._lane(zone)
                for ship in self.world.afloat[each]
                if ship.kind == "fleet"
            }
            return self.steps[zone] + 0.6 * len(strangers - {self.me}) + (0 if zone in ports else 1.1)

        return sorted(dict.fromkeys(ports + beaches), key=distance)

    @cached_property
    def _colony(self) -> list[str]:
        """The zone from which to land in the Crown Lands, if the nation wants to."""
        desk = self.desk
        unclaimed = any(not self.world.owner[at] for at in self.board.crown)
        wanted = "crown-lands" in desk.cabinet.objectives or (unclaimed and len(desk.others) == 1)
        wanted = wanted or self.doctrine.sea == "crown"
        return self._crown_waters()[:1] if wanted and desk.turn < desk.house.turns else []

    def _aim(self) -> str:
        """The battle fleet's goal: an enemy's coast if it is a match for theirs, or the Crown Lands."""
        world, sea = self.world, self.doctrine.sea
        if sea == "home":
            return self.home
        if sea == "usual":
            outmatched = any(ship.current > self.best for ship in self.enemy_fleets)
            covets = "crown-lands" in self.desk.cabinet.objectives
            sea = "crown" if outmatched or covets else "coast"
        crown = [] if sea == "coast" else self._colony
        held = [
            zone for at in self.board.crown if world.owner[at] == self.me for zone in self.board.shores[at]
        ]
        coasts = [zone for zone in self._enemy_waters if self.steps[zone] <= 3]
        aims = (
            crown
            + self._nearest([zone for zone in held if self._opposition(zone)])
            + coasts
            + self._nearest(held)
        )
        return next((zone for zone in aims if not self._outgunned(zone)), self.home)

    def _lane(self, goal: str) -> list[str]:
        """The zones from home to a goal, by the HQs already out where that is no longer."""
        lane, left = [self.home], self.board.sailing[goal]
        while lane[-1] != goal:
            lane.append(
                min(self.board.seaways[lane[-1]], key=lambda zone: (left[zone], zone not in self.desk.hqs))
            )
        return lane

    def _fleet_stations(self, lane: list[str], named: list[str]) -> list[str]:
        """Named zones at the end. Otherwise meet an enemy that is on the lane, nearest home first."""
        named = [*named, *self._refuge]
        if self._outgunned(self.home):
            # The weaker navy keeps to port, but for two Fleets to dispute its own waters.
            return [*named, self.home, *self.world.ports(self.me)[:1]]
        aim = lane[-1]
        intruders = [ship.at for zone in lane[:-1] for ship in self.enemy_fleets if ship.at == zone]
        guard = [self.home] if self._opposition(self.home) and self.home not in intruders else []
        if aim not in self._enemy_waters:
            return [*named, *intruders, aim, *guard, *lane[1:-1], aim]
        # A blockade needs every zone off the enemy's ports.
        leaks = [
            zone
            for zone in self._enemy_waters
            if zone != aim and self.steps[zone] <= 3 and not self.world.held_by_friend(self.me, zone)
        ]
        if len(self.fleets) > len(self.enemy_fleets):
            return [*named, *intruders, aim, *guard, *self._colony, aim, *leaks[:1], aim]
        return [*named, *intruders, aim, *guard, aim, *leaks[:1], *self._colony, aim]

    def _back_door(self) -> list[str]:
        """A zone by another port, against blockade if the home zone is lost. Best if the enemy needs it."""
        others = [zone for zone in self.waters if zone != self.home] if self.enemies else []
        return sorted(others, key=lambda zone: zone not in self._enemy_waters)[:1]

    @cached_property
    def _refuge(self) -> list[str]:
        """The back door, if the home zone cannot be held."""
        return self._back_door() if self._outgunned(self.home) else []

    def _markets(self) -> list[str]:
        hostile = {ship.at for ship in self.enemy_fleets}
        zones = sorted(self.board.zones, key=lambda zone: self.steps[zone] + (2 if zone in hostile else 0))
        return list(islice(filter(partial(trades_in, self.world, self.me), zones), 4))

    def _put_in(self, ship: Ship) -> None:
        ports = [at for at in self.desk.passages(ship.tag) if at in self.board.ports]
        if ports and ship.at not in ports:
            self._send(ship, ports[0])

    def _post(self, ships: list[Ship], stations: list[str]) -> None:
        """Give each station the nearest ship, the strongest of equals. The last takes any that are left."""
        ships = list(ships)
        for station in (stations + stations[-1:] * len(ships))[: len(ships)]:
            if station in self.board.ports:
                self._put_in(ships.pop())
                continue
            ship = ships[0] if len(ships) == 1 else min(ships, key=partial(self._unfitness, station))
            ships.remove(ship)
            self._send(ship, self._course(ship, station)[1])

    def _unfitness(self, station: str, ship: Ship) -> tuple[float, bool, int]:
        return self._course(ship, station)[0], ship.at != station, -ship.current

    def _course(self, ship: Ship, station: str) -> tuple[float, str]:
        """How far from a station a ship will be after its best voyage, and where that ends."""
        if ship.at == station:
            return 0, station
        if (voyage := (ship.at, ship.kind, station)) not in self._courses:
            reach = self.desk.passages(ship.tag)
            to = station if station in reach else min(reach, key=lambda at: self._distance(ship, at, station))
            self._courses[voyage] = self._distance(ship, to, station), to
        return self._courses[voyage]

    def _distance(self, ship: Ship, at: str, station: str) -> float:
        """Turns still to go, roughly: a ship makes no headway from a zone with no HQ."""
        if at == station:
            return 0
        steps = self.board.sailing[at].get(station, 99)
        if at in self.board.ports:
            return steps + 1.5
        return steps if at in self.desk.hqs or ship.kind in ("raider", "naval-hq") else steps + 0.9

    def _mission(self, ship: Ship, zone: str) -> Draft:
        """Lesser ships always attack. A Fleet takes on an enemy that is no stronger than itself."""
        mission, prey = MISSIONS[ship.kind]
        if ship.kind != "fleet":
            return {"mission": mission}
        foes = {key: each for key, each in self.desk.prey(zone, prey).items() if each.nation in self.enemies}
        fair = [key for key, each in foes.items() if each.current <= ship.current]
        if fair:
            target = max(
                fair,
                key=lambda key: (key not in self.engaged, foes[key].current < ship.current, foes[key].box),
            )
            self.engaged.add(target)
            return {"mission": mission, "target": target}
        return (
            {}
            if foes or any(each.current > ship.current for each in self._opposition(zone))
            else {"mission": mission}
        )

    def _may_meet(self, ship: Ship, zone: str) -> bool:
        """Whether any of a ship's prey is within two zones, or could be for all that is known."""
        prey, steps = MISSIONS[ship.kind][1], self.board.sailing
        near = (steps[each.at].get(zone, 9) <= 2 for each in self.hostile if each.kind == prey)
        return self.desk.house.fog != "open" or any(near)

    def _send(self, ship: Ship, to: str) -> None:
        armed = ship.kind in MISSIONS and self.enemies and to in self.board.zones and self._may_meet(ship, to)
        mission = self._mission(ship, to) if armed else {}
        if mission:
            draft: Draft = {"order": "sail", "ship": ship.tag, "to": to}
            if self.sheet.offer(draft | mission):
                return
        if to != ship.at:
            self._voyages.setdefault((ship.at, to), []).append(ship.tag)

    def _sail_in_company(self) -> None:
        """Ships with no mission that make the same voyage share a line."""
        for (_, to), (leader, *others) in self._voyages.items():
            draft: Draft = {"order": "sail", "ship": leader, "to": to}
            if not (others and self.sheet.offer(draft | {"with": others})):
                for tag in (leader, *others):
                    self.sheet.offer(draft | {"ship": tag})
