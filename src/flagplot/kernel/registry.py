"""The installed rule systems, found through the `flagplot.systems` entry point."""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.system import System
from flagplot.kernel.words import nearest

AnySystem = System[Any, Any, Any]


class MissingSystem(FlagplotError):
    """A rule system is not installed, or does not load."""


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="flagplot.systems")}


def system_names() -> list[str]:
    return sorted(_entries())


def system_named(name: str) -> type[AnySystem]:
    if name not in _entries():
        raise MissingSystem(f"The rule system “{name}” is not installed. {nearest(name, system_names())}")
    try:
        system: type[AnySystem] = _entries()[name].load()
    except Exception as error:
        raise MissingSystem(f"The rule system “{name}” does not load: {error}") from error
    return system


def systems_like(name: str) -> list[type[AnySystem]]:
    """The systems whose names share a word with a name. Looking in them first spares importing the rest."""
    found = []
    for each in system_names():
        if set(each.split("-")) & set(name.split("-")):
            with suppress(MissingSystem):
                found.append(system_named(each))
    return found


@cache
def systems() -> dict[str, type[AnySystem]]:
    """Every system that loads. One that is broken does not take the others with it."""
    found = {}
    for name in system_names():
        try:
            found[name] = system_named(name)
        except MissingSystem as error:
            import logging

            logging.getLogger("flagplot").warning("%s", error)
    return found
