"""A fight at sea in words: what happened, and the cards that made it so."""

from itertools import groupby

from flagplot.kernel import Chance, counted, listed
from flagplot.systems.pax_victoria.sea.battle import Battle
from flagplot.systems.pax_victoria.sea.cards import number_of
from flagplot.systems.pax_victoria.state import Ship
from flagplot.systems.pax_victoria.world import World

_VERDICTS = {
    "attacker-wins": "and wins",
    "defender-wins": "and is beaten",
    "both-retreat": "and both retreat",
    "break-off": "and they break off",
}


def account(world: World, attacker: Ship, defender: Ship, end: Battle) -> tuple[str, str, str]:
    """The report's sentence, its rule, and the counters to mark. The ships are as they were before it."""
    one, other, place = world.name(attacker), world.name(defender), world.board.place(attacker.at)
    if end.outcome == "no-contact":
        return f"{one} searches {place} for {other} in vain.", "PN7", ""
    text = f"{one} engages {other} in {place} {_VERDICTS[end.outcome]}"
    if attacker.kind != "fleet":
        return f"{text}.", "PN12", ""
    dealt, taken = end.defender_damage - defender.damage, end.attacker_damage - attacker.damage
    text += f", doing {dealt or 'no'} damage and taking {taken or 'none'}."
    if end.outcome.endswith("wins"):
        winner = attacker if end.outcome == "attacker-wins" else defender
        if end.terms.limit in (end.attacker_damage, end.defender_damage):
            text += f" The loser has reached {end.terms.limit} damage."
        elif dealt and taken:
            text += " The loser made no hit in the last round."
        if points := world.house.points.sea_victory:
            text += f" {world.names[winner.nation]} scores {counted(points, 'point')}."
    damage = ((attacker, end.attacker_damage), (defender, end.defender_damage))
    marks = [f"Mark {world.name(ship)} with {now} damage" for ship, now in damage if now > ship.damage]
    return text, "PN10", "; ".join(marks)


def cards_drawn(attacker: Ship, defender: Ship, chance: Chance) -> list[str]:
    """A line for the search, the approach and each side's fire in each round, with what was needed."""
    lines = []
    strengths = {"Attacker's fire": attacker.current, "Defender's fire": defender.current}
    # PN8: a round's damage comes off only when both have fired.
    pending = dict.fromkeys(strengths, 0)
    for name, drawn in groupby(chance.rolled, key=lambda each: each[0]):
        cards = [face for _, face in drawn]
        shown = listed(
            f"a critical {number_of(card)}" if isinstance(card, str) else str(card) for card in cards
        )
        if name == "Search":
            result = "found" if number_of(cards[0]) <= defender.current else "not found"
            lines.append(f"Search: {number_of(cards[0])}, needing {defender.current} or less: {result}.")
        elif name == "Approach":
            result = "an ambush" if number_of(cards[0]) > attacker.current else "seen coming"
            lines.append(
                f"Approach: {number_of(cards[0])}, needing over {attacker.current} to ambush: {result}."
            )
        else:
            if name == "Attacker's fire":
                strengths = {side: strength - pending[side] for side, strength in strengths.items()}
            hits = [card for card in cards if number_of(card) <= strengths[name]]
            damage = sum(2 if isinstance(card, str) else 1 for card in hits)
            pending[next(side for side in strengths if side != name)] = damage
            lines.append(f"{name}: {shown}, needing {strengths[name]} or less: {damage or 'no'} damage.")
    return lines
