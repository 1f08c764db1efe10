"""Near misses of legal orders: each is refused and changes nothing, or is accepted and can be resolved."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

import msgspec

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.seats.bots import bot_orders
from flagplot.kernel import Draft, Refusal, Request, Sheet, Table
from flagplot.kernel.chance import FastChance
from flagplot.kernel.forms import fields
from flagplot.kernel.game import Game, copy_of
from flagplot.kernel.registry import AnySystem

_MOST_RESOLVED = 6
_MOST_ROWS = 2


class NearMiss(NamedTuple):
    """An order with one thing changed. It is `barred` if the form itself shows that it will not do."""

    order: Draft | str
    barred: bool = False


def _picks(
    field: fields.Pick | fields.Several, nearby: Sequence[str], rng: Random
) -> Iterator[tuple[str, bool]]:
    """Barred and open choices, a misspelt one, and words that other fields take."""
    offered = {choice.value: bool(choice.barred) for choice in field.choices}
    for barred in (True, False):
        if values := [value for value in offered if offered[value] == barred]:
            yield rng.choice(values), barred
    misspelt = f"{rng.choice(list(offered))}0" if offered else "0"
    for value in (misspelt, *rng.sample(nearby, min(2, len(nearby)))):
        yield value, offered.get(value, True)


def _answers(field: fields.AnyField, nearby: Sequence[str], rng: Random) -> Iterator[tuple[Any, bool]]:
    """Other answers to a field, on both sides of its limits, each with whether it is barred."""
    if isinstance(field, fields.Pick):
        yield from _picks(field, nearby, rng)
    elif isinstance(field, fields.Several):
        chosen = list(field.value)
        yield from (([*chosen, value], barred) for value, barred in _picks(field, nearby, rng))
        yield chosen[1:], len(chosen[1:]) < field.least
        yield chosen + chosen[:1], bool(chosen)
    elif isinstance(field, fields.Number):
        yield from (
            (field.least - 1, True),
            (field.least, False),
            (field.most, False),
            (field.most + 1, True),
        )
    elif isinstance(field, fields.Amounts) and field.items:
        key = rng.choice(list(field.items))
        yield from (({**field.value, key: amount}, True) for amount in (-1, field.items[key].most + 1))
        everything = {key: item.most for key, item in field.items.items()}
        yield everything, sum(item.most * item.cost for item in field.items.values()) > field.budget
    elif isinstance(field, fields.Text):
        yield from (("x" * field.most, False), ("x" * (field.most + 1), True))
    elif isinstance(field, fields.Rows):
        for row in rng.sample(field.rows, min(_MOST_ROWS, len(field.rows))):
            for cell in row.fields:
                for answer, barred in _answers(cell, nearby, rng):
                    yield {**field.value, row.key: {**field.value[row.key], cell.name: answer}}, barred


def near_misses(sheet: Sheet[Any], draft: Draft, rng: Random) -> Iterator[NearMiss]:
    """Near misses of an order that is legal as the sheet's next line."""
    step = sheet.step(draft)
    choices = [each for field in step.fields for each in getattr(field, "choices", ())]
    nearby = sorted({word for each in choices for word in (each.value, each.option.place) if word})
    for field in step.fields:
        for answer, barred in _answers(field, nearby, rng):
            yield NearMiss({**draft, field.name: answer}, barred)
        yield NearMiss({name: answer for name, answer in draft.items() if name != field.name})
    yield NearMiss({**draft, "no such field": "nonsense"}, True)
    words = step.text.split()
    if len(words) > 1:
        at = rng.randrange(len(words))
        for changed in ([], [words[at]] * 2, [words[at][::-1]]):
            yield NearMiss(" ".join([*words[:at], *changed, *words[at + 1 :]]))


def _accepts(sheet: Sheet[Any], order: Draft | str) -> bool:
    try:
        return not sheet.add_text(order) if isinstance(order, str) else sheet.offer(order)
    except Refusal:
        return False
    except Exception as error:
        raise AssertionError(f"{order} crashes the form, which should accept or refuse it") from error


def _check_resolves(game: Game[Any, Any], seat: str, sheet: Sheet[Any]) -> None:
    """Resolve a copy of the game with one seat's sheet, and the others' defaults."""
    copy = Game(game.system, Table(FastChance("near miss")), copy_of(game.state))
    sheets = [copy.blank_sheet(request) for request in copy.requests]
    for line in sheet.lines:
        next(each for each in sheets if each.request.seat == seat).add(line.draft)
    last = sheet.lines[-1].text
    try:
        copy.resolve(sheets)
    except Exception as error:
        raise AssertionError(f"“{last}” is accepted, and then cannot be resolved") from error
    broken = list(game.system.invariants(copy.state))
    assert not broken, f"“{last}” is accepted, and then breaks an invariant: {broken}"


def check_line(
    game: Game[Any, Any], request: Request, above: Sequence[Draft], draft: Draft, rng: Random
) -> int:
    """Try the near misses of one legal line, and the line twice over. Gives how many were refused."""

    def sheet_with(*drafts: Draft) -> Sheet[Any]:
        sheet = Sheet(game.system.form, view, request, game.system.scenario)
        for each in drafts:
            sheet.add(each)
        return sheet

    view = game.view(request.seat)
    expected = sheet_with(*above, draft).orders[-1]
    sheet, seen = sheet_with(*above), msgspec.json.encode(view)
    accepted, refused = [], 0
    for miss in list(near_misses(sheet, draft, rng)):
        if _accepts(sheet, miss.order):
            assert not miss.barred, f"{miss.order} is accepted, though its form shows that it is not allowed"
            accepted.append(sheet)
            sheet = sheet_with(*above)
        else:
            refused += 1
            assert msgspec.json.encode(view) == seen, f"refusing {miss.order} changed the view"
    assert sheet.offer(draft), f"{draft} is refused once its near misses have been"
    # An order need not define equality, so only one that does is compared.
    if expected == sheet_with(*above, draft).orders[-1]:
        assert sheet.orders[-1] == expected, f"{draft} means something else after a refusal"
    accepted = rng.sample(accepted, min(_MOST_RESOLVED, len(accepted)))
    if request.sheet and _accepts(sheet, draft):
        accepted.append(sheet)
    for each in accepted:
        _check_resolves(game, request.seat, each)
    return refused


def check_games(system: AnySystem, states: Sequence[bytes], lines: int, rng: Random) -> int:
    """Try near misses of some lines in these states, of as many kinds as can be. Gives the refusals."""
    kinds: dict[tuple[str, ...], list[tuple[Game[Any, Any], Request, list[Draft]]]] = {}
    for state in states:
        game = Game(system, Table(FastChance("")), msgspec.json.decode(state, type=system.State))
        request = rng.choice(game.requests)
        sheet = game.blank_sheet(request)
        system.bot().play(sheet, rng)
        for _ in range(3):
            sheet.offer_random(rng, rash=True)
        drafts = [line.draft for line in sheet.lines]
        for index, draft in enumerate(drafts):
            kinds.setdefault((request.kind, *draft), []).append((game, request, drafts[: index + 1]))
    shuffled = [rng.sample(found, len(found)) for found in kinds.values()]
    by_turns = [found[depth] for depth in range(lines) for found in shuffled if depth < len(found)]
    return sum(
        check_line(game, request, drafts[:-1], drafts[-1], rng)
        for game, request, drafts in by_turns[: max(lines, len(kinds))]
    )


def check_campaign(campaign: Campaign, rng: Random) -> None:
    """A sheet whose last line is barred is refused whole, and leaves the campaign as it was."""
    access = SeatAccess(campaign, rng.choice(campaign.play.requests).seat)
    drafts = list(bot_orders(access, campaign.ready().bot()))
    sheet, misses = access.blank_sheet(), [NearMiss({"no such field": "nonsense"}, True)]
    for draft in drafts[:-1]:
        sheet.add(draft)
    if drafts:
        misses = [miss for miss in near_misses(sheet, drafts[-1], rng) if miss.barred]
    if any(request.seat not in (access.id, *campaign.play.sealed) for request in campaign.play.requests):
        # The batch still waits for somebody, so these orders stay sealed, and a refusal must leave them so.
        access.submit(drafts)
    before = campaign.journal.tip().hash, campaign.position.parts(), access.briefing()
    for miss in rng.sample(misses, min(3, len(misses))):
        assert isinstance(miss.order, dict)
        try:
            access.submit([*drafts[:-1], miss.order])
        except Refusal:
            after = campaign.journal.tip().hash, campaign.position.parts(), access.briefing()
            assert after == before, f"refusing {miss.order} changed the campaign"
        else:
            raise AssertionError(f"{miss.order} was sealed, though its form shows that it is not allowed")
