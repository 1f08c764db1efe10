"""What a browser posted, and an order's draft read out of it."""

import hashlib
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from litestar import Request
from litestar.datastructures import UploadFile
from litestar.di import NamedDependency

from flagplot.campaign.errors import at_field
from flagplot.files import Upload
from flagplot.kernel import Draft, FlagplotError
from flagplot.kernel.forms.questions import whole_number
from flagplot.web.limits import FORM_FIELDS, check_depth

T = TypeVar("T")
_DEEPEST = 3


def input_name(*path: str | None) -> str:
    """The name of an order's input: its path in the draft. A last part of None makes it one of a list."""
    return msgspec.json.encode(path).decode()


@dataclass
class Posted:
    where: str
    pairs: list[tuple[str, str]]
    files: dict[str, Upload]

    def texts(self, name: str) -> list[str]:
        return [value for key, value in self.pairs if key == name]

    def text(self, name: str) -> str:
        return next(reversed(self.texts(name)), "")

    def whole(self, name: str, what: str) -> int:
        with at_field(name):
            return whole_number(self.text(name), what, "")

    def data(self, name: str, kind: type[T]) -> T:
        """A hidden field that holds JSON."""
        try:
            data = msgspec.json.decode(self.text(name), type=kind) if self.text(name) else kind()
        except (msgspec.DecodeError, RecursionError):
            raise FlagplotError("The page sent something that cannot be read. Load it again.") from None
        check_depth(data)
        return data

    def file_or_paste(self, name: str) -> Upload | None:
        pasted = self.text(f"{name}.pasted")
        return self.files.get(name) or (
            Upload("The pasted rows", pasted.encode()) if pasted.strip() else None
        )

    @property
    def fingerprint(self) -> str:
        files = [upload.data for upload in self.files.values()]
        return hashlib.sha256(msgspec.json.encode([self.where, self.pairs, files])).hexdigest()[:32]

    def _in_order_chosen(self) -> list[tuple[str, str]]:
        """A browser posts ticks in the page's order. Earlier ticks keep their places, and new ones follow."""
        lists = {name.removeprefix("before") for name, _ in self.pairs if name.startswith("before[")}
        places = {
            (name, value): at
            for name in lists
            for at, value in enumerate(self.data(f"before{name}", list[str]))
        }
        return sorted(self.pairs, key=lambda pair: places.get(pair, len(places)))

    @property
    def draft(self) -> Draft:
        return self.answers()

    def answers(self, with_click: bool = True) -> Draft:
        """The answers that the person has given, in the inputs or by a click on the chart.

        An input left at its default is no answer, so that the default can follow a change above it.
        """
        draft: Draft = {}
        for name, value in self._in_order_chosen():
            if name.startswith("["):
                try:
                    _place(draft, msgspec.json.decode(name, type=list[str | None]), value)
                except (msgspec.DecodeError, AttributeError, TypeError, ValueError):
                    raise FlagplotError(
                        "The page sent an order that cannot be read. Load it again."
                    ) from None
        defaults = self.data("defaults", Draft)
        click = self.data("choose", list[str]) if with_click else []
        for name, value in zip(click[::2], click[1::2], strict=False):
            was = draft.get(name)
            draft[name] = _toggled(was, value) if isinstance(was, list) else value
            defaults.pop(name, None)
        return {
            name: value
            for name, value in draft.items()
            if name not in defaults or value != _as_posted(defaults[name])
        }


GivenPosted = NamedDependency[Posted]


def _toggled(ticked: list[str], value: str) -> list[str]:
    return [each for each in ticked if each != value] if value in ticked else [*ticked, value]


def _as_posted(answer: object) -> object:
    return str(answer) if isinstance(answer, int) else answer


def _place(draft: Draft, path: list[str | None], value: str) -> None:
    listed = path[-1:] == [None]
    *way, last = path[:-1] if listed else path
    if len(way) >= _DEEPEST or None in (*way, last):
        raise ValueError(path)
    holder: Any = draft
    for key in way:
        holder = holder.setdefault(key, {})
    if listed:
        holder.setdefault(last, []).extend([value] if value else [])
    else:
        holder[last] = value


async def _fields(request: Request[Any, Any, Any]) -> list[tuple[str, Any]]:
    try:
        if request.content_type[0] != "application/x-www-form-urlencoded":
            return list((await request.form()).multi_items())
        # Litestar's own parser has no limit on fields, and keeps the last 1,024 bodies in memory.
        body = (await request.body()).decode()
        return parse_qsl(body, keep_blank_values=True, max_num_fields=FORM_FIELDS)
    except (ValueError, LookupError):
        raise FlagplotError("That form has too many parts, or cannot be read.") from None


async def read_posted(request: Request[Any, Any, Any]) -> Posted:
    pairs, files = [], {}
    for name, value in await _fields(request):
        if not isinstance(value, UploadFile):
            pairs.append((name, "" if value is None else str(value)))
        elif value.filename:
            files[name] = Upload(value.filename, await value.read())
    return Posted(str(request.url), pairs, files)
