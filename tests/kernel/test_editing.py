from flagplot.kernel import Refusal, Request, Sheet
from flagplot.kernel.forms.editing import chosen_in, edited_step, why_unlisted

SPEEDS = {"sloop": 9, "hulk": 2}


def form(view, request, ask):
    def afar(place):
        return Refusal("China is too far.", "X1") if place == "china" else None

    ship = ask.pick("ship", "Ship", SPEEDS, unlisted=afar)
    speed = ask.number("speed", "Speed", 0, SPEEDS[ship], default=SPEEDS[ship])
    ask.show(lambda: [f"{speed} knots"])
    return ship, speed, ask.pick("flag", "Flag", ["red", "blue"], default="red")


def sheet():
    return Sheet(form, None, Request("ann", "orders", "Orders", sheet=True), None)


def test_a_default_is_told_from_an_answer_that_equals_it():
    step = edited_step(sheet(), {"ship": "sloop", "flag": "red"})
    assert (step.draft, step.chosen) == (
        {"ship": "sloop", "speed": 9, "flag": "red"},
        {"ship": "sloop", "flag": "red"},
    )


def test_a_mistyped_number_keeps_the_questions_after_it_and_previews_nothing():
    step = edited_step(sheet(), {"ship": "hulk", "speed": "fast", "flag": "blue"})
    assert [bool(field.problem) for field in step.fields] == [False, True, False]
    assert (step.ready, step.shown, step.chosen["speed"], step.chosen["flag"]) == (False, [], "fast", "blue")


def test_a_finished_line_gives_back_only_what_differs_from_its_defaults():
    written = sheet()
    written.add({"ship": "hulk", "speed": 2, "flag": "blue"})
    assert chosen_in(written.lines[0].ask.answered) == {"ship": "hulk", "flag": "blue"}


def test_an_order_in_words_reads_as_a_sentence():
    def sailing(view, request, ask):
        ask.pick("order", "Order", {"sail": "Sail"})
        ask.pick("ship", "Ship", {"f1": "Fleet 1"})
        ask.number("speed", "Speed", 0, 20, default=10)
        ask.pick("to", "To", {"narrow": "Narrow Sea"})

    written = Sheet(sailing, None, Request("ann", "orders", "Orders", sheet=True), None)
    written.add({"order": "sail", "ship": "f1", "speed": 12, "to": "narrow"})
    assert written.lines[0].words == "Sail Fleet 1 to Narrow Sea · speed 12"


def test_a_target_is_the_object_of_its_verb():
    def chasing(view, request, ask):
        ask.pick("order", "Order", {"intercept": "Intercept"})
        ask.pick("force", "Force", {"ajax": "Ajax"}, default="ajax")
        ask.pick("target", "Target", {"c1": "Contact 1"})

    written = Sheet(chasing, None, Request("ann", "orders", "Orders", sheet=True), None)
    written.add({"order": "intercept", "target": "c1"})
    assert written.lines[0].words == "Intercept Contact 1 with Ajax"


def test_the_form_says_why_a_place_is_not_offered():
    assert why_unlisted(sheet(), {}, "ship", ["A1", "china"]) == "China is too far. (X1)"
    assert why_unlisted(sheet(), {}, "ship", ["A1"]) == ""
