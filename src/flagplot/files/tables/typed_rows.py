"""Reads a table into rows of a msgspec Struct."""

import re
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.inspect import CollectionType, DictType, Field, FloatType, IntType, StrType, StructType

from flagplot.files.io.sources import Upload, read_file
from flagplot.files.problems import Findings, Invalid, KeyPath, Where
from flagplot.files.tables.headers import TableFile, TextTable
from flagplot.files.validation.coerce import Coercer
from flagplot.files.validation.numbers_and_dates import style_of
from flagplot.files.validation.type_info import bare, fields, further_field, optional, shape_of

Row = TypeVar("Row", bound=Struct)


def read_table(source: str | Path | Upload, row_type: type[Row]) -> list[Row]:
    """The rows of a CSV, TSV or workbook, or of pasted cells. Raises `BadFile` with every mistake."""
    findings = Findings()
    file = read_file(Path(source) if isinstance(source, str) else source)
    rows = Table(TableFile(file, findings), shape_of(row_type)).build()
    findings.raise_any()
    return rows


def needed(field: Field) -> bool:
    """Whether a table must have this column."""
    return field.required and not optional(field.type)


class Table:
    """A file's rows as plain data, with `Invalid` for each value whose mistake is in the findings."""

    def __init__(self, file: TableFile, shape: StructType, name: str = "") -> None:
        self.shape = shape
        self.further = further_field(shape)
        self.columns = {name: field for name, field in fields(shape).items() if name != self.further}
        before = len(file.findings.problems)
        required = [name for name, field in self.columns.items() if needed(field)]
        self.text: TextTable = file.read(list(self.columns), required, name, bool(self.further))
        # With a row or a column gone, mistakes of meaning would be false alarms.
        self.complete = len(file.findings.problems) == before
        numeric = [
            name
            for name, field in self.columns.items()
            if name in self.text.columns and isinstance(bare(field.type), IntType | FloatType)
        ]
        style = style_of((row.cells[column] for row in self.text.rows for column in numeric), self.text.style)
        self.coercer = Coercer(file.findings, self.locate, style)
        self._good: dict[tuple[str, str], str | int] = {}
        self.rows = [self._row(index) for index in range(len(self.text.rows))]

    def locate(self, path: KeyPath) -> Where:
        if not path or not isinstance(path[0], int) or path[0] >= len(self.text.rows):
            return Where(self.text.file)
        row = self.text.rows[path[0]]
        return row.places.get(str(path[1]), row.where) if path[1:] else row.where

    def build(self) -> list[Any]:
        """The rows as Structs. They are valid only if no mistake was found."""
        coerced = (self.coercer.coerce(row, self.shape, (index,)) for index, row in enumerate(self.rows))
        return [self.coercer.build(row, self.shape.cls, (index,)) for index, row in enumerate(coerced)]

    def _row(self, index: int) -> dict[str, Any]:
        cells = self.text.rows[index].cells
        row: dict[str, Any] = {}
        for name, field in self.columns.items():
            text = cells.get(name, "")
            if not text and not field.required:
                continue
            # Most cells repeat one above.
            if (cell := (name, text)) in self._good:
                row[name] = self._good[cell]
                continue
            if name not in cells and needed(field):
                row[name] = Invalid
                continue
            if isinstance(bare(field.type), StrType) and re.fullmatch("[0-9]+[.,]00?", text):
                # A class such as 74 is a number to a spreadsheet.
                text = text.rstrip("0")[:-1]
            many = isinstance(bare(field.type), CollectionType | DictType)
            wrong = len(self.coercer.patched)
            value = self.coercer.coerce(text if text or many else None, field.type, (index, name))
            row[name] = value if len(self.coercer.patched) == wrong else Invalid
            if isinstance(row[name], str | int):
                self._good[cell] = value
        if self.further:
            row[self.further] = {key: text for key, text in cells.items() if text and key not in self.columns}
        return row
