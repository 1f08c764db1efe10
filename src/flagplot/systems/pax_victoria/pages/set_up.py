"""The map before any play: as a designer checks it, and as a kit for a real table."""

from collections import Counter as Tally

from flagplot.display import Area, Chart, Counter, Label, Mark, TableKit
from flagplot.kernel import UMPIRE
from flagplot.systems.pax_victoria.board import Board
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.home.strategy import (
    MOST_FLEETS,
    before_the_war,
    deploy,
    forces_of,
    most_of,
)
from flagplot.systems.pax_victoria.pages.backdrop import box_at, name_is_below
from flagplot.systems.pax_victoria.pages.chart import BACKDROP, chart_of, counter_key, icon_of, new_works
from flagplot.systems.pax_victoria.sea.control import settle_boxes
from flagplot.systems.pax_victoria.state import kind_name
from flagplot.systems.pax_victoria.view import view_of
from flagplot.systems.pax_victoria.world import Setting, World

_GROUND = "Dots mark a beach, and a broken line at sea is the edge of a zone."


def _hex_names(setting: Setting) -> list[Mark]:
    return [Label(at, at, "hex") for at in setting.board.homeland]


def starting_chart(setting: Setting) -> Chart:
    """The map with its hex names and control boxes, and the forces that each nation has before any picks."""
    state = before_the_war(setting)
    world = World(setting, state.position)
    for nation in setting.nations:
        deploy(world, nation, {})
    settle_boxes(world)
    view = view_of(setting, state, UMPIRE)
    chart = chart_of(Desk.of(setting, view), view)
    return Chart(BACKDROP, [*_hex_names(setting), *chart.marks], key=[*chart.key, _GROUND])


def _most_counters(setting: Setting, nation: str) -> Tally[str]:
    """PG7.4: as many of each kind as the nation could have, whatever its picks."""
    most = Tally(force.kind for pick in ("", *setting.picks) for force in forces_of(setting, nation, pick))
    most.update(
        {kind: count for kind, count in setting.house.spare_counters.items() if kind in setting.built}
    )
    if "reserve" in setting.kinds:
        bought = sum(pick.reserves * most_of(setting, nation, key) for key, pick in setting.picks.items())
        most["reserve"] += setting.nations[nation].reserves + bought
    most["fleet"] = MOST_FLEETS
    return most


def _faces(world: World, nation: str, kind: str, number: int) -> list[Counter]:
    """A Fleet whose strength is not known yet has a line to write it on."""
    setting = world.setting
    name = f"{setting.names[nation]}'s {kind_name(kind)} {number}"

    def face(figures: str, half: bool = False) -> Counter:
        return Counter("", nation, icon_of(setting, kind), name, figures, str(number), reduced=half)

    if kind in setting.kinds:
        faces = setting.faces[kind]
        return [face(each.figures, each.half) for each in faces[: faces[0].steps]]
    if kind == "fleet" and (ship := world.ships.get(f"{nation}/fleet-{number}")):
        return [face(str(ship.strength))]
    return [face({"fleet": "___", "naval-hq": "Naval"}.get(kind, kind_name(kind)))]


def _control_box(board: Board, zone: str) -> list[Mark]:
    """A box that takes two counters, beside the zone's name and within the map."""
    (x, y), radius, (width, height) = box_at(board, zone), board.grid.radius, board.grid.size
    wide, high = 1.5 * radius, 0.75 * radius
    y += -0.5 * radius if name_is_below(board, zone) else 0.5 * radius
    x, y = min(max(x, wide), width - wide), min(max(y, high), height - high)
    corners = [(x - wide, y - high), (x + wide, y - high), (x + wide, y + high), (x - wide, y + high)]
    return [Area([corners], "lake"), Label((x, y), "Control box")]


def table_kit(desk: Desk) -> TableKit:
    """The map, with what was built before the war, and every counter that could come into play."""
    world, setting = desk.world, desk.setting
    counters = [
        _faces(world, nation, kind, number)
        for nation in setting.nations
        for kind, count in _most_counters(setting, nation).items()
        for number in range(1, count + 1)
    ]
    boxes = [mark for zone in setting.board.zones for mark in _control_box(setting.board, zone)]
    chart = Chart(
        BACKDROP, [*_hex_names(setting), *boxes, *new_works(world)], key=[*counter_key(desk), _GROUND]
    )
    return TableKit("Table kit", [], chart, counters)
