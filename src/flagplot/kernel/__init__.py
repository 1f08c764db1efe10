"""All that a rule system needs. The kernel knows no game and does no I/O."""

from flagplot.kernel.bots import Bot, Plan
from flagplot.kernel.chance import Chance, Die, Draw, Face, at_most, dice
from flagplot.kernel.errors import Ambiguous, FlagplotError, Malformed, Refusal
from flagplot.kernel.expert import Expert
from flagplot.kernel.forms.ask import Ask
from flagplot.kernel.forms.fields import Draft, Item, Option
from flagplot.kernel.forms.sheet import Request, Sheet
from flagplot.kernel.game import copy_of, play_out
from flagplot.kernel.mistakes import KeyPath, Mistake
from flagplot.kernel.odds import Calculator, Fight, Odds, Result, odds_of
from flagplot.kernel.scenario import (
    Scenario,
    Section,
    further_columns,
    house,
    identifier,
    muster,
    ruling,
    secret,
)
from flagplot.kernel.system import RESERVED_IDS, SPECTATOR, UMPIRE, Disturb, Outcome, Override, Seat, System
from flagplot.kernel.table import EVERYONE, UMPIRE_ONLY, Audience, Table
from flagplot.kernel.words import capital, counted, day_and_month, listed, nearest, slug

__all__ = [
    "EVERYONE",
    "RESERVED_IDS",
    "SPECTATOR",
    "UMPIRE",
    "UMPIRE_ONLY",
    "Ambiguous",
    "Ask",
    "Audience",
    "Bot",
    "Calculator",
    "Chance",
    "Die",
    "Disturb",
    "Draft",
    "Draw",
    "Expert",
    "Face",
    "Fight",
    "FlagplotError",
    "Item",
    "KeyPath",
    "Malformed",
    "Mistake",
    "Odds",
    "Option",
    "Outcome",
    "Override",
    "Plan",
    "Refusal",
    "Request",
    "Result",
    "Scenario",
    "Seat",
    "Section",
    "Sheet",
    "System",
    "Table",
    "at_most",
    "capital",
    "copy_of",
    "counted",
    "day_and_month",
    "dice",
    "further_columns",
    "house",
    "identifier",
    "listed",
    "muster",
    "nearest",
    "odds_of",
    "play_out",
    "ruling",
    "secret",
    "slug",
]
