"""The clock, which runs from one eventful minute to the next until somebody has a decision (DB5).

Nothing that happens depends on when it was last stopped, so a pause changes nothing for anyone else.
"""

from flagplot.kernel import counted
from flagplot.systems.double_blind.play import air, battles, contacts, fuel, movement, score, signals, weather
from flagplot.systems.double_blind.play.encounters import Agenda
from flagplot.systems.double_blind.play.lookout import Neighbourhoods
from flagplot.systems.double_blind.play.war import War


def _begin_step(war: War) -> None:
    """Weather and light, fresh reports, fuel, and the air searches."""
    state = war.state
    weather.roll_weather(war)
    for force in war.forces.values():
        force.light = war.world.light(war.at(force), state.minute)
    contacts.forget_old_contacts(war)
    for key in sorted(state.in_sight):
        contacts.keep_watch(war, war.forces[key])
    for force in list(war.forces.values()):
        slowed = force.speed and fuel.watch_fuel(war, force)
        reacting = force.diverted or force.target or (force.stance != "ask" and force.id in state.in_sight)
        if (slowed or reacting) and force.id in war.forces:
            movement.steer(war, force)
    searching = [
        force
        for force in war.forces.values()
        if force.sectors and force.next_search <= state.minute and weather.can_fly(war.weather, force.light)
    ]
    nearby = Neighbourhoods(war, war.forces.values() if searching else ())
    for force in searching:
        air.fly_searches(war, force, nearby)
    for force in war.forces.values():
        if force.strikes:
            air.launch_strikes(war, force)
    score.count_stays(war)
    war.changed = True


def _move_forces(war: War) -> None:
    now = war.state.minute
    for command in war.state.commands.values():
        for force in [each for each in command.forces.values() if each.due == now or each.arrives == now]:
            if now and force.arrives == now:
                force.since, force.light = now, war.world.light(force.at, now)
                war.muster()
                war.report(force, f"{force.name} is ready {war.world.whereabouts(force.at)}.", "DB4")
            elif force.due == now and force.id in war.forces:
                movement.carry_on(war, force)


def _notice_turns(war: War) -> None:
    """DB8: a force in sight that has just turned by its orders is reported at once."""
    for key, watched in war.state.in_sight.items():
        for target in (war.forces[each] for each in watched if each in war.forces):
            if target.since == war.state.minute - 1 and not target.diverted and target.speed:
                contacts.sight(war, observer := war.forces[key], target)
                if observer.diverted and observer.task not in ("join", "refuel"):
                    movement.steer(war, observer)


def _deliver(war: War) -> None:
    """Aircraft and signals that are due."""
    state, now = war.state, war.state.minute
    if sorties := [each for each in state.sorties if each.due <= now]:
        state.sorties = [each for each in state.sorties if each.due > now]
        for sortie in sorties:
            air.look_down(war, sortie)
    while state.signals and state.signals[0].due <= now:
        signals.deliver(war, state.signals.pop(0))
    for commander, command in state.commands.items():
        for strike in [each for each in command.strikes if each.due <= now]:
            (air.strike_lands if strike.homing else air.strike_arrives)(war, commander, strike)


def _keep_appointments(war: War) -> None:
    """DB5: a time asked for, or the longest gap."""
    gap = war.house.longest_gap
    for commander, command in war.state.commands.items():
        if command.alarm is not None and command.alarm <= war.state.minute:
            command.alarm = None
            war.call(commander, "This is the time that you asked for.")
        elif not command.reasons and war.state.minute - command.asked >= gap * 60:
            war.call(commander, f"Nothing has called for you in {counted(gap, 'hour')}.")


def play_minute(war: War, agenda: Agenda) -> None:
    state = war.state
    if state.begun:
        state.minute += 1
    state.begun = True
    _move_forces(war)
    if not state.minute % war.house.step:
        _begin_step(war)
    _notice_turns(war)
    _deliver(war)
    agenda.run()
    battles.next_battle(war)
    _keep_appointments(war)


def is_stopped(war: War) -> bool:
    """Whether the game is over, or waits for a battle or a commander."""
    state = war.state
    if state.minute >= war.world.last_minute and not state.battles:
        state.ending = state.ending or "The last day is over."
    return bool(state.ending or state.battles or any(each.reasons for each in state.commands.values()))


def _next_event(war: War, agenda: Agenda) -> int:
    """The first minute after this one in which anything can happen."""
    state, now, step = war.state, war.state.minute, war.house.step
    turned = (
        war.forces[key].since == now for seen in state.in_sight.values() for key in seen if key in war.forces
    )
    if war.changed or any(turned):
        return now + 1
    due = [now + step - now % step, war.world.last_minute, *agenda.due]
    due += [each.due for kind in (state.sorties, state.signals[:1]) for each in kind]
    for command in state.commands.values():
        due += [command.alarm or 0, command.asked + war.house.longest_gap * 60]
        due += [each.due for each in command.strikes]
        for force in command.forces.values():
            due += force.due, force.arrives
    return min(minute for minute in due if minute > now)


def run(war: War, after_orders: bool) -> None:
    """After orders at least a minute passes, even if one of them calls its commander straight back."""
    agenda = Agenda(war)
    battles.next_battle(war)
    war.changed = True
    if after_orders and not (war.state.ending or war.state.battles):
        play_minute(war, agenda)
    while not is_stopped(war):
        war.state.minute = _next_event(war, agenda) - 1 if war.state.begun else 0
        play_minute(war, agenda)
