"""Legal opening orders, made up at random from the forms, and small changes to them."""

from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from flagplot.analysis.games import game_seed
from flagplot.analysis.plans import values_chosen
from flagplot.analysis.playtest.trials import Trials
from flagplot.analysis.survey import opening_sheets
from flagplot.kernel import Draft, Sheet
from flagplot.kernel.forms.questions import AmountsQuestion, NumberQuestion, SeveralQuestion
from flagplot.kernel.forms.sheet import Line

_TRIES = 20


class Opening(NamedTuple):
    """A side's order for each of its opening requests that takes a single order."""

    side: str
    lines: dict[str, Line]

    def features(self) -> dict[tuple[str, ...], float]:
        """What it is made of, each from 0 to 1."""
        found: dict[tuple[str, ...], float] = {(self.side,): 1}
        for kind, line in self.lines.items():
            for question, answer in line.ask.answered:
                if isinstance(question, AmountsQuestion):
                    found |= {(kind, question.name, k): n / question.items[k].most for k, n in answer.items()}
                elif isinstance(question, NumberQuestion):
                    span = max(1, question.most - question.least)
                    found[kind, question.name] = (answer - question.least) / span
                else:
                    found |= {(kind, question.name, value): 1 for value in values_chosen(question, answer)}
        return found


class Openings:
    def __init__(self, trials: Trials) -> None:
        self.system = trials.system
        self.kinds = {side: trials.survey.openings(side) for side in trials.sides}
        sheets = opening_sheets(self.system, game_seed(trials.simulation.seed, next(iter(trials.base))))
        self.sheets = {
            side: {
                kind: each for kind, each in sheets[side].items() if kind in kinds and not each.request.sheet
            }
            for side, kinds in self.kinds.items()
        }

    def usual(self, side: str) -> Opening:
        """The opening that is left to the bot."""
        return Opening(side, {})

    def clauses(self, opening: Opening) -> tuple[tuple[str, str], ...]:
        lines = opening.lines
        return tuple((kind, lines[kind].text if kind in lines else "") for kind in self.kinds[opening.side])

    def fill(self, side: str, drafts: dict[str, Draft], rng: Random) -> Opening:
        """A legal opening with as much of the drafts as will fit, and the rest at random."""
        lines = {}
        for kind, blank in self.sheets[side].items():
            sheet = Sheet(self.system.form, blank.view, blank.request, blank.scenario)
            for tried in range(_TRIES):
                draft = drafts.get(kind, {})
                kept = {name: answer for name, answer in draft.items() if rng.randrange(_TRIES) >= 2 * tried}
                if sheet.offer_random(rng, kept):
                    lines[kind] = sheet.lines[0]
                    break
        return Opening(side, lines)

    def moved(self, opening: Opening, side: str, rng: Random) -> Opening:
        """The same opening for another side, or the nearest that is legal."""
        return self.fill(side, _drafts(opening), rng) if opening.lines else self.usual(side)

    def changed(self, opening: Opening, other: Opening, rng: Random) -> Opening:
        """An opening with one answer drawn again, changed a little, or taken from another."""
        drafts = _drafts(opening)
        fields = [(kind, *each) for kind, line in opening.lines.items() for each in line.ask.answered]
        if fields:
            kind, question, answer = rng.choice(fields)
            borrowed = _drafts(other).get(kind, {}).get(question.name)
            answers = [*_neighbours(question, answer, rng), *_neighbours(question, answer, rng), None]
            drafts[kind][question.name] = rng.choice([*answers, borrowed])
            drafts[kind] = {name: each for name, each in drafts[kind].items() if each is not None}
        return self.fill(opening.side, drafts, rng)


def _drafts(opening: Opening) -> dict[str, Draft]:
    return {kind: line.draft for kind, line in opening.lines.items()}


def _neighbours(question: object, answer: Any, rng: Random) -> Iterator[Any]:
    if isinstance(question, SeveralQuestion):
        if answer and (others := [value for value in question.among if value not in answer]):
            yield sorted([*rng.sample(answer, len(answer) - 1), rng.choice(others)])
    elif isinstance(question, NumberQuestion):
        step = max(1, (question.most - question.least) // 8)
        yield min(question.most, max(question.least, answer + rng.randint(-step, step)))
    elif isinstance(question, AmountsQuestion) and question.items:
        # One item is bought to its limit, and the others are kept in a random order while the budget lasts.
        items, left = question.items, question.budget
        favourite = rng.choice(list(items))
        wishes = [(key, answer[key]) for key in rng.sample(list(answer), len(answer))]
        spare = [(key, items[key].most) for key in rng.sample(list(items), len(items))]
        amounts: dict[str, int] = {}
        for key, wish in [(favourite, items[favourite].most), *wishes, *spare]:
            if key not in amounts:
                amounts[key] = min(wish, left // items[key].cost) if items[key].cost > 0 else wish
                left -= amounts[key] * items[key].cost
        yield amounts
