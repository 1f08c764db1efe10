"""What every scenario has, and how a system labels its settings. It is public but for `secret` parts."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Meta, Struct, structs

T = TypeVar("T")


class Section(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """Part of a scenario, or a row of one of its tables. Files spell `all_miss` as `all-miss`."""


class Scenario(Section, frozen=True):
    """A system's scenario adds `rulings`, `house` and whatever else it needs.

    Where a field is a section or a list of them, a scenario may name a file that holds it.
    """

    system: str
    title: str
    summary: str


def ruling(rule: str, question: str, readings: dict[str, str]) -> Meta:
    """Label a `Literal` field as a ruling, with each reading in plain words."""
    return Meta(description=question, extra={"kind": "ruling", "rule": rule, "readings": readings})


def house(rule: str, meaning: str, **bounds: Any) -> Meta:
    """Label a house value. Its figure belongs in the scenario file. `bounds` are msgspec's: ge, le..."""
    return Meta(description=meaning, extra={"kind": "house", "rule": rule}, **bounds)


def muster(rule: str, question: str, **bounds: Any) -> Meta:
    """Label what the host is asked when making a campaign: players' names, or a table of the club's own."""
    return Meta(description=question, extra={"kind": "muster", "rule": rule}, **bounds)


def secret(meaning: str, **bounds: Any) -> Meta:
    """Label a field that seats may not know. It needs a default, which they get in its place.

    Only `setup` and `check` may read it: copy it into the state, and let `view` give it out.
    """
    return Meta(description=meaning, extra={"secret": True}, **bounds)


def further_columns(meaning: str) -> Meta:
    """Label a row's `dict[str, str]` field, which takes every column that the row has no field for."""
    return Meta(description=meaning, extra={"further-columns": True})


def public_part(value: T) -> T:
    """A scenario, or any part of one, with its secret fields at their defaults."""
    if isinstance(value, list) and value and isinstance(value[0], Struct):
        return [public_part(each) for each in value]  # type: ignore[return-value]
    if isinstance(value, dict):
        return {key: public_part(each) for key, each in value.items()}  # type: ignore[return-value]
    if isinstance(value, Struct):
        return type(value)(
            **{name: public_part(getattr(value, name)) for name in _public_fields(type(value))}
        )
    return value


@cache
def _public_fields(section: type[Struct]) -> list[str]:
    def is_secret(hint: Any) -> bool:
        labels = getattr(hint, "__metadata__", ())
        return any(isinstance(each, Meta) and "secret" in (each.extra or {}) for each in labels)

    return [each.name for each in structs.fields(section) if not is_secret(each.type)]


def identifier(meaning: str, **bounds: Any) -> Meta:
    """Label a table's column of ids such as AC01, in which a letter O among the digits is a zero."""
    return Meta(description=meaning, extra={"kind": "identifier"}, **bounds)
