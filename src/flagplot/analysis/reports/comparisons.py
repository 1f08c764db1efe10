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
from flagplot.render.sides import look_of

_VERDICTS = {"real": "real", "unproven": "could be chance", "none": "the same in every game"}
_MOST_NAMED = 3
_NOTHING = Estimate(0, 0, 0)
_METHOD = (
    "Each game is played with and without each change, from the same seed. A difference is called real if "
    "chance would produce one so large less than once in twenty comparisons like this, allowing for the "
    "number of figures tested. “Could be chance” is not proof of no effect: the interval shows how large "
    "one may still be, and four times the games will halve it."
)


def finding(variant: Variant) -> str:
    """What a change does, in a sentence or two."""
    study = variant.study
    if not variant.pairs:
        return "No game came to a result both ways."
    if not variant.differed:
        return "Every game ended the same."
    wins = [
        f"{side_name(side, study)} {points(effect.change.value)} points ({between(effect.change, points)})"
        for side, effect in variant.shares.items()
        if effect.verdict == "real"
    ]
    real = sorted((effect.p, name) for name, effect in variant.means.items() if effect.verdict == "real")
    others = [f"{measure_name(name, study)} {signed(variant.means[name].change.value)}" for _, name in real]
    if len(others) > _MOST_NAMED:
        others[_MOST_NAMED:] = [f"and {len(others) - _MOST_NAMED} more"]
    said = f"Wins: {'; '.join(wins)}." if wins else f"No proven change in wins{_room(variant)}."
    if others:
        return f"{said} {'; '.join(others)}."
    return said if wins else f"{said} {variant.differed:,} of {variant.pairs:,} games differed."


def _room(variant: Variant) -> str:
    """How large an unproven change may be, where one side's figure tells the story."""
    if len(variant.study.sides) != 2:
        return ""
    side, name = next(iter(variant.study.sides.items()))
    return f" ({name} {between(variant.shares[side].change, points)} points)"


def comparison_page(comparison: Comparison) -> Page:
    base, variants = comparison.base, comparison.variants
    parts: list[Part] = [*stop_notice(base), *crashes(base)]
    parts += [part for variant in variants for part in crashes(variant.study, variant.label)]
    if base.games:
        said = [f"{variant.label}, in place of {variant.was}. {finding(variant)}" for variant in variants]
        parts += [Prose("What each change does", said), _wins(comparison), *_plots(comparison)]
        parts += [_detail(base, variant, len(variants) > 2) for variant in variants if variant.differed]
        parts.append(Prose("How to read this", [_METHOD]))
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
            verdict = Cell(_VERDICTS[effect.verdict], strong=effect.verdict == "real")
            moved = [change(effect.change.value), between(effect.change, change)]
            rows.append([name, word(before), word(after), *moved, verdict])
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
            rows.append([*named, name, before, after, *moved, _VERDICTS[effect.verdict]])
    return [*columns, "verdict"], rows
