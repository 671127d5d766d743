"""The schema's last step: one named type for a value that both comes out and goes in.

Answers are Pydantic models and requests are DRF serializers, so each would otherwise describe the
same value in a type of its own.
"""

from collections.abc import Iterator
from typing import Any

from ..presenters.answers import SHARED

Schema = dict[str, Any]
EVENT_STREAM = "text/event-stream"
_OF_THE_FIELD = ("description", "default")


def link(result: Schema, **context: Any) -> Schema:
    """Point each use of a shared type at its one definition. It is a drf-spectacular hook."""
    types = result["components"]["schemas"]
    for field in [each for each in _objects_in(result) if SHARED in each]:
        name = field.pop(SHARED)
        definition = {key: value for key, value in field.items() if key not in _OF_THE_FIELD}
        definition.pop("title", None)
        if definition:
            types.setdefault(name, definition)
        _refer(field, name)
    for operation in (each for path in result["paths"].values() for each in path.values()):
        for parameter in operation.get("parameters", ()):
            _share_enum(parameter["schema"], types)
        _describe_events(operation)
    result["components"]["schemas"] = dict(sorted(types.items()))
    return result


def _objects_in(value: Any) -> Iterator[Schema]:
    """Yield every JSON object within a value."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _objects_in(each)


def _refer(field: Schema, name: str) -> None:
    """Make a field a reference to a named type, keeping what is the field's own."""
    kept = {key: field[key] for key in _OF_THE_FIELD if key in field}
    reference = {"$ref": f"#/components/schemas/{name}"}
    field.clear()
    field.update({"allOf": [reference], **kept} if kept else reference)


def _share_enum(parameter: Schema, types: dict[str, Schema]) -> None:
    """Give a query parameter the named enum that has the same values, if there is one."""
    values = set(parameter.get("enum", ()))
    for name, each in types.items():
        if values and values == set(each.get("enum", ())):
            _refer(parameter, name)
            return


def _describe_events(operation: Schema) -> None:
    """Say that a stream is text, and put the type of its events beside that, as ``x-events``.

    OpenAPI 3.1 has no word for the items of a stream.
    """
    for response in operation["responses"].values():
        stream = response.get("content", {}).get(EVENT_STREAM, {})
        if "$ref" in stream.get("schema", {}):
            stream["x-events"] = stream["schema"]
            stream["schema"] = {"type": "string"}
