"""The map before any play: as a designer checks it, and as a kit for a real table."""

from collections import Counter as Tally

from flagplot.display import Chart, Counter, Label, Mark, Symbol, TableKit
from flagplot.kernel import UMPIRE
from flagplot.systems.pax_victoria.forms.desk import Desk
from flagplot.systems.pax_victoria.home.strategy import (
    MOST_FLEETS,
    before_the_war,
    deploy,
    forces_of,
    most_of,
)
from flagplot.systems.pax_victoria.pages.chart import BACKDROP, chart_of, icon_of, new_works
from flagplot.systems.pax_victoria.sea.control import settle_boxes
from flagplot.systems.pax_victoria.state import kind_name
from flagplot.systems.pax_victoria.view import view_of
from flagplot.systems.pax_victoria.world import Setting, World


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
    return Chart(BACKDROP, [*_hex_names(setting), *chart_of(Desk.of(setting, view), view).marks])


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
    """A Fleet whose strength is not known yet is left blank, for a pencil."""
    setting = world.setting
    name = f"{setting.names[nation]}'s {kind_name(kind)} {number}"

    def face(figures: str, half: bool = False) -> Counter:
        return Counter("", nation, icon_of(setting, kind), name, figures, str(number), reduced=half)

    if kind in setting.kinds:
        faces = setting.faces[kind]
        return [face(each.figures, each.half) for each in faces[: faces[0].steps]]
    if kind == "fleet" and (ship := world.ships.get(f"{nation}/fleet-{number}")):
        return [face(str(ship.strength))]
    return [face("Naval" if kind == "naval-hq" else "")]


def table_kit(world: World) -> TableKit:
    """The map, with what was built before the war, and every counter that could come into play."""
    setting = world.setting
    counters = [
        _faces(world, nation, kind, number)
        for nation in setting.nations
        for kind, count in _most_counters(setting, nation).items()
        for number in range(1, count + 1)
    ]
    boxes = [Symbol(zone, "box") for zone in setting.board.zones]
    chart = Chart(BACKDROP, [*_hex_names(setting), *boxes, *new_works(world)])
    return TableKit("Table kit", [], chart, counters)
