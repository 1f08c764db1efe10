"""CA14: repairs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from flagplot import display
from flagplot import kernel as k
from flagplot.systems.close_action.club import Club, Night
from flagplot.systems.close_action.refit.step import Step, lines_of
from flagplot.systems.close_action.state import Damage, Fleet, Ship, State
from flagplot.systems.close_action.view import View

FREE_FOR_EACH_PLAYER = 8
RIGGING_TO_A_HULL_BOX = 6
PLANS = {
    "free": "The free repairs, most valuable ships first",
    "all": "Everything",
    "listed": "Ship by ship",
}

Work = dict[str, Damage]


class Bill(NamedTuple):
    hull: int
    rigging: int
    free: int
    price: int

    @property
    def boxes(self) -> int:
        """CA14: the work in hull boxes, with one rounding for all the ships' rigging."""
        return self.hull + ceil(self.rigging / RIGGING_TO_A_HULL_BOX)

    @property
    def cost(self) -> int:
        """CA14: each box beyond the free ones is paid for."""
        return max(0, self.boxes - self.free) * self.price

    def __str__(self) -> str:
        rounded = " rounded up" if self.rigging % RIGGING_TO_A_HULL_BOX else ""
        rigging = f" + {self.rigging} rigging ÷ {RIGGING_TO_A_HULL_BOX}{rounded} = {self.boxes}"
        work = f"{self.hull} hull{rigging if self.rigging else ''}"
        if self.boxes <= self.free:
            return f"{work}, within the {self.free} free"
        return f"{work}; ({self.boxes} − {self.free} free) × {self.price}"


def free_boxes(club: Club) -> int:
    """CA14: the same for both fleets, from the longer list of players at the start."""
    return FREE_FOR_EACH_PLAYER * club.scenario.larger_fleet


def bill_for(club: Club, work: Iterable[Damage]) -> Bill:
    jobs = list(work)
    hull, rigging = sum(job.hull for job in jobs), sum(job.rigging for job in jobs)
    return Bill(hull, rigging, free_boxes(club), club.house.repair_price)


def damaged(fleet: Fleet) -> dict[str, Ship]:
    return {ship.id: ship for ship in fleet.afloat if ship.damage.hull or ship.damage.rigging}


def work_within(club: Club, fleet: Fleet, boxes: int) -> Work:
    """The most that so many hull boxes will mend: rigging first, as it is cheap, and the best ships first."""
    ships = sorted(damaged(fleet).values(), key=club.value, reverse=True)
    rigging = min(boxes * RIGGING_TO_A_HULL_BOX, sum(ship.damage.rigging for ship in ships))
    hull, work = boxes - ceil(rigging / RIGGING_TO_A_HULL_BOX), {}
    for ship in ships:
        job = work[ship.id] = Damage(min(hull, ship.damage.hull), min(rigging, ship.damage.rigging))
        hull, rigging = hull - job.hull, rigging - job.rigging
    return work


class Repairs(Step):
    kind, title, rule = "repairs", "Repair the fleet", "CA14"

    def deciders(self, state: State, fleet: Fleet) -> list[str]:
        """CA14: where the free repairs mend everything, there is nothing to decide."""
        bill = bill_for(self.club, (ship.damage for ship in fleet.afloat))
        return [state.admiral(fleet.side).id] if bill.boxes > bill.free else []

    def advice(self, fleet: Fleet, seat: str) -> str:
        bill = bill_for(self.club, (ship.damage for ship in fleet.afloat))
        return (
            f"{bill.free} hull boxes are free, and six of rigging count as one. Each box more costs "
            f"{k.counted(bill.price, 'point')}. Mending all would cost {bill.cost} of your {fleet.total}."
        )

    def form(self, view: View, ask: k.Ask) -> Work:
        """CA14: repairs that the free boxes and the fleet's total will pay for."""
        fleet, ships = view.fleet, damaged(view.fleet)
        plan = ask.pick("repair", "Repairs", PLANS, default="free", rule="CA14")
        if plan == "free":
            work = work_within(self.club, fleet, free_boxes(self.club))
        elif plan == "all":
            work = {key: Damage(ship.damage.hull, ship.damage.rigging) for key, ship in ships.items()}
        else:
            labels = {key: ship.label for key, ship in ships.items()}
            work = ask.rows(
                "ships", "Boxes to mend", labels, lambda key, row: _ask(ships[key], row), rule="CA14"
            )
        bill = bill_for(self.club, work.values())
        ask.show(lambda: _estimate(ships, work, bill))
        if bill.cost > fleet.total:
            raise k.Refusal(f"That costs {bill.cost} ({bill}), and the total is only {fleet.total}.", "CA14")
        return work

    def resolve(self, night: Night, fleet: Fleet, orders: Mapping[str, Sequence[Work]]) -> None:
        """CA14: what is beyond the free repairs is bought from the total."""
        [work] = lines_of(orders) or [work_within(self.club, fleet, free_boxes(self.club))]
        for ship in fleet.ships:
            if job := work.get(ship.id):
                ship.damage = ship.damage.less(job)
                night.tell(fleet.side, f"{ship.name} mends {job}.", "CA14", about=(ship.captain,))
        bill = bill_for(self.club, work.values())
        if bill.boxes:
            night.state.book(fleet.side, "Repairs", str(bill), -bill.cost, "CA14")
            boxes = f"{k.counted(bill.boxes, 'box')}, and {bill.free} are free"
            text = f"The repairs cost {k.counted(bill.cost, 'point')}. They come to {boxes}."
            night.tell(fleet.side, text, "CA14", priority=1)


def _ask(ship: Ship, ask: k.Ask) -> Damage:
    return Damage(
        ask.number("hull", "Hull", 0, ship.damage.hull, default=0, rule="CA14"),
        ask.number("rigging", "Rigging", 0, ship.damage.rigging, default=0, rule="CA14"),
    )


def _estimate(ships: Mapping[str, Ship], work: Work, bill: Bill) -> Iterator[str | display.Panel]:
    yield f"This costs {k.counted(bill.cost, 'point')}: {bill}."
    after = {key: ship.damage.less(work[key]) for key, ship in ships.items()}
    rows: list[list[str | int]] = [
        [ships[key].name, left.hull, left.rigging] for key, left in after.items() if left.hull or left.rigging
    ]
    if rows and bill.boxes < bill.free:
        yield display.Notice(f"This leaves {bill.free - bill.boxes} of the free boxes unused.", "CA14")
    if rows:
        yield display.Grid("Damage that would remain", ["Ship", "Hull", "Rigging"], rows)
