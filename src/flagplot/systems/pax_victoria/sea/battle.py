"""One ship against another: the search, the rounds and who wins (PN7 to PN10, PN12)."""

from operator import attrgetter

from msgspec import Struct

from flagplot.kernel import Chance, Die
from flagplot.systems.pax_victoria.scenario import PaxScenario
from flagplot.systems.pax_victoria.sea.cards import approach_card, fire_card, sea_deck, search_card

CRIPPLED = 5
LESSER_STRENGTH = 5
OUTCOMES = ("no-contact", "attacker-wins", "defender-wins", "both-retreat", "break-off")
_IS_OVER = attrgetter("outcome")


class Terms(Struct, frozen=True, cache_hash=True, gc=False):
    """What stays the same throughout a battle. A ship with `limit` damage goes home."""

    attacker: int
    defender: int
    limit: int
    defender_fires: bool
    lasting_ambush: bool
    fight_on: bool
    deck: Die


class Battle(Struct, frozen=True, cache_hash=True, gc=False):
    """A battle between rounds. It is over once it has an outcome."""

    terms: Terms
    attacker_damage: int
    defender_damage: int
    ambush: bool = False
    outcome: str = ""
    found: bool = False


def _terms(scenario: PaxScenario, attacker: int, defender: int, limit: int, defender_fires: bool) -> Terms:
    rulings = scenario.rulings
    lasting, fight_on = rulings.ambush == "every-round", rulings.all_miss == "fight-on"
    deck = sea_deck(scenario)
    return Terms(attacker, defender, limit, defender_fires, lasting, fight_on, deck)


def fleet_battle(
    scenario: PaxScenario, attacker: int, defender: int, attacker_damage: int = 0, defender_damage: int = 0
) -> Battle:
    """PN7: two Fleets, by their undamaged strengths, before the search."""
    return Battle(_terms(scenario, attacker, defender, CRIPPLED, True), attacker_damage, defender_damage)


def hunt(scenario: PaxScenario, target: str) -> Battle:
    """PN12: both have strength 5, the hunter ambushes, a Mership never fires and any damage is enough."""
    return Battle(_terms(scenario, LESSER_STRENGTH, LESSER_STRENGTH, 1, target != "mership"), 0, 0, True)


def intercept(chance: Chance, battle: Battle) -> Battle:
    """PN7 to PN10: search, and fight to a finish."""
    return chance.repeat(fight_round, battle, _IS_OVER)


def search(chance: Chance, battle: Battle) -> Battle:
    """PN7: look for the target, and see whether it is ambushed."""
    terms, attacker_damage, defender_damage = battle.terms, battle.attacker_damage, battle.defender_damage
    if not chance.draw(search_card(terms.defender - defender_damage, terms.deck)):
        return Battle(terms, attacker_damage, defender_damage, False, "no-contact")
    ambush = battle.ambush or chance.draw(approach_card(terms.attacker - attacker_damage, terms.deck))
    return Battle(terms, attacker_damage, defender_damage, ambush, "", True)


def fight_round(chance: Chance, battle: Battle) -> Battle:
    """PN8: once the target is found, both fire at once, at current strength."""
    if not battle.found:
        return search(chance, battle)
    terms, attacker_damage, defender_damage = battle.terms, battle.attacker_damage, battle.defender_damage
    attacker, defender = terms.attacker - attacker_damage, terms.defender - defender_damage
    room = terms.limit - defender_damage
    dealt = chance.part(fire, attacker, attacker > defender, battle.ambush, True, terms.deck, room)
    taken = 0
    if terms.defender_fires:
        room = terms.limit - attacker_damage
        taken = chance.part(fire, defender, defender > attacker, False, False, terms.deck, room)
    attacker_damage, defender_damage = attacker_damage + taken, defender_damage + dealt
    outcome = verdict(terms, attacker_damage, defender_damage, dealt > 0, taken > 0)
    ambush = battle.ambush and terms.lasting_ambush and not outcome
    return Battle(terms, attacker_damage, defender_damage, ambush, outcome, True)


def fire(
    chance: Chance, strength: int, stronger: bool, ambush: bool, attacking: bool, deck: Die, room: int
) -> int:
    """PN8: one card, and another each for being the stronger and for an ambush.

    PN9: damage is kept at the limit at most, so the target takes no more than it has room for.
    """
    return min(room, chance.part(salvo, strength, 1 + stronger + ambush, attacking, deck))


def salvo(chance: Chance, strength: int, cards: int, attacking: bool, deck: Die) -> int:
    """PN8: the damage done by some cards."""
    card = fire_card(strength, attacking, deck)
    return sum([chance.draw(card) for _ in range(cards)])


def verdict(
    terms: Terms, attacker_damage: int, defender_damage: int, attacker_hit: bool, defender_hit: bool
) -> str:
    """PN10: the outcome after a round, or nothing if there is to be another."""
    if attacker_damage == terms.limit:
        return "both-retreat" if defender_damage == terms.limit else "defender-wins"
    if defender_damage == terms.limit:
        return "attacker-wins"
    if attacker_hit != defender_hit:
        return "attacker-wins" if attacker_hit else "defender-wins"
    return "" if attacker_hit or terms.fight_on else "break-off"
