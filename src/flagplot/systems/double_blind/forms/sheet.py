"""A line of a commander's sheet: the orders on offer, and the small ones that need no file of their own."""

from collections.abc import Callable
from functools import partial

from flagplot.display import Area
from flagplot.kernel import Ask, Draft, Refusal, slug
from flagplot.systems.double_blind.forms import flying, sailing
from flagplot.systems.double_blind.forms.desk import Desk
from flagplot.systems.double_blind.orders import Amend, Call, LayMines, Order, PlaceMines, SendSignal
from flagplot.systems.double_blind.play import air
from flagplot.systems.double_blind.state import Force
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.words import AIRFIELD, duration
from flagplot.systems.double_blind.world import World


def _has_mines(force: Force) -> bool:
    return any(ship.minefields for ship in force.ships)


def _lay(desk: Desk, ask: Ask) -> LayMines:
    return LayMines(desk.pick_force(ask, desk.those(_has_mines), "DB10").key)


def _place_mines(desk: Desk, ask: Ask) -> PlaceMines:
    world = desk.world
    often = desk.suggestions(next(iter(desk.forces.values())).at)
    at = world.position(ask.text("at", "Where", 80, often=often, plot="position", rule="DB10"))
    ask.claim("minefields")
    ask.show(lambda: [Area([world.surface.sector(at, world.house.mine_radius)], "threat")])
    return PlaceMines(at)


def _signal(desk: Desk, ask: Ask) -> SendSignal:
    """DB12: the commander's contacts and positions go with it."""
    force, house = desk.pick_force(ask, list(desk.present), "DB12"), desk.world.house
    text = ask.text("saying", "A message, if any", 300, default="", rule="DB12")
    safe = force.fixed or desk.world.harbour(force.commander, force.at) or not house.signal_fix
    risk = "" if safe else f" {house.signal_fix}% that the enemy fixes {force.name}."
    ask.show(
        lambda: [f"Your contacts and positions reach your friends in {duration(house.signal_minutes)}.{risk}"]
    )
    return SendSignal(force.key, text)


def _call(desk: Desk, ask: Ask) -> Call:
    hours = ask.number("hours", "In how many hours", 0, desk.world.house.longest_gap, default=0, rule="DB5")
    minutes = ask.number(
        "minutes", "And minutes", 0 if hours else 1, 59, default=0 if hours else 30, rule="DB5"
    )
    when = desk.view.minute + hours * 60 + minutes
    ask.show(lambda: [f"You will be called at {desk.world.time(when)}, or sooner if anything happens."])
    return Call(when)


def _amend(desk: Desk, ask: Ask) -> Amend:
    ships = {ship.key: ship for force in desk.forces.values() for ship in force.ships}
    ship = ships[ask.pick("ship", "Ship", {key: each.name for key, each in ships.items()}, rule="DB3")]
    columns = {slug(name) or name: name for each in ships.values() for name in each.details}
    column = columns[ask.pick("column", "Column", columns, rule="DB3")]
    return Amend(ship.key, column, ask.text("to", f"Now “{ship.details.get(column, '')}”", 200, rule="DB3"))


_ORDERS: dict[str, tuple[str, Callable[[Desk, Ask], Order]]] = {
    "start": ("Choose where to start", sailing.start),
    "sail": ("Sail", partial(sailing.plot, task="sail")),
    "patrol": ("Patrol", partial(sailing.plot, task="patrol")),
    "intercept": ("Intercept", partial(sailing.chase, task="intercept")),
    "shadow": ("Shadow", partial(sailing.chase, task="shadow")),
    "search": ("Air search", flying.search),
    "strike": ("Air strike", flying.strike),
    "standing": ("Standing order", sailing.standing),
    "wait": ("Wait", sailing.wait),
    "refuel": ("Refuel", sailing.refuel),
    "split": ("Split", sailing.split),
    "join": ("Join", sailing.join),
    "lay": ("Lay mines", _lay),
    "mine": ("Place a minefield", _place_mines),
    "signal": ("Signal", _signal),
    "call": ("Call me later", _call),
    "amend": ("Edit a ship’s notes", _amend),
}


def _lacking(desk: Desk, ask: Ask) -> dict[str, Refusal]:
    """Why each order that cannot be given now cannot."""
    world, afloat = desk.world, desk.those(sailing.afloat)
    ships = [ship for force in desk.forces.values() for ship in force.ships]
    unplaced = not desk.view.begun and desk.command.minefields > ask.claimed("minefields")
    friends = len(world.friends_of(desk.view.seat)) > len(world.informed(desk.view.seat))
    needs = (
        ("start", sailing.unplaced(desk), "No force of yours has a start to choose.", "DB4"),
        ("sail patrol standing wait", afloat, "You have no force at sea or in port.", "DB6"),
        ("intercept shadow", afloat and desk.command.contacts, "That needs a force and a contact.", "DB6"),
        ("search", desk.those(air.searchers), "You have no aircraft that can search.", "DB9"),
        ("strike", desk.those(air.attackers), "You have no aircraft ready to strike.", "DB13"),
        ("strike", flying.strike_targets(desk), "There is no contact to strike.", "DB13"),
        ("refuel", desk.those(sailing.burns_fuel), "None of your ships needs fuel.", "DB6"),
        ("split", desk.those(lambda each: len(each.ships) > 1), "No force has two ships.", "DB6"),
        ("join", afloat[1:], "You have no two forces to join.", "DB6"),
        ("lay", desk.those(_has_mines), "None of your ships has mines.", "DB10"),
        ("mine", unplaced, "You have no minefield to place before play.", "DB10"),
        ("signal", friends and desk.present, "Nobody is waiting for a signal from you.", "DB12"),
        ("amend", any(ship.details for ship in ships), "Your ships have no further columns.", "DB3"),
    )
    return {verb: Refusal(why, rule) for verbs, met, why, rule in needs if not met for verb in verbs.split()}


def _most_orders(view: View) -> int:
    """Each line is read against all those above it, so a sheet is held to more than any could need."""
    forces = view.own.forces.values()
    return 100 + 5 * (len(forces) + sum(len(force.ships) for force in forces))


def order(world: World, view: View, ask: Ask) -> Order:
    if len(ask.earlier) >= (most := _most_orders(view)):
        raise Refusal(f"With your forces, a sheet holds at most {most:,} orders.", "DB5")
    desk = Desk(world, view, ask.earlier)
    lacking = _lacking(desk, ask)
    offered = {verb: title for verb, (title, _) in _ORDERS.items() if verb not in lacking}
    verb = ask.pick("order", "Order", offered, unlisted=lacking.get, often=("sail", "sail", *offered))
    return _ORDERS[verb][1](desk, ask)


def _against_airfield(world: World, force: Force | None, draft: Draft, key: str) -> Draft | None:
    """Aircraft that can reach it strike it. For any other force it is only a place to sail to."""
    if force is None or key not in world.airfields:
        raise Refusal("Click one of your own forces first, and then the airfield.", "DB13")
    in_reach = air.attackers(force, world.surface.miles(force.at, world.coordinates(world.airfields[key].at)))
    strikes = in_reach or draft.get("order") == "strike"
    return {"order": "strike", "force": force.key, "target": key} if strikes else None


def order_against(world: World, view: View, draft: Draft, counter: str) -> Draft | None:
    """A click on a contact: strike it if the force in hand has aircraft that reach, and else intercept it."""
    if view.seat not in view.commands:
        return None
    force = view.own.forces.get(str(draft.get("force")))
    if counter.startswith(AIRFIELD):
        return _against_airfield(world, force, draft, counter.removeprefix(AIRFIELD))
    if counter not in view.own.contacts:
        return None
    if force is None:
        raise Refusal("Click one of your own forces first, and then the contact.", "DB6")
    verb = draft.get("order")
    if verb not in ("shadow", "intercept", "strike"):
        aim = air.aim_point(world, view.own, force.at, counter, view.minute) or force.at
        in_reach = air.attackers(force, world.surface.miles(force.at, aim))
        verb = "strike" if in_reach or force.fixed else "intercept"
    return {"order": verb, "force": force.key, "target": counter}
