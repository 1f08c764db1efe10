"""A scenario being edited: plain data as its files spell it, which may hold mistakes."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.inspect import CollectionType, DictType, FloatType, IntType, StructType, Type

from flagplot.files.problems import Unreadable
from flagplot.files.text import clean, plain_letters
from flagplot.files.validation.numbers_and_dates import Style
from flagplot.files.validation.type_info import bare, fields, shape_of
from flagplot.files.validation.values import read_value
from flagplot.kernel import FlagplotError, KeyPath, slug
from flagplot.systems.double_blind.scenario import USUAL_WEATHER, DoubleBlindScenario

Row = dict[str, Any]

SHAPE = shape_of(DoubleBlindScenario)
PLACES = ("ports", "airfields", "areas", "minefields", "watchers")
TABLES = ("sides", "ships", "forces", *PLACES, "objectives", "weather")
# A first and a last day for each period, until the umpire gives others.
DATES = {
    "sail": ("1805-06-01", "1805-07-31"),
    "steam": ("1905-06-01", "1905-06-14"),
    "carriers": ("1942-06-01", "1942-06-07"),
}
NEW_SIDES = ("Blue", "Red", "Green", "Gold", "Purple", "Teal", "Brown", "Pink")


class OutOfDate(FlagplotError):
    def __init__(self) -> None:
        super().__init__("That is no longer in the scenario. This is how it stands now.")


class Document(Struct):
    """A picture's `file` is its key in the store. `remarks` open scenario.toml.

    `columns` has the ships' columns that are shown even while they are empty.
    """

    data: dict[str, Any]
    remarks: str = ""
    columns: list[str] = field(default_factory=list)

    def rows(self, table: str) -> list[Row]:
        rows: list[Row] = self.data[table]
        return rows

    def names(self, table: str) -> list[str]:
        return [row["name"] for row in self.rows(table)]

    def named(self, table: str, name: str) -> Row | None:
        return next((row for row in self.rows(table) if slug(row["name"]) == slug(name)), None)

    def of_side(self, table: str, side: str) -> Iterator[Row]:
        return (row for row in self.rows(table) if slug(row.get("side", "")) == slug(side))

    def ships_in(self, force: Row) -> list[Row]:
        return [ship for ship in self.rows("ships") if force_of(ship) == key_of(force)]

    def fleets(self) -> list[tuple[Row, list[Row]]]:
        """Each force with its ships."""
        ships: dict[tuple[str, str], list[Row]] = {}
        for ship in self.rows("ships"):
            ships.setdefault(force_of(ship), []).append(ship)
        return [(force, ships.get(key_of(force), [])) for force in self.rows("forces")]

    def commander_of(self, row: Row) -> str:
        """Nobody, where the side is one player."""
        names = (self.named("sides", row.get("side", "")) or {}).get("commanders", [])
        return str(row.get("commander") or names[0]) if names[1:] else ""

    def idle_commanders(self) -> list[str]:
        busy = {slug(self.commander_of(row)) for table in ("forces", "airfields") for row in self.rows(table)}
        lists = (side.get("commanders", []) for side in self.rows("sides"))
        return [name for names in lists if names[1:] for name in names if slug(name) not in busy]

    def at(self, path: KeyPath) -> Any:
        value: Any = self.data
        try:
            for step in path:
                value = value[step]
        except (LookupError, TypeError):
            raise OutOfDate from None
        return value

    def spare_name(self, stem: str, *tables: str) -> str:
        taken = {slug(name) for table in tables for name in self.names(table)}
        return next(name for n in range(1, len(taken) + 2) if slug(name := f"{stem} {n}") not in taken)


def force_of(ship: Row) -> tuple[str, str]:
    return slug(ship.get("side", "")), slug(ship.get("force") or ship["name"])


def key_of(force: Row) -> tuple[str, str]:
    return slug(force.get("side", "")), slug(force["name"])


def with_every_table(data: dict[str, Any]) -> dict[str, Any]:
    usual: dict[str, Any] = {table: [] for table in (*TABLES, "public")}
    usual |= {
        "period": "carriers",
        "weather": msgspec.to_builtins(list(USUAL_WEATHER)),
        "rulings": {},
        "house": {},
    }
    return data | {key: value for key, value in usual.items() if key not in data}


def blank() -> Document:
    begins, ends = DATES["steam"]
    heading = {"system": "double-blind", "title": "A war of my own", "summary": "", "period": "steam"}
    sides = [{"name": name} for name in NEW_SIDES[:2]]
    return Document(with_every_table(heading | {"begins": begins, "ends": ends, "map": {}, "sides": sides}))


def parse_path(text: str) -> KeyPath:
    """A path as the page writes it. The heading of one of the club's own columns may hold anything.

    >>> parse_path("ships/3/details/Guns 6/12")
    ('ships', 3, 'details', 'Guns 6/12')
    """
    route, details, heading = text.partition("/details/")
    steps = tuple(int(step) if step.isdecimal() and len(step) < 9 else step for step in route.split("/"))
    return (*steps, "details", heading) if details else steps


def path_text(path: KeyPath) -> str:
    return "/".join(map(str, path))


def shape_at(path: KeyPath) -> Type | None:
    shape: Type = SHAPE
    for step in path:
        if isinstance(shape, StructType) and step in fields(shape):
            shape = bare(fields(shape)[str(step)].type)
        elif isinstance(shape, CollectionType) and isinstance(step, int):
            shape = bare(shape.item_type)
        elif isinstance(shape, DictType):
            shape = bare(shape.value_type)
        else:
            return None
    return shape


def is_single(shape: Type | None) -> bool:
    """Whether this is one value, which one box of a form can hold."""
    return shape is not None and not isinstance(shape, StructType | CollectionType | DictType)


def typed(text: str, shape: Type, style: Style = Style.LIKELY_POINT) -> Any:
    """Text as its field's type or, if it is a mistake, just as it was typed."""
    try:
        value = read_value(text, shape, style)
    except Unreadable:
        return plain_letters(text)
    if isinstance(shape, IntType | FloatType):
        return int(value) if value == int(value) else value
    return clean(value) if isinstance(value, str) and "\n" not in value else msgspec.to_builtins(value)
