"""Converts plain data to a system's types, reporting every mistake where msgspec stops at the first."""

import re
from typing import Any

import msgspec
from msgspec.inspect import (
    CollectionType,
    DictType,
    IntType,
    Metadata,
    NamedTupleType,
    StrType,
    StructType,
    TupleType,
    Type,
    UnionType,
)

from flagplot.files import limits
from flagplot.files.io.toml_and_json import inline_value
from flagplot.files.problems import Findings, Invalid, KeyPath, Locate, Unreadable, did_you_mean
from flagplot.files.text import clean, match, mend_id, split_list
from flagplot.files.validation.numbers_and_dates import Style
from flagplot.files.validation.type_info import alternatives, bare, fields, label, row_of
from flagplot.files.validation.values import placeholder, read_value
from flagplot.kernel.words import counted, listed, nearest, quoted


class Coercer:
    """Converts data, and puts a placeholder for each wrong value so that checking can go on.

    `patched` has the path of each wrong value. `broken` says that one of them has no placeholder.
    """

    def __init__(self, findings: Findings, locate: Locate, style: Style = Style.LIKELY_POINT) -> None:
        self.findings, self.locate, self.style = findings, locate, style
        self.patched: list[KeyPath] = []
        self.broken = False

    def coerce(self, value: Any, shape: Type, path: KeyPath = ()) -> Any:
        """The value as msgspec wants it, with `Invalid` wherever it is wrong."""
        if value is Invalid:
            return self._patch(shape, path)
        try:
            return self._coerce(value, shape, path)
        except Unreadable as error:
            self.report(path, f"{name_of(path)} {error.text}.", error.suggestion)
            return self._patch(shape, path)

    def report(self, path: KeyPath, text: str, suggestion: str = "") -> None:
        self.findings.add(self.locate(path), text, suggestion)

    def build(self, data: Any, kind: Any, path: KeyPath = ()) -> Any:
        """Build the Struct from coerced data. If its own checks fail, report that and return None."""
        try:
            return msgspec.convert(data, kind, str_keys=True)
        except msgspec.ValidationError as error:
            text, _, at = str(error).partition(" - at `")
            steps = (key or int(index) for key, index in re.findall(r"\.([^.\[`]+)|\[(\d+)\]", at))
            if not self.patched:
                self.report((*path, *steps), text.rstrip(".") + ".")
            return None

    def _patch(self, shape: Type, path: KeyPath) -> Any:
        self.patched.append(path)
        value = placeholder(bare(shape))
        if value is None:
            self.broken = True
            return Invalid
        return value

    def _coerce(self, value: Any, shape: Type, path: KeyPath) -> Any:
        # Nearly every value is one of these, so they are tried first.
        if isinstance(shape, (StrType, IntType)) and value is not None:
            return read_value(value, shape, self.style)
        if isinstance(shape, Metadata):
            if isinstance(value, str) and label(shape).get("kind") == "identifier":
                value = mend_id(value)
            return self._coerce(value, shape.type, path)
        if isinstance(shape, UnionType):
            return self._union(value, shape, path)
        if isinstance(shape, StructType) and not (shape.array_like and isinstance(value, list)):
            return self._section(_as_dict(value), shape, path)
        if isinstance(shape, DictType):
            return self._mapping(_as_dict(value), shape, path)
        if isinstance(shape, CollectionType):
            most = shape.max_length or (limits.ROWS if row_of(shape) else None)
            items = _check_length(_as_list(value), shape.min_length, most)
            return [self.coerce(item, shape.item_type, (*path, n)) for n, item in enumerate(items)]
        if isinstance(shape, TupleType | NamedTupleType):
            kinds = shape.item_types if isinstance(shape, TupleType) else [f.type for f in shape.fields]
            items = _check_length(_as_list(value), len(kinds), len(kinds))
            return [self.coerce(item, kinds[n], (*path, n)) for n, item in enumerate(items)]
        if value is None:
            raise Unreadable("is blank", "Fill it in.")
        return read_value(value, shape, self.style)

    def _union(self, value: Any, shape: UnionType, path: KeyPath) -> Any:
        if shape.includes_none and (value is None or value == ""):
            return None
        members = alternatives(shape)
        tagged = {str(m.tag): m for m in map(bare, members) if isinstance(m, StructType) and m.tag_field}
        if len(tagged) > 1 and isinstance(value, dict):
            key = next(iter(tagged.values())).tag_field
            if not (tag := match(str(value.get(key)), tagged)):
                raise Unreadable(f"needs a “{key}”", nearest(str(value.get(key, "")), tagged))
            return self._section(value, tagged[tag], path)
        if len(members) > 1:
            members.sort(key=lambda member: _distance(value, bare(member)))
            for member in members:
                trial = Coercer(Findings(), self.locate, self.style)
                coerced = trial.coerce(value, member, path)
                if not trial.findings.problems and not trial.patched:
                    return coerced
        return self._coerce(value, members[0], path)

    def _section(self, value: dict[Any, Any], shape: StructType, path: KeyPath) -> Any:
        known = fields(shape)
        coerced: dict[str, Any] = {}
        unknown = []
        for key, item in value.items():
            name = key if key in known else match(str(key), known)
            if name is None:
                if key != shape.tag_field:
                    unknown.append(key)
            elif name in coerced:
                self.report((*path, key), f"“{name}” is given twice.", "Keep one of them.")
            else:
                item = clean(item) if isinstance(item, str) and "\n" not in item else item
                coerced[name] = self.coerce(item, known[name].type, (*path, name))
        missing = [name for name, field in known.items() if field.required and name not in coerced]
        for key in unknown:
            self.report((*path, key), f"{quoted(key)} is not known here.", nearest(str(key), known))
            self.patched.append((*path, key))
        # A misspelt key is one mistake, not two.
        offered = " ".join(did_you_mean(str(key), known) for key in unknown)
        if absent := [f"“{name}”" for name in missing if name not in re.findall(r"[\w-]+", offered)]:
            self.report(path, f"{name_of(path)} lacks {listed(absent)}.", "Add what is missing.")
        coerced |= {name: self._patch(known[name].type, (*path, name)) for name in missing}
        if shape.array_like:
            return [coerced.get(name, field.default) for name, field in known.items()]
        return {shape.tag_field: shape.tag, **coerced} if shape.tag_field else coerced

    def _mapping(self, value: dict[Any, Any], shape: DictType, path: KeyPath) -> Any:
        coerced = {}
        for key, item in _check_length(list(value.items()), shape.min_length, shape.max_length):
            try:
                name = self._coerce(key, shape.key_type, path)
            except Unreadable as error:
                self.report((*path, key), f"A name under {name_of(path)} {error.text}.", error.suggestion)
                self.patched.append((*path, key))
                continue
            if name in coerced:
                self.report((*path, key), f"{quoted(name)} is given twice.", "Keep one of them.")
            coerced[name] = self.coerce(item, shape.value_type, (*path, key))
        return coerced


def name_of(path: KeyPath) -> str:
    """What a message calls the value at a path.

    >>> name_of(("ports", 3, "zone")), name_of(("players", 0))
    ('“zone”', 'Entry 1 of “players”')
    """
    keys = [step for step in path if isinstance(step, str)]
    name = quoted(keys[-1]) if keys else "The scenario"
    if path and isinstance(path[-1], int):
        return f"Entry {path[-1] + 1} of {name}" if keys else "The row"
    return name


def _distance(value: Any, shape: Type) -> int:
    """How unlike a value a union's member is. The nearest is tried, and reported, first."""
    if isinstance(shape, StructType | DictType):
        return 0 if isinstance(value, dict) else 4
    if isinstance(shape, CollectionType | TupleType):
        return 0 if isinstance(value, list | tuple) else 3
    return 2 if isinstance(shape, StrType) else 1


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, str):
        value = inline_value(value) if value.lstrip().startswith("[") else split_list(value)
    if not isinstance(value, list | tuple):
        raise Unreadable(f"is {quoted(value)}, but should be a list", "Write it in square brackets: [1, 2].")
    return list(value)


def _as_dict(value: Any) -> dict[Any, Any]:
    if isinstance(value, str) and value.lstrip().startswith("{"):
        value = inline_value(value)
    elif isinstance(value, str):
        pairs = [re.split(r" ?[=:] ?", item, maxsplit=1) for item in split_list(value)]
        if all(len(pair) == 2 for pair in pairs) and len(dict(pairs)) == len(pairs):
            value = dict(pairs)
    if not isinstance(value, dict):
        advice = "Give each name once, as name = value."
        raise Unreadable(f"is {quoted(value)}, but should be names with their values", advice)
    return value


def _check_length(items: list[Any], least: int | None, most: int | None) -> list[Any]:
    count = f"has {counted(len(items), 'entry', 'entries')}"
    if least is not None and len(items) < least:
        raise Unreadable(count, f"It needs {'exactly' if least == most else 'at least'} {least:,}.")
    if most is not None and len(items) > most:
        raise Unreadable(count, f"It needs exactly {most:,}." if least == most else f"The limit is {most:,}.")
    return items
