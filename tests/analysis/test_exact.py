"""The enumerator against brute force, on rules that Hypothesis makes up."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from flagplot.kernel import Chance, Die, Draw, Result, dice
from flagplot.kernel.exact import TooManyBranches, clear_cache, spread_of
from flagplot.kernel.odds import odds_of

DRAWS = [
    Draw("Coin", dice(1, 2), lambda face: face - 1),
    Draw("Loaded", Die("loaded", (0, 1, 2, 3), (1, 0, 3, 2)), lambda face: face % 3),
    Draw("Sure", dice(1, 3), lambda face: 0),
]
# A rule is a result, or a draw with the rule that follows each outcome, which may be a part.
RULES = st.recursive(
    st.integers(0, 3),
    lambda rules: st.tuples(st.integers(0, 2), st.booleans(), st.tuples(rules, rules, rules)),
    max_leaves=12,
)


def follow(chance, rule):
    if isinstance(rule, int):
        return rule
    draw, as_part, rules = rule
    outcome = chance.draw(DRAWS[draw])
    return outcome + (chance.part(follow, rules[outcome]) if as_part else follow(chance, rules[outcome]))


def by_faces(rule):
    if isinstance(rule, int):
        return {rule: Fraction(1)}
    draw, chances = DRAWS[rule[0]], Counter()
    for face, share in zip(draw.die.faces, draw.die.shares, strict=True):
        for later, chance in by_faces(rule[2][draw.by_face[face]]).items():
            chances[draw.by_face[face] + later] += chance * Fraction(share, draw.total)
    return +chances


def chances_of(rule, budget=None):
    results, total = spread_of(rule, budget)
    return {result: Fraction(weight, total) for result, weight in results}


@settings(max_examples=150, deadline=None)
@given(RULES, RULES)
def test_every_rule_gets_the_chances_of_its_faces(first, second):
    expected = Counter()
    for (a, p), (b, q) in product(by_faces(first).items(), by_faces(second).items()):
        expected[a * 10 + b] += p * q
    assert chances_of(lambda chance: chance.part(follow, first) * 10 + follow(chance, second)) == expected


def stride(chance: Chance, place: int) -> int:
    return place + chance.draw(DRAWS[1])


def past_two(place):
    return place > 2


def test_rounds_that_may_stand_still_end_as_the_chain_does():
    # Half the rounds go two and the rest stand still, so from 0 the walk must end at 4.
    assert chances_of(lambda chance: chance.repeat(stride, 0, past_two)) == {4: 1}
    assert chances_of(lambda chance: chance.repeat(stride, chance.draw(DRAWS[0]), past_two)) == {
        3: Fraction(1, 2),
        4: Fraction(1, 2),
    }


def test_chance_that_starts_in_a_final_state_is_kept():
    assert chances_of(lambda chance: chance.repeat(stride, 7 * chance.draw(DRAWS[0]), past_two)) == {
        4: Fraction(1, 2),
        7: Fraction(1, 2),
    }


@pytest.mark.parametrize(("step", "fault"), [(0, "never gets past"), (1, "comes back")])
def test_rounds_that_cannot_end_are_a_fault(step, fault):
    with pytest.raises(ValueError, match=fault):
        spread_of(lambda chance: chance.repeat(lambda _, place: (place + step) % 2, 0, past_two))


def three_coins(chance):
    return sum(chance.draw(DRAWS[0]) for _ in range(3))


def test_a_budget_counts_runs_from_a_cold_start():
    clear_cache()
    assert chances_of(three_coins, 8)[0] == Fraction(1, 8)
    assert chances_of(lambda chance: chance.part(three_coins))[3] == Fraction(1, 8)
    for rule in (three_coins, lambda chance: chance.part(three_coins)):
        with pytest.raises(TooManyBranches):
            spread_of(rule, 7)


def test_losses_are_tallied_by_party_in_order():
    def fight(chance):
        heads = three_coins(chance)
        return Result("won" if heads > 1 else "lost", (("we", 3 - heads), ("they", heads // 2)))

    odds = odds_of(fight, ["won", "drawn", "lost"])
    assert list(odds.outcomes.items()) == [("won", Fraction(1, 2)), ("drawn", 0), ("lost", Fraction(1, 2))]
    assert list(odds.losses) == ["we", "they"]
    assert list(odds.losses["we"].items()) == [(n, Fraction(ways, 8)) for n, ways in enumerate((1, 3, 3, 1))]
