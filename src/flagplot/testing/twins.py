"""Twin worlds: alter only what is hidden from a seat, and nothing that it gets may change."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

import msgspec

from flagplot.campaign import Campaign, SeatAccess
from flagplot.campaign.engine.event_recorder import Change
from flagplot.campaign.engine.referee import Referee
from flagplot.campaign.seats.bots import bot_orders
from flagplot.campaign.storage.records import Ruling
from flagplot.campaign.storage.views import Views
from flagplot.display import Chart
from flagplot.kernel import SPECTATOR, UMPIRE, Bot, Face, Seat, Sheet, System, Table
from flagplot.kernel.bots import RandomBot
from flagplot.kernel.chance import FastChance
from flagplot.kernel.game import Game
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.sources import CommittedDice
from flagplot.kernel.table import Call

Picture = dict[str, str]
SECRET_SCENARIO = "the scenario's secret parts"
_FURTHEST = 60


class Leak(AssertionError):
    """A seat can tell two twins apart."""


def declares(system: AnySystem, method: str) -> bool:
    """Whether a system has its own version of an optional method."""
    return getattr(type(system), method) is not getattr(System, method)


def imagination(system: AnySystem, sheet: Sheet[Any]) -> Picture:
    """All that an expert's search starts from, if there is a search."""
    expert, view, request = system.expert(), sheet.view, sheet.request
    if expert is None or request.seat == UMPIRE or not (budget := expert.budget(view, request)):
        return {}
    state, plans = expert.imagine(view, request, Random(0)), expert.plans(view, request, Random(0))
    judged = expert.far_enough(view, state), expert.worth(state, request.seat)
    return {"expert's imagination": repr([budget, state, judged, [plan.why for plan in plans]])}


def picture(campaign: Campaign, seat: str, since: int = 0) -> Picture:
    """Everything that a seat can get out of a campaign."""
    access = SeatAccess(campaign, seat)
    seen = {
        "view": msgspec.json.encode(access.briefing()).decode(),
        "log": repr(access.log(after=since)),
        "turn": f"{access.turn} {len(access.moments())}",
        "page": repr(access.panels()),
    }
    if campaign.play.request_of(access.id):
        sheet, rng, steps = access.blank_sheet(), Random(0), []
        for _ in range(3):
            trial = access.blank_sheet()
            if trial.offer_random(rng, rash=True):
                steps.append(sheet.step(trial.lines[0].draft))
        # Whatever is shown as barred is tried, for the words of its refusal.
        refusals = [
            access.blank_sheet().step({**step.draft, field.name: choice.value}).problem
            for step in steps
            for field in step.fields
            for choice in [each for each in getattr(field, "choices", ()) if each.barred][:2]
        ]
        seen["forms and odds"] = repr([sheet.step({}), *steps])
        seen["refusals"] = repr([refusals, sheet.add_text("? ?")])
        seen["bot"] = repr(bot_orders(access, campaign.ready().bot()))
        seen |= imagination(campaign.ready(), access.blank_sheet())
    return seen


def _derived(system: AnySystem, state: Any, seat: str) -> Picture:
    """Everything that a system makes for a seat out of a state."""
    game = Game(system, Table(FastChance("")), state)
    view = game.view(seat)
    panels = system.present(view)
    maps = [system.backdrop(each.backdrop) for each in panels if isinstance(each, Chart)]
    seen = {
        "view": repr([view, game.seats, system.date(state)]),
        "page": repr([panels, maps, system.printouts(view), system.overview()]),
    }
    for request in (each for each in game.requests if each.seat == seat):
        for name, bot in (("bot", system.bot()), ("form", RandomBot())):
            sheet = game.blank_sheet(request)
            first = sheet.step({})
            bot.play(sheet, Random(0))
            seen[name] = repr([request, first, [(line.text, line.shown) for line in sheet.lines]])
    return seen


def compare(one: Picture, other: Picture, seat: str, secret: str) -> None:
    for part in one | other:
        left, right = one.get(part, ""), other.get(part, "")
        if left != right:
            at = next((i for i, pair in enumerate(zip(left, right, strict=False)) if pair[0] != pair[1]), 0)
            shown = [f"…{text[max(0, at - 160) : at + 160]}…" for text in (left, right)]
            raise Leak(f"{seat}'s {part} gives away {secret}:\n{shown[0]}\n{shown[1]}")


def plant(campaign: Campaign, state: Any, afresh: bool = False) -> None:
    """Put a state into a campaign without a word to anyone. `afresh` also renews the views of sleepers."""

    def revise(referee: Referee) -> Change:
        if afresh:
            referee.views = Views()
        referee.settle(state, new_batch=afresh)
        return referee.done(Ruling("", {}, "A twin world", ()))

    campaign.act(revise)


def _state(campaign: Campaign) -> Any:
    return msgspec.json.decode(campaign.position.state, type=campaign.ready().State)


def _differs_for_umpire(one: Campaign, other: Campaign) -> bool:
    first, second = ((each.position.views[UMPIRE], SeatAccess(each, UMPIRE).log()) for each in (one, other))
    return first != second


def _order(campaign: Campaign, seat: str, bot: Bot, rng: Random) -> None:
    access = SeatAccess(campaign, seat)
    sheet = access.blank_sheet()
    bot.play(sheet, rng)
    access.submit([line.draft for line in sheet.lines])


class OtherHiddenDice:
    """The same rolls where a seat sees them, and different ones where it does not."""

    def __init__(self, secret: str, seat: Seat) -> None:
        self.seen, self.hidden, self.seat = CommittedDice(secret), CommittedDice(f"twin of {secret}"), seat

    def face(self, call: Call) -> tuple[Face, str]:
        return (self.seen if self.seat.hears(call.audience) else self.hidden).face(call)


class Twins:
    """Twins of one state. `told_apart` counts, by secret, the pairs that did differ for the umpire."""

    def __init__(self, system: AnySystem, state: bytes, told_apart: Counter[str]) -> None:
        self.system, self.told_apart = system, told_apart
        self.base = Campaign.in_memory(system, seed="twins")
        plant(self.base, msgspec.json.decode(state, type=system.State), afresh=True)

    def check(self, rng: Random, seats: int) -> None:
        """Try some players' seats, and the spectator's."""
        players = [seat.id for seat in self.base.play.seats if seat.id != UMPIRE]
        for seat in [*rng.sample(players, min(seats, len(players))), SPECTATOR]:
            plain = picture(self.base, seat)
            self._sealed_order(seat, plain, rng)
            if self.system.public_scenario != self.system.scenario:
                self._secret_scenario(seat)
            for name, disturb in self.system.secrets().items():
                self._secret(seat, plain, name, disturb, rng)
            if declares(self.system, "reveals"):
                self._hidden_play(seat, rng)

    def _compare(self, seat: str, plain: Picture, one: Campaign, other: Campaign, secret: str) -> None:
        if _differs_for_umpire(one, other):
            self.told_apart[secret] += 1
        compare(plain, picture(other, seat), seat, secret)

    def _sealed_order(self, seat: str, plain: Picture, rng: Random) -> None:
        requests = self.base.play.requests
        others = [request.seat for request in requests if request.seat != seat]
        if others and len(requests) > 1:
            with self.base.fork() as twin:
                _order(twin, rng.choice(others), RandomBot(), rng)
                # The order may have completed a party, and so been resolved.
                resolved = twin.position.state != self.base.position.state
                if not (resolved and self.system.reveals(_state(self.base), _state(twin), seat)):
                    self._compare(seat, plain, self.base, twin, "a sealed order")

    def _secret_scenario(self, seat: str) -> None:
        """The same state under a scenario with no secret parts."""
        rules = self.system, type(self.system)(self.system.public_scenario)
        one, other = (_derived(each, _state(self.base), seat) for each in rules)
        compare(one, other, seat, SECRET_SCENARIO)
        self.told_apart[SECRET_SCENARIO] += 1

    def _secret(
        self, seat: str, plain: Picture, name: str, disturb: Callable[[Any, str, Random], None], rng: Random
    ) -> None:
        state = _state(self.base)
        disturb(state, seat, rng)
        if msgspec.json.encode(state) != self.base.position.state:
            with self.base.fork() as twin:
                plant(twin, state)
                self._compare(seat, plain, self.base, twin, name)

    def _hidden_play(self, seat: str, rng: Random) -> None:
        """Others give different orders and make different hidden rolls, up to the seat's next decision."""
        dice = OtherHiddenDice(self.base.secrets()[-1], SeatAccess(self.base, seat).seat)
        with self.base.fork() as one, self.base.fork(dice) as other:
            worlds = ((one, self.system.bot()), (other, rng.choice([RandomBot(), self.system.bot()])))
            if all(self._play_unseen(world, seat, bot, Random(rng.random())) for world, bot in worlds):
                self._compare(seat, picture(one, seat), one, other, "hidden play")

    def _play_unseen(self, world: Campaign, seat: str, bot: Bot, rng: Random) -> bool:
        for _ in range(_FURTHEST):
            before = _state(world)
            for request in world.play.requests:
                if request.seat == seat:
                    _order(world, seat, self.system.bot(), Random(0))
                else:
                    _order(world, request.seat, bot, rng)
            if world.play.outcome or self.system.reveals(before, _state(world), seat):
                return False
            if seat == SPECTATOR or world.play.request_of(seat):
                return True
        return False
