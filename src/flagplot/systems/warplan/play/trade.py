"""The convoy war: cargo flows down the lanes, and the raiders on each take their toll."""

from flagplot.kernel import UMPIRE_ONLY, counted, listed, slug
from flagplot.systems.warplan.combat.convoy import convoy_attack, cover
from flagplot.systems.warplan.orders import Escort
from flagplot.systems.warplan.play.losses import take_losses
from flagplot.systems.warplan.play.search import plot
from flagplot.systems.warplan.play.war import War, force_of
from flagplot.systems.warplan.state import ROUGH, Group, Known, Toll, fleet_at, fleets, submerged
from flagplot.systems.warplan.theatre import Theatre


def is_open(theatre: Theatre, known: Known, key: str) -> bool:
    """WP21: a lane is shut while the enemy holds a port on it, or on a lane that it feeds."""
    enemy = theatre.enemy(theatre.side_of[theatre.lanes[key].country])
    calls = (at for onward in theatre.downstream(key) for at in theatre.waypoints(theatre.lanes[onward]))
    return not any(at in known.holders and theatre.holder(known, at) == enemy for at in calls)


def sailings(theatre: Theatre, known: Known, country: str) -> dict[str, int]:
    """WP21: the merchants that start on each open lane, feeders first. A short pool is shared out."""
    wanted = {
        key: lane.merchants
        for key, lane in theatre.lanes.items()
        if lane.country == country and is_open(theatre, known, key)
    }
    total = sum(wanted.values())
    afloat = min(total, known.economies[country].pools["merchants"])
    in_order = sorted(wanted, key=lambda key: -len(theatre.downstream(key)))
    return {key: wanted[key] * afloat // (total or 1) for key in in_order}


def loads(theatre: Theatre, known: Known, country: str) -> dict[str, int]:
    """What each of a country's open lanes will carry, if nothing is sunk."""
    carried = sailings(theatre, known, country)
    for key in carried:
        if feeds := theatre.lanes[key].feeds:
            carried[slug(feeds)] += carried[key]
    return carried


def prey(theatre: Theatre, known: Known, side: str, at: str) -> str:
    """The lane that a side's fleet in a hex preys on: the busiest open enemy lane there, if any."""
    near = [
        key for key in theatre.lanes_by.get(at, ()) if theatre.side_of[theatre.lanes[key].country] != side
    ]
    return max(
        (key for key in near if is_open(theatre, known, key)), key=theatre.full_load.__getitem__, default=""
    )


def spare_escorts(theatre: Theatre, known: Known, country: str) -> int:
    assigned = sum(
        known.traffic[key].escorts for key, lane in theatre.lanes.items() if lane.country == country
    )
    return known.economies[country].pools["escorts"] - assigned


def assign_escorts(war: War, order: Escort) -> None:
    """WP21, WP22: only the pool limits a lane's escorts."""
    war.state.traffic[order.lane].escorts = order.escorts
    war.tell(
        war.side,
        f"The {war.theatre.lanes[order.lane].name} lane now has {counted(order.escorts, 'escort')}.",
        "WP21",
    )


def _raid(war: War, key: str, fleet: list[Group], merchants: int) -> int:
    state, lane, at = war.state, war.theatre.lanes[key], fleet[0].hex
    traffic, pools = state.traffic[key], state.economies[lane.country].pools
    chance = war.table.dice("Convoy battle", fleet[0].name, audience=UMPIRE_ONLY)
    raid = convoy_attack(
        chance, war.house, force_of(war.theatre, fleet), merchants, traffic.escorts, war.turn
    )
    if not raid.met:
        war.tell(war.enemy, f"No convoy comes within reach {war.atlas.whereabouts(at)}.", "WP21", at)
        return 0
    toll = state.tolls[key]
    state.tolls[key] = Toll(toll.last + raid.sunk, toll.total + raid.sunk, cover(merchants, traffic.escorts))
    state.sinkings[war.enemy] += raid.sunk * war.house.merchant_points
    pools["merchants"] -= raid.sunk
    pools["escorts"] -= raid.escorts_sunk
    traffic.escorts -= raid.escorts_sunk
    war.table.count("battles")
    war.table.count("convoy battles")
    war.table.count("merchants sunk", raid.sunk)
    where = war.atlas.whereabouts(at)
    who = "Submarines" if submerged(fleet) else "Surface raiders"
    sunk = [counted(raid.sunk, "merchant point")] * bool(raid.sunk) + ["an escort"] * raid.escorts_sunk
    text = f"{who} attack the {lane.name} lane {where}, and sink {listed(sunk) or 'nothing'}."
    war.tell(war.both, text, "WP21", at)
    if suffered := take_losses(war, fleet, raid.raiders):
        war.tell(war.enemy, f"The escorts hit back: {suffered}.", "WP22", at)
    if kills := sum(not hull.strength for hull in raid.raiders):
        war.tell(war.side, f"The escorts sink {counted(kills, 'group')} of the attackers.", "WP22", at)
    plot(war.theatre, state, war.side, at, fleet_at(state, at), ROUGH)
    return raid.sunk


def run_convoys(war: War) -> None:
    """WP21: as a side ends its turn its convoys sail, and each enemy fleet on a lane makes one attack.

    WP10: raid mode does not stop a fleet from preying on a lane.
    """
    theatre, state = war.theatre, war.state
    raiders: dict[str, list[list[Group]]] = {}
    for at, fleet in sorted(fleets(war.at_sea(war.enemy)).items()):
        if not fleet[0].night:
            raiders.setdefault(prey(theatre, state, war.enemy, at), []).append(fleet)
    for key in theatre.lanes_of(war.side):
        state.tolls[key] = Toll(0, state.tolls[key].total, state.tolls[key].cover)
        state.traffic[key].carried = 0
    for country in war.countries():
        afloat, delivered = sailings(theatre, state, country), 0
        for key in afloat:
            for fleet in raiders.get(key, ()):
                afloat[key] -= _raid(war, key, fleet, afloat[key])
            state.traffic[key].carried = afloat[key]
            if feeds := theatre.lanes[key].feeds:
                afloat[slug(feeds)] += afloat[key]
            else:
                delivered += afloat[key]
        income, imports = theatre.countries[country].income, delivered * war.house.convoys.cargo // 100
        state.economies[country].production += income + imports
        if income or imports:
            war.tell(
                war.side, f"{country} gains {income} production at home and {imports} by convoy.", "WP21"
            )
