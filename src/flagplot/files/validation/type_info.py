"""Inspects the types that a system declares for its scenario. A shape is a msgspec `Type`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import inspect
from msgspec.inspect import (
    CollectionType,
    DictType,
    Field,
    LiteralType,
    Metadata,
    NoneType,
    StructType,
    Type,
    UnionType,
)

from flagplot.files.problems import KeyPath


@cache
def shape_of(section: type) -> StructType:
    shape = inspect.type_info(section)
    assert isinstance(shape, StructType)
    return shape


def bare(shape: Type) -> Type:
    """A type without its label, and without `| None`."""
    if isinstance(shape, Metadata):
        return bare(shape.type)
    if isinstance(shape, UnionType):
        members = alternatives(shape)
        if len(members) == 1:
            return bare(members[0])
    return shape


def alternatives(shape: UnionType) -> list[Type]:
    """A union's members but None. Lists of choices, as in `Troop | Ship`, are one list."""
    members = [member for member in shape.types if not isinstance(member, NoneType)]
    lists = [member for member in members if isinstance(member, LiteralType)]
    if len(lists) < 2:
        return members
    together = LiteralType(tuple(value for each in lists for value in each.values))
    return [together, *(member for member in members if not isinstance(member, LiteralType))]


def label(shape: Type) -> dict[str, Any]:
    """What `ruling`, `house`, `muster` or `identifier` said of a field."""
    if isinstance(shape, Metadata):
        return {**label(shape.type), **(shape.extra_json_schema or {}), **(shape.extra or {})}
    if isinstance(shape, UnionType):
        return {key: value for member in shape.types for key, value in label(member).items()}
    return {}


def optional(shape: Type) -> bool:
    if isinstance(shape, Metadata):
        return optional(shape.type)
    return isinstance(shape, UnionType) and shape.includes_none


def fields(shape: StructType) -> dict[str, Field]:
    """A section's fields, as files spell them."""
    return {field.encode_name: field for field in shape.fields}


def further_field(row: StructType) -> str | None:
    """The field that takes a table's further columns, if it has one."""
    return next((name for name, field in fields(row).items() if "further-columns" in label(field.type)), None)


def row_of(shape: Type) -> StructType | None:
    """The type of a row, if this is a table."""
    shape = bare(shape)
    row = bare(shape.item_type) if isinstance(shape, CollectionType) else None
    return row if isinstance(row, StructType) else None


def tables_in(shape: Type, path: KeyPath = ()) -> Iterator[tuple[KeyPath, StructType]]:
    """Every table that a scenario of this type can have."""
    shape = bare(shape)
    if len(path) > 6:
        return
    if row := row_of(shape):
        yield path, row
        shape = row
    if isinstance(shape, StructType):
        for name, field in fields(shape).items():
            yield from tables_in(field.type, (*path, name))
    elif isinstance(shape, DictType):
        yield from tables_in(shape.value_type, path)
