"""A table of ships, with the club's own columns (DB3)."""

from collections.abc import Callable, Sequence

from flagplot.display import Grid
from flagplot.systems.double_blind.state import Ship

# A column is left out if it is blank for every ship.
_COLUMNS: dict[str, Callable[[Ship], str]] = {
    "Ship": lambda ship: ship.name,
    "Type": lambda ship: ship.type,
    "Knots": lambda ship: f"{ship.top_speed:g}" if ship.cruising_speed else "",
    "Damage": lambda ship: f"{ship.damage}%" if ship.damage else "",
    "Fuel": lambda ship: f"{ship.fuel / ship.endurance:.0%}" if ship.endurance else "",
    "Size": lambda ship: f"{ship.size:,.10g}" if ship.cruising_speed else "",
    "Cruises": lambda ship: f"{ship.cruising_speed:g}" if ship.endurance else "",
    "Radar": lambda ship: f"{ship.radar_range:g} miles" if ship.radar_range else "",
    "Search aircraft": lambda ship: str(ship.search_aircraft or ""),
    "Strike aircraft": lambda ship: str(ship.strike_aircraft or ""),
    "Air range": lambda ship: str(ship.air_range or ""),
    "Minefields": lambda ship: str(ship.minefields or ""),
    "Fuel cargo": lambda ship: f"{ship.cargo:,.0f}" if ship.cargo else "",
    "Points": lambda ship: str(ship.points or ""),
}


def ships_grid(title: str, ships: Sequence[Ship], *, forces: bool = False, folded: bool = False) -> Grid:
    shown = {name: cell for name, cell in _COLUMNS.items() if any(map(cell, ships))}
    further = list(dict.fromkeys(name for ship in ships for name in ship.details))
    rows = [
        [*(cell(ship) for cell in shown.values()), *(ship.details.get(name, "") for name in further)]
        for ship in ships
    ]
    return Grid(title, [*shown, *further], rows, folded=folded, forces=forces)
