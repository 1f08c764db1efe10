"""Reads files from the disk, an upload or a zip. An upload can reach nothing outside itself."""

import io
import lzma
import os
import posixpath
import re
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from flagplot.files import limits
from flagplot.files.problems import BadFile, Where, did_you_mean, refusal
from flagplot.files.text import clean
from flagplot.kernel.words import quoted

MAIN = "scenario.toml"
DOCUMENTS = (".toml", ".json")
TABLES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods")
_PACKAGE = Path(__file__).parents[2]
# What zipfile raises, between them, for an archive that is cut short, garbled or locked.
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


class Upload(Struct, frozen=True):
    """A file from a browser, or pasted text. `name` is only for messages and for its ending."""

    name: str
    data: bytes


class PackagedFile(Upload, frozen=True):
    """A file of Flagplot's own, which is known to be UTF-8."""


def looks_like_path(text: str) -> bool:
    return any(mark in text for mark in "./\\")


def names_a_file(value: object) -> bool:
    endings = (*DOCUMENTS, *TABLES, ".txt")
    return isinstance(value, str) and "\n" not in value and value.strip().lower().endswith(endings)


def could_be_a_file(text: str) -> bool:
    """Whether a setting's text is a file's name rather than a player's, whatever its ending."""
    looks_so = r"(\.{0,2}[/\\]|~/|[A-Za-z]:\\).+|.+\.(docx?|odt|rtf|pdf|numbers|pages)"
    return names_a_file(text) or bool(re.fullmatch(looks_so, text.strip())) or os.path.isfile(text)


def read_file(source: Path | Upload) -> Upload:
    """A file's bytes, if it is within the limit."""
    if isinstance(source, Path):
        try:
            if not source.is_file():
                raise _not_a_file(source)
            with source.open("rb") as file:
                source = Upload(str(source), file.read(limits.FILE_BYTES + 1))
        except OSError as error:
            raise refusal(str(source), f"The file cannot be read: {error.strerror}.") from None
    if len(source.data) > limits.FILE_BYTES:
        text = f"The file is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB."
        raise refusal(source.name, text, "Leave out pictures and sheets that are not needed.")
    return source


def _not_a_file(path: Path) -> BadFile:
    if path.exists():
        return refusal(str(path), "This is not an ordinary file.", "Name a file.")
    beside = sorted(other.name for other in path.parent.iterdir()) if path.parent.is_dir() else []
    return refusal(str(path), "There is no such file.", did_you_mean(path.name, beside))


def is_zip(file: Upload) -> bool:
    return file.data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_workbook(file: Upload) -> bool:
    return is_zip(file) or file.data.startswith(b"\xd0\xcf\x11\xe0")


def unpack(file: Upload) -> dict[str, bytes]:
    """An archive's files by name, in memory. Sizes are checked before anything is unpacked."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith("/")]
            if len(members) > limits.FILES:
                text = f"It holds {len(members):,} files, and the limit is {limits.FILES}."
                raise refusal(file.name, text, "Leave out what is not needed.")
            if sum(member.file_size for member in members) > limits.TOTAL_BYTES:
                text = f"It unpacks to more than the limit of {limits.TOTAL_BYTES // limits.MEGABYTE} MB."
                raise refusal(file.name, text, "Leave out what is not needed.")
            return {_member_name(member): _member(archive, member, file.name) for member in members}
    except _DAMAGE:
        raise refusal(file.name, "The file is damaged or cut short.", "Save it again.") from None


def _member_name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & 0x800:
        # macOS writes UTF-8 names without saying so.
        raw = name.encode("cp437", "replace")
        name = name if "\ufffd" in raw.decode(errors="replace") else raw.decode()
    return posixpath.normpath(name.replace("\\", "/"))


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str) -> bytes:
    if member.flag_bits & 1:
        raise refusal(name, "The file is locked with a password.", "Save a copy without one.")
    # Only these two methods can be stopped at the size that the archive declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise refusal(name, "The archive is packed in an unusual way.", "Make an ordinary zip file.")
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


class Folder(Protocol):
    """Where the files that a scenario names are looked for."""

    def open(self, name: str, named_at: Where) -> tuple[Upload, "Folder"]:
        """The named file, or the named folder's scenario, and the folder that it is in."""


class DiskFolder(Struct, frozen=True):
    """A folder on the disk. Messages name a `shipped` file by its scenario, not by its path."""

    path: Path
    shipped: bool = False

    def open(self, name: str, named_at: Where) -> tuple[Upload, Folder]:
        try:
            path = self.find(name)
            file = read_file(path)
            if self.shipped:
                kind = PackagedFile if path.is_relative_to(_PACKAGE) else Upload
                file = kind(f"Shipped {path.parent.name}/{path.name}", file.data)
            return file, DiskFolder(path.parent, self.shipped)
        except BadFile as error:
            text, suggestion = error.problems[0].text, error.problems[0].suggestion
        except (OSError, ValueError):
            text, suggestion = "There is no such file.", ""
        raise refusal(named_at, f"{quoted(name)} cannot be opened. {text}", suggestion)

    def find(self, name: str) -> Path:
        """The path of a named file. Backslashes and the wrong case are forgiven, as on Windows."""
        path = Path(os.path.normpath(self.path / name.replace("\\", "/")))
        if path.is_dir():
            path /= MAIN
        if not path.exists() and path.parent.is_dir():
            alike = [other for other in path.parent.iterdir() if other.name.lower() == path.name.lower()]
            if len(alike) == 1:
                return alike[0]
        return path


class ZipFolder(Struct, frozen=True):
    """A folder in an uploaded zip. A name is only ever a key of `files`, never a path."""

    files: Mapping[str, bytes]
    inside: str = ""

    def open(self, name: str, named_at: Where) -> tuple[Upload, Folder]:
        wanted = posixpath.normpath(posixpath.join(self.inside, name.replace("\\", "/")))
        alike = {clean(key).lower(): key for key in self.files}
        for key in (wanted, posixpath.normpath(f"{wanted}/{MAIN}")):
            if found := key if key in self.files else alike.get(clean(key).lower()):
                return read_file(Upload(found, self.files[found])), ZipFolder(
                    self.files, posixpath.dirname(found)
                )
        advice = did_you_mean(wanted, self.files) or "Upload a zip of the scenario's whole folder."
        raise refusal(named_at, f"{quoted(name)} is not among the uploaded files.", advice)


def open_zip(file: Upload) -> tuple[Upload, Folder]:
    """The scenario in a zip: the topmost scenario.toml, or else the only .toml file."""
    files = {
        name: data
        for name, data in unpack(file).items()
        if not any(part.startswith((".", "__MACOSX")) for part in name.split("/"))
    }
    found = [name for name in files if posixpath.basename(name).lower() == MAIN]
    found = found or [name for name in files if name.lower().endswith(".toml")]
    if not found:
        raise refusal(file.name, f"The archive has no {MAIN}.", "Zip the scenario's whole folder.")
    top = min(name.count("/") for name in found)
    first, *others = sorted(name for name in found if name.count("/") == top)
    if others:
        text = f"Both {quoted(first)} and {quoted(others[0])} could be the scenario."
        raise refusal(file.name, text, f"Put just one {MAIN} at the top of the archive.")
    return ZipFolder(files).open(first, Where(file.name))
