"""places.toml: where on earth a WarPlan map lies, and its named places by longitude and latitude."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, field
from pyproj.exceptions import ProjError

from flagplot.files.scenarios.catalogue import shipped_named
from flagplot.geography import HexGrid
from flagplot.kernel import FlagplotError, Section
from flagplot.maps.frames import Frame
from flagplot.maps.sources import Latitude, Longitude, read_source
from flagplot.systems.warplan.checks import MOST_HEXES
from flagplot.systems.warplan.scenario import LONGEST_SIDE, MilesAHex, Name, PortSize

FILE = "places.toml"
Letter = Annotated[str, Meta(pattern="^[A-Z]$")]


class Place(Section, frozen=True):
    name: Name
    longitude: Longitude
    latitude: Latitude


class Port(Place, frozen=True):
    """A port with no `region` is in that of its hex."""

    size: PortSize
    region: Letter | None = None


class Region(Section, frozen=True):
    letter: Letter
    countries: list[str]


class Frontier(Section, frozen=True):
    """A box whose land is in a region, whatever country it is in today."""

    letter: Letter
    west: Longitude
    south: Latitude
    east: Longitude
    north: Latitude


class Line(Section, frozen=True):
    name: Name
    through: Annotated[list[tuple[Longitude, Latitude]], Meta(min_length=2)]


class Places(Section, frozen=True):
    """`corner` is the map's north-west corner, in the projection's metres.

    `extends` names a shipped scenario whose places are used wherever this file gives none.
    """

    projection: str
    corner: tuple[float, float]
    columns: Annotated[int, Meta(ge=1)]
    rows: Annotated[int, Meta(ge=1)]
    miles_a_hex: MilesAHex
    extends: str = ""
    rose: tuple[Longitude, Latitude] | None = None
    ports: list[Port] = field(default_factory=list)
    airfields: list[Place] = field(default_factory=list)
    seas: list[Place] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    frontiers: list[Frontier] = field(default_factory=list)
    channels: list[Line] = field(default_factory=list)
    barrages: list[Line] = field(default_factory=list)

    def frame(self) -> Frame:
        try:
            return Frame(self.projection, self.corner, HexGrid(self.columns, self.rows), self.miles_a_hex)
        except ProjError:
            raise FlagplotError(f"{FILE}: “{self.projection}” is not a projection that PROJ knows.") from None


def fits(grid: HexGrid) -> bool:
    return grid.columns * grid.rows <= MOST_HEXES and max(grid.columns, grid.rows) <= LONGEST_SIDE


def too_large(grid: HexGrid) -> str:
    return (
        f"That would be {grid.columns * grid.rows:,} hexes, {grid.columns:,} by {grid.rows:,}. "
        f"The limit is {MOST_HEXES:,} hexes, and {LONGEST_SIDE} along a side."
    )


def read_places(folder: Path) -> Places:
    places: Places = read_source(folder / FILE, Places)
    if not fits(grid := HexGrid(places.columns, places.rows)):
        raise FlagplotError(f"{folder / FILE}: {too_large(grid)}")
    if not places.extends:
        return places
    base = msgspec.structs.asdict(read_places(shipped_named(places.extends).parent))
    return msgspec.structs.replace(places, **{key: base[key] for key in base if getattr(places, key) == []})
