import pytest

from flagplot.files import Upload, load_scenario
from flagplot.files.check_file import check_file
from tests.files.samples import mistakes, xlsx


def british(names, side="british"):
    return load_scenario("close-action", {side: names}, trusted=False).club.rosters[side]


ROSTERS = [
    "Ann\nCy Smith, Jr.",
    "Ann,\nCy Smith, Jr.,\n",
    "1. Ann\n2. Cy Smith, Jr.",
    "Ann <ann@example.org>; Cy Smith, Jr. <cy@example.org>",
    "Name\tEmail\nAnn\tann@example.org\nCy Smith, Jr.\tcy@example.org",
    "Ann\tann@example.org\nCy Smith, Jr.\tcy@example.org",
    'Name,Side\nAnn,British\nDi,French\n"Cy Smith, Jr.",british',
    "Our players\n\nSide;Player\nBritish;Ann\nBritish;Cy Smith, Jr.\nFrench;Di",
    "Name;Navy\nAnn;British\nDi;French\nCy Smith, Jr.;British",
    "Name;Role\nCy Smith, Jr.;Captain\nAnn;Admiral",
    "First name;Surname\nAnn;\nCy;Smith, Jr.",
    "Franco-Spanish\tBritish\nDi\tAnn\nEd\tCy Smith, Jr.\nFlo\t",
    "British:\nAnn\nCy Smith, Jr.\n\nFranco-Spanish:\nDi",
    "French:\nDi\n\nBritish:\nAnn\nCy Smith, Jr.\n\nSpanish:\nEd",
    "Our fleet:\nAnn\nCy Smith, Jr.\nTotal: 2",
    "Cy Smith, Jr. - captain\nAnn (admiral)",
    "Cy Smith, Jr., Ann (Admiral)",
    "Captains: Cy Smith, Jr.\nAdmiral: Ann",
    "Captains:\nCy Smith, Jr.\nAdmiral:\nAnn",
    "Ann ann@example.org\nCy Smith, Jr., 07700 900123",
    "Timestamp;Your name;Which side?\n1/2/26;Ann;British\n1/2/26;Di;French\n2/2/26;Cy Smith, Jr.;British",
    "Nom\nAnn\nCy Smith, Jr.",
    'sep=,\nAnn\n"Cy\nSmith, Jr."',
    "Autumn campaign 2026\nAnn\nCy Smith, Jr.",
    "Trafalgar\n=========\nAnn\nCy Smith, Jr.\nTBC",
    "British fleet\nAnn\nCy Smith, Jr.\n\nFrench fleet\nDi",
    "British: Ann, Cy Smith, Jr.\nFrench: Di, Ed",
    "Ann (British), Cy Smith, Jr. (British), Di (French)",
    "Ann,British\nDi,French\nCy Smith, Jr.,Britain",
    "Name\nFrench:\nDi\nBritish:\nCy Smith, Jr.\nAnn (admiral)",
    "Cy Smith, Jr.\tCaptain\nAnn\tAdmiral\nUmpire: Flo",
    "Who;Side\nAnn;Royal Navy\nDi;Spain\nCy Smith, Jr.;English\nFlo;Umpire",
    "Name;Admiral?;Playing\nCy Smith, Jr.;;yes\nAnn;x;yes\nDi;;no",
    "Name;Player\nVictory;Ann\nMars;Cy Smith, Jr.",
    "Admiral;Captains\nAnn;Cy Smith, Jr.",
    "| Name |\n|---|\n| Ann |\n| Cy Smith, Jr. |",
    "1 Ann\n2 Cy Smith, Jr.",
    "•Ann\n•Cy Smith, Jr.",
    "Hi Bob,\n\n“Ann”\nCy Smith, Jr.\n\nThanks,\nDi",
]


@pytest.mark.parametrize("text", ROSTERS)
def test_a_roster_gives_the_same_names_pasted_or_as_a_file(text):
    assert british(text) == british(Upload("club.csv", text.encode())) == ["Ann", "Cy Smith, Jr."]


def test_the_other_side_takes_the_rest_of_a_roster():
    roster = Upload(
        "club.xlsx", xlsx(grid=[["Name", "Side"], ["Ann", "British"], ["Di", "French"], ["Ed", "Spanish"]])
    )
    assert (british(roster), british(roster, "franco-spanish")) == (["Ann"], ["Di", "Ed"])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ann,Red\nDi,Blue", "more than one name or column in “Ann, Red”"),
        ("Portsmouth Wargames Club\nAnn\nBob", "line 1: “Portsmouth Wargames Club” could be a title"),
        ("Round the Horn\n\nAnn Smith\nBob Jones", "could be a title or a player"),
        ("Trafalgar\n1. Ann\n2. Bob", "could be a title or a player"),
        ("TRAFALGAR\nAnn\nBob", "could be a title or a player"),
        ("Smith, Ann; Jones, Bob", "could be surnames and first names"),
        ("Name,Captain\nVictory,Ann", "could be under “Name” or under “Captain”"),
        ("Name,Side\nAnn,British\nBob,ditto\nDi,French", "not clear which side “ditto” is"),
        ("Smith, Ann\nJones, Bob", "in double quotes if it has a comma"),
        ("Name,Side\nAnn,British\nBob,Britsh\nDi,French", "cell B3: It is not clear which side “Britsh” is"),
        ("Name,Side\nAnn,British\nBob,\nDi,French", "cell B3: The side is blank"),
        ("Name,Side\nAnn,Red\nDi,Blue", "none is “british”"),
        ("Name,Side\nAnn,Franco-Spanish", "none is “british”"),
        ("Red:\nAnn\nBlue:\nDi", "none is “british”"),
        ("Name,Side\n,British", "No player's name was found"),
    ],
)
def test_a_doubtful_roster_is_refused_with_its_cause(text, said):
    assert said in mistakes(british, text)[0]


@pytest.mark.parametrize(
    "names",
    [
        ["Dawn French", "Tom French"],
        ["Nelson", "French", "Best"],
        ["Player 1", "Player 2"],
        ["Sir John Jervis", "A. Smith", "3 Mile Jones", "-Dash"],
        ["Ann (the Bold)", "Bob - Leeds", "Cy: the Third"],
    ],
)
def test_names_that_look_like_something_else_stay_names(names):
    assert british("\n".join(names)) == british(", ".join(names)) == names


def test_a_player_who_looks_like_a_title_goes_in_double_quotes():
    assert british('"Ann Battle"\nBob\nCy') == ["Ann Battle", "Bob", "Cy"]


def test_a_table_that_has_lost_its_tabs_still_gives_sides():
    assert british("Name Side\nAnn British\nDi French") == ["Ann"]


def test_outlooks_recipients_keep_their_commas():
    assert british("Smith, Ann <a@example.org>; Jones, Bob <b@example.org>") == ["Smith, Ann", "Jones, Bob"]


@pytest.mark.parametrize("name", ["./lost", "club.docx", "C:\\Users\\ann\\roster"])
def test_a_file_that_is_not_there_is_not_taken_for_a_player(name):
    assert "no such file" in mistakes(load_scenario, "close-action", {"british": name})[0]


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nDi\n",
        "Ann, Di\n",
        "Ann,British\nDi,French\n",
        "British,French\nAnn,Di\n",
        "Name,Side,Paid,Email\nAnn,British,y,\nDi,French,n,di@example.org\n",
    ],
)
def test_a_roster_can_be_checked(text):
    assert check_file(Upload("club.csv", text.encode())).names == ["Ann", "Di"]
