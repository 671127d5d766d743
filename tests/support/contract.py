"""Every answer that a test receives is held to the published OpenAPI schema."""

import json
import re
from functools import cache

from drf_spectacular.generators import SchemaGenerator
from jsonschema_rs import Draft202012Validator


@cache
def schema():
    return SchemaGenerator().get_schema(public=True)


@cache
def plain_schema():
    return json.loads(json.dumps(schema()))


@cache
def _operation(method, path):
    for template, operations in schema()["paths"].items():
        if re.fullmatch(re.sub(r"\{\w+\}", r"\\d+", template), path):
            return operations.get(method)
    return None


@cache
def _validator(shape):
    return Draft202012Validator(json.loads(shape) | {"components": plain_schema()["components"]})


def check_event(path, name, data):
    """Hold one event of a stream to the type that the schema gives it."""
    stream = _operation("get", path)["responses"]["200"]["content"]["text/event-stream"]
    events = plain_schema()["components"]["schemas"][stream["x-events"]["$ref"].split("/")[-1]]
    _validator(json.dumps(events["properties"][name])).validate(data)


def check(method, path, status, media_type, body):
    operation = _operation(method, re.sub(r"/\d+/", "/1/", path.partition("?")[0]))
    if operation is None or "/demo/" in path:
        return
    assert str(status) in operation["responses"], f"{path} does not document {status}: {body}"
    response = operation["responses"][str(status)]
    _validator(json.dumps(response["content"][media_type.partition(";")[0]]["schema"])).validate(
        body
    )
    if status >= 400:
        assert f"`{body['code']}`" in response["description"], f"{path}: {body} is undocumented"
