"""The seats' views in a position. Teammates' big views are mostly alike, so what they share is kept once."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Raw, Struct, json

# Smaller views are not worth sharing.
_LARGE = 32_000


class _Like(Struct):
    """A view that is another seat's, but for the top-level fields in `own`."""

    seat: str
    own: dict[str, Raw]


def _fields(view: bytes) -> dict[str, Raw]:
    return json.decode(view, type=dict[str, Raw]) if view.startswith(b"{") else {}


def _like(seat: str, base: dict[str, Raw], view: bytes) -> bytes | None:
    fields = _fields(view)
    if not fields or list(fields) != list(base):
        return None
    like = json.encode(_Like(seat, {name: value for name, value in fields.items() if value != base[name]}))
    return like if len(like) < len(view) / 2 else None


class Views(Mapping[str, bytes]):
    """Each seat's view as JSON. `parts` is how they are stored: as `view:SEAT`, or as `like:SEAT`."""

    def __init__(self, parts: Mapping[str, bytes] | None = None) -> None:
        self.parts = {name: part for name, part in (parts or {}).items() if name[:5] in ("view:", "like:")}

    @classmethod
    def of(cls, views: Iterable[tuple[str, str, bytes]]) -> "Views":
        """From each seat, its side and its view, which are taken one at a time to save memory."""
        parts: dict[str, bytes] = {}
        bases: dict[str, tuple[str, dict[str, Raw]]] = {}
        for seat, side, view in views:
            if side in bases and (like := _like(*bases[side], view)):
                parts[f"like:{seat}"] = like
                continue
            parts[f"view:{seat}"] = view
            if side and len(view) > _LARGE:
                bases[side] = seat, _fields(view)
        return cls(parts)

    @property
    def shared(self) -> bool:
        return any(name.startswith("like:") for name in self.parts)

    def __getitem__(self, seat: str) -> bytes:
        if (whole := self.parts.get(f"view:{seat}")) is not None:
            return whole
        like = json.decode(self.parts[f"like:{seat}"], type=_Like)
        return json.encode(_fields(self.parts[f"view:{like.seat}"]) | like.own)

    def __contains__(self, seat: object) -> bool:
        return f"view:{seat}" in self.parts or f"like:{seat}" in self.parts

    def __iter__(self) -> Iterator[str]:
        return (name[5:] for name in self.parts)

    def __len__(self) -> int:
        return len(self.parts)

    def changed_from(self, old: "Views") -> list[str]:
        """The seats whose views differ from those in `old`."""
        if self.parts == old.parts:
            return []
        return [seat for seat in dict.fromkeys([*old, *self]) if old.get(seat) != self.get(seat)]
