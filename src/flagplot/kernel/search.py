"""The expert's search: a race between plans, and variations of them, in the same imagined worlds."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from math import ceil, inf, sqrt
from random import Random
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any

from flagplot.garbage import collecting_seldom
from flagplot.kernel.bots import Bot, Plan
from flagplot.kernel.chance import Chance, FastChance
from flagplot.kernel.forms.sheet import Line, Sheet
from flagplot.kernel.game import Game, copy_of
from flagplot.kernel.system import Outcome
from flagplot.kernel.table import Audience, Table

if TYPE_CHECKING:
    from flagplot.kernel.expert import Expert

# Variations join the race once this share of the budget is spent.
_VARY_AT, _VARIATIONS = 0.3, 2
# In standard errors: the lead that displaces the first plan, and the gap that needs no more trials.
_CAUTION, _CLEAR = 1.0, 2.5
# A result in fewer worlds than this is never taken as clear.
_FEW = 4


class _Spent(Exception):
    """The budget has run out in the middle of a trial."""


class _PairedTable(Table):
    """Dice with a stream for each purpose and actor, so that two plans meet the same luck in one world."""

    def __init__(self, seed: str) -> None:
        super().__init__(FastChance(seed))
        self._seed = seed
        self._streams: dict[tuple[str, str], Chance] = {}

    def dice(
        self, purpose: str, actor: str = "", *, audience: Audience, side: str = "", roller: str = ""
    ) -> Chance:
        if (purpose, actor) not in self._streams:
            self._streams[purpose, actor] = FastChance(f"{self._seed}|{purpose}|{actor}")
        return self._streams[purpose, actor]


@dataclass
class _Candidate:
    """A written sheet, and the plan that follows it. `gains` is its lead on the first plan in each world."""

    plan: Plan
    sheet: Sheet[Any]
    gains: list[float] = field(default_factory=list)

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(line.text for line in self.sheet.lines)

    def gain(self, errors: float = 0) -> float:
        """Its mean gain, moved by so many standard errors."""
        if len(self.gains) < (2 if errors else 1):
            return inf if errors > 0 else -inf
        error = stdev(self.gains) / sqrt(len(self.gains)) if errors else 0
        return fmean(self.gains) + errors * error


@dataclass
class _World:
    """An imagined state and its luck. `others` keeps the other sides' first orders, which no plan changes."""

    state: Any
    seed: str
    others: dict[str, list[Any]] = field(default_factory=dict)


def _mixed(one: _Candidate, other: _Candidate, rng: Random) -> Iterator[Line]:
    """The lines that two sheets share and, wherever they differ, some of each."""
    for _, start, end, other_start, other_end in SequenceMatcher(
        None, one.texts, other.texts, autojunk=False
    ).get_opcodes():
        head, tail = rng.sample([one.sheet.lines[start:end], other.sheet.lines[other_start:other_end]], 2)
        cut = rng.randint(0, max(len(head), len(tail)))
        yield from (*head[:cut], *tail[cut:])


class Search:
    """One request's thinking. `most` holds it to less than the expert's own budget."""

    def __init__(self, expert: "Expert[Any, Any]", sheet: Sheet[Any], rng: Random, most: float = inf) -> None:
        self.expert, self.system, self.sheet, self.rng = expert, expert.system, sheet, rng
        self.budget, self.work = min(most, expert.budget(sheet.view, sheet.request)), 0
        self._written: set[tuple[str, ...]] = set()

    @collecting_seldom()
    def write(self) -> str:
        """Write the best orders on the sheet, and say why."""
        first, *others = self.expert.plans(self.sheet.view, self.sheet.request, self.rng)
        if not (others and self.budget):
            first.bot.play(self.sheet, self.rng)
            return first.why
        # With one seed for all, plans that agree write the same sheet, and it is tried once.
        seed = self.rng.random()
        usual, *rivals = self._distinct([self._following(plan, seed) for plan in (first, *others)])
        best = self._race(usual, rivals)
        for line in best.sheet.lines:
            self.sheet.offer(line.draft)
        return best.plan.why

    def _blank(self) -> Sheet[Any]:
        return Sheet(self.sheet._form, self.sheet.view, self.sheet.request, self.sheet.scenario)

    def _following(self, plan: Plan, seed: float) -> _Candidate:
        sheet = self._blank()
        plan.bot.play(sheet, Random(seed))
        sheet.add_default()
        return _Candidate(plan, sheet)

    def _distinct(self, candidates: Sequence[_Candidate]) -> list[_Candidate]:
        new = []
        for each in candidates:
            if (texts := each.texts) not in self._written:
                self._written.add(texts)
                new.append(each)
        return new

    def _variations(self, leader: _Candidate, second: _Candidate) -> list[_Candidate]:
        """The leading plan with other luck of its own, and its sheet crossed with the next best."""
        varied = [self._following(leader.plan, self.rng.random())]
        sentences = (
            each for plan in (leader.plan, second.plan) for each in plan.why.removesuffix(".").split(". ")
        )
        why = ". ".join(dict.fromkeys(sentences)) + "."
        for _ in range(2 * _VARIATIONS if self.sheet.request.sheet else 0):
            sheet = self._blank()
            for line in _mixed(leader, second, self.rng):
                sheet.offer(line.draft)
            varied.append(_Candidate(Plan(why, leader.plan.bot), sheet))
        return self._distinct(varied)[:_VARIATIONS]

    def _race(self, usual: _Candidate, rivals: list[_Candidate]) -> _Candidate:
        """Try all in one world after another, dropping the worst as the budget goes."""
        entered, varied = len(rivals), False
        with suppress(_Spent):
            while rivals and not self._decided(rivals):
                view, request = self.sheet.view, self.sheet.request
                world = _World(self.expert.imagine(view, request, self.rng), str(self.rng.random()))
                par = self._trial(usual, world)
                for each in rivals:
                    each.gains.append(self._trial(each, world) - par)
                rivals.sort(key=lambda each: -each.gain())
                spent = self.work / self.budget
                kept = max(2, ceil(entered * (1 - spent) ** 2))
                rivals = [each for rank, each in enumerate(rivals) if self._stays(each, rank < kept)]
                if rivals and spent >= _VARY_AT and not varied:
                    ahead = [each for each in rivals if each.gain() > 0]
                    leader, second = [*ahead, usual, *rivals][:2]
                    rivals, varied = [*rivals, *self._variations(leader, second)], True
        best = max(rivals, key=lambda each: each.gain(-_CAUTION), default=usual)
        return best if best.gain(-_CAUTION) > 0 else usual

    def _stays(self, rival: _Candidate, among_best: bool) -> bool:
        tried = len(rival.gains)
        return tried < 2 or (among_best and (tried < _FEW or rival.gain(_CLEAR) > 0))

    def _decided(self, rivals: Sequence[_Candidate]) -> bool:
        """Whether the one rival left is clearly better than the first plan."""
        return len(rivals) == 1 and len(rivals[0].gains) >= _FEW and rivals[0].gain(-_CLEAR) > 0

    def _trial(self, candidate: _Candidate, world: _World) -> float:
        """Give a candidate's orders in a world, play on, and judge what comes of it."""
        system, seat, standard = self.system, self.sheet.request.seat, self.system.bot()
        game = Game(system, _PairedTable(world.seed), copy_of(world.state))
        sides = {each.id: each.side for each in game.seats}
        rngs: dict[str, Random] = {}
        given, opening = {seat: candidate.sheet.orders, **world.others}, True
        self._spend(1 + len(candidate.sheet.lines))
        while not isinstance(waiting := system.waiting(game.state), Outcome):
            if not opening and self.expert.far_enough(self.sheet.view, game.state):
                break
            for request in (each for each in waiting if each.seat not in given):
                key, friend = request.seat, sides.get(request.seat) == sides[seat]
                if key not in rngs:
                    rngs[key] = Random(f"{world.seed}|{key}")
                # The first batch has a generator of its own, so that keeping its orders shifts no later one.
                rng = Random(f"{world.seed}|{key}|first") if opening else rngs[key]
                bot = candidate.plan.bot if friend else standard
                given[key] = self._orders(bot, game.blank_sheet(request), rng)
                if opening and not friend:
                    world.others[key] = given[key]
            system.resolve(game.state, {each.seat: given[each.seat] for each in waiting}, game.table)
            given, opening = {}, False
        return self.expert.worth(game.state, seat)

    def _orders(self, bot: Bot, sheet: Sheet[Any], rng: Random) -> list[Any]:
        bot.play(sheet, rng)
        sheet.add_default()
        self._spend(1 + len(sheet.lines))
        return sheet.orders

    def _spend(self, work: int) -> None:
        self.work += work
        if self.work > self.budget:
            raise _Spent
