"""Trade, the Crown Lands, blockade, income and fatigue (PG5 to PG7)."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from flagplot.geography import distances
from flagplot.kernel import EVERYONE, Die, Draw, counted, listed
from flagplot.systems.pax_victoria.orders import Give, Sell
from flagplot.systems.pax_victoria.scenario import House
from flagplot.systems.pax_victoria.state import Cabinet
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.world import World


def worth(house: House, cards: Sequence[str]) -> int:
    """PG5.1: cards sell in sets of different goods, the largest first."""
    counts = Counter(cards).values()
    sets = (sum(count > layer for count in counts) for layer in range(max(counts, default=0)))
    return sum(house.set_values[size - 1] for size in sets)


def trades_in(world: World, nation: str, zone: str) -> bool:
    """PG5.1: a zone is a market if the map says so, or if it serves a port abroad that no enemy holds."""
    board = world.board
    if zone in board.zones and board.zones[zone].market:
        return True
    for at in board.zone_harbours.get(zone, ()):
        if board.homeland[at] != nation and not world.hostile(nation, world.owner[at]):
            return True
    return False


def is_blockaded(world: World, nation: str) -> bool:
    """PG6.1: whether neither the nation nor an ally is in any control box off its ports."""
    zones = (zone for port in world.ports(nation) for zone in world.board.port_zones[port])
    return not any(world.held_by_friend(nation, zone) for zone in zones)


def closed_ports(world: World, nation: str) -> list[str]:
    """PG6.3: a nation's ports off which an enemy controls a zone, and its own side none."""
    return [
        port
        for port in world.ports(nation)
        for zones in [world.board.port_zones[port]]
        if not any(world.held_by_friend(nation, zone) for zone in zones)
        and any(world.hostile(nation, holder) for zone in zones for holder in world.controllers(zone))
    ]


def crown_share(world: World, nation: str) -> int:
    """PG5.2: what the Crown Lands would pay a nation with a convoy route."""
    owners, income = [world.owner[at] for at in world.board.crown], world.house.crown_income
    if nation not in owners:
        return 0
    if world.house.crown_share == "by-city":
        return income * owners.count(nation) // len(owners)
    return income // len(set(owners)) if all(world.friendly(nation, each) for each in owners) else 0


def share_of(amount: int, percentage: int) -> int:
    """A percentage of an amount, to the nearest whole number.

    >>> share_of(9, 50)
    5
    """
    return (amount * percentage + 50) // 100


def home_income(world: World, nation: str, cabinet: Cabinet) -> int:
    """PG7.1: so much from each city, and the nation's industry while it has any."""
    cities = len(world.cities(nation))
    return cities * world.house.city_income + cabinet.industry if cities else 0


def fatigue_of(house: House, cost: int, at_war: bool) -> int:
    """PG7.2: all that is spent at war becomes fatigue, and a part of what is spent at peace."""
    return cost if at_war else share_of(cost, house.peace_spending)


def strain(world: World, nation: str, cabinet: Cabinet) -> int:
    """PG7.2: fatigue from keeping an army above full mobilisation."""
    return world.house.strain * max(0, world.army_strength(nation) - cabinet.mobilisation)


def turn_fatigue(world: World, nation: str, cabinet: Cabinet) -> int:
    """PG6.2, PG7.2: the change in fatigue at the end of a turn, apart from spending and trade."""
    house, power = world.house, world.powers[nation]
    change = house.war_fatigue if power.enemies else -house.peace_recovery
    return change + strain(world, nation, cabinet) + (house.blockade_fatigue if power.blockaded else 0)


def earn_overseas(turn: Turn, nation: str, money: int) -> None:
    """PG7.2, PG8.4: money from abroad also eases fatigue, and counts towards prosperity."""
    cabinet = turn.cabinets[nation]
    cabinet.treasury += money
    cabinet.earned += money
    cabinet.fatigue = max(0, cabinet.fatigue - share_of(money, turn.house.trade_relief))
    turn.table.count("overseas earnings", money)


def has_convoy_route(world: World, nation: str) -> bool:
    """PG5.3: open zones from a Crown port to a home port, with enough friendly Merships at sea in them."""
    board = world.board

    def open_to(zones: Sequence[str]) -> list[str]:
        if world.house.route == "controlled":
            return [zone for zone in zones if world.held_by_friend(nation, zone)]
        return [zone for zone in zones if not any(world.hostile(nation, n) for n in world.controllers(zone))]

    def steps_from(hexes: Sequence[str]) -> dict[str, int]:
        starts = open_to([zone for at in hexes for zone in board.shores[at]])
        return distances(starts, lambda zone: open_to(board.seaways[zone]))

    crown = [at for at in board.crown if world.friendly(nation, world.owner[at])]
    ports = [board.spot(port) for port in world.ports(nation)]
    out = steps_from([at for at in ports if board.homeland[at] == nation])
    back = steps_from([at for at in crown if board.cities[at].port])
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
    """PG5.1: sales, and then gifts."""
    for nation, sale in turn.orders(Sell):
        _sell(turn, nation, sale.cards)
    gifts = list(turn.orders(Give))
    for nation, gift in gifts:
        turn.cabinets[nation].cards.remove(gift.card)
    for nation, gift in gifts:
        text = f"{turn.names[nation]} gives {turn.names[gift.to]} a card of {gift.card}."
        turn.tell((nation, gift.to), text, "PG5.1")
        _receive(turn, gift.to, gift.card)


def _sell(turn: Turn, nation: str, cards: list[str]) -> None:
    cabinet, money = turn.cabinets[nation], worth(turn.house, cards)
    turn.tell(nation, f"{turn.names[nation]} sells {listed(cards)} for {money}.", "PG5.1")
    cabinet.cards = sorted((Counter(cabinet.cards) - Counter(cards)).elements())
    earn_overseas(turn, nation, money)


def _receive(turn: Turn, nation: str, card: str) -> None:
    """PG5.1: a full hand sells itself."""
    cabinet = turn.cabinets[nation]
    cabinet.cards = sorted([*cabinet.cards, card])
    if len(cabinet.cards) >= turn.house.hand:
        _sell(turn, nation, cabinet.cards)


@cache
def _trade_card(goods: tuple[str, ...]) -> Draw[str]:
    return Draw("Trade card", Die("trade card", goods), str)


def _trade(turn: Turn, nation: str) -> None:
    """PG5.1: a card for each market in which the nation has a Mership."""
    world = turn.world
    for zone in sorted({ship.at for ship in world.navy(nation) if ship.kind == "mership"}):
        if trades_in(world, nation, zone):
            actor = f"{turn.names[nation]} in {turn.board.place(zone)}"
            chance = turn.table.dice("Trade", actor, audience=(nation,), roller=nation)
            card = chance.draw(_trade_card(tuple(turn.house.goods)))
            turn.table.count("trade cards")
            text = f"{turn.names[nation]}'s trade in {turn.board.place(zone)} earns a card of {card}."
            turn.tell(nation, text, "PG5.1", zone)
            _receive(turn, nation, card)


def _home_earnings(turn: Turn, nation: str) -> list[str]:
    """PG6.2, PG6.3, PG7.1: pay in the cities' income, less what the enemy's ships stop. Gives it in words."""
    world, house, cabinet = turn.world, turn.house, turn.cabinets[nation]
    income = home_income(world, nation, cabinet)
    parts = [f"{income} from its cities"]
    if world.powers[nation].blockaded:
        loss = share_of(income, house.blockade_loss)
        parts.append(f"less {loss} lost to blockade")
        income -= loss
    elif house.closed_port_loss and (closed := closed_ports(world, nation)):
        loss = min(income, house.closed_port_loss * len(closed))
        turn.table.count("ports closed", len(closed))
        parts.append(f"less {loss} for the enemy off {listed(map(turn.board.place, closed))} (PG6.3)")
        income -= loss
    cabinet.treasury += income
    return parts


def _crown_convoy(turn: Turn, nation: str) -> None:
    """PG5.2: the Crown Lands pay those of their holders who have a convoy route."""
    if not (share := crown_share(turn.world, nation)):
        return
    if has_convoy_route(turn.world, nation):
        turn.table.count("Crown convoys")
        earn_overseas(turn, nation, share)
        turn.tell(nation, f"{turn.names[nation]}'s convoy brings {share} from the Crown Lands.", "PG5.2")
    else:
        text = f"No convoy route with a Mership on it is open, so {share} from the Crown Lands is lost."
        turn.tell(nation, text, "PG5.3")


def keep_accounts(turn: Turn, nation: str) -> None:
    """PG5 to PG7, at the end of a turn."""
    world, house, name = turn.world, turn.house, turn.names[nation]
    power, cabinet = world.powers[nation], turn.cabinets[nation]
    if power.blockaded != is_blockaded(world, nation):
        power.blockaded = not power.blockaded
        if power.blockaded:
            turn.table.count("blockades")
            text = f"{name} is now blockaded: it controls no zone beside a port of its own."
            turn.tell(EVERYONE, text, "PG6.1", alert=(nation,))
        else:
            turn.tell(EVERYONE, f"{name} is no longer blockaded.", "PG6.1")
    if power.blockaded:
        power.turns_blockaded += 1
        turn.table.count("turns under blockade")
        if points := house.points.blockade:
            turn.tell(
                EVERYONE, f"The blockade costs {name} {counted(points, 'point')}.", "PG6.2", about=(nation,)
            )
    if power.collapsed:
        return
    parts = _home_earnings(turn, nation)
    if not power.blockaded:
        _trade(turn, nation)
        _crown_convoy(turn, nation)
    cabinet.fatigue = max(0, cabinet.fatigue + turn_fatigue(world, nation, cabinet))
    figures = f"Its treasury is {cabinet.treasury} and its fatigue {cabinet.fatigue} of {house.collapse_at}"
    if strained := strain(world, nation, cabinet):
        figures += f", after {strained} for an army above full mobilisation"
    turn.tell(nation, f"{name} earns {', '.join(parts)}. {figures}.", "PG7.1")
    if cabinet.fatigue >= house.collapse_at:
        power.collapsed, cabinet.works = True, []
        turn.table.count("collapses")
        text = f"{name}'s economy collapses from fatigue. It can earn, build and repair no more."
        turn.tell(EVERYONE, text, "PG7.3", alert=(nation,))
