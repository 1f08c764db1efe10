"""From a scenario's name, path or upload to a rule system bound to it."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from flagplot.files.io.sources import (
    MAIN,
    TABLES,
    Bundle,
    Disk,
    Folder,
    Upload,
    fetch,
    is_zip,
    looks_like_path,
    names_a_file,
    open_bundle,
)
from flagplot.files.problems import Findings, Problem, Where, refusal
from flagplot.files.scenarios import apply_settings
from flagplot.files.scenarios.catalogue import shipped, shipped_named
from flagplot.files.scenarios.merging import Assembly
from flagplot.files.text import match
from flagplot.files.validation import semantic_checks
from flagplot.files.validation.coerce import Coercer
from flagplot.files.validation.type_info import shape_of
from flagplot.kernel.errors import FlagplotError
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import quoted


def load_scenario(
    source: str | Path | Upload, settings: Mapping[str, object] = {}, *, trusted: bool = True
) -> AnySystem:
    """The rule system of a shipped scenario, a file, a folder or a zip, with settings applied.

    An upload can reach only itself and the shipped scenarios. Unless `trusted`, no text is taken
    for a path, in `source` or in `settings`. Raises `BadFile` with every mistake.
    """
    return load(source, settings, trusted)[0]


def load(
    source: str | Path | Upload, settings: Mapping[str, object], trusted: bool
) -> tuple[AnySystem, list[Problem]]:
    """As `load_scenario`, with the notes."""
    if isinstance(source, Upload) or (path := _shipped_path(source, trusted)) is None:
        return _bind(*_assemble(*_open(source)), settings, trusted)
    typed = tuple((name, value) for name, value in settings.items() if isinstance(value, str))
    if len(typed) == len(settings) and (known := _remembered(path, typed)):
        return known
    assembly, system = _assemble_shipped(path)
    return _bind(assembly.fork(), system, settings, trusted)


def _shipped_path(source: str | Path, trusted: bool) -> Path | None:
    name = str(source)
    known = None if looks_like_path(name) else match(name, shipped())
    if trusted and (looks_like_path(name) or _exists(Path(name))):
        if known is None or (isinstance(source, Path) and _exists(source / MAIN)):
            return None
        if _exists(Path(name, MAIN)) and not Path(name, MAIN).samefile(shipped()[known]):
            text = f"{quoted(name)} is both a shipped scenario and a folder here."
            raise FlagplotError(f"{text} Write {name}/{MAIN} for your own, or rename the folder.")
    return shipped_named(name)


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False


def _open(source: str | Path | Upload) -> tuple[Upload, Folder]:
    folder: Folder = Bundle({})
    if not isinstance(source, Upload):
        path = Path(source)
        source = path / MAIN if _exists(path) and path.is_dir() else path
        folder = Disk(source.parent)
    file = fetch(source)
    if file.name.lower().endswith(TABLES):
        raise refusal(file.name, "This is a table, not a scenario.", "Give it to a scenario as a setting.")
    return open_bundle(file) if is_zip(file) else (file, folder)


def _assemble(file: Upload, folder: Folder) -> tuple[Assembly, type[AnySystem]]:
    assembly = Assembly(Findings())
    return assembly, assembly.read(file, folder)


@lru_cache(maxsize=32)
def _assemble_shipped(path: Path) -> tuple[Assembly, type[AnySystem]]:
    return _assemble(*Disk(path.parent, shipped=True).open(MAIN, Where(str(path))))


@lru_cache(maxsize=64)
def _remembered(path: Path, settings: tuple[tuple[str, str], ...]) -> tuple[AnySystem, list[Problem]] | None:
    """A shipped scenario with typed settings, which cannot change. None if they might name a file."""
    assembly, system = _assemble_shipped(path)
    if any(names_a_file(value) for _, value in settings):
        return None
    try:
        return _bind(assembly.fork(), system, dict(settings), trusted=False)
    except FlagplotError:
        return None


def _bind(
    assembly: Assembly, kind: type[AnySystem], settings: Mapping[str, object], trusted: bool
) -> tuple[AnySystem, list[Problem]]:
    findings, shape = assembly.findings, shape_of(kind.Scenario)
    apply_settings.apply(assembly, shape, settings, trusted)
    coercer = Coercer(findings, assembly.locate)
    data = coercer.coerce(assembly.data, shape)
    system = semantic_checks.bind(kind, data, coercer) if assembly.complete and not coercer.broken else None
    findings.raise_any()
    assert system is not None
    return system, findings.notes
