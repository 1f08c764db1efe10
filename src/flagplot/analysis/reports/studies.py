"""A study as a page, and its games as rows for a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil

from flagplot.analysis.games import Crash, Ending, game_seed
from flagplot.analysis.reports import plots
from flagplot.analysis.reports.page import Page, Part
from flagplot.analysis.reports.plot_frame import Plot
from flagplot.analysis.reports.plots import Row
from flagplot.analysis.reports.wording import between, figure, pairs, share
from flagplot.analysis.statistics import Estimate, quantile
from flagplot.analysis.study import DRAW, PACE, Study, score_of, winner, workload
from flagplot.display import Grid, Notice
from flagplot.kernel import counted, listed
from flagplot.kernel.odds import wilson
from flagplot.kernel.words import capital
from flagplot.render.sides import look_of

INTERVAL = "95% interval"
_MOST_ROWS, _MOST_COLUMNS = 16, 10


def side_name(side: str, study: Study) -> str:
    return "Draws" if side == DRAW else study.sides.get(side, side)


def measure_name(measure: str, study: Study) -> str:
    scores = {score_of(side): f"Score ({name})" for side, name in study.sides.items()}
    return scores.get(measure) or capital(measure)


def lead(study: Study, games: str) -> str:
    kinds = set(study.bots.values())
    bots = listed(f"{bot} for {study.sides[side]}" for side, bot in study.bots.items())
    who = f"Every side has the {min(kinds)} bot" if len(kinds) == 1 else f"The bots are {bots}"
    settings = f" Settings: {pairs(study.settings)}." if study.settings else ""
    return f"{games} with the seed “{study.seed}”. {who}.{settings}"


def stop_notice(study: Study) -> Iterator[Notice]:
    if study.stopped:
        done = study.games + study.crashed
        yield Notice(
            f"{study.stopped} These are the {done:,} of {study.requested:,} games that had finished."
        )


def crashes(study: Study, under: str = "") -> Iterator[Notice | Grid]:
    if study.crashed:
        where = f" with {under}" if under else ""
        yield Notice(f"{counted(study.crashed, 'game')} crashed{where}. No crash is counted as a result.")
        rows = [[str(crash.game), crash.seed, crash.error] for crash in study.crashes]
        more = f"These are the first {len(rows)}." if study.crashed > len(rows) else ""
        yield Grid(f"Crashes{where}", ["Game", "Seed", "Error"], rows, more)


def study_page(study: Study) -> Page:
    parts: list[Part] = [*stop_notice(study), *crashes(study)]
    if study.games:
        parts += [*wins(study), *_lengths(study), *_pace(study), *_scores(study)]
        scores = set(map(score_of, study.sides))
        if tallies := [name for name in study.means if name not in PACE and name not in scores]:
            parts.append(_means("Events", tallies, study))
        parts += [*_openings(study), *_series(study)]
        parts.append(Grid("Games worth a look", ["Kind", "Game"], list(study.notable.items())))
    return Page(study.title, lead(study, counted(study.games, "game")), parts)


def wins(study: Study, title: str = "Wins") -> Iterator[Grid | Plot]:
    counts = study.wins | {DRAW: study.draws}
    rows = [
        [side_name(side, study), f"{counts[side]:,}", share(each.value), between(each, share)]
        for side, each in study.shares.items()
    ]
    yield Grid(title, ["Side", "Games", "Share", INTERVAL], rows)
    bars = [
        Row(side_name(side, study), each, look_of(side, study.sides)) for side, each in study.shares.items()
    ]
    yield plots.bars(title, bars, share, plots.per_cent, "with 95% intervals")


def _lengths(study: Study) -> Iterator[Plot]:
    if len(study.lengths) > 1:
        yield plots.histogram("Length of a game", study.lengths, "turns")


def _means(title: str, names: Sequence[str], study: Study, note: str = "") -> Grid:
    rows = [
        [measure_name(name, study), figure(study.means[name].value), between(study.means[name], figure)]
        for name in names
    ]
    return Grid(title, ["Measure", "Mean", INTERVAL], rows, note)


def _pace(study: Study) -> Iterator[Grid]:
    least, most = min(study.lengths), max(study.lengths)
    length = f"Every game lasted {counted(most, 'turn')}."
    if least < most:
        median = quantile(study.lengths, 0.5)
        length = f"Games lasted from {least:,} to {most:,} turns, with a median of {median:,}."
    note = f"{length} A decision is one player asked once, for an order or a sheet of them."
    yield _means("Length and pace", PACE, study, note)


def _scores(study: Study) -> Iterator[Grid | Plot]:
    if not study.scores:
        return
    rows = []
    for side, counts in study.scores.items():
        mean = study.means[score_of(side)]
        marks = [f"{quantile(counts, part):,}" for part in (0, 0.25, 0.5, 0.75, 1)]
        rows.append([study.sides[side], figure(mean.value), between(mean, figure), *marks])
    yield Grid("Scores", ["Side", "Mean", INTERVAL, "Least", "25%", "Median", "75%", "Most"], rows)
    span = [score for counts in study.scores.values() for score in (min(counts), max(counts))]
    for side, counts in study.scores.items():
        yield plots.histogram(
            f"Score: {study.sides[side]}", counts, "score", look_of(side, study.sides), span
        )


def _openings(study: Study) -> Iterator[Grid | Plot]:
    """A table for each question that was answered in several ways. More than two sides are put together."""
    apart = len(study.sides) <= 2
    questions: dict[str, dict[tuple[str, str], tuple[int, int]]] = defaultdict(dict)
    for each in study.openings:
        key = each.side if apart else "", each.choice
        games, won = questions[each.question].get(key, (0, 0))
        questions[each.question][key] = games + each.games, won + each.wins
    plotted = False
    for question, counts in questions.items():
        keys = [key for key, (games, _) in counts.items() if games < study.games or not apart]
        keys.sort(key=lambda key: (["", *study.sides].index(key[0]), -counts[key][1] / counts[key][0], key))
        rows, bars = [], []
        for side, choice in keys:
            games, won = counts[side, choice]
            rate = Estimate(won / games, *wilson(won / games, games))
            rows.append(
                [choice, study.sides.get(side, "Any"), f"{games:,}", share(rate.value), between(rate, share)]
            )
            bars.append(Row(choice, rate, look_of(side, study.sides) if side else None))
        if rows:
            note = (
                ""
                if plotted
                else "The bots chose these, so a choice may owe its wins to another made with it."
            )
            columns = ["Choice", "Side", "Chosen", "Won", INTERVAL]
            yield Grid(f"Wins by opening choice: {question}", columns, rows, note, len(rows) > _MOST_ROWS)
            if not plotted and len(rows) <= _MOST_ROWS:
                yield plots.bars(f"Wins by {question}", bars, share, plots.per_cent, "with 95% intervals")
            plotted = True


def _series(study: Study) -> Iterator[Grid | Plot]:
    series = {capital(name): values for name, values in study.series.items() if any(values) and values[1:]}
    if not series:
        return
    step = ceil(max(study.lengths) / _MOST_COLUMNS)
    spans = {name: plots.in_spans(values, step) for name, values in series.items()}
    columns = [
        f"{span[0]}–{span[-1]}" if span[1:] else str(span[0]) for span, _ in next(iter(spans.values()))
    ]
    rows = [[name, *(figure(mean) for _, mean in each)] for name, each in spans.items()]
    yield Grid(
        "By turn", ["Turn", *columns], rows, "The mean for one turn, among the games that lasted so long."
    )
    for name, values in series.items():
        if sum(map(bool, values)) > 1:
            yield plots.by_turn(f"{name}, by turn", {name: values})


def game_columns(sides: Sequence[str]) -> list[str]:
    return [
        "game",
        "seed",
        "winner",
        "turns",
        "battles",
        "decisions",
        "orders",
        *map(score_of, sides),
        "error",
    ]


def game_row(seed: str, number: int, game: Ending, sides: Sequence[str]) -> list[object]:
    if isinstance(game, Crash):
        return [number, game.seed, *[""] * (len(game_columns(sides)) - 3), game.error]
    scores = (game.outcome.scores.get(side, "") for side in sides)
    return [number, game_seed(seed, number), winner(game), game.outcome.turns, *workload(game), *scores, ""]
