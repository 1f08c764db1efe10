"""A war set up for one rule at a time."""

from datetime import date
from functools import cache

from msgspec.structs import replace

from flagplot.files import load_scenario
from flagplot.kernel import slug
from flagplot.systems.war_1898.state import Fleet
from flagplot.systems.war_1898.system import War1898
from flagplot.testing.trial import Trial

US, SPAIN = "united-states", "spain"


@cache
def system(**settings):
    return load_scenario("1898", {name.replace("_", "-"): str(value) for name, value in settings.items()})


@cache
def undefended(**settings):
    """The scenario with no batteries or mines, and a town bombarded in one turn."""
    scenario = system(bombard_turns=1, **settings).scenario
    stations = [replace(station, batteries=0, mines=0) for station in scenario.stations]
    return War1898(replace(scenario, stations=stations))


def turn_of(month, day, turn=1):
    return (date(1898, month, day) - date(1898, 4, 29)).days * 6 + turn - 1


class Staged(Trial):
    """The first turn, with quiet neutrals, held squadrons, and only the fleets named (or all, if none is)."""

    def __init__(self, *keep, american="pass", spanish="pass", rules=system, **settings):
        super().__init__(rules(**settings))
        self.fix("Policy", 7)
        self.fix("Release", 6)
        self.order(US, american)
        self.order(SPAIN, spanish)
        for side, command in self.state.commands.items():
            for fleet in [fleet for fleet in command.fleets if keep and fleet not in keep]:
                del command.fleets[fleet]
                self.state.landfalls[side].pop(fleet, None)
            command.sightings.clear()

    def fleets(self, side):
        return self.state.commands[side].fleets

    def fleet(self, name) -> Fleet:
        return (self.fleets(SPAIN) | self.fleets(US))[name]

    def ship(self, fleet, key):
        return next(ship for ship in self.fleet(fleet).ships if ship.key == key)

    def keys(self, fleet):
        return [ship.key for ship in self.fleet(fleet).ships]

    def put(self, name, station, *, coal=None, **orders):
        """Set a fleet down at a station, free, with standing orders."""
        fleet = self.fleet(name)
        side = US if self.fleets(US).get(name) is fleet else SPAIN
        self.state.landfalls[side].pop(name, None)
        fleet.at = fleet.post = station
        fleet.voyage, fleet.route, fleet.held, fleet.task = None, [], False, "wait"
        fleet.harbour = station in self.system.world.access(side, fleet.ships, self.state.record).ports
        for field, value in orders.items():
            setattr(fleet, field, value)
        for ship in fleet.ships if coal is not None else ():
            ship.coal = coal
        return fleet

    def convoy(self, name):
        """Muster a convoy now."""
        self.state.commands[US].due[name] = self.state.turn + 1
        self.advance()
        return self.fleet(slug(name))

    def give(self, *orders, side=US, turns=1):
        """Give one side's orders, and play some turns."""
        goal = self.state.turn + turns
        self._stop_at(goal)
        self.state.commands[side].reasons.append("The test has orders to give.")
        self.order(side, *orders)
        self.run_to(goal)

    def offer(self, order, side=US):
        """Write an order without giving it: the line, or else the words of its refusal."""
        self.state.commands[side].reasons.append("The test has orders to give.")
        sheet = self.sheet(side)
        bad = sheet.add_text(order)
        return bad[0].problem if bad else sheet.lines[-1]

    def _stop_at(self, turn):
        self.state.commands[US].alarm = turn

    def run_to(self, turn):
        while self.state.turn < turn and not self.state.battles:
            self._stop_at(turn)
            self.finish_batch()

    def advance(self, turns=1):
        self.run_to(self.state.turn + turns)

    def skip_to(self, turn):
        """Move the date without playing the turns between."""
        self.state.turn = turn
        for command in self.state.commands.values():
            command.asked = turn

    def points(self, side):
        return sum(line.points for line in self.state.record.score if line.side == side)

    def when(self, side, words):
        """The dates of a side's reports that hold some words."""
        return [report.date for report in self.reports(side) if words in report.text]
