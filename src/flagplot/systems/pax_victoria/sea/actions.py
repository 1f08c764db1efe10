"""The turn at sea: sailing, battles, hunts and raids (PN3, PN4, PN10, PN12)."""

from collections.abc import Iterator

from flagplot.kernel import UMPIRE_ONLY, Audience, Chance
from flagplot.systems.pax_victoria.home.economy import earn_overseas
from flagplot.systems.pax_victoria.orders import Sail
from flagplot.systems.pax_victoria.sea.accounts import account, cards_drawn
from flagplot.systems.pax_victoria.sea.battle import Battle, fleet_battle, hunt, intercept
from flagplot.systems.pax_victoria.sea.cards import Dealer
from flagplot.systems.pax_victoria.sea.control import award_box, expel, send_home, settle_boxes
from flagplot.systems.pax_victoria.state import Ship, kind_name
from flagplot.systems.pax_victoria.turn import ROUTINE, Moved, Turn
from flagplot.systems.pax_victoria.view import witnesses
from flagplot.systems.pax_victoria.world import World

# Each kind of ship's mission and its prey, in the order in which they strike (PN12).
MISSIONS = {"fleet": ("battle", "fleet"), "cruiser": ("hunt", "raider"), "raider": ("raid", "mership")}


def battle_between(world: World, attacker: Ship, defender: Ship) -> Battle:
    """PN7, PN12: two ships, as a battle sees them."""
    scenario = world.setting.scenario
    if attacker.kind == "fleet":
        return fleet_battle(scenario, attacker.strength, defender.strength, attacker.damage, defender.damage)
    return hunt(scenario, defender.kind)


def first_choice(targets: list[Ship]) -> Ship:
    """PG3.4: with no target named, a ship goes for the box's holder, and then for the weakest."""
    return min(targets, key=lambda ship: (not ship.box, ship.current, ship.id))


def _voyages(turn: Turn) -> Iterator[tuple[Ship, Sail]]:
    """Each ship that has an order and is still afloat, with its own part in that order."""
    ships = turn.world.ships
    for _, order in turn.orders(Sail):
        if leader := ships.get(order.ship):
            yield leader, order
        for ship in filter(None, map(ships.get, order.company)):
            yield ship, order if leader and ship.kind == leader.kind else Sail(ship.id, order.to)


def sail_ships(turn: Turn) -> None:
    """PN3: every ship sails at once, by the HQs as they lay when the orders were written."""
    world, place = turn.world, turn.board.place
    voyages = []
    made: dict[str, list[Moved]] = {}
    for ship, order in _voyages(turn):
        nation, name = ship.nation, world.name(ship) if turn.table.recording else ""
        if ship.at == order.to:
            if order.mission == "patrol":
                turn.tell(
                    nation,
                    f"{name} stays {'in' if ship.at in turn.board.zones else 'at'} {place(ship.at)}.",
                    "PN3",
                    ship.at,
                    about=ROUTINE,
                )
        elif order.to in turn.board.ports and not world.friendly(nation, world.port_owner(order.to)):
            text = f"{name} stays where it is, since {place(order.to)} is no longer friendly."
            turn.tell(nation, text, "PN3", ship.at, alert=(nation,))
        else:
            voyages.append((ship, order.to))
            if turn.table.recording:
                text = f"{name} sails from {place(ship.at)} to {place(order.to)}."
                chore = f"Move {name} to {place(order.to)}"
                made.setdefault(nation, []).append(Moved(text, ship.at, order.to, chore))
    for nation, own in made.items():
        turn.tell_of_moves(
            witnesses(world, nation), f"{turn.names[nation]} sails {len(own)} ships.", "PN3", own
        )
    world.sail(voyages)


def fight_at_sea(turn: Turn) -> None:
    """PN4: Fleets, then Cruisers, then Raiders, each fighting once. Then come the expulsions."""
    world = turn.world
    settle_boxes(world)
    spent: set[str] = set()
    orders = [(ship, order) for ship, order in _voyages(turn) if order.mission != "patrol"]
    for mission, prey in MISSIONS.values():
        for ship, order in orders:
            if order.mission != mission or ship.id not in world.ships:
                continue
            if ship.id in spent:
                text = f"{world.name(ship)} was attacked first, and a ship fights once a turn."
                turn.tell(ship.nation, text, "PN4", order.to)
            else:
                _seek(turn, ship, prey, order.target, spent)
    settle_boxes(world, reinforce=False)
    expel(turn)
    settle_boxes(world, reinforce=False)


def _seek(turn: Turn, attacker: Ship, prey: str, named: str, spent: set[str]) -> None:
    """PN4, PN7: a ship attacks an enemy that has not fought. A search that fails spends only the searcher."""
    world, zone = turn.world, attacker.at
    enemies = [
        each
        for each in world.afloat[zone]
        if each.kind == prey and world.hostile(attacker.nation, each.nation)
    ]
    if not (targets := [ship for ship in enemies if ship.id not in spent]):
        sought = f"enemy {kind_name(prey)} in {turn.board.place(zone)}"
        text = f"{world.name(attacker)} finds no {sought}."
        if enemies:
            text = f"{world.name(attacker)} has no target: every {sought} has fought already this turn."
        turn.tell(attacker.nation, text, "PN4", zone, about=() if enemies else ROUTINE)
        return
    defender = first_choice([ship for ship in targets if ship.id == named] or targets)
    audience, parties = witnesses(world, attacker.nation, zone), (attacker.nation, defender.nation)
    end, cards = _draw_cards(turn, attacker, defender, audience)
    turn.table.count("battles")
    turn.table.count("sea battles")
    spent.add(attacker.id)
    if turn.table.recording:
        text, rule, chore = account(world, attacker, defender, end)
        lines = cards_drawn(attacker, defender, cards)
        beaten = {"attacker-wins": parties[1:], "defender-wins": parties[:1]}.get(end.outcome, ())
        # A ship that is sent home has an alert of its own.
        alert = () if end.terms.limit in (end.attacker_damage, end.defender_damage) else beaten
        turn.tell(audience, text, rule, zone, chore=chore, lines=lines, alert=alert, about=parties)
    if end.outcome != "no-contact":
        spent.add(defender.id)
        _apply(turn, attacker, defender, end)


def _apply(turn: Turn, attacker: Ship, defender: Ship, end: Battle) -> None:
    """PN9, PN10, PN12: damage, retreats, and what the winner gains."""
    world, zone = turn.world, attacker.at
    for ship, damage in ((attacker, end.attacker_damage), (defender, end.defender_damage)):
        if ship.kind == "fleet":
            ship.damage = damage
        if damage == end.terms.limit:
            send_home(
                turn, ship, *(("PN9", "is crippled") if ship.kind == "fleet" else ("PN12", "is damaged"))
            )
    if attacker.kind == "fleet" and end.outcome in ("attacker-wins", "defender-wins"):
        winner, loser = (attacker, defender) if end.outcome == "attacker-wins" else (defender, attacker)
        turn.table.count("Fleet battles decided")
        world.powers[winner.nation].sea_victories += 1
        world.powers[winner.nation].sea_defences += winner is defender
        award_box(world, winner, loser, zone)
    elif attacker.kind == "raider" and end.outcome == "attacker-wins" and (prize := turn.house.prize):
        turn.table.count("prizes")
        earn_overseas(turn, attacker.nation, prize)
        turn.tell(attacker.nation, f"{world.name(attacker)} takes a prize worth {prize}.", "PG5.4", zone)


def _draw_cards(turn: Turn, attacker: Ship, defender: Ship, audience: Audience) -> tuple[Battle, Chance]:
    """PW5.2, PN6: under fog control keeps a dealt deck, since what is left in it tells of unseen battles."""
    world, nation, dealt = turn.world, attacker.nation, turn.setting.rulings.deck == "dealt"
    actor = f"{world.name(attacker)} against {world.name(defender)}"
    if dealt and turn.house.fog == "fleets":
        chance = turn.table.dice("Sea battle", actor, audience=UMPIRE_ONLY, side=nation)
    else:
        chance = turn.table.dice("Sea battle", actor, audience=audience, side=nation, roller=nation)
    battle = battle_between(world, attacker, defender)
    return intercept(Dealer(chance, turn.state.dealt) if dealt else chance, battle), chance
