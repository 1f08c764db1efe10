"""The aim of the game, and the tips for a first turn."""

from collections.abc import Iterator

from flagplot.display import Aim, Guide, Tip
from flagplot.kernel import counted
from flagplot.systems.war_1898.play.resolver import guns, line_of
from flagplot.systems.war_1898.play.score import totals, unconquered
from flagplot.systems.war_1898.scenario import SIDES, SPAIN, US
from flagplot.systems.war_1898.state import Fleet
from flagplot.systems.war_1898.view import View
from flagplot.systems.war_1898.world import World

_AIMS = {
    US: "Most points by {end} wins: blockade, then land troops.",
    SPAIN: "Most points by {end} wins: stop landings, raid and bombard.",
    "": "The side with more points on {end} wins.",
}


def aim(world: World, view: View) -> Aim:
    """Spain's score is shown with what it would gain at the end if no more troops landed (SA9)."""
    scores: dict[str, int | str] = dict(totals(view.record.score))
    note = "Both sides score for ships sunk, merchants taken and coast bombarded (SA8, SA10)."
    if view.phase != "over" and (owed := sum(line.points for line in unconquered(world, view.record))):
        scores[SPAIN] = f"{scores[SPAIN]} + {owed}"
        note += f" Spain gains the {owed} at the end, unless American troops land first (SA9)."
    text = _AIMS[view.side].format(end=world.calendar.day(world.calendar.turns - 1))
    sides = sorted(SIDES, key=lambda side: side != view.side) if view.commands else []
    return Aim(text, [(side, scores[side]) for side in sides], note)


def guide(world: World, view: View) -> Iterator[Guide]:
    if view.phase == "set-up":
        text = "Some of your forces have a choice of station. The usual ones will do."
        yield Guide([Tip(text, until="sent")])
    elif view.phase == "play" and view.turn == 0 and view.own.reasons and not view.battle:
        tips = _american(world, view) if view.side == US else _spanish(world, view)
        last = "Order your fleets on the other charts too, and send. Time runs until you are called."
        yield Guide([*tips, Tip(last, until="sent")])


def _free(view: View) -> list[Fleet]:
    return [fleet for fleet in view.own.fleets.values() if not (fleet.held or fleet.voyage)]


def _american(world: World, view: View) -> Iterator[Tip]:
    kept = {fleet.post for fleet in view.own.fleets.values() if fleet.task == "blockade"}
    idle = [fleet for fleet in _free(view) if fleet.task == "wait" and world.armed(fleet.ships)]
    for target in world.scenario.targets[:1]:
        days = f" for {counted(world.house.blockade_days, 'day')}" if world.house.blockade_days else ""
        yield Tip(
            f"Troops come only once you have blockaded every port of {target.name}{days}.", target.ports
        )
        for port in [port for port in target.ports if port not in kept][:1] if idle else ():
            fleet = min(idle, key=lambda each: world.sea.turns(each.at, port) or world.calendar.turns)
            yield Tip(f"{world.name(port)} is open. Click {fleet.name}.", [f"{US} {fleet.id}"], "picked")
            yield Tip(f"Now click {world.name(port)}.", [port], "ordered")
            if not world.house.blockade_days:
                yield Tip("On the order’s line, change its task to Blockade.")
    theatres = {
        world.stations[port].theatre for target in world.scenario.targets[:1] for port in target.ports
    }
    if far := [fleet for fleet in idle if world.stations[fleet.at].theatre not in (*theatres, "")]:
        fleet = max(far, key=lambda each: guns(line_of(world, each.ships)))
        charts = {sheet.id: f"“{sheet.title}”" for sheet in world.scenario.charts.sheets}
        chart = charts.get(world.stations[fleet.at].theatre, "another chart")
        yield Tip(f"{fleet.name} needs orders too. Turn to {chart}, above the map.")
    towns = [place for prize in world.scenario.prizes[:1] for place in prize.places]
    yield Tip(
        "Spain scores for shelling these towns, so keep a strong fleet near. "
        "She gains the points after the plus sign at the end, unless your troops land.",
        towns,
    )


def _spanish(world: World, view: View) -> Iterator[Tip]:
    for target in world.scenario.targets[:1]:
        text = f"The Americans blockade {target.name}, and then invade. Sink their pickets and transports."
        yield Tip(text, target.ports)
    for fleet in sorted(_free(view), key=lambda each: -guns(line_of(world, each.ships)))[:1]:
        where = f"{fleet.name} is your best fleet, at {world.name(fleet.at)}."
        yield Tip(f"{where} Click it.", [f"{SPAIN} {fleet.id}"], "picked")
        every = [port for target in world.scenario.targets for port in target.ports]
        goals = [port for port in every if port != fleet.at and world.stations[port].kind == "harbour"]
        for goal in sorted(goals, key=lambda port: world.sea.turns(fleet.at, port) or world.calendar.turns)[
            :1
        ]:
            yield Tip(f"Now click {world.name(goal)}. You will be called when it arrives.", [goal], "ordered")
    for target in world.scenario.targets[1:]:
        theatre = world.stations[target.ports[0]].theatre
        first = world.stations[world.scenario.targets[0].ports[0]].theatre
        there = [fleet for fleet in _free(view) if world.stations[fleet.at].theatre == theatre != first]
        for fleet in there[:1]:
            yield Tip(
                f"{fleet.name} guards {target.name}, on another chart, and may be attacked within days.",
                [f"{SPAIN} {fleet.id}"],
            )
    yield Tip("Small ships can raid the sea lanes. The layer “Points to be won” shows where.")
