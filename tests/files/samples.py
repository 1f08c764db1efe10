"""Files for the tests, and what they should give."""

import io
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from flagplot.files import BadFile, Upload, read_table
from flagplot.files.problems import Findings
from flagplot.files.tables.headers import TableFile
from tests.files.toy import Ship

HEADER = "id,name,side,port,price,speed,steam,guns\n"
CLEAN = (
    HEADER
    + 'AC01,Cristóbal Colón,red,Cádiz,84,2.5,yes,"10,6"\nB10,"Hope, of Leith",blue,San Juan,1200,3,no,\n'
)
GRID = [
    HEADER.strip().split(","),
    ["AC01", "Cristóbal Colón", "red", "Cádiz", 84, 2.5, True, "10,6"],
    ["B10", "Hope, of Leith", "blue", "San Juan", 1200, 3, False, ""],
]
SHIPS = [
    Ship("AC01", "Cristóbal Colón", "red", "Cádiz", 84, 2.5, True, [10, 6]),
    Ship("B10", "Hope, of Leith", "blue", "San Juan", 1200, 3.0),
]


def ships(data, name="ships.csv"):
    return read_table(Upload(name, data.encode() if isinstance(data, str) else data), Ship)


def read_rows(file, columns, required=()):
    """A table as text."""
    findings = Findings()
    table = TableFile(file, findings).read(columns, required)
    findings.raise_any()
    return table


def mistakes(read, *arguments, **options):
    """The lines of the error that a call must raise."""
    with pytest.raises(BadFile) as raised:
        read(*arguments, **options)
    return str(raised.value).split("\n")


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def xlsx(change=lambda book, sheet: None, grid=GRID, at=(0, 0)):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet("Fleet")
        for index, row in enumerate(grid):
            sheet.write_row(at[0] + index, at[1], row)
        change(book, sheet)
    return data.getvalue()


def ods(grid=GRID, rest=""):
    """As LibreOffice lays it out. A cell given as bytes is its XML."""

    def cell(value):
        if isinstance(value, bytes):
            return value.decode()
        if isinstance(value, bool):
            return (
                f'<table:table-cell office:value-type="boolean" office:boolean-value="{str(value).lower()}"/>'
            )
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="1016"/>'
    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}{padding}</table:table-row>" for row in grid)
    rest += f'<table:table-row table:number-rows-repeated="1048000">{padding}</table:table-row>'
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Fleet">'
        f"{rows}{rest}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
