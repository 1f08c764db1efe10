"""Applies `--set NAME=VALUE` to a scenario's data."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import NODEFAULT
from msgspec.inspect import DictType, Field, StructType, Type

from flagplot.files import limits
from flagplot.files.io.sources import DiskFolder, Folder, Upload, ZipFolder, could_be_a_file, read_file
from flagplot.files.problems import BadFile, Invalid, KeyPath, Where, refusal
from flagplot.files.scenarios.merging import Layer
from flagplot.files.scenarios.reading import ScenarioFiles
from flagplot.files.scenarios.settings import GROUPS, is_names, is_players, short_name, sides_of
from flagplot.files.tables.headers import TableFile
from flagplot.files.text import clean, fold, split_list
from flagplot.files.validation.type_info import bare, fields, label, row_of, shape_of
from flagplot.kernel.words import listed, nearest, quoted

# The patterns that read rosters are slow to compile, so their modules are imported on use.
if TYPE_CHECKING:
    from flagplot.files.tables.roster_words import Roster


def apply_settings(data: Any, settings: Mapping[str, object], files: ScenarioFiles, trusted: bool) -> Any:
    """The data with each setting put in. Each adds a layer to `files`, and its mistakes go there too."""
    shape = shape_of(files.system.Scenario)
    done: set[KeyPath] = set()
    for name, value in settings.items():
        where = Where(f"Setting {quoted(name)}")
        try:
            path, kind = _find(name, data, shape, where)
            if path in done:
                raise refusal(where, "It is given twice.", "Keep one of them.")
            done.add(path)
            files.layers.append(Layer(path, None, lambda _, where=where: where))  # type: ignore[misc]
            value = _value(files, value, kind, path, trusted, where)
        except BadFile as error:
            files.findings.extend(error.problems)
        else:
            data = _put(data, shape, path, value)
    return data


def _children(data: Any, shape: Type) -> dict[str, tuple[Any, Type]]:
    shape, data = bare(shape), data if isinstance(data, dict) else {}
    if isinstance(shape, StructType):
        return {name: (data.get(name, _default(field)), field.type) for name, field in fields(shape).items()}
    if isinstance(shape, DictType):
        return {key: (item, shape.value_type) for key, item in data.items()}
    return {}


def _default(field: Field) -> Any:
    value = field.default if field.default_factory is NODEFAULT else field.default_factory()
    return None if value is NODEFAULT else msgspec.to_builtins(value, str_keys=True)


def _settable(data: Any, shape: Type, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Type]]:
    for key, (item, kind) in _children(data, shape).items():
        if (*path, key) != ("system",):
            yield (*path, key), kind
            if len(path) < limits.NESTING and (item is not None or not path):
                yield from _settable(item, kind, (*path, key))


def _find(name: str, data: Any, shape: StructType, where: Where) -> tuple[KeyPath, Type]:
    everything = dict(_settable(data, shape))
    wanted = _folded(name)
    found = [path for path in everything if _folded(".".join(map(str, path))) == wanted]
    found = found or [t for t in everything if t[0] in GROUPS and _folded(short_name(t)) == wanted]
    found = found or [t for t, kind in everything.items() if [fold(label(kind).get("also", "?"))] == wanted]
    if len(found) > 1:
        advice = f"Write {listed(('.'.join(map(str, path)) for path in found), 'or')}."
        raise refusal(where, "More than one setting has this name.", advice)
    if not found:
        names = [short_name(path) for path in everything if path[0] in GROUPS or not path[1:]]
        ends = [other for other in names if _folded(other)[-1] == wanted[-1]]
        advice = f"Did you mean {listed(ends[:5], 'or')}?" if ends else nearest(name, names)
        raise refusal(where, "The scenario has no such setting.", advice)
    return found[0], everything[found[0]]


def _folded(name: str) -> list[str]:
    return [fold(part) for part in name.split(".")]


def _put(data: Any, shape: Type, path: KeyPath, value: Any) -> Any:
    if not path:
        return value
    if data is Invalid:
        return Invalid
    item, kind = _children(data, shape).get(str(path[0]), (Invalid, shape))
    return (data if isinstance(data, dict) else {}) | {path[0]: _put(item, kind, path[1:], value)}


def _value(files: ScenarioFiles, value: Any, shape: Type, path: KeyPath, trusted: bool, where: Where) -> Any:
    section = isinstance(bare(shape), StructType | DictType)
    if isinstance(value, str):
        if row_of(shape) and not value.lstrip().startswith("["):
            value = _table_source(value, trusted, where)
        elif trusted and (section or is_names(shape)) and could_be_a_file(value):
            value = Path(value.strip())
        else:
            value = value if is_names(shape) else clean(value)
    if isinstance(value, Path | Upload):
        if isinstance(value, Path) and not trusted:
            raise refusal(where, "A path cannot be used here.", "Upload the file.")
        if row_of(shape) or section:
            return files.include(lambda: _open(value), shape, path)
        if not is_names(shape):
            raise refusal(where, "This setting takes a value, not a file.", "Type the value.")
        value = _roster(read_file(value), shape, path, files)
    if is_names(shape) and isinstance(value, str) and not value.lstrip().startswith("["):
        if not is_players(shape):
            value = split_list(value)
        elif "\n" in value.strip():
            value = _roster(Upload(where.file, value.encode(errors="replace")), shape, path, files)
        else:
            value = _players(value.strip(), shape, path, files, where)
    if is_names(shape) and isinstance(value, list | tuple) and len(value) > limits.NAMES:
        raise refusal(where, f"There are {len(value):,} names, and the limit is {limits.NAMES}.")
    return value if isinstance(value, str) else msgspec.to_builtins(value, str_keys=True)


def _table_source(text: str, trusted: bool, where: Where) -> Path | Upload:
    if "\n" in text.strip():
        return Upload("The pasted table", text.encode(errors="replace"))
    if not trusted or not text.strip() or "\0" in text:
        advice = "Name its file." if trusted else "Upload its file, or paste its rows with their header."
        raise refusal(where, "This setting is a table.", advice)
    return Path(text.strip())


def _open(source: Path | Upload) -> tuple[Upload, Folder]:
    return read_file(source), DiskFolder(source.parent) if isinstance(source, Path) else ZipFolder({})


def _players(line: str, shape: Type, path: KeyPath, files: ScenarioFiles, where: Where) -> list[str]:
    from flagplot.files.tables.name_lists import listed_players
    from flagplot.files.tables.rosters import own_names

    wanted, findings = _wanted(shape, path, files), files.findings
    return own_names(listed_players(line, where.file, wanted, findings), wanted, findings)


def _roster(file: Upload, shape: Type, path: KeyPath, files: ScenarioFiles) -> list[str]:
    from flagplot.files.tables.rosters import read_roster

    return read_roster(TableFile(file, files.findings), _wanted(shape, path, files))


def _wanted(shape: Type, path: KeyPath, files: ScenarioFiles) -> "Roster":
    from flagplot.files.tables.roster_words import Roster

    sides, name = sides_of(shape_of(files.system.Scenario)), str(path[-1])
    return Roster(
        name, label(shape).get("description", ""), sides if name in sides and len(sides) > 1 else {}
    )
