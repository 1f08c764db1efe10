"""CA13: replacing lost crew."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from flagplot import kernel as k
from flagplot.systems.close_action.club import Night
from flagplot.systems.close_action.refit.step import Step, lines_of
from flagplot.systems.close_action.ship_chart import WORST, regraded
from flagplot.systems.close_action.state import Damage, Fleet, Ship, State
from flagplot.systems.close_action.view import View


def percentage(replaced: int, original: int) -> int:
    """CA13: the boxes replaced over the original crew, rounded down.

    >>> percentage(7, 19)
    36
    """
    return 100 * replaced // original


@cache
def crew_draw(percent: int, reading: str) -> k.Draw[bool]:
    """CA13: whether the grade drops. The example has it drop at or below, and the text hold below."""
    return k.Draw(
        "Crew roll",
        k.dice(1, 100),
        lambda face: face <= percent if reading == "example" else face >= percent,
        label=lambda dropped: "drops a grade" if dropped else "holds her grade",
        worth=lambda dropped: not dropped,
    )


def drops(chance: k.Chance, replaced: int, original: int, reading: str) -> bool:
    """CA13: replacing nobody needs no roll."""
    return replaced > 0 and chance.draw(crew_draw(percentage(replaced, original), reading))


def risk(replaced: int, original: int, reading: str) -> int:
    """CA13: the chance of a drop, in a hundred."""
    return int(100 * crew_draw(percentage(replaced, original), reading).chance_of(True)) if replaced else 0


def short_handed(fleet: Fleet, seat: str) -> dict[str, Ship]:
    return {ship.id: ship for ship in fleet.afloat if ship.captain == seat and ship.damage.crew}


class Crew(Step):
    kind, title, rule = "crew", "Replace lost crew", "CA13"

    def deciders(self, state: State, fleet: Fleet) -> list[str]:
        captains = {ship.captain for ship in fleet.afloat if ship.damage.crew}
        return [player.id for player in state.players if player.id in captains]

    def advice(self, fleet: Fleet, seat: str) -> str:
        more = "more" if self.club.rulings.crew_roll == "example" else "fewer"
        return (
            f"New hands are free, but may cost a ship a grade. The {more} you take on, the greater the risk."
        )

    def form(self, view: View, ask: k.Ask) -> dict[str, int]:
        """CA13: any of the crew boxes that a captain's ships have lost."""
        ships = short_handed(view.fleet, view.seat)
        items = {key: k.Item(ship.label, ship.damage.crew) for key, ship in ships.items()}
        lost = sum(item.most for item in items.values())
        replaced = ask.amounts("replace", "Crew boxes to replace", items, lost, rule="CA13")
        ask.show(lambda: self._risks(ships, replaced))
        return replaced

    def _risks(self, ships: Mapping[str, Ship], replaced: Mapping[str, int]) -> Iterator[str]:
        for key, ship in ships.items():
            boxes = replaced.get(key, ship.damage.crew)
            lead = f"{ship.name}: replacing" if key in replaced else f"{ship.name} stays short. Replacing"
            chance = risk(boxes, ship.row.crew, self.club.rulings.crew_roll)
            danger = f"has a {chance}% chance of dropping her to {regraded(ship.grade, -1)}"
            yield f"{lead} {boxes} of {ship.row.crew} {'risks nothing' if ship.grade == WORST else danger}."

    def resolve(self, night: Night, fleet: Fleet, orders: Mapping[str, Sequence[dict[str, int]]]) -> None:
        """CA17: one roll a ship, which her captain throws. CA12: the worst grade cannot drop."""
        replaced = {key: boxes for line in lines_of(orders) for key, boxes in line.items()}
        for ship in fleet.ships:
            if not (boxes := replaced.get(ship.id)):
                continue
            ship.damage = ship.damage.less(Damage(crew=boxes))
            chance = night.table.dice(
                "New crew", ship.pennant, audience=(fleet.side,), side=fleet.side, roller=ship.captain
            )
            fate, alert = f"stays {ship.grade}", tuple[str, ...]()
            if ship.grade != WORST and drops(chance, boxes, ship.row.crew, self.club.rulings.crew_roll):
                ship.grade = regraded(ship.grade, -1)
                night.table.count("grades dropped")
                fate, alert = f"drops to {ship.grade}", (ship.captain,)
            share = f"{boxes} of {ship.row.crew} crew boxes, which is {percentage(boxes, ship.row.crew)}%"
            night.tell(
                fleet.side,
                f"{ship.name} replaces {share}, and {fate}.",
                "CA13",
                alert=alert,
                priority=2 if alert else 0,
                about=(ship.captain, night.state.admiral(fleet.side).id),
            )
