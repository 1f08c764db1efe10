"""JSON Schemas, with which an editor completes and checks a scenario as it is typed."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.inspect import CollectionType, DictType, StructType, Type

from flagplot.files.validation.type_info import bare, fields, label, shape_of
from flagplot.kernel.registry import AnySystem

_FILE = {"type": "string", "description": "The name of a file beside this one that holds it."}


def json_schema(kind: type[AnySystem]) -> dict[str, Any]:
    """The schema of a scenario file. Outside lists no key is required, since a file may extend another."""
    (root,), definitions = msgspec.json.schema_components(
        [kind.Scenario], ref_template="#/definitions/{name}"
    )
    sections = dict(_sections(shape_of(kind.Scenario), root, definitions, listed=False, depth=0))
    for name, (shape, listed) in sections.items():
        section = definitions[name]
        if not listed:
            section.pop("required", None)
        for key, field in fields(shape).items():
            section["properties"][key] = _field(section["properties"][key], field.type)
    top = definitions.pop(_name(root))
    top["properties"] |= {
        "system": {"const": kind.name},
        "extends": {"type": "string", "description": "A scenario's name or path. State only what differs."},
        "$schema": {"type": "string"},
    }
    schema = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **top,
        "title": f"A scenario for {kind.title}",
        "anyOf": [{"required": ["system"]}, {"required": ["extends"]}],
        "definitions": definitions,
    }
    return dict(_draft_7(schema))


def _draft_7(schema: Any) -> Any:
    """Editors' TOML support knows this draft, which writes a pair such as [x, y] differently."""
    if isinstance(schema, list):
        return [_draft_7(each) for each in schema]
    if not isinstance(schema, dict):
        return schema
    older = {key: _draft_7(value) for key, value in schema.items()}
    if "prefixItems" in older:
        older["items"] = older.pop("prefixItems")
    return older


def _name(reference: dict[str, Any]) -> str:
    return str(reference["$ref"]).rpartition("/")[2]


def _sections(
    shape: Type, schema: Any, definitions: dict[str, Any], listed: bool, depth: int
) -> Iterator[tuple[str, tuple[StructType, bool]]]:
    """Each section's name in the schema, its type, and whether it lies in a list."""
    shape = bare(shape)
    schema = next((each for each in schema.get("anyOf", ()) if each.get("type") != "null"), schema)
    if depth > 8:
        return
    if isinstance(shape, StructType) and not shape.array_like:
        yield _name(schema), (shape, listed)
        for key, field in fields(shape).items():
            inner = definitions[_name(schema)]["properties"][key]
            yield from _sections(field.type, inner, definitions, listed, depth + 1)
    elif isinstance(shape, CollectionType):
        yield from _sections(shape.item_type, schema.get("items", {}), definitions, True, depth + 1)
    elif isinstance(shape, DictType):
        values = schema.get("additionalProperties", {})
        yield from _sections(shape.value_type, values, definitions, listed, depth + 1)


def _field(schema: dict[str, Any], shape: Type) -> dict[str, Any]:
    said, plain = label(shape), bare(shape)
    if isinstance(
        bare(plain.item_type) if isinstance(plain, CollectionType) else plain, StructType | DictType
    ):
        schema = {"anyOf": [schema, _FILE]}
    if rule := said.get("rule"):
        kind = {"ruling": "Ruling, ", "house": "House rule, "}.get(said["kind"], "")
        readings = (f"{name}: {meaning}" for name, meaning in said.get("readings", {}).items())
        schema["description"] = "\n\n".join([f"{said['description']} ({kind}{rule})", *readings])
    return schema
