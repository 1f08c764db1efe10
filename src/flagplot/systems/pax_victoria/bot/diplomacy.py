"""The bot's wars, alliances and treaties. It remembers nothing, so it reads its promises from the record."""

import re
from random import Random

from flagplot.kernel import Sheet
from flagplot.systems.pax_victoria.bot.doctrine import Doctrine
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.forms.home import unsigned
from flagplot.systems.pax_victoria.home import victory
from flagplot.systems.pax_victoria.state import Treaty
from flagplot.systems.pax_victoria.view import View

PACT = "No war between us before turn {}."
_PACT = re.compile(r"no war between us before turn ([0-9]{1,4})\.?", re.IGNORECASE)
_PACT_TURNS = 4
# A nation with no victory by this turn is taken to be sitting the war out.
_PASSIVE_FROM = 3


def _pact_ends(treaty: Treaty) -> int:
    """The turn on which a pact of the bot's own wording runs out, or 0 for any other treaty."""
    terms = _PACT.fullmatch(treaty.text)
    return int(terms[1]) if terms else 0


class ForeignOffice:
    def __init__(self, desk: Desk, sheet: Sheet[View], rng: Random, doctrine: Doctrine) -> None:
        self.desk, self.sheet, self.rng, self.doctrine = desk, sheet, rng, doctrine
        self.world, self.me = desk.world, desk.nation
        self.power = self.world.powers[self.me]
        self.enemies = list(self.power.enemies)
        owner, beside = self.world.owner, desk.board.beside
        edge = list(desk.board.frontiers[self.me])
        for at, whose in self.world.position.taken.items():
            if self.me in (whose, desk.board.homeland[at]):
                edge += (at, *beside[at])
        touching = {owner[near] for at in set(edge) if owner[at] == self.me for near in beside[at]}
        self.neighbours = [nation for nation in desk.others if nation in touching]
        pacts = [each for each in desk.treaties if self.me in each.parties and _pact_ends(each) > desk.turn]
        self.promised = {party for each in pacts if self.me in each.signed for party in each.parties}
        self.bound = {party for each in pacts if each.in_force for party in each.parties}

    def give_orders(self) -> list[str]:
        """Gives this turn's enemies."""
        if not self.power.collapsed:
            self._go_to_war()
        self._seek_peace()
        self._seek_allies()
        self._answer_treaties()
        self._propose_pact()
        return self.enemies

    def _declare(self, stance: str, other: str) -> bool:
        if self.power.offers.get(other) == stance and self.world.powers[other].offers.get(self.me) != stance:
            # An offer stands until it is answered.
            return True
        done = self.sheet.offer(
            {"order": "declare", "stance": stance, "on" if stance == "war" else "with": other}
        )
        if done and stance == "war":
            self.enemies.append(other)
        return done

    def _exposure(self, other: str) -> float:
        """How far the nation's troops outweigh the defenders round the other's least guarded city."""
        world = self.world
        armies = world.army(self.me), world.army(other)

        def ratio(city: str) -> float:
            near = world.board.around(city, 4)
            own, theirs = (sum([world.face(u).strength for u in army if u.at in near]) for army in armies)
            return own / (4 + theirs)

        return max(map(ratio, world.cities(other)), default=0)

    def _is_passive_leader(self, other: str) -> bool:
        """Whether a nation has stayed out of the fighting, and leads in something that may score."""
        world = self.world
        if self.desk.turn < _PASSIVE_FROM or world.powers[other].victories:
            return False
        measures = (
            world.army_strength,
            lambda each: len(world.navy(each)),
            lambda each: len(world.cities(each)),
        )
        if any(measure(other) >= max(map(measure, world.names)) for measure in measures):
            return True
        return any(
            victory.measure(world, other, each)
            >= max(victory.measure(world, rival, each) for rival in world.names)
            > 0
            for each in victory.RANKED
        )

    def _sea_rivals(self) -> list[str]:
        """Nations whose Fleets lie with this one's, away from home, and are no stronger."""
        world = self.world
        own = {
            ship.at: ship.current
            for ship in self.desk.navy.values()
            if ship.kind == "fleet" and ship.at in world.board.zones
        }
        return sorted(
            {
                ship.nation
                for zone, strength in own.items()
                for ship in world.afloat[zone]
                if ship.kind == "fleet" and ship.current <= strength and not world.at_home(ship.nation, zone)
            }
            - {self.me}
        )

    def _go_to_war(self) -> None:
        """Keep to one war on land. Break a pact only against a passive leader or an unguarded frontier."""
        world, rng = self.world, self.rng

        def open_to_war(nations: list[str]) -> list[str]:
            return [
                each for each in nations if each not in self.enemies and not world.friendly(self.me, each)
            ]

        prey = {each: self._exposure(each) for each in open_to_war(self.neighbours)}
        at_war = any(each in self.enemies for each in self.neighbours)
        for other, exposure in prey.items():
            tempting = exposure > 2 and other in self.bound and rng.random() < 0.5
            if self._is_passive_leader(other) or (tempting and not at_war):
                at_war = self._declare("war", other) or at_war
        free = [each for each in open_to_war(list(prey)) if each not in self.promised]
        if free and not at_war and (self.desk.turn > 1 or self.doctrine.warlike or rng.random() < 0.6):
            self._declare("war", max(free, key=lambda each: prey[each] + rng.random()))
        elif free and rng.random() < 0.3 * (max(prey[each] for each in free) - 1.5):
            self._declare("war", max(free, key=prey.__getitem__))
        rivals = [each for each in open_to_war(self._sea_rivals()) if each not in self.neighbours]
        eager = self.doctrine.warlike or "best-navy" in self.desk.cabinet.objectives
        for other in rivals[: 2 if eager else 1] if len(self.enemies) < (4 if eager else 3) else ():
            if rng.random() < (0.1 if other in self.bound else 1 if eager else 0.6):
                self._declare("war", other)

    def _seek_peace(self) -> None:
        """One front is enough, and none once the economy has collapsed."""
        fronts = [each for each in self.power.enemies if each in self.neighbours]
        spare = fronts
        if not self.power.collapsed:
            spare = sorted(fronts, key=self._exposure)[:-1] if len(fronts) > 1 else []
        for other in self.power.enemies:
            offered = self.world.powers[other].offers.get(self.me) == "peace"
            if not self._is_passive_leader(other) and (other in spare or (offered and other not in fronts)):
                self._declare("peace", other)

    def _seek_allies(self) -> None:
        """The enemy of an enemy is a friend, unless it is next door."""
        powers = self.world.powers
        for other in self.desk.others:
            if other in self.enemies or other in self.neighbours or self.power.allies or powers[other].allies:
                continue
            common_foe = not set(self.enemies).isdisjoint(powers[other].enemies)
            if common_foe and not self._is_passive_leader(other) and self._declare("alliance", other):
                return

    def _can_spare(self, other: str) -> bool:
        """Whether the nation can promise peace to another, and still have somebody to fight."""
        if other in self.enemies or self._is_passive_leader(other):
            return False
        return other not in self.neighbours or any(each in self.enemies for each in self.neighbours)

    def _answer_treaties(self) -> None:
        """Sign whatever an ally proposes, and a pact in its own wording with a nation that it can spare."""
        for number, treaty in unsigned(self.desk).items():
            others = [party for party in treaty.parties if party != self.me]
            is_pact = _pact_ends(treaty) > self.desk.turn and all(map(self._can_spare, others))
            if is_pact or self.world.friendly(self.me, treaty.signed[0]):
                self.sheet.offer({"order": "sign", "treaty": number})
                self.promised.update(others)

    def _overseas(self) -> list[str]:
        """The nations whose home waters border this one's."""
        world, board = self.world, self.desk.board
        home = [zone for port in world.ports(self.me) for zone in board.port_zones[port]]
        waters = {near for zone in home for near in board.seaways[zone]}
        return [each for each in self.desk.others if any(world.at_home(each, zone) for zone in waters)]

    def _propose_pact(self) -> None:
        """Guard the back: offer a pact to a neighbour at peace or, now and then, to one across the water."""
        world, desk = self.world, self.desk
        wanted = [
            each
            for each in self.neighbours + (self._overseas() if self.rng.random() < 0.3 else [])
            if each not in self.promised and not world.friendly(self.me, each) and self._can_spare(each)
        ]
        if wanted and self.enemies and desk.turn + 1 < desk.house.turns:
            text = PACT.format(min(desk.turn + _PACT_TURNS, desk.house.turns) + 1)
            self.sheet.offer({"order": "treaty", "with": wanted[:1], "text": text})
