"""The turn at sea: sailing, battles, hunts and raids (PN3, PN4, PN10, PN12)."""

from flagplot.kernel import UMPIRE_ONLY, Audience, listed
from flagplot.systems.pax_victoria.orders import Sail
from flagplot.systems.pax_victoria.sea.battle import Battle, fleet_battle, hunt, intercept
from flagplot.systems.pax_victoria.sea.cards import Dealer
from flagplot.systems.pax_victoria.sea.control import expel, send_home, settle_boxes
from flagplot.systems.pax_victoria.state import Ship
from flagplot.systems.pax_victoria.turn import Turn
from flagplot.systems.pax_victoria.view import witnesses
from flagplot.systems.pax_victoria.world import World

# Each kind of ship's mission and its prey, in the order in which they strike (PN12).
MISSIONS = {"fleet": ("battle", "fleet"), "cruiser": ("hunt", "raider"), "raider": ("raid", "mership")}


def battle_between(world: World, attacker: Ship, defender: Ship) -> Battle:
    scenario = world.setting.scenario
    if attacker.kind == "fleet":
        return fleet_battle(scenario, attacker.strength, defender.strength, attacker.damage, defender.damage)
    return hunt(scenario, defender.kind)


def first_choice(targets: list[Ship]) -> Ship:
    """With no target named, a ship goes for the box's holder, and then for the weakest."""
    return min(targets, key=lambda ship: (not ship.box, ship.current, ship.id))


def sail_ships(turn: Turn) -> None:
    """PN3: every ship sails at once, by the HQs as they lay when the orders were written."""
    world, place = turn.world, turn.board.place
    for nation, order in turn.orders(Sail):
        ship = world.ships.get(order.ship)
        if not ship or ship.at == order.to:
            continue
        if order.to in turn.board.ports and not world.friendly(nation, world.port_owner(order.to)):
            text = f"{world.name(ship)} stays where it is, since {place(order.to)} is no longer friendly."
            turn.tell(nation, text, "PN3", ship.at)
            continue
        if turn.table.recording:
            name = world.name(ship)
            text, chore = (
                f"{name} sails from {place(ship.at)} to {place(order.to)}.",
                f"Move {name} to {place(order.to)}",
            )
            turn.tell(witnesses(world, nation), text, "PN3", ship.at, order.to, chore=chore)
        world.sail(ship, order.to)


def fight_at_sea(turn: Turn) -> None:
    """PN4: Fleets, then Cruisers, then Raiders, each fighting once. Then come the expulsions."""
    world = turn.world
    settle_boxes(world)
    spent: set[str] = set()
    orders = [order for _, order in turn.orders(Sail) if order.mission != "patrol"]
    for mission, prey in MISSIONS.values():
        for order in orders:
            ship = world.ships.get(order.ship)
            if order.mission == mission and ship and ship.id not in spent:
                _seek(turn, ship, prey, order.target, spent)
    settle_boxes(world, reinforce=False)
    expel(turn)
    settle_boxes(world, reinforce=False)


def _seek(turn: Turn, attacker: Ship, prey: str, named: str, spent: set[str]) -> None:
    world, zone = turn.world, attacker.at
    targets = [
        ship
        for ship in world.afloat[zone]
        if ship.kind == prey and ship.id not in spent and world.hostile(attacker.nation, ship.nation)
    ]
    if not targets:
        if prey == "fleet":
            text = f"{world.name(attacker)} has no enemy Fleet to engage in {turn.board.place(zone)}."
            turn.tell(attacker.nation, text, "PN4", zone)
        return
    defender = first_choice([ship for ship in targets if ship.id == named] or targets)
    audience = witnesses(world, attacker.nation, zone)
    end = _draw_cards(turn, attacker, defender, audience)
    turn.table.count("battles")
    turn.table.count("sea battles")
    spent.add(attacker.id)
    if end.outcome == "no-contact":
        text = f"{world.name(attacker)} searches {turn.board.place(zone)} for {world.name(defender)} in vain."
        turn.tell(audience, text, "PN7", zone)
        return
    spent.add(defender.id)
    damage = ((attacker, end.attacker_damage), (defender, end.defender_damage))
    if turn.table.recording:
        marks = [f"Mark {world.name(s)} with {now} damage" for s, now in damage if now > s.damage]
        rule, chore = ("PN10", "; ".join(marks)) if prey == "fleet" else ("PN12", "")
        turn.tell(audience, _account(turn, attacker, defender, end), rule, zone, chore=chore)
    for ship, now in damage:
        ship.damage = now if ship.kind == "fleet" else 0
        if now == end.terms.limit:
            send_home(turn, ship, *(("PN9", "is crippled") if prey == "fleet" else ("PN12", "is damaged")))
    if prey == "fleet" and end.outcome in ("attacker-wins", "defender-wins"):
        winner, loser = (attacker, defender) if end.outcome == "attacker-wins" else (defender, attacker)
        # PN10: the box changes hands only with its last holder.
        loser.box = False
        winner.box = winner.box or not any(ship.box for ship in world.afloat[zone])


def _draw_cards(turn: Turn, attacker: Ship, defender: Ship, audience: Audience) -> Battle:
    """PW5, PN6: under fog control keeps a dealt deck, since what is left in it tells of unseen battles."""
    world, nation, dealt = turn.world, attacker.nation, turn.setting.rulings.deck == "dealt"
    battle = battle_between(world, attacker, defender)
    actor = f"{world.name(attacker)} against {world.name(defender)}"
    if dealt and turn.house.fog == "fleets":
        dealer = Dealer(
            turn.table.dice("Sea battle", actor, audience=UMPIRE_ONLY, side=nation), turn.state.dealt
        )
        end = intercept(dealer, battle)
        turn.tell(audience, f"Control deals for {actor}: {listed(dealer.shown)}.", "PN6", attacker.at)
        return end
    chance = turn.table.dice("Sea battle", actor, audience=audience, side=nation, roller=nation)
    return intercept(Dealer(chance, turn.state.dealt) if dealt else chance, battle)


def _account(turn: Turn, attacker: Ship, defender: Ship, end: Battle) -> str:
    verdict = {
        "attacker-wins": "and wins",
        "defender-wins": "and is beaten",
        "both-retreat": "and both retreat",
        "break-off": "and they break off",
    }[end.outcome]
    dealt, taken = end.defender_damage - defender.damage, end.attacker_damage - attacker.damage
    harm = f", doing {dealt or 'no'} damage and taking {taken or 'none'}" if attacker.kind == "fleet" else ""
    name = turn.world.name
    return f"{name(attacker)} engages {name(defender)} in {turn.board.place(attacker.at)} {verdict}{harm}."
