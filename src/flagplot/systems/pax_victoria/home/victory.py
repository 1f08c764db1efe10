"""Objectives and the final score (PG8)."""

from fractions import Fraction
from typing import get_args

from flagplot.kernel import Outcome, counted, listed
from flagplot.systems.pax_victoria.home.economy import worth
from flagplot.systems.pax_victoria.scenario import House, Ranked
from flagplot.systems.pax_victoria.state import Cabinet, State
from flagplot.systems.pax_victoria.units import ASSAULT
from flagplot.systems.pax_victoria.world import Setting, World

OBJECTIVES = {
    "homeland": "Keep every home city",
    "largest-army": "The largest army",
    "best-army": "The best army",
    "largest-navy": "The largest navy",
    "best-navy": "The best navy",
    "zones": "Control named zones",
    "crown-lands": "Hold Crown cities",
    "conquest": "Conquer cities",
}
_BY_POSITION = {
    "homeland": "hold all your home cities at the end",
    "largest-army": "the greatest strength on land",
    "best-army": "the highest average strength on land",
    "largest-navy": "the most ships",
    "best-navy": "the highest average strength of Fleets",
    "zones": "for each zone that you name and control at the end",
    "crown-lands": "for each Crown city that you hold",
    "conquest": "for each city of another nation that you hold",
}
_BY_DEEDS = _BY_POSITION | {
    "homeland": "hold all your home cities, and gain more hexes than you lose",
    "best-army": "the most victories on land",
    "largest-navy": "the most ships at sea",
    "best-navy": "the most victories at sea",
    "zones": "control every zone that you name, with a Fleet in each",
}
RANKED: tuple[str, ...] = get_args(Ranked)


def lead_needed(setting: Setting, nation: str, objective: str) -> int:
    """PG8.1: by how much the largest or the best must lead the next. A nation may have its own figure."""
    own = setting.nations[nation].leads.items() if nation else ()
    return next((lead for each, lead in own if each == objective), setting.house.lead)


def meaning(setting: Setting, objective: str, nation: str = "") -> str:
    """What an objective asks for in this scenario, of one nation or of any."""
    house = setting.house
    text = (_BY_DEEDS if house.scoring == "deeds" else _BY_POSITION)[objective]
    if objective == "zones" and house.scoring == "deeds" and house.zone_turns > 1:
        text += f", for the last {house.zone_turns} turns"
    if objective in RANKED and (lead := lead_needed(setting, nation, objective)):
        text += f", by {lead} or more"
    return f"{text}, and at least {least}" if (least := _least(house, objective)) > 1 else text


def _least(house: House, objective: str) -> int:
    """PG8.1: the best army or navy must have won the `proof` by itself."""
    return house.proof if house.scoring == "deeds" and objective in ("best-army", "best-navy") else 0


def points_for(setting: Setting, objective: str) -> int:
    points: int = getattr(setting.house.points, objective.replace("-", "_"))
    return points


def _mean(strengths: list[int]) -> Fraction:
    return Fraction(sum(strengths), len(strengths) or 1)


def measure(world: World, nation: str, objective: str) -> Fraction | int:
    """PG8.1: the figure by which armies or navies are ranked."""
    deeds = world.house.scoring == "deeds"
    if objective == "largest-army":
        return world.army_strength(nation)
    if objective == "largest-navy":
        return sum(ship.at in world.board.zones or not deeds for ship in world.navy(nation))
    if deeds:
        power = world.powers[nation]
        return power.land_victories if objective == "best-army" else power.sea_victories
    if objective == "best-army":
        faces = map(world.face, world.army(nation))
        return _mean([face.strength for face in faces if face.role in (*ASSAULT, "artillery")])
    return _mean([ship.current for ship in world.navy(nation) if ship.kind == "fleet"])


def ground_gained(world: World, nation: str) -> int:
    """PG8.1: hexes of other nations that it holds, less its own that others hold."""
    homeland = world.board.homeland
    foreign = [(homeland[at], whose) for at, whose in world.position.taken.items() if homeland[at]]
    return sum(whose == nation for _, whose in foreign) - sum(home == nation for home, _ in foreign)


def holds_named_zones(world: World, nation: str, cabinet: Cabinet) -> bool:
    """PG8.1: whether the nation has a Fleet in the box of every zone that it named."""
    guarded = {ship.at for ship in world.navy(nation) if ship.box and ship.kind == "fleet"}
    return bool(cabinet.zones) and guarded.issuperset(cabinet.zones)


def times_met(world: World, nation: str, cabinet: Cabinet, objective: str) -> int:
    """PG8.1: how many times an objective scores."""
    deeds = world.house.scoring == "deeds"
    homes = [world.board.homeland[at] for at in world.cities(nation)]
    if objective == "homeland":
        whole = homes.count(nation) == len(world.board.cities_of(nation))
        return whole and (not deeds or ground_gained(world, nation) > 0)
    if objective == "zones" and deeds:
        return holds_named_zones(world, nation, cabinet) and cabinet.zone_turns >= min(
            world.house.zone_turns, world.house.turns
        )
    if objective == "zones":
        return sum(nation in world.controllers(zone) for zone in cabinet.zones)
    if objective == "crown-lands":
        return homes.count("")
    if objective == "conquest":
        return sum(home not in ("", nation) for home in homes)
    own = measure(world, nation, objective)
    best_other = max(measure(world, each, objective) for each in world.names if each != nation)
    lead = lead_needed(world.setting, nation, objective)
    return own > 0 and own >= max(best_other + lead, _least(world.house, objective))


def is_proven(world: World, nation: str) -> bool:
    """PG8.3: whether a nation has won enough attacks for its objectives and prosperity to score."""
    return world.powers[nation].attacks_won >= world.house.proof


def aim(world: World, cabinet: Cabinet, objective: str) -> str:
    """An objective's name, with any condition that the name leaves out."""
    if objective == "zones":
        return f"{OBJECTIVES[objective]}: {listed(map(world.board.place, cabinet.zones))}"
    gains = objective == "homeland" and world.house.scoring == "deeds"
    return OBJECTIVES[objective] + (", and gain ground" if gains else "")


def open_score(world: World, nation: str) -> list[tuple[str, int]]:
    """PG6.2, PG8.2, PG8.4: the points that everyone can count: cities, victories, blockade and collapse."""
    points, power, cities = world.house.points, world.powers[nation], len(world.cities(nation))
    if world.house.scoring == "deeds":
        lines = [
            ("Cities won, less cities lost", points.city * (cities - len(world.board.cities_of(nation))))
        ]
    else:
        lines = [("Cities held", points.city * cities)]
    for count, each, where in (
        (power.land_victories, points.land_victory, "on land"),
        (power.sea_victories, points.sea_victory, "at sea"),
    ):
        if each:
            lines.append((f"{counted(count, 'victory', 'victories')} {where}", count * each))
    if points.blockade and (turns := power.turns_blockaded):
        lines.append((f"{counted(turns, 'turn')} under blockade", -turns * points.blockade))
    if power.collapsed:
        lines.append(("Economic collapse", -points.collapse))
    return lines


def score(world: World, nation: str, cabinet: Cabinet) -> list[tuple[str, int]]:
    """PG8: a nation's points, line by line, with its objectives first."""
    house = world.house
    lines = [
        (aim(world, cabinet, each), points_for(world.setting, each) * times_met(world, nation, cabinet, each))
        for each in cabinet.objectives
    ]
    if house.prosperity:
        lines.append(("Prosperity", (cabinet.earned + worth(house, cabinet.cards)) // house.prosperity))
    if not is_proven(world, nation):
        wanted = f"needs {counted(house.proof, 'attack')} won"
        lines = [(f"{what} ({wanted})", 0) for what, _ in lines]
    lines += open_score(world, nation)
    if cabinet.awarded:
        lines.append(("Awarded by control", cabinet.awarded))
    return lines


def outcome(setting: Setting, state: State) -> Outcome:
    """PG8.5: the most points win. A tie goes to more cities, and then to the larger army."""
    world = World(setting, state.position)
    scores = {nation: sum(points for _, points in state.scores[nation]) for nation in setting.nations}
    ranks = {each: (scores[each], len(world.cities(each)), world.army_strength(each)) for each in scores}
    winners = tuple(nation for nation, rank in ranks.items() if rank == max(ranks.values()))
    verb = "wins" if len(winners) == 1 else "draw"
    points = counted(scores[winners[0]], "point")
    return Outcome(
        winners,
        f"{listed(setting.names[each] for each in winners)} {verb} with {points}.",
        scores,
        setting.house.turns,
    )
