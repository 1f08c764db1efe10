"""A scenario's mistakes as it stands, each with the box that it belongs beside."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
from msgspec.inspect import StructType
from msgspec.structs import replace

from flagplot.files import BadFile
from flagplot.files.problems import Findings, Invalid, Where
from flagplot.files.validation.coerce import Coercer
from flagplot.files.validation.type_info import fields
from flagplot.kernel import KeyPath, Mistake, slug
from flagplot.systems.double_blind import checks
from flagplot.systems.double_blind.scenario import DoubleBlindScenario
from flagplot.web.editor.chart_edits import located
from flagplot.web.editor.document import (
    DATES,
    PLACES,
    SHAPE,
    TABLES,
    Document,
    parse_path,
    path_text,
    shape_at,
)
from flagplot.web.editor.ground import Ground, ground_of, has_scale
from flagplot.web.editor.ship_edits import strangers

STEPS = {
    "map": "Map",
    "war": "War",
    "sides": "Sides",
    "ships": "Ships",
    "places": "Places",
    "forces": "Forces",
    "victory": "Victory",
}
_STEP_OF = dict.fromkeys(PLACES, "places") | {"objectives": "victory"} | {step: step for step in STEPS}
_MOST = 500
# What a message calls a value, where its key will not do.
_WORDS = {
    "begins": "first day",
    "ends": "last day",
    "miles-across": "scale",
    "arrives": "hour of arrival",
    "size": "size in tons",
    "at": "position",
}


def step_of(path: KeyPath) -> str:
    return _STEP_OF.get(str(path[0]), "war")


def mistakes_in(document: Document, picture: bytes) -> list[Mistake]:
    """In the order of the editor's steps. A wrong value is reported once, and not again for what follows."""
    ground = ground_of(document)
    found = list(_unfinished(document, ground))
    data, wrong = _coerced(document)
    found += wrong
    if ground:
        chart = (
            replace(ground.map, picture=replace(ground.map.picture, file=picture))
            if ground.map.picture
            else ground.map
        )
        blamed = {each.path for each in wrong}
        for each in islice(_meaning(data, chart, ground), _MOST):
            speed = each.path[2:] == ("cruising-speed",) and (*each.path[:2], "top-speed") in blamed
            dates = each.path[0] in ("begins", "ends") and blamed & {("begins",), ("ends",)}
            if not speed and not dates:
                found += _reworded(document, each)
    first = {each.path: each for each in reversed(found)}
    return sorted(
        (each for each in found if first[each.path] is each),
        key=lambda each: list(STEPS).index(step_of(each.path)),
    )


def cut_off(document: Document) -> str:
    """That two forces start in seas with no way between them, if any do. It may be meant."""
    ground = ground_of(document)
    if not ground or len(ground.sea.open_water.geoms) < 2:
        return ""
    starts = (
        (force, located(document, ground, force["start"])) for force in reversed(document.rows("forces"))
    )
    names = list({ground.water_at(start): force["name"] for force, start in starts if start}.values())
    if len(names) < 2:
        return ""
    remedy = "add a canal under Places" if ground.map.box else "cut water out of the land under Map"
    return f"There is no way by sea between {names[0]} and {names[1]}. If there should be, {remedy}."


def _unfinished(document: Document, ground: Ground | None) -> Iterator[Mistake]:
    picture = document.data["map"].get("picture")
    if not ground:
        yield Mistake(("map",), "There is no map yet.")
    elif picture and not has_scale(picture):
        text = (
            "A picture must be from 5 to 25,000 miles across."
            if "miles-across" in picture
            else "The picture has no scale yet."
        )
        yield Mistake(("map", "picture", "miles-across"), text)
    if not str(document.data.get("title", "")).strip():
        yield Mistake(("title",), "The war needs a title.")
    if not document.rows("ships"):
        yield Mistake(("ships",), "There are no ships yet.")
    for index, name in enumerate(strangers(document)):
        text = (
            f"The ships of “{name}” belong to none of your sides."
            if name
            else "Whose are the ships that have no side?"
        )
        yield Mistake(("ships", "strangers", index), text)
    for index, force in enumerate(document.rows("forces")):
        if not force["start"]:
            yield Mistake(("forces", index, "start"), f"{force['name']} is not on the chart yet.")
    for index, objective in enumerate(document.rows("objectives")):
        if objective.get("kind") != "sink" and not objective.get("area"):
            yield Mistake(("objectives", index, "area"), "This aim has no place yet.")


def _coerced(document: Document) -> tuple[dict[str, Any], list[Mistake]]:
    """The data with a harmless value in the place of each wrong one, and what was wrong."""
    data: dict[str, Any] = document.data | {"map": {}}
    data |= {key: data.get(key, "") for key in ("begins", "ends")}
    for table in TABLES:
        shape = shape_at((table, 0))
        assert isinstance(shape, StructType)
        blanks = {name: "" for name, field in fields(shape).items() if field.required}
        data[table] = [blanks | row for row in data[table]]
    findings = Findings()
    coercer = Coercer(findings, lambda path: Where(path_text(path)))
    try:
        data = coercer.coerce(data, SHAPE)
    except BadFile:
        # There are too many mistakes to go on.
        data = {}
    for path in coercer.patched if data else ():
        holder = Document(data).at(path[:-1])
        if holder[path[-1]] is Invalid:
            holder[path[-1]] = DATES["steam"][0] if len(path) == 1 else " ".join(map(str, path))
    return data, [
        _plainly(document, parse_path(each.where.file), each.text, each.suggestion)
        for each in findings.problems
    ]


def _plainly(document: Document, path: KeyPath, text: str, advice: str) -> Mistake:
    """A reader's message, which opens with a file's key, in the words of the page."""
    key = next(step for step in reversed(path) if isinstance(step, str))
    word = "figure" if path[0] == "house" else _WORDS.get(key, key.replace("-", " "))
    owner = document.at(path[:2]).get("name") if path[0] in TABLES and path[2:] else ""
    fault = re.sub(r"^(Entry \d+ of )?“.*?” ", "", text)
    if fault.endswith("which is not a date."):
        fault, advice = fault.replace("a date", "a day of the calendar"), "Write one such as 8 February 1904."
    if fault == "is blank." or fault.startswith("is “”"):
        return Mistake(path, f"{owner or 'This'} has no {word} yet.")
    return Mistake(path, f"The {word}{f' of {owner}' if owner else ''} {fault} {advice}".rstrip())


def _meaning(data: dict[str, Any], chart: Any, ground: Ground) -> Iterator[Mistake]:
    try:
        scenario = msgspec.convert(data, DoubleBlindScenario)
    except msgspec.ValidationError:
        # What is wrong with its values has been reported.
        return
    yield from checks.mistakes(replace(scenario, map=chart), ground.sea)


def _reworded(document: Document, mistake: Mistake) -> list[Mistake]:
    """A mistake of the system's own checks, unless the editor has said it better."""
    path, text = mistake.path, mistake.text
    if path[0] == "sides" and text.endswith("has no ships."):
        return [Mistake(("ships", "side", path[1]), text)] if document.rows("ships") else []
    if path[0] == "ships" and path[2:] == ("side",):
        return []
    if path[0] == "forces" and path[2:] == ("name",) and not slug(document.at(path)):
        return []
    if text.endswith("from open sea."):
        return [Mistake(path, f"{text} Drag it to the coast.")]
    if text.endswith("from the sea.") and path[0] == "forces":
        return [Mistake(path, f"{text} Drag it to the sea, or onto a port.")]
    return [mistake]
