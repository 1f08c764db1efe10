"""The convoy war: as a side ends its turn its aircraft patrol, and its convoys sail past the raiders."""

from collections.abc import Sequence

from flagplot.kernel import UMPIRE_ONLY
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.combat.air import air_patrol
from flagplot.systems.warplan.combat.convoy import Edge, Raid, convoy_attack, cover, unseen
from flagplot.systems.warplan.play.convoy_news import ConvoyNews
from flagplot.systems.warplan.play.losses import take_losses
from flagplot.systems.warplan.play.search import plot
from flagplot.systems.warplan.play.trade import land_cargo, sailings
from flagplot.systems.warplan.play.war import War, force_of
from flagplot.systems.warplan.state import ROUGH, Group, Toll, Wing, fleet_at, fleets, submerged
from flagplot.systems.warplan.words import fleet_name

# A lane that has had no attack for so many turns is news when it has one.
_QUIET_TURNS = 6

# Aircraft on patrol, and how far they reach.
Cover = list[tuple[Wing | Group, int]]


def _air_cover(war: War) -> Cover:
    """WP21.3: air groups that have not flown this turn, and carriers at sea by day."""
    wings = (wing for wing in war.state.wings.values() if wing.side == war.side and wing.ready)
    carriers = (group for group in war.at_sea(war.side) if group.air and not group.night)
    return [
        *((wing, war.theatre.flying_range(wing)) for wing in wings),
        *((group, war.house.combat.carrier_range) for group in carriers),
    ]


def _over(aircraft: Cover, at: str) -> list[Wing | Group]:
    """WP21.3: the aircraft that reach a hex."""
    return [unit for unit, reach in aircraft if apart(unit.hex, at) <= reach]


def _patrol_from_the_air(
    war: War, news: ConvoyNews, fleet: Sequence[Group], patrols: Sequence[Wing | Group]
) -> None:
    """WP16.3: only a hit betrays the submarines."""
    theatre, state, at = war.theatre, war.state, fleet[0].hex
    skill = war.house.combat.air_patrol + max(
        theatre.advances(state, each.country).air_hit for each in patrols
    )
    percent = unseen(skill, theatre.advances(state, fleet[0].country))
    chance = war.table.dice("Air patrol", fleet[0].name, audience=UMPIRE_ONLY)
    before = force_of(theatre, fleet)
    if (after := air_patrol(chance, war.house, len(patrols), percent, before)) == before:
        return
    war.table.count("air patrol hits")
    suffered, where = take_losses(war, fleet, after), war.atlas.whereabouts(at)
    news.add(
        fleet,
        to_raiders=[f"Aircraft hit {fleet_name(fleet)} {where}.", *suffered],
        to_convoys=[f"Patrols from {patrols[0].name} hit submarines {where}."],
    )
    plot(theatre, state, war.side, at, fleet_at(state, at), ROUGH)


def _raid(
    war: War, news: ConvoyNews, key: str, fleet: list[Group], merchants: int, air_cover: bool, crowd: int
) -> Raid:
    """WP21.2: one fleet's attack on a lane."""
    theatre, state, lane = war.theatre, war.state, war.theatre.lanes[key]
    traffic, pools, toll = state.traffic[key], state.economies[lane.country].pools, state.tolls[key]
    attack, defence = theatre.advances(state, fleet[0].country), theatre.advances(state, lane.country)
    edge = Edge(attack, defence, air_cover, crowd)
    chance = war.table.dice("Convoy battle", fleet[0].name, audience=UMPIRE_ONLY)
    raid = convoy_attack(
        chance, war.house, force_of(theatre, fleet), merchants, traffic.escorts, war.turn, edge
    )
    if not raid.met:
        return raid
    if not toll.turn or war.turn - toll.turn > _QUIET_TURNS:
        war.call(war.side, f"the {lane.name} lane has come under attack")
    covered = cover(merchants, traffic.escorts)
    state.tolls[key] = Toll(toll.last + raid.sunk, toll.total + raid.sunk, covered, war.turn)
    state.sinkings[war.enemy] += raid.sunk * war.house.merchant_points
    pools["merchants"] -= raid.sunk
    pools["escorts"] -= raid.escorts_sunk
    traffic.escorts -= raid.escorts_sunk
    war.table.count("battles")
    war.table.count("convoy battles")
    war.table.count("merchants sunk", raid.sunk)
    war.table.count(f"merchants sunk on the {lane.name} lane", raid.sunk)
    war.tally(war.side, "merchants sunk", raid.sunk)
    suffered = take_losses(war, fleet, raid.raiders)
    news.add_raid(key, fleet, raid, suffered, air_cover)
    plot(theatre, state, war.side, fleet[0].hex, fleet_at(state, fleet[0].hex), ROUGH)
    return raid


def _raiders(war: War, news: ConvoyNews, aircraft: Cover) -> dict[str, list[list[Group]]]:
    """WP21.2: the enemy's fleets at sea, by the lane that each preys on. WP10: in either mode."""
    if war.house.combat.air_patrol:
        for at, fleet in sorted(fleets(war.at_sea(war.enemy)).items()):
            if submerged(fleet) and not fleet[0].night and (patrols := _over(aircraft, at)):
                _patrol_from_the_air(war, news, fleet, patrols)
    control = war.theatre.control(war.state)
    raiders: dict[str, list[list[Group]]] = {}
    for at, fleet in sorted(fleets(war.at_sea(war.enemy)).items()):
        if not fleet[0].night and any(group.kind != "transport" for group in fleet):
            raiders.setdefault(control.prey(war.enemy, at), []).append(fleet)
    return raiders


def run_convoys(war: War) -> None:
    """WP21: cargo flows down the lanes, and each enemy fleet on one makes one attack."""
    theatre, state, aircraft = war.theatre, war.state, _air_cover(war)
    news = ConvoyNews(war)
    raiders = _raiders(war, news, aircraft)
    for fleet in raiders.get("", ()):
        if fleet[0].raid and _waiting(fleet):
            news.add_miss("", fleet)
    for key in theatre.lanes_of(war.side):
        toll = state.tolls[key]
        state.tolls[key] = Toll(0, toll.total, toll.cover, toll.turn)
        state.traffic[key].carried = 0
    for country in war.countries():
        afloat, delivered = sailings(theatre, state, country), 0
        for key in afloat:
            crowd = sum(map(len, raiders.get(key, ())))
            for fleet in raiders.get(key, ()):
                raid = _raid(war, news, key, fleet, afloat[key], bool(_over(aircraft, fleet[0].hex)), crowd)
                afloat[key] -= raid.sunk
                if not raid.met:
                    news.add_miss(key, fleet)
            state.traffic[key].carried = afloat[key]
            if onward := theatre.downstream(key)[1:]:
                afloat[onward[0]] += afloat[key]
            else:
                delivered += afloat[key]
        land_cargo(war, country, delivered)
    news.tell()


def _waiting(fleet: Sequence[Group]) -> bool:
    """WP21.2: whether a fleet is lying in wait, and not on passage or carrying troops."""
    return all(group.kind != "transport" and group.station in ("", group.hex) for group in fleet)
