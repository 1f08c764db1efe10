"""What the umpire may do outside the rules."""

from flagplot.kernel import Ask, Option, Override, Refusal, Table, capital, counted
from flagplot.systems.war_1898.play.movement import berth, stand_down
from flagplot.systems.war_1898.play.neutrals import EFFECTS, enact, events_of
from flagplot.systems.war_1898.play.score import credit
from flagplot.systems.war_1898.play.war import War
from flagplot.systems.war_1898.scenario import SIDES
from flagplot.systems.war_1898.state import BOX, Fleet, State
from flagplot.systems.war_1898.words import boxes, hull_boxes, ship_name
from flagplot.systems.war_1898.world import World
from flagplot.toolkit import Overrides

OVERRIDES = Overrides[War]()


def _fleet(war: War, ask: Ask) -> tuple[str, Fleet]:
    side = ask.pick("side", "Side", SIDES)
    fleets = war.state.commands[side].fleets

    def bar(key: str) -> Refusal | None:
        engaged = any(key in battle.fleets[side] for battle in war.state.battles)
        return (
            Refusal(f"{fleets[key].name} is in a battle that has yet to be reported.", "SA7.3")
            if engaged
            else None
        )

    options = {key: Option(fleet.name, counter=f"{side} {key}") for key, fleet in fleets.items()}
    return side, fleets[ask.pick("fleet", "Fleet", options, bar=bar)]


@OVERRIDES.add("move", "Move a fleet")
def _move(war: War, ask: Ask) -> str:
    side, fleet = _fleet(war, ask)
    places = {key: Option(station.name, place=key) for key, station in war.world.stations.items()}
    fleet.at, fleet.voyage, fleet.harbour = ask.pick("to", "To", places), None, False
    war.state.landfalls[side].pop(fleet.id, None)
    stand_down(fleet)
    berth(war)
    return f"{fleet.name} is moved to {war.world.name(fleet.at)}."


@OVERRIDES.add("damage", "Set a ship’s damage")
def _damage(war: War, ask: Ask) -> str:
    side, fleet = _fleet(war, ask)
    ships = {ship.key: ship for ship in fleet.ships}
    ship = ships[ask.pick("ship", "Ship", {key: ship_name(ship) for key, ship in ships.items()})]
    ship.hull = ask.number(
        "hull", "Hull boxes left (0 removes it, for no points)", 0, war.world.of(ship).hull, default=ship.hull
    )
    if not ship.hull:
        war.remove(side, fleet, [ship])
        return f"{ship_name(ship)} is removed from play."
    return f"{ship_name(ship)} has {hull_boxes(ship.hull)}."


@OVERRIDES.add("coal", "Set a fleet’s coal")
def _coal(war: War, ask: Ask) -> str:
    _, fleet = _fleet(war, ask)
    coal = BOX * ask.number(
        "boxes", "Boxes in each ship", 0, max(war.world.of(ship).coal for ship in fleet.ships)
    )
    for ship in fleet.ships:
        ship.coal = min(coal, war.world.bunkers[ship.kind])
    return f"Each ship of {fleet.name} has {boxes(coal)} of coal, or as much as it holds."


@OVERRIDES.add("free", "Free a held squadron")
def _free(war: War, ask: Ask) -> str:
    _, fleet = _fleet(war, ask)
    if not fleet.held:
        raise Refusal(f"{fleet.name} is not held.", "SA20")
    fleet.held = False
    return f"{fleet.name} is free to sail."


@OVERRIDES.add("points", "Award points")
def _points(war: War, ask: Ask) -> str:
    side, points = ask.pick("side", "Side", SIDES), ask.number("points", "Points", -999, 999)
    credit(war.state.record, side, "The umpire’s award", "", points)
    return f"{SIDES[side]}: the umpire awards {counted(points, 'point')}."


@OVERRIDES.add("repairs", "Set repair units")
def _repair_units(war: War, ask: Ask) -> str:
    side, units = ask.pick("side", "Side", SIDES), ask.number("units", "Repair units in hand", 0, 99)
    war.state.commands[side].repair_units = units
    return f"{SIDES[side]}: {counted(units, 'repair unit')} in hand."


@OVERRIDES.add("neutral", "Make a neutral act")
def _neutral(war: War, ask: Ask) -> str:
    powers = {power.id: power for power in war.world.scenario.powers}
    power = powers[ask.pick("power", "Power", {key: power.name for key, power in powers.items()})]
    leaning = war.state.leanings[power.id]
    events = sorted(events_of(war.world.scenario, power))

    def bar(event: str) -> Refusal | None:
        done = event in leaning.had and event not in leaning.pending
        return Refusal("That has happened already.", "SA14") if done else None

    labels = {event: capital(EFFECTS[event]) for event in events}
    ask.show(lambda: ["Both sides hear of it as they would in play, whoever is told of your ruling."])
    event = ask.pick("event", "What it does", labels, bar=bar)
    if leaning.pending.pop(event, None) is None:
        leaning.had.append(event)
    news = enact(war, power, event)
    berth(war)
    return news


@OVERRIDES.add("call", "Call a side for orders")
def _call(war: War, ask: Ask) -> str:
    side = ask.pick("side", "Side", SIDES)
    war.state.commands[side].reasons.append("The umpire calls for your orders.")
    return f"{SIDES[side]}: the umpire calls for orders."


def overrides_of(world: World) -> list[Override[State]]:
    def during_the_war(state: State, table: Table) -> War:
        if state.phase != "play":
            raise Refusal("The war has not begun." if state.phase == "set-up" else "The war is over.", "SA1")
        return War(world, state, table)

    return OVERRIDES.bind(during_the_war)
