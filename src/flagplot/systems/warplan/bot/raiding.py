"""The bot's war on trade: where its submarines and cruisers patrol, and the sweeps of its squadrons."""

from collections import Counter
from functools import lru_cache, partial
from itertools import islice
from operator import attrgetter

from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot.plot import Drafts, Plot, places_in_range, waypoints
from flagplot.systems.warplan.combat.convoy import crowded, meeting_chance
from flagplot.systems.warplan.control import Control
from flagplot.systems.warplan.forms.sailing import unspent
from flagplot.systems.warplan.forms.staff import Aircraft
from flagplot.systems.warplan.limits import OPERATION_POINTS
from flagplot.systems.warplan.play.patrols import bound_for, passage_turns, turns_on_station
from flagplot.systems.warplan.play.search import coast_watch
from flagplot.systems.warplan.state import Group
from flagplot.systems.warplan.theatre import Theatre

# The groups in a pack, some of which are always refitting.
PACK = 5
# What a lane's cover was is half forgotten in so many turns, and one never met is taken to have this much.
_MEMORY, _USUAL_COVER = 8, 30
# What has been met in so many turns, on so many lanes, says something of the others.
_LATELY, _SEVERAL = 13, 3
# A lone cruiser raids where the enemy's coast finds ships no more often than this.
_QUIET = 30
# What is left of a station's worth under the enemy's aircraft.
_UNDER_AIR = 0.55
_KIND_AND_STATION = attrgetter("kind", "model", "station")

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


def _believed_covers(plot: Plot) -> dict[str, int]:
    """Each enemy lane's cover. If several have been tried lately, no other is taken to be thinner."""
    lanes, tolls, turn = plot.theatre.lanes_of(plot.enemy), plot.view.tolls, plot.turn
    lately = [tolls[key].cover for key in lanes if tolls[key].turn and turn - tolls[key].turn <= _LATELY]
    usual = max(_USUAL_COVER, min(lately)) if len(lately) >= _SEVERAL else _USUAL_COVER
    covers = {}
    for key, lane in lanes.items():
        if (toll := tolls[key]).turn:
            trust = _MEMORY / (_MEMORY + turn - toll.turn)
            covers[key] = round(trust * toll.cover + (1 - trust) * usual)
        else:
            # A lane that opens in the middle of a war has had no time to find escorts.
            covers[key] = 0 if lane.opens > 1 and turn - lane.opens <= _LATELY else usual
    return covers


@lru_cache(maxsize=4096)
def _takings(theatre: Theatre, key: str, cover: int) -> float:
    """A lane that cannot yet take escorts counts double, since the chance will not last."""
    load, unready = theatre.full_load[key], theatre.lanes[key].escorted_after and cover < _USUAL_COVER // 2
    takings = meeting_chance(theatre.house, load, cover) * min(1, load / 20) * (1 - cover / 160)
    return 2 * takings if unready else takings


@lru_cache(maxsize=1024)
def _sites(
    theatre: Theatre, control: Control, side: str, supply: int, surface: bool, aircraft: Aircraft
) -> tuple[Grounds, dict[str, float]]:
    """The grounds, allowing for the enemy's aircraft, and how good the best on each lane is."""
    skies = frozenset().union(*(places_in_range(theatre, *wing) for wing in aircraft))
    sites, best = {}, dict[str, float]()
    for at, (key, goodness) in _grounds(theatre, control, side, supply, surface).items():
        if at in skies:
            if surface:
                continue
            goodness *= _UNDER_AIR
        sites[at] = key, goodness
        if goodness > best.get(key, 0):
            best[key] = goodness
    return sites, best


@lru_cache(maxsize=256)
def _share(theatre: Theatre, raiders: int) -> int:
    return crowded(theatre.house, 100, raiders)


class Prospects:
    """What the enemy's lanes are worth to a raider, going by their cover and the raiders already on them."""

    def __init__(self, plot: Plot) -> None:
        self.plot, self.covers = plot, _believed_covers(plot)
        self.takings = {key: _takings(plot.theatre, key, cover) for key, cover in self.covers.items()}
        self.crowds: Counter[str] | None = None
        if plot.house.convoys.crowding:
            stations = [group.station for group in plot.view.groups.values() if group.station]
            self.crowds = Counter(map(partial(plot.control.prey, plot.side), stations))

    def sites(self, supply: int, surface: bool = False) -> tuple[Grounds, dict[str, float]]:
        plot = self.plot
        return _sites(plot.theatre, plot.control, plot.side, supply, surface, plot.enemy_aircraft())

    def lane(self, key: str, own: str = "") -> float:
        """What a lane is worth to one more group, or to a group that is counted on its `own` already."""
        if self.crowds is None:
            return self.takings[key]
        return self.takings[key] * _share(self.plot.theatre, self.crowds.get(key, 0) + (key != own)) / 100

    def best(self, tops: dict[str, float], own: str = "") -> float:
        worth = self.takings if self.crowds is None else {key: self.lane(key, own) for key in tops}
        return max([worth[key] * goodness for key, goodness in tops.items()], default=0)


@lru_cache(maxsize=1 << 14)
def _nearness(theatre: Theatre, at: str, station: str) -> float:
    return 1 / (3 + passage_turns(theatre.house, apart(at, station)))


def _choose(plot: Plot, group: Group, worth: dict[str, float], covers: dict[str, int]) -> str:
    """Join a pack against strong escorts, and otherwise spread out. Near is better than far."""
    groups = plot.view.groups.values()
    boats = [each.station for each in groups if each.kind == "submarine" and each is not group]
    ships = [each.station for each in groups if each.kind != "submarine" and each is not group]
    manned, shared = (
        (Counter(boats), set(ships)) if group.kind == "submarine" else (Counter(ships), set(boats))
    )
    least, scores = plot.doctrine.good * max(worth.values()), {}
    for at in [at for at in worth if worth[at] >= least and at not in shared]:
        company = 1.0
        if at in manned:
            packing = covers[plot.control.prey(plot.side, at)] >= plot.doctrine.pack_cover
            company = 3 if packing and manned[at] < PACK else 0.5 / manned[at]
        scores[at] = worth[at] * company * _nearness(plot.theatre, group.hex, at) * plot.rng.uniform(0.7, 1)
    return max(scores, key=scores.__getitem__, default="")


def _refitting(plot: Plot, group: Group) -> bool:
    """Whether a group is in port or making for one, so that a new station costs it no time."""
    return group.hex in plot.atlas.ports or bound_for(plot.theatre, plot.control, group) != group.station


def patrols(plot: Plot) -> Drafts:
    """Every submarine group has a station, and a surface raider too if there is a quiet one."""
    if not plot.theatre.lanes_of(plot.enemy):
        return
    groups, doctrine = plot.view.groups.values(), plot.doctrine
    raiders = [group for group in groups if group.kind == "submarine"]
    for kind in doctrine.raiders:
        ships = [group for group in groups if group.kind == kind]
        fresh = (each for each in ships if unspent([each]))
        raiders += [each for each in ships if each.station] or islice(fresh, 1)
    if not raiders:
        return
    prospects = Prospects(plot)
    known: dict[tuple[str, str, str], tuple[float, float]] = {}
    content = set()
    for group, alike in zip(raiders, map(_KIND_AND_STATION, raiders), strict=True):
        if alike in content:
            continue
        present, best = known[alike] = known.get(alike) or _present_and_best(prospects, group)
        if present >= best * doctrine.poor:
            content.add(alike)
        elif present < best * doctrine.bad or _refitting(plot, group):
            sites, tops = prospects.sites(plot.house.full_supply(group), group.kind != "submarine")
            own = plot.control.prey(plot.side, group.station)
            lanes = {key: prospects.lane(key, own) for key in tops}
            worth = {at: lanes[key] * goodness for at, (key, goodness) in sites.items()}
            if station := _choose(plot, group, worth, prospects.covers):
                yield {"order": "patrol", "fleet": group.hex, "groups": [group.key], "at": station}


def _present_and_best(prospects: Prospects, group: Group) -> tuple[float, float]:
    """What a group's station is worth to it, and what the best would be."""
    plot = prospects.plot
    sites, tops = prospects.sites(plot.house.full_supply(group), group.kind != "submarine")
    own, goodness = sites.get(group.station, ("", 0))
    present = prospects.lane(own, own) * goodness if own else 0
    return present, prospects.best(tops, plot.control.prey(plot.side, group.station))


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
