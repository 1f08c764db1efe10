"""Odds and grids of odds as pages, as rows for a spreadsheet and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from flagplot.analysis.odds import Question, Source
from flagplot.analysis.odds_grids import (
    MEAN,
    AxisChoice,
    GridQuestion,
    OddsGrid,
    counts_something,
    mean_outcome,
)
from flagplot.analysis.reports import plots
from flagplot.analysis.reports.page import Figures, Page, Part
from flagplot.analysis.reports.plot_frame import Plot
from flagplot.analysis.reports.plots import Row
from flagplot.analysis.reports.wording import as_number, between, figure, pairs, sentence, share
from flagplot.analysis.statistics import Estimate
from flagplot.display import Grid, Notice, Prose
from flagplot.files.text import match
from flagplot.kernel import FlagplotError, Odds, nearest
from flagplot.kernel.words import quoted

_LONGEST_FRACTION = 50


class Answer(NamedTuple):
    """The same odds for a reader, a spreadsheet and a program."""

    page: Page
    figures: Figures
    document: dict[str, Any]


def answer(
    name: str,
    keys: Mapping[str, object],
    axes: Sequence[AxisChoice],
    scenario: Source | None,
    *,
    show: Sequence[str] = (),
    trusted: bool = True,
    most_cells: int | None = None,
) -> Answer:
    """The odds of one fight or, given an axis or two, a grid."""
    if not axes:
        question = Question(name, keys, scenario, trusted)
        odds = question.odds()
        page = odds_page(question.calculator.title, question.keys, odds)
        return Answer(page, odds_figures(odds), odds_json(odds) | {"keys": question.keys})
    asked = GridQuestion(name, axes[0], axes[1] if axes[1:] else None, keys, scenario, trusted)
    if most_cells and asked.size > most_cells:
        raise FlagplotError(f"That is {asked.size:,} fights, and the limit here is {most_cells}.")
    grid = asked.grid()
    return Answer(grid_page(grid, show), grid_figures(grid), grid_json(grid) | {"keys": grid.keys})


def _estimated(samples: int) -> Iterator[Notice]:
    if samples:
        yield Notice(
            f"This fight is too large to work out exactly. These are estimates from {samples:,} trials."
        )


def _estimate(odds: Odds, outcome: str) -> Estimate:
    chance = float(odds.outcomes[outcome])
    return Estimate(chance) if odds.exact else Estimate(chance, *odds.interval(outcome))


def odds_page(title: str, keys: dict[str, str], odds: Odds) -> Page:
    def detail(outcome: str) -> str:
        exactly = str(odds.outcomes[outcome])
        if odds.exact:
            return exactly if len(exactly) <= _LONGEST_FRACTION else f"{float(odds.outcomes[outcome]):.12f}…"
        return between(_estimate(odds, outcome), share)

    rows = [[sentence(name), share(chance), detail(name)] for name, chance in odds.outcomes.items()]
    note = f"The mean is {figure(mean_outcome(odds))}." if counts_something(list(odds.outcomes)) else ""
    columns = ["Outcome", "Chance", "Exactly" if odds.exact else "95% interval"]
    bars = [Row(sentence(name), _estimate(odds, name)) for name in odds.outcomes]
    parts: list[Part] = [*_estimated(odds.samples), Grid("Outcomes", columns, rows, note)]
    parts.append(plots.bars("Outcomes", bars, share, plots.per_cent))
    parts += _losses(odds)
    parts += [Prose("Assumptions", odds.assumptions)] if odds.assumptions else []
    return Page(title, pairs(keys), parts)


def _losses(odds: Odds) -> Iterator[Grid | Plot]:
    losses = sorted({loss for spread in odds.losses.values() for loss in spread})
    if not losses:
        return
    rows = [[str(loss), *(share(each.get(loss, 0)) for each in odds.losses.values())] for loss in losses]
    rows.append(["Mean", *(figure(odds.mean_loss(party)) for party in odds.losses)])
    yield Grid("Losses", ["Loss", *map(sentence, odds.losses)], rows)
    for party, spread in odds.losses.items():
        weights = {loss: float(chance) for loss, chance in spread.items()}
        yield plots.histogram(f"Loss: {sentence(party)}", weights, "loss", span=losses)


def odds_figures(odds: Odds) -> Figures:
    """A row for each chance, as a decimal, since a spreadsheet would take 2/5 for a date."""
    rows: list[list[object]] = [["outcome", name, float(chance)] for name, chance in odds.outcomes.items()]
    for party, spread in odds.losses.items():
        rows += [[f"{party} loss", loss, float(chance)] for loss, chance in spread.items()]
    return ["kind", "result", "chance"], rows


def odds_json(odds: Odds) -> dict[str, Any]:
    return {
        "outcomes": {name: str(chance) for name, chance in odds.outcomes.items()},
        "losses": {
            party: {str(loss): str(chance) for loss, chance in spread.items()}
            for party, spread in odds.losses.items()
        },
        "assumptions": odds.assumptions,
        "exact": odds.exact,
        "samples": odds.samples,
    }


def _heading(measure: str, grid: OddsGrid) -> str:
    if measure in grid.outcomes or measure == MEAN:
        return f"Chance of {measure}" if measure.isdecimal() else sentence(measure)
    return f"Mean loss: {sentence(measure.removesuffix('-loss'))}"


def _shown(grid: OddsGrid, show: Sequence[str]) -> dict[str, dict[tuple[str, str], Fraction]]:
    """What was asked for or else all that can happen, with numbered outcomes reduced to their mean."""
    measures = grid.measures()
    for name in show:
        if match(name, measures) is None:
            raise FlagplotError(f"There is no figure called {quoted(name)}. {nearest(name, measures)}")
    usual = [name for name, cells in measures.items() if any(cells.values()) and not name.isdecimal()]
    return {
        name: measures[name] for name in [match(name, measures) or "" for name in show] or usual or measures
    }


def grid_page(grid: OddsGrid, show: Sequence[str] = ()) -> Page:
    shown, rows, columns = _shown(grid, show), grid.rows, grid.columns

    def cell(measure: str, row: str, column: str) -> str:
        value = shown[measure].get((row, column))
        return "–" if value is None else share(value) if measure in grid.outcomes else figure(value)

    parts: list[Part] = [*_estimated(max(odds.samples for odds in grid.cells.values()))]
    parts += [_grid_plot(grid, measure, cells) for measure, cells in shown.items()]
    if columns.name:
        heads = [f"{rows.name} \\ {columns.name}", *columns.values]
        for measure in shown:
            table = [[row, *(cell(measure, row, column) for column in columns.values)] for row in rows.values]
            parts.append(
                Grid(
                    f"{_heading(measure, grid)}, by {rows.name} and {columns.name}", heads, table, folded=True
                )
            )
    else:
        table = [[row, *(cell(measure, row, "") for measure in shown)] for row in rows.values]
        parts.append(Grid(f"By {rows.name}", [rows.name, *(_heading(each, grid) for each in shown)], table))
    if grid.refused:
        parts.append(Prose("Why some have a dash", list(dict.fromkeys(grid.refused.values()))))
    first, *others = grid.cells.values()
    common = [each for each in first.assumptions if all(each in odds.assumptions for odds in others)]
    parts += [Prose("Assumptions", common)] if common else []
    return Page(grid.title, pairs(grid.keys), parts)


def _grid_plot(grid: OddsGrid, measure: str, exact: dict[tuple[str, str], Fraction]) -> Plot:
    title, chance = _heading(measure, grid), measure in grid.outcomes
    cells = {at: float(value) for at, value in exact.items()}
    word = share if chance else figure
    if grid.columns.name:
        rows, columns = (grid.rows.name, grid.rows.values), (grid.columns.name, grid.columns.values)
        return plots.heat_map(title, rows, columns, cells, word)
    bars = [Row(row, Estimate(value)) for (row, _), value in cells.items()]
    return plots.bars(title, bars, word, plots.per_cent if chance else "{:g}".format, f"by {grid.rows.name}")


def _place(grid: OddsGrid, at: tuple[str, str]) -> dict[str, str]:
    return {axis.name: value for axis, value in zip((grid.rows, grid.columns), at, strict=True) if axis.name}


def grid_figures(grid: OddsGrid) -> Figures:
    """A row for each cell, ready for a pivot table."""
    measures = grid.measures()
    rows = [
        [*map(as_number, _place(grid, at).values()), *(float(cells[at]) for cells in measures.values())]
        for at in grid.cells
    ]
    return [*_place(grid, ("", "")), *measures], rows


def grid_json(grid: OddsGrid) -> dict[str, Any]:
    return {
        "rows": grid.rows,
        "columns": grid.columns if grid.columns.name else None,
        "cells": [{"at": _place(grid, at), **odds_json(odds)} for at, odds in grid.cells.items()],
        "refused": [{"at": _place(grid, at), "reason": reason} for at, reason in grid.refused.items()],
    }
