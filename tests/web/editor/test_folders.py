import io
import zipfile

import pytest

from flagplot.files import load_scenario
from flagplot.files.scenarios.copying import scenario_zip
from tests.web.editor.editing import Editor


@pytest.mark.parametrize("name", ["bismarck-1941", "midway-1942"])
def test_a_shipped_scenario_loses_nothing_in_the_editor(host, name):
    editor = Editor(host, data={"shipped": name})
    assert editor.mistakes == {}
    assert editor.scenario() == load_scenario(name).scenario
    archive = zipfile.ZipFile(io.BytesIO(editor.download()))
    [text] = [archive.read(each) for each in archive.namelist() if each.endswith("scenario.toml")]
    assert text.startswith(b"# The ships and the dates are history.")


def test_a_download_is_an_ordinary_folder_that_opens_again(war, flagplot, tmp_path):
    for _ in war.data["weather"]:
        war.post("remove", path="weather/0")
    war.set("sides/0/briefing", 'Hold the "Narrows".\n\nThen come home.')
    zipfile.ZipFile(io.BytesIO(war.download())).extractall(tmp_path)
    assert flagplot("check", "a-war-of-my-own").status == 0
    assert war.reopened().scenario() == war.scenario()
    assert (war.scenario().weather, war.scenario().sides[0].briefing) == (
        [],
        'Hold the "Narrows".\n\nThen come home.',
    )


def test_a_scenario_that_is_barely_begun_opens_again(editor):
    assert editor.reopened().data == editor.data


def test_a_scenario_that_extends_a_shipped_one_is_opened_whole(host):
    text = b'extends = "midway-1942"\ntitle = "Mine"\n[house]\nhorizon = 9'
    scenario = Editor(host, files={"scenario": ("scenario.toml", text)}).scenario()
    assert (scenario.house.horizon, scenario.ships) == (9, load_scenario("midway-1942").scenario.ships)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (scenario_zip("close-action"), "the editor is for double-blind ones"),
        (b'extends = "midway-1942"\nharbours = []', "“harbours” is not known here"),
        (b'extends = "midway-1942"\nsides = []', "It needs at least 2"),
        (b"PK\x03\x04", "damaged"),
    ],
    ids=["another game", "unknown key", "no sides", "cut short"],
)
def test_what_the_editor_could_not_keep_whole_is_refused(host, data, cause):
    answer = host.post(host.site.host_url("editor"), files={"scenario": ("war.toml", data)})
    assert (answer.status_code, cause in answer.text) == (400, True)


def test_a_scenario_that_is_put_away_can_be_brought_back(editor):
    editor.set("title", "Lissa")
    assert "Bring back Lissa" in editor.client.post(f"{editor.url}/discard").text
    assert "Edit Lissa" in editor.client.post(f"{editor.url}/discard", data={"restore": "yes"}).text
