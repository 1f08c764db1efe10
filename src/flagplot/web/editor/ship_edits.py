"""Changes to the whole table of ships: taking in a sheet, its sides and its columns."""

from flagplot.files.text import clean
from flagplot.kernel import counted, slug
from flagplot.web.editor.bases import start_at_bases
from flagplot.web.editor.document import NEW_SIDES, Document, OutOfDate, Row
from flagplot.web.editor.edits import add_row, set_value, sync_forces
from flagplot.web.editor.ship_sheets import LABELS, cell_value


def _fleet(side: str | None) -> str:
    return f"{side[:50]} Fleet" if side else "Fleet"


def take_ships(document: Document, ships: list[Row], replace: bool) -> list[str]:
    """Add a sheet's ships, sides and forces. A ship that is listed again is brought up to date."""
    notes, rows = [], document.rows("ships")
    if replace:
        rows.clear()
    notes += _take_sides(document, [ship["side"] for ship in ships if slug(ship.get("side", ""))])
    sides = {slug(name): name for name in document.names("sides")}
    grouped = any("force" in ship for ship in ships)
    earlier = {(slug(row.get("side", "")), slug(row["name"])): row for row in rows}
    sideless = {("", name): row for (_, name), row in earlier.items()}
    updated = 0
    for ship in ships:
        if known := sides.get(slug(ship.get("side", ""))):
            ship["side"] = known
        key = slug(ship.get("side", "")), slug(ship["name"])
        if old := earlier.pop(key, None) or sideless.pop(key, None):
            old |= ship | {"details": old.get("details", {}) | ship["details"]}
            updated += 1
        else:
            rows.append(ship if grouped else ship | {"force": _fleet(known)})
    if not grouped and updated < len(ships):
        notes.append("It names no forces, so each side's ships sail as one. To part them, change Force.")
    sync_forces(document)
    start_at_bases(document)
    again = f", of which {updated} had been listed already" if updated else ""
    return [f"Read {counted(len(ships), 'ship')}{again}.", *notes]


def _take_sides(document: Document, names: list[str]) -> list[str]:
    """A side that the sheet names takes the place of a Blue or a Red that has no ships or commanders."""
    notes, keys = [], set(map(slug, names))
    for name in dict.fromkeys(names):
        sides = document.rows("sides")
        if document.named("sides", name):
            continue
        idle = [
            side
            for side in sides
            if slug(side["name"]) not in keys and not any(document.of_side("ships", side["name"]))
        ]
        if unnamed := [side for side in idle if side["name"] in NEW_SIDES and not side.get("commanders")]:
            notes.append(f"{unnamed[0]['name']} is now {name}.")
            set_value(document, ("sides", sides.index(unnamed[0]), "name"), name)
        elif not idle and len(sides) < len(NEW_SIDES):
            notes.append(f"{name} is a new side.")
            sides.append({"name": name})
    return notes


def strangers(document: Document) -> list[str]:
    """The sides that ships belong to, and that the scenario has not got."""
    sides = set(map(slug, document.names("sides")))
    named = dict.fromkeys(ship.get("side", "") for ship in document.rows("ships"))
    return [name for name in named if slug(name) not in sides]


def give_ships(document: Document, stranger: str, side: str) -> None:
    """Pass the ships of an unknown side to a known one or, with none, make it a side."""
    if side and side not in document.names("sides"):
        raise OutOfDate
    if not side:
        set_value(document, (*add_row(document, "sides", "", ""), "name"), stranger)
    elif side in NEW_SIDES and slug(stranger) and not any(document.of_side("ships", side)):
        set_value(document, ("sides", document.names("sides").index(side), "name"), stranger)
        side = stranger
    for ship in list(document.of_side("ships", stranger)):
        ship["side"] = side or stranger
        if ship.get("force") == _fleet(None):
            ship["force"] = _fleet(ship["side"])
    sync_forces(document)
    start_at_bases(document)


def add_column(document: Document, heading: str) -> None:
    heading = clean(heading)[:60]
    column = next((key for key, label in LABELS.items() if slug(label) == slug(heading)), heading)
    if slug(column) and column not in document.columns:
        document.columns.append(column)


def use_column(document: Document, heading: str, column: str) -> None:
    """Make one of the club's own columns serve as one of ours or, with no `column`, drop it."""
    if column and (column not in LABELS or column == "name"):
        raise OutOfDate
    document.columns = [each for each in document.columns if each != heading]
    for ship in document.rows("ships"):
        if (text := ship.get("details", {}).pop(heading, "")) and column:
            ship[column] = cell_value(column, text)
    if column == "side":
        _take_sides(document, [ship["side"] for ship in document.rows("ships") if slug(ship.get("side", ""))])
    sync_forces(document)
