"""The two decks of cards, for playing at a real table (PN6, PL4)."""

from fractions import Fraction
from functools import cache
from random import Random

from flagplot.display import Card, Cards, Grid, Printout, Prose
from flagplot.kernel import listed
from flagplot.systems.pax_victoria.land.battle import most_stamina
from flagplot.systems.pax_victoria.land.cards import BattleDeck, line_die
from flagplot.systems.pax_victoria.scenario import BattleCard, PaxScenario
from flagplot.systems.pax_victoria.sea.cards import number_of, sea_deck
from flagplot.systems.pax_victoria.state import kind_name
from flagplot.systems.pax_victoria.world import Setting

DECK = 100


def _quantiles(steps: tuple[int, ...], line: int) -> list[int]:
    """The hundred numbers that best stand for a line, in order."""
    die = line_die(steps, line)
    total = sum(die.shares)
    return [int(die.face_at((2 * card + 1) * total // (2 * DECK))) for card in range(DECK)]


def _evenly(count: int, among: int) -> set[int]:
    """So many places, spread evenly through a sorted pile."""
    return {(2 * mark + 1) * among // (2 * count) for mark in range(count)}


def _next_line(before: list[int], wanted: list[int], rng: Random) -> list[int]:
    """Deal the wanted numbers so that each adds 1 to 10: in order of size, and then well mixed."""
    size = len(before)
    after = [0] * size
    for card, number in zip(sorted(range(size), key=before.__getitem__), wanted, strict=True):
        after[card] = min(max(number, before[card] + 1), before[card] + 10)
    for _ in range(20 * size):
        one, other = int(rng.random() * size), int(rng.random() * size)
        if 1 <= after[one] - before[other] <= 10 and 1 <= after[other] - before[one] <= 10:
            after[one], after[other] = after[other], after[one]
    return after


@cache
def battle_deck(ideal: BattleDeck, most: int) -> list[BattleCard]:
    """PL4, PL5, PL7: a hundred cards of `most` lines that stand for the ideal deck, the same every time.

    The elite cards are made apart from the rest, so that each pile has a fair share of every line.
    """
    steps, elite_cards = ideal.steps, ideal.elite_cards
    rng, marked = Random(0), _evenly(elite_cards, DECK)
    both = round(elite_cards * ideal.spared_cards / DECK)
    deck = []
    for elite, sparing in ((True, both), (False, ideal.spared_cards - both)):
        pile = [card for card in range(DECK) if (card in marked) == elite]
        lines = [[0] * len(pile)]
        for line in range(1, most + 1):
            numbers = _quantiles(steps, line)
            lines.append(_next_line(lines[-1], [numbers[card] for card in pile], rng))
        spared = _evenly(sparing, len(pile))
        cards = sorted(zip(*lines[1:], strict=True))
        deck += [BattleCard(card, elite, place in spared) for place, card in enumerate(cards)]
    return sorted(deck, key=lambda card: (card.lines, card.elite, card.spared))


def deck_error(setting: Setting, line: int, elite_units: bool) -> Fraction:
    """The furthest that the printed deck's chance of success is from the exact one, against a stamina."""
    house = setting.house
    deck, die = battle_deck(setting.battle_deck, most_stamina(setting)), line_die(tuple(house.steps), line)
    # For each strength, how much too often a plain card and an elite one let it through.
    errors: dict[bool, list[Fraction]] = {False: [], True: []}
    for reach in range(10 * line + 1):
        ways = sum(share for face, share in zip(die.faces, die.shares, strict=True) if int(face) <= reach)
        for elite, cards in ((False, DECK - house.elite_cards), (True, house.elite_cards)):
            printed = sum(card.elite == elite and card.lines[line - 1] <= reach for card in deck)
            errors[elite].append((printed - Fraction(cards * ways, sum(die.shares))) / DECK)
    return max(
        abs(plain + boosted)
        for reach, plain in enumerate(errors[False])
        for boosted in (errors[True][reach:] if elite_units else [errors[True][reach]])
    )


def sea_cards(scenario: PaxScenario) -> Printout:
    die = sea_deck(scenario)
    faces = sorted(
        (face for face, share in zip(die.faces, die.shares, strict=True) for _ in range(share)), key=number_of
    )
    cards = [
        Card(
            str(number_of(face)),
            note=f"Critical: a hit does two damage. Type {face}." if isinstance(face, str) else "",
        )
        for face in faces
    ]
    about = f"These {len(cards)} cards give the exact odds, if each goes back before the next is drawn (PN6)."
    return Printout("The sea deck", [Prose("About this deck", [about]), Cards("Sea cards", cards)])


def _battle_card(setting: Setting, title: str, card: BattleCard) -> Card:
    marks = []
    if card.elite:
        elite = listed(kind_name(kind) for kind, row in setting.kinds.items() if row.elite)
        marks.append(f"Elite: {elite} count ×{setting.house.elite_factor}.")
    if card.spared:
        marks.append("Spared: the defender keeps its step.")
    return Card(
        title, [(f"Stamina {line}", number) for line, number in enumerate(card.lines, 1)], " ".join(marks)
    )


def battle_cards(setting: Setting) -> Printout:
    if own := setting.scenario.battle_cards:
        cards = [
            _battle_card(setting, f"Battle {number}", card)
            for number, card in enumerate(own, 1)
            for _ in range(card.copies)
        ]
        about = "These give the exact odds, if each goes back after it is drawn. Type a card by its number."
        return Printout("The battle deck", [Prose("About this deck", [about]), Cards("Battle cards", cards)])
    most = most_stamina(setting)
    cards = [_battle_card(setting, "Battle", card) for card in battle_deck(setting.battle_deck, most)]
    errors = [
        [str(line), *(f"{float(deck_error(setting, line, elite)) * 100:.1f}" for elite in (False, True))]
        for line in range(1, most + 1)
    ]
    note = (
        "The most, in percentage points, by which any attack's chance of success differs from the exact odds."
    )
    table = Grid(
        "How near this deck is", ["Stamina", "Without elite units", "With elite units"], errors, note
    )
    return Printout("The battle deck", [table, Cards("Battle cards", cards)])
