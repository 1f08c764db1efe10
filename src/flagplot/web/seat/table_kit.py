"""The page that prints a table kit."""

from litestar import get
from litestar.params import FromQuery
from markupsafe import Markup

from flagplot.display import TableKit
from flagplot.kernel import FlagplotError
from flagplot.render import table_kit
from flagplot.render.key import key_html
from flagplot.web.pages import Page, seat_page
from flagplot.web.visits import GivenVisit


@get("/print/table-kit", sync_to_thread=True)
def print_table_kit(visit: GivenVisit, sheets: FromQuery[str] = "") -> Page:
    """With no number of `sheets`, the map gets as many as it needs to take counters."""
    kit = next((each for each in visit.access.printouts() if isinstance(each, TableKit)), None)
    if not kit:
        raise FlagplotError("This game has no table kit.")
    system = visit.access.current_rules()
    backdrop, sides = system.backdrop(kit.chart.backdrop), system.sides()
    asked = sheets.strip() or str(table_kit.fewest_sheets(backdrop, table_kit.PLAYABLE_HEX))
    if asked not in map(str, range(1, table_kit.MOST_SHEETS + 1)):
        raise FlagplotError(f"Give a number of sheets from 1 to {table_kit.MOST_SHEETS}.")
    count = int(asked)
    size, hex_size = table_kit.counter_size(backdrop, count), table_kit.hex_size(backdrop, count)
    counters: dict[str, list[Markup]] = {}
    for faces in kit.counters:
        counters.setdefault(sides.get(faces[0].side, ""), []).append(
            Markup(table_kit.cut_out(faces, sides, size))
        )
    return seat_page(
        visit,
        "seat/table-kit",
        kit=kit,
        sheets=count,
        most_sheets=table_kit.MOST_SHEETS,
        hex_size=round(hex_size),
        legible=hex_size >= table_kit.LEGIBLE_HEX,
        fewest_legible=table_kit.fewest_sheets(backdrop, table_kit.LEGIBLE_HEX),
        tiles=[(where, Markup(svg)) for where, svg in table_kit.map_tiles(kit.chart, backdrop, sides, count)],
        counters=counters,
        key=Markup(key_html(kit.chart, backdrop, sides)),
    )


ROUTES = [print_table_kit]
