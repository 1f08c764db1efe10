"""A scenario being edited as an ordinary scenario folder in a zip, and such a folder opened again."""

import datetime
import io
import zipfile
from contextlib import suppress
from itertools import takewhile
from typing import Any

import msgspec
import tomlkit

from flagplot.files import BadFile, Upload
from flagplot.files.io.encodings import decode
from flagplot.files.io.sources import MAIN, ZipFolder, is_zip, open_zip
from flagplot.files.problems import Findings, Invalid, Problem, Where, refusal
from flagplot.files.scenarios.merging import merge
from flagplot.files.scenarios.reading import ScenarioFiles
from flagplot.files.tables.export import write_table
from flagplot.files.validation.coerce import Coercer
from flagplot.files.validation.values import text_of
from flagplot.kernel import slug
from flagplot.maps.cutters.double_blind import map_file
from flagplot.render.pictures import media_type
from flagplot.systems.double_blind import DoubleBlind, checks
from flagplot.systems.double_blind.pictures import picture_fault
from flagplot.systems.double_blind.scenario import Map
from flagplot.web.editor.document import (
    SHAPE,
    Document,
    OutOfDate,
    is_single,
    shape_at,
    with_every_table,
)
from flagplot.web.editor.edits import forces_named
from flagplot.web.editor.ship_sheets import LABELS, read_ships
from flagplot.web.editor.store import Store

_SHIPS, _MAP = "ships.csv", "map.json"


def folder_name(document: Document) -> str:
    return slug(str(document.data.get("title", "")))[:60] or "scenario"


def own_columns(document: Document) -> list[str]:
    """The headings of the ships' further columns."""
    used = (heading for ship in document.rows("ships") for heading in ship.get("details", {}))
    return list(dict.fromkeys([*used, *(each for each in document.columns if each not in LABELS)]))


def ships_table(document: Document, format: str) -> bytes:
    own = own_columns(document)
    rows = (
        [
            *(ship.get(column, "") for column in LABELS),
            *(ship.get("details", {}).get(each, "") for each in own),
        ]
        for ship in document.rows("ships")
    )
    return write_table([*LABELS.values(), *own], rows, format)


def zipped(document: Document, picture: bytes) -> Upload:
    data, section = document.data | {"map": _MAP, "ships": _SHIPS}, document.data["map"]
    files = {_SHIPS: ships_table(document, "csv")}
    if picture:
        name = "map.png" if media_type(picture) == "image/png" else "map.jpg"
        files[name], section = picture, section | {"picture": section["picture"] | {"file": name}}
    files[_MAP] = map_file(section).encode()
    for key in ("begins", "ends"):
        with suppress(KeyError, ValueError):
            data[key] = datetime.date.fromisoformat(data[key])
    # An empty weather table is not the default one.
    data = {key: value for key, value in data.items() if value not in ([], {}) or key == "weather"}
    files[MAIN] = (document.remarks + tomlkit.dumps(data)).encode()
    packed, top = io.BytesIO(), folder_name(document)
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(files.items()):
            member = zipfile.ZipInfo(f"{top}/{name}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return Upload(f"{top}.zip", packed.getvalue())


def unzipped(upload: Upload, store: Store) -> Document:
    """A scenario to edit. Mistakes that can be mended in the editor are kept, and others refused."""
    main, folder = open_zip(upload) if is_zip(upload) else (upload, ZipFolder({}))
    files = ScenarioFiles(main, folder)
    if files.system is not DoubleBlind:
        text = f"This is a scenario for {files.system.title}, and the editor is for double-blind ones."
        raise refusal(upload.name, text, "To play it, give it under “A scenario of your own”.")
    given, problems = merge(files.layers) | {"system": DoubleBlind.name}, files.findings.problems
    sheet = files.locate(("ships", 0)).file
    if any(each.where.file == sheet != main.name for each in problems):
        with suppress(BadFile):
            given["ships"] = read_ships(folder.open(sheet.rpartition("/")[2], Where(main.name))[0])[0]
            problems = [each for each in problems if each.where.file != sheet]
    if problems:
        raise BadFile(problems)
    data = with_every_table(_mendable(given, files))
    if picture := data["map"].get("picture"):
        if fault := picture_fault(picture["file"]):
            raise refusal(files.locate(("map", "picture", "file")), fault)
        picture["file"] = store.keep_picture(picture["file"])
    lines = takewhile(lambda line: line.startswith("#"), decode(main, Findings()).splitlines(keepends=True))
    remarks = "".join(line for line in lines if not line.startswith("#:schema"))
    document = Document(msgspec.json.decode(msgspec.json.encode(data)), remarks)
    _require_sound_map(document, files)
    listed = {(slug(row.get("side", "")), slug(row["name"])) for row in document.rows("forces")}
    document.rows("forces").extend(row for key, row in forces_named(document).items() if key not in listed)
    return document


def _mendable(given: Any, files: ScenarioFiles) -> dict[str, Any]:
    """The data with each value of its proper type, but for wrong ones, which stay as they were written."""
    findings = Findings()
    coercer = Coercer(findings, files.locate)
    data = Document(coercer.coerce(given, SHAPE))
    for path in coercer.patched:
        in_map = path[0] == "map" and path != ("map", "picture", "miles-across")
        if in_map or path == ("period",) or not is_single(shape_at(path)):
            raise BadFile(findings.in_order())
        holder = data.at(path[:-1])
        try:
            value = Document(given).at(path)
        except OutOfDate:
            value = Invalid
        if value is not Invalid:
            holder[path[-1]] = text_of(value)
        elif path[-1] in ("name", "at", "start", "title", "summary"):
            holder[path[-1]] = ""
        else:
            del holder[path[-1]]
    return data.data


def _require_sound_map(document: Document, files: ScenarioFiles) -> None:
    section = document.data["map"]
    if section.get("box"):
        chart = msgspec.convert({"box": section["box"]}, Map)
        faults = [each.text for each in checks.map_mistakes(chart)]
        faults += ["A map needs a box or a picture, and not both."] if section.get("picture") else []
        if faults:
            raise BadFile([Problem(files.locate(("map",)), text) for text in faults])
