"""Loads a scenario in four steps: read, merge, apply settings, validate."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from flagplot.files.io.sources import Upload, could_be_a_file
from flagplot.files.problems import BadFile, Problem
from flagplot.files.scenarios.apply_settings import apply_settings
from flagplot.files.scenarios.catalogue import shipped_file
from flagplot.files.scenarios.merging import merge
from flagplot.files.scenarios.reading import ScenarioFiles, read_scenario, read_shipped
from flagplot.files.validation.semantic_checks import validate
from flagplot.garbage import collecting_seldom
from flagplot.kernel.registry import AnySystem

# A rule system bound to its scenario, and the notes of what was passed over or guessed.
Loaded = tuple[AnySystem, list[Problem]]


def load_scenario(
    source: str | Path | Upload, settings: Mapping[str, object] = {}, *, trusted: bool = True
) -> AnySystem:
    """The rule system of a shipped scenario, a file, a folder or a zip, with settings applied.

    An upload can reach only itself and the shipped scenarios. Unless `trusted`, no text is taken
    for a path, in `source` or in `settings`. Raises `BadFile` with every mistake.
    """
    return load(source, settings, trusted)[0]


@collecting_seldom()
def load(source: str | Path | Upload, settings: Mapping[str, object], trusted: bool) -> Loaded:
    """As `load_scenario`, with the notes."""
    if isinstance(source, Upload) or (shipped := shipped_file(source, trusted)) is None:
        return _load(read_scenario(source), settings, trusted)
    cacheable = all(isinstance(value, str) and not could_be_a_file(value) for value in settings.values())
    if cacheable and (loaded := _load_cached(shipped, tuple(settings.items()))):
        return loaded
    return _load(read_shipped(shipped), settings, trusted)


def _load(files: ScenarioFiles, settings: Mapping[str, object], trusted: bool) -> Loaded:
    data = merge(files.layers) | {"system": files.system.name}
    data = apply_settings(data, settings, files, trusted)
    system = validate(files.system, data, files.locate, files.findings, files.complete)
    return system, files.findings.notes


@lru_cache(maxsize=64)
def _load_cached(shipped: Path, settings: tuple[tuple[str, object], ...]) -> Loaded | None:
    """A shipped scenario, if its settings are good without reading any file, which could change."""
    try:
        return _load(read_shipped(shipped), dict(settings), trusted=False)
    except BadFile:
        return None
