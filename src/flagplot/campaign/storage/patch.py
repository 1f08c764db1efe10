"""Patches between JSON values. They keep the order of keys, since rules go through them in order.

A patch is a list of steps, each starting with a path of keys and indexes: `[path]` deletes,
`[path, value]` sets, and `[path, start, stop, items]` replaces a slice of a list.
"""

from typing import Any

from msgspec.json import encode

Patch = list[list[Any]]


def difference(old: Any, new: Any) -> Patch:
    """The patch that turns one value into another.

    >>> difference({"hull": 9, "log": ["a"]}, {"hull": 7, "log": ["a", "b"]})
    [[['hull'], 7], [['log'], 1, 1, ['b']]]
    """
    patch: Patch = []
    _compare(old, new, [], patch)
    return patch


def _same(old: Any, new: Any) -> bool:
    # Python's == takes True for 1, and overlooks the order of keys.
    return bool(old == new) and encode(old) == encode(new)


def _compare(old: Any, new: Any, path: list[str | int], patch: Patch) -> None:
    if _same(old, new):
        return
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_order(old, new):
        patch.extend([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key in old:
                _compare(old[key], value, [*path, key], patch)
            else:
                patch.append([[*path, key], value])
    elif isinstance(old, list) and isinstance(new, list):
        _compare_lists(old, new, path, patch)
    else:
        patch.append([path, new])


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    kept = [key for key in old if key in new]
    return kept == list(new)[: len(kept)]


def _compare_lists(old: list[Any], new: list[Any], path: list[str | int], patch: Patch) -> None:
    if len(old) == len(new):
        steps: Patch = []
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            _compare(before, after, [*path, index], steps)
        patch.extend(steps if len(steps) < 3 or len(encode(steps)) < len(encode(new)) else [[path, new]])
        return
    shorter = min(len(old), len(new))
    head = next((at for at in range(shorter) if not _same(old[at], new[at])), shorter)
    tail = next((at for at in range(shorter - head) if not _same(old[~at], new[~at])), shorter - head)
    patch.append([path, head, len(old) - tail, new[head : len(new) - tail]])


def patched(value: Any, patch: Patch) -> Any:
    """Apply a patch. The value is changed in place where it can be, so use what is returned."""
    root = [value]
    for path, *step in patch:
        holder: Any = root
        last = 0
        for key in path:
            holder, last = holder[last], key
        if not step:
            del holder[last]
        elif len(step) == 1:
            holder[last] = step[0]
        else:
            holder[last][step[0] : step[1]] = step[2]
    return root[0]
