"""Carries out what the editor's page posts, and says what the page should show next."""

from collections.abc import Callable

from msgspec.inspect import FloatType

from flagplot.geography import Point
from flagplot.kernel import FlagplotError, KeyPath
from flagplot.maps import Box
from flagplot.systems.double_blind.pictures import picture_fault
from flagplot.web.editor import chart_edits, edits, ship_edits
from flagplot.web.editor.document import Document, OutOfDate, parse_path, path_text, typed
from flagplot.web.editor.ground import SEAS, box_between
from flagplot.web.editor.screen import Showing
from flagplot.web.editor.ship_sheets import read_ships
from flagplot.web.editor.store import Store
from flagplot.web.form_data import Posted

# Nautical miles in each unit that a picture's scale may be in.
_UNITS = {"nautical": 1, "statute": 1609.344 / 1852, "kilometres": 1000 / 1852}
_FARTHEST = 1e6


def _points(posted: Posted, least: int = 1) -> list[Point]:
    points = posted.data("points", list[Point])
    if len(points) < least or any(abs(each) > _FARTHEST for point in points for each in point):
        raise FlagplotError("Mark that on the chart first.")
    return points


def _box(posted: Posted) -> Box:
    if posted.text("points"):
        return box_between(*_points(posted, 2)[:2])
    if sea := SEAS.get(posted.text("value")):
        return Box(*sea)
    edges = [typed(posted.text(edge), FloatType()) for edge in ("west", "south", "east", "north")]
    if any(isinstance(edge, str) for edge in edges):
        raise FlagplotError("Give all four edges in degrees, with west and south below zero, such as -12.5.")
    return Box(*edges).validated()


class Command:
    """One posted change. Each method carries out one kind, and may give a note for the page."""

    def __init__(self, document: Document, posted: Posted, showing: Showing, store: Store) -> None:
        self.document, self.posted, self.showing, self.store = document, posted, showing, store
        self.path = parse_path(posted.text("path"))
        self.value, self.side = posted.text("value"), posted.text("side")

    def carry_out(self) -> None:
        document, posted, path, value = self.document, self.posted, self.path, self.value
        kinds: dict[str, Callable[[], str | None]] = {
            "set": lambda: edits.set_value(document, path, value),
            "add": lambda: self._select(edits.add_row(document, str(path[0]), self.side, value), "name"),
            "remove": self._remove,
            "box": lambda: chart_edits.set_box(document, _box(posted)),
            "picture": self._picture,
            "scale": self._scale,
            "outline": lambda: self._select(chart_edits.add_outline(document, value, _points(posted))),
            "find-land": lambda: chart_edits.set_land(document, _points(posted, 0)),
            "place": self._place,
            "move": lambda: chart_edits.move(
                document, path, _points(posted)[-1], parse_path(posted.text("onto"))
            ),
            "resize": lambda: chart_edits.resize(document, path, _points(posted)[-1]),
            "ships": self._ships,
            "give-ships": lambda: ship_edits.give_ships(document, value, self.side),
            "add-column": lambda: ship_edits.add_column(document, value),
            "use-column": lambda: ship_edits.use_column(document, posted.text("heading"), value.strip("-")),
        }
        if posted.text("do") not in kinds:
            raise OutOfDate
        self.showing.note = kinds[posted.text("do")]() or ""

    def _select(self, path: KeyPath, focus: str = "") -> None:
        self.showing.selected = path_text(path)
        self.showing.focus = path_text((*path, focus)) if focus else ""

    def _remove(self) -> str:
        if self.path[0] != "ships":
            self.showing.selected = ""
        return edits.remove_row(self.document, self.path)

    def _picture(self) -> str:
        if not (file := self.posted.files.get("picture")):
            raise FlagplotError("Choose a picture.")
        if fault := picture_fault(file.data):
            raise FlagplotError(fault)
        size = self.posted.whole("width", "The width"), self.posted.whole("height", "The height")
        return chart_edits.set_picture(self.document, self.store.keep_picture(file.data), *size)

    def _scale(self) -> None:
        length = typed(self.posted.text("length"), FloatType(gt=0))
        if isinstance(length, str):
            raise FlagplotError("Give the length of the line in figures, such as 100.")
        miles = length * _UNITS.get(self.posted.text("unit"), 1)
        chart_edits.set_scale(self.document, _points(self.posted, 2)[:2], miles)

    def _place(self) -> None:
        """For an aim, a place that is clicked on or an area that is marked becomes the aim's."""
        document, for_aim = self.document, self.path[0] == "objectives"
        placed = parse_path(self.posted.text("onto"))
        if not (for_aim and placed[0] in ("ports", "areas") and len(placed) == 2):
            placed = chart_edits.place(document, self.value, _points(self.posted), self.side)
            self.showing.focus = path_text((*placed, "name"))
        if for_aim:
            edits.set_value(document, (*self.path, "area"), document.at(placed)["name"])
        elif name := self.posted.text("name"):
            edits.set_value(document, (*placed, "name"), name)
            self.showing.selected = self.showing.focus = ""
        else:
            self.showing.selected = path_text(placed)

    def _ships(self) -> str:
        if not (sheet := self.posted.file_or_paste("ships")):
            raise FlagplotError("Paste some rows of your spreadsheet into the box, or choose its file.")
        ships, notes = read_ships(sheet)
        said = ship_edits.take_ships(self.document, ships, bool(self.posted.text("replace")))
        return " ".join([*said, *notes])
