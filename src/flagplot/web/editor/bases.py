"""The ports that a sheet of ships names, in a column such as Base, and the forces that start in them."""

from flagplot.kernel import slug
from flagplot.web.editor.document import Document, Row

_HEADINGS = (
    "base",
    "port",
    "home-port",
    "home",
    "harbour",
    "start",
    "starts",
    "station",
    "location",
    "anchorage",
)


def _base_of(ships: list[Row]) -> str:
    cells = (each for ship in ships for each in ship.get("details", {}).items())
    return next((text[:60] for heading, text in cells if slug(heading) in _HEADINGS and slug(text)), "")


def _unplaced(document: Document) -> list[tuple[Row, str]]:
    return [
        (force, base)
        for force, ships in document.fleets()
        if not force["start"] and (base := _base_of(ships))
    ]


def bases_wanted(document: Document) -> dict[str, str]:
    """The side of each base that a force waits for, and that is not on the chart."""
    return {
        base: force.get("side", "")
        for force, base in _unplaced(document)
        if not (document.named("ports", base) or document.named("areas", base))
    }


def start_at_bases(document: Document) -> None:
    for force, base in _unplaced(document):
        if place := document.named("ports", base) or document.named("areas", base):
            force["start"] = place["name"]
