"""The set-up form, and the sheet of orders."""

from math import ceil

from flagplot.kernel import Ask, Option, Refusal, counted, listed
from flagplot.systems.war_1898.forms.fleets import MOST_FLEETS, FleetForm
from flagplot.systems.war_1898.orders import Assembly, Deployment, Order, Repair, Waking
from flagplot.systems.war_1898.pages.chart import deployment_charts
from flagplot.systems.war_1898.scenario import Force
from flagplot.systems.war_1898.state import WAKES, Ship
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.words import ship_name
from flagplot.systems.war_1898.world import World

# Room to detach and to order as many fleets as a side may have.
_MOST_LINES = 3 * MOST_FLEETS
VERBS = {
    "sail": "Sail",
    "instruct": "Change standing orders",
    "detach": "Detach ships",
    "join": "Join",
    "escort": "Escort",
    "repair": "Repair",
    "assemble": "Place reinforcements",
    "wake": "Say when to call me",
}


def _day(world: World, turn: int) -> Option:
    return Option(world.calendar.day(turn), aliases=world.calendar.spellings(turn))


def _station(world: World, ask: Ask, force: Force) -> str:
    places = {at: Option(f"{force.name} at {world.name(at)}", place=at) for at in force.stations}
    return ask.pick(force.id, f"{force.name}, at the start", places, default=force.stations[0], rule="SA2")


def deployment(world: World, view: View, ask: Ask) -> Deployment:
    """SA16, SA18: where each force starts, and whether Oregon has sailed before play."""
    stations, early = {}, {}
    for force in world.scenario.forces:
        if (force.side, force.enters) != (view.side, "start"):
            continue
        if len(force.stations) > 1:
            stations[force.id] = _station(world, ask, force)
        if force.sails_from:
            start = stations.get(force.id, force.stations[0])
            goals = {
                to: f"{force.name} sails for {world.name(to)}"
                for to, way in world.sea.ways[start].items()
                if way.dice
            }
            goals["stay"] = f"{force.name} stays at {world.name(start)}"
            name = f"{force.id}-for" if force.id in stations else force.id
            goal = ask.pick(
                name, f"{force.name}, before the war", goals, default=next(iter(goals)), rule="SA16"
            )
            if goal != "stay":
                days = world.calendar.days(world.calendar.first_turn(force.sails_from), -1)
                labels = {day: _day(world, turn) for day, turn in days.items()}
                day = ask.pick("on", f"{force.name} sails on", labels, default=next(iter(days)), rule="SA16")
                early[force.id] = goal, days[day]
    ask.show(lambda: deployment_charts(world, view.side, stations))
    return Deployment(stations, early)


def order(world: World, view: View, ask: Ask) -> Order:
    if len(ask.earlier) >= _MOST_LINES:
        raise Refusal(f"A sheet holds at most {_MOST_LINES} orders.", "SA6.5")
    own = view.own
    damaged = {ship.key: ship for ship in world.damaged(own.fleets.values())}
    coming = [
        force
        for force in world.scenario.forces
        if force.side == view.side and len(force.stations) > 1 and force.id not in own.entered
    ]

    def bar(verb: str) -> Refusal | None:
        if verb == "repair" and not damaged:
            return Refusal("No ship is damaged.", "SA11")
        if verb == "assemble" and not coming:
            return Refusal("No reinforcement is still to be placed.", "SA17")
        return None

    match verb := ask.pick(
        "order", "Order", {verb: VERBS[verb] for verb in VERBS if not bar(verb)}, unlisted=bar
    ):
        case "sail":
            return FleetForm(world, view, ask).sail()
        case "instruct":
            return FleetForm(world, view, ask).instruct()
        case "detach":
            return FleetForm(world, view, ask).detach()
        case "join" | "escort":
            return FleetForm(world, view, ask).meet("join" if verb == "join" else "escort")
        case "repair":
            names = {
                key: Option(ship_name(ship), note=f"{ship.hull} of {world.of(ship).hull} hull boxes")
                for key, ship in damaged.items()
            }
            when = "" if world.rulings.repairs == "anywhere" else ", when in port"
            keys = ask.several("ships", f"Which ships are to be repaired{when}?", names, default=[*names])
            ask.show(lambda: _repair_cost(world, view, [damaged[key] for key in keys]))
            return Repair(f"Repair {listed(names[key].label for key in keys) or 'no ships'}.", tuple(keys))
        case "assemble":
            return _assembly(world, coming, ask)
    return _waking(world, view, ask)


def _repair_cost(world: World, view: View, ships: list[Ship]) -> list[str]:
    needed = sum(ceil((world.of(ship).hull - ship.hull) / world.house.boxes_a_repair) for ship in ships)
    text = f"That takes {counted(needed, 'repair unit')}, and you have {view.own.repair_units or 'none'}."
    if needed > view.own.repair_units and (turn := world.calendar.next_roll(view.turn)) is not None:
        text += f" More come on {world.calendar.day(turn)}."
    return [text]


def _assembly(world: World, coming: list[Force], ask: Ask) -> Assembly:
    """SA14, SA17: a choice among the stations listed for a force."""
    places = {
        station: Option(world.name(station), place=station) for force in coming for station in force.stations
    }
    station = ask.pick("at", "Where are they to appear?", places, rule="SA17")
    names = {force.id: force.name for force in coming if station in force.stations}
    forces = ask.several("forces", "Which of them?", names, least=1, default=[*names])
    words = f"{listed(names[force] for force in forces)} to appear at {world.name(station)}."
    return Assembly(words, dict.fromkeys(forces, station))


def _waking(world: World, view: View, ask: Ask) -> Waking:
    calendar, own = world.calendar, view.own
    days: dict[str, int | None] = {"no-date": None, "next-turn": view.turn + 1}
    days |= calendar.days(view.turn + 1, calendar.turns - 1)
    usual = next((day for day, turn in reversed(days.items()) if turn == own.alarm), "no-date")

    def label(day: str) -> str | Option:
        return day.replace("-", " ").capitalize() if day[0].isalpha() else _day(world, days[day] or 0)

    day = ask.pick("on", "Ask me on", days, describe=label, default=usual, rule="SA6.11")
    wakes = ask.several("for", "And whenever there is", WAKES, default=own.wakes, rule="SA6.11")
    most = max(calendar.turns // calendar.turns_a_day, own.check_in)
    check_in = ask.number("every", "And at least every so many days", 1, most, default=own.check_in)
    when = "" if days[day] is None else f" on {calendar.moment(days[day] or 0)}, and"
    words = f"Ask me{when} at least every {counted(check_in, 'day')}."
    return Waking(words, days[day], tuple(wakes), check_in)
