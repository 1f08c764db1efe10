"""Reads a scenario's file, those that it extends and those that they name, as layers of plain data."""

import os.path
from collections.abc import Callable
from copy import copy, deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any

from msgspec.inspect import BytesType, DictType, StructType, Type
from msgspec.structs import replace

from flagplot.files import limits
from flagplot.files.io.sources import (
    DOCUMENTS,
    MAIN,
    TABLES,
    DiskFolder,
    Folder,
    Upload,
    ZipFolder,
    is_zip,
    looks_like_path,
    open_zip,
    read_file,
)
from flagplot.files.io.toml_and_json import Document
from flagplot.files.problems import BadFile, Findings, Invalid, KeyPath, Locate, Where, refusal
from flagplot.files.scenarios import merging
from flagplot.files.scenarios.catalogue import find_shipped, shipped
from flagplot.files.scenarios.merging import Layer
from flagplot.files.tables.headers import TableFile
from flagplot.files.tables.typed_rows import Table
from flagplot.files.text import match
from flagplot.files.validation.type_info import bare, fields, row_of, shape_of
from flagplot.kernel import registry
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import nearest, quoted


class ScenarioFiles:
    """The files read for one scenario. It is `complete` unless a table has lost a row or a column."""

    def __init__(self, file: Upload, folder: Folder) -> None:
        self.findings = Findings()
        self.layers: list[Layer] = []
        self.complete = True
        self._files = self._bytes = 0
        chain = self._read_chain(file, folder)
        self.system = _system([document for document, _ in chain])
        for document, beside in reversed(chain):
            own = {k: value for k, value in document.data.items() if k.lower() not in ("extends", "$schema")}
            place = len(self.layers)
            data = self._expand(own, shape_of(self.system.Scenario), (), beside, document.locate)
            self.layers.insert(place, Layer((), data, document.locate, merges=True))

    def locate(self, path: KeyPath) -> Where:
        return merging.locate(self.layers, path)

    def include(self, opener: Callable[[], tuple[Upload, Folder]], shape: Type, path: KeyPath) -> Any:
        """Read a section or a table from a file of its own, and add its layer."""
        try:
            file, folder = opener()
            self._count_toward_limit(file)
            row = row_of(shape)
            if row and not file.name.lower().endswith(DOCUMENTS):
                table = Table(TableFile(file, self.findings), row, str(path[-1]))
                self.complete &= table.complete
                self.layers.append(Layer(path, table.rows, table.locate))
                return table.rows
            document = Document(file, self.findings)
        except BadFile as error:
            self.findings.extend(error.problems)
            return Invalid
        # TOML has no bare list, so a table's rows stand under one heading.
        wrapped = row and isinstance(document.data, dict) and len(document.data) == 1
        inside: KeyPath = tuple(document.data) if wrapped else ()
        data = document.data[inside[0]] if inside else document.data
        if isinstance(data, str):
            self.findings.add(Where(file.name), "This file only names another.", "Name that one instead.")
            return Invalid
        place = len(self.layers)
        given = self._expand(data, shape, path, folder, lambda at: document.locate(inside + at[len(path) :]))
        self.layers.insert(place, Layer(path, given, lambda at: document.locate(inside + at)))
        return given

    def _read_bytes(self, name: str, folder: Folder, named_at: Where) -> Any:
        """A file that is kept as it is, such as a picture."""
        try:
            file, _ = folder.open(name, named_at)
            self._count_toward_limit(file)
        except BadFile as error:
            self.findings.extend(error.problems)
            return Invalid
        return file.data

    def _count_toward_limit(self, file: Upload) -> None:
        self._files += 1
        self._bytes += len(file.data)
        if self._files > limits.FILES or self._bytes > limits.TOTAL_BYTES:
            limit = f"{limits.FILES} files or {limits.TOTAL_BYTES // limits.MEGABYTE} MB"
            raise refusal(file.name, f"With this the scenario is past the limit of {limit}.")

    def _read_chain(self, file: Upload, folder: Folder) -> list[tuple[Document, Folder]]:
        chain: list[tuple[Document, Folder]] = []
        while True:
            self._count_toward_limit(file)
            document = Document(file, self.findings)
            if not isinstance(document.data, dict):
                raise refusal(file.name, "This is not a scenario.", "Start from a copy of a shipped one.")
            chain.append((document, folder))
            if (parent := _top_level(document, "extends")) is None:
                return chain
            where = document.locate(("extends",))
            file, folder = _parent(parent, folder, where)
            if any(file.name == earlier.name for earlier, _ in chain):
                raise refusal(where, "The scenario extends itself.", "Extend another, or take this line out.")
            if len(chain) > limits.EXTENDS:
                raise refusal(where, f"Scenarios extend one another past the limit of {limits.EXTENDS} deep.")

    def _expand(self, value: Any, shape: Type, path: KeyPath, folder: Folder, locate: Locate) -> Any:
        """A value with its keys spelt as the system spells them, and the files that it names read in."""
        plain, row = bare(shape), row_of(shape)
        if isinstance(value, str) and isinstance(plain, BytesType):
            return self._read_bytes(value, folder, locate(path)) if value else b""
        if isinstance(value, str) and (row or isinstance(plain, StructType | DictType)):
            if (row and value and not value.startswith("[")) or value.lower().endswith(DOCUMENTS):
                return self.include(lambda: _open_named(value, folder, locate, path), shape, path)
        elif row and isinstance(value, list):
            return [self._expand(item, row, (*path, n), folder, locate) for n, item in enumerate(value)]
        elif isinstance(value, dict) and isinstance(plain, DictType):
            return {
                k: self._expand(v, plain.value_type, (*path, k), folder, locate) for k, v in value.items()
            }
        elif isinstance(value, dict) and isinstance(plain, StructType):
            known, given = fields(plain), {}
            for key, item in value.items():
                name = match(key, known)
                if name is None or (name != key and (name in value or name in given)):
                    given[key] = item
                else:
                    given[name] = self._expand(item, known[name].type, (*path, name), folder, locate)
            return given
        return value


def read_scenario(source: str | Path | Upload) -> ScenarioFiles:
    """Read a scenario's file, its folder, or a zip of that."""
    folder: Folder = ZipFolder({})
    if not isinstance(source, Upload):
        source = Path(source, MAIN) if os.path.isdir(source) else Path(source)
        folder = DiskFolder(source.parent)
    file = read_file(source)
    if file.name.lower().endswith(TABLES):
        raise refusal(file.name, "This is a table, not a scenario.", "Give it to a scenario as a setting.")
    return ScenarioFiles(*open_zip(file)) if is_zip(file) else ScenarioFiles(file, folder)


def read_shipped(path: Path) -> ScenarioFiles:
    """Read a shipped scenario, from a cache. Settings add layers and findings, so those are copied."""
    files = copy(_read_shipped(path))
    files.layers, files.findings = list(files.layers), deepcopy(files.findings)
    return files


@lru_cache(maxsize=32)
def _read_shipped(path: Path) -> ScenarioFiles:
    return ScenarioFiles(*DiskFolder(path.parent, shipped=True).open(MAIN, Where(str(path))))


def _open_named(name: str, folder: Folder, locate: Locate, path: KeyPath) -> tuple[Upload, Folder]:
    """Open a file that a scenario names. Finding the line that names it is slow, so waits for a mistake."""
    try:
        return folder.open(name, Where(name))
    except BadFile as error:
        raise BadFile([replace(problem, where=locate(path)) for problem in error.problems]) from None


def _top_level(document: Document, key: str) -> Any:
    return document.data.get(match(key, document.data))


def _parent(name: Any, folder: Folder, where: Where) -> tuple[Upload, Folder]:
    if not isinstance(name, str | int):
        raise refusal(where, f'"extends" is {quoted(name)}.', "Give one scenario's name, in quotes.")
    name = str(name)
    if not looks_like_path(name) and (known := find_shipped(name)):
        return DiskFolder(known.parent, shipped=True).open(MAIN, where)
    try:
        return folder.open(name, where)
    except BadFile:
        if looks_like_path(name):
            raise
        raise refusal(where, f"No scenario is called {quoted(name)}.", nearest(name, shipped())) from None


def _system(chain: list[Document]) -> type[AnySystem]:
    found = None
    for document in reversed(chain):
        if (said := _top_level(document, "system")) is None:
            continue
        system = _system_called(said, document)
        if found is not None and found is not system:
            text = f"This scenario is for {system.name}, but extends one for {found.name}."
            raise refusal(document.locate(("system",)), text, "Take this line out.")
        found = system
    if found is None:
        advice = 'Begin with a line such as extends = "NAME" or system = "NAME", above any [heading].'
        raise refusal(chain[0].name, "The file does not say which rule system it is for.", advice)
    return found


def _system_called(said: object, document: Document) -> type[AnySystem]:
    for system in registry.systems_like(str(said)):
        if system.name == said:
            return system
    systems = registry.systems()
    if (name := match(str(said), systems)) is None:
        text = f"No rule system is called {quoted(said)}."
        raise refusal(document.locate(("system",)), text, nearest(str(said), systems))
    return systems[name]
