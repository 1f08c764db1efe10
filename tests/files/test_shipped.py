"""Every installed scenario, put through what a designer does with it."""

import pytest

from flagplot.files import Upload, load_scenario, settings_of
from flagplot.files.check_file import check_file
from flagplot.files.scenarios.catalogue import shipped_scenarios
from flagplot.files.scenarios.copying import copy_scenario, scenario_zip
from flagplot.files.tables.export import scenario_table

pytestmark = pytest.mark.parametrize("name", [listing.name for listing in shipped_scenarios()])


def test_a_copy_loads_by_path_and_by_upload(name, tmp_path):
    copy_scenario(name, tmp_path)
    assert load_scenario(tmp_path).scenario == load_scenario(name).scenario
    assert load_scenario(Upload("a.zip", scenario_zip(name))).scenario == load_scenario(name).scenario


def test_each_of_its_tables_is_recognised_alone(name, tmp_path):
    for path in copy_scenario(name, tmp_path):
        if path.suffix == ".csv":
            checked = check_file(Upload("table.csv", path.read_bytes()))
            assert checked.system is type(load_scenario(name))
            assert checked.rows


def test_every_setting_takes_back_its_own_text(name):
    scenario = load_scenario(name).scenario
    settings = {
        each.name: Upload("a.xlsx", scenario_table(scenario, each.name, "xlsx"))
        if each.is_table
        else each.text
        for each in settings_of(scenario)
    }
    assert load_scenario(name, settings, trusted=False).scenario == scenario
