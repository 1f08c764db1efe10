"""A scenario's rulings, house values and muster, by the names that `--set` takes."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.inspect import BoolType, CollectionType, DictType, FloatType, IntType, StrType, StructType, Type

from flagplot.files.problems import KeyPath
from flagplot.files.validation.type_info import bare, fields, label, row_of, shape_of
from flagplot.files.validation.values import bounds_text, choices, text_of
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.scenario import Scenario
from flagplot.kernel.words import counted, quoted

Kind = Literal["ruling", "house", "muster"]
Form = Literal["choice", "yes-no", "whole", "number", "text", "names", "list", "table"]
GROUPS: dict[str | int, Kind] = {"rulings": "ruling", "house": "house"}
_BOUNDS = ("ge", "gt", "le", "lt", "multiple_of", "min_length", "max_length")


class Setting(Struct, frozen=True):
    """A value that `--set` can change. `value` is plain data, and `text` is that as it is typed.

    `readings` has each choice with its meaning, `bounds` has msgspec's names (`ge`, `max_length`),
    and `range` puts a number's bounds in words. A table has `columns`, and its `text` counts the rows.
    """

    name: str
    kind: Kind
    rule: str
    description: str
    form: Form
    value: Any
    text: str
    readings: dict[str, str]
    bounds: dict[str, float]
    range: str
    columns: list[str]

    @property
    def is_table(self) -> bool:
        return self.form == "table"

    @property
    def is_names(self) -> bool:
        return self.form == "names"


def settings_of(scenario: Scenario) -> list[Setting]:
    """Every labelled value, in the order that the system declares them."""
    found = list(_leaves(scenario, shape_of(type(scenario)), (), {}))
    short = [short_name(path) for path, *_ in found]
    clash = {name for name in short if short.count(name) > 1}
    return [
        _setting(".".join(map(str, path)) if name in clash else name, value, shape, said)
        for name, (path, value, shape, said) in zip(short, found, strict=True)
    ]


def parse_settings(texts: Iterable[str]) -> dict[str, str]:
    """Settings as they are typed after `--set`.

    >>> parse_settings(["turns=8", "players = Ann, Bob"])
    {'turns': '8', 'players': 'Ann, Bob'}
    """
    settings: dict[str, str] = {}
    for text in texts:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals):
            raise FlagplotError(f"{quoted(text)} is not a setting. Write it as NAME=VALUE.")
        if settings.setdefault(name, value) != value:
            raise FlagplotError(f"The setting {quoted(name)} is given twice. Keep one of them.")
    return settings


def short_name(path: KeyPath) -> str:
    return ".".join(map(str, path[1:] if path[0] in GROUPS and path[1:] else path))


def _leaves(
    value: Any, shape: Type, path: KeyPath, above: dict[str, Any]
) -> Iterator[tuple[KeyPath, Any, Type, Any]]:
    """Each labelled value with its path, type and label. A section's label holds for all in it."""
    own = label(shape)
    said = above | (own if own.get("kind") != "identifier" else {})
    if len(path) == 1 and path[0] in GROUPS:
        said = {"kind": GROUPS[path[0]]} | said
    plain = bare(shape)
    if isinstance(plain, StructType) and value is not None:
        for name, field in fields(plain).items():
            yield from _leaves(getattr(value, field.name), field.type, (*path, name), said)
    elif "kind" not in said:
        return
    elif isinstance(plain, DictType) and value:
        for key, item in value.items():
            yield from _leaves(item, plain.value_type, (*path, text_of(msgspec.to_builtins(key))), said)
    else:
        yield path, value, plain, said


def _setting(name: str, value: Any, shape: Type, said: dict[str, Any]) -> Setting:
    value = msgspec.to_builtins(value)
    row = row_of(shape)
    return Setting(
        name=name,
        kind=said["kind"],
        rule=said.get("rule", ""),
        description=said.get("description", ""),
        form=_form(shape, said["kind"]),
        value=value,
        text=counted(len(value or ()), "row") if row else text_of(value),
        readings=said.get("readings") or dict.fromkeys(map(text_of, choices(shape)), ""),
        bounds={key: bound for key in _BOUNDS if (bound := getattr(shape, key, None)) is not None},
        range=bounds_text(shape),
        columns=list(fields(row)) if row else [],
    )


def is_names(shape: Type) -> bool:
    shape = bare(shape)
    return isinstance(shape, CollectionType) and isinstance(bare(shape.item_type), StrType)


def _form(shape: Type, kind: Kind) -> Form:
    if row_of(shape):
        return "table"
    if isinstance(shape, CollectionType):
        return "names" if kind == "muster" and is_names(shape) else "list"
    simple: dict[type, Form] = {BoolType: "yes-no", IntType: "whole", FloatType: "number"}
    return "choice" if choices(shape) else simple.get(type(shape), "text")


def is_players(shape: Type) -> bool:
    said = label(shape)
    return is_names(shape) and said.get("kind") == "muster" and "players" in said.get("description", "")


def sides_of(scenario: StructType) -> dict[str, tuple[str, ...]]:
    """A scenario's lists of players, each with the other names that a roster may give its side."""
    lists = {name: field.type for name, field in fields(scenario).items() if is_players(field.type)}
    return {name: label(shape).get("called", ()) for name, shape in lists.items()}
