"""The OpenAPI schema, and a page that is drawn from it. The page needs no script."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

from foke_lti.api.models import Scope
from foke_lti.api.schema import REFUSALS

Node = dict[str, Any]

_LIMITS = {
    "minimum": "at least",
    "maximum": "at most",
    "maxLength": "longest",
    "default": "default",
}


class Field(NamedTuple):
    name: str
    type: str
    optional: bool
    about: str
    limits: list[tuple[str, Any]]
    values: list[str]


@cache
def _schema() -> Node:
    """Made once, since anyone may ask for it."""
    with translation.override(settings.LANGUAGE_CODE):
        return SchemaGenerator().get_schema(public=True)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_schema())


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    translation.activate(settings.LANGUAGE_CODE)  # like the API itself
    operations = [
        _operation(method, path, operation)
        for path, methods in _schema()["paths"].items()
        for method, operation in methods.items()
    ]
    context = {"operations": operations, "scopes": list(Scope), "refusals": REFUSALS}
    return render(request, "api/reference.html", context | {"url": settings.FOKE_URL})


def _operation(method: str, path: str, operation: Node) -> Node:
    parameters = [
        _field(each["name"], each["schema"] | each, required=each.get("required", False))
        for each in operation.get("parameters", [])
    ]
    tables = {
        "Parameters": parameters,
        "Request": _body(operation.get("requestBody")),
        "Reply": _body(operation["responses"]["200"]),
    }
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path.removeprefix("/api/v1/"),
        "about": operation["description"],
        "scope": operation.get("x-scope"),
        "tables": [(title, fields) for title, fields in tables.items() if fields],
    }


def _body(message: Node | None) -> list[Field]:
    return list(_fields(message["content"]["application/json"]["schema"])) if message else []


def _fields(node: Node, prefix: str = "") -> Iterator[Field]:
    node = _resolved(node)
    for name, field in node.get("properties", {}).items():
        field = _resolved(field)
        yield _field(prefix + name, field, required=name in node.get("required", ()))
        inner = f"{prefix}{name}[]." if "items" in field else f"{prefix}{name}."
        yield from _fields(field.get("items", field), inner)


def _field(name: str, node: Node, *, required: bool) -> Field:
    node = node.get("oneOf", [{}])[0] | node  # a pattern that may also be left blank
    type = node.get("format") if node.get("format") == "date-time" else node["type"]
    if "items" in node:
        type = _resolved(node["items"])["type"] + "[]"
    # The bounds of an id are of no use to a reader.
    is_id = node.get("format") == "int64"
    limits = [(said, node[key]) for key, said in _LIMITS.items() if node.get(key) and not is_id]
    type = f"{type} | null" if node.get("nullable") else f"{type}"
    return Field(
        name, type, not required, node.get("description", ""), limits, node.get("enum", [])
    )


def _resolved(node: Node) -> Node:
    reference = node.get("allOf", [node])[0].get("$ref")
    named = _schema()["components"]["schemas"][reference.rpartition("/")[2]] if reference else {}
    return named | node
