"""What a side has still to do: its aim, and the areas starred on its chart (DB16)."""

from collections.abc import Iterator

from flagplot.display import Aim, Area, Label, Mark
from flagplot.kernel import UMPIRE, counted, day_and_month, slug
from flagplot.systems.double_blind.play.score import times_scored, totals
from flagplot.systems.double_blind.scenario import Objective
from flagplot.systems.double_blind.view import View
from flagplot.systems.double_blind.words import objective_text
from flagplot.systems.double_blind.world import World


def _still_open(world: World, view: View) -> list[Objective]:
    own = [each for each in view.objectives if slug(each.side) == world.side_of.get(view.seat)]
    return [each for each in own if times_scored(world, view.awards, each) < each.times]


def _next_task(world: World, view: View) -> str:
    best = max(_still_open(world, view), key=lambda each: each.points * each.times, default=None)
    if not best:
        return "Sink what you can, and save your own ships"
    each = "" if best.times == 1 or best.kind == "reach" else " each time"
    return f"{objective_text(world, best)}: {best.points}{each}"


def aim_of(world: World, view: View) -> Aim:
    side, points = world.side_of.get(view.seat), totals(world, view.awards)
    by = day_and_month(world.scenario.ends)
    known = (
        ""
        if view.seat == UMPIRE or view.over
        else " A score with + leaves out any points that you do not know of."
    )
    note = f"Points come from ships sunk, objectives and the umpire’s awards (DB16).{known}"
    for each in world.scenario.sides:
        note += f" {each.name}’s score has a head start of {each.head_start}." if each.head_start else ""
    playing = side and not view.over
    text = (
        f"Most points by {by} wins. {_next_task(world, view)}."
        if playing
        else f"Most points by the end of {by} wins."
    )
    scores = [
        (each, f"{points[each]}+" if playing and not world.friendly(view.seat, each) else points[each])
        for each in sorted(points, key=lambda each: each != side)
    ]
    return Aim(text, scores, note)


def objective_marks(world: World, view: View) -> Iterator[Mark]:
    for objective in () if view.over else _still_open(world, view):
        if area := world.areas.get(key := slug(objective.area)):
            centre, surface = world.centres[key], world.surface
            yield Area([surface.sector(centre, area.radius)], "supply")
            below = surface.point(surface.travel(centre, 180, area.radius / 2))
            yield Label(below, f"★ {counted(objective.points, 'point')}")
