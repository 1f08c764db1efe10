import unicodedata

import pytest

from flagplot.files import Upload
from flagplot.files.problems import Where
from tests.files.samples import CLEAN, HEADER, SHIPS, mistakes, read_rows, ships

SEMICOLONS = """id;name;side;port;price;speed;steam;guns
AC01;Cristóbal Colón;red;Cádiz;84;2.5;yes;10,6
B10;Hope, of Leith;blue;San Juan;1200;3;no;
"""
FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "pasted": SEMICOLONS.replace(";", "\t"),
    "bars": SEMICOLONS.replace(";", " | "),
    "sep line": "sep=;\n" + SEMICOLONS,
    "decimal commas": SEMICOLONS.replace("2.5", "2,5").replace("84", "84,0").replace("1200", "1.200"),
    "quoted decimal comma": CLEAN.replace("2.5", '"2,5"'),
    "thousands": CLEAN.replace("1200", '"1,200"'),
    "thin thousands": CLEAN.replace("1200", "1\u202f200"),
    "pasted thousands": SEMICOLONS.replace(";", "\t").replace("1200", "1,200"),
    "from a chat": f"```csv\n{CLEAN}```\n",
    "total": CLEAN + "Total,,,,1284,,,\n",
    "84.0": CLEAN.replace("84", "84.0"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "macintosh": CLEAN.replace("\n", "\r").encode("mac_roman"),
    "ms-dos": CLEAN.encode("cp850") + b"\x1a",
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "utf-16 big-endian": CLEAN.encode("utf-16-be"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "case": CLEAN.replace(HEADER, HEADER.upper())
    .replace("red", "RED")
    .replace("yes", "True")
    .replace("AC", "ac"),
    "spaces": CLEAN.replace(',"', ',  "').replace('",', '" ,').replace("San Juan", " San \xa0Juan\u200b "),
    "blank rows": "\n\n" + CLEAN.replace("\n", "\n,,,,,,,\n\n"),
    "title": 'Our ships, 1898\n"Price, in points",,\n\n' + CLEAN,
    "title with another separator": "Our ships, by name, side, port\n" + SEMICOLONS,
    "remarks": "# Ours.\n" + CLEAN + "# More to come, with luck.\n",
    "header again": CLEAN.replace("B10", HEADER + "B10"),
    "units in the header": CLEAN.replace("speed", "Speed (knots)"),
    "extra columns": "".join(f"{n or ''};{line};x\n" for n, line in enumerate(SEMICOLONS.splitlines())),
    "reordered": "".join(";".join(line.split(";")[::-1]) + "\n" for line in SEMICOLONS.splitlines()),
    "short last row": CLEAN.removesuffix(",no,\n"),
    "letter O": CLEAN.replace("AC01", "ACO1").replace("B10", "B1O"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_the_same_however_it_was_saved(form):
    assert ships(FORMS[form]) == SHIPS


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Ça Ira et Généreux", "cp1252"),
        ("L’Hermione", "cp1252"),
        ("Fougueux Héros", "mac_roman"),
        ("Köln", "cp850"),
        ("Двенадцать Апостолов", "cp1251"),
        ("Błyskawica", "cp1250"),
    ],
)
def test_a_name_survives_an_old_encoding(name, encoding):
    assert ships(f"{HEADER}A01,{name},red,x,1,1\n".encode(encoding))[0].name == name


def test_a_guess_at_the_encoding_is_noted_with_a_word_to_judge_it_by():
    notes = read_rows(Upload("ships.csv", CLEAN.encode("cp1252")), HEADER.strip().split(",")).notes
    assert "If “Cristóbal” looks wrong, save it as UTF-8." in str(*notes)


def test_a_name_that_is_a_whole_number_loses_its_decimals():
    assert [ship.name for ship in ships(f"{HEADER}A01,100.0,red,x,1,1\nA02,1.50,red,x,1,1")] == [
        "100",
        "1.50",
    ]


def test_every_mistake_is_reported_with_its_cell_and_a_suggestion():
    text = f"Ours\n\n{HEADER}A01,Ajax,rad,x,8O,1\nA02,,red,x,0,fast\n\nA03,Mars,red,x,1.5,1,maybe\n"
    assert mistakes(ships, text) == [
        "ships.csv, cell C4: “side” cannot be “rad”. Did you mean red?",
        "ships.csv, cell E4: “price” is “8O”, which is not a number. Did you mean 80?",
        "ships.csv, cell B5: “name” is blank. Fill it in.",
        "ships.csv, cell E5: “price” is 0, which is out of range. It must be at least 1.",
        "ships.csv, cell F5: “speed” is “fast”, which is not a number. Write it in figures alone.",
        "ships.csv, cell E7: “price” is “1.5”, which is not a whole number. Write 1 or 2.",
        "ships.csv, cell G7: “steam” is “maybe”, which is neither yes nor no. Write true or false.",
    ]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (SEMICOLONS.replace("2.5", "2,500"), "cell F2: “speed” is “2,500”, in which the mark could part"),
        (SEMICOLONS.replace("2.5", "2").replace("1200", "84.000"), "Write 84000 or 84."),
        (CLEAN.replace("2.5", '"2,125"'), "either thousands or decimals"),
        (CLEAN.replace("2.5", "2,5"), "cell I2: “10,6” is in a column with no heading"),
        (CLEAN.replace("steam", "stem"), "cell G1: No column is called “stem”. Did you mean steam?"),
        (CLEAN.replace("price", "cost"), "line 1: The header has no column for “price”."),
        (CLEAN.replace("guns", "Price"), "cell H1: There is already a column “price”, at E."),
        (CLEAN.replace('Leith"', "Leith"), "line 3: A cell opens a double quote"),
        (CLEAN.replace("Cádiz", "#REF!"), "cell D2: The cell shows a spreadsheet's error"),
        (CLEAN.replace("2.5", "nan"), "not a number"),
        (CLEAN.replace("2.5", "25%"), "without the percent sign"),
        (CLEAN.replace("84", "1e99"), "too large"),
        (CLEAN.removeprefix(HEADER), "No header row was found."),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "neither text nor a spreadsheet"),
        (" \n", "The file is empty."),
    ],
)
def test_what_is_doubtful_is_refused_with_its_cause(data, said):
    (line,) = mistakes(ships, data)
    assert said in line


def test_columns_known_only_at_run_time_come_as_text_with_their_cells():
    pasted = Upload("Pasted", b"Battle 2\n\nNotes\t HULL hits\tShip\nouch\t 3 \tAjax\nwe ran out of time\n")
    table = read_rows(pasted, ["ship", "hull-hits", "fate"], required=["ship"])
    assert table.columns == ["ship", "hull-hits"]
    assert [row.cells for row in table.rows] == [{"ship": "Ajax", "hull-hits": "3"}]
    assert table.rows[0].places["ship"] == Where("Pasted", 4, "C4")
    assert [str(note) for note in table.notes] == [
        "Pasted, cell A3: The column “Notes” is not used.",
        "Pasted, line 1: This is above the header, and is not used.",
        "Pasted, line 5: This row is taken for a remark, and is not used.",
    ]


def test_a_cell_of_two_lines_is_one_row():
    table = read_rows(Upload("a", b'ship,note\nAjax,"one\ntwo"\nMars,\n'), ["ship", "note"])
    assert table.rows[1].places["ship"] == Where("a", 4, "A3")


def test_a_table_of_one_column_keeps_its_commas():
    table = read_rows(Upload("a", b"Name\nSmith, Ann\nBob\n"), ["name"])
    assert [row.cells["name"] for row in table.rows] == ["Smith, Ann", "Bob"]
