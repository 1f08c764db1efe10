"""The American admiral's convoys: where each lands, and what escorts it."""

from flagplot.systems.war_1898.bot.staff import ERRAND, Staff
from flagplot.systems.war_1898.play.convoys import convoy_barrier
from flagplot.systems.war_1898.play.defences import batteries_against
from flagplot.systems.war_1898.play.resolver import strength
from flagplot.systems.war_1898.play.tasks import troops_for
from flagplot.systems.war_1898.scenario import US
from flagplot.systems.war_1898.state import Fleet

# A convoy of so many transports gets an escort of so many guns, whatever is known of the enemy.
_GREAT_CONVOY, _GREAT_ESCORT = 6, 28
# With fewer turns to spare than this, a beach that scores nothing is better than none.
_LAST_CHANCE = 90


def troops_of(fleet: Fleet) -> str:
    """The target of a fleet's transports, if it has any."""
    for ship in fleet.ships:
        if ship.target:
            return ship.target
    return ""


class Landings:
    """`looking` says whether a convoy will soon be off a beach, and want orders."""

    def __init__(self, staff: Staff) -> None:
        self.staff, self.world = staff, staff.world
        self.looking = any(
            fleet.voyage and troops_of(fleet) and fleet.voyage.earliest <= staff.view.turn + ERRAND
            for key, fleet in staff.own.fleets.items()
            if key not in staff.free
        )

    def sail(self, convoy: Fleet) -> None:
        """Keep to a beach while it is safe. Otherwise choose one afresh, or wait in port."""
        staff = self.staff
        coming = [fleet for fleet in staff.own.fleets.values() if fleet.ward == convoy.id]
        bound = convoy.task in ("land", "wait") and troops_for(self.world, convoy.ships, convoy.post)
        if bound and self._safe(convoy.post, convoy, *coming) and self._make_for(convoy, convoy.post):
            return
        for beach in self._beaches(convoy):
            escort = coming or self._escort(convoy, beach)
            if self._safe(beach, convoy, *escort) and self._make_for(convoy, beach):
                for fleet in [] if coming else escort:
                    staff.sheet.offer({"order": "escort", "fleet": fleet.id, "with": convoy.id})
                    staff.keep(fleet)
                return
        if not staff.go_home(convoy):
            staff.keep(convoy)

    def _make_for(self, convoy: Fleet, beach: str) -> bool:
        """Ships in port come out only at a landing, so a convoy first looks at an unwatched beach."""
        staff = self.staff
        known = beach in staff.enemy.watched and staff.distance(convoy, beach) <= ERRAND
        self.looking |= not known and staff.distance(convoy, beach) <= ERRAND
        return staff.send(convoy, beach, "land" if known else "wait")

    def _safe(self, beach: str, *fleets: Fleet) -> bool:
        enemy, ashore = (
            self.staff.enemy.near(beach),
            batteries_against(self.world, self.staff.record, US, beach),
        )
        return strength(enemy, ashore) <= self.staff.strength(*fleets)

    def _beaches(self, convoy: Fleet) -> list[str]:
        """The best first: those that score, far from the enemy's battle fleets, weakly defended and near."""
        staff, beaches = self.staff, self.world.targets[troops_of(convoy)].beaches
        desperate = staff.record.landed.keys().isdisjoint(beaches)

        def cost(beach: str) -> float:
            ashore = batteries_against(self.world, staff.record, US, beach)
            threat = 20 if any(each.guns for each in staff.enemy.near(beach, 12)) else 0
            return (staff.distance(convoy, beach) + 3 * ashore + threat) * staff.rng.uniform(0.6, 1.4)

        worth_it = [
            beach
            for beach, points in beaches.items()
            if points or (desperate and staff.turns_left - staff.distance(convoy, beach) < _LAST_CHANCE)
        ]
        return sorted(worth_it, key=lambda beach: (-beaches[beach], cost(beach)))

    def _escort(self, convoy: Fleet, beach: str) -> list[Fleet]:
        """The nearest light force that would do, or else the battle fleets that it takes."""
        staff = self.staff
        great = len(troops_for(self.world, convoy.ships, beach)) >= _GREAT_CONVOY
        enough = staff.guns(convoy) >= _GREAT_ESCORT if great else bool(staff.guns(convoy))
        if (enough and self._safe(beach, convoy)) or convoy_barrier(self.world, staff.own, convoy):
            return []
        near = [fleet for fleet in staff.within(convoy.next_station, ERRAND) if not troops_of(fleet)]
        light = [
            each
            for each in near
            if not staff.heavy(each) and each.task != "blockade" and staff.guns(each) > 2
        ]
        if not great and (fit := [fleet for fleet in light if self._safe(beach, convoy, fleet)]):
            return fit[:1]
        escort: list[Fleet] = []
        for fleet in filter(staff.heavy, near):
            wanted = _GREAT_ESCORT if great else 1
            if staff.guns(convoy, *escort) < wanted or not self._safe(beach, convoy, *escort):
                escort.append(fleet)
        return escort
