"""Paper for the table."""

from collections.abc import Iterator

from flagplot import display
from flagplot import kernel as k
from flagplot.display import Value
from flagplot.systems.close_action.club import Club
from flagplot.systems.close_action.pages import panels
from flagplot.systems.close_action.pages.chart import chart_of
from flagplot.systems.close_action.state import Ship
from flagplot.systems.close_action.view import View


def printouts_of(club: Club, view: View) -> Iterator[display.Printout]:
    fleets = list(view.fleets.values())
    # A captain's paper has the captain's own ships, so that each can be handed one.
    ships = {f.name: [s for s in f.afloat if not view.side or s.captain == view.seat] for f in fleets}
    sheets = [
        display.Cards(f"The {name}", [_sheet(club, view, ship) for ship in own], wide=True)
        for name, own in ships.items()
        if own
    ]
    if sheets:
        yield display.Printout("Ship sheets", sheets)
    if view.phase == "battle":
        yield display.Printout("The set-up", [chart_of(club.diagram, view), panels.stations(view)])
        if view.seat == k.UMPIRE or (view.side and club.rulings.reports == "admirals"):
            yield display.Printout("Blank battle report", [_blank_report(view)])
    if books := [grid for fleet in fleets for grid in panels.statements(view, fleet)]:
        yield display.Printout("Points statement", [*books, *([panels.battles(view)] if view.fought else [])])


def _sheet(club: Club, view: View, ship: Ship) -> display.Card:
    lines: list[tuple[str, Value]] = [
        ("Captain", panels.captain_of(view, ship)),
        ("Class", f"{ship.row.nation} {ship.row.class_}"),
        ("Grade", ship.grade),
        ("Value", club.value(ship)),
        *panels.boxes_of(ship).items(),
    ]
    carried = f"She carries {ship.damage} in damage." if ship.damage else "She is undamaged."
    return display.Card(ship.name, lines, f"{carried} Report only the boxes that you strike out.")


def _blank_report(view: View) -> display.Grid:
    known = {ship.id: ship.label for fleet in view.fleets.values() for ship in fleet.ships}
    rows = [[known.get(s.id, s.label), "", "", "", ""] for side in view.sides for s in view.sighted[side]]
    columns = ["Ship", "Afloat, sunk or captured", "Hull lost", "Rigging lost", "Crew lost"]
    return display.Grid(f"Battle {view.battle}", columns, rows, "The field was held by:")
