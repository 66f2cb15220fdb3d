"""Reading requests and writing replies."""

import json
import math
from collections.abc import Callable
from datetime import datetime, tzinfo
from functools import wraps
from typing import Any

import requests
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.csrf import csrf_exempt

from foke_lti.sandbox.models import Site
from foke_lti.sandbox.vocabulary import Json

View = Callable[..., HttpResponse]


def reply(body: object, status: int = 200, media: str = "application/json") -> HttpResponse:
    text = body if isinstance(body, str) else json.dumps(body)
    return HttpResponse(text, status=status, content_type=f"{media}; charset=utf-8")


class Refusal(Exception):
    """Ends an endpoint with this reply."""

    def __init__(self, status: int, body: object, media: str = "application/json") -> None:
        super().__init__(body)
        self.response = reply(body, status, media)


class Problem(Exception):
    """Something that a person tried cannot be done. The message is for them."""


def answer(view: View, *args: Any, **kwargs: Any) -> HttpResponse:
    try:
        return view(*args, **kwargs)
    except Refusal as refusal:
        return refusal.response


def endpoint(view: View) -> View:
    """A view under one site's address, called with that site."""

    @wraps(view)
    def wrapper(request: HttpRequest, site_id: int, **kwargs: Any) -> HttpResponse:
        dialect = request.resolver_match.namespaces[-1] if request.resolver_match else ""
        site = get_object_or_404(Site, pk=site_id, dialect=dialect)
        return answer(view, request, site, **kwargs)

    return csrf_exempt(wrapper)


def json_body(request: HttpRequest) -> Json:
    """A body that is no JSON object has no fields, so it fails as a missing field does."""
    try:
        body = json.loads(request.body)
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def bearer(request: HttpRequest) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else ""


def whole(request: HttpRequest, name: str) -> int:
    value = request.GET.get(name, "")
    return int(value) if value.isdecimal() else 0


def number(value: Any) -> float | None:
    try:
        result = float(value)
    except (TypeError, ValueError):
        return None
    return result if math.isfinite(result) else None


def moment(value: Any, zone: tzinfo) -> datetime | None:
    try:
        result = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    return result if result.tzinfo else result.replace(tzinfo=zone)


def direct_session() -> requests.Session:
    """The tool is on this machine, so a proxy from the environment must not be used."""
    session = requests.Session()
    session.trust_env = False
    return session


def fetch_json(url: str) -> Any:
    with direct_session() as session:
        response = session.get(url, timeout=10)
    response.raise_for_status()
    return response.json()
