"""Reads the file that a map is cut from."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from flagplot.files.io.sources import read_file
from flagplot.files.io.toml_and_json import Document
from flagplot.files.problems import Findings
from flagplot.files.validation.coerce import Coercer
from flagplot.files.validation.type_info import shape_of

Longitude = Annotated[float, Meta(ge=-180, le=180)]
Latitude = Annotated[float, Meta(ge=-90, le=90)]


def read_source(path: Path, kind: Any) -> Any:
    """A TOML or JSON file as a type. Raises `BadFile` with each mistake's line."""
    findings = Findings()
    document = Document(read_file(path), findings)
    coercer = Coercer(findings, document.locate)
    data = coercer.coerce(document.data, shape_of(kind))
    findings.raise_any()
    source = coercer.build(data, kind)
    findings.raise_any()
    return source
