"""A playtest as a page, and as rows for a spreadsheet."""

import shlex
from collections.abc import Iterator, Sequence

from flagplot.analysis.playtest.findings import KINDS, Example, Finding, Kind, Playtest
from flagplot.analysis.reports.page import Figures, Numbered, Page, Part
from flagplot.analysis.reports.studies import INTERVAL, crashes, lead, wins
from flagplot.analysis.reports.wording import between, share
from flagplot.display import Grid, Notice, Prose
from flagplot.kernel import counted, listed

TITLES: dict[Kind, str] = {
    "passive-wins": "Passive plans that win",
    "dominant": "Choices that are always or never right",
    "lopsided": "Uneven sides",
    "no-effect": "Values and orders that change nothing",
    "unused": "Rules, events and orders never used",
    "exploit": "Exploits that the expert finds",
}
_FEW = 40
_METHOD = (
    "A side is held to a plan, and plays against the usual bots. Plans are searched for on one set of seeds, "
    "and the best are measured on another, so the search's luck is no part of a finding. A range is a 95% "
    "interval. A finding may show a weakness of the bots and not of the game: open its game to see which. "
    "No search is complete, and more games find smaller effects."
)


def options(game: Example) -> list[str]:
    """What `save-game` needs, besides the scenario and the seed."""
    words = ["--game", str(game.number)]
    for option, values in {"--set": game.settings, "--bot": game.bots}.items():
        words += [word for name, value in values.items() for word in (option, f"{name}={value}")]
    return words


def playtest_page(found: Playtest) -> Page:
    """A playtest as a page, with its findings numbered."""
    parts: list[Part] = [*_notices(found), *crashes(found.base), *_findings(found)]
    if found.plans:
        parts.append(_plans(found))
    if found.base.games:
        parts += [*wins(found.base, "Wins in unrestricted play"), Prose("How to read this", [_METHOD])]
    games = f"{counted(found.played, 'game')}, up to {found.games:,} for each finding,"
    return Page(found.title, lead(found.base, games), parts)


def _notices(found: Playtest) -> Iterator[Notice]:
    if found.stopped:
        yield Notice(f"{found.stopped} This is what had been found.")
    for failure in found.failures:
        yield Notice(f"A restricted game crashed, with {shlex.join(options(failure.game))}: {failure.error}")


def _findings(found: Playtest) -> Iterator[Prose | Grid]:
    numbered = list(enumerate(found.findings, 1))
    for kind, title in TITLES.items():
        if major := [(number, each) for number, each in numbered if each.major and each.kind == kind]:
            yield _numbered(title, major)
    if lesser := [(number, each) for number, each in numbered if not each.major]:
        said = [f"{number}. {each.text}" for number, each in lesser if each.share]
        for kind, title in TITLES.items():
            if subjects := [
                f"“{each.subject}”" for _, each in lesser if each.kind == kind and not each.share
            ]:
                said.append(f"{title}: {listed(subjects)}.")
        yield Prose("Lesser findings", said)
    kinds = {each.kind for each in found.findings}
    if clear := [f"{TITLES[kind]}." for kind in KINDS if kind in found.searched and kind not in kinds]:
        few = [f"{counted(found.games, 'game')} can show only gross faults."] if found.games < _FEW else []
        yield Prose("Looked for, and not found", [*clear, *few])
    if lesser:
        yield _numbered("Lesser findings in full, with their games", lesser, folded=True)


def _numbered(title: str, findings: Sequence[tuple[int, Finding]], folded: bool = False) -> Numbered:
    texts = [f"{number}. {each.text}" for number, each in findings]
    return Numbered(title, texts, folded, numbers=[number for number, _ in findings])


def _plans(found: Playtest) -> Grid:
    rows = [
        [
            each.plan,
            f"{each.wins:,} of {each.games:,}",
            found.base.sides.get(each.side, "Each in turn"),
            between(each.share, share),
            f"{each.usual_wins:,}",
        ]
        for each in found.plans
    ]
    note = "Each is the best of a search. One that soon shows no promise is not played to the end."
    return Grid("Plans that were measured", ["Plan", "Wins", "Side", INTERVAL, "Usual wins"], rows, note)


def playtest_figures(found: Playtest) -> Figures:
    columns = ["kind", "subject", "major", "side", "share", "low", "high", "finding", "game"]
    rows: list[list[object]] = []
    for each in found.findings:
        estimate = [each.share.value, each.share.low, each.share.high] if each.share else ["", "", ""]
        game = shlex.join(options(each.game)).removeprefix("--game ")
        rows.append(
            [each.kind, each.subject, "yes" if each.major else "no", each.side, *estimate, each.text, game]
        )
    return columns, rows
