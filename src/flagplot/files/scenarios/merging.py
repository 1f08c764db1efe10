"""Merges the layers of a scenario into one value, and finds which layer a value came from."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from flagplot.files.problems import Invalid, KeyPath, Locate, Where


class Layer(Struct, frozen=True):
    """The data that one file or setting gives at a key path.

    A scenario file's layer `merges` with those before it. Any other replaces all that was at its path.
    """

    at: KeyPath
    data: Any
    locate: Locate
    merges: bool = False


def merge(layers: Sequence[Layer]) -> Any:
    """The scenario's data. Each scenario file's layer is followed by those of the files that it names."""
    data: Any = {}
    starts = [index for index, layer in enumerate(layers) if layer.merges]
    for start, end in zip(starts, [*starts[1:], len(layers)], strict=True):
        data = _merge(data, layers[start].data, (), {layer.at for layer in layers[start + 1 : end]})
    return data


def _merge(base: Any, over: Any, path: KeyPath, replaced: set[KeyPath]) -> Any:
    """Merge sections key by key. A list, or a section from a file of its own, replaces the old value."""
    if path in replaced or not isinstance(over, dict):
        return over
    if not isinstance(base, dict):
        return Invalid if base is Invalid else over
    return base | {key: _merge(base.get(key), item, (*path, key), replaced) for key, item in over.items()}


def locate(layers: Sequence[Layer], path: KeyPath) -> Where:
    """The place of a value in the last layer that gives it or, if none does, most of the path to it."""
    best, deepest = layers[0], -1
    for layer in reversed(layers):
        if path[: len(layer.at)] != layer.at:
            continue
        depth, data = len(layer.at), layer.data
        while depth < len(path) and isinstance(data, dict) and path[depth] in data:
            depth, data = depth + 1, data[path[depth]]
        if depth > deepest:
            best, deepest = layer, depth
        if not layer.merges or not isinstance(data, dict):
            break
    return best.locate(path[len(best.at) :])
