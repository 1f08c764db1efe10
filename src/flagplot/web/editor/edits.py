"""Changes to a scenario's values and rows. Whatever refers to a thing follows its change of name."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from msgspec.inspect import CollectionType

from flagplot.files.text import clean, split_list
from flagplot.kernel import FlagplotError, KeyPath, slug
from flagplot.kernel.words import quoted
from flagplot.systems.double_blind.checks import MOST_DAYS
from flagplot.web.editor.bases import start_at_bases
from flagplot.web.editor.document import (
    DATES,
    NEW_SIDES,
    PLACES,
    TABLES,
    Document,
    OutOfDate,
    Row,
    force_of,
    is_single,
    key_of,
    shape_at,
    typed,
)
from flagplot.web.editor.ship_sheets import cell_value

_OWNED = ("ships", "forces", "ports", "airfields", "minefields", "watchers", "objectives")
_COMMANDED = ("forces", "airfields", "watchers")
_STARTS = [("forces", "start"), ("watchers", "at"), ("minefields", "at")]
# The columns that may name a row of each table.
_REFERENCES = {
    "sides": [(table, "side") for table in _OWNED],
    "ports": _STARTS,
    "areas": [*_STARTS, ("objectives", "area")],
    "airfields": [*_STARTS, ("objectives", "ship")],
    "ships": [("objectives", "ship")],
}
_NEW_OBJECTIVES: dict[str, Row] = {
    "sink": {"points": 20},
    "reach": {"points": 20},
    "stay": {"points": 5, "hours": 12, "times": 4},
}
# Miles round a port that count as reaching it, until the umpire says otherwise.
_PORT_WATERS = 20
_KEPT_BLANK = ("title", "summary", "name", "start", "at")


def set_value(document: Document, path: KeyPath, text: str) -> None:
    """Put what was typed in one box. A blank goes back to the default."""
    shape, key = shape_at(path), str(path[-1])
    fixed = path[0] in ("system", "map") and path != ("map", "picture", "miles-across")
    if shape is None or fixed or not (is_single(shape) or key in ("commanders", "public")):
        raise OutOfDate
    holder = (
        document.at(path[:2]).setdefault("details", {})
        if path[2:3] == ("details",)
        else document.at(path[:-1])
    )
    if not isinstance(holder, dict):
        raise OutOfDate
    text, table = text.strip(), str(path[0])
    in_row = len(path) == 3 and table in TABLES
    before = forces_named(document)
    if isinstance(shape, CollectionType):
        value: Any = split_list(text)
    else:
        value = cell_value(key, clean(text)) if in_row and table == "ships" else typed(text, shape)
    if in_row:
        _follow(document, table, holder, key, value)
    elif path == ("period",):
        _follow_period(document, value)
    elif path == ("begins",):
        _follow_first_day(document, value)
    if text or key == "public" or (key in _KEPT_BLANK and len(path) < 4):
        holder[key] = value
    else:
        holder.pop(key, None)
    if table == "ships":
        sync_forces(document, before)


def _follow(document: Document, table: str, row: Row, key: str, value: Any) -> None:
    if key == "name":
        _rename(document, table, row, value)
    elif key == "commanders":
        _follow_commanders(document, row, value)
    elif key == "side":
        row.pop("commander", None)
    elif key == "area" and not document.named("areas", value) and (port := document.named("ports", value)):
        document.rows("areas").append({"name": port["name"], "at": port["at"], "radius": _PORT_WATERS})
    elif key == "at":
        for each in twins(document, row):
            each["at"] = value


def twins(document: Document, place: Row) -> list[Row]:
    """A place, with any port or area that has its name and position. They move and are renamed as one."""
    rows = (row for table in ("ports", "areas") for row in document.rows(table) if row is not place)
    return [place, *(row for row in rows if (row["name"], row["at"]) == (place["name"], place.get("at")))]


def _follow_period(document: Document, period: str) -> None:
    data = document.data
    if period not in DATES:
        raise OutOfDate
    if (data.get("begins"), data.get("ends")) in DATES.values():
        data["begins"], data["ends"] = DATES[period]


def _follow_first_day(document: Document, day: str) -> None:
    """The game keeps its length, unless the umpire has given a last day that still makes sense."""
    data = document.data
    with suppress(KeyError, ValueError, OverflowError):
        old, new, last = map(date.fromisoformat, (data["begins"], day, data["ends"]))
        if data["ends"] in (ends for _, ends in DATES.values()) or not 0 <= (last - new).days <= MOST_DAYS:
            data["ends"] = str(new + (last - old))


def _rename(document: Document, table: str, row: Row, name: str) -> None:
    old = slug(row["name"])
    if not slug(name):
        raise FlagplotError("A name needs a letter or a digit in it, so the old one stands.")
    fellows = (
        document.of_side(table, row.get("side", "")) if table in ("ships", "forces") else document.rows(table)
    )
    if any(slug(other["name"]) == slug(name) for other in fellows if other is not row):
        raise FlagplotError(f"There is already one called {quoted(name)}, so the old name stands.")
    if table == "forces":
        for ship in document.ships_in(row):
            ship["force"] = name
    renamed = twins(document, row) if table in ("ports", "areas") else [row]
    for each in renamed:
        each["name"] = name
    for other, column in _REFERENCES.get("areas" if renamed[1:] else table, []):
        # A start is left alone while another place has the old name.
        kept = (other, column) in _STARTS and any(document.named(kind, old) for kind in PLACES[:3])
        for each in document.rows(other) if old and not kept else ():
            if slug(each.get(column, "")) == old:
                each[column] = name
    if table in ("ports", "areas"):
        start_at_bases(document)


def _follow_commanders(document: Document, side: Row, names: list[str]) -> None:
    """A commander who is renamed keeps the forces. Those of one who goes pass to the first."""
    before = side.get("commanders", [])
    gone = [slug(name) for name in before if slug(name) not in map(slug, names)]
    come = [name for name in names if slug(name) not in map(slug, before)]
    successors = dict(zip(gone, come, strict=True)) if len(gone) == len(come) else {}
    for table in _COMMANDED:
        for row in document.of_side(table, side["name"]):
            if (old := slug(row.get("commander", ""))) in gone:
                row["commander"] = successors.get(old, "")


def forces_named(document: Document) -> dict[tuple[str, str], Row]:
    """The forces that the ships are in, as rows that have no start yet."""
    sides = {slug(name): name for name in document.names("sides")}
    return {
        key: {"name": ship.get("force") or ship["name"], "side": sides[key[0]], "start": ""}
        for ship in document.rows("ships")
        if (key := force_of(ship))[0] in sides and key[1]
    }


def sync_forces(document: Document, before: Iterable[tuple[str, str]] = ()) -> None:
    """Keep a row for each force that has ships. One that has merely changed its name keeps its place."""
    wanted, rows = forces_named(document), document.rows("forces")
    listed = set(map(key_of, rows))
    gone = [row for row in rows if key_of(row) not in wanted]
    come = [row for key, row in wanted.items() if key not in listed]
    if len(gone) == len(come) == 1 and key_of(gone[0]) in before and key_of(gone[0])[0] == key_of(come[0])[0]:
        gone[0]["name"] = come.pop()["name"]
    rows[:] = [row for row in rows if key_of(row) in wanted] + come


def add_row(document: Document, table: str, side: str, kind: str) -> KeyPath:
    """A new row of a table whose rows are not put on the chart."""
    row: Row
    if table == "sides":
        if len(document.rows("sides")) >= len(NEW_SIDES):
            raise FlagplotError(f"There can be {len(NEW_SIDES)} sides at most.")
        row = {"name": next(name for name in NEW_SIDES if not document.named("sides", name))}
    elif table == "ships":
        last = document.rows("ships")[-1:] or [{"side": document.names("sides")[0], "force": "Main Body"}]
        row = last[0] | {"name": document.spare_name("Ship", "ships")}
    elif table == "objectives" and kind in _NEW_OBJECTIVES:
        row = {"side": side, "kind": kind} | _NEW_OBJECTIVES[kind]
    elif table == "weather":
        row = {"name": document.spare_name("Weather", "weather"), "chance": 10, "visibility": 10}
    else:
        raise OutOfDate
    document.rows(table).append(row)
    if table == "ships":
        sync_forces(document)
    return table, len(document.rows(table)) - 1


def remove_row(document: Document, path: KeyPath) -> str:
    """Take out a row or an outline, and say what went. A force is only taken off the chart."""
    row, table = document.at(path), str(path[0])
    if path[:2] in (("map", "land"), ("map", "water")) and len(path) == 3:
        del document.at(path[:2])[path[2]]
        return "The outline is removed."
    if table not in TABLES or len(path) != 2:
        raise OutOfDate
    if table == "forces":
        row["start"] = ""
        return f"{row['name']} is off the chart."
    if table == "sides" and len(document.rows("sides")) <= 2:
        raise FlagplotError("A war needs two sides.")
    del document.at(path[:1])[path[1]]
    said = f"{row.get('name') or 'That'} is removed."
    if table == "sides":
        owned = [(name, each) for name in _OWNED for each in document.of_side(name, row["name"])]
        for name, each in owned:
            if name == "ports":
                del each["side"]
            else:
                document.rows(name).remove(each)
        said += " So is all that it had, but for its ports, which are now neutral." if owned else ""
    elif table in PLACES and not any(document.named(other, row["name"]) for other in PLACES[:3]):
        for other, column in _STARTS:
            for each in document.rows(other) if table in _REFERENCES else ():
                if slug(each[column]) == slug(row["name"]):
                    each[column] = "" if other == "forces" else row["at"]
    elif table == "ships":
        sync_forces(document)
    return said
