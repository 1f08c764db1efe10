"""The scenarios that come with the installed rule systems."""

import os.path
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from msgspec import Struct

from flagplot.files.io.sources import MAIN, looks_like_path, read_file
from flagplot.files.io.toml_and_json import Document
from flagplot.files.problems import Findings
from flagplot.files.text import match
from flagplot.kernel import registry
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.words import nearest, quoted


class Listing(Struct, frozen=True):
    name: str
    system: str
    title: str
    summary: str


def shipped() -> Mapping[str, Path]:
    """Each shipped scenario's file, by name."""
    return {
        path.parent.name: path for system in registry.systems().values() for path in _files(system.home())
    }


def find_shipped(name: str) -> Path | None:
    """The file of the shipped scenario that a name spells, if there is one."""
    for system in registry.systems_like(name):
        for path in _files(system.home()):
            if path.parent.name == name:
                return path
    return shipped()[known] if (known := match(name, shipped())) else None


def shipped_named(name: str) -> Path:
    if (path := find_shipped(name)) is None:
        raise FlagplotError(f"No scenario is called {quoted(name)}. {nearest(name, shipped())}")
    return path


def shipped_file(source: str | Path, trusted: bool) -> Path | None:
    """The file of the shipped scenario that `source` names, or None if it is a path of the user's."""
    name = str(source)
    known = None if looks_like_path(name) else find_shipped(name)
    if trusted and (looks_like_path(name) or os.path.exists(name)):
        own = Path(name, MAIN)
        if known is None or (isinstance(source, Path) and os.path.exists(own)):
            return None
        if os.path.exists(own) and not own.samefile(known):
            text = f"{quoted(name)} is both a shipped scenario and a folder here."
            raise FlagplotError(f"{text} Write {name}/{MAIN} for your own, or rename the folder.")
    return shipped_named(name)


def shipped_scenarios() -> list[Listing]:
    """The title and summary of each shipped scenario. No map or table is read."""
    return [
        Listing(path.parent.name, name, *_heading(path))
        for name, system in registry.systems().items()
        for path in _files(system.home())
    ]


@cache
def _files(home: Path) -> list[Path]:
    return sorted((home / "scenarios").glob(f"*/{MAIN}"), key=lambda path: path.parent.name)


@cache
def _heading(path: Path) -> tuple[str, str]:
    data = Document(read_file(path), Findings()).data
    parent = shipped().get(data.get("extends", ""))
    title, summary = _heading(parent) if parent and parent != path else (path.parent.name, "")
    return data.get("title", title), " ".join(data.get("summary", summary).split())
