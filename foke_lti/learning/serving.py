"""The version of a course's predictor that serves. Each process reads a version only once."""

import logging
from datetime import datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from django.db.models import QuerySet

from foke_core.tracing.tracers import fit
from foke_lti.learning.models import Predictor
from foke_lti.prepared import Prepared

if TYPE_CHECKING:
    from foke_core.tracing.base import Tracer

logger = logging.getLogger(__name__)

COURSES_KEPT = 32


class Serving(NamedTuple):
    id: int = 0  # 0 for the priors
    fitted_at: datetime | None = None  # a restored database may use an id again

    @property
    def eases(self) -> dict[int, float]:
        return _eases(self)

    @property
    def tracer(self) -> "Tracer":
        """For workers only. The priors stand in for a version that cannot be read."""
        return _stored(self) or _priors()

    @property
    def is_unreadable(self) -> bool:
        """For workers only."""
        return bool(self.id) and _stored(self) is None


def serving(course_id: int) -> Serving:
    return Serving(*_latest.first(course_id) or ())


@Prepared
def _latest(course_id: int) -> "QuerySet[Predictor, tuple[int, datetime]]":
    return Predictor.objects.filter(course=course_id).values_list("id", "fitted_at")[:1]


@lru_cache(COURSES_KEPT)
def _eases(model: Serving) -> dict[int, float]:
    eases = Predictor.objects.values_list("eases", flat=True).get(id=model.id) if model.id else {}
    return {int(question): ease for question, ease in eases.items()}


@lru_cache(COURSES_KEPT)
def _stored(model: Serving) -> "Tracer | None":
    from foke_core.tracing.storage import BadModel, from_bytes

    if model.id:
        try:
            return from_bytes(bytes(Predictor.objects.only("data").get(id=model.id).data))
        except BadModel as error:
            logger.warning("%s The priors serve until the course is next checked.", error)
    return None


@cache
def _priors() -> "Tracer":
    return fit([], {})
