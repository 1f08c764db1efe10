"""The bot's attacks: on what is in range, by night, and on what it can catch."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from flagplot.kernel import slug
from flagplot.systems.warplan.atlas import apart
from flagplot.systems.warplan.bot.plot import Drafts, Plot
from flagplot.systems.warplan.combat.fire import Force
from flagplot.systems.warplan.forms.attacking import cannot_hit, weapon_range, weapons
from flagplot.systems.warplan.forms.sailing import unspent
from flagplot.systems.warplan.limits import GUNSHIPS, OPERATION_POINTS
from flagplot.systems.warplan.orders import Weapon
from flagplot.systems.warplan.play.attacks import wing_force
from flagplot.systems.warplan.play.war import force_of
from flagplot.systems.warplan.state import Group, submerged

# The air strength that a bombardment should destroy.
_TO_SHELL = 2


def _near(plot: Plot, at: str, steaming: int) -> list[str]:
    """The contacts that some weapon might reach from a hex, after steaming so far."""
    return _within(plot.quarry, at, steaming + plot.longest_range)


@lru_cache(maxsize=4096)
def _within(targets: tuple[str, ...], at: str, limit: int) -> list[str]:
    return [target for target in targets if apart(at, target) <= limit]


def _chances(
    plot: Plot, fleet: Sequence[Group], near: Sequence[str], steaming: int, least: float, night: bool = False
) -> list[tuple[float, str, Weapon]]:
    """The attacks worth making within a distance as the crow flies, the best first."""
    at, found = fleet[0].hex, []
    force: Force = ()
    for weapon in weapons(fleet, night):
        limit = steaming + weapon_range(plot, weapon)
        for target in near:
            if apart(at, target) <= limit:
                force = force or force_of(plot.theatre, fleet)
                if (worth := plot.gain(weapon, force, target)) > least:
                    found.append((worth, target, weapon))
    return sorted(found, reverse=True)


def air_strikes(plot: Plot) -> Drafts:
    for key, wing in plot.view.wings.items() if plot.quarry else ():
        if wing.ready and (near := _within(plot.quarry, wing.hex, plot.theatre.flying_range(wing))):
            force = wing_force(wing)
            worth, target = max((plot.gain("aircraft", force, at), at) for at in near)
            if worth > plot.doctrine.to_fire:
                yield {"order": "strike", "group": key, "target": target}


def _in_range(plot: Plot, fleet: Sequence[Group], least: float) -> list[tuple[str, Weapon]]:
    """The attacks worth making from where a fleet is, the best first."""
    at = fleet[0].hex
    if not (near := _near(plot, at, 0)) or plot.laden(fleet):
        return []
    chances = _chances(plot, fleet, near, 0, least)
    return [(target, weapon) for _, target, weapon in chances if not cannot_hit(plot, weapon, at, target)]


def attacks(plot: Plot) -> Drafts:
    for at, fleet in plot.afloat.items() if plot.quarry else ():
        if fleet[0].raid:
            if unspent(fleet) and _in_range(plot, fleet, plot.doctrine.to_hunt):
                yield {"order": "mode", "fleet": at, "to": "fleet"}
        elif fleet[0].points and all(group.points for group in fleet):
            for target, weapon in _in_range(plot, fleet, plot.doctrine.to_fire):
                yield {"order": "attack", "fleet": at, "target": target, "by": weapon}


def hiding(plot: Plot) -> Drafts:
    """Submarines go into raid mode, unless `attacks` would only bring them out of it again."""
    for at, fleet in plot.afloat.items():
        if (
            not fleet[0].raid
            and submerged(fleet)
            and unspent(fleet)
            and not _in_range(plot, fleet, plot.doctrine.to_hunt)
        ):
            yield {"order": "mode", "fleet": at, "to": "raid"}


def _firing_points(
    plot: Plot, movers: Sequence[Group], weapon: Weapon, target: str, steaming: int
) -> list[str]:
    """A free hex in reach from which to hit a target: a near one, clear of enemy air if possible."""
    if cannot_hit(plot, weapon, target, target):
        return []
    limit, reach = weapon_range(plot, weapon), plot.reach(movers, steaming)
    around = (
        plot.atlas.grid.within(target, limit) if weapon == "aircraft" else plot.atlas.reach(target, limit)
    )
    steps = {at: far for at in around if (far := reach.get(at)) is not None and plot.free(at)}
    free = sorted(steps, key=steps.__getitem__)
    return sorted(free[:12], key=plot.under_air)[:1]


def _forces(plot: Plot, steaming: int, from_port: bool = False) -> Iterator[tuple[list[Group], list[str]]]:
    """Every force that has both points and is free to use them, with the contacts that it might reach."""
    for at, fleet in (plot.in_port if from_port else plot.fleets).items() if plot.quarry else ():
        if at in plot.in_port:
            if near := _near(plot, at, steaming):
                for force in (plot.ships(fleet, OPERATION_POINTS), plot.submarines(fleet, OPERATION_POINTS)):
                    if force:
                        yield force, near
        elif not fleet[0].station and unspent(fleet) and not plot.laden(fleet):
            near = _near(plot, at, steaming)
            if near and all(plot.fit(group) and group.supply for group in fleet):
                yield fleet, near


def night_raids(plot: Plot) -> Drafts:
    limit = plot.house.scale.night_range
    for force, near in _forces(plot, limit, from_port=True):
        if movers := [group for group in force if group.kind != "carrier"]:
            for _, target, weapon in _chances(plot, movers, near, limit, plot.doctrine.to_raid, night=True):
                for at in _firing_points(plot, movers, weapon, target, limit):
                    yield plot.move(movers, at) | {"order": "night", "target": target, "by": weapon}


def hunts(plot: Plot) -> Drafts:
    """Move into range with one point. `attacks` then spends the other."""
    for force, near in _forces(plot, plot.move_range):
        for worth, target, weapon in _chances(plot, force, near, plot.move_range, plot.doctrine.to_hunt):
            for at in _firing_points(plot, force, weapon, target, plot.move_range):
                if worth > 2 * plot.doctrine.to_hunt or not plot.under_air(at):
                    yield plot.move(force, at, "fleet")


def bombardments(plot: Plot) -> Drafts:
    """Shell by night any airfield that heavy ships can reach."""
    house, limit = plot.house, plot.house.scale.night_range
    for mark in plot.view.landmarks if house.combat.bombard else ():
        for port, fleet in plot.in_port.items() if mark.arm == "air" and mark.strength >= _TO_SHELL else ():
            if apart(port, mark.hex) > limit + house.scale.gun_range:
                continue
            ships = [group for group in plot.ships(fleet, OPERATION_POINTS) if group.kind in GUNSHIPS]
            if sum(house.rating(group).attack for group in ships) * house.combat.bombard >= 100 * _TO_SHELL:
                reach, target = plot.reach(ships, limit), slug(plot.atlas.airfields[mark.hex].name)
                for at in plot.atlas.grid.within(mark.hex, house.scale.gun_range):
                    if at in reach and plot.free(at):
                        yield plot.move(ships, at) | {"order": "night", "target": target}


def submarine_hunts(plot: Plot) -> Drafts:
    """Patrol groups go after submarines inshore by themselves, and risk only themselves."""
    contacts, atlas = plot.view.contacts, plot.atlas
    boats = [
        at for at in plot.quarry if contacts[at].submarines and at not in atlas.ports and not atlas.deep(at)
    ]
    for fleet in plot.in_port.values() if boats else ():
        if hunters := [group for group in plot.ships(fleet, OPERATION_POINTS) if group.kind == "patrol"]:
            for _, target, weapon in _chances(plot, hunters, boats, plot.move_range, plot.doctrine.to_fire):
                for at in _firing_points(plot, hunters, weapon, target, plot.move_range):
                    yield plot.move(hunters, at, "fleet")
