"""Who holds what, and all that follows from it. It changes seldom, so the theatre keeps each one."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flagplot.systems.warplan.theatre import Theatre


class Control:
    """`sides` has the side that holds each port, which for a neutral is none."""

    def __init__(self, theatre: "Theatre", sides: Mapping[str, str], turn: int) -> None:
        self._theatre, self._sides, atlas = theatre, sides, theatre.atlas
        self.ports = {
            side: tuple(port for port in sides if sides[port] == side) for side in (*theatre.sides, "")
        }
        self.airfields = {
            side: tuple(at for at in atlas.airfields if sides.get(atlas.port_of.get(at, ""), "") == side)
            for side in self.ports
        }
        self.open_lanes = frozenset(key for key in theatre.lanes if self._is_open(key, turn))
        least = theatre.house.scale.repair_port
        self.havens = {
            side: tuple(port for port in ports if atlas.ports[port].size >= least) or ports
            for side, ports in self.ports.items()
        }
        self.prey = cache(self._prey)

    def _is_open(self, key: str, turn: int) -> bool:
        """WP21.1: a lane is shut before its date, and while the enemy holds a port on it or beyond it."""
        theatre = self._theatre
        enemy = theatre.enemy(theatre.side_of[theatre.lanes[key].country])
        onward = [theatre.lanes[each] for each in theatre.downstream(key)]
        blocked = any(self._sides.get(at) == enemy for lane in onward for at in theatre.waypoints(lane))
        return not blocked and all(lane.opens <= turn for lane in onward)

    def _prey(self, side: str, at: str) -> str:
        """WP21.2: a side's fleet in a hex preys on the busiest open enemy lane there, if any."""
        theatre = self._theatre
        theirs = self.open_lanes.difference(theatre.lanes_of(side))
        near = (key for key in theatre.lanes_by.get(at, ()) if key in theirs)
        return max(near, key=theatre.full_load.__getitem__, default="")

    def haven(self, side: str, at: str) -> str:
        """WP6.3: a side's nearest port that can repair, or its nearest of any size if none can."""
        return self._theatre.atlas.nearest_port(self.havens[side], at)
