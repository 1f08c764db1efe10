"""Signals between commanders, where they are delayed (DB12)."""

from flagplot.kernel import at_most, copy_of, dice
from flagplot.systems.double_blind.play import contacts
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.reckoning import bring_up_to_date
from flagplot.systems.double_blind.state import Force, Signal


def send_signal(war: War, sender: Force, text: str) -> None:
    """DB12: send a commander's contacts and positions to his friends. The enemy may fix the sender."""
    now, commander = war.state.minute, sender.commander
    command = war.state.commands[commander]
    # A planted contact is of no force, and travels under a name of its own.
    sources = {key: target for target, key in war.state.links.get(commander, {}).items()}
    known = {sources.get(key, f"{commander} {key}"): copy_of(each) for key, each in command.contacts.items()}
    forces = [copy_of(force) for force in command.forces.values()]
    for force in forces:
        bring_up_to_date(war.surface, force, now)
        force.track = []
    due = now + war.house.signal_minutes
    war.state.signals.append(Signal(due, commander, text, known, forces))
    war.note([commander], f"{sender.name} signals. It will be read at {war.world.time(due)}.", "DB12")
    war.table.count("signals")
    if not sender.fixed and not war.world.harbour(commander, war.at(sender)) and war.house.signal_fix:
        _take_bearings(war, sender)


def _take_bearings(war: War, sender: Force) -> None:
    rolls = war.hidden_dice("Direction finding", sender.name)
    if rolls.draw(at_most("Fix", dice(1, 100), war.house.signal_fix, "fixed", "not fixed")):
        roll = rolls.draw(contacts.ERRORS)
        fix = contacts.observed(war, sender, "direction finding", roll, 1, war.house.signal_error)
        fix.seen, fix.course, fix.speed = {}, None, 0
        for enemy in war.state.commands:
            if not war.world.friendly(enemy, sender.commander):
                war.learn(enemy)
                if not _is_tracked(war, enemy, sender):
                    contacts.file(war, enemy, sender.id, fix, "DB12")


def _is_tracked(war: War, commander: str, force: Force) -> bool:
    """Whether a commander has a fresh sighting, which a rough fix would only spoil."""
    contact = war.state.commands[commander].contacts.get(war.state.links.get(commander, {}).get(force.id, ""))
    return bool(contact and contact.seen and war.state.minute - contact.when <= 2 * war.house.step)


def deliver(war: War, signal: Signal) -> None:
    sender = war.world.commanders[signal.sender]
    for friend in war.world.friends_of(signal.sender):
        if friend == signal.sender:
            continue
        command = war.state.commands[friend]
        others = {key: force for key, force in command.friends.items() if force.commander != signal.sender}
        command.friends = others | {force.id: copy_of(force) for force in signal.forces}
        war.learn(friend)
        text = f"Signal from {sender}: “{signal.text}”" if signal.text else f"{sender} signals a report."
        war.note([friend], text, "DB12")
        if signal.text:
            war.call(friend, text)
        for target, contact in signal.contacts.items():
            contacts.file(war, friend, target, contact, "DB12")
