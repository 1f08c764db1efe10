"""Exact odds of the 400 Pax Victoria battles, with losses, from a cold cache, beside icepool.

Strengths are 6 to 9 and damage 0 to 4 on each side, with `all-miss=fight-on`. All must agree exactly.
"""

import time
from fractions import Fraction
from functools import cache, partial
from itertools import product
from statistics import median

import flagplot
from benchmarks._timing import in_turn, peer, ratio

icepool = peer("icepool")

BATTLES = list(product(range(6, 10), range(6, 10), range(5), range(5)))
OUTCOMES = ("no-contact", "attacker-wins", "defender-wins", "both-retreat")


def ours(attacker, defender, attacker_damage, defender_damage):
    odds = flagplot.odds(
        "pax-battle",
        attacker=attacker,
        defender=defender,
        attacker_damage=attacker_damage,
        defender_damage=defender_damage,
        all_miss="fight-on",
    )
    return odds.outcomes, odds.losses["attacker"], odds.losses["defender"]


@cache
def salvo(strength, cards):
    return cards @ icepool.Die({0: 100 - 10 * strength, 1: 9 * strength, 2: strength}).simplify()


def by_map(after, dealt, taken):
    """icepool's own way to put two dice through a function."""
    return icepool.map(after, dealt, taken, star=False).simplify()


def by_loops(after, dealt, taken):
    """Our own loops and weights, with icepool left only to merge the results."""
    pairs = list(product(dealt.items(), taken.items()))
    return icepool.Die([after(a, b) for (a, _), (b, _) in pairs], times=[p * q for (_, p), (_, q) in pairs])


@cache
def rounds(combine, attacker, defender, x, y, ambush):
    """An ending is one number, 36 × outcome + 6 × damage + damage, which icepool sorts fastest."""

    def after(dealt, taken):
        if not dealt and not taken:
            return rounds(combine, attacker, defender, x, y, False) if ambush else icepool.Reroll
        now_x, now_y = min(5, x + taken), min(5, y + dealt)
        if now_x == 5:
            return (108 if now_y == 5 else 72) + 6 * now_x + now_y
        if now_y == 5 or not taken:
            return 36 + 6 * now_x + now_y
        if not dealt:
            return 72 + 6 * now_x + now_y
        return rounds(combine, attacker, defender, now_x, now_y, False)

    ours, theirs = attacker - x, defender - y
    return combine(after, salvo(ours, 1 + (ours > theirs) + ambush), salvo(theirs, 1 + (theirs > ours)))


def theirs(combine, attacker, defender, x, y):
    found, seen = defender - y, attacker - x
    fights = [rounds(combine, attacker, defender, x, y, ambush) for ambush in (False, True)]
    die = icepool.Die([6 * x + y, *fights], times=[10 * (10 - found), found * seen, found * (10 - seen)])
    outcomes, lost, inflicted = {}, {}, {}
    for end, weight in die.items():
        name, own, other = OUTCOMES[end // 36], end // 6 % 6 - x, end % 6 - y
        outcomes[name] = outcomes.get(name, 0) + weight
        lost[own] = lost.get(own, 0) + weight
        inflicted[other] = inflicted.get(other, 0) + weight
    total = die.denominator()
    return [
        {key: Fraction(weight, total) for key, weight in each.items()} for each in (outcomes, lost, inflicted)
    ]


def main():
    start = time.process_time()
    flagplot.odds("pax-raid", all_miss="fight-on")
    loading = time.process_time() - start
    from flagplot.kernel import exact

    ways = {
        "Flagplot": ours,
        "icepool, a cached recursion with map and Reroll": partial(theirs, by_map),
        "icepool, with our own loops in place of map": partial(theirs, by_loops),
    }
    for battle in BATTLES:
        first, *others = (
            [{k: p for k, p in part.items() if p} for part in way(*battle)] for way in ways.values()
        )
        assert all(other == first for other in others), f"they disagree about {battle}"

    def every_battle(way):
        for battle in BATTLES:
            way(*battle)
        # The next round starts cold, and each pays for freeing its own memory.
        for clear in (exact.clear_cache, salvo.cache_clear, rounds.cache_clear):
            clear()

    every_battle(ours)
    costs = in_turn({name: partial(every_battle, way) for name, way in ways.items()}, 15)
    print(f"{'400 battles':50}{'ms':>6}  Flagplot's speed")
    for name, times in costs.items():
        print(f"{name:50}{1000 * median(times):6.0f}  {ratio(times, costs['Flagplot']):.2f}x")
    print(f"Not counted: imports, and loading the scenario ({1000 * loading:.0f} ms, once, for Flagplot).")


if __name__ == "__main__":
    main()
