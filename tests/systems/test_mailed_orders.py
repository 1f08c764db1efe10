"""Seeded properties: an order that a mailer has changed gives the same order or a refusal, never another."""

import re
import textwrap
from random import Random

import pytest

from flagplot.files import load_scenario
from flagplot.files.scenarios.catalogue import shipped_scenarios
from flagplot.kernel import Refusal
from flagplot.testing import Trial

FIRST_OF_EACH_SYSTEM = {each.system: each.name for each in reversed(shipped_scenarios())}
# The Atlantic has WarPlan's standing orders.
SCENARIOS = (FIRST_OF_EACH_SYSTEM | {"warplan": "warplan-atlantic"}).values()
TEXTS = ["Mars", "Royal Sovereign", "L’Orient, of Brest", "We shall not attack - nor move > 3; thanks"]
SIGNATURES = [
    *("\n\nSent from my iPhone", "\n-- \nAnn", "\nThanks,\nAnn", "\n\nRegards\n\nAnn Smith", "\n\nAnn"),
    *("\ncheers", "\n\nFair winds,\nAnn", "\n\nAnn Smith\n12 High Street\nTel: 07700 900123"),
]
ATTRIBUTIONS = [
    "On 5 May 2026, Bob wrote:",
    "Den tis 5 maj 2026 kl 10:02 skrev Bob <bob@example.org>:",
    "Da: Bob\nInviato: 5 maggio 2026\nA: Ann\nOggetto: Ordini\n",
]


def wrapped(text, rng):
    options = {"break_long_words": False, "break_on_hyphens": rng.random() < 0.3}
    width, end = rng.choice([12, 20, 30, 45, 72]), rng.choice(["\n", " \n", "\n\n"])
    # The end of a quoted line, unmarked and below a blank one, is just what a reply looks like.
    end = "\n" if ">" in text else end
    return "\n".join(end.join(textwrap.wrap(line, width, **options)) for line in text.split("\n"))


def quoted(text, rng):
    return textwrap.indent(text, rng.choice(["> ", ">", "> > ", ">> "]), lambda _: True)


def signed(text, rng):
    above = rng.choice(["", "Hi Bob,\n\n", "Hello\nMy orders:\n"])
    return above + text + rng.choice(SIGNATURES)


def bulleted(text, rng):
    mark = rng.choice(["- ", "• ", "{}. ", "({}) ", "{}\t"])
    return "\n".join(mark.format(number) + line for number, line in enumerate(text.split("\n"), 1))


def respaced(text, rng):
    spaced = re.sub(" ", lambda _: rng.choice([" ", " ", "  ", "\xa0", "\t"]), text)
    return spaced.replace("\n", rng.choice(["\r\n", " \n", "\n  ", "\n" if ">" in text else "\n\n"]))


def curled(text, rng):
    opening, closing = rng.choice(["“”", "‘’", "„“"])
    return re.sub('"([^"]*)"', rf"{opening}\1{closing}", text)


def replied(text, rng):
    earlier = quoted("pass\n" + text[: len(text) // 2], rng)
    return f"{text}\n\n{rng.choice(ATTRIBUTIONS)}\n{earlier}"


CHANGES = [wrapped, quoted, signed, respaced, curled, replied]


def read(trial, seat, text):
    """The drafts that a text gives, and whether any of it was refused."""
    sheet = trial.sheet(seat)
    try:
        refused = bool(sheet.add_text(text))
    except Refusal:
        refused = True
    return [line.draft for line in sheet.lines], refused


def orders_in_play(scenario, rng, count):
    """Random legal orders along a game, as a trial, a seat, the text, and the drafts that it means."""
    while True:
        trial = Trial(load_scenario(scenario), str(rng.random()))
        for _ in range(40):
            if not trial.requests:
                break
            request = rng.choice(trial.requests)
            sheet = trial.sheet(request.seat)
            for _ in range(4):
                sheet.offer_random(rng, rash=True)
            text = "\n".join(line.text for line in sheet.lines)
            text = re.sub(r'"Signal[^"]*"', lambda _: f'"{rng.choice(TEXTS)}"', text)
            # People leave out the fields' names.
            terse = re.sub(r"\b(task|stance|fleet|unit|ship|fate|mission|mode|buy) ", "", text)
            drafts, refused = read(trial, request.seat, text)
            if not refused:
                same = rng.random() < 0.5 and read(trial, request.seat, terse) == (drafts, False)
                yield trial, request.seat, terse if same else text, drafts
                if not (count := count - 1):
                    return
            trial.finish_batch(trial.system.bot())


@pytest.mark.parametrize("count", [10, pytest.param(300, marks=pytest.mark.long)])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_mailed_order_is_the_same_order_or_is_refused(scenario, count):
    rng, refusals = Random(scenario), []
    for trial, seat, text, meant in orders_in_play(scenario, rng, count):
        alone = [[change] for change in (*CHANGES, bulleted)]
        for changes in [*alone, *(rng.sample(CHANGES, 3) for _ in range(6)), [bulleted, wrapped, signed]]:
            mail = text
            for change in changes:
                mail = change(mail, rng)
            drafts, refused = read(trial, seat, mail)
            assert all(draft in meant for draft in drafts) if refused else drafts == meant, mail
            if len(changes) == 1:
                refusals.append(refused)
    assert sum(refusals) < len(refusals) / 20


def test_an_unquoted_treaty_that_ends_like_an_order_is_never_wrapped_into_one():
    war, rng = Trial(load_scenario("pax-victoria-duel")), Random("treaty")
    war.finish_batch()
    order = "prefer advance always"
    assert not read(war, "wexmoor", order)[1]
    words = ["Wexmoor", "Harland", "ships", "pay", "share", "peace", "sea", "ports", "open"]
    for width in range(64, 81):
        line = "treaty with Harland text"
        while len(f"{line} prefer") <= width:
            line += f" {rng.choice([word for word in words if len(line) + len(word) < width])}"
        mail = textwrap.fill(f"{line} {order}", width)
        assert mail.endswith(f"\n{order}")
        assert read(war, "wexmoor", signed(mail, rng)) == ([], True), mail
