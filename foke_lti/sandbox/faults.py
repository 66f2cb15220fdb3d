"""Service calls that go wrong on purpose, and the log of every call."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from foke_lti.sandbox.models import Call, Site
from foke_lti.sandbox.wire import View, answer, endpoint, reply


@dataclass(frozen=True)
class Faults:
    """The share of service calls that meets each fault. One seed gives one sequence."""

    throttle: float = 0
    fail_before: float = 0  # 5xx, and nothing was done
    fail_after: float = 0  # 5xx, although the call took effect
    hang: float = 0  # 504 after `hang_seconds`; half of these calls take effect first
    hang_seconds: float = 30
    throttle_status: int = 429  # older Canvas answers 403
    kinds: tuple[str, ...] = ()  # only calls of these kinds; empty for all
    seed: int = 0

    def __post_init__(self) -> None:
        shares = self.shares().values()
        if min(shares) < 0 or round(sum(shares), 9) > 1:
            raise ValueError("Shares of calls must not be negative or add up to more than 1.")

    def shares(self) -> dict[str, float]:
        return {
            "throttle": self.throttle,
            "fail_before": self.fail_before,
            "fail_after": self.fail_after,
            "hang_before": self.hang / 2,
            "hang_after": self.hang / 2,
        }


def _draw(site: Site, faults: Faults, kind: str) -> str:
    if not site.faults or (faults.kinds and kind not in faults.kinds):
        return ""
    row = Site.objects.filter(pk=site.pk)
    with transaction.atomic():
        row.update(fault_draws=F("fault_draws") + 1)
        turn = row.values_list("fault_draws", flat=True).get()
    shares = faults.shares()
    shares[""] = max(0, 1 - sum(shares.values()))
    return random.Random(f"{faults.seed} {turn}").choices([*shares], [*shares.values()])[0]


def _failure(fault: str, faults: Faults) -> HttpResponse:
    if fault == "throttle":
        status = faults.throttle_status
        response = reply(f"{status} Forbidden (Rate Limit Exceeded)\n", status, "text/plain")
        response["X-Rate-Limit-Remaining"] = "0.0"
        return response
    status = {"fail_before": 503, "fail_after": 502}.get(fault, 504)
    return reply(f"<h1>{status}</h1>", status, "text/html")


def service(kind: str) -> Callable[[View], View]:
    """An endpoint that tools call: it is logged, and meets the site's faults."""

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(request: HttpRequest, site: Site, **kwargs: Any) -> HttpResponse:
            started_at = timezone.now()
            body = request.body.decode(errors="replace")
            faults = Faults(**site.faults)
            fault = _draw(site, faults, kind)
            if fault.endswith("after"):
                answer(view, request, site, **kwargs)
            response = _failure(fault, faults) if fault else answer(view, request, site, **kwargs)
            Call.objects.create(
                site=site,
                kind=kind,
                method=request.method or "",
                path=request.get_full_path(),
                body=body,
                status=response.status_code,
                fault=fault,
                started_at=started_at,
                ended_at=timezone.now(),
            )
            if fault.startswith("hang"):
                time.sleep(faults.hang_seconds)
            return response

        return endpoint(wrapper)

    return decorate
