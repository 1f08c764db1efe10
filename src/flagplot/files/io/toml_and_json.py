"""Reads TOML and JSON files as plain data."""

import json
import re
import tomllib
from functools import cached_property
from typing import Any

from flagplot.files import limits
from flagplot.files.io.encodings import decode
from flagplot.files.io.line_numbers import line_index, steps
from flagplot.files.io.sources import Upload
from flagplot.files.problems import BadFile, Findings, KeyPath, Problem, Unreadable, Where, refusal
from flagplot.kernel.words import quoted

_DEEP = f"Lists and sections lie more than {limits.NESTING} deep, which is the limit."
# tomllib takes the square of a dotted key's length, so a long one is refused before it gets there.
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.){0,999}+"|'[^'\n]{0,999}+')[ \t]*+\.[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[{{,])[ \t]*+\[{{0,2}}[ \t]*+(?:{_KEY_PART}){{200}}", re.MULTILINE)
_ADVICE = (
    ("overwrite|twice|Duplicate|redefine|mutate", "This is given twice.", "Keep one of them."),
    ("Illegal character|Unterminated|Expected \"'", "Some text has no closing quote.", "Add the quote."),
    ("Unescaped|escape|hex value", "Text in double quotes has a backslash.", "Write / in its place."),
    (
        "Expected '='",
        "This line is not name = value.",
        "Put a name with spaces in quotes, or # before a remark.",
    ),
    ("Unclosed array", "A list lacks a comma or its closing bracket.", "Look here and at the line before."),
    ("Unclosed inline", "A { } lacks a comma or its closing brace.", "Keep it all on one line."),
    (
        "Expected ']",
        "A heading is not closed.",
        "Write it as [name] or [[name]], with no spaces in the name.",
    ),
    ("Invalid value", "A value cannot be read.", 'Put text in straight double quotes: "like this".'),
    (
        "Expected newline",
        "Something follows the value.",
        "Put text in quotes, and write decimals with a point.",
    ),
    ("", "This line cannot be read.", "Write name = value, or put # before a remark."),
)
_MOST_ERRORS = 20


class Document:
    """A parsed file, which can say on what line any of its values stands."""

    def __init__(self, file: Upload, findings: Findings) -> None:
        self.name = file.name
        self.text = decode(file, findings).replace("\xa0", " ")
        if not self.text.strip():
            raise refusal(self.name, "The file is empty.")
        is_json = file.name.lower().endswith(".json") or self.text.lstrip().startswith("{")
        try:
            self.data: Any = self._json() if is_json else self._toml()
        except RecursionError:
            raise refusal(self.name, _DEEP) from None
        except ValueError:
            raise refusal(self.name, "A number in it has thousands of digits.", "Shorten it.") from None
        if complaint := _oversize(self.data):
            raise refusal(self.name, complaint)

    def locate(self, path: KeyPath) -> Where:
        """The line of a value, or of the nearest list or section that holds it."""
        path = steps(path)
        while path and path not in self._lines:
            path = path[:-1]
        return Where(self.name, self._lines.get(path, 0))

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return line_index(self.text)

    def _json(self) -> Any:
        try:
            return json.loads(self.text, object_pairs_hook=self._once_each)
        except json.JSONDecodeError as error:
            advice = "Look for a missing or spare comma, quote or bracket."
            raise refusal(Where(self.name, error.lineno), "This line cannot be read.", advice) from None

    def _once_each(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        section: dict[str, Any] = {}
        for key, value in pairs:
            if key in section:
                raise refusal(self.name, f"{quoted(key)} is given twice in one section.", "Keep one of them.")
            section[key] = value
        return section

    def _toml(self) -> Any:
        """Parse TOML. A bad line is blanked and the text parsed again, to find the next."""
        if _LONG_KEY.search(self.text):
            raise refusal(self.name, _DEEP)
        lines = self.text.split("\n")
        errors: list[Problem] = []
        while len(errors) < _MOST_ERRORS and len(errors) * len(self.text) < limits.MEGABYTE:
            try:
                data = tomllib.loads("\n".join(lines))
            except tomllib.TOMLDecodeError as error:
                at = re.search(r"at line (\d+)", str(error))
                line = int(at[1]) if at else len(self.text.rstrip().split("\n"))
                text, advice = next(said for sign, *said in _ADVICE if re.search(sign, str(error)))
                errors.append(Problem(Where(self.name, line), text, advice))
                # Past a mistake in a heading or in a value of several lines, more would be false alarms.
                if not at or "array" in str(error) or not _stands_alone(lines[line - 1]):
                    break
                lines[line - 1] = ""
            else:
                if not errors:
                    return data
                break
        raise BadFile(errors)


def _stands_alone(line: str) -> bool:
    return (
        re.match(r"""\s*[\w"' .-]+=""", line) is not None
        and line.count("[") == line.count("]")
        and '"""' not in line
        and "'''" not in line
    )


def _oversize(data: Any) -> str:
    level, count = [data], 0
    for _ in range(limits.NESTING + 1):
        holders = [
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        ]
        count += sum(map(len, holders))
        if count > limits.VALUES:
            return f"It holds more than the limit of {limits.VALUES:,} values."
        level = [item for holder in holders for item in holder]
        if any(isinstance(item, int) and item.bit_length() > 4000 for item in level):
            return "A number in it has thousands of digits."
        if not level:
            return ""
    return _DEEP


def inline_value(text: str) -> Any:
    """A list or a section typed in a cell or a setting, as TOML writes it."""
    try:
        (value,) = Document(Upload("", f"value = {text.strip()}".encode()), Findings()).data.values()
    except (BadFile, ValueError):
        advice = 'Write a list as [1, 2] or ["a", "b"], and names with values as {a = 1, b = 2}.'
        raise Unreadable(f"is {quoted(text)}, which cannot be read", advice) from None
    return value
