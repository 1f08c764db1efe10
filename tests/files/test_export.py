import csv
import io
import re

import pytest

from flagplot.files import Upload, load_scenario
from flagplot.files.io.sources import unpack
from flagplot.files.tables.export import scenario_table, write_table
from flagplot.kernel.errors import FlagplotError
from tests.files.samples import read_rows

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "\t=A1", "a;=A1", "a\n=A1", '"=A1', "'=A1", "{=A1}"]


@pytest.mark.parametrize("format", ["csv", "tsv"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(format, separator):
    texts = [*FORMULAS, "a,=A1"]
    text = write_table(["=a", "b"], [[each, each] for each in texts], format).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator) for cell in row]
    assert len(cells) > len(texts)
    assert [cell for cell in cells if re.match(r"\s*[=+\-@]", cell)] == []


def test_a_workbook_has_no_formula_link_or_markup():
    rows = [[text] for text in (*FORMULAS, "https://example.org", "<r><t>x</t></r>")]
    parts = unpack(Upload("a", write_table(["a"], rows, "xlsx")))
    assert not re.search(rb"<f[ >]|hyperlink", parts["xl/worksheets/sheet1.xml"])
    assert b"<r>" not in parts["xl/sharedStrings.xml"]


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx"])
def test_guarded_text_reads_back_as_it_was(format):
    table = read_rows(
        Upload("a", write_table(["a", "b"], [[text, -3] for text in FORMULAS], format)), ["a", "b"]
    )
    assert [row.cells for row in table.rows] == [{"a": text.strip(), "b": "-3"} for text in FORMULAS]


def test_an_unknown_format_is_refused():
    with pytest.raises(FlagplotError, match="Did you mean xlsx"):
        write_table(["a"], [], "xls")


def test_a_scenarios_table_goes_out_and_comes_back(toy):
    scenario = load_scenario("strait").scenario
    ports = Upload("ports.xlsx", scenario_table(scenario, "map.ports", "xlsx"))
    assert load_scenario("strait", {"map.ports": ports}).scenario == scenario
