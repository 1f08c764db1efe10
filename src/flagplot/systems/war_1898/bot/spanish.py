"""The Spanish admiral: he strikes where the enemy is seen to be weak, or keeps a fleet in being."""

from collections.abc import Iterator
from typing import NamedTuple

from flagplot.systems.war_1898.bot.staff import ERRAND, Staff
from flagplot.systems.war_1898.play.coal import colliers_in
from flagplot.systems.war_1898.play.company import part_of
from flagplot.systems.war_1898.play.defences import batteries_against, has_fallen, shelters
from flagplot.systems.war_1898.play.resolver import line_of, strength
from flagplot.systems.war_1898.play.score import prize_for, prize_points
from flagplot.systems.war_1898.play.tasks import guns_to_bombard, hexes_left
from flagplot.systems.war_1898.scenario import SPAIN, TRANSPORT, US
from flagplot.systems.war_1898.state import Fleet, Ship

# The chance that a town which nobody has looked into is unguarded: in a theatre, and far from the war.
_UNSEEN, _UNSEEN_AND_FAR = 0.4, 0.5
# The points that he counts a shore gun as costing, and an attack on a blockade as worth.
_A_BATTERY_GUN, _A_BLOCKADE_BROKEN = 0.6, 6
# The boxes of coal that a raider must hold.
_RAIDER_COAL = 8


class Venture(NamedTuple):
    """Something that a fleet might do, and its worth in points."""

    worth: float
    at: str
    task: str


class Spanish(Staff):
    def give_orders(self) -> None:
        self.housekeeping(["contact", "release", "coal", *([] if self.record.closed else ["neutrals"])], 5)
        self.rescue()
        if any(news.rule == "SA13" for news in self.own.news):
            self.recall()
        self._scout()
        for key in sorted(self.free, key=lambda each: -self.strength(self.free[each])):
            self._send_raiders(key)
            if (fleet := self.free.get(key)) and not (self._carries_on(fleet) or self._employ(fleet)):
                self.go_home(fleet)

    def _carries_on(self, fleet: Fleet) -> bool:
        """A fleet keeps to its voyage or its work until a stronger enemy is reported there."""
        busy = bool(fleet.route or fleet.voyage) or fleet.task in ("bombard", "raid")
        # A raider's one point is worth risking for the merchants, so it trusts to its speed.
        bold = fleet.task == "raid" or self.enemy.danger(fleet.post, 2) <= self.strength(fleet)
        return busy and bold and self.keep(fleet)

    def _scout(self) -> None:
        """Keep one small ship looking into the harbour that guards the richest towns."""
        world = self.world
        prizes = sorted(world.scenario.prizes, key=lambda prize: -prize.points)[:1]
        for town in [town for each in prizes for town in each.places if shelters(world, self.record, town)]:
            scouts = [
                fleet for fleet in self.free.values() if fleet.post == town and fleet.task == "blockade"
            ]
            seen = any(
                each.at == town and each.heavy and each.age < 3 * ERRAND for each in self.enemy.contacts
            )
            if seen or not hexes_left(world, self.record, SPAIN, town):
                continue
            if any(map(self.keep, scouts)):
                continue
            for fleet in [each for each in self.within(town) if not self.heavy(each) and each.task != "raid"][
                :1
            ]:
                ship = max(world.armed(fleet.ships), key=lambda each: (world.of(each).speed, each.coal))
                self.detach(fleet, [ship], town, "blockade", "evade")

    def _send_raiders(self, key: str) -> None:
        """Send raiders off one by one to the sea lanes."""
        ships = [each for each in self.free[key].ships if self._can_raid(each)]
        for ship in sorted(ships, key=lambda each: -each.coal):
            fleet = self.free.get(key)
            if fleet is None or (len(fleet.ships) == 1 and fleet.task == "raid"):
                return
            lone = part_of(fleet, [ship.key], fleet.name) if fleet.ships[1:] else fleet
            if not any(self.detach(fleet, [ship], lane, "raid", "evade") for lane in self.lanes(lone)):
                return

    def _can_raid(self, ship: Ship) -> bool:
        """Fast ships with one gun and deep bunkers."""
        data = self.world.of(ship)
        return data.guns == 1 and data.speed > 2 and data.coal >= _RAIDER_COAL

    def _employ(self, fleet: Fleet) -> bool:
        """Take the venture that pays best for its distance, with some caprice so as not to be foreseen."""
        if self._shut_in(fleet):
            return self.send(fleet, fleet.at)
        ventures = [*self._attacks(fleet), *self._bombardments(fleet), *self._ambushes(fleet)]
        if self.guns(fleet) > 1:
            ventures += self._ports(fleet)

        def appeal(venture: Venture) -> float:
            return venture.worth * self.rng.uniform(0.6, 1.4) / (self.distance(fleet, venture.at) + ERRAND)

        best = sorted((each for each in ventures if each.worth > 0), key=appeal, reverse=True)[:4]
        return any(self.send(fleet, each.at, each.task) for each in best)

    def _shut_in(self, fleet: Fleet) -> bool:
        """A fleet stays behind the batteries while the enemy outside can beat it at sea but not in port."""
        if not fleet.harbour or has_fallen(self.world, self.record, fleet.at):
            return False
        ashore = batteries_against(self.world, self.record, US, fleet.at)
        outside = self.enemy.danger(fleet.at, 0)
        return (
            self.strength(fleet)
            < outside
            < self.doctrine.margin * strength(line_of(self.world, fleet.ships), ashore)
        )

    def _attacks(self, fleet: Fleet) -> Iterator[Venture]:
        """Weaker forces that should still be there: blockaders, raiders, and troops landing."""
        own = self.strength(fleet)
        for contact in self.enemy.contacts:
            turns, doing = self.distance(fleet, contact.at), contact.seen.doing
            stays = {"blockade": ERRAND, "raid": ERRAND // 2}.get(doing, 6)
            if (
                turns + 4 * contact.age <= stays
                and not (contact.seen.harbour and shelters(self.world, self.record, contact.at))
                and self.doctrine.margin * self.enemy.danger(contact.at) + 4 < own
            ):
                points = sum(hull.whole for hull in contact.line) + 4 * contact.seen.ships.get(TRANSPORT, 0)
                yield Venture(
                    points / 2 + (_A_BLOCKADE_BROKEN if doing == "blockade" else 1), contact.at, "patrol"
                )

    def _bombardments(self, fleet: Fleet) -> Iterator[Venture]:
        world, record, guns = self.world, self.record, self.guns(fleet)
        for station in world.shores[SPAIN] if self.heavy(fleet) else ():
            place, hexes = world.stations[station], hexes_left(world, record, SPAIN, station)
            if not hexes or guns < guns_to_bombard(world, record, SPAIN, station) + place.batteries:
                continue
            if self.distance(fleet, station) > ERRAND or self.doctrine.margin * self.enemy.danger(
                station
            ) > self.strength(fleet):
                continue
            points = hexes * world.scenario.points.coast_hex
            if prize := prize_for(world, SPAIN, station):
                both = world.rulings.bombard == "both"
                points = prize.points // 2 if both else prize_points(world, record, prize, station)
            looked = not self.enemy.watched.isdisjoint(prize.places if prize else [station])
            chance = 1 if looked else _UNSEEN if place.theatre else _UNSEEN_AND_FAR
            yield Venture(
                points * chance * self.doctrine.towns - _A_BATTERY_GUN * place.batteries, station, "bombard"
            )

    def _ports(self, fleet: Fleet) -> Iterator[Venture]:
        """Ports to lie in, where the fleet would spoil a blockade and could come out at a landing."""
        world, landed = self.world, self.record.landed
        reach = (
            self.turns_left * 2 // 3 if colliers_in(fleet.ships) or not self._threatened(fleet) else ERRAND
        )
        for target in world.scenario.targets:
            ashore = sum([landed[beach] for beach in target.beaches if beach in landed]) if landed else 0
            if ashore >= sum([each.transports for each in target.convoys]):
                continue
            for port, points in target.beaches.items():
                if (
                    points > 1
                    and (turns := self.distance(fleet, port)) <= reach
                    and (port == fleet.at or self.enemy.danger(port) < self.strength(fleet))
                    and not has_fallen(world, self.record, port)
                ):
                    outside = self.doctrine.lies_outside and not shelters(world, self.record, port)
                    worth = (3 if ashore else 6) * self._allowance(fleet, turns)
                    yield Venture(worth, port, "patrol" if outside and self.heavy(fleet) else "guard")

    def _ambushes(self, fleet: Fleet) -> Iterator[Venture]:
        """Once the great invasion is over, the last open water on the way of each lesser convoy."""
        world, landed = self.world, self.record.landed
        if not (self.doctrine.ambush and landed and self.heavy(fleet)):
            return
        for target in world.scenario.targets[1:]:
            beach = max(target.beaches, key=target.beaches.__getitem__, default=target.base)
            path = world.sea.path(target.base, beach)
            coming = landed.get(beach, 0) < sum(each.transports for each in target.convoys)
            for at in path[0][-2:-1] if path and coming and path[1] <= ERRAND else ():
                safe = self.doctrine.margin * self.enemy.danger(at) < self.strength(fleet)
                if safe and self.distance(fleet, at) <= ERRAND:
                    yield Venture(self.doctrine.ambush, at, "patrol")

    def _allowance(self, fleet: Fleet, turns: int) -> float:
        """Across an ocean, a month more or less matters little."""
        if turns <= 2 * ERRAND or not colliers_in(fleet.ships):
            return 1
        return (turns + ERRAND) / (3 * ERRAND) * (self.doctrine.far_ports if turns > 5 * ERRAND else 1)

    def _threatened(self, fleet: Fleet) -> bool:
        """Whether the fleet is already in a theatre that troops are to invade."""
        beaches = [
            at for each in self.world.scenario.targets for at, points in each.beaches.items() if points > 1
        ]
        return bool(self.nearest(fleet, beaches, ERRAND))
