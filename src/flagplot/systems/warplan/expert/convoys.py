"""The expert's convoy war: escorts, aircraft and research go where they save or sink the most."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise

from flagplot.kernel import slug
from flagplot.systems.warplan.advances import Advances
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot import stations
from flagplot.systems.warplan.bot.plot import Drafts, Plot
from flagplot.systems.warplan.combat.convoy import Edge, cover, escorts_needed, meeting_chance, sinking_chance
from flagplot.systems.warplan.play.research import cannot_begin, projects_left, turns_to_go
from flagplot.systems.warplan.play.trade import escortable_loads
from flagplot.systems.warplan.state import Contact, Wing
from flagplot.systems.warplan.theatre import Theatre

# An attack or a contact counts for half after so many turns.
_MEMORY = 3
# The raiding groups that any lane is taken to have, seen or not.
_UNSEEN = 0.1
# An escort is moved only to a lane where it saves this many times as much.
_STAY = 1.3
# What a point of each advance is worth, beside a point of `find`.
_ADVANCES = Advances(find=10, hit=30, stealth=4, evasion=12, guard=12, escort_hit=8, air_hit=8, air_range=30)
# And what it is worth to let lanes be escorted, or to have something new to build.
_OPENS_LANES, _UNLOCKS = 3000, 50


def _raiders(plot: Plot) -> dict[str, Contact]:
    """The contacts on the side's own lanes."""
    contacts, ports = plot.view.contacts, plot.atlas.ports
    return {at: contacts[at] for at in contacts if at not in ports and plot.control.prey(plot.enemy, at)}


def _threats(plot: Plot) -> dict[str, float]:
    """About how many raiding groups are on each of the side's lanes, by its contacts and its losses."""
    threats: dict[str, float] = defaultdict(float)
    for at, contact in _raiders(plot).items():
        turns = (plot.view.phase - contact.phase) / 2
        threats[plot.control.prey(plot.enemy, at)] += (contact.about or 1) * _MEMORY / (_MEMORY + turns)
    for key in plot.view.traffic:
        if last := plot.view.tolls[key].turn:
            threats[key] += _MEMORY / (_MEMORY + plot.turn - last)
    return threats


@lru_cache(maxsize=4096)
def _savings(theatre: Theatre, load: int, turn: int, defence: Advances) -> list[float]:
    """What each escort in turn saves a lane from one raiding group."""
    house, edge = theatre.house, Edge(defence=defence)
    covers = [cover(load, escorts) for escorts in range(1 + escorts_needed(load))]
    risks = [
        meeting_chance(house, load, each, edge) * sinking_chance(house, each, 1, turn, edge)
        for each in covers
    ]
    return [before - after for before, after in pairwise(risks)]


def escorts(plot: Plot) -> Drafts:
    """Each escort goes where it saves the most. A light lane is covered by fewer than a busy one."""
    theatre, view, threats = plot.theatre, plot.view, _threats(plot)
    for country, economy in view.economies.items():
        defence = theatre.advances(view, country)
        posts = [
            (saving * (_UNSEEN + threats[key]) * (_STAY if place < view.traffic[key].escorts else 1), key)
            for key, load in escortable_loads(theatre, view, country).items()
            for place, saving in enumerate(_savings(theatre, load, plot.turn, defence))
        ]
        wanted = Counter(key for _, key in sorted(posts, reverse=True)[: economy.pools["escorts"]])
        changes = {key: wanted[key] - view.traffic[key].escorts for key in theatre.sailing_order[country]}
        for key in sorted(changes, key=changes.__getitem__):
            if changes[key]:
                yield {"order": "escort", "lane": key, "with": wanted[key]}


def airfields(plot: Plot) -> Drafts:
    """Where aircraft guard convoys, an air group with no raiders under it flies to where there are some."""
    theatre, view = plot.theatre, plot.view
    if not (plot.house.convoys.air_cover and view.traffic):
        yield from stations.airfields(plot)
        return
    raiders = {at: each.about or 1 for at, each in _raiders(plot).items() if view.phase - each.phase <= 2}

    def under(base: str, wing: Wing) -> list[str]:
        return [at for at in raiders if apart(base, at) <= theatre.flying_range(wing)]

    watchers = Counter(at for wing in view.wings.values() for at in under(wing.hex, wing))
    for wing in plot.ready_wings().values() if raiders else ():
        if not under(wing.hex, wing):
            adds = {
                field: sum(raiders[at] / (1 + 2 * watchers[at]) for at in under(field, wing))
                for field in stations.ferries(theatre, plot.control, plot.side, wing.hex)
            }
            if adds and adds[best := max(adds, key=adds.__getitem__)] >= 1:
                yield {"order": "rebase", "group": wing.key, "to": slug(plot.atlas.airfields[best].name)}


def _promise(plot: Plot, key: str) -> float:
    """What a project is worth for each turn that it still needs."""
    theatre, project = plot.theatre, plot.theatre.research[key]
    worth = sum(getattr(project, name) * weight for name, weight in _ADVANCES._asdict().items())
    worth += _OPENS_LANES * any(lane.escorted_after == project.name for lane in theatre.lanes.values())
    return (worth + _UNLOCKS * bool(project.unlocks)) / turns_to_go(theatre, plot.view, key)


def research(plot: Plot) -> Drafts:
    """The project that pays soonest, even if another must be put aside."""
    theatre, view = plot.theatre, plot.view
    for country, economy in view.economies.items() if theatre.research else ():
        keys = [key for key in projects_left(theatre, view, country) if not cannot_begin(theatre, view, key)]
        if keys and (best := max(keys, key=lambda key: _promise(plot, key))) != economy.project:
            yield {"order": "research", "for": slug(country), "project": best}
