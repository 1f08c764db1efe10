"""One fleet's attack on a convoy lane."""

from typing import NamedTuple

from flagplot.kernel import Chance
from flagplot.systems.warplan.advances import Advances
from flagplot.systems.warplan.combat.fire import Force, Hull, check, fire, share, surface_attack, volley
from flagplot.systems.warplan.combat.surface import by_guns
from flagplot.systems.warplan.house import House
from flagplot.systems.warplan.limits import MERCHANTS_AN_ESCORT, MOST_ESCORTS

# However much research and air cover there is, a convoy can still be met.
_LEAST_SHARE = 10


class Edge(NamedTuple):
    """What each side brings to a convoy battle besides its ships. `crowd` is the lane's raiding groups."""

    attack: Advances = Advances()
    defence: Advances = Advances()
    air_cover: bool = False
    crowd: int = 1


NO_EDGE = Edge()


class Raid(NamedTuple):
    met: bool
    sunk: int
    escorts_sunk: int
    raiders: Force


def escorts_needed(merchants: int) -> int:
    """WP22.1: the escorts that can be of use, which is a tenth of the merchants and never more than ten.

    >>> escorts_needed(45), escorts_needed(200)
    (5, 10)
    """
    return min(-(-merchants // MERCHANTS_AN_ESCORT), MOST_ESCORTS)


def cover(merchants: int, escorts: int) -> int:
    """WP22.1: how well a lane is covered, in percent."""
    return min(100, 100 * MERCHANTS_AN_ESCORT * min(escorts, MOST_ESCORTS) // merchants) if merchants else 0


def guard(house: House, turn: int, defence: Advances = NO_EDGE.defence) -> int:
    """WP22.2: the escorts' skill, which grows turn by turn and with research."""
    convoys = house.convoys
    return min(convoys.best_guard, convoys.guard + convoys.learning * (turn - 1) // 10 + defence.guard)


def crowded(house: House, percent: int, groups: int) -> int:
    """WP21.5: what is left of a chance to meet a convoy, with so many raiding groups on the lane."""
    return percent * 100 // (100 + house.convoys.crowding * (groups - 1))


def meeting_chance(house: House, merchants: int, covered: int, edge: Edge = NO_EDGE) -> int:
    """WP21.2: ships are harder to meet on a quiet lane, in convoy (WP22.1) and under air cover (WP21.3)."""
    convoys = house.convoys
    percent = share(convoys.find, max(_LEAST_SHARE, 100 + edge.attack.find - edge.defence.evasion))
    percent = share(percent, 100 + convoys.stragglers * (100 - covered) // 100)
    if merchants < convoys.busy:
        percent = share(percent, 100 * merchants // convoys.busy)
    if edge.air_cover:
        percent = share(percent, 100 - convoys.air_cover)
    return min(100, crowded(house, percent, edge.crowd))


def salvos(house: House, raiders: Force) -> tuple[int, int]:
    """WP22.3: the groups that get at a convoy, and their shots. They share it, so each adds less."""
    convoys = house.convoys

    def shots_of(hull: Hull) -> int:
        count = surface_attack(house, hull) * convoys.salvos
        return count if hull.kind == "submarine" else share(count, convoys.scatter)

    first, *others = sorted(map(shots_of, raiders), reverse=True)[: convoys.largest_pack]
    return 1 + len(others), first + share(sum(others), convoys.pack)


def sinking_chance(house: House, covered: int, groups: int, turn: int, edge: Edge = NO_EDGE) -> int:
    """WP22.3: escorts stop shots by their cover and their skill, and a pack divides their attention."""
    stopped = covered * guard(house, turn, edge.defence) // (100 * groups)
    return min(100, house.convoys.hit + edge.attack.hit) * (100 - stopped) // 100


def unseen(percent: int, attack: Advances) -> int:
    """WP3.2: a chance to hit raiders, less what their research saves them."""
    return min(100, percent * max(_LEAST_SHARE, 100 - attack.stealth) // 100)


def hitting_back(house: House, turn: int, edge: Edge = NO_EDGE) -> int:
    """WP22.2: the chance that each escort hits the raiders."""
    skill = guard(house, turn, edge.defence)
    return unseen(share(house.convoys.escort_hit + edge.defence.escort_hit, skill), edge.attack)


def convoy_attack(
    chance: Chance,
    house: House,
    raiders: Force,
    merchants: int,
    escorts: int,
    turn: int,
    edge: Edge = NO_EDGE,
) -> Raid:
    """WP21.2: raiders that meet a convoy fire at its merchants, and its escorts fire back."""
    covered = cover(merchants, escorts)
    if not merchants or not chance.draw(
        check("Meets a convoy", meeting_chance(house, merchants, covered, edge))
    ):
        return Raid(False, 0, 0, raiders)
    groups, count = salvos(house, raiders)
    percent = sinking_chance(house, covered, groups, turn, edge)
    sunk = min(merchants, chance.part(volley, "Merchants sunk", count, percent))
    meeting = min(escorts, escorts_needed(merchants))
    raiders = chance.part(fire, house, "Escorts", meeting, hitting_back(house, turn, edge), raiders, by_guns)
    escort_lost = meeting > 0 and chance.draw(check("Escort sunk", house.convoys.escort_loss))
    return Raid(True, sunk, 1 if escort_lost else 0, raiders)
