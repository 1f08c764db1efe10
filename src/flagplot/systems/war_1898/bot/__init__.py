"""The `standard` bot, which plays either side from its own view."""

from random import Random
from typing import Any

from flagplot.kernel import Sheet
from flagplot.systems.war_1898.bot.american import American
from flagplot.systems.war_1898.bot.doctrine import STANDARD, Doctrine
from flagplot.systems.war_1898.bot.spanish import Spanish
from flagplot.systems.war_1898.scenario import US
from flagplot.systems.war_1898.world import World


class Admiral:
    def __init__(self, world: World, doctrine: Doctrine = STANDARD) -> None:
        self.world, self.doctrine = world, doctrine

    def play(self, sheet: Sheet[Any], rng: Random) -> None:
        """It takes the usual set-up, leaves a table battle to the resolver, and confirms any report."""
        if sheet.request.kind == "orders":
            (American if sheet.view.side == US else Spanish)(
                self.world, self.doctrine, sheet, rng
            ).give_orders()
