"""The odds that a form shows, checked against what `resolve` then does."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import sqrt
from random import Random
from typing import Any, NamedTuple

import msgspec

from flagplot.kernel import Draft, Odds, Result, Table
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game, copy_of
from flagplot.kernel.registry import AnySystem

_MOST_PREVIEWED = 12


class Quote(NamedTuple):
    """An order that is legal by itself in a state, and the odds shown with it."""

    state: Any
    seat: str
    draft: Draft
    text: str
    odds: Odds


def agrees(chance: float, seen: float, samples: int, estimated_from: int = 0) -> bool:
    """Whether a share seen in some samples is within 4.5 standard errors of its chance.

    >>> agrees(0.5, 0.6, 100), agrees(0.5, 0.8, 100), agrees(0, 0.01, 100)
    (True, False, False)
    """
    if chance in (0, 1) and not estimated_from:
        return seen == chance
    noise = 1 / samples + (1 / estimated_from if estimated_from else 0)
    return abs(chance - seen) <= 4.5 * sqrt(chance * (1 - chance) * noise) + 3 * noise


def check_sums(odds: Odds, what: str) -> None:
    for chances in (odds.outcomes.values(), *map(dict.values, odds.losses.values())):
        assert sum(chances) == 1, f"the odds of {what} do not sum to one"


def quotes(system: AnySystem, states: Sequence[bytes], rng: Random) -> Iterator[Quote]:
    """The orders with odds that the standard and the random bot give in these states."""
    for encoded in states:
        game = Game(system, Table(FastChance("")), msgspec.json.decode(encoded, type=system.State))
        for request in rng.sample(game.requests, min(2, len(game.requests))):
            sheet = game.blank_sheet(request)
            system.bot().play(sheet, rng)
            wild = game.blank_sheet(request)
            RandomBot().play(wild, rng)
            for line in [*sheet.lines, *wild.lines[:_MOST_PREVIEWED]]:
                if not any(isinstance(each, Odds) for each in line.shown):
                    continue
                # The odds may count on the lines above, so they are asked for again.
                alone = game.blank_sheet(request)
                shown = alone.lines[0].shown if alone.offer(line.draft) else []
                if len(odds := [each for each in shown if isinstance(each, Odds)]) == 1:
                    yield Quote(game.state, request.seat, line.draft, line.text, odds[0])


def _results(system: AnySystem, quote: Quote, samples: int) -> list[Result]:
    """Resolve the order by itself again and again. It stops early if no fight can be read from it."""
    chance, results = FastChance("play"), []
    game = Game(system, Table(chance), quote.state)
    sheets = [game.blank_sheet(request) for request in game.requests]
    [own] = [sheet for sheet in sheets if sheet.request.seat == quote.seat]
    own.add(quote.draft)
    for tried in range(samples):
        played = Game(system, Table(chance), copy_of(quote.state))
        played.resolve(sheets)
        if result := system.fight_result(quote.state, played.state, own.orders[0], played.table.tallies):
            results.append(result)
        if tried == 5 and not results:
            break
    return results


def _compare(quote: Quote, part: str, chances: Mapping[Any, Fraction], seen: Sequence[Any]) -> None:
    counts = Counter(seen)
    for value in {**chances, **counts} if seen else ():
        chance, share = float(chances.get(value, 0)), counts[value] / len(seen)
        assert agrees(chance, share, len(seen), quote.odds.samples), (
            f"“{quote.text}” shows {chance:.0%} for {part} {value}, and in play it is {share:.0%}"
        )


def check_quotes(system: AnySystem, found: Sequence[Quote], cases: int, samples: int, rng: Random) -> int:
    """Play some different odds for each kind of order. Gives how many were compared."""
    kinds: dict[tuple[str, ...], dict[str, list[Quote]]] = {}
    for quote in rng.sample(found, len(found)):
        check_sums(quote.odds, f"“{quote.text}”")
        kind = (*quote.odds.outcomes, *quote.odds.losses, quote.text.split()[0])
        kinds.setdefault(kind, {}).setdefault(repr(quote.odds), []).append(quote)
    compared = 0
    for alike in kinds.values():
        # The longest order is always among them, since it has the most to go wrong.
        different = [quote for quote, *_ in alike.values()]
        longest = max(different, key=lambda quote: len(repr(quote.draft)))
        chosen = [longest, *(quote for quote in different if quote is not longest)]
        played = ((quote, results) for quote in chosen if (results := _results(system, quote, samples)))
        for _, (quote, results) in zip(range(cases), played, strict=False):
            compared += 1
            outcomes = [each.outcome for each in results if each.outcome]
            _compare(quote, "the outcome", quote.odds.outcomes, outcomes)
            for party, chances in quote.odds.losses.items():
                losses = [loss for each in results for whose, loss in each.losses if whose == party]
                _compare(quote, f"a loss to the {party} of", chances, losses)
    return compared
