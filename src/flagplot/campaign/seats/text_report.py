"""A seat's log, panels and turn report in plain words, for the terminal or a mail."""

from collections.abc import Iterable, Iterator, Sequence

from flagplot.campaign.seats.access import Briefing, Logged, SeatAccess
from flagplot.campaign.seats.news import news
from flagplot.display import Aim, Cards, Facts, Grid, Notice, Panel, Prose
from flagplot.kernel import Odds
from flagplot.kernel.words import percent, without_overrides

_MAIL_WIDTH = 76


def cited(text: str, rule: str) -> str:
    return f"{text} ({rule})" if rule else text


def standing(briefing: Briefing) -> str:
    """What is wanted of a seat, in a sentence."""
    if briefing.outcome:
        return f"The campaign is over. {briefing.outcome.text}"
    if briefing.roll:
        return f"A roll is wanted: {briefing.roll.title}, on a {briefing.roll.die} ({briefing.roll.faces})."
    if not briefing.request:
        return "Nothing is wanted just now."
    wanted = cited(briefing.request.title, briefing.request.rule)
    return f"Wanted now: {wanted}." if briefing.sealed is None else f"Orders are sealed: {wanted}."


def log_lines(log: Iterable[Logged]) -> Iterator[str]:
    date = ""
    for each in log:
        event = each.event
        if event.date and event.date != date:
            yield (date := event.date)
        yield f"  {each.number:>3}. {'[rewound] ' if each.struck else ''}{cited(event.text, event.rule)}"
        yield from (f"         {line}" for line in event.lines)


def log_table(log: Iterable[Logged]) -> tuple[list[str], list[list[object]]]:
    """The columns and rows of a log, for a spreadsheet."""
    columns = ["Number", "Date", "Kind", "Event", "Rule", "Details", "Rewound"]
    return columns, [
        [
            each.number,
            event.date,
            event.kind,
            event.text,
            event.rule,
            "; ".join(event.lines),
            "yes" if each.struck else "",
        ]
        for each in log
        for event in [each.event]
    ]


def _interval(odds: Odds, outcome: str) -> str:
    return "" if odds.exact else " ({:.0%} to {:.0%})".format(*odds.interval(outcome))


def odds_panels(odds: Odds) -> list[Panel]:
    """The odds of an order under consideration, in brief."""
    rows = [
        (name.replace("-", " ").capitalize(), percent(chance) + _interval(odds, name))
        for name, chance in odds.outcomes.items()
        if chance
    ]
    rows += [(f"Average loss, {party}", f"{float(odds.mean_loss(party)):.2f}") for party in odds.losses]
    return [Facts("Exact odds" if odds.exact else f"Odds estimated from {odds.samples:,} trials", rows)]


def _columns(rows: Sequence[Sequence[object]]) -> Iterator[str]:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=False)]
    for row in cells:
        yield "  " + "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=False)).rstrip()


def _table(grid: Grid) -> Iterator[str]:
    """A table as text: in columns if they fit a mail, and otherwise a sentence to a row.

    >>> row = ("Dewey", "cruiser, " * 9 + "collier", "", 9)
    >>> [line] = _table(Grid("Fleets", ["Fleet", "Ships", "Due", "Coal"], [row]))
    >>> line[:25], line[-18:]
    ('  Dewey. Ships: cruiser, ', ' collier. Coal: 9.')
    """
    lines = list(_columns([grid.columns, *grid.rows]))
    if max(map(len, lines)) <= _MAIL_WIDTH:
        yield from lines
        return
    names = ["", *grid.columns[1:]] if len(grid.columns) > 2 else ["", ""]
    for row in grid.rows:
        cells = zip(names, map(str, row), strict=False)
        parts = (f"{name}: {cell}" if name else cell for name, cell in cells if cell)
        yield "  " + " ".join(f"{part.removesuffix('.')}." for part in parts)


def panel_lines(panel: Panel) -> Iterator[str]:
    match panel:
        case Aim():
            yield from filter(None, ("THE AIM", panel.text, panel.note))
        case Notice():
            yield f"! {cited(panel.text, panel.rule)}"
        case Prose():
            yield from (panel.title.upper(), *panel.paragraphs)
        case Facts():
            yield from (panel.title.upper(), *_columns(panel.items))
        case Grid():
            yield from (panel.title.upper(), *(_table(panel) if panel.rows else ()))
            yield from filter(None, [panel.note])
        case Cards():
            yield panel.title.upper()
            for card in panel.cards:
                yield from filter(None, (card.title, *_columns(card.lines), card.note))


def text_report(access: SeatAccess) -> str:
    briefing = access.briefing()
    parts = [
        [
            f"{access.about.title}: {briefing.seat.name}, {briefing.date}",
            standing(briefing),
            *(f"  {text}" for text in briefing.sealed or ()),
        ],
        ["LATEST REPORTS", *log_lines(news(access))],
        *(list(panel_lines(panel)) for panel in access.panels()),
    ]
    return without_overrides("\n\n".join("\n".join(lines) for lines in parts if lines) + "\n")
