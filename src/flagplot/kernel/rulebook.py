"""A system's rules in words, from its `rules.md`: `## Topic` headings and `- **XX1** text` items.

A long rule has parts, as indented items: `  - **XX1.2** text`. `{name}` stands for one of a scenario's
`rule_figures`, and `{name|text}` also says what to show where there is no scenario.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from flagplot.kernel.registry import AnySystem

_ITEM = re.compile(r" *- \*\*([A-Z]+[0-9]+(?:\.[0-9]+)?)\*\*(.*)")
_FIGURE = re.compile(r"\{([a-z][\w.-]*)(?:\|([^{}]*))?\}")


class Rule(NamedTuple):
    """`text` is Markdown, and includes the rule's parts. `opening` is the text before the first part."""

    number: str
    topic: str
    text: str

    @property
    def opening(self) -> str:
        return self.text.partition(f"- **{self.number}.")[0].strip()

    @property
    def is_part(self) -> bool:
        return "." in self.number


def rulebook(system: type[AnySystem], figures: Mapping[str, object] = {}) -> dict[str, Rule]:
    """A system's rules by number, with a scenario's figures in them."""

    def figure(blank: re.Match[str]) -> str:
        if blank[1] in figures:
            return str(figures[blank[1]])
        return f"`{blank[1]}`" if blank[2] is None else blank[2]

    return {
        number: rule._replace(text=_FIGURE.sub(figure, rule.text)) for number, rule in _read(system).items()
    }


@cache
def _read(system: type[AnySystem]) -> dict[str, Rule]:
    path = system.home() / "rules.md"
    rules: dict[str, Rule] = {}
    topic, rule, part = "", "", ""

    def extend(number: str, line: str) -> None:
        if number:
            rules[number] = rules[number]._replace(text=f"{rules[number].text}\n{line}")

    for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else ():
        if line.startswith("#"):
            topic, rule, part = line.lstrip("# "), "", ""
        elif item := _ITEM.fullmatch(line):
            rules[item[1]] = Rule(item[1], topic, item[2].strip())
            rule, part = (rule, item[1]) if "." in item[1] else (item[1], "")
            if part:
                extend(rule, line.removeprefix("  "))
        else:
            extend(rule, line.removeprefix("  "))
            extend(part, line.removeprefix("    "))
    return rules
