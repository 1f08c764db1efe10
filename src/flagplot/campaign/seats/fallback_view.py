"""A stored view shown without its rule system: every recorded value, under its own name."""

from collections.abc import Iterator
from typing import Any

from flagplot.display import Facts, Notice, Panel


def _leaves(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, f"{path} {key.replace('_', ' ')}".strip())
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for number, item in enumerate(value, 1):
            yield from _leaves(item, f"{path} {number}".strip())
    elif isinstance(value, list):
        yield path, ", ".join(map(str, value))
    elif value is not None:
        yield path, ("yes" if value else "no") if isinstance(value, bool) else str(value)


def fallback_panels(view: Any) -> list[Panel]:
    return [
        Notice("The installed rules cannot draw this position, so its recorded values are listed."),
        Facts("As recorded", list(_leaves(view, ""))),
    ]
