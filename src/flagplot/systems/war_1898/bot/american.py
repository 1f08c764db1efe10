"""The American admiral: he guards Florida, hunts down the fleets that he sights, blockades and lands."""

from flagplot.systems.war_1898.bot.intelligence import Contact
from flagplot.systems.war_1898.bot.landings import Landings, troops_of
from flagplot.systems.war_1898.bot.staff import ERRAND, FAR, Staff
from flagplot.systems.war_1898.play.blockades import guns_inside, turns_to_close
from flagplot.systems.war_1898.play.coal import colliers_in, colliers_needed
from flagplot.systems.war_1898.play.company import part_of
from flagplot.systems.war_1898.play.defences import batteries_against, shelters
from flagplot.systems.war_1898.play.resolver import guns, strength
from flagplot.systems.war_1898.play.tasks import guns_to_bombard, hexes_left, merchants_left
from flagplot.systems.war_1898.scenario import COLLIER, SPAIN, US, Target
from flagplot.systems.war_1898.state import Fleet, Ship

# How much stronger than he the ships in a port may be, if he is to lie off it.
_TO_WATCH = 1.2
# Ships in port with fewer guns than this are left to the pickets.
_WORTH_ATTACKING = 3
# The turns within which one force can help another.
_CLOSE = 5
# The strength at a port that makes it no place for a picket.
_RISKY = 200
# The days for which he looks for the enemy's fleets where they began the war.
_OPENING_DAYS = 3
# The fewest turns left in which a voyage to the Spanish coast pays.
_EXPEDITION_TURNS = 170
_HOME_GUARD = ("CD", "FTB")


class American(Staff):
    def give_orders(self) -> None:
        self._cover: dict[str, list[Fleet]] = {}
        self._home = self._choose_home()
        self._menaced = {each.at for each in self.enemy.contacts if each.heavy and not each.seen.harbour}
        self._convoys = [(troops, each) for each in self.own.fleets.values() if (troops := troops_of(each))]
        urgent = self._opening() or any(
            each.id in self.free and self.heavy(each) for _, each in self._convoys
        )
        self.rescue()
        self._relieve_towns()
        self._guard_florida()
        landings = Landings(self)
        for convoy in [fleet for fleet in self.free.values() if self._convoys and troops_of(fleet)]:
            landings.sail(convoy)
        self.housekeeping(
            ["contact", "coal", "convoy", *(["arrival"] if urgent or landings.looking else [])], 9
        )
        if self.doctrine.expedition:
            self._send_expedition()
        if self.doctrine.concentrates and self._home:
            self.unite([each for each in self.within(self._home, 2 * ERRAND) if self._battleships(each)])
        for contact in sorted(self.enemy.contacts, key=lambda each: -strength(each.line)):
            worth_it = guns(contact.line) >= _WORTH_ATTACKING
            if worth_it and contact.seen.harbour and self.world.stations[contact.at].owner == SPAIN:
                self._bottle_up(contact)
        self._seek_opening_fleets()
        ports = [port for target in self.world.scenario.targets for port in self._ports_to_watch(target)]
        for port in ports:
            self._picket(port, ports)
        for fleet in list(self.free.values()):
            if self._is_picket(fleet, ports):
                self.keep(fleet)
        for key in sorted(self.free, key=lambda each: -self.strength(self.free[each])):
            fleet = self.free[key]
            if not (
                self._employ_battle_fleet(fleet, ports) if self.heavy(fleet) else self._employ_cruiser(fleet)
            ):
                self.go_home(fleet)

    def _relieve_towns(self) -> None:
        """Send all that can arrive before a bombardment ends, if it is enough to matter."""
        for contact in self.enemy.contacts:
            if contact.seen.doing == "bombard" and not contact.age:
                left = self.world.house.bombard_turns - 1
                relief = [fleet for fleet in self.within(contact.at, left) if not troops_of(fleet)]
                for fleet in relief if 2 * self.strength(*relief) > strength(contact.line) else ():
                    self.send(fleet, contact.at, "guard", "fight")

    def _choose_home(self) -> str:
        """The best defended of the richest pair of towns, while either is still to be saved."""
        prizes = sorted(self.world.scenario.prizes, key=lambda prize: -prize.points)[:1]
        towns = [town for prize in prizes for town in prize.places]
        safe = all(town in self.record.bombarded for town in towns)
        return "" if safe else max(towns, key=lambda town: self.world.stations[town].batteries)

    def _guard_florida(self) -> None:
        """Slow ships would spoil any chase, so they are the home guard, with the torpedo boats."""
        if not (home := self._home):
            return
        slow = {
            key: each for key, each in self.free.items() for ship in each.ships if ship.type in _HOME_GUARD
        }
        for fleet in self.within(home, ERRAND // 2, slow.values()):
            ships = self.world.armed(fleet.ships)
            if not troops_of(fleet) and (guard := [ship for ship in ships if self._stays_home(ship)]):
                self.detach(fleet, fleet.ships if guard == ships else guard, home, "guard", "fight")

    def _stays_home(self, ship: Ship) -> bool:
        return ship.type in _HOME_GUARD

    def _battleships(self, fleet: Fleet) -> bool:
        return any(ship.type == "B" for ship in fleet.ships)

    def _send_expedition(self) -> None:
        """A battle fleet outside the theatres sends its cruisers and colliers to the Spanish coast."""
        world = self.world
        for fleet in list(self.free.values()):
            theatre = world.stations[fleet.next_station].theatre
            if fleet.task == "bombard":
                self.keep(fleet)
            elif not theatre and self._battleships(fleet) and self.turns_left > _EXPEDITION_TURNS:
                keys = [ship.key for ship in fleet.ships if ship.type in ("AC", "GB", COLLIER)]
                party = part_of(fleet, keys, fleet.name)
                for coast in self._coasts(party, 3 * ERRAND)[:1] if keys else ():
                    self.detach(fleet, party.ships, coast, "bombard")

    def _bottle_up(self, contact: Contact) -> None:
        """Lie off a port in enough strength to beat the ships inside, and go in with enough to spare."""
        port, world = contact.at, self.world
        inside = strength(contact.line, batteries_against(world, self.record, US, port))
        force: list[Fleet] = []
        for fleet in self.within(port, ERRAND if contact.heavy else ERRAND // 3):
            if self.heavy(fleet) and self.strength(*force) < self.doctrine.to_attack * inside:
                force.append(fleet)
        if self.strength(*force) < min(inside, strength(contact.line)) / _TO_WATCH:
            return
        # Fleets must be together before they go in, or they would be beaten one by one.
        going = force if len(force) == 1 else [each for each in force if not self.distance(each, port)]
        able = world.house.attack_ports == "yes"
        attack = self.strength(*going) >= self.doctrine.to_attack * inside
        if not (able or contact.heavy) and shelters(world, self.record, port):
            return
        for fleet in force:
            self.send(fleet, port, "attack" if able and attack and fleet in going else "blockade")

    def _opening(self) -> bool:
        """Whether these are the first days, with no enemy ship yet sunk."""
        early = self.view.turn <= _OPENING_DAYS * self.world.house.turns_a_day
        return early and not any(line.side == US for line in self.record.score)

    def _seek_opening_fleets(self) -> None:
        """Look into the roadsteads where the enemy may have begun the war, before dividing for a blockade."""
        world = self.world
        if not self._opening():
            return
        starts = {at for each in world.scenario.forces if each.side == SPAIN for at in each.stations}
        for port in (port for target in world.scenario.targets for port in target.ports if port in starts):
            if not shelters(world, self.record, port) and port not in self.enemy.watched:
                task = "attack" if world.house.attack_ports == "yes" else "blockade"
                for fleet in [each for each in self.within(port, ERRAND // 4) if self.heavy(each)][:1]:
                    self.send(fleet, port, task)

    def _ports_to_watch(self, target: Target) -> list[str]:
        """Every port while the blockade is wanted, and then the beaches, until the troops have gone there."""
        if self._wanted(target) and not self._deferred(target):
            return target.ports
        if not self.doctrine.watches_beaches:
            return []
        afloat = any(troops == target.name for troops, _ in self._convoys)
        due = any(convoy.name in self.own.due for convoy in target.convoys)
        return [beach for beach, points in target.beaches.items() if points and (afloat or due)]

    def _deferred(self, target: Target) -> bool:
        """A lesser target waits while a greater one needs the same ships, but not for too long."""
        greater = [
            each
            for each in self.world.scenario.targets
            if each.base == target.base and each.unconquered > target.unconquered
        ]
        early = 3 * self.view.turn < self.world.calendar.turns
        return early and any(each.name not in self.own.clocks for each in greater)

    def _wanted(self, target: Target) -> bool:
        """Whether a blockade can still bring a convoy in time, or is needed to let one sail (SA22)."""
        world = self.world
        if target.name not in self.own.clocks:
            days = min((each.days + 4 * each.dice for each in target.convoys), default=FAR)
            voyage = world.sea.turns(target.base, target.ports[0]) or FAR
            closing = max(turns_to_close(world, self.own, port) for port in target.ports)
            return closing + days * world.house.turns_a_day + voyage < self.turns_left
        waiting = any(troops == target.name and each.at == target.base for troops, each in self._convoys)
        due = any(convoy.name in self.own.due for convoy in target.convoys)
        return world.rulings.hold_blockade == "yes" and (waiting or due)

    def _is_picket(self, fleet: Fleet, ports: list[str]) -> bool:
        if fleet.task != "blockade" or fleet.post not in ports or self.heavy(fleet):
            return False
        return fleet.post not in self._menaced

    def _picket(self, port: str, ports: list[str]) -> None:
        """Unless a port's pickets match the ships inside, send a small fleet, or a ship from a larger."""
        world = self.world
        there = [
            each for each in self.own.fleets.values() if each.post == port and self._is_picket(each, ports)
        ]
        if (
            self.guns(*there) >= max(1, guns_inside(world, self.own, port))
            or self.enemy.danger(port, 0) > _RISKY
        ):
            return
        for fleet in sorted(
            self.within(port), key=lambda each: self.heavy(each) or self._is_picket(each, ports)
        ):
            ships = sorted(world.armed(fleet.ships), key=lambda each: (world.of(each).guns, -each.coal))
            whole = len(ships) <= 3 and not (self.heavy(fleet) or self._is_picket(fleet, ports))
            small = [ship for ship in ships[:-1] if world.of(ship).guns <= 3 and not self._stays_home(ship)]
            if (
                (whole or small)
                and fleet not in there
                and self.detach(fleet, fleet.ships if whole else small[:1], port, "blockade")
            ):
                return

    def _employ_battle_fleet(self, fleet: Fleet, ports: list[str]) -> bool:
        own = self.strength(fleet)
        if fleet.task == "bombard":
            return self.keep(fleet)
        exposed = [port for port in self.nearest(fleet, ports, ERRAND) if self._exposed(port)]
        for contact in self.enemy.contacts:
            close = self.distance(fleet, contact.at) + contact.age <= (_CLOSE if exposed else ERRAND // 2)
            if contact.heavy and not contact.seen.harbour and close and strength(contact.line) < own:
                return self.send(fleet, contact.at, "blockade" if contact.at in ports else "patrol")
        for port in self._ports_to_cover(fleet, exposed)[:2]:
            if self.send(fleet, port, "blockade"):
                self._cover.setdefault(port, []).append(fleet)
                return True
        return self._attack_coast(fleet) or self._reserve(fleet) or self._employ_cruiser(fleet)

    def _ports_to_cover(self, fleet: Fleet, ports: list[str]) -> list[str]:
        """The least covered first, but only where the fleet would be a match for the enemy. Else the most."""
        if len(ports) < 2:
            return ports
        threat = self.enemy.danger(fleet.next_station, ERRAND)

        def cover(port: str) -> int:
            return self.strength(fleet, *self._cover.get(port, ()))

        def with_pickets(port: str) -> int:
            pickets = [
                each for each in self.own.fleets.values() if each.post == port and not self.heavy(each)
            ]
            return self.strength(fleet, *self._cover.get(port, ()), *pickets)

        ports = sorted(ports, key=lambda port: port != fleet.post)
        safe = [port for port in ports if _TO_WATCH * with_pickets(port) >= threat]
        return sorted(safe, key=cover) or sorted(ports, key=lambda port: -cover(port))

    def _exposed(self, port: str) -> bool:
        """Whether a picket is too far from the home guard to be safe without a battle fleet."""
        home = self._home
        return not home or (self.world.sea.turns(home, port) or FAR) > _CLOSE

    def _attack_coast(self, fleet: Fleet) -> bool:
        """Bombard a coast that is near, or cross the ocean to one once the convoys can spare him."""
        world = self.world
        shipped = colliers_in(fleet.ships) >= colliers_needed(world, fleet.ships)
        main = world.scenario.targets[0].beaches if world.scenario.targets else {}
        quiet = not any(
            each.heavy for each in self.enemy.contacts
        ) and not self.record.landed.keys().isdisjoint(main)
        far = shipped and quiet and self.turns_left > _EXPEDITION_TURNS
        return any(
            self.send(fleet, at, "bombard") for at in self._coasts(fleet, 3 * ERRAND if far else ERRAND)
        )

    def _coasts(self, fleet: Fleet, reach: int) -> list[str]:
        """The coasts that a fleet has the guns for, those with most hexes for the voyage first."""
        world, firepower = self.world, self.guns(fleet)
        worth = {
            station: hexes / (turns + 2 * hexes + 4 * world.stations[station].batteries)
            for station in self.nearest(fleet, world.shores[US], reach)
            if (hexes := hexes_left(world, self.record, US, station))
            and firepower >= guns_to_bombard(world, self.record, US, station)
            and self.enemy.danger(station) < self.strength(fleet)
            for turns in [self.distance(fleet, station)]
        }
        return sorted(worth, key=lambda at: -worth[at])[:3]

    def _reserve(self, fleet: Fleet) -> bool:
        home = self._home
        return (
            bool(home) and self.distance(fleet, home) <= ERRAND and self.send(fleet, home, "guard", "fight")
        )

    def _employ_cruiser(self, fleet: Fleet) -> bool:
        """Hunt a weaker raider that has been reported, or else raid."""
        own = self.strength(fleet)
        prey = [
            each.at
            for each in self.enemy.contacts
            if each.seen.doing in ("raid", "blockade")
            and not each.seen.harbour
            and self.enemy.danger(each.at) + 4 < own
            and ((each.at, "patrol") not in self.posts or each.at == fleet.post)
        ]
        if prey and any(self.send(fleet, at, "patrol") for at in self.nearest(fleet, prey, ERRAND // 6)[:2]):
            return True
        if fleet.task == "raid" and self.enemy.danger(fleet.post, 2) < own:
            return self.keep(fleet)
        return (
            (
                self.doctrine.expedition
                and any(self.send(fleet, at, "bombard") for at in self._coasts(fleet, ERRAND))
            )
            or any(self.send(fleet, lane, "raid") for lane in self.lanes(fleet))
            or (self.doctrine.guards_lanes and self._guard_lane(fleet))
            or self._reserve(fleet)
        )

    def _guard_lane(self, fleet: Fleet) -> bool:
        """Patrol where most of our own merchants are left, since a raider that is chased off takes none."""
        worth = {
            lane: left / (self.distance(fleet, lane) + ERRAND // 2)
            for lane in self.nearest(fleet, self.world.lanes, ERRAND)
            if (left := merchants_left(self.world, self.record, SPAIN, lane)) > 1
            and ((lane, "patrol") not in self.posts or (lane, "patrol") == (fleet.post, fleet.task))
            and self.enemy.danger(lane) <= self.strength(fleet)
        }
        return any(self.send(fleet, lane, "patrol") for lane in sorted(worth, key=lambda at: -worth[at])[:2])
