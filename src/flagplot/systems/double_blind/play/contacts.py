"""Contact reports: their errors, and who learns of them (DB11, DB12)."""

from random import Random

from msgspec import structs

from flagplot.kernel import Draw, dice
from flagplot.systems.double_blind.play.lookout import eye_range, land_between, range_to
from flagplot.systems.double_blind.play.war import War
from flagplot.systems.double_blind.roles import ROLES
from flagplot.systems.double_blind.state import Command, Contact, Force
from flagplot.systems.double_blind.words import contact_name, contact_report
from flagplot.systems.double_blind.world import compass
from flagplot.toolkit import recent

ERRORS = Draw("Errors", dice(1, 100), int)
# A contact found again after this many minutes calls the commander.
_NEWS_AFTER = 180
_MOST_EARLIER = 24
# With more forces than this, measuring each contact from them all would slow a large war.
_MOST_MEASURED = 30
_CAPITAL_SHIPS = ("carrier", "battleship", "ship of the line")


def vagueness(reach: float, weather_search: int) -> float:
    """DB11: from 0 to 1. It grows with the share of the observer's range, and with bad weather."""
    return min(1, 0.6 * reach + 0.6 * (1 - weather_search / 100))


def observed(war: War, target: Force, by: str, roll: int, vague: float, miles_out: float) -> Contact:
    """DB11: a report of a force. One roll fixes all its errors, which shrink as the view gets better."""
    rng = Random(f"{roll} {target.id}")
    at = war.surface.travel(war.at(target), rng.uniform(0, 360), miles_out * rng.random())
    course = round((target.course + 25 * vague * rng.uniform(-1, 1)) / 5) * 5 % 360
    speed = round(target.speed * (1 + 0.25 * vague * rng.uniform(-1, 1)))
    roles = []
    for index, ship in enumerate(target.ships):
        missed, mistaken = rng.random() < 0.2 * vague, rng.random() < 0.3 * vague
        if not (missed and index):
            roles.append(ship.role.resembles if mistaken else ship.role.name)
    seen = {name: roles.count(name) for name in ROLES if name in roles}
    return Contact(war.state.minute, war.world.sea.afloat(at), by, seen, course if speed else 0, speed)


def sight(war: War, observer: Force, target: Force) -> None:
    """DB8: report a force that is in sight. Radar alone counts ships, and cannot tell what they are."""
    watched = war.state.in_sight.setdefault(observer.id, {})
    if target.id not in watched:
        actor = f"{observer.name} sights {target.name}"
        watched[target.id] = war.hidden_dice("Contact report", actor).draw(ERRORS)
    miles = war.surface.miles(war.at(observer), war.at(target))
    vague = vagueness(miles / war.house.horizon, war.weather.search)
    contact = observed(war, target, observer.name, watched[target.id], vague, 0.1 * miles * vague)
    if miles > eye_range(war, observer, target.light) + 1:
        contact.seen, contact.by = {"ship": sum(contact.seen.values())}, f"{observer.name}, by radar"
    share(war, observer.commander, target.id, contact, "DB8")


def keep_watch(war: War, observer: Force) -> None:
    """Report again what is still in sight, and lose what is not."""
    watched = war.state.in_sight[observer.id]
    for key in list(watched):
        target = war.forces.get(key)
        near = target and war.surface.miles(war.at(observer), war.at(target)) <= range_to(
            war, observer, target
        )
        if target and near and not land_between(war, observer, target):
            sight(war, observer, target)
            continue
        del watched[key]
        lost = war.state.links.get(observer.commander, {}).get(key)
        if lost and observer.task == "shadow" and observer.target == lost:
            war.note([observer.commander], f"{observer.name} has lost sight of {contact_name(lost)}.", "DB13")
    if not watched:
        del war.state.in_sight[observer.id]


def share(war: War, commander: str, target: str, contact: Contact, rule: str) -> None:
    """DB12: give a report to the commander whose forces made it, and to those who share what he knows."""
    for each in war.world.informed(commander):
        file(war, each, target, contact, rule)


def new_key(command: Command) -> str:
    command.contacts_made += 1
    return f"contact-{command.contacts_made}"


def file(war: War, commander: str, target: str, report: Contact, rule: str) -> None:
    """DB11: a force reported again soon enough keeps its number. News of one stops the clock."""
    command, links = war.state.commands[commander], war.state.links.setdefault(commander, {})
    old = command.contacts.get(links.get(target, ""))
    war.learn(commander)
    if old and old.when >= report.when:
        return
    contact = structs.replace(report, seen=dict(report.seen), earlier=[])
    if old and report.when - old.when <= war.house.track_hours * 60:
        keep = not old.earlier or old.when - old.earlier[-1][0] >= 60
        contact.earlier = [*old.earlier, (old.when, old.at)][-_MOST_EARLIER:] if keep else old.earlier
        if set(contact.seen) <= {"ship"} and old.seen:
            contact.seen = old.seen
    else:
        links[target], old = new_key(command), None
    command.contacts[links[target]] = contact
    if old is None or _is_news(war, old, contact):
        announce(war, commander, links[target], rule)


def _is_news(war: War, old: Contact, new: Contact) -> bool:
    """DB5.1: a contact that is found again after a while, or in which a capital ship is first made out."""
    found_again = new.when - old.when >= max(_NEWS_AFTER, 2 * war.house.step)
    return found_again or any(role in new.seen and role not in old.seen for role in _CAPITAL_SHIPS)


def _from_nearest_force(war: War, commander: str, contact: Contact) -> list[str]:
    forces = war.state.commands[commander].forces.values()
    if len(forces) > _MOST_MEASURED:
        return []
    legs = [
        (*war.surface.leg(war.at(force), contact.at), force.name)
        for force in forces
        if force.arrives <= war.state.minute and not force.fixed
    ]
    return [f"{miles:.0f} miles {compass(bearing)} of {name}." for miles, bearing, name in sorted(legs)[:1]]


def announce(war: War, commander: str, key: str, rule: str) -> None:
    contact = war.state.commands[commander].contacts[key]
    text = contact_report(war.world, key, contact)
    source = f"From {contact.by}, at {war.world.time(contact.when)}: {war.surface.write(contact.at)}."
    lines = [*_from_nearest_force(war, commander, contact), source] if war.table.recording else []
    war.note([commander], text, rule, contact.at, lines=lines, priority=1)
    war.call(commander, text)
    war.table.count("contacts")


def forget_old_contacts(war: War) -> None:
    for command in war.state.commands.values():
        command.contacts = recent(command.contacts, war.state.minute - war.house.forget_hours * 60)
