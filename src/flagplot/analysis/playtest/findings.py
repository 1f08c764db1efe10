"""What a playtest finds."""

from typing import Literal, get_args

from msgspec import Struct

from flagplot.analysis.statistics import Estimate
from flagplot.analysis.study import Study

Kind = Literal["passive-wins", "dominant", "lopsided", "no-effect", "unused", "exploit"]
KINDS: tuple[Kind, ...] = get_args(Kind)


class Example(Struct, frozen=True):
    """A game that `save_game` can make again, given these and the playtest's scenario and seed."""

    number: int
    settings: dict[str, str]
    bots: dict[str, str]


class Finding(Struct, frozen=True):
    """A fault that a playtest found.

    `subject` is a setting, a rule, an order, a plan or a side. Those that are `major` are shown first.
    """

    kind: Kind
    subject: str
    text: str
    major: bool
    game: Example
    side: str = ""
    share: Estimate | None = None


class Measured(Struct, frozen=True):
    """A plan's wins on seeds that the search for it never saw, and the usual bot's on the same seeds.

    With no `side`, the sides took it in turn. `gained` and `lost` count the games that only one of them won.
    """

    plan: str
    side: str
    games: int
    wins: int
    usual_wins: int
    gained: int
    lost: int
    share: Estimate
    game: Example


class Failure(Struct, frozen=True):
    """A game that crashed under a plan or an extreme value."""

    error: str
    game: Example


class Playtest(Struct, frozen=True, kw_only=True):
    """A playtest's results.

    `base` is the study of unrestricted play. `plans` has each search's best, finding or not.
    `searched` has the kinds of finding that were looked for to the end. `played` counts all the games.
    """

    findings: list[Finding]
    title: str
    seed: str
    games: int
    played: int
    stopped: str
    searched: list[Kind]
    plans: list[Measured]
    failures: list[Failure]
    base: Study
