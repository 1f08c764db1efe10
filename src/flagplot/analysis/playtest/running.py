"""A whole playtest: unrestricted games first, and then the search for each kind of finding."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing

from flagplot.analysis.dispatch import ctrl_c_sets
from flagplot.analysis.engines import EngineFailure
from flagplot.analysis.games import Match
from flagplot.analysis.odds import Source
from flagplot.analysis.plans import split_plan
from flagplot.analysis.players import BotChoice, side_named
from flagplot.analysis.playtest.dominant import dominant
from flagplot.analysis.playtest.exploit import exploits
from flagplot.analysis.playtest.findings import KINDS, Example, Finding, Kind, Playtest
from flagplot.analysis.playtest.lopsided import lopsided
from flagplot.analysis.playtest.no_effect import no_effect
from flagplot.analysis.playtest.passive import passive_wins
from flagplot.analysis.playtest.trials import Trials
from flagplot.analysis.playtest.unused import unused
from flagplot.analysis.simulation import Runner, Simulation
from flagplot.files.text import match
from flagplot.kernel import FlagplotError, nearest
from flagplot.kernel.words import quoted

USUAL_GAMES = 60
# In the order that they are run, each with its title and roughly its games for each one asked for.
_STAGES: dict[Kind, tuple[Callable[[Trials], Iterator[Finding]], str, int]] = {
    "lopsided": (lopsided, "Uneven sides", 0),
    "unused": (unused, "Unused rules", 0),
    "passive-wins": (passive_wins, "Passive plans", 11),
    "no-effect": (no_effect, "Idle values and orders", 15),
    "dominant": (dominant, "Dominant choices", 16),
    "exploit": (exploits, "The expert’s games", 20),
}


def playtest(
    scenario: Source,
    games: int = USUAL_GAMES,
    *,
    only: str | Iterable[str] = (),
    side: str | None = None,
    expert: bool = False,
    seed: str | int | None = None,
    settings: Mapping[str, object] = {},
    bots: Mapping[str, BotChoice] = {},
    workers: int | None = None,
    scheduler: str | None = None,
) -> Playtest:
    """Look for broken strategies, idle values and unused rules. Each finding rests on `games` games.

    `only` names the kinds of finding to look for, and `side` the one side whose plans are tried.
    `expert` adds the kind "exploit", which is slow and so not looked for unless asked.
    """
    simulation = Simulation(scenario, games, seed, settings, bots)
    return Playtester(simulation, only, side, expert).run(Runner(workers, scheduler))


class Playtester:
    """A playtest that has been checked and not yet played. `budget` is about how many games it will play."""

    def __init__(
        self,
        simulation: Simulation,
        only: str | Iterable[str] = (),
        side: str | None = None,
        expert: bool = False,
    ) -> None:
        self.simulation, system = simulation, simulation.match.system
        if any(player.plan for player in simulation.match.players.values()):
            raise FlagplotError("A playtest makes its own plans. To measure one of yours, use simulate.")
        texts = [only] if isinstance(only, str) else only
        wanted = {_kind_named(name) for text in texts for name in text.replace(",", " ").split()}
        wanted = (wanted or set(KINDS) - {"exploit"}) | ({"exploit"} if expert else set())
        self.kinds = [kind for kind in _STAGES if kind in wanted]
        if "exploit" in self.kinds and not system.expert():
            raise FlagplotError(f"{system.title} has no expert bot to look for exploits.")
        self.sides = list(system.sides()) if side is None else [side_named(system, side)]
        self.stage = "Unrestricted play"
        self.budget = simulation.games * (1 + sum(_STAGES[kind][2] for kind in self.kinds))
        self._stage_start, self._stage_budget, self._spent = 0, simulation.games, 0

    def done(self, played: int) -> float:
        """Roughly what share of the work is behind it, after so many games."""
        return (self._spent + min(played - self._stage_start, 0.95 * self._stage_budget)) / self.budget

    def match_of(self, game: Example) -> Match:
        """A finding's game, ready to be played again."""
        match = self.simulation.match_changed(
            dict(game.settings.items() - self.simulation.match.settings.items())
        )
        plans = {side: found[1] for side, text in game.bots.items() if (found := split_plan(text))}
        experts = {side: text for side, text in game.bots.items() if text == "expert"}
        return match.held_to(plans).played_by(experts)

    def run(self, runner: Runner) -> Playtest:
        simulation = self.simulation
        findings: list[Finding] = []
        searched: list[Kind] = []
        stopped = ""
        with ctrl_c_sets(runner.stop), closing(runner.engine(simulation.match.system_name)) as engine:
            trials = Trials(simulation, self.sides, engine, runner)
            try:
                trials.play_base()
                for kind in self.kinds if trials.base else ():
                    search, self.stage, weight = _STAGES[kind]
                    self._spent += self._stage_budget
                    self._stage_start, self._stage_budget = trials.played, weight * simulation.games
                    # One at a time, so that a stop keeps those already found.
                    for finding in search(trials):
                        findings.append(finding)
                    searched.append(kind)
            except EngineFailure as failure:
                if not (trials.played or runner.stop.is_set()):
                    raise
                stopped = str(failure)
        unfinished = stopped if trials.played < simulation.games else ""
        return Playtest(
            findings=sorted(findings, key=lambda each: (not each.major, KINDS.index(each.kind))),
            title=trials.system.scenario.title,
            seed=simulation.seed,
            games=simulation.games,
            played=trials.played,
            stopped=stopped,
            searched=searched,
            plans=trials.measured,
            failures=list(trials.failures.values()),
            base=trials.totals.study(simulation.seed, simulation.games, unfinished),
        )


def _kind_named(name: str) -> Kind:
    found = match(name, KINDS)
    for kind in KINDS:
        if kind == found:
            return kind
    raise FlagplotError(f"There is no kind of finding called {quoted(name)}. {nearest(name, KINDS)}")
