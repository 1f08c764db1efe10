"""What happens in a game: the orders given, the choices offered and made, and the rules that fire."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any

import msgspec

from flagplot.analysis.games import Match, game_seed
from flagplot.analysis.plans import Choice, has_verb, kind_of, order_of, values_chosen
from flagplot.kernel import Audience, FlagplotError, Refusal, Sheet, Table, nearest
from flagplot.kernel.chance import FastChance
from flagplot.kernel.forms.questions import AmountsQuestion, NumberQuestion, PickQuestion
from flagplot.kernel.forms.sheet import Line
from flagplot.kernel.game import Game, Played, copy_of, play_game, play_out
from flagplot.kernel.registry import AnySystem
from flagplot.kernel.words import quoted

# A field with more options than this names places or units, and is no standing choice.
MOST_OPTIONS = 16
_GAMES_TO_CHECK = 20


@dataclass
class Survey:
    """One game's record, or the sum of several. All but `rules` and `words` are keyed by side.

    `first` and `later` count the kinds of request on the first date and after it, and `optional` those that
    can be passed over. `given` counts orders but for `defaults`, and `verbs` the times that each was offered.
    `asked` counts questions, by a Choice with no value, and `picks` those that take exactly one option.
    """

    rules: Counter[str] = field(default_factory=Counter)
    first: Counter[tuple[str, str]] = field(default_factory=Counter)
    later: Counter[tuple[str, str]] = field(default_factory=Counter)
    optional: Counter[tuple[str, str]] = field(default_factory=Counter)
    verbs: Counter[tuple[str, str]] = field(default_factory=Counter)
    given: Counter[tuple[str, str]] = field(default_factory=Counter)
    defaults: Counter[tuple[str, str]] = field(default_factory=Counter)
    asked: Counter[tuple[str, Choice]] = field(default_factory=Counter)
    offered: Counter[tuple[str, Choice]] = field(default_factory=Counter)
    chosen: Counter[tuple[str, Choice]] = field(default_factory=Counter)
    picks: Counter[tuple[str, Choice]] = field(default_factory=Counter)
    words: dict[Choice, str] = field(default_factory=dict)

    def add(self, other: "Survey") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))

    def names(self) -> list[Choice]:
        """Every request, order and choice that a plan could name."""
        orders = [Choice(name) for _, name in self.first + self.later + self.verbs + self.given]
        return list(dict.fromkeys([*orders, *self.words]))

    def openings(self, side: str) -> list[str]:
        """The kinds of request that a side has on the first date, and never again."""
        return [kind for whose, kind in self.first if whose == side and (side, kind) not in self.later]

    def orders(self, sides: Sequence[str]) -> list[str]:
        """The orders that some sides give after the opening, commonest first."""
        given = (key for key, _ in self.given.most_common() if key[0] in sides)
        return list(dict.fromkeys(order for side, order in given if order not in self.openings(side)))

    def choices(self, sides: Sequence[str]) -> list[Choice]:
        """The answers that are open to some sides most times they are asked, commonest question first."""
        offered: Counter[Choice] = Counter()
        for (side, choice), times in self.offered.items():
            if side in sides:
                offered[choice] += times
        options = Counter(choice._replace(value="") for choice in offered)
        asked = {question: sum(self.asked[side, question] for side in sides) for question in options}
        standing = [
            choice
            for choice, times in offered.items()
            for question in [choice._replace(value="")]
            if 1 < options[question] <= MOST_OPTIONS and times >= 0.6 * asked[question]
        ]
        return sorted(standing, key=lambda choice: -asked[choice._replace(value="")])


class Observed(Played, frozen=True, kw_only=True):
    """A finished game, with a digest of its last state. Only `surveyed` fills in the survey."""

    position: bytes
    survey: Survey | None


def observed(match: Match, seed: str, most_batches: int) -> Observed:
    game = Game(match.system, Table(FastChance(seed)))
    return _observed(play_game(game, seed, match.bots(), None, most_batches), game, None)


def surveyed(match: Match, seed: str) -> Observed:
    survey = Survey()
    game = Game(match.system, _CitingTable(seed, survey.rules))
    return _observed(play_game(game, seed, match.bots(), _Surveyor(survey, game).watch), game, survey)


def _observed(played: Played, game: Game[Any, Any], survey: Survey | None) -> Observed:
    position = hashlib.sha256(msgspec.json.encode(game.state)).digest()
    return Observed(**msgspec.structs.asdict(played), position=position, survey=survey)


def check_plans(match: Match, seed: str) -> None:
    """Refuse a plan that names what its side is never offered, since it would quietly restrict nothing."""
    plans = {side: player.plan for side, player in match.players.items() if player.plan}
    free = replace(match, players={side: replace(each, plan=None) for side, each in match.players.items()})
    survey, unknown = Survey(), [choice for plan in plans.values() for choice in plan.choices]
    for number in range(1, _GAMES_TO_CHECK + 1):
        if unknown := [choice for choice in unknown if choice not in survey.names()]:
            # A game that crashes is for the study to report.
            with suppress(Exception):
                survey.add(surveyed(free, game_seed(seed, number)).survey or Survey())
    for choice in unknown:
        if survey.first and choice not in survey.names():
            alike = [str(each) for each in survey.names() if bool(each.field) == bool(choice.field)]
            hint = nearest(str(choice), alike)
            raise FlagplotError(f"The plan names {quoted(str(choice))}, which no side is offered. {hint}")
    for side, plan in plans.items():
        sheets = opening_sheets(match.system, game_seed(seed, 1))[side]
        for kind, order in plan.openings:
            if order and kind in sheets and (bad := sheets[kind].add_text(order)):
                raise FlagplotError(f"The plan's opening is refused. {bad[0].problem}")


def opening_sheets(system: AnySystem, seed: str) -> dict[str, dict[str, Sheet[Any]]]:
    """A blank sheet for each kind of request that each side has on a game's first date."""
    found: dict[str, dict[str, Sheet[Any]]] = {side: {} for side in system.sides()}
    dates = set()

    def keep(game: Game[Any, Any], sheets: Sequence[Sheet[Any]]) -> None:
        dates.add(system.date(game.state))
        if len(dates) > 1:
            raise StopIteration
        sides = {seat.id: seat.side for seat in game.seats}
        for sheet in sheets:
            if side := sides[sheet.request.seat]:
                # A view may share its parts with the state, which is about to change.
                blank = Sheet(system.form, copy_of(sheet.view), sheet.request, sheet.scenario)
                found[side].setdefault(kind_of(sheet.request), blank)

    with suppress(StopIteration):
        play_out(system, seed, watch=keep)
    return found


class _CitingTable(Table):
    """Counts the rules that reports cite."""

    recording = True

    def __init__(self, seed: str, rules: Counter[str]) -> None:
        super().__init__(FastChance(seed))
        self.rules = rules

    def report(self, audience: Audience, text: str, rule: str = "", *_: Any, **__: Any) -> None:
        self.rules[rule] += 1


class _Surveyor:
    def __init__(self, survey: Survey, game: Game[Any, Any]) -> None:
        self.survey, self.first_date = survey, game.system.date(game.state)
        self.counters: set[Choice] = set()

    def watch(self, game: Game[Any, Any], sheets: Sequence[Sheet[Any]]) -> None:
        survey, sides = self.survey, {seat.id: seat.side for seat in game.seats}
        requests = survey.first if game.system.date(game.state) == self.first_date else survey.later
        for sheet in sheets:
            request = sheet.request
            if side := sides[request.seat]:
                requests[side, kind_of(request)] += 1
                if request.sheet or request.default:
                    survey.optional[side, kind_of(request)] += 1
                default = _default_of(game, sheet)
                for line in sheet.lines:
                    order = order_of(request, line.ask.answered)
                    (survey.defaults if line.draft == default else survey.given)[side, order] += 1
                    self._note_choices(side, order, line)

    def _note_choices(self, side: str, order: str, line: Line) -> None:
        survey, answered = self.survey, line.ask.answered
        if has_verb(answered):
            (verbs, _), *answered = answered
            survey.verbs.update((side, verb) for verb in _open_values(verbs))
        for question, answer in answered:
            asked = Choice(order, question.name)
            if asked in self.counters:
                continue
            survey.asked[side, asked] += 1
            if type(question) is PickQuestion:
                survey.picks[side, asked] += 1
            for value in _open_values(question):
                choice = Choice(order, question.name, value)
                if choice not in survey.words:
                    survey.words[choice] = _words(question, value)
                    if isinstance(question, PickQuestion) and question.option(value).counter:
                        self.counters.add(asked)
                if asked not in self.counters:
                    survey.offered[side, choice] += 1
            survey.chosen.update(
                (side, Choice(order, question.name, value)) for value in values_chosen(question, answer)
            )


def _default_of(game: Game[Any, Any], sheet: Sheet[Any]) -> object:
    """The draft that a seat would be given if it wrote nothing."""
    blank = Sheet(game.system.form, sheet.view, sheet.request, sheet.scenario)
    with suppress(Refusal):
        blank.add_default()
    return blank.lines[0].draft if blank.lines else None


def _open_values(question: object) -> Iterator[str]:
    if isinstance(question, PickQuestion) and len(question.among) <= 2 * MOST_OPTIONS:
        yield from question.among
    elif isinstance(question, AmountsQuestion):
        yield from question.items
    elif isinstance(question, NumberQuestion) and question.least < question.most:
        yield from ("least", "most")


def _words(question: Any, value: str) -> str:
    if isinstance(question, NumberQuestion):
        return f"the {value} allowed for “{question.topic}”"
    if isinstance(question, AmountsQuestion):
        return f"“{question.items[value].label}” for “{question.topic}”"
    return f"“{question.option(value).label}” for “{question.topic}”"
