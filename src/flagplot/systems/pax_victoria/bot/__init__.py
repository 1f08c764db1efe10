"""The standard bot: a cabinet, a general staff and an admiralty, all writing on one sheet."""

from random import Random

from flagplot.kernel import Sheet
from flagplot.systems.pax_victoria.bot import cabinet
from flagplot.systems.pax_victoria.bot.admiralty import Admiralty
from flagplot.systems.pax_victoria.bot.attacks import AttackOdds, order_attacks
from flagplot.systems.pax_victoria.bot.commerce import TradingAdmiralty
from flagplot.systems.pax_victoria.bot.diplomacy import ForeignOffice
from flagplot.systems.pax_victoria.bot.doctrine import Doctrine
from flagplot.systems.pax_victoria.bot.front import Front
from flagplot.systems.pax_victoria.bot.marches import order_marches, seize_cities
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.view import View
from flagplot.systems.pax_victoria.world import Setting


class Staff:
    def __init__(self, setting: Setting, odds: AttackOdds, doctrine: Doctrine) -> None:
        self.setting, self.odds, self.doctrine = setting, odds, doctrine

    def play(self, sheet: Sheet[View], rng: Random) -> None:
        desk = Desk.of(self.setting, sheet.view)
        if not sheet.request.sheet:
            cabinet.choose_strategy(desk, sheet, rng)
            return
        enemies = ForeignOffice(desk, sheet, rng, self.doctrine).give_orders()
        front = Front(desk, sheet, enemies, self.doctrine)
        seize_cities(front)
        order_attacks(front, self.odds)
        order_marches(front)
        # A sheet has a limit, so a very large navy's orders come last.
        cabinet.order_works(front)
        admiralty = TradingAdmiralty if self.doctrine.commerce else Admiralty
        admiralty(desk, sheet, enemies, self.doctrine).give_orders()
