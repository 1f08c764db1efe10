"""Trade, the Crown Lands, blockade, income and fatigue (PG5 to PG7)."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from flagplot.geography import distances
from flagplot.kernel import EVERYONE, Die, Draw, listed
from flagplot.systems.pax_victoria.orders import Give, Sell
from flagplot.systems.pax_victoria.scenario import House
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.world import World


def worth(house: House, cards: Sequence[str]) -> int:
    """PG5: cards sell in sets of different goods, the largest first."""
    counts = Counter(cards).values()
    sets = (sum(count > layer for count in counts) for layer in range(max(counts, default=0)))
    return sum(house.set_values[size - 1] for size in sets)


def trades_in(world: World, nation: str, zone: str) -> bool:
    """PG5: a zone is a market if it serves a port abroad that no enemy holds."""
    board = world.board
    return any(
        board.homeland[board.spot(port)] != nation and not world.hostile(nation, world.port_owner(port))
        for port in board.zone_ports.get(zone, ())
    )


def is_blockaded(world: World, nation: str) -> bool:
    """PG6: whether the nation is in none of the control boxes off its ports."""
    zones = (zone for port in world.ports(nation) for zone in world.board.port_zones[port])
    return not any(nation in world.controllers(zone) for zone in zones)


def crown_holders(world: World) -> list[str]:
    """PG5: the nation or allies that hold every Crown city between them."""
    holders = sorted({world.owner[at] for at in world.board.crown})
    return holders if all(holders) and all(world.friendly(holders[0], each) for each in holders) else []


def has_convoy_route(world: World, nation: str) -> bool:
    """PG5: open zones from a Crown port to a home port, with enough friendly Merships at sea in them."""
    board = world.board

    def open_to(zones: Sequence[str]) -> list[str]:
        if world.house.route == "controlled":
            return [zone for zone in zones if world.held_by_friend(nation, zone)]
        return [zone for zone in zones if not any(world.hostile(nation, n) for n in world.controllers(zone))]

    def steps_from(hexes: Sequence[str]) -> dict[str, int]:
        starts = open_to([zone for at in hexes for zone in board.shores[at]])
        return distances(starts, lambda zone: open_to(board.seaways[zone]))

    ports = [board.spot(port) for port in world.ports(nation)]
    out = steps_from([at for at in ports if board.homeland[at] == nation])
    back = steps_from([at for at in board.crown if board.cities[at].port])
    lengths = {zone: steps + back[zone] for zone, steps in out.items() if zone in back}
    if not lengths:
        return False
    shortest = min(lengths.values())
    merships = sum(
        ship.kind == "mership" and world.friendly(nation, ship.nation) and lengths.get(ship.at) == shortest
        for ship in world.ships.values()
    )
    return merships >= world.house.route_merships


def exchange_cards(turn: Turn) -> None:
    for nation, sale in turn.orders(Sell):
        _sell(turn, nation, sale.cards)
    gifts = list(turn.orders(Give))
    for nation, gift in gifts:
        turn.cabinets[nation].cards.remove(gift.card)
    for nation, gift in gifts:
        text = f"{turn.names[nation]} gives {turn.names[gift.to]} a card of {gift.card}."
        turn.tell((nation, gift.to), text, "PG5")
        _receive(turn, gift.to, gift.card)


def _sell(turn: Turn, nation: str, cards: list[str]) -> None:
    cabinet, money = turn.cabinets[nation], worth(turn.house, cards)
    turn.tell(nation, f"{turn.names[nation]} sells {listed(cards)} for {money}.", "PG5")
    cabinet.cards = sorted((Counter(cabinet.cards) - Counter(cards)).elements())
    cabinet.treasury += money


def _receive(turn: Turn, nation: str, card: str) -> None:
    cabinet = turn.cabinets[nation]
    cabinet.cards = sorted([*cabinet.cards, card])
    if len(cabinet.cards) >= turn.house.hand:
        _sell(turn, nation, cabinet.cards)


@cache
def _trade_card(goods: tuple[str, ...]) -> Draw[str]:
    return Draw("Trade card", Die("trade card", goods), str)


def _trade(turn: Turn, nation: str) -> None:
    """PG5: a card for each market in which the nation has a Mership."""
    world = turn.world
    for zone in sorted({ship.at for ship in world.navy(nation) if ship.kind == "mership"}):
        if trades_in(world, nation, zone):
            actor = f"{turn.names[nation]} in {turn.board.place(zone)}"
            chance = turn.table.dice("Trade", actor, audience=(nation,), roller=nation)
            card = chance.draw(_trade_card(tuple(turn.house.goods)))
            turn.table.count("trade cards")
            text = f"{turn.names[nation]}'s trade in {turn.board.place(zone)} earns a card of {card}."
            turn.tell(nation, text, "PG5", zone)
            _receive(turn, nation, card)


def keep_accounts(turn: Turn, nation: str) -> None:
    """PG5 to PG7, at the end of a turn."""
    world, house, name = turn.world, turn.house, turn.names[nation]
    power, cabinet = world.powers[nation], turn.cabinets[nation]
    if power.blockaded != is_blockaded(world, nation):
        power.blockaded = not power.blockaded
        turn.table.count("blockades", power.blockaded)
        turn.tell(EVERYONE, f"{name} is {'now' if power.blockaded else 'no longer'} blockaded.", "PG6")
    if power.collapsed:
        return
    cities = len(world.cities(nation))
    income = cities * house.city_income + (cabinet.industry if cities else 0)
    parts = [f"{income} from its cities"]
    holders = crown_holders(world)
    if power.blockaded:
        loss = (income * house.blockade_loss + 50) // 100
        parts.append(f"less {loss} lost to blockade")
        income -= loss
        cabinet.fatigue += house.blockade_fatigue
    else:
        _trade(turn, nation)
        if nation in holders and has_convoy_route(world, nation):
            turn.table.count("Crown convoys")
            parts.append(f"and {house.crown_income // len(holders)} from the Crown Lands")
            income += house.crown_income // len(holders)
    cabinet.treasury += income
    cabinet.fatigue = max(
        0, cabinet.fatigue + (house.war_fatigue if power.enemies else -house.peace_recovery)
    )
    figures = f"Its treasury is {cabinet.treasury} and its fatigue {cabinet.fatigue} of {house.collapse_at}."
    turn.tell(nation, f"{name} earns {', '.join(parts)}. {figures}", "PG7")
    if cabinet.fatigue >= house.collapse_at:
        power.collapsed, cabinet.works = True, []
        turn.table.count("collapses")
        turn.tell(EVERYONE, f"{name}'s economy collapses. It can earn, build and repair no more.", "PG7")
