"""The bot's war on trade: where its submarines and cruisers patrol, and the sweeps of its squadrons."""

from collections import Counter
from functools import lru_cache

from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot.plot import Drafts, Plot, waypoints
from flagplot.systems.warplan.combat.convoy import meeting_chance
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.forms.sailing import unspent
from flagplot.systems.warplan.forms.staff import Aircraft
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play.patrols import passage_turns, turns_on_station
from flagplot.systems.warplan.play.search import coast_watch
from flagplot.systems.warplan.state import Group
from flagplot.systems.warplan.theatre import Theatre

# The cover, in percent, from which submarines do better in packs. Some of a pack are always refitting.
_PACK_COVER, _PACK = 60, 5
# What a lane's cover was is half forgotten in so many turns, and one never met is taken to have this much.
_MEMORY, _USUAL_COVER = 8, 30
# A station is chosen if it is this nearly the best. It is given up below these, in port and at sea.
_GOOD, _POOR, _BAD = 0.75, 0.6, 0.35
# A lone cruiser raids where the enemy's coast finds ships no more often than this.
_QUIET = 30

# The lane that each station preys on, and how good the place is, from 0 to 1.
Grounds = dict[str, tuple[str, float]]


@lru_cache(maxsize=256)
def _grounds(theatre: Theatre, control: Control, side: str, supply: int, surface: bool) -> Grounds:
    """A good place takes little of a patrol to reach, and is out of the enemy's sight."""
    house, atlas, enemy = theatre.house, theatre.atlas, theatre.enemy(side)
    grounds = {}
    for key in theatre.lanes_of(enemy):
        for at in waypoints(theatre)[key] if key in control.open_lanes and control.ports[side] else ():
            distance, watch = (
                atlas.distance(at, control.haven(side, at)),
                coast_watch(theatre, control.ports[enemy], at),
            )
            waiting = turns_on_station(house, supply, distance)
            if waiting and not (surface and watch > _QUIET):
                safety = (1 - watch / 800) * (1 if atlas.deep(at) else 0.85)
                grounds[at] = (
                    control.prey(side, at),
                    safety * waiting / (waiting + 2 * passage_turns(house, distance) - 1),
                )
    return grounds


@lru_cache(maxsize=1024)
def _in_range(theatre: Theatre, base: str, reach: int) -> frozenset[str]:
    return frozenset(at for lane in waypoints(theatre).values() for at in lane if apart(base, at) <= reach)


def _believed_cover(plot: Plot, key: str) -> int:
    toll = plot.view.tolls[key]
    if not toll.turn:
        # A lane that opens in the middle of a war has had no time to find escorts.
        return 0 if plot.theatre.lanes[key].opens > 1 else _USUAL_COVER
    trust = _MEMORY / (_MEMORY + plot.turn - toll.turn)
    return round(trust * toll.cover + (1 - trust) * _USUAL_COVER)


def worths(plot: Plot, supply: int, surface: bool = False) -> dict[str, float]:
    """What each station is worth to a group with so much supply. Do not alter it."""
    covers = tuple(_believed_cover(plot, key) for key in plot.theatre.lanes_of(plot.enemy))
    return _worths(plot.theatre, plot.control, plot.side, supply, surface, covers, plot.enemy_aircraft())


def _takings(theatre: Theatre, key: str, cover: int) -> float:
    """A lane that cannot yet take escorts counts double, since the chance will not last."""
    load, unready = theatre.full_load[key], theatre.lanes[key].escorted_after and cover < _USUAL_COVER // 2
    takings = meeting_chance(theatre.house, load, cover) * min(1, load / 20) * (1 - cover / 160)
    return 2 * takings if unready else takings


@lru_cache(maxsize=64)
def _worths(
    theatre: Theatre,
    control: Control,
    side: str,
    supply: int,
    surface: bool,
    covers: tuple[int, ...],
    aircraft: Aircraft,
) -> dict[str, float]:
    lanes = theatre.lanes_of(theatre.enemy(side))
    takings = {key: _takings(theatre, key, cover) for key, cover in zip(lanes, covers, strict=True)}
    skies = frozenset().union(*(_in_range(theatre, *wing) for wing in aircraft))
    return {
        at: takings[key] * goodness * (0.55 if at in skies else 1)
        for at, (key, goodness) in _grounds(theatre, control, side, supply, surface).items()
        if not (surface and at in skies)
    }


def _choose(plot: Plot, group: Group, worth: dict[str, float]) -> str:
    """Join a pack against strong escorts, and otherwise spread out. Near is better than far."""
    groups = plot.view.groups.values()
    manned = Counter(each.station for each in groups if each is not group)
    shared = {each.station for each in groups if (each.kind == "submarine") != (group.kind == "submarine")}
    least, scores = _GOOD * max(worth.values()), {}
    for at in (at for at in worth if worth[at] >= least and at not in shared):
        packing = _believed_cover(plot, plot.control.prey(plot.side, at)) >= _PACK_COVER
        company = 1 if not manned[at] else 3 if packing and manned[at] < _PACK else 0.5 / manned[at]
        nearness = 1 / (3 + passage_turns(plot.house, apart(group.hex, at)))
        scores[at] = worth[at] * company * nearness * plot.rng.uniform(0.7, 1)
    return max(scores, key=scores.__getitem__, default="")


def patrols(plot: Plot) -> Drafts:
    """Every submarine group has a station, and one cruiser group if there is a quiet one."""
    if not plot.theatre.lanes_of(plot.enemy):
        return
    groups = plot.view.groups.values()
    raiders = [group for group in groups if group.kind == "submarine"]
    cruisers = [group for group in groups if group.kind == "cruiser"]
    raiders += [each for each in cruisers if each.station] or [each for each in cruisers if unspent([each])][
        :1
    ]
    known: dict[tuple[int, bool], tuple[dict[str, float], float]] = {}
    for group in raiders:
        kind = plot.house.full_supply(group), group.kind != "submarine"
        if kind not in known:
            worth = worths(plot, *kind)
            known[kind] = worth, max(worth.values(), default=0)
        worth, best = known[kind]
        least = best * (_POOR if group.hex in plot.atlas.ports else _BAD)
        if worth.get(group.station, 0) < least and (station := _choose(plot, group, worth)):
            yield {"order": "patrol", "fleet": group.hex, "groups": [group.key], "at": station}


def sweeps(plot: Plot) -> Drafts:
    """Now and then a whole squadron goes out to a lane within one move, clear of the enemy's aircraft."""
    theatre = plot.theatre
    lanes = [key for key in theatre.lanes_of(plot.enemy) if key in plot.control.open_lanes]
    for port, fleet in plot.in_port.items() if lanes and not plot.in_being() else ():
        if (
            len(fleet) < 2
            or plot.rng.random() > plot.doctrine.sortie
            or len(ships := plot.ships(fleet, OPERATION_POINTS)) < 2
        ):
            continue
        reach = plot.atlas.reach(port, plot.move_range)
        near = [at for key in lanes for at in waypoints(theatre)[key] if at in reach]
        if clear := [at for at in near if plot.free(at) and not plot.under_air(at)]:
            yield plot.move(ships, plot.rng.choice(clear), "fleet")
