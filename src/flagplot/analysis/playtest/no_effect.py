"""House values, rulings and orders that change no game's result.

Most values change the first game that they are tried in. Those that have not yet altered even a game's last
position are tried many at once, and a group is halved only if its game differs.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from flagplot.analysis.plans import Choice, Plan
from flagplot.analysis.playtest.findings import Finding
from flagplot.analysis.playtest.trials import Setup, Trials
from flagplot.files import settings_of
from flagplot.files.scenarios.settings import Setting
from flagplot.files.validation.values import text_of
from flagplot.kernel import FlagplotError, counted, listed

# An order is judged only if it was given in this many games.
_FEWEST_GAMES = 5


@dataclass(eq=False)
class _Suspect:
    """A setting that may have no effect. `felt` has the games whose last position it altered."""

    setting: Setting
    values: list[str]
    felt: list[int]
    matters: bool = False

    def value(self, number: int) -> str:
        return self.values[(number - 1) % len(self.values)]


def no_effect(trials: Trials) -> Iterator[Finding]:
    yield from _idle_values(trials)
    yield from _idle_orders(trials)


def _blocks(numbers: Sequence[int]) -> Iterator[Sequence[int]]:
    """Runs of 1, 1, 2, 4 and so on, so that few games are spent on what matters."""
    start = 0
    while start < len(numbers):
        yield numbers[start : max(1, 2 * start)]
        start = max(1, 2 * start)


def _idle_values(trials: Trials) -> Iterator[Finding]:
    settings = [each for each in settings_of(trials.system.scenario) if each.kind in ("house", "ruling")]
    suspects = [_Suspect(each, values, []) for each in settings if (values := _other_values(trials, each))]
    size = 1
    for index, numbers in enumerate(_blocks(list(trials.base))):
        unfelt = [each for each in suspects if not each.felt]
        groups = [[each] for each in suspects if each.felt]
        groups += [unfelt[start : start + size] for start in range(0, len(unfelt), size)]
        _try(trials, [(group, numbers) for group in groups])
        suspects = [each for each in suspects if not each.matters]
        size = 2**index
    for each in suspects:
        setting, number = each.setting, (each.felt or list(trials.base))[0]
        about = ": ".join(filter(None, [setting.rule, setting.description]))
        name = f"“{setting.name}” ({about})" if about else f"“{setting.name}”"
        tried = [_shown(value) for value in dict.fromkeys(map(each.value, trials.base))]
        how = "It comes into play, but never decides anything." if each.felt else "It never came into play."
        text = (
            f"{name} changes nothing. At {listed(tried, 'or')} in place of {_shown(setting.text)}, all "
            f"{counted(len(trials.base), 'game')} had the same winner, scores and length. {how}"
        )
        game = trials.example(Setup(settings=((setting.name, each.value(number)),)), number)
        yield Finding("no-effect", setting.name, text, 4 * len(each.felt) >= len(trials.base), game)


def _shown(value: str) -> str:
    return f"[{value}]" if "," in value else value


def _try(trials: Trials, tests: Sequence[tuple[list[_Suspect], Sequence[int]]]) -> None:
    """Play each group's changes together, and trace any difference to the suspects that made it."""
    while tests:
        setups = {
            (place, number): setup
            for place, (group, numbers) in enumerate(tests)
            for number in numbers
            if (setup := _setup(trials, group, number))
        }
        games = dict(zip(setups, trials.play((each, n) for (_, n), each in setups.items()), strict=True))
        halves = []
        for place, (group, numbers) in enumerate(tests):
            pairs = {n: (games.get((place, n)), trials.base[n]) for n in numbers}
            felt = [n for n, (game, base) in pairs.items() if not game or game.position != base.position]
            changed = [n for n, (game, base) in pairs.items() if not game or game.outcome != base.outcome]
            if not group[1:]:
                group[0].felt += felt
                group[0].matters = bool(changed)
            elif differing := sorted({*felt, *changed}):
                halves += [(group[: len(group) // 2], differing), (group[len(group) // 2 :], differing)]
        tests = halves


def _setup(trials: Trials, group: Sequence[_Suspect], number: int) -> Setup | None:
    """The setup with some changes made, or None if the scenario cannot have them all at once."""
    settings = tuple((each.setting.name, each.value(number)) for each in group)
    return Setup(settings=settings) if _allowed(trials, settings) else None


def _allowed(trials: Trials, settings: tuple[tuple[str, str], ...]) -> bool:
    try:
        trials.match_with(settings)
    except FlagplotError:
        return False
    return True


def _other_values(trials: Trials, setting: Setting) -> list[str]:
    """Every other reading, or the most extreme figure each way that the scenario allows."""
    found = []
    for ladder in _ladders(setting):
        texts = (text for text in dict.fromkeys(map(text_of, ladder)) if text != setting.text)
        if text := next((text for text in texts if _allowed(trials, ((setting.name, text),))), None):
            found.append(text)
    return found


def _ladders(setting: Setting) -> list[list[object]]:
    """For each direction of change, the values to try, boldest first."""
    value = setting.value
    if setting.form == "choice":
        return [[reading] for reading in setting.readings]
    if setting.form == "yes-no":
        return [[not value]]
    if setting.form in ("whole", "number") and value is not None:
        least, most = setting.bounds.get("ge", -float("inf")), setting.bounds.get("le", float("inf"))
        size = abs(value) or 2
        downs = [0, 1, value // 2, value - 1] if value > 0 else [value - 4 * size, value - 1]
        ups = [value + 4 * size, value + size, value + 1] if value >= 0 else [0, value + 1]
        lower = [max(least, each) for each in downs]
        return [[each for each in lower if each < value], [min(most, each) for each in ups]]
    if setting.form == "list" and value and all(type(each) in (int, float) for each in value):
        scales: list[list[float]] = [[0, 0.5], [5, 2]]
        return [[[type(each)(each * times) for each in value] for times in ladder] for ladder in scales]
    return []


def _idle_orders(trials: Trials) -> Iterator[Finding]:
    """Find orders with no effect, by forbidding each in the games in which it was given."""
    for order in trials.survey.orders(trials.sides):
        setup = Setup(trials.sides, Plan(never=Choice(order)))
        numbers = [
            number
            for number, game in trials.base.items()
            if game.survey and any(game.survey.given[side, order] for side in trials.sides)
        ]
        if len(numbers) >= _FEWEST_GAMES and all(_same(trials, setup, block) for block in _blocks(numbers)):
            text = (
                f"“{order}” orders change nothing. Without them, all {counted(len(numbers), 'game')} in "
                "which they were given had the same winner, scores and length."
            )
            major = 2 * len(numbers) >= len(trials.base)
            yield Finding("no-effect", order, text, major, trials.example(setup, numbers[0]))


def _same(trials: Trials, setup: Setup, numbers: Sequence[int]) -> bool:
    games = zip(numbers, trials.play((setup, number) for number in numbers), strict=True)
    return all(game and game.outcome == trials.base[number].outcome for number, game in games)
