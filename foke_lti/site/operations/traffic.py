"""Counts and times the requests that one `foke web` serves, over all its processes."""

import os
import time
from http import HTTPMethod
from pathlib import Path

from django.http import HttpRequest, HttpResponse
from prometheus_client import CollectorRegistry, Counter, Histogram

from foke_lti.site.headers import View

REGISTRY = CollectorRegistry()
REQUESTS = Counter(
    "foke_requests",
    "Requests that were answered.",
    ["server", "route", "method", "status"],
    registry=REGISTRY,
)
SECONDS = Histogram(
    "foke_request_seconds",
    "From a thread taking a request to its response.",
    ["server", "route"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
    registry=REGISTRY,
)


def measure(get_response: View) -> View:
    # So that two servers' counts stay apart, even if they are read through one load balancer.
    server = Path(os.environ.get("PROMETHEUS_MULTIPROC_DIR", "")).name

    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.perf_counter()
        response = get_response(request)
        # Labels are never a visitor's own text, which could be a token and has no end of values.
        route = f"/{request.resolver_match.route}" if request.resolver_match else "none"
        method = request.method if request.method in HTTPMethod.__members__ else "other"
        SECONDS.labels(server, route).observe(time.perf_counter() - began)
        REQUESTS.labels(server, route, method, response.status_code).inc()
        return response

    return middleware
