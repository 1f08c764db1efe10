"""Converts one value to its field's type, and back to text."""

import datetime
import json
import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from msgspec.inspect import BoolType, DateType, EnumType, FloatType, IntType, LiteralType, StrType, Type

from flagplot.files import limits
from flagplot.files.problems import Unreadable
from flagplot.files.text import fold, join_list, match, plain_letters
from flagplot.files.validation.numbers_and_dates import Style, read_date, read_number
from flagplot.kernel.words import nearest, quoted

_TRUTH = {
    **dict.fromkeys(("yes", "y", "true", "t", "on", "x", "1", "1.0", "wahr", "vrai", "verdadero"), True),
    **dict.fromkeys(("no", "n", "false", "f", "off", "0", "0.0", "falsch", "faux", "falso"), False),
}


def read_value(value: Any, shape: Type, style: Style) -> Any:
    """A value as its field's type. Raises `Unreadable`. Other types are left to msgspec."""
    if isinstance(shape, StrType):
        return _text(value, shape)
    if isinstance(shape, IntType | FloatType):
        return _number(value, shape, style)
    if isinstance(shape, LiteralType | EnumType):
        return _choice(value, choices(shape))
    if isinstance(shape, BoolType):
        if (truth := _TRUTH.get(fold(str(value)))) is None:
            raise Unreadable(f"is {quoted(value)}, which is neither yes nor no", "Write true or false.")
        return truth
    if isinstance(shape, DateType):
        return read_date(str(value))
    return value


def choices(shape: Type) -> Sequence[Any]:
    if isinstance(shape, EnumType):
        return [member.value for member in shape.cls]
    return shape.values if isinstance(shape, LiteralType) else ()


def _number(value: Any, shape: IntType | FloatType, style: Style) -> int | float:
    whole = isinstance(shape, IntType)
    number = read_number(value, style, whole) if isinstance(value, str) else value
    if isinstance(number, bool) or not isinstance(number, int | float | Decimal) or number != number:
        raise Unreadable(f"is {quoted(value)}, which is not a number", "Write it in figures alone.")
    if not -limits.LARGEST_NUMBER <= number <= limits.LARGEST_NUMBER:
        raise Unreadable("is too large", f"No number may be over {limits.LARGEST_NUMBER:,}.")
    if whole and number != int(number):
        advice = f"Write {math.floor(number)} or {math.ceil(number)}."
        raise Unreadable(f"is {quoted(value)}, which is not a whole number", advice)
    result = int(number) if whole else float(number)
    if not _within(result, shape):
        raise Unreadable(f"is {text_of(result)}, which is out of range", f"It must be {bounds_text(shape)}.")
    return result


def _within(number: float, shape: IntType | FloatType) -> bool:
    return (
        (shape.ge is None or number >= shape.ge)
        and (shape.gt is None or number > shape.gt)
        and (shape.le is None or number <= shape.le)
        and (shape.lt is None or number < shape.lt)
        and (shape.multiple_of is None or number % shape.multiple_of == 0)
    )


def bounds_text(shape: Type) -> str:
    """A number's bounds in words, or nothing."""
    if not isinstance(shape, IntType | FloatType):
        return ""
    said = {"at least": shape.ge, "more than": shape.gt, "at most": shape.le, "less than": shape.lt}
    parts = [f"{words} {text_of(bound)}" for words, bound in said.items() if bound is not None]
    if shape.ge is not None and shape.le is not None:
        parts = [f"from {text_of(shape.ge)} to {text_of(shape.le)}"]
    if shape.multiple_of is not None:
        parts.append(f"a multiple of {text_of(shape.multiple_of)}")
    return " and ".join(parts)


def _text(value: Any, shape: StrType) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise Unreadable(f"is {quoted(value)}, which is not text", "Put the text in double quotes.")
    text = plain_letters(str(value))
    if shape.min_length is not None and len(text) < shape.min_length:
        short = f"is {quoted(text)}, which is too short" if text else "is blank"
        raise Unreadable(short, f"Give it {shape.min_length} or more letters.")
    if shape.max_length is not None and len(text) > shape.max_length:
        raise Unreadable(f"is {quoted(text)}, which is too long", f"Keep to {shape.max_length} letters.")
    if shape.pattern is not None:
        for spelling in (text, text.lower(), text.upper()):
            if re.search(shape.pattern, spelling):
                return spelling
        advice = "Write it like those in the shipped scenario."
        raise Unreadable(f"is {quoted(text)}, which is not in the right form", advice)
    return text


def _choice(value: Any, valid: Sequence[Any]) -> Any:
    names = {text_of(choice): choice for choice in valid}
    word = "" if isinstance(value, dict | list) else text_of(value)
    found = match(word, names) or match(re.sub(r"(?<=\d)[.,]0{1,2}$", "", word), names)
    if found is None and (truth := _TRUTH.get(fold(word))) is not None:
        found = next(
            (name for name in names if name in ("yes", "no", "on", "off") and _TRUTH[name] is truth), None
        )
    if found is None:
        raise Unreadable(f"cannot be {quoted(value)}", nearest(word, names))
    return names[found]


def placeholder(shape: Type) -> Any:
    """A valid value to put for a wrong one, so that checking can go on; None if it would mislead."""
    if isinstance(shape, IntType | FloatType):
        edges = [
            edge + step
            for edge in (shape.ge, shape.gt, shape.le, shape.lt)
            if edge is not None
            for step in (0, 1, -1)
        ]
        return next((number for number in (1, *edges) if _within(number, shape)), None)
    if isinstance(shape, BoolType):
        return False
    return next(iter(choices(shape)), None)


def text_of(value: Any) -> str:
    """Plain data as it would be typed in a cell or after `--set`.

    >>> text_of(True), text_of(84.0), text_of(["Ann", "Bob"]), text_of({"a": [1, 2]})
    ('yes', '84', 'Ann, Bob', '{"a" = [1, 2]}')
    """
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{Decimal(repr(value)):f}".removesuffix(".0")
    if isinstance(value, list | tuple) and not any(isinstance(item, list | tuple | dict) for item in value):
        return join_list(map(text_of, value))
    if isinstance(value, list | tuple | dict):
        return _inline(value)
    return "" if value is None else str(value)


def _inline(value: Any) -> str:
    """A value as TOML writes it on one line."""
    if isinstance(value, dict):
        pairs = (f"{_inline(str(key))} = {_inline(item)}" for key, item in value.items() if item is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return str(value) if isinstance(value, datetime.date) else json.dumps(value, ensure_ascii=False)
