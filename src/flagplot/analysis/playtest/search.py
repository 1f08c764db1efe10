"""The search for the opening that does best with what a side does afterwards.

Each generation plays every candidate once more. The better ones stay, and are changed a little to make the
next. A linear model of all the results so far picks which changes are worth a game.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from statistics import fmean

from flagplot.analysis.plans import Plan
from flagplot.analysis.playtest.openings import Opening, Openings
from flagplot.analysis.playtest.trials import Entrant, Trials

_GENERATIONS = 8
_DRAFTS_A_CHILD = 5
# As if each feature had been seen this often to do nothing, and each candidate to do what the model says.
_RIDGE, _PRIOR = 3, 2

Features = dict[tuple[str, ...], float]


@dataclass
class Candidate:
    opening: Opening
    sequel: Plan
    entrant: Entrant
    features: Features
    merits: list[float] = field(default_factory=list)


class Search:
    """A search among some sides' openings. `sequels` are the plans that may follow an opening."""

    def __init__(self, trials: Trials, sides: Sequence[str], sequels: Sequence[Plan], rng: Random) -> None:
        self.trials, self.sides, self.sequels, self.rng = trials, sides, sequels, rng
        self.openings = Openings(trials)
        self.candidates: dict[Entrant, Candidate] = {}
        self.mean = 0.0
        self.weights: Features = defaultdict(float)
        self.rounds = 0

    def run(self, budget: int, starts: Sequence[Opening] = ()) -> list[Candidate]:
        """The best candidate after about `budget` games and, of two sides, the other side's best too."""
        rng, size = self.rng, max(4, budget // (_GENERATIONS + 4))
        usual = [self.openings.usual(side) for side in self.sides[:2]]
        first = [self._candidate(each, sequel) for each in starts or usual for sequel in self.sequels]
        self._play([*first, *(self._newcomer() for _ in range((1 if starts else 2) * size))])
        for _ in range(_GENERATIONS):
            parents = self._best(max(2, size // 3))
            self._play([*parents, *(self._child(parents) for _ in range(size - len(parents)))])
        left = self._best(max(2, size // 2))
        others = rng.sample(self.sides, len(self.sides))
        left += [
            self._candidate(self.openings.moved(left[0].opening, s, rng), left[0].sequel) for s in others
        ]
        while left[2:]:
            for _ in range(max(1, size // len(left))):
                self._play(left)
            left = self._best((len(left) + 1) // 2, left)
        best = left[0]
        rivals = [each for each in self.candidates.values() if each.opening.side != best.opening.side]
        return [best, *self._best(1, rivals)] if len(self.sides) == 2 else [best]

    def _candidate(self, opening: Opening, sequel: Plan) -> Candidate:
        entrant = Entrant((opening.side,), replace(sequel, openings=self.openings.clauses(opening)))
        features = opening.features() | {("then", sequel.text): 1}
        return self.candidates.get(entrant) or Candidate(opening, sequel, entrant, features)

    def _newcomer(self) -> Candidate:
        opening = self.openings.fill(self.rng.choice(self.sides), {}, self.rng)
        return self._candidate(opening, self.rng.choice(self.sequels))

    def _child(self, parents: Sequence[Candidate]) -> Candidate:
        drafts = [self._changed(parents) for _ in range(_DRAFTS_A_CHILD)]
        return max(drafts, key=lambda each: (not each.merits, self._predicted(each)))

    def _changed(self, parents: Sequence[Candidate]) -> Candidate:
        rng = self.rng
        parent, other = rng.choice(parents), rng.choice(parents)
        opening = self.openings.changed(parent.opening, other.opening, rng)
        if rng.random() < 0.4:
            opening = self.openings.changed(opening, self._newcomer().opening, rng)
        if rng.random() < 0.2:
            opening = self.openings.moved(opening, rng.choice(self.sides), rng)
        return self._candidate(opening, rng.choice(self.sequels) if rng.random() < 0.3 else parent.sequel)

    def _play(self, candidates: Sequence[Candidate]) -> None:
        """Play one more game for each candidate. The seeds rotate, so that no one seed's luck counts much."""
        trials, numbers = self.trials, list(self.trials.base)
        playing = [
            self.candidates.setdefault(e, each) for e, each in {c.entrant: c for c in candidates}.items()
        ]
        wanted = []
        for each in playing:
            self.rounds += 1
            number = numbers[self.rounds % len(numbers)]
            wanted.append((each.entrant.setup(number), number))
        for each, game in zip(playing, trials.play(wanted), strict=True):
            each.merits.append(trials.merit(game, each.opening.side))
        self._fit()

    def _fit(self) -> None:
        """Ridge regression of merit on features, by coordinate descent."""
        known = list(self.candidates.values())
        self.mean = fmean(merit for each in known for merit in each.merits)
        errors = [fmean(each.merits) - self._predicted(each) for each in known]
        having = defaultdict(list)
        for index, each in enumerate(known):
            for feature, amount in each.features.items():
                having[feature].append((index, amount, len(each.merits)))
        for _ in range(10):
            for feature, uses in having.items():
                pull = sum(games * amount * errors[index] for index, amount, games in uses)
                weight = sum(games * amount * amount for _, amount, games in uses)
                step = (pull - _RIDGE * self.weights[feature]) / (weight + _RIDGE)
                self.weights[feature] += step
                for index, amount, _ in uses:
                    errors[index] -= step * amount

    def _predicted(self, candidate: Candidate) -> float:
        return self.mean + sum(self.weights[key] * amount for key, amount in candidate.features.items())

    def _best(self, count: int, among: Sequence[Candidate] = ()) -> list[Candidate]:
        def expected(each: Candidate) -> float:
            return (sum(each.merits) + _PRIOR * self._predicted(each)) / (len(each.merits) + _PRIOR)

        entrants = dict.fromkeys(each.entrant for each in among) or self.candidates
        return sorted((self.candidates[each] for each in entrants), key=expected, reverse=True)[:count]
