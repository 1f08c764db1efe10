import gc
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flagplot.kernel import Ambiguous, Item, Malformed, Option, Refusal, Request, Sheet

SHIPS = {"mars": "Mars", "san-juan": "San Juan Nepomuceno", "ajax": "Ajax", "to": "To", "ca ira": "Ça Ira"}
PORTS = {"cadiz": Option("Cádiz"), "st-pierre-n": Option("St Pierre"), "st-pierre-s": Option("St Pierre")}


def form(view, request, ask):
    """Every kind of field."""
    verb = ask.pick("order", "Order", ["sail", "repair", "report", "signal", "scuttle"])
    if verb == "sail":
        ships = ask.several(
            "ships",
            "Ships",
            SHIPS,
            least=1,
            bar=lambda s: Refusal("She has sailed.", "T1") if ask.claimed(s) else None,
        )
        for ship in ships:
            ask.claim(ship)
        far = {"Manila": Refusal("Too far.", "T2")}
        port = ask.pick("to", "Port", PORTS, unlisted=far.get)
        return ships, port, ask.number("speed", "Speed", 1, 9, default=5, rule="T3")
    if verb == "repair":
        return ask.amounts(
            "boxes", "Repairs", {key: Item(name, 6, 2) for key, name in SHIPS.items()}, 14, rule="T4"
        )
    if verb == "report":
        return ask.rows("logs", "Logs", SHIPS, log), ask.pick(
            "held", "Field", ["nobody", "british"], default="nobody"
        )
    if verb == "scuttle":
        ask.reckless()
        return verb
    return ask.text("saying", "Signal", 140, rule="T5"), ask.text("signed", "Name", 20, default="")


def log(ship, ask):
    fate = ask.pick("fate", "Fate", ["afloat", "sunk"], default="afloat")
    return fate if fate == "sunk" else [ask.number(part, part, 0, 9, default=0) for part in ("hull", "crew")]


def sheet(many=True):
    return Sheet(form, None, Request("ann", "orders", "Orders", sheet=many), None)


def read(text, many=True):
    paper = sheet(many)
    assert paper.add_text(text) == []
    return paper.orders


def problem(text):
    [bad] = sheet().add_text(text)
    return bad.problem


@pytest.mark.parametrize(
    "text",
    [
        "sail ships mars, san-juan to cadiz",
        "SAIL Mars, San Juan Nepomuceno to Cádiz speed 5",
        "sail mars,san juan cadiz",
        "sail ships=mars, “San Juan” to: cadiz.",
        "> > - sail mars,\n> san-juan to cadiz  # with the tide\n\n-- \nAnn, from her phone",
        "\ufeff1. sail\tmars, san-juan speed 5 to cadiz\r\n",
    ],
)
def test_an_order_is_read_as_people_write_it(text):
    assert read(text) == [(["mars", "san-juan"], "cadiz", 5)]


def test_a_grid_can_be_written_a_row_to_a_line():
    [(logs, held)] = read("report\nMars sunk\najax crew 2 hull 7\nheld british", many=False)
    assert (logs["mars"], logs["ajax"], logs["to"], held) == ("sunk", [7, 2], [0, 0], "british")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("saill mars", "Did you mean sail"),
        ("sail mars, ajx to cadiz", "Did you mean Ajax"),
        ("sail mars to cadis", "Did you mean Cádiz"),
        ("sail mars to Manila", "Too far. (T2)"),
        ("sail mars", "Port: this is missing"),
        ("sail mars, mars to cadiz", "Mars is named twice"),
        ("sail mars to cadiz speed 10", "10 is not between 1 and 9. (T3)"),
        ("sail mars to cadiz speed fast", "not a whole number"),
        ("sail mars to cadiz 4 quickly", "“quickly” is not part of this order"),
        ("repair mars 6, ajax 2", "costs 16, and there is only 14. (T4)"),
        ("repair mars 1, mars 2", "Mars is given two amounts"),
        ("report mars snk", "Did you mean sunk"),
        ("report mrs sunk", "Did you mean Mars"),
        ("report ajax hull 10", "Ajax: hull: 10 is not between 0 and 9"),
        ('signal "England expects', "never closed"),
    ],
)
def test_a_bad_order_is_told_why(text, words):
    assert words in problem(text)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("sail mars to St Pierre", Ambiguous),
        ("sail mars to nowhere", Malformed),
        ("sail mars to Manila", Refusal),
    ],
)
def test_ambiguous_malformed_and_illegal_orders_are_distinct(text, kind):
    [bad] = sheet().add_text(text)
    assert type(bad.refusal) is kind


def test_a_sheet_keeps_its_good_lines_and_a_bad_line_claims_nothing():
    paper = sheet()
    bad = paper.add_text("sail mars to cadiz; sail ajax to Manila\nsail ajax to cadiz\nsail mars to cadiz")
    assert [(line.number, line.problem) for line in bad] == [
        (2, "Too far. (T2)"),
        (4, "She has sailed. (T1)"),
    ]
    assert [ships for ships, _, _ in paper.orders] == [["mars"], ["ajax"]]


def test_characters_are_counted_as_a_person_would():
    paper = sheet()
    assert paper.offer({"order": "signal", "saying": "👨‍👩‍👧" * 70 + "e\u0301" * 70})
    with pytest.raises(Refusal, match="141 characters, and the limit is 140"):
        paper.add({"order": "signal", "saying": "🇬🇧" * 141})


def test_a_draft_stops_at_the_next_field_and_shows_barred_options_with_their_rule():
    paper = sheet()
    paper.add_text("sail mars to cadiz")
    step = paper.step({"order": "sail"})
    assert (step.ready, step.fields[-1].name) == (False, "ships")
    assert {each.value: each.barred for each in step.fields[-1].choices if each.barred} == {
        "mars": "She has sailed. (T1)"
    }


def test_a_grid_shows_every_row_though_one_is_wrong():
    step = sheet().step({"order": "report", "logs": {"mars": {"hull": "x"}, "ajax": {"crew": "3"}}})
    assert [bool(row.problem) for row in step.fields[1].rows] == [True, False, False, False, False]
    assert (step.ready, step.draft["logs"]["mars"]["hull"], step.draft["logs"]["ajax"]["crew"]) == (
        False,
        "x",
        3,
    )


def test_only_a_rash_bot_gives_reckless_orders():
    careful, rash = (
        sheet().offer_random(Random(0), {"order": "scuttle"}, rash=each) for each in (False, True)
    )
    assert (careful, rash) == (False, True)


SEEDED = settings(derandomize=True, deadline=None, max_examples=300, database=None)
WORDS = st.sampled_from(
    [
        *SHIPS,
        *PORTS,
        *[
            "sail",
            "repair",
            "report",
            "signal",
            "ships",
            "logs",
            "held",
            "3",
            "-1",
            ",",
            ";",
            '"',
            "“",
            "”",
            "#",
            "=",
            "none",
        ],
        "\n",
    ]
)
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS | st.just("hull"), inner, max_size=3),
)


@SEEDED
@given(st.integers(), st.text(max_size=30), st.booleans())
def test_any_order_reads_back_from_its_text(seed, saying, many):
    written = sheet(many)
    if not written.offer_random(Random(seed)):
        written.offer({"order": "signal", "saying": saying, "signed": saying[:9]})
    assert [read(line.text, many)[0] for line in written.lines] == written.orders


@SEEDED
@given(st.text(st.characters(exclude_categories=()), max_size=60))
def test_any_text_in_an_order_reads_back_or_is_refused(saying):
    written = sheet()
    written.offer({"order": "signal", "saying": saying})
    assert [read(line.text)[0] for line in written.lines] == written.orders


@SEEDED
@given(
    st.lists(WORDS | st.text(st.characters(exclude_categories=()), max_size=6), max_size=12), st.booleans()
)
def test_arbitrary_text_is_taken_or_refused_in_words(words, many):
    paper = sheet(many)
    try:
        problems = [line.problem for line in paper.add_text(" ".join(words))]
    except Malformed as refusal:
        problems = [str(refusal)]
    assert paper.lines or problems
    assert all(each.encode() for each in problems)


@SEEDED
@given(st.sampled_from(["sail", "repair", "report", "signal"]), ANY_JSON)
def test_an_arbitrary_draft_is_ready_exactly_if_its_tidy_form_is_accepted(verb, junk):
    draft = {"order": verb} | dict.fromkeys(["ships", "to", "boxes", "logs", "saying"], junk)
    step = sheet().step(draft)
    assert not sheet().offer(draft)
    assert step.ready == (sheet().offer(step.draft) and not step.problem)


def test_what_is_unclaimed_keeps_its_order():
    def claim_mars(view, request, ask):
        ask.claim("mars")
        return ask.unclaimed(["victory", "mars", "ajax"])

    paper = Sheet(claim_mars, None, Request("nelson", "orders", "Orders", sheet=True), None)
    assert paper.offer({})
    assert paper.offer({})
    assert paper.orders == [["victory", "mars", "ajax"], ["victory", "ajax"]]


def test_a_sheet_leaves_no_cycles_for_the_garbage_collector():
    def sail(view, request, ask):
        ship = ask.pick("ship", "Ship", SHIPS, bar=lambda key: Refusal("Gone.") if ask.claimed(key) else None)
        ask.claim(ship)
        ask.show(lambda: [f"{ask.claimed(ship)} sailed."])

    gc.collect()
    paper = Sheet(sail, None, Request("nelson", "orders", "Orders", sheet=True), None)
    assert [paper.offer({"ship": "mars"}) for _ in range(2)] == [True, False]
    assert paper.lines[0].shown == ["1 sailed."]
    del paper
    assert gc.collect() == 0
