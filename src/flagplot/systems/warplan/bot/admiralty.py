"""The bot's escorts, its research and building, and when it lets the turns run on."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import ceil

from flagplot.kernel import slug
from flagplot.systems.warplan.bot.plot import Drafts, Plot
from flagplot.systems.warplan.bot.raiding import PACK, Prospects
from flagplot.systems.warplan.bot.reinforcing import fronts, wanting
from flagplot.systems.warplan.combat.convoy import escorts_needed
from flagplot.systems.warplan.play.escorts import escort_changes
from flagplot.systems.warplan.play.research import cannot_begin, projects_left
from flagplot.systems.warplan.play.trade import loads, sailings
from flagplot.systems.warplan.play.yards import free_yards, not_on_offer
from flagplot.systems.warplan.theatre import Theatre

# Nothing is worth building that will not have this many turns' use.
_USE = 2
_CARRIERS = 4
# The long-range submarine groups that it wants ready for a lane that will open with no escorts.
_FAR_BOATS = 5
# A lane with less cover than this, in percent, is worth a long passage.
_THIN = 25
# In a war of more turns than this the bot runs on, for so many at a time.
_LONG_WAR, _RUN = 40, 4


def escorts(plot: Plot) -> Drafts:
    """Cover the lanes most lately attacked, and then the busiest. Escorts are freed before they are given."""
    for country in plot.view.economies:
        for key, number in escort_changes(plot.theatre, plot.view, country):
            yield {"order": "escort", "lane": key, "with": number}


def research(plot: Plot) -> Drafts:
    """Projects are taken in the scenario's order."""
    for country, economy in plot.view.economies.items() if plot.theatre.research else ():
        for key in () if economy.project else projects_left(plot.theatre, plot.view, country):
            if not cannot_begin(plot.theatre, plot.view, key):
                yield {"order": "research", "for": slug(country), "project": key}


def _submarines(plot: Plot, have: Mapping[str, int]) -> list[str]:
    """The kinds of submarine, the best value first."""
    house = plot.house
    kinds = [
        "submarine",
        *(name for name, kind in house.kinds.items() if kind.role == "submarine" and kind.price),
    ]

    if len(kinds) == 1:
        return kinds
    furthest = max(kinds[1:], key=lambda name: house.kinds[name].supply)
    opening = (
        lane.opens - plot.turn for lane in plot.theatre.lanes_of(plot.enemy).values() if lane.escorted_after
    )
    if have[furthest] < _FAR_BOATS and any(0 < turns <= 2 * house.price(furthest).turns for turns in opening):
        return [furthest]
    prospects = Prospects(plot)
    _, near = prospects.sites(house.scale.supply_levels)

    def value(name: str) -> float:
        kind = house.kinds.get(name)
        supply, attack = (kind.supply, kind.attack) if kind else (0, house.groups.submarine.attack)
        _, tops = prospects.sites(supply or house.scale.supply_levels)
        # Against strong escorts boats must gather in packs, so range pays only where a lane is thin.
        thin = {key: top for key, top in tops.items() if prospects.covers[key] < _THIN}
        best = max(prospects.best(near), prospects.best(thin) if have[name] < _FAR_BOATS else 0)
        return best * attack / house.price(name).cost

    return sorted(kinds, key=value, reverse=True)


def _wishes(plot: Plot, country: str) -> Iterator[str]:
    """What a country should build, the most pressing first."""
    theatre, view, house, economy = plot.theatre, plot.view, plot.house, plot.view.economies[country]
    coming: dict[str, int] = defaultdict(int)
    have = defaultdict(int, economy.pools)
    for work in economy.works:
        coming[work.ware] += work.amount
        have[work.ware] += work.amount
    for group in view.groups.values():
        have[group.model or group.kind] += 1
    carried = loads(theatre, view, country)
    full = sum(theatre.lanes[key].merchants for key in carried)
    # A country that can starve has better uses for its shipyards.
    if plot.doctrine.lift and theatre.objectives and country not in view.reserves:
        if house.delivery_points and have["merchants"] + house.prices.merchants.batch <= full:
            yield "merchants"
        if have["transports"] < plot.doctrine.lift:
            yield "transports"
        if have["landing-craft"] < plot.doctrine.lift:
            yield "landing-craft"
    if (country in view.reserves or house.delivery_points) and have["merchants"] < full:
        yield "merchants"
    threatened = [key for key in carried if view.tolls[key].total or theatre.research]
    short = have["escorts"] < sum(escorts_needed(carried[key]) for key in threatened)
    if short and coming["escorts"] <= len(threatened) // 2:
        yield "escorts"
    yield from _for_the_army(plot, country, have)
    wings, airfields = len(view.wings) + coming["air"], len(plot.control.airfields[plot.side])
    air_war = bool(fronts(plot) and plot.house.ashore.night_troops)
    if not coming["air"] and wings < (2 * airfields if air_war else airfields // 2):
        yield "air"
    lanes = theatre.lanes_of(plot.enemy)
    # More boats than a pack for each lane only crowd one another.
    if not (lanes and house.convoys.crowding and have["submarine"] >= PACK * len(lanes)):
        yield from _for_the_navy(plot, have, full, 0 if coming["air"] else airfields - wings)


def _for_the_navy(plot: Plot, have: Mapping[str, int], merchants: int, empty_airfields: int) -> Iterator[str]:
    """What is built when nothing presses. `merchants` is what the lanes can carry."""
    theatre, house = plot.theatre, plot.house
    if theatre.lanes_of(plot.enemy):
        if theatre.research and have["oilers"] < have["submarine"] // 4:
            yield "oilers"
        yield from _submarines(plot, have)
    if 3 * have["merchants"] < 2 * merchants:
        yield "merchants"
    yield from (
        name for name, kind in house.kinds.items() if kind.role == "carrier" and have[name] < _CARRIERS
    )
    if empty_airfields > 0:
        yield "air"
    yield "patrol"


def _for_the_army(plot: Plot, country: str, have: Mapping[str, int]) -> Iterator[str]:
    """Troops while a front wants more than are on their way, and the craft to land those that are spare."""
    army = [each for each in plot.view.troops.values() if each.country == country]
    spare = [each for each in army if each.hex not in plot.theatre.objectives]
    if not spare and not have["troops"] and wanting(plot, plot.ports[0]):
        yield "troops"
    if have["landing-craft"] < min(sum(each.strength for each in spare), have["transports"]):
        yield "landing-craft"


def _spare(plot: Plot, country: str) -> int:
    """A country's production, less a little for repairs."""
    return plot.view.economies[country].production - 2 * plot.house.upkeep.repair_cost


@lru_cache(maxsize=4096)
def _within_means(theatre: Theatre, yards: int, turns: int) -> frozenset[str]:
    prices = {ware: theatre.house.price(ware) for ware in theatre.house.wares}
    return frozenset(
        ware for ware, each in prices.items() if each.yards <= yards and each.turns + _USE <= turns
    )


def _feasible(plot: Plot, country: str) -> Iterator[str]:
    """The wishes that are on offer, have the shipyards and would be ready in time."""
    theatre, view = plot.theatre, plot.view
    possible = _within_means(theatre, free_yards(theatre, view, country), plot.turns_left)
    for ware in _wishes(plot, country) if possible and plot.ports else ():
        if ware in possible and not not_on_offer(theatre, view, country, ware):
            yield ware


def building(plot: Plot) -> Drafts:
    """Save for the most pressing thing, and pass it over only for lack of a shipyard."""
    for country in plot.view.economies:
        if (spare := _spare(plot, country)) >= plot.theatre.cheapest[country]:
            for ware in _feasible(plot, country):
                if plot.house.price(ware).cost > spare:
                    break
                yield {"order": "build", "for": slug(country), "new": ware}


def _turns_to_next_order(plot: Plot, country: str) -> int:
    """How long a country must save for what it wants next, or else wait for a shipyard."""
    theatre, view = plot.theatre, plot.view
    if not (ware := next(_feasible(plot, country), "")):
        return min((work.turn - plot.turn for work in view.economies[country].works), default=_RUN)
    imports = sum(sailings(theatre, view, country).values()) * plot.house.convoys.cargo // 100
    income = max(1, theatre.grown(country, "income", plot.turn) + imports)
    return ceil((plot.house.price(ware).cost - _spare(plot, country)) / income)


def running(plot: Plot) -> Drafts:
    """Run on while every fleet at sea has its standing orders, until there is something to build."""
    if plot.house.turns > _LONG_WAR and all(each.station for fleet in plot.afloat.values() for each in fleet):
        builders = (each for each in plot.view.economies if plot.theatre.countries[each].shipyards)
        if (turns := min([_RUN, *(_turns_to_next_order(plot, each) for each in builders)])) > 1:
            yield {"order": "run", "turns": turns} | ({"escorts": "follow"} if plot.view.traffic else {})
