"""The part of the chart that a seat most needs to see."""

from flagplot.display import Spot
from flagplot.kernel import slug
from flagplot.systems.double_blind.reckoning import expected
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.world import World

# A chase is shown with so many hours' steaming round it.
_HOURS_ROUND = 6


def focus_of(world: World, view: View) -> list[Spot]:
    """The latest chase, if any. Otherwise the seat's forces, its contacts and the areas that it scores in."""
    surface = world.surface
    if view.over:
        return []
    forces = [force for command in view.commands.values() for force in command.forces.values()]
    if view.seat not in view.commands:
        return [surface.point(force.at) for force in forces]
    afloat = [force.at for force in forces if not force.fixed and force.arrives <= view.minute]
    contacts = view.own.contacts.values()
    newest = max([view.minute - world.house.track_hours * 60, *(each.when for each in contacts)])
    recent = [each for each in contacts if each.when == newest]
    fresh = [at for each in recent for at in (each.at, expected(world, each, view.minute))]
    if fresh and afloat:
        nearest = [min(afloat, key=lambda own: surface.miles(own, at)) for at in fresh]
        room = _HOURS_ROUND * world.house.fastest
        around = [surface.travel(at, bearing, room) for at in fresh for bearing in (0, 90, 180, 270)]
        return [surface.point(at) for at in (*fresh, *nearest, *filter(surface.holds, around))]
    places = [force.at for force in (*forces, *view.friends)] + [contact.at for contact in contacts]
    aims = sorted({slug(each.area) for each in view.objectives} & world.areas.keys())
    return [*map(surface.point, places), *aims]
