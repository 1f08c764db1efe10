"""What a seat may not know, declared apart from the view so that tests can hold the view to it."""

from random import Random

from flagplot.kernel import Disturb
from flagplot.systems.pax_victoria.home.victory import OBJECTIVES
from flagplot.systems.pax_victoria.orders import Cancel, Give, Prefer, Sail, Sell, Sign
from flagplot.systems.pax_victoria.state import SHIPS, Cabinet, Change, State, Treaty, Work
from flagplot.systems.pax_victoria.world import Setting, World


def _watched(world: World, seat: str) -> set[str]:
    """PW5: where a seat has a ship, its ports, and the zones that they serve."""
    waters = {ship.at for ship in world.navy(seat)}
    return waters.union(*((port, *world.board.port_zones[port]) for port in world.ports(seat)))


def conceals(setting: Setting, state: State, order: object, seat: str) -> bool:
    """PW5: others' trade cards, preferences and secret treaties, and under fog their voyages out of sight."""
    if isinstance(order, Give):
        return order.to != seat
    if isinstance(order, Sign):
        return order.treaty.secret and seat not in order.treaty.parties
    if isinstance(order, Sail) and setting.house.fog == "fleets":
        world = World(setting, state.position)
        ship = world.ships[order.ship]
        friends = [seat, *world.powers[seat].allies] if seat in world.powers else []
        return not any({ship.at, order.to} & _watched(world, friend) for friend in friends)
    if isinstance(order, Cancel):
        # PW5.2: a launch is announced even under fog, so the lack of one can be noticed.
        return order.work.kind not in SHIPS
    return isinstance(order, Sell | Prefer)


def secrets_of(setting: Setting) -> dict[str, Disturb[State]]:
    def others(state: State, seat: str) -> list[Cabinet]:
        return [cabinet for nation, cabinet in state.cabinets.items() if nation != seat]

    def trade_cards(state: State, seat: str, rng: Random) -> None:
        for cabinet in others(state, seat):
            cabinet.cards = sorted([*cabinet.cards[2:], rng.choice(setting.house.goods)])

    def objectives(state: State, seat: str, rng: Random) -> None:
        for cabinet in others(state, seat):
            cabinet.objectives = rng.sample(list(OBJECTIVES), len(cabinet.objectives))

    def finances(state: State, seat: str, rng: Random) -> None:
        for cabinet in others(state, seat):
            cabinet.treasury += rng.randint(1, 5)
            cabinet.fatigue //= 2
            cabinet.earned += 7
            cabinet.works = [Work("raider", next(iter(setting.board.ports)))]
            cabinet.preferences["advance"] = "never"

    def treaties(state: State, seat: str, rng: Random) -> None:
        parties = tuple(nation for nation in setting.nations if nation != seat)[:2]
        if len(parties) == 2:
            state.treaties.insert(0, Treaty(f"Secret {rng.random()}", parties, True, state.turn, parties))

    def ships(state: State, seat: str, rng: Random) -> None:
        world, board = World(setting, state.position), setting.board
        friends = [seat, *world.powers[seat].allies] if seat in world.powers else []
        watched = _watched(world, seat)
        for nation in world.powers.keys() - friends:
            world.powers[nation].sea_victories += 1
            world.powers[nation].sea_defences += 1
        unseen = [zone for zone in board.zones if zone not in watched]
        for ship in world.ships.values():
            if unseen and ship.nation not in friends and ship.at not in watched:
                ship.at, ship.box, ship.damage = rng.choice(unseen), False, min(ship.damage, 1)
                state.changes.append(Change(ship.nation, ship.label, True, "", ship.at, ""))

    secrets = {
        "trade cards": trade_cards,
        "objectives": objectives,
        "finances": finances,
        "treaties": treaties,
    }
    return secrets | ({"ships": ships} if setting.house.fog == "fleets" else {})
