"""A form's fields as plain data, for a page, a terminal or a program to show."""

from typing import Any, Literal

from msgspec import Struct

# The answers to a form, by field name. Part of an order, or all of it.
Draft = dict[str, Any]
Plot = Literal["", "position", "route"]


class Option(Struct, frozen=True, omit_defaults=True):
    """How a choice is shown. `place` and `counter` (a Counter's key) let it be clicked on the chart.

    `aliases` are other names by which it may be typed.
    """

    label: str
    cost: int | None = None
    place: str = ""
    counter: str = ""
    note: str = ""
    aliases: tuple[str, ...] = ()


class Item(Struct, frozen=True, omit_defaults=True):
    """Something to have an amount of, at `cost` each."""

    label: str
    most: int
    cost: int = 1


class Choice(Struct, frozen=True, omit_defaults=True):
    """An option of a pick, with the reason and the rule if it is barred."""

    value: str
    option: Option
    barred: str = ""


class Field(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    name: str
    prompt: str
    rule: str
    value: Any
    problem: str


class Pick(Field, frozen=True, kw_only=True):
    choices: list[Choice]


class Several(Field, frozen=True, kw_only=True):
    choices: list[Choice]
    least: int
    most: int


class Number(Field, frozen=True, kw_only=True):
    least: int
    most: int


class Amounts(Field, frozen=True, kw_only=True):
    items: dict[str, Item]
    budget: int


class Text(Field, frozen=True, kw_only=True):
    """`plot` says that the text is positions, which clicks on the chart can supply: one, or a route."""

    most: int
    plot: Plot = ""


class Row(Struct, frozen=True):
    key: str
    label: str
    fields: "list[AnyField]"
    problem: str


class Rows(Field, frozen=True, kw_only=True):
    rows: list[Row]


AnyField = Pick | Several | Number | Amounts | Text | Rows


class Step(Struct, frozen=True):
    """How far a draft gets: the fields so far, the last of which is wanted next unless it is `ready`.

    `shown` is whatever the form offered to show: sentences, panels, odds and marks for the chart.
    """

    fields: list[AnyField]
    draft: Draft
    ready: bool
    problem: str
    shown: list[Any]
    text: str = ""
