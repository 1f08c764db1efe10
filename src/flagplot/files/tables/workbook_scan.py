"""Scans a workbook's XML for what the calamine library does not report.

Calamine gives error cells and formulas with no saved result as blanks, drops number formats, has no merged
cells for ods, and allots memory for every cell up to the farthest before its size can be asked.
"""

import posixpath
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from xml.parsers import expat

from flagplot.files import limits
from flagplot.files.problems import Where
from flagplot.files.tables.worksheet import UNSAVED, too_big

Position = tuple[int, int]
Attributes = dict[str, str]
ERROR = "#VALUE!"


@dataclass
class SheetScan:
    """A sheet's error cells, number formats, merges (top cell and last row) and size, counted from 0."""

    faults: dict[Position, str] = field(default_factory=dict)
    formats: dict[Position, str] = field(default_factory=dict)
    merged: list[tuple[Position, int]] = field(default_factory=list)
    height: int = 0
    width: int = 0


def scan_workbook(name: str, parts: Mapping[str, bytes]) -> dict[str, SheetScan]:
    """Each sheet's scan, by name. Raises ValueError or ExpatError for a damaged workbook."""
    parts = {path.lower(): data for path, data in parts.items()}
    if "content.xml" in parts:
        ods = _Ods(name)
        _parse(parts["content.xml"], ods.start, ods.end, ods.text)
        return ods.sheets
    codes = {"9": "0%", "10": "0%"}
    styles = _elements(parts.get("xl/styles.xml"), "numFmt", "cellXfs", "xf")
    codes |= {each.get("numFmtId", ""): each.get("formatCode", "") for tag, each in styles if tag == "numFmt"}
    start = next((index for index, (tag, _) in enumerate(styles) if tag == "cellXfs"), len(styles))
    formats = [codes.get(each.get("numFmtId", ""), "") for tag, each in styles[start:] if tag == "xf"]
    links = _elements(parts.get("xl/_rels/workbook.xml.rels"), "Relationship")
    targets = {link.get("Id"): link.get("Target", "") for _, link in links}
    xlsx = _Xlsx(name, formats)
    seen = set()
    for _, sheet in _elements(parts.get("xl/workbook.xml"), "sheet"):
        path = posixpath.normpath(posixpath.join("/xl", targets.get(sheet.get("id"), ""))).lower()[1:]
        path = path if path in parts else path.removeprefix("xl/")
        if path not in parts or path in seen:
            raise ValueError(path)
        seen.add(path)
        xlsx.begin(sheet.get("name", ""))
        _parse(parts[path], xlsx.start, xlsx.end, xlsx.text)
    return xlsx.sheets


def _parse(
    data: bytes,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] | None = None,
    text: Callable[[str], None] | None = None,
) -> None:
    def refuse(*_: object) -> None:
        raise ValueError("No workbook declares entities.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    if end:
        parser.EndElementHandler = lambda tag: end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = text
    parser.Parse(data, True)


def _local(attributes: Attributes) -> Attributes:
    return {name.rpartition(":")[2]: value for name, value in attributes.items()}


def _elements(data: bytes | None, *tags: str) -> list[tuple[str, Attributes]]:
    found: list[tuple[str, Attributes]] = []
    if data:
        _parse(data, lambda tag, attributes: found.append((tag, _local(attributes))) if tag in tags else None)
    return found


def _position(address: str) -> Position:
    from xlsxwriter.utility import xl_cell_to_rowcol  # type: ignore[import-untyped]

    if not re.fullmatch(r"\$?[A-Z]{1,3}\$?[1-9][0-9]{0,6}", address.upper()):
        raise ValueError(address)
    row, column = xl_cell_to_rowcol(address.upper())
    return row, column


class _Scanner:
    def __init__(self, file: str) -> None:
        self.file = file
        self.sheets: dict[str, SheetScan] = {}
        self.sheet = SheetScan()
        self.row = self.column = self._earlier = 0

    def begin(self, name: str) -> None:
        self._earlier += self.sheet.height * self.sheet.width
        self.sheet = self.sheets[name] = SheetScan()
        self.row = self.column = 0

    def extend_to(self, height: int, width: int) -> None:
        sheet = self.sheet
        sheet.height, sheet.width = max(sheet.height, height), max(sheet.width, width)
        if sheet.width > limits.COLUMNS or self._earlier + sheet.height * sheet.width > limits.CELLS:
            raise too_big(Where(self.file))


class _Xlsx(_Scanner):
    def __init__(self, file: str, formats: list[str]) -> None:
        super().__init__(file)
        self.formats = {str(index): code for index, code in enumerate(formats) if re.search("%|^00+$", code)}
        self.cell: Attributes = {}
        self.inside, self.value = "", ""
        self.formula = False

    def start(self, tag: str, attributes: Attributes) -> None:
        self.inside = tag
        if tag == "c":
            self.cell, self.value, self.formula = attributes, "", False
            if "r" in attributes:
                self.row, self.column = _position(attributes["r"])
        elif tag in ("v", "is", "f"):
            self.formula |= tag == "f"
            self.extend_to(self.row + 1, self.column + 1)
        elif tag == "row" and "r" in attributes:
            self.row = _position("A" + attributes["r"])[0]
        elif tag == "mergeCell":
            first, _, last = attributes.get("ref", "").partition(":")
            self.sheet.merged.append((_position(first), _position(last or first)[0]))

    def text(self, text: str) -> None:
        if self.inside in ("v", "t"):
            self.value = text

    def end(self, tag: str) -> None:
        self.inside = ""
        if tag == "row":
            self.row, self.column = self.row + 1, 0
        elif tag == "c":
            position, kind = (self.row, self.column), self.cell.get("t")
            if kind == "e":
                self.sheet.faults[position] = ERROR
            elif self.formula and not self.value and kind != "str":
                self.sheet.faults[position] = UNSAVED
            elif code := self.formats.get(self.cell.get("s", "0")):
                self.sheet.formats[position] = code
            self.column += 1


class _Ods(_Scanner):
    rows = 1
    # The cell just begun, while its first text could be a number with leading zeros.
    number: Position | None = None

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "table":
            self.begin(_local(attributes).get("name", ""))
        elif tag == "table-row":
            self.rows, self.column = _count(_local(attributes), "number-rows-repeated"), 0
        elif tag in ("table-cell", "covered-table-cell"):
            self._cell(attributes)
        elif tag == "s" and _count(_local(attributes), "c") > limits.CELL_LETTERS:
            raise too_big(Where(self.file))

    def _cell(self, attributes: Attributes) -> None:
        cell = _local(attributes)
        first, self.column = self.column, self.column + _count(cell, "number-columns-repeated")
        self.number = (self.row, first) if cell.get("value-type") == "float" else None
        if not any("value" in name or name == "formula" for name in cell):
            return
        self.extend_to(self.row + self.rows, self.column)
        positions = (
            (row, at) for row in range(self.row, self.row + self.rows) for at in range(first, self.column)
        )
        if "error" in (value for name, value in attributes.items() if name.endswith("value-type")):
            self.sheet.faults |= dict.fromkeys(positions, ERROR)
        elif "formula" in cell and "value-type" not in cell and cell["formula"].count('""') == 0:
            self.sheet.faults |= dict.fromkeys(positions, UNSAVED)
        elif cell.get("value-type") == "percentage":
            self.sheet.formats |= dict.fromkeys(positions, "0%")
        if (span := _count(cell, "number-rows-spanned")) > 1:
            self.sheet.merged.append(((self.row, first), self.row + span - 1))

    def text(self, text: str) -> None:
        if self.number and re.fullmatch("0[0-9]+", text):
            self.sheet.formats[self.number] = "0" * len(text)

    def end(self, tag: str) -> None:
        if tag == "table-row":
            self.row += self.rows


def _count(attributes: Attributes, name: str) -> int:
    if (count := int(attributes.get(name, "1"))) < 1:
        raise ValueError(name)
    return count
