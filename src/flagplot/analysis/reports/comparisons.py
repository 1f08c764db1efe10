"""A comparison as a page, as rows for a spreadsheet and as a table for a manual."""

from collections.abc import Callable, Iterator
from itertools import groupby

from flagplot.analysis.comparison import Comparison, Effect, Variant
from flagplot.analysis.reports import plots
from flagplot.analysis.reports.page import Figures, Page, Part
from flagplot.analysis.reports.plot_frame import Plot
from flagplot.analysis.reports.plots import Row
from flagplot.analysis.reports.studies import INTERVAL, crashes, lead, measure_name, side_name, stop_notice
from flagplot.analysis.reports.wording import as_number, between, figure, points, share, signed
from flagplot.analysis.statistics import Estimate
from flagplot.analysis.study import DRAW, PACE, Study
from flagplot.display import Cell, Grid, Prose
from flagplot.kernel import counted
from flagplot.kernel.words import capital
from flagplot.render.sides import look_of

_MOST_NAMED = 3
# A proven change in a figure is named only if it is this large a part of the figure.
_WORTH_NAMING = 0.05
_MOST_OVERLAID = 3
_NOTHING = Estimate(0, 0, 0)
_METHOD = (
    "Each game is played with and without each change, from the same seed. A difference is “real” if it is "
    "too large for chance, even allowing for the number of figures tested. It is “likely” if its interval "
    "leaves out zero but it fails that stricter test: among many figures, a few do so by luck. It “could be "
    "chance” if its interval takes in zero. That is no proof of no effect: the interval shows how large one "
    "may still be, and four times the games will halve it."
)


def verdict(effect: Effect) -> str:
    """A verdict in words that agree with the interval printed beside them."""
    if effect.verdict != "unproven":
        return "real" if effect.verdict == "real" else "the same in every game"
    return "likely" if (effect.change.low or 0) > 0 or (effect.change.high or 0) < 0 else "could be chance"


def finding(variant: Variant) -> str:
    """What a change does, in a sentence or two."""
    if not variant.pairs:
        return "No game came to a result both ways."
    if not variant.differed:
        return "Every game ended the same."
    others = []
    for name, effect in sorted(variant.means.items(), key=lambda item: item[1].p):
        after = variant.study.means.get(name, _NOTHING).value
        before = round(after - effect.change.value, 9)
        if effect.verdict == "real" and abs(after - before) >= _WORTH_NAMING * abs(before):
            others.append(
                f"{measure_name(name, variant.study)}: {figure(after)} in place of {figure(before)}."
            )
    return " ".join([_effect_on_wins(variant), *others[:_MOST_NAMED]])


def _effect_on_wins(variant: Variant) -> str:
    study = variant.study
    sides = {side: effect for side, effect in variant.shares.items() if side in study.shares}

    def moved(judged: str) -> str:
        return "; ".join(
            f"{side_name(side, study)} {after:.0%} in place of {after - effect.change.value:z.0%}"
            for side, effect in sides.items()
            for after in [study.shares[side].value]
            if verdict(effect) == judged
        )

    if real := moved("real"):
        return f"Wins change: {real}."
    if likely := moved("likely"):
        return f"Wins probably change, though it needs more games to be sure: {likely}."
    if all(effect.verdict == "none" for effect in sides.values()):
        return "Every game had the same winner."
    most = max(abs(end or 0) for effect in sides.values() for end in (effect.change.low, effect.change.high))
    return f"Wins change by less than {counted(int(100 * most) + 1, 'point')} in 100, if at all."


def comparison_page(comparison: Comparison) -> Page:
    base, variants = comparison.base, comparison.variants
    parts: list[Part] = [*stop_notice(base), *crashes(base)]
    parts += [part for variant in variants for part in crashes(variant.study, variant.label)]
    if base.games:
        said = [f"{variant.label}, in place of {variant.was}. {finding(variant)}" for variant in variants]
        parts += [Prose("What each change does", said), _wins(comparison), *_plots(comparison)]
        parts += [_detail(base, variant, len(variants) > 2) for variant in variants if variant.differed]
        parts += [*_series(comparison), Prose("How to read this", [_METHOD])]
    games = f"{counted(base.games, 'game')} each way"
    return Page(base.title, lead(base, games), parts)


def _wins(comparison: Comparison) -> Grid:
    base = comparison.base
    sides = list(dict.fromkeys(side for each in comparison.variants for side in each.shares)) or [DRAW]

    def row(label: str, study: Study) -> list[str]:
        shares = [share(study.shares[side].value) if side in study.shares else "–" for side in sides]
        return [label, *shares, *(figure(study.means.get(name, _NOTHING).value) for name in PACE[:2])]

    rows = [row("As it stands", base), *(row(each.label, each.study) for each in comparison.variants)]
    names = base.sides | {
        side: name for each in comparison.variants for side, name in each.study.sides.items()
    }
    columns = ["Change", *(names.get(side, "Draws") for side in sides), "Turns", "Battles a turn"]
    return Grid("Wins and pace", columns, rows)


def _plots(comparison: Comparison) -> Iterator[Plot]:
    base = comparison.base
    variants = [variant for variant in comparison.variants if variant.pairs]
    for setting, group in groupby(variants, lambda variant: variant.setting):
        tried = list(group)
        studies = {tried[0].was: base} | {variant.value: variant.study for variant in tried}
        if len(studies) > 2 and (values := _rising(list(studies))):
            series = [
                (
                    side_name(side, base),
                    look_of(side, base.sides),
                    [studies[v].shares.get(side, _NOTHING) for v in values],
                )
                for side in base.shares
            ]
            yield plots.curves(f"Wins by {setting}", setting, values, series)
    note = "percentage points, with 95% intervals; filled if real"
    for side, name in base.sides.items() if variants else ():
        rows = [Row(v.label, v.shares[side].change, None, v.shares[side].verdict == "real") for v in variants]
        yield plots.bars(
            f"Change in wins: {name}", rows, points, lambda mark: f"{100 * mark:.4g}", note, dots=True
        )


def _series(comparison: Comparison) -> Iterator[Plot]:
    """With few changes, the series of each tally that really differs, one line for each way."""
    base, variants = comparison.base, comparison.variants
    studies = {"As it stands": base} | {variant.label: variant.study for variant in variants}
    for name in base.series if len(variants) <= _MOST_OVERLAID else ():
        effects = [variant.means.get(f"{name} a game") for variant in variants]
        if len(base.series[name]) > 1 and any(each and each.verdict == "real" for each in effects):
            lines = {label: study.series[name] for label, study in studies.items() if name in study.series}
            yield plots.by_turn(f"{capital(name)}, by turn", lines)


def _rising(values: list[str]) -> list[str]:
    """Numbers in order, or nothing if they are not numbers."""
    try:
        return sorted(values, key=float)
    except ValueError:
        return []


def _effects(base: Study, variant: Variant) -> Iterator[tuple[str, float, float, Effect, bool]]:
    """Each figure's name, its value before and after, the effect, and whether it is a share."""
    study = variant.study
    for side, effect in variant.shares.items():
        name = "Draws" if side == DRAW else f"Wins: {(base.sides | study.sides)[side]}"
        yield (
            name,
            base.shares.get(side, _NOTHING).value,
            study.shares.get(side, _NOTHING).value,
            effect,
            True,
        )
    for name, effect in variant.means.items():
        before, after = (each.means.get(name, _NOTHING).value for each in (base, study))
        yield measure_name(name, study), before, after, effect, False


def _detail(base: Study, variant: Variant, folded: bool) -> Grid:
    rows: list[list[str | Cell]] = []
    for name, before, after, effect, is_share in _effects(base, variant):
        word: Callable[[float], str] = share if is_share else figure
        change: Callable[[float], str] = points if is_share else signed
        if effect.verdict != "none":
            judged = Cell(verdict(effect), strong=effect.verdict == "real")
            moved = [change(effect.change.value), between(effect.change, change)]
            rows.append([name, word(before), word(after), *moved, judged])
    columns = ["Measure", variant.was, variant.value, "Change", INTERVAL, "Verdict"]
    note = f"{variant.differed:,} of {variant.pairs:,} games differed. Figures that never did are left out."
    return Grid(variant.label, columns, rows, note, folded)


def comparison_figures(comparison: Comparison) -> Figures:
    columns = ["setting", "from", "to", "pairs", "measure", "before", "after", "change", "low", "high", "p"]
    rows = []
    for variant in comparison.variants:
        named = [variant.setting, as_number(variant.was), as_number(variant.value), variant.pairs]
        for name, before, after, effect, _ in _effects(comparison.base, variant):
            moved = [effect.change.value, effect.change.low, effect.change.high, effect.p]
            rows.append([*named, name, before, after, *moved, verdict(effect)])
    return [*columns, "verdict"], rows
