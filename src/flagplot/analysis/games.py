"""One simulated game, and what a worker does with a run of them."""

import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from flagplot.analysis.plans import Plan, has_verb, values_chosen
from flagplot.analysis.players import BotChoice, Player, players_for
from flagplot.kernel import Bot, Sheet, registry
from flagplot.kernel.forms.questions import AmountsQuestion, PickQuestion, SeveralQuestion
from flagplot.kernel.forms.sheet import Line
from flagplot.kernel.game import Game, Played, play_out
from flagplot.kernel.registry import AnySystem

_MOST_OPTIONS = 40


class Crash(msgspec.Struct, frozen=True):
    """A game that came to no result. `seed` is its own: the study's seed and its number."""

    game: int
    seed: str
    error: str


Ending = Played | Crash


@dataclass(frozen=True)
class Match:
    """A scenario and its players, picklable and whole, so that no worker reads the designer's files."""

    system_name: str
    scenario: bytes
    settings: dict[str, str]
    players: dict[str, Player]

    @classmethod
    def of(
        cls, system: AnySystem, settings: dict[str, str], bots: Mapping[str, BotChoice], trusted: bool
    ) -> "Match":
        scenario = msgspec.json.encode(system.scenario)
        return cls(system.name, scenario, settings, players_for(system, bots, trusted))

    @property
    def system(self) -> AnySystem:
        return _load_system(self.system_name, self.scenario)

    def held_to(self, plans: Mapping[str, Plan]) -> "Match":
        held = {side: replace(self.players[side], plan=plan) for side, plan in plans.items()}
        return replace(self, players=self.players | held)

    def played_by(self, kinds: Mapping[str, str]) -> "Match":
        return replace(self, players=self.players | {side: Player(kind) for side, kind in kinds.items()})

    def bots(self) -> dict[str, Bot]:
        return {side: player.bot(self.system) for side, player in self.players.items()}


@lru_cache(maxsize=128)
def _load_system(name: str, scenario: bytes) -> AnySystem:
    kind = registry.system_named(name)
    return kind(msgspec.json.decode(scenario, type=kind.Scenario))


def game_seed(seed: str, number: int) -> str:
    """The seed of one of a study's games, which count from 1.

    >>> game_seed("trafalgar", 17)
    'trafalgar/17'
    """
    return f"{seed}/{number}"


def describe_error(error: BaseException) -> str:
    """An error in one line, with the place where it arose."""
    last = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:300]} ({Path(last.filename).name}, line {last.lineno})"


class Opened(Played, frozen=True, kw_only=True):
    """A finished game, with each side's choices on its first date: the side, the question and the answer."""

    openings: list[tuple[str, str, str]]


def play_match(match: Match, seed: str) -> Opened:
    system, dates = match.system, set()
    openings: list[tuple[str, str, str]] = []

    def note_openings(game: Game[Any, Any], sheets: Sequence[Sheet[Any]]) -> None:
        dates.add(system.date(game.state))
        if len(dates) == 1:
            sides = {seat.id: seat.side for seat in game.seats}
            for sheet in sheets:
                if side := sides[sheet.request.seat]:
                    openings.extend((side, *each) for line in sheet.lines for each in _choices(line))

    played = play_out(system, seed, match.bots(), watch=note_openings)
    return Opened(**msgspec.structs.asdict(played), openings=list(dict.fromkeys(openings)))


def _choices(line: Line) -> Iterator[tuple[str, str]]:
    """An order's choices in words, but for a turn's ordinary orders, counters, and lists of places."""
    for question, answer in () if has_verb(line.ask.answered) else line.ask.answered:
        if isinstance(question, AmountsQuestion):
            yield from ((question.topic, question.items[key].label) for key in answer)
        elif isinstance(question, PickQuestion) and 1 < len(question.among) <= _MOST_OPTIONS:
            for option in map(question.option, values_chosen(question, answer)):
                if not (option.counter or (option.place and isinstance(question, SeveralQuestion))):
                    yield question.topic, option.label


class Task(NamedTuple):
    """One game for a worker to play. `seed` is the study's."""

    match: Match
    seed: str
    number: int
    play: Callable[[Match, str], Played] = play_match

    def crash(self, error: str) -> Crash:
        return Crash(self.number, game_seed(self.seed, self.number), error)


def play_games(rows: Sequence[Sequence[Task]]) -> tuple[list[list[Ending]], float]:
    """The ending of each task, and the seconds that it all took."""
    for task in rows[0] if rows else ():
        # A worker that lacks the system or a bot is at fault itself: that is not a game's crash.
        task.match.bots()
    start = time.perf_counter()
    return [[_play(task) for task in row] for row in rows], time.perf_counter() - start


def _play(task: Task) -> Ending:
    try:
        return task.play(task.match, game_seed(task.seed, task.number))
    except (Exception, SystemExit) as error:
        return task.crash(describe_error(error))
