"""What a seat's page shows."""

from collections.abc import Iterator

from flagplot import display
from flagplot.display import Boxes, Cell, Grid, Value
from flagplot.kernel import counted
from flagplot.systems.close_action.club import Club
from flagplot.systems.close_action.pages.chart import chart_of, on_the_water, sailing
from flagplot.systems.close_action.pages.guide import aim_of, guides
from flagplot.systems.close_action.refit.morale import Morale
from flagplot.systems.close_action.refit.new_ships import limit_of
from flagplot.systems.close_action.refit.sequence import STEPS
from flagplot.systems.close_action.reporting import notices
from flagplot.systems.close_action.setting_up import sides_due
from flagplot.systems.close_action.state import Account, Fleet, Ship, wins_of
from flagplot.systems.close_action.view import View
from flagplot.systems.close_action.words import people


def panels_of(club: Club, view: View) -> Iterator[display.Panel]:
    yield aim_of(club, view)
    yield from guides(club, view)
    yield from notices(club, view)
    for fleet in view.fleets.values():
        if fleet.morale and fleet.step == Morale.kind:
            points = counted(fleet.morale, "morale point")
            text = f"The {fleet.name} has {points}. Its admiral must spend them now, or they lapse."
            yield display.Notice(text, "CA11")
        if view.phase == "refit" and fleet.step and not fleet.afloat:
            yield display.Notice(
                f"The {fleet.name} has no ship. Unless someone buys one, it forfeits.", "CA17"
            )
    yield _standing(club, view)
    if view.phase in ("set-up", "battle"):
        yield chart_of(club.diagram, view)
    elif view.phase in ("refit", "over") and view.fought:
        yield battles(view)
    for side in sorted(view.sides, key=lambda side: side != view.side):
        if side in view.fleets and view.fleets[side].ships:
            yield _fleet(club, view, view.fleets[side])
        elif view.sighted[side]:
            yield _as_seen(view, side)
    if view.phase in ("set-up", "battle") and (table := stations(view)).rows:
        yield table
    if view.fought and view.phase not in ("refit", "over"):
        yield battles(view)
    for fleet in view.fleets.values():
        yield from statements(view, fleet)
    yield players(club, view)
    for side in [view.side] if view.side else view.sides:
        yield ship_chart(club, side, folded=view.phase != "purchase")


def _side(view: View, side: str) -> Value:
    return Cell(view.sides[side], side) if side else "Nobody"


def _now(view: View) -> str:
    if view.phase == "set-up":
        return f"The {' and the '.join(people(view.sides[side])[4:] for side in sides_due(view))} set up"
    return {
        "purchase": "Buying ships",
        "bids": "Bidding for the wind gauge",
        "battle": "The battle is on the table",
        "refit": "Between battles",
        "over": "The campaign is over",
    }[view.phase]


def _standing(club: Club, view: View) -> display.Facts:
    wins, scenario = wins_of(view.fought, view.sides), club.scenario
    items: list[tuple[str, Value]] = [("Now", _now(view))]
    if view.phase == "purchase" and view.seat in club.allowances:
        items.append(("Your allowance", club.allowances[view.seat].points))
    if view.phase in ("set-up", "battle"):
        items.append(("Wind gauge", _side(view, view.gauge)))
    needed = "" if view.phase == "over" else f" of {scenario.wins_needed} needed"
    items += [(f"{name} wins", f"{wins[side]}{needed}") for side, name in view.sides.items()]
    titles = {step.kind: step.title for step in STEPS}
    for side, fleet in view.fleets.items():
        if view.phase != "purchase":
            items.append((f"{view.sides[side]} total", fleet.total))
        if view.phase == "refit":
            items.append((f"{view.sides[side]} task", titles.get(fleet.step, "Ready for the next battle")))
    return display.Facts("The campaign", items)


def captain_of(view: View, ship: Ship) -> str:
    names = view.names
    return names[ship.captain] + (f", lent by {names[ship.owner]}" if ship.captain != ship.owner else "")


def boxes_of(ship: Ship) -> dict[str, Boxes]:
    return {
        "Hull": Boxes(ship.row.hull, ship.damage.hull),
        "Rigging": Boxes(ship.row.rigging, ship.damage.rigging),
        "Crew": Boxes(ship.row.crew, ship.damage.crew),
    }


def _fleet(club: Club, view: View, fleet: Fleet) -> Grid:
    rows: list[list[Value]] = []
    # Left out where it says nothing, so that the table fits a phone.
    allied = len({row.nation for row in club.chart.for_sale[fleet.side].values()}) > 1
    for ship in fleet.ships:
        rating = f"{ship.row.nation} {ship.rating}" if allied else ship.rating
        name = Cell(ship.name, fleet.side, strong=ship.captain == view.seat)
        state: list[Value] = (
            [*boxes_of(ship).values()] if ship.fate == "afloat" else [ship.fate.title(), "", ""]
        )
        rows.append([name, rating, captain_of(view, ship), club.value(ship), *state])
    note = f"{counted(len(fleet.afloat), 'ship')} afloat, worth {sum(map(club.value, fleet.afloat))}."
    for owner, paid in fleet.unreplaced.items() if view.phase != "over" else ():
        note += f" {view.names[owner]} may still buy for up to {limit_of(paid)} (CA16.3)."
    return Grid(
        f"The {fleet.name}",
        ["Ship", "Class", "Captain", "Value", "Hull", "Rigging", "Crew"],
        rows,
        note,
        forces=True,
    )


def _as_seen(view: View, side: str) -> Grid:
    rows: list[list[Value]] = [
        [Cell(ship.name, side), f"{ship.nation} {ship.class_}", ship.fate.title()]
        for ship in view.sighted[side]
    ]
    when = "in sight" if view.phase == "battle" else f"as last seen, in battle {len(view.fought)}"
    note = "Its grades, damage and total are its own secret until the campaign ends."
    return Grid(f"The {view.sides[side]} fleet, {when}", ["Ship", "Class", "Fate"], rows, note, forces=True)


def stations(view: View) -> Grid:
    """The diagram in words, for laying the models out."""
    rows: list[list[Value]] = [
        [
            Cell(ship.name if ship else "Size unknown", side),
            Cell(at.at, place=at.at),
            sailing(at).capitalize(),
        ]
        for side, ship, at in on_the_water(view)
    ]
    return Grid("Stations", ["Ship", "Hex", "Sailing"], rows, "The wind blows from the top of the diagram.")


def battles(view: View) -> Grid:
    rows: list[list[Value]] = [
        [
            number,
            _side(view, each.gauge),
            _side(view, each.held),
            *(each.scores[side] for side in view.sides),
            _side(view, each.winner),
        ]
        for number, each in enumerate(view.fought, 1)
    ]
    scores = [f"{name} score" for name in view.sides.values()]
    return Grid(
        "The battles", ["Battle", "Wind gauge", "Held the field", *scores, "Winner"], rows, forces=True
    )


def statements(view: View, fleet: Fleet) -> Iterator[Grid]:
    accounts: dict[Account, tuple[str, str]] = {"total": ("points", "Total"), "morale": ("morale", "Left")}
    for account, (title, balance) in accounts.items():
        rows: list[list[Value]] = []
        running = 0
        for entry in fleet.statement:
            if entry.account == account:
                running += entry.points
                change = f"{entry.points:+}".replace("-", "−") if entry.points else "0"
                rows.append([entry.date, entry.what, entry.arithmetic, change, running, entry.rule])
        if rows:
            columns = ["When", "What", "Arithmetic", "Points", balance, "Rule"]
            yield Grid(f"{view.sides[fleet.side]} {title} statement", columns, rows)


def players(club: Club, view: View) -> Grid:
    rows: list[list[Value]] = []
    for player in sorted(view.players, key=lambda player: list(view.sides).index(player.side)):
        allowance = club.allowances.get(player.id)
        points = (
            f"{allowance} = {allowance.points}" if allowance and allowance.bonus else str(allowance or "None")
        )
        rows.append([Cell(player.name, player.side), view.sides[player.side], player.role, points])
    return Grid(
        "The players", ["Player", "Fleet", "Post", "Allowance"], rows, folded=view.phase != "purchase"
    )


def ship_chart(club: Club, side: str, folded: bool = False) -> Grid:
    rows: list[list[Value]] = [
        [row.label, row.price, row.hull, row.rigging, row.crew] for row in club.chart.for_sale[side].values()
    ]
    columns = ["Ship", "Price", "Hull", "Rigging", "Crew"]
    note = "A class is a number of guns, with a letter where there are several builds. "
    note += "Crews' grades run from A2, the best, to E5. A better crew costs more, and scores more if lost."
    if club.chart.is_sample:
        note += " This is the house sample, and mostly invented (CA5)."
    return Grid(f"The {club.sides[side]} ship chart", columns, rows, note, folded, forces=not folded)
