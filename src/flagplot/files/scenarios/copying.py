"""Copies a shipped scenario to a folder or a zip, to be edited."""

import io
import re
import zipfile
from pathlib import Path

import msgspec

from flagplot.files.io.sources import DOCUMENTS, MAIN, DiskFolder, Folder, Upload
from flagplot.files.problems import Where
from flagplot.files.scenarios.catalogue import shipped, shipped_named
from flagplot.files.scenarios.reading import ScenarioFiles
from flagplot.files.tables.export import writing
from flagplot.files.validation.json_schema import json_schema

SCHEMA = "scenario.schema.json"


def copy_name(name: str) -> str:
    return f"my-{shipped_named(name).parent.name}"


def copy_scenario(name: str, folder: Path) -> list[Path]:
    """Write the files to a new or empty folder, and return their paths."""
    files = scenario_files(name)
    with writing(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise FileExistsError
        for relative, data in files.items():
            (folder / relative).parent.mkdir(parents=True, exist_ok=True)
            (folder / relative).write_bytes(data)
    return [folder / relative for relative in files]


def scenario_zip(name: str) -> bytes:
    """A shipped scenario's files in one folder of a zip, which can be uploaded as it is."""
    data = io.BytesIO()
    top = copy_name(name)
    with zipfile.ZipFile(data, "w") as archive:
        for relative, content in scenario_files(name).items():
            member = zipfile.ZipInfo(f"{top}/{relative}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def scenario_files(name: str) -> dict[str, bytes]:
    """A shipped scenario's files by name, with those that it extends or shares with another."""
    files: dict[str, bytes] = {}
    main = shipped_named(name)
    _add_files(main, "", files)
    return files


def _add_files(main: Path, prefix: str, files: dict[str, bytes]) -> None:
    home = main.parent
    recording = _RecordingFolder(DiskFolder(home), [])
    system = ScenarioFiles(*recording.open(MAIN, Where(MAIN))).system
    paths = [main, *sorted(path for path in home.rglob("*") if path.is_file() and path != main)]
    own = {path.relative_to(home).as_posix(): path.read_bytes() for path in paths}
    moved = {}
    for named, path in recording.opened:
        if not path.is_relative_to(home) and path.name != MAIN:
            moved[named] = path.name if path.name not in own else f"{path.parent.name}-{path.name}"
            own[moved[named]] = path.read_bytes()
    text = own[MAIN].decode()
    if parent := re.search(r"""^extends\s*=\s*["'](.+?)["']""", text, re.MULTILINE):
        base = shipped().get(parent[1]) or DiskFolder(home).find(parent[1])
        text = f"{text[: parent.start(1)]}{base.parent.name}/{MAIN}{text[parent.end(1) :]}"
    own[MAIN] = f"#:schema {'../' * prefix.count('/') or './'}{SCHEMA}\n{text}".encode()
    for relative, data in own.items():
        if relative.endswith(DOCUMENTS):
            for old, new in moved.items():
                data = data.replace(f'"{old}"'.encode(), f'"{new}"'.encode())
        elif relative.endswith((".csv", ".tsv")) and not data.isascii():
            # Without the mark, Excel reads UTF-8 as the local Windows encoding.
            data = data.decode("utf-8-sig").encode("utf-8-sig")
        files[prefix + relative] = data
    if parent:
        _add_files(base, f"{prefix}{base.parent.name}/", files)
    if not prefix:
        files[SCHEMA] = msgspec.json.format(msgspec.json.encode(json_schema(system))) + b"\n"


class _RecordingFolder(msgspec.Struct):
    """A folder that lists what is opened from it, by the name used and the path found."""

    disk: DiskFolder
    opened: list[tuple[str, Path]]

    def open(self, name: str, named_at: Where) -> tuple[Upload, Folder]:
        file, folder = self.disk.open(name, named_at)
        self.opened.append((name, Path(file.name)))
        return file, self if folder == self.disk else folder
