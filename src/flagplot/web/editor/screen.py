"""The editor's page for one step, with whatever is selected on it."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from msgspec import NODEFAULT
from msgspec.inspect import StructType

from flagplot.files.validation.type_info import fields, label
from flagplot.files.validation.values import text_of
from flagplot.kernel import day_and_month, slug
from flagplot.systems.double_blind.house import PERIODS
from flagplot.systems.double_blind.pictures import MOST_BYTES, MOST_PIXELS
from flagplot.systems.double_blind.roles import ROLES
from flagplot.web.editor import aims, drawing
from flagplot.web.editor.archive import own_columns
from flagplot.web.editor.bases import bases_wanted
from flagplot.web.editor.chart_edits import NOUNS
from flagplot.web.editor.document import PLACES, Document, OutOfDate, parse_path, path_text, shape_at
from flagplot.web.editor.ground import SEAS, WORLD, ground_of, svg_path
from flagplot.web.editor.review import STEPS, cut_off, mistakes_in, step_of
from flagplot.web.editor.ship_edits import strangers
from flagplot.web.editor.ship_sheets import LABELS
from flagplot.web.editor.store import Saved, Store
from flagplot.web.pages import Look, Page, page
from flagplot.web.site import Site

SHIPS_A_PAGE = 60
_ALWAYS_SHOWN = ("name", "side", "force", "type", "size", "top-speed", "cruising-speed", "endurance")


@dataclass
class Showing:
    """What a window shows. `ground` is the map that it has already, and `focus` the box to type in."""

    step: str = "map"
    selected: str = ""
    ground: str = ""
    focus: str = ""
    note: str = ""
    refusal: str = ""


class Form:
    """The values, defaults and mistakes of a scenario by path, for the templates."""

    def __init__(self, document: Document, picture: bytes) -> None:
        self.document = document
        self.mistakes = {path_text(each.path): each.text for each in mistakes_in(document, picture)}

    def text(self, path: str) -> str:
        try:
            return text_of(self.document.at(parse_path(path)))
        except OutOfDate:
            return ""

    def day(self, path: str) -> str:
        try:
            day = date.fromisoformat(self.text(path))
        except ValueError:
            return self.text(path)
        return f"{day_and_month(day)} {day.year:04}"

    def default(self, path: str) -> str:
        *section, key = parse_path(path)
        if (
            section == ["house"]
            and (figure := PERIODS[self.document.data["period"]].get(str(key).replace("-", "_"))) is not None
        ):
            return text_of(figure)
        shape = shape_at(tuple(section))
        default = fields(shape)[str(key)].default if isinstance(shape, StructType) else NODEFAULT
        return "" if default is NODEFAULT else text_of(default)

    def under(self, path: str) -> list[str]:
        return [text for at, text in self.mistakes.items() if f"{at}/".startswith(f"{path}/")]

    def of_step(self, step: str) -> dict[str, str]:
        return {at: text for at, text in self.mistakes.items() if step_of(parse_path(at)) == step}

    def step_of(self, path: str) -> str:
        return step_of(parse_path(path))

    def is_among(self, name: str, groups: dict[str, list[str]]) -> bool:
        return any(slug(name) == slug(each) for names in groups.values() for each in names)

    def sides(self, neutral: bool) -> dict[str, str]:
        return {name: name for name in self.document.names("sides")} | ({"": "Neutral"} if neutral else {})

    def labels(self, section: str) -> dict[str, dict[str, Any]]:
        """What the system says of each ruling or house value."""
        shape = shape_at((section,))
        assert isinstance(shape, StructType)
        return {f"{section}/{key}": label(each.type) for key, each in fields(shape).items()}

    def ship_columns(self) -> dict[str, str]:
        used = {column for ship in self.document.rows("ships") for column in ship}
        shown = {*_ALWAYS_SHOWN, *used, *self.document.columns}
        return {column: words for column, words in LABELS.items() if column in shown}


def _first_ship(document: Document, selected: str) -> int:
    table, *rest = parse_path(selected)
    index = rest[0] if table == "ships" and rest and isinstance(rest[0], int) else 0
    return max(0, min(index, len(document.rows("ships")) - 1)) // SHIPS_A_PAGE * SHIPS_A_PAGE


def editor_page(site: Site, store: Store, saved: Saved, showing: Showing) -> Page:
    document = saved.document
    ground = ground_of(document)
    if showing.step not in STEPS:
        showing.step = "map"
    on_world = not ground or (showing.step == "map" and bool(ground.map.box))
    return page(
        "editor/editor",
        site=site,
        url=site.host_url("editor", str(saved.id)),
        saved=saved,
        document=document,
        data=document.data,
        showing=showing,
        form=Form(document, store.picture(document)),
        look=Look(None, drawing.sides_of(document)),
        ground=ground,
        world=WORLD if on_world else None,
        box=drawing.box_corners(document),
        markers=list(drawing.markers(document, ground)) if ground and not on_world else [],
        outlines=list(drawing.outlines(ground, showing.selected)) if ground and not on_world else [],
        own_columns=own_columns(document),
        strangers=strangers(document),
        first_ship=_first_ship(document, showing.selected),
        ships_a_page=SHIPS_A_PAGE,
        steps=STEPS,
        seas=SEAS,
        nouns={table: NOUNS[table] for table in PLACES},
        labels=LABELS,
        roles=[name for name in ROLES if name not in ("airfield", "ship")],
        picture_limits=(MOST_BYTES, MOST_PIXELS),
        slug=slug,
        aims=aims,
        cut_off=cut_off,
        bases=bases_wanted(document),
        graticule=lambda projection: svg_path(projection.graticule()),
    )
