"""Orders as people, mailers, phones and spreadsheets write them."""

import pytest

from flagplot.kernel import Ambiguous, Malformed, Option, Refusal, Request, Sheet, nearest
from flagplot.kernel.forms.text_orders import MOST_BAD_LINES
from tests.kernel.test_forms import problem, read, sheet

CHART = {"c4-50": "British C4 50", "c5-38": "British C5 38"}
LOGS = {
    "ann-1a": "Ann 1a (C4 50)",
    "di-1a": "Héros (Di 1a, C4 74)",
    "jose-1a": "Jose 1a (C5 38)",
    "jose-2-1a": "José 1a (C5 38)",
    "us-c06": "American C06 Olympia",
}
NAIAD, LEANDER = ("c5-38", "Naiad"), ("c4-50", "Leander")


def buy(view, request, ask):
    return ask.pick("buy", "Ship", CHART), ask.text("name", "Her name", 40, default="")


def report(view, request, ask):
    def log(key, row):
        fate = row.pick("fate", "Fate", {"afloat": "Afloat", "sunk": "Sunk"}, default="afloat")
        kinds = ("hull", "rigging", "crew")
        return fate, *(row.number(kind, f"{kind.title()} lost", 0, 20, default=0) for kind in kinds)

    logs = ask.rows("ships", "Logs", LOGS, log)
    ask.pick("held", "Field", ["british", "nobody"])
    return {key: log for key, log in logs.items() if log != ("afloat", 0, 0, 0)}


def written(form, text):
    """The orders that a text gives, and the problems of its bad lines."""
    paper = Sheet(form, None, Request("ann", "orders", "Orders", sheet=form is not report), None)
    try:
        problems = [line.problem for line in paper.add_text(text)]
    except Refusal as refusal:
        problems = [str(refusal)]
    return paper.orders, problems


@pytest.mark.parametrize(
    "mail",
    [
        "Hi Bob,\n\n{}\n\nThanks,\nAnn",
        "Dear Mr Umpire\nHere are my orders for battle 1:\n{}\nKind regards\nAnn Smith\nann@example.org",
        "Hi Bob, {}\n\nCheers, Ann",
        "Bob,\n\nOrders: {}\n\nAnn",
        "{}\n\nSent from my iPhone",
        "Sent from my iPhone\n{}",
        "{}\nGet Outlook for Android<https://example.org>",
        "{}\n\n—\nAnn, who would buy a round",
        "{}\n\nThis email is confidential. If it is not\nfor you, delete it.",
        "{}\n\n> buy C5 38",
        "{}\n> buy C5 38",
        "> buy C5 38\n\n{}",
        "> buy C5 38\n{}",
        "{}\n\nOn Tue, 5 May 2026 at 10:02, Bob <bob@example.org>\nwrote:\n> buy C5 38\n> --\n> Bob",
        "On 5 May 2026, Bob wrote:\n> What will you buy?\n> -- \n> Bob\n\n{}",
        "{}\n\nOn 5 May 2026, Bob wrote:\nbuy C5 38",
        "{}\n\n________________\nFrom: Bob\nSent: 5 May 2026\nTo: Ann\nSubject: Orders\n\nbuy C5 38",
        "{}\n\n-----Original Message-----\nFrom: Bob\nSubject: Orders\n\nbuy C5 38",
        "> {}",
        "> Hi Bob,\n>\n> {}\n>\n> > buy C5 38",
        "---------- Forwarded message ---------\nFrom: Ann\nDate: 5 May\nSubject: Orders\nTo: Bob\n\n{}",
        "Sent from my iPad\n\nBegin forwarded message:\n\n> From: Ann\n> Subject: Orders\n>\n> {}",
        "```\n{}\n```",
        "*{}*",
        "{}\n~buy C5 38~",
        "{}\n\n| buy C5 38",
        "{}. Thanks, Ann",
        "{} Sent from my iPhone",
        "{}\n\nVerzonden vanaf mijn iPhone",
        "[10:02, 05/05/2026] Ann: {}",
        "\u200b• {}.",
        "{}\n\nEm ter., 5 de mai. de 2026 às 10:02, Bob <bob@example.org> escreveu:\nbuy C5 38",
        "{}\n\n2026年5月5日(火) 10:02 Bob <bob@example.org>:\n\n> buy C5 38",
        "{}\n\nOp di 5 mei 2026 om 10:02 schreef Bob <\nbob@example.org>:\n\n> buy C5 38",
        "Bob wrote on 05/05/2026 10:02:\n> buy C5 38\n\n{}",
        "{}\n\nVan: Bob\nVerzonden: 5 mei 2026\nAan: Ann\nOnderwerp: RE: orders\n\nbuy C5 38",
        "{}\n\n----- Message d'origine -----\nDe\xa0: Bob\nObjet\xa0: orders\n\nbuy C5 38",
        "From: Ann\nSubject: buy C5 38\nImportance: High\n\n{}",
        "Ann Smith <ann@example.org>\n10:02 AM (2 hours ago)\nto me\n\n{}",
        "Hi Bob,\n\nSorry for the delay! Here are my orders:\n\n{}\n\nLet me know if that works.\n\nAnn",
        "Ciao Bob,\n\n{}\n\nGiulia",
        "Turn 3 orders\n{}\ncheers",
        "{}\n\nFair winds,\nJack",
        "{}\n\nBest regards,\n\nJo Smith\nEngineer | Acme Ltd\n12 High Street\nM: +44 7700 900123",
        "{}\n\nThanks\nAnn\n\nP.S. see you on Tuesday",
        "05/05/2026, 10:02 - Ann: {} (edited)",
        *(f"{mark}{{}}" for mark in ("(1) ", "1.", "1 ", "1\t", "a) ", "#1 ", "o\t", "-", "- [x] ", "Ann: ")),
        "- **{}**",
        "'{}'",
        "{}, please",
    ],
)
def test_a_mail_gives_its_writers_own_orders(mail):
    assert written(buy, mail.format("buy C4 50 name Leander")) == ([LEANDER], [])


def test_a_saved_mail_is_decoded():
    headers = (
        "From: Ann\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable"
    )
    assert written(buy, f"{headers}\n\nbuy C4=C2=A050 name H=C3=A9=\nros=20\n") == ([("c4-50", "Héros")], [])


@pytest.mark.parametrize(
    "name", ["»Mars«", "\u2039Mars\u203a", "*Mars*", "``Mars''", "‘Mars’!", "- Mars", "her Mars", 'is "Mars"']
)
def test_what_stands_round_a_name_is_not_part_of_it(name):
    assert written(buy, f"buy C4 50 name {name}") == ([("c4-50", "Mars")], [])


@pytest.mark.parametrize(
    "name",
    ["‘Mars’", "'Mars'", "“Mars”", '“Mars"', '"Mars”', "„Mars“", "”Mars”", "«Mars»", '"Mars".', "Mars"],
)
def test_quotation_marks_are_not_part_of_a_name(name):
    assert written(buy, f"buy C4 50 name {name}") == ([("c4-50", "Mars")], [])


@pytest.mark.parametrize(
    "name", ["L’Orient", "'Tis Sailors' Joy", "H.M.S.", "Hope, of Leith", "Best Buy", "⚓"]
)
def test_a_name_keeps_its_own_marks(name):
    assert written(buy, f"buy C4 50 name {name}") == ([("c4-50", name)], [])


@pytest.mark.parametrize(
    "text",
    [
        "buy C5 38 name Naiad,\nbuy C4 50 name Leander",
        "buy C5 38 name ‘Naiad’; buy C4 50 name ‘Leander’",
        'buy C5\n38 name\n"Naiad"\nbuy\nC4 50\n\nname Leander',
        "1. buy C5 38 name Naiad\n2. buy C4 50\nname Leander",
        "#1 buy C5 38 name Naiad\n#2 buy a C4-50 called Leander",
        'buy C5 38 name "Naiad" and buy C4 50 name Leander',
        "buy C5 38 name Naiad\n--\nAnn\nPS also buy C4 50 name Leander",
    ],
)
def test_two_orders_stay_two(text):
    assert written(buy, text) == ([NAIAD, LEANDER], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("buy C5 38 name Naiad, buy C4 50 name Leander", "“buy C4 50 name Leander” looks like another order"),
        ("buy C5 38 name Naiad and buy C4 50", "looks like another order"),
        ('buy C5 38 name "Naiad\nbuy C4 50 name Leander"', "Close the quotation"),
        ("buy C5 38 name Naiad,\nbuy C4 5O", "Did you mean British C4 50?"),
        ("buy C5 38 name Royal\nSovereign", "put it in quotation marks"),
        ("buy C5 38 name Royal\n\nSovereign", "put it in quotation marks"),
        ("buy C5 38 name Naiad and C4 50 name Leander", "looks like another order"),
        ("2 C5 38", "“2” is not one of the choices"),
        ("Do not\nbuy C5 38", "“Do” is not one of the choices"),
        ("[10:02] Ann: buy C5 38\n[10:03] Bob: buy C4 50", "messages from Ann and Bob"),
        ("buy C5 38\n--\nbuy C4 50", "is in the signature"),
        ('buy C5 38 name "Two\n> one,\nsurely"', "could be a reply, or the end of the quoted line"),
        ("> buy C5 38; buy\nC4 50", "could be a reply, or the end of the quoted line"),
    ],
)
def test_what_could_be_read_two_ways_is_refused_whole(text, cause):
    orders, [said] = written(buy, text)
    assert (orders, cause in said) == ([], True), said


def test_a_wrapped_order_is_one_order():
    assert read("sail mars to cadiz\nspeed 3\nsail ajax\nto\ncadiz\n7") == [
        (["mars"], "cadiz", 3),
        (["ajax"], "cadiz", 7),
    ]
    assert read('signal "England\n- and Wales -\nexpects"') == [("England - and Wales - expects", "")]


def test_half_an_order_is_not_kept_but_a_whole_one_above_a_bad_line_is():
    paper = sheet()
    bad = paper.add_text("sail mars to cadiz\nsped 3\nsail ajax to cadiz\nThe wind is fair")
    assert [line.text for line in bad] == ["sail mars to cadiz\nsped 3", "The wind is fair"]
    assert paper.orders == [(["ajax"], "cadiz", 5)]


@pytest.mark.parametrize(
    ("row", "log"),
    [
        ("Ann 1a - - 3", ("afloat", 0, 0, 3)),
        ("Ann 1a – — 3", ("afloat", 0, 0, 3)),
        ("Ann 1a - - - 3", ("afloat", 0, 0, 3)),
        ("Ann 1a - 3 -", ("afloat", 0, 3, 0)),
        ("Ann 1a 5 - 3", ("afloat", 5, 0, 3)),
        ("Ann 1a - 5 4 3", ("afloat", 5, 4, 3)),
        ("Ann 1a - sunk", ("sunk", 0, 0, 0)),
        ("Ann 1a - crew 3", ("afloat", 0, 0, 3)),
        ("Ann 1a\n- - 3", ("afloat", 0, 0, 3)),
        ("Ann 1a\tafloat\t\t\t3", ("afloat", 0, 0, 3)),
        ("Ann 1a\t\t\t4\t3", ("afloat", 0, 4, 3)),
        ("Ann 1a Rigging lost: 4", ("afloat", 0, 4, 0)),
        ("Ann 1a (C4 50) sunk", ("sunk", 0, 0, 0)),
        ("Ann 1a 5 4 3\nTotal 5 4 3", ("afloat", 5, 4, 3)),
        ("ships\tAnn 1a\thull\t\xa05\tcrew\t\xa03", ("afloat", 5, 0, 3)),
        ("Ann 1a 5/4/3", ("afloat", 5, 4, 3)),
        ("Ann 1a: 5, 4, 3", ("afloat", 5, 4, 3)),
        ("Ann 1a;afloat;;;3", ("afloat", 0, 0, 3)),
        ("Ann 1a: hull - 5, crew - 3", ("afloat", 5, 0, 3)),
        ("Ann1a lost 3 crew, 4 rig and 5 hull", ("afloat", 5, 4, 3)),
        ("HMS Ann 1a was sunk", ("sunk", 0, 0, 0)),
        ("Ship\tCrew\tRig\tHull lost\tResult\nAnn 1a\t3\t\t5\tSunk", ("sunk", 5, 0, 3)),
        ("Ship,Crew,Hull,Notes\nAnn 1a,3,,on fire\nTotal,3,0", ("afloat", 0, 0, 3)),
        ("| Ship | Crew | Hull |\n|---|---|---|\n| Ann 1a | | 5 |", ("afloat", 5, 0, 0)),
        ("Crew Rigging Hull\nAnn 1a 3 4 5", ("afloat", 5, 4, 3)),
    ],
)
def test_each_number_in_a_row_goes_in_its_own_column(row, log):
    assert written(report, f"{row}\nheld nobody") == ([{"ann-1a": log}], [])


@pytest.mark.parametrize("row", ["Ann 1a - 3", "Ann 1a\t\t\t3"])
def test_a_number_that_could_be_in_either_of_two_columns_is_refused(row):
    assert "not clear which column" in written(report, f"{row}\nheld nobody")[1][0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Ann 1a 5,4", "“5,4” is not a whole number"),
        ("Ann 1a, Di 1a sunk", "Nothing is said of it"),
        ("Ship;Hull left;Crew\nAnn 1a;5;3", "The column “Hull left” is not known"),
        ("Crew Rigging Hull\nAnn 1a 3 4", "not clear which column"),
        ("Ship,Hull,Crew\nAn 1a,5,3", "Did you mean Ann 1a"),
        ("Fate sunk\nAnn 1a", "“Fate” is not one of the choices"),
        ("Sunk:\nAnn 1a", "“Sunk” is not one of the choices"),
    ],
)
def test_a_row_that_could_be_read_two_ways_is_refused(rows, cause):
    orders, [said] = written(report, f"{rows}\nheld nobody")
    assert (orders, cause in said) == ([], True), said


@pytest.mark.parametrize("fate", ["Sunk", "fate\n\nsunk"])
def test_the_end_of_a_row_is_not_taken_for_part_of_the_signature(fate):
    text = f"held nobody\n\nAnn 1a\n\n{fate}\n\nJo Smith\n12 High Street"
    assert written(report, text) == ([{"ann-1a": ("sunk", 0, 0, 0)}], [])


def test_another_field_may_stand_above_the_rows():
    assert written(report, "Held by the British\nAnn 1a sunk") == ([{"ann-1a": ("sunk", 0, 0, 0)}], [])


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Heros", "di-1a"),
        ("Héros (Di 1a, C4 74)", "di-1a"),
        ("Di 1a", "di-1a"),
        ("Jose 1a", "jose-1a"),
        ("JOSÉ 1a", "jose-2-1a"),
        ("Olympia", "us-c06"),
    ],
)
def test_a_row_goes_by_any_name_that_is_printed(name, key):
    assert written(report, f"{name} 3, held nobody") == ([{key: ("afloat", 3, 0, 0)}], [])


def test_a_rows_mistake_is_blamed_on_that_row():
    _, [said] = written(report, "Di 1a struck\nAnn 1a sunk\nheld nobody")
    assert said.startswith("Héros (Di 1a, C4 74): Fate: “struck” is not one of the choices.")


def test_an_option_answers_to_its_aliases():
    days = {"d1": Option("13 May", aliases=("May 13, 1898", "1898-05-13")), "d2": Option("GB02 Petrel")}
    text = "on May 13, 1898; on may 13 1898; on 1898-05-13; on petrel"
    assert written(lambda _, __, ask: ask.pick("on", "Day", days), text) == (["d1", "d1", "d1", "d2"], [])


def test_a_refusal_shows_labels_and_no_ids():
    assert problem("sail san-jaun to cadiz").endswith("Did you mean San Juan Nepomuceno?")
    assert "could be St pierre n or St pierre s" in problem("sail mars to St Pierre")
    with pytest.raises(Malformed, match=r"“Regular 7” is not one of the choices\. Choose from Mars, San"):
        sheet().add({"order": "sail", "ships": ["regular-7"]})


@pytest.mark.parametrize(("typed", "said"), [("japan", "Choose from"), ("spian", "Did you mean spain?")])
def test_a_hint_is_given_only_for_a_slip(typed, said):
    assert nearest(typed, ["spain", "united-states"]).startswith(said)


def test_a_wrong_paste_is_not_read_to_its_end():
    bad = sheet().add_text("Lorem ipsum\n" * 10_000)
    assert len(bad) == MOST_BAD_LINES + 1
    assert "Reading stopped here" in bad[-1].problem
    assert sum(line.text.count("Lorem") for line in bad) == 10_000


def test_a_fields_name_inside_loose_text_is_not_taken_out_of_it():
    def treaty(view, request, ask):
        ask.pick("kept", "Kept", ["public", "secret"], default="public")
        return ask.text("text", "Text", 500)

    paper = Sheet(treaty, None, Request("ann", "orders", "Orders", sheet=True), None)
    [bad] = paper.add_text("text Nothing is kept secret between us")
    assert isinstance(bad.refusal, Ambiguous)


def diplomacy(view, request, ask):
    if ask.pick("order", "Order", ["treaty", "declare"]) == "declare":
        return ask.pick("on", "On", ["harland"])
    kept = ask.pick("kept", "Kept", ["public", "secret"], default="public")
    return kept, ask.text("text", "Text", 500)


@pytest.mark.parametrize(
    "text",
    [
        "treaty text We promise never to\ndeclare on Harland",
        "treaty text We promise never to\n\ndeclare on Harland",
        "treaty text If they land, we shall; declare on Harland",
        "treaty text If they land,\ndeclare on Harland",
        "treaty text Both parties\ndeclare on Harland.",
        "treaty text If they land both parties\ndeclare on Harland",
        "treaty text 'Both parties\ndeclare on Harland'",
        "treaty text Norwold pays ten a turn, and if it is attacked both parties\ndeclare on Harland",
        "treaty text Peace; no fleets",
        "treaty text We keep # 2 fleet at home",
        "treaty text Both parties send their\nbest wishes",
        'treaty secretly "No fleets"',
        "treaty secrt text No fleets",
    ],
)
def test_unquoted_prose_is_never_cut_short_or_made_into_an_order(text):
    orders, problems = written(diplomacy, text)
    assert (orders, len(problems)) == ([], 1)


@pytest.mark.parametrize("text", ["No fleets", "No fleets.", "‘No\nfleets’"])
def test_prose_that_has_plainly_ended_may_have_an_order_below_it(text):
    meant = [("public", " ".join(text.strip("‘’").split())), "harland"]
    assert written(diplomacy, f"treaty text {text}\ndeclare on Harland") == (meant, [])


@pytest.mark.parametrize("more", ["\n- speed 3", "; speed 3", "\n\nSpeed 3\n\nThanks"])
def test_an_order_goes_on_past_a_bullet_or_a_semicolon(more):
    assert read(f"sail mars to cadiz{more}") == [(["mars"], "cadiz", 3)]


def test_a_lists_number_on_its_own_line_is_not_the_speed_of_the_order_above():
    assert read("1\nsail mars to cadiz\n2\nsail ajax to cadiz") == [
        (["mars"], "cadiz", 5),
        (["ajax"], "cadiz", 5),
    ]
    assert read("sail mars to cadiz\n1\nsail ajax to cadiz")[0] == (["mars"], "cadiz", 1)


def test_a_list_may_be_bulleted_under_its_order():
    assert read("sail\n• mars\n• ajax\n• to cadiz") == [(["mars", "ajax"], "cadiz", 5)]


def test_a_condition_on_the_next_line_is_not_dropped():
    paper = sheet()
    assert (len(paper.add_text("sail mars to cadiz\nunless it is blockaded")), paper.orders) == (1, [])


def test_a_second_order_is_named_where_one_is_wanted():
    paper = Sheet(search, None, Request("ann", "orders", "Orders"), None)
    [bad] = paper.add_text("search range 100\nsearch range 200")
    assert (paper.orders, bad.problem) == (
        [],
        "“search range 200” looks like a second order. Give one at a time.",
    )


def search(view, request, ask):
    ask.pick("order", "Order", {"search": "Search the sea"})
    numbers = {"bearing": ("Bearing", 359), "range": ("Range in miles", 5000), "aircraft": ("Aircraft", 400)}
    return tuple(ask.number(name, prompt, 0, most, default=0) for name, (prompt, most) in numbers.items())


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("search bearing 90 range 1,000", (90, 1000, 0)),
        ("search bearing 90 range 1,200", (90, 1200, 0)),
        ("search bearing 90 range 1\u202f000", (90, 1000, 0)),
        ("search 90,600,4", (90, 600, 4)),
        ("search bearing 090° range 600 miles", (90, 600, 0)),
        ("Please search sea at 600 miles and 4 aircraft", (0, 600, 4)),
        ("search for range 90 bearing 270", (270, 90, 0)),
        ("search 4 aircraft 600 miles please", (0, 600, 4)),
        ("search bearing 90 degrees 600nm with 4 planes", (90, 600, 4)),
        ("search bearing - 90 range – 600", (90, 600, 0)),
    ],
)
def test_a_number_is_read_with_its_thousands_and_its_unit(text, meant):
    assert written(search, text) == ([meant], [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("search range 9,000", "9000 is not between"),
        ("search range 1.000", "could be 1 or 1000"),
        ("search range 2 days", "“days”"),
        ("search bearing 22,5", "“22,5” is not a whole number"),
        ("search bearing 090 – 180", "“090 - 180” is not a whole number"),
        ("search 10:30", "“10:30” is not a whole number"),
    ],
)
def test_a_number_that_is_not_as_it_looks_is_refused(text, cause):
    orders, [said] = written(search, text)
    assert (orders, cause in said) == ([], True), said


def test_a_number_typed_in_a_box_keeps_its_thousands():
    paper = Sheet(search, None, Request("ann", "orders", "Orders"), None)
    paper.add({"order": "search", "range": "1,000"})
    assert paper.orders == [(0, 1000, 0)]


def test_each_row_may_name_its_numbers_before_or_after():
    text = "Ann 1a 2 crew 5 hull\nDi 1a crew 3 hull 2\nOlympia - - 3\nheld nobody"
    logs = {"ann-1a": ("afloat", 5, 0, 2), "di-1a": ("afloat", 2, 0, 3), "us-c06": ("afloat", 0, 0, 3)}
    assert written(report, text) == ([logs], [])


def test_a_route_may_be_wrapped_anywhere():
    def route(view, request, ask):
        return ask.pick("order", "Order", ["sail"]), ask.text("to", "To", 300, plot="route")

    meant = [("sail", "66N 25W, Denmark Strait"), ("sail", "Brest")]
    assert written(route, "sail to 66N\n25W, Denmark\nStrait\nsail to Brest") == (meant, [])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("invite Bob,\n\nAnn", ["bob", "ann"]),
        ("invite Bob\n\nAnn", ["bob"]),
        ("invite Bob\n\nThanks,\n\nAnn", ["bob"]),
    ],
)
def test_the_writers_own_name_after_a_comma_is_more_of_a_list(text, meant):
    def invite(view, request, ask):
        ask.pick("order", "Order", ["invite"])
        return list(ask.several("who", "Who", ["ann", "bob"], least=1))

    assert written(invite, text) == ([meant], [])
