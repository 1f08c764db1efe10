"""The expert's admiralty, which keeps its home zone and finds each Mership a safe market of its own."""

from collections import Counter
from functools import cached_property

from flagplot.systems.pax_victoria.bot.admiralty import Admiralty
from flagplot.systems.pax_victoria.home.economy import crown_share, trades_in
from flagplot.systems.pax_victoria.sea.battle import CRIPPLED
from flagplot.systems.pax_victoria.state import Ship

# What a zone is worth to a Mership, in steps of sailing.
_MARKET, _CONVOY, _BY_AN_HQ, _STAYING, _ENEMY_FLEET, _ENEMY_RAIDER = 2.5, 1.0, 0.3, 0.1, 2.0, 0.4


class TradingAdmiralty(Admiralty):
    @cached_property
    def _raiders(self) -> Counter[str]:
        return Counter(ship.at for ship in self.hostile if ship.kind == "raider")

    @cached_property
    def _patrolled(self) -> set[str]:
        return {ship.at for ship in self.enemy_fleets}

    def _risk(self, zone: str) -> float:
        return (_ENEMY_FLEET if zone in self._patrolled else 0) + _ENEMY_RAIDER * self._raiders[zone]

    def _is_fit(self, ship: Ship) -> bool:
        """On the last turn every Fleet that can sail does, since only ships at sea count."""
        return ship.damage < CRIPPLED if self.desk.turn >= self.desk.house.turns else super()._is_fit(ship)

    def _markets(self) -> list[str]:
        markets = [zone for zone in self.board.zones if trades_in(self.world, self.me, zone)]
        return sorted(markets, key=lambda zone: self.steps[zone] + self._risk(zone))

    def _fleet_stations(self, lane: list[str], named: list[str]) -> list[str]:
        """A blockade stops all trade, so the home zone has the first Fleet."""
        stations = super()._fleet_stations(lane, named)
        if self.desk.turn >= self.desk.house.turns:
            stations = [at for at in stations if at in self.board.zones]
        return [self.home, *stations] if self._is_lost(self.home) or self._opposition(self.home) else stations

    def _hq_stations(self, lane: list[str], named: list[str]) -> list[str]:
        """After the home zone comes the one beside it that leads to most markets."""
        seaways, markets = self.board.seaways, set(self._markets())
        hubs = [zone for zone in seaways[self.home] if zone not in self._patrolled]
        hubs.sort(key=lambda zone: -len(markets.intersection(seaways[zone])))
        return [self.home, *hubs[:1], *lane]

    def _post_merships(self, lane: list[str], markets: list[str]) -> list[str]:
        """Each takes the best zone that it can reach this turn, those with least choice first."""
        free, taken = set(markets), []
        route = lane if crown_share(self.world, self.me) else []
        for ship in sorted(self._ships("mership"), key=lambda each: len(self.desk.passages(each.tag))):
            worth = {
                zone: (_MARKET if zone in free else 0)
                + (_CONVOY if zone in route else 0)
                + (_BY_AN_HQ if zone in self.desk.hqs else 0)
                + (_STAYING if zone == ship.at else 0)
                - self._risk(zone)
                for zone in self.desk.passages(ship.tag)
                if zone in self.board.zones
            }
            if worth:
                taken.append(to := max(worth, key=worth.__getitem__))
                free.discard(to)
                self._send(ship, to)
        return [zone for zone in taken if self._raiders[zone]][:2] + markets[:2]
