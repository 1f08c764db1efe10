"""War, peace, alliances and treaties (PG4)."""

from functools import partial

from msgspec.structs import replace

from flagplot.geography import hex_distance
from flagplot.kernel import EVERYONE
from flagplot.systems.pax_victoria.land.ground import occupy
from flagplot.systems.pax_victoria.orders import Declare, Sign
from flagplot.systems.pax_victoria.sea.control import clear_ports
from flagplot.systems.pax_victoria.state import Unit
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.view import readers
from flagplot.systems.pax_victoria.world import World


def set_war(world: World, one: str, other: str, at_war: bool) -> None:
    for nation, enemy in ((one, other), (other, one)):
        power = world.powers[nation]
        power.enemies = sorted({*power.enemies, enemy} if at_war else {*power.enemies} - {enemy})
        power.offers.pop(enemy, None)


def leave_alliance(world: World, nation: str) -> None:
    for ally in world.powers[nation].allies:
        world.powers[ally].allies.remove(nation)
    world.powers[nation].allies = []


def unite(world: World, members: list[str]) -> None:
    for nation in members:
        power = world.powers[nation]
        power.allies = sorted(set(members) - {nation})
        power.offers = {other: offer for other, offer in power.offers.items() if other not in members}


def turn_out_garrisons(world: World) -> list[tuple[Unit, str]]:
    """PG4.3: move each unit in a former ally's Fortress to the nearest empty hex, and say where it was."""
    moved = []
    for at, fort in world.forts.items():
        garrison = world.troops.get(at)
        if garrison and not world.friendly(fort.nation, garrison.nation):
            empty = [each for each in world.board.homeland if not world.defender(each)]
            world.shift([(garrison, min(empty, key=partial(hex_distance, at), default=at))])
            moved.append((garrison, at))
    return moved


def declare(turn: Turn) -> None:
    """PG4.2: war takes one nation's word. Peace and alliance take everyone's, and offers of them stand."""
    world, names = turn.world, turn.names
    orders = list(turn.orders(Declare))
    wars_before = {nation: list(power.enemies) for nation, power in world.powers.items()}
    allies_before = {nation: list(power.allies) for nation, power in world.powers.items()}
    # Wars come last, so that one overrides an offer made on the same day.
    for nation, order in sorted(orders, key=lambda entry: entry[1].stance == "war"):
        power, other = world.powers[nation], order.nation
        if order.stance == "war" and other not in wars_before[nation]:
            set_war(world, nation, other, True)
            turn.table.count("declarations of war")
            if any(each.in_force and {nation, other} <= set(each.parties) for each in turn.state.treaties):
                turn.table.count("wars between signatories")
            text = f"{names[nation]} declares war on {names[other]}."
            concerned = (nation, other, *power.allies, *world.powers[other].allies)
            turn.tell(EVERYONE, text, "PG4.2", alert=(other,), about=concerned, priority=3)
        elif order.stance == "peace" and other in allies_before[nation] and power.allies:
            turn.tell(
                EVERYONE,
                f"{names[nation]} leaves its alliance with {turn.nations(power.allies)}.",
                "PG4.3",
                alert=tuple(power.allies),
            )
            leave_alliance(world, nation)
        elif order.stance == "alliance" or (order.stance == "peace" and other in power.enemies):
            power.offers[other] = order.stance
            turn.tell(
                EVERYONE,
                f"{names[nation]} offers {order.stance} to {names[other]}.",
                "PG4.2",
                alert=(other,),
                about=(nation, other),
            )
        elif offer := power.offers.pop(other, None):
            turn.tell(EVERYONE, f"{names[nation]} withdraws its offer of {offer} to {names[other]}.", "PG4.2")
        else:
            turn.tell(nation, f"{names[nation]}'s declaration to {names[other]} changes nothing.", "PG4.2")
    for offer in ("peace", "alliance"):
        for nation in turn.precedence:
            for other in sorted(world.powers[nation].offers):
                if _agreed(world, offer, [nation], [other]):
                    _conclude(turn, offer, nation, other)
    for unit, was in turn_out_garrisons(world):
        name = world.name(unit)
        chore = f"Move {name} from {was} to {unit.at}"
        turn.tell(
            EVERYONE,
            f"{name} leaves a former ally's Fortress for {unit.at}.",
            "PG4.3",
            was,
            unit.at,
            chore=chore,
        )
    for unit in list(world.units.values()):
        occupy(turn, unit.nation, unit.at)
    clear_ports(turn)


def _agreed(world: World, offer: str, these: list[str], those: list[str]) -> bool:
    powers = world.powers
    return all(powers[a].offers.get(b) == offer == powers[b].offers.get(a) for a in these for b in those)


def _conclude(turn: Turn, offer: str, nation: str, other: str) -> None:
    """PG4.2, PG4.3: peace between two, or an alliance once all its members have agreed."""
    world = turn.world
    these, those = ([each, *world.powers[each].allies] for each in (nation, other))
    if offer == "peace":
        set_war(world, nation, other, False)
        turn.tell(EVERYONE, f"{turn.nations([nation, other])} make peace.", "PG4.2")
    elif _agreed(world, offer, these, those):
        unite(world, these + those)
        turn.table.count("alliances")
        turn.tell(EVERYONE, f"{turn.nations(these + those)} are now allies.", "PG4.3")


def sign_treaties(turn: Turn) -> None:
    """PG4.1: the referee records a treaty and does not enforce it. Proposing the same one is signing it."""
    treaties = turn.state.treaties
    for nation, order in turn.orders(Sign):
        treaty = order.treaty
        terms = [(each.text, each.parties, each.secret) for each in treaties]
        if (wanted := (treaty.text, treaty.parties, treaty.secret)) in terms:
            index = terms.index(wanted)
            if nation in treaties[index].signed:
                turn.tell(nation, f"{turn.names[nation]} has signed that already: “{treaty.text}”", "PG4.1")
                continue
            treaty = treaties[index] = replace(treaties[index], signed=(*treaties[index].signed, nation))
        else:
            treaties.append(treaty)
        kind = "a secret treaty" if treaty.secret else "a treaty"
        if treaty.in_force:
            turn.table.count("treaties")
            deed = f"{turn.nations(treaty.parties)} have signed {kind}"
        else:
            verb = "proposes" if len(treaty.signed) == 1 else "signs"
            deed = f"{turn.names[nation]} {verb} {kind} between {turn.nations(treaty.parties)}"
        awaited = tuple(party for party in treaty.parties if party not in treaty.signed)
        turn.tell(readers(treaty), f"{deed}: “{treaty.text}”", "PG4.1", alert=awaited, about=treaty.parties)
