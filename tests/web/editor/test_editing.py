import pytest

from flagplot.campaign import Campaign
from flagplot.web.editor.ground import WORLD
from flagplot.web.editor.review import STEPS
from tests.systems.double_blind.staging import png


def test_a_campaign_begins_once_nothing_is_left_to_do(war):
    war.post("remove", path="forces/1")
    assert war.post("begin") == "1 thing to do before it can begin. Line is not on the chart yet."
    war.post("undo")
    war.set("title", "Lion against Eagle")
    war.post("begin")
    assert war.client.get(war.page.json()["go"]).status_code == 200
    with Campaign.open(war.site.folder.path / "Lion against Eagle.flagplot") as campaign:
        assert campaign.ready().scenario == war.scenario()


def test_a_box_may_cross_180_degrees(editor):
    editor.post("box", points=[list(WORLD.point(-12, 176)), list(WORLD.point(-20, 186))])
    assert editor.data["map"]["box"] == pytest.approx(
        {"west": 176, "south": -20, "east": -174, "north": -12}, abs=0.06
    )
    # Viti Levu, in Fiji.
    assert any(
        abs(north + 17.8) < 0.5 and abs(east - 178) < 0.8
        for ring in editor.data["map"]["land"]
        for north, east in ring
    )
    editor.post("place", value="areas", points=[[4800, 2000]])
    assert editor.data["areas"][0]["at"].endswith("176°00′W")


def test_a_smaller_box_marks_what_it_leaves_out(editor):
    editor.post("box", west=-40, south=20, east=-30, north=25)
    editor.post("place", value="areas", points=[[5400, 1000]])
    editor.post("box", west=-40, south=20, east=-35, north=25)
    assert editor.mistakes["areas/0/at"].endswith("31°00′W is off the map.")


@pytest.mark.parametrize(("unit", "miles"), [("nautical", 555.6), ("kilometres", 300), ("statute", 482.8)])
def test_a_picture_is_scaled_by_a_line(war, unit, miles):
    war.post("scale", points=[[100, 100], [220, 260]], length="185.2", unit=unit)
    assert war.data["map"]["picture"]["miles-across"] == miles


def test_a_better_copy_of_the_picture_keeps_all_that_was_on_it(war):
    war.post("picture", files={"picture": ("map.png", png(300, 200))}, width=300, height=200)
    assert war.data["map"]["land"] == [[[0, 0], [50, 0], [50, 200], [0, 200]]]
    assert (war.data["forces"][1]["start"], war.mistakes) == ("x250 y150", {})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG or a JPEG"),
        (png(60, 60) + bytes(4_000_000), "limit is 4 MB"),
        (png(8001, 1), "limit is 8,000"),
    ],
    ids=["drawing", "heavy", "wide"],
)
def test_a_picture_past_the_limits_is_refused_and_the_old_one_stays(war, data, cause):
    assert cause in war.post("picture", files={"picture": ("map.png", data)}, width=60, height=60)
    served = war.client.get(f"{war.url}/picture")
    assert (served.content, served.headers["content-type"]) == (png(600, 400), "image/png")
    assert served.headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize(
    ("path", "typed", "said"),
    [
        ("ships/0/top-speed", "fast", "The top speed of Lion is “fast”, which is not a number."),
        ("ships/0/size", "", "Lion has no size in tons yet."),
        ("ships/0/type", "", "Lion has no type yet."),
        ("ships/0/cruising-speed", "30", "Lion cruises faster than its top speed of 22 knots."),
        ("forces/1/start", "x40 y200", "Line: x40 y200 is on land, 60 miles from the sea."),
        ("forces/1/fuel", "120", "The fuel of Line is 120, which is out of range. It must be from 0 to 100."),
        ("ports/0/at", "x20 y50", "Port 1 is 80 miles from open sea."),
        ("ends", "1 May 1905", "The game ends before it begins."),
        ("ends", "soon", "The last day is “soon”, which is not a day of the calendar."),
        ("begins", "", "This has no first day yet."),
        ("house/horizon", "far", "The figure is “far”, which is not a number."),
        ("map/picture/miles-across", "2", "A picture must be from 5 to 25,000 miles across."),
    ],
)
def test_a_mistake_is_kept_and_shown_once_beside_its_box(war, path, typed, said):
    war.set(path, typed)
    assert list(war.mistakes) == [path]
    assert war.mistakes[path].startswith(said)
    assert war.reopened().mistakes == war.mistakes
    for step in STEPS:
        war.post("show", step=step, selected="/".join(path.split("/")[:2]))


def test_one_mistake_hides_no_other(war):
    war.set("ships/0/type", "")
    war.set("ends", "soon")
    war.set("forces/1/start", "x40 y200")
    assert list(war.mistakes) == ["ends", "ships/0/type", "forces/1/start"]


def test_whatever_names_a_thing_follows_when_it_is_renamed(war):
    war.set("sides/0/commanders", "Ann, Bob")
    war.set("forces/0/commander", "Bob")
    war.post("add", path="objectives", side="North", value="reach")
    war.post("place", value="areas", path="objectives/0", points=[[300, 200], [330, 240]])
    war.set("objectives/0/ship", "Lion")
    for path, name in {
        "sides/0/name": "Norland",
        "sides/0/commanders": "Ann, Robert",
        "ports/0/name": "Haven",
        "areas/0/name": "The Narrows",
        "ships/0/name": "Tiger",
        "forces/0/name": "Scouts",
        "ships/1/force": "Battle Line",
    }.items():
        war.set(path, name)
    scenario = war.scenario()
    [aim], [area], (scouts, line) = scenario.objectives, scenario.areas, scenario.forces
    assert (aim.side, aim.ship, aim.area, area.radius) == ("Norland", "Tiger", "The Narrows", 50)
    assert (scouts.name, scouts.start, scouts.commander) == ("Scouts", "Haven", "Robert")
    assert (line.name, line.start) == ("Battle Line", "x500 y300")


@pytest.mark.parametrize("name", ["south", " ? "])
def test_a_name_that_would_confuse_two_things_is_refused(war, name):
    assert "the old" in war.set("sides/0/name", name)
    assert war.data["sides"][0]["name"] == "North"


def test_a_force_whose_port_is_removed_needs_another_start(war):
    war.post("remove", path="ports/0")
    assert war.mistakes == {"forces/0/start": "Van is not on the chart yet."}


def test_undo_and_redo_outlast_the_page(war):
    before = war.data
    war.post("add", path="sides")
    war.post("remove", path="sides/0")
    after = war.data
    assert [ship["name"] for ship in after["ships"]] == ["Eagle"]
    war.page = war.client.get(war.url)
    war.post("undo")
    war.post("undo")
    assert war.data == before
    war.post("redo")
    war.post("redo")
    assert war.data == after


def test_a_window_that_is_behind_changes_nothing(war):
    behind = war.page
    war.post("remove", path="ships/0")
    war.page = behind
    assert "another window" in war.post("remove", path="ships/0")
    assert [ship["name"] for ship in war.data["ships"]] == ["Eagle"]


def test_the_period_gives_the_figures_and_dates_that_were_left_alone(war):
    war.set("house/gun-range", "3")
    war.set("period", "sail")
    scenario = war.scenario()
    assert (scenario.house.horizon, scenario.house.gun_range, scenario.begins.year) == (12, 3, 1805)
    war.set("begins", "1 September 1781")
    assert str(war.scenario().ends) == "1781-10-31"


def test_names_stay_text_on_every_step(war):
    name = '<b onclick="x">=Tom & co'
    for path in (
        "title",
        "sides/0/name",
        "ports/0/name",
        "ships/0/name",
        "forces/0/name",
        "ships/0/details/Guns",
    ):
        war.set(path, name)
    for step in STEPS:
        war.post("show", step=step, selected="forces/0")
        assert "<b onclick" not in war.page.text
    assert war.scenario().ships[0].name == war.scenario().title == name


def test_only_the_host_reaches_the_editor(war):
    for tail in ("", "/download", "/picture", "/ships"):
        assert war.client.get(war.url.replace(war.site.host_key, "wrong") + tail).status_code == 403


def test_a_port_can_be_an_aim_and_its_waters_go_with_it(war):
    war.post("add", path="objectives", side="North", value="reach")
    war.post("place", value="areas", path="objectives/0", onto="ports/0", points=[[101, 50]], step="victory")
    assert "Van would start there, and score at once." in war.page.text
    war.set("ports/0/name", "Haven")
    war.post("move", path="ports/0", points=[[100, 200]])
    scenario = war.scenario()
    assert [(area.name, area.at) for area in scenario.areas] == [("Haven", "x100 y200")]
    assert scenario.objectives[0].area == scenario.forces[0].start == "Haven"


def test_a_commander_with_no_force_is_pointed_out(war):
    war.post("set", path="sides/0/commanders", value="Ann, Bob", step="forces")
    assert "Bob has nothing to command" in war.page.text


def test_hundreds_of_mistakes_can_be_mended_by_one_column(war):
    war.paste(
        "Name,Side,Type,Speed,Hull\n" + "\n".join(f"Boat {n},North,TB,25,{100 + n}" for n in range(250))
    )
    assert war.mistakes["ships/2/size"] == "Boat 0 has no size in tons yet."
    war.post("use-column", heading="Hull", value="size")
    assert list(war.mistakes) == ["forces/2/start"]


@pytest.mark.parametrize(
    "path", ["", "ships/9/name", "ships/0", "map/land/0", "system", "sides/0/name/x", "house"]
)
def test_a_change_to_what_is_not_there_changes_nothing(war, path):
    before = war.data
    for do in ("set", "resize"):
        assert "no longer in the scenario" in war.post(do, path=path, value="1", points=[[1, 1]])
    assert war.data == before


def test_forces_that_land_keeps_apart_are_pointed_out_until_a_channel_is_cut(war):
    war.post("outline", value="land", points=[[300, 0], [320, 0], [320, 400], [300, 400]], step="forces")
    assert "There is no way by sea between Line and Van." in war.page.text
    war.post("outline", value="water", points=[[290, 90], [330, 90], [330, 110], [290, 110]], step="forces")
    assert "no way by sea" not in war.page.text
