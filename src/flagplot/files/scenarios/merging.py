"""Puts a scenario together from its files, and remembers where each value came from."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.inspect import DictType, StructType, Type

from flagplot.files import limits
from flagplot.files.io.sources import DOCUMENTS, MAIN, Disk, Folder, Upload, looks_like_path
from flagplot.files.io.toml_and_json import Document
from flagplot.files.problems import BadFile, Findings, KeyPath, Locate, Where, refusal
from flagplot.files.scenarios.catalogue import shipped
from flagplot.files.tables.headers import TableFile
from flagplot.files.tables.typed_rows import Table
from flagplot.files.text import match
from flagplot.files.validation.coerce import Invalid
from flagplot.files.validation.type_info import bare, fields, row_of, shape_of
from flagplot.kernel import registry
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import nearest, quoted


class Layer(Struct, frozen=True):
    """What one file or setting gave, at `at`. With `whole` it replaced all that was there."""

    at: KeyPath
    data: Any
    locate: Locate
    whole: bool = True


class Assembly:
    """A scenario's plain data. It is never changed in place, so a fork shares it."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.data: Any = {}
        self.layers: list[Layer] = []
        self.complete = True
        self._files = self._bytes = 0

    def fork(self) -> "Assembly":
        fork = Assembly(Findings())
        fork.data, fork.layers, fork.complete = self.data, list(self.layers), self.complete
        fork.findings.problems += self.findings.problems
        fork.findings.notes += self.findings.notes
        return fork

    def read(self, file: Upload, folder: Folder) -> type[AnySystem]:
        """Read a scenario over those that it extends, and return its rule system."""
        chain = self._chain(file, folder)
        system = _system([document for document, _ in chain])
        for document, beside in reversed(chain):
            own = {
                key: value
                for key, value in document.data.items()
                if key.lower() not in ("extends", "$schema")
            }
            place = len(self.layers)
            given = self._gather(own, shape_of(system.Scenario), (), beside, document.locate)
            self.layers.insert(place, Layer((), given, document.locate, whole=False))
            replaced = {layer.at for layer in self.layers[place + 1 :]}
            self.data = _merge(self.data, given, (), replaced)
        self.data = {**self.data, "system": system.name}
        return system

    def locate(self, trail: KeyPath) -> Where:
        """The last file to give this value or, if none did, to give most of the way to it."""
        best, deepest = self.layers[0], -1
        for layer in reversed(self.layers):
            if trail[: len(layer.at)] != layer.at:
                continue
            depth, data = len(layer.at), layer.data
            while depth < len(trail) and isinstance(data, dict) and trail[depth] in data:
                depth, data = depth + 1, data[trail[depth]]
            if depth > deepest:
                best, deepest = layer, depth
            if layer.whole or not isinstance(data, dict):
                break
        return best.locate(trail[len(best.at) :])

    def include(self, opener: Callable[[], tuple[Upload, Folder]], shape: Type, trail: KeyPath) -> Any:
        """The value that a file of its own gives to a section or a table."""
        try:
            file, folder = opener()
            self._count(file)
            row = row_of(shape)
            if row and not file.name.lower().endswith(DOCUMENTS):
                table = Table(TableFile(file, self.findings), row, str(trail[-1]))
                self.complete &= table.complete
                self.layers.append(Layer(trail, table.rows, table.locate))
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
        given = self._gather(
            data, shape, trail, folder, lambda at: document.locate(inside + at[len(trail) :])
        )
        self.layers.insert(place, Layer(trail, given, lambda at: document.locate(inside + at)))
        return given

    def _count(self, file: Upload) -> None:
        self._files += 1
        self._bytes += len(file.data)
        if self._files > limits.FILES or self._bytes > limits.TOTAL_BYTES:
            limit = f"{limits.FILES} files or {limits.TOTAL_BYTES // limits.MEGABYTE} MB"
            raise refusal(file.name, f"With this the scenario is past the limit of {limit}.")

    def _chain(self, file: Upload, folder: Folder) -> list[tuple[Document, Folder]]:
        chain: list[tuple[Document, Folder]] = []
        while True:
            self._count(file)
            document = Document(file, self.findings)
            if not isinstance(document.data, dict):
                raise refusal(file.name, "This is not a scenario.", "Start from a copy of a shipped one.")
            chain.append((document, folder))
            if (parent := _top(document, "extends")) is None:
                return chain
            where = document.locate(("extends",))
            file, folder = _parent(parent, folder, where)
            if any(file.name == earlier.name for earlier, _ in chain):
                raise refusal(where, "The scenario extends itself.", "Extend another, or take this line out.")
            if len(chain) > limits.EXTENDS:
                raise refusal(where, f"Scenarios extend one another past the limit of {limits.EXTENDS} deep.")

    def _gather(self, value: Any, shape: Type, trail: KeyPath, folder: Folder, locate: Locate) -> Any:
        """A value with its keys spelt as the system spells them, and the files that it names read in."""
        plain, row = bare(shape), row_of(shape)
        if isinstance(value, str) and (row or isinstance(plain, StructType | DictType)):
            if (row and value and not value.startswith("[")) or value.lower().endswith(DOCUMENTS):
                return self.include(lambda: folder.open(value, locate(trail)), shape, trail)
        elif row and isinstance(value, list):
            return [self._gather(item, row, (*trail, n), folder, locate) for n, item in enumerate(value)]
        elif isinstance(value, dict) and isinstance(plain, DictType):
            return {
                k: self._gather(v, plain.value_type, (*trail, k), folder, locate) for k, v in value.items()
            }
        elif isinstance(value, dict) and isinstance(plain, StructType):
            known, given = fields(plain), {}
            for key, item in value.items():
                name = match(key, known)
                if name is None or (name != key and (name in value or name in given)):
                    given[key] = item
                else:
                    given[name] = self._gather(item, known[name].type, (*trail, name), folder, locate)
            return given
        return value


def _top(document: Document, key: str) -> Any:
    return document.data.get(match(key, document.data))


def _parent(name: Any, folder: Folder, where: Where) -> tuple[Upload, Folder]:
    if not isinstance(name, str | int):
        raise refusal(where, f'"extends" is {quoted(name)}.', "Give one scenario's name, in quotes.")
    name = str(name)
    if not looks_like_path(name) and (known := match(name, shipped())):
        return Disk(shipped()[known].parent, shipped=True).open(MAIN, where)
    try:
        return folder.open(name, where)
    except BadFile:
        if looks_like_path(name):
            raise
        raise refusal(where, f"No scenario is called {quoted(name)}.", nearest(name, shipped())) from None


def _system(chain: list[Document]) -> type[AnySystem]:
    systems = registry.systems()
    found = None
    for document in reversed(chain):
        if (said := _top(document, "system")) is None:
            continue
        name = match(str(said), systems)
        if name is None:
            text = f"No rule system is called {quoted(said)}."
            raise refusal(document.locate(("system",)), text, nearest(str(said), systems))
        if found not in (None, name):
            text = f"This scenario is for {name}, but extends one for {found}."
            raise refusal(document.locate(("system",)), text, "Take this line out.")
        found = name
    if found is None:
        advice = 'Begin with a line such as extends = "NAME" or system = "NAME", above any [heading].'
        raise refusal(chain[0].name, "The file does not say which rule system it is for.", advice)
    return systems[found]


def _merge(base: Any, over: Any, trail: KeyPath, replaced: set[KeyPath]) -> Any:
    """Sections merge key by key. Lists, and whatever a file of its own gave, replace."""
    if trail in replaced or not isinstance(over, dict):
        return over
    if not isinstance(base, dict):
        return Invalid if base is Invalid else over
    return base | {key: _merge(base.get(key), item, (*trail, key), replaced) for key, item in over.items()}
