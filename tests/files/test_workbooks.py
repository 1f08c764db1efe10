import datetime

import pytest

from flagplot.files import Upload, load_scenario
from flagplot.files.io.sources import unpack
from tests.files.samples import GRID, SHIPS, mistakes, ods, read_rows, ships, xlsx, zipped


def with_cell(row, column, value, grid=GRID):
    changed = [list(cells) for cells in grid]
    changed[row][column] = value
    return changed


def second_sheet(name, hidden=False):
    def change(book, _):
        sheet = book.add_worksheet(name)
        for index, row in enumerate(GRID[:2]):
            sheet.write_row(index, 0, row)
        if hidden:
            sheet.hide()

    return change


@pytest.mark.parametrize("data", [xlsx(), ods(), xlsx(at=(4, 2))], ids=["xlsx", "ods", "offset"])
def test_a_workbook_reads_as_its_csv_does_whatever_its_name(data):
    assert ships(data, "ships.csv") == SHIPS


def test_addresses_count_the_blank_rows_and_columns():
    (line,) = mistakes(ships, xlsx(grid=with_cell(1, 4, "x"), at=(4, 2)), "a.xlsx")
    assert line.startswith("a.xlsx, cell G6:")


def test_a_formula_gives_its_saved_result():
    assert ships(xlsx(lambda _, sheet: sheet.write_formula("E2", "=42*2", None, 83.99999999999999))) == SHIPS


def test_a_number_cell_is_never_ambiguous():
    assert ships(xlsx(grid=with_cell(1, 5, 1.125)))[0].speed == 1.125


@pytest.mark.parametrize(
    "data",
    [
        xlsx(lambda _, sheet: sheet.write_formula("G2", "=1/0", None, "#DIV/0!")),
        ods(
            with_cell(
                1,
                6,
                b'<table:table-cell table:formula="of:=1/0" office:value-type="string" office:string-value=""'
                b' calcext:value-type="error"><text:p>#DIV/0!</text:p></table:table-cell>',
            )
        ),
    ],
    ids=["xlsx", "ods"],
)
def test_an_error_cell_is_not_taken_for_a_blank(data):
    assert "cell G2: The cell shows a spreadsheet's error" in mistakes(ships, data)[0]


def test_a_formula_with_no_result_is_not_taken_for_a_blank():
    data = xlsx(lambda _, sheet: sheet.write_formula("G2", "=1", None, ""))
    assert "cell G2: The cell's formula has no saved result." in mistakes(ships, data)[0]


def test_a_cell_merged_downward_holds_for_each_row():
    spanning = b'<table:table-cell office:value-type="string" table:number-rows-spanned="2">'
    spanning += b"<text:p>red</text:p></table:table-cell>"
    for data in (
        xlsx(lambda _, sheet: sheet.merge_range("C2:C3", "red"), with_cell(2, 2, "")),
        ods(with_cell(2, 2, b"<table:covered-table-cell/>", with_cell(1, 2, spanning))),
    ):
        assert [ship.side for ship in ships(data)] == ["red", "red"]


def test_cells_read_as_they_are_shown():
    def change(book, sheet):
        cells = [(412, "0000"), (1, "0%"), (datetime.date(1939, 9, 1), "d/m/yy")]
        for column, (value, code) in enumerate(cells):
            sheet.write(1, column, value, book.add_format({"num_format": code}))

    table = read_rows(Upload("a", xlsx(change, [["hex", "share", "day"]])), ["hex", "share", "day"])
    assert table.rows[0].cells == {"hex": "0412", "share": "100%", "day": "1939-09-01"}


def test_two_sheets_with_the_table_are_ambiguous_unless_one_is_hidden():
    assert (
        "The sheets “Fleet” and “Old” each have this table." in mistakes(ships, xlsx(second_sheet("Old")))[0]
    )
    assert ships(xlsx(second_sheet("Old", hidden=True))) == SHIPS


def test_a_scenario_takes_the_sheet_named_for_its_table(toy):
    system = load_scenario("strait", {"ships": Upload("a.xlsx", xlsx(second_sheet("Ships")))})
    assert system.scenario.ships == SHIPS[:1]


def test_a_workbook_that_declares_entities_is_refused():
    parts = unpack(Upload("a", ods()))
    parts["content.xml"] = b'<!DOCTYPE a [<!ENTITY b "c">]>' + parts["content.xml"]
    assert "The workbook is damaged." in mistakes(ships, zipped(parts))[0]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (xlsx()[:900], "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "Save it as xlsx, ods or CSV."),
        (zipped({"word/document.xml": "<a/>"}), "not a kind of workbook"),
    ],
    ids=["cut short", "xls", "docx"],
)
def test_other_files_are_refused(data, said):
    assert said in mistakes(ships, data)[0]
