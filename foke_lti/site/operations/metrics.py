"""`/metrics`, for Prometheus. Gauges are read from the database, so every server gives the same."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache

from django.conf import settings
from django.db import DatabaseError
from django.db.models import Count, Min
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.multiprocess import MultiProcessCollector

from foke_lti.homework.models import Return
from foke_lti.jobs.models import OwedJob
from foke_lti.lms.models import Delivery, Registration
from foke_lti.site.admin.grades import count_failed
from foke_lti.site.admin.queues import Backlog, backlog, declared
from foke_lti.site.limits import QUEUES, needed_roles
from foke_lti.site.operations import heartbeats, traffic

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_declare_jobs = cache(declared)


def metrics(request: HttpRequest) -> HttpResponse:
    if not (token := settings.FOKE_METRICS_TOKEN):
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    registry = CollectorRegistry()
    registry.register(_Installation())
    shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
    registry.register(MultiProcessCollector(None) if shared else traffic.REGISTRY)
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE)


def backlogs() -> list[Backlog]:
    _declare_jobs()
    return [backlog(queue, OwedJob.objects.all()) for queue in QUEUES]


def failing_jobs() -> dict[str, int]:
    failing = OwedJob.objects.filter(failures__gt=0)
    return dict(failing.values_list("name").annotate(Count("id")).order_by("name"))


class _Installation:
    def collect(self) -> Iterator[Gauge]:
        try:
            gauges = [*_jobs(), *_grades(), _processes()]
        except DatabaseError:
            gauges = []
        yield Gauge("foke_database_up", "Whether the other gauges could be read.", bool(gauges))
        yield from gauges


def _jobs() -> Iterator[Gauge]:
    owed = Gauge("foke_jobs", "Jobs that are owed.", labels=["queue", "state"])
    ages = {}
    for queue in backlogs():
        ages[queue.name] = _age(queue.oldest)
        for state in ("running", "waiting", "later"):
            owed.add_metric([queue.name, state], getattr(queue, state))
    yield owed
    yield _by("queue", "foke_job_wait_seconds", "How long the oldest waiting job is due.", ages)
    failing = {job.name: 0 for job in _declare_jobs()} | failing_jobs()
    yield _by("name", "foke_jobs_failing", "Owed jobs whose last run failed.", failing)


def _grades() -> Iterator[Gauge]:
    posted = Delivery.objects.filter(state=Delivery.State.WAITING)
    found = posted.aggregate(count=Count("id"), oldest=Min("posted_at"))
    returns = Return.objects.filter(state=Return.State.WAITING, source__returns=True).count()
    yield Gauge("foke_grades_waiting", "Marks on their way to an LMS.", found["count"] + returns)
    yield Gauge(
        "foke_grade_wait_seconds", "Age of the oldest in the outbox.", _age(found["oldest"])
    )
    failed = sum(map(count_failed, Registration.objects.all()))
    yield Gauge("foke_grades_failed", "Marks that are held, or wait after a fault.", failed)


def _processes() -> Gauge:
    counts = dict.fromkeys(needed_roles(), 0)
    counts |= Counter(heartbeats.alive().values_list("role", flat=True))
    return _by("role", "foke_processes_alive", "Workers, by queue, and schedulers.", counts)


def _by(label: str, name: str, about: str, values: Mapping[str, float]) -> Gauge:
    gauge = Gauge(name, about, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


def _age(since: datetime | None) -> float:
    return (timezone.now() - since).total_seconds() if since else 0
