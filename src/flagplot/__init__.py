"""A referee for naval wargame campaigns.

>>> import flagplot
>>> flagplot.odds("pax-battle", attacker=8, defender=6, all_miss="fight-on").outcomes["no-contact"]
Fraction(2, 5)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from flagplot.analysis.comparison import compare
    from flagplot.analysis.odds import odds
    from flagplot.analysis.odds_grids import odds_grid
    from flagplot.analysis.playtest.running import playtest
    from flagplot.analysis.saving import save_game
    from flagplot.analysis.simulation import simulate
    from flagplot.kernel.errors import FlagplotError

__all__ = ["FlagplotError", "compare", "odds", "odds_grid", "playtest", "save_game", "simulate"]

# Every module of the package passes through here, so each of these is imported only when it is used.
_MODULES = {
    "FlagplotError": "kernel.errors",
    "compare": "analysis.comparison",
    "odds": "analysis.odds",
    "odds_grid": "analysis.odds_grids",
    "playtest": "analysis.playtest.running",
    "save_game": "analysis.saving",
    "simulate": "analysis.simulation",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'flagplot' has no attribute '{name}'")
    from flagplot.garbage import collecting_seldom

    with collecting_seldom():
        found = globals()[name] = getattr(import_module(f"flagplot.{_MODULES[name]}"), name)
    return found


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
