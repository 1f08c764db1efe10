"""Seeded searches for a table that does not survive a round trip, and for input that crashes a reader."""

import contextlib
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from flagplot.files import Upload, load_scenario, read_table, settings_of
from flagplot.files.check_file import check_file
from flagplot.files.io.line_numbers import line_index, steps
from flagplot.files.io.sources import unpack
from flagplot.files.tables.export import write_rows
from flagplot.files.text import clean
from flagplot.files.validation.values import text_of
from flagplot.kernel.errors import FlagplotError
from tests.files.samples import CLEAN, ods, xlsx, zipped
from tests.files.toy import Ship, Toy

pytestmark = pytest.mark.usefixtures("toy")
seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
SCENARIO = (Toy.home() / "scenarios/strait/scenario.toml").read_bytes()
FILES = {path.name: path.read_bytes() for path in (Toy.home() / "scenarios/strait").iterdir()}

awkward = st.text("ab é1,;\t\n|\"'=+-@#[]{}.\\") | st.text()
words = awkward.map(clean).filter(lambda text: text and not text.endswith((".0", ",0", ".00", ",00")))
ship = st.builds(
    Ship,
    id=st.from_regex(r"[A-Z]{1,2}[0-9]{2}", fullmatch=True),
    name=words,
    port=words,
    price=st.integers(1, 10**9),
    speed=st.integers(-(10**9), 10**9).map(lambda number: number / 1000),
    steam=st.booleans(),
    guns=st.lists(st.integers(-999, 9999), max_size=3),
)
plain = st.recursive(
    st.integers() | st.booleans() | st.floats(-1e9, 1e9) | awkward.map(clean) | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
)


@st.composite
def garbled(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(data)))
        patch = draw(awkward.map(str.encode) | st.binary(max_size=3))
        data = data[:at] + patch + data[at + draw(st.integers(0, 12)) :]
    return data


@st.composite
def one_garbled(draw, files):
    name = draw(st.sampled_from(sorted(files)))
    return zipped(files | {name: draw(garbled(files[name]))})


def answers(read, *arguments, **options):
    """Anything but a result or a user's error fails the test."""
    try:
        read(*arguments, **options)
    except FlagplotError as error:
        said = str(error)
    else:
        said = "Sound."
    assert said.encode()


@seeded
@given(st.lists(ship, max_size=4), st.sampled_from(["csv", "tsv", "xlsx"]))
def test_tables_round_trip(rows, format):
    assert read_table(Upload("a", write_rows(rows, Ship, format)), Ship) == rows


@seeded
@given(st.lists(words.filter(lambda name: "\n" not in name), min_size=2, max_size=5))
def test_names_round_trip(names):
    assert load_scenario("strait", {"players": text_of(names)}, trusted=False).scenario.players == names


@seeded
@given(awkward.map(str.encode) | st.binary() | garbled(CLEAN.encode()) | garbled(SCENARIO), st.data())
def test_any_bytes_get_an_answer(data, more):
    answers(check_file, Upload(more.draw(st.sampled_from(["a", "a.toml", "a.json", "a.csv"])), data))


@seeded
@given(one_garbled(FILES) | garbled(zipped(FILES)))
def test_a_garbled_scenario_gets_an_answer(data):
    answers(load_scenario, Upload("a.zip", data))


@seeded
@given(one_garbled(unpack(Upload("a", xlsx()))) | one_garbled(unpack(Upload("a", ods()))))
def test_a_garbled_workbook_gets_an_answer(data):
    answers(read_table, Upload("a", data), Ship)


@seeded
@given(st.data(), plain)
def test_any_value_anywhere_gets_an_answer(data, value):
    names = [setting.name for setting in settings_of(load_scenario("strait").scenario)]
    name = data.draw(st.sampled_from([*names, "map", "map.ports", "house", "rulings", "title"]) | awkward)
    answers(load_scenario, "strait", {name: value}, trusted=False)
    answers(load_scenario, "strait", {name: text_of(value)}, trusted=False)
    text = f"extends = 'strait'\n{name} = {text_of([[value]])[2:-2]}"
    answers(load_scenario, Upload("a.toml", text.encode()))


@seeded
@given(st.lists(plain, min_size=1, max_size=4))
def test_a_value_is_found_on_its_line_whatever_comes_before(values):
    text = "".join(f"[[row]] # ['\nv = {text_of([[value]])}\n" for value in values)
    with contextlib.suppress(tomllib.TOMLDecodeError):
        tomllib.loads(text)
        assert line_index(text)[steps(("row", len(values) - 1, "v", 0, 0))] == 2 * len(values)
