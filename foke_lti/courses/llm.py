"""Asking the LLM about questions: once for each content, within a budget, and on record."""

import time
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from foke_core.annotation.values import QuestionText
from foke_lti.courses.ai import Purpose, chat_for, model_name
from foke_lti.courses.digests import digest
from foke_lti.courses.models import CachedAnalysis, Course


@dataclass(frozen=True)
class Budget:
    """In questions read, for each calendar month."""

    allowed: int
    used: int
    renews: date

    @property
    def left(self) -> int:
        return max(0, self.allowed - self.used)


def month_start() -> datetime:
    return timezone.now().astimezone(UTC).replace(day=1, hour=0, minute=0, second=0, microsecond=0)


def budget_of(course: Course) -> Budget:
    start = month_start()
    used = course.llm_batches.filter(at__gte=start).aggregate(used=Sum("questions", default=0))
    renews = (start + timedelta(days=32)).date().replace(day=1)
    return Budget(settings.FOKE_LLM_BUDGET, used["used"], renews)


def reader() -> str:
    from foke_core.annotation.chain import PROMPT_VERSION

    return f"{model_name()}, prompts version {PROMPT_VERSION}"


def analyses(course: Course, questions: list[QuestionText], *, ask: bool) -> dict[str, Any]:
    """By question id; None for an unusable reply. Without `ask`, only those already paid for."""
    contents = {q.id: q.model_dump_json(exclude={"id", "category"}) for q in questions}
    digests = {
        id: digest(f"{reader()}\n{course.material_language}\n{content}")
        for id, content in contents.items()
    }
    institution = course.context.registration.institution_id
    cached = CachedAnalysis.objects.filter(
        course__context__registration__institution=institution, digest__in=digests.values()
    )
    found = dict(cached.values_list("digest", "analysis"))
    if ask and (unseen := {digests[q.id]: q for q in questions if digests[q.id] not in found}):
        found |= _ask(course, unseen)
    return {id: found[key] for id, key in digests.items() if key in found}


def _ask(course: Course, questions: dict[str, QuestionText]) -> dict[str, Any]:
    from foke_core.annotation.chain import PROMPT_VERSION, analyse

    if (chat := chat_for(Purpose.TAGS, course)) is None:
        return {}
    start = time.monotonic()
    replies = analyse(list(questions.values()), chat, course.material_language)
    found = {
        key: reply.model_dump(mode="json") if reply else None
        for key, reply in zip(questions, replies, strict=True)
    }
    with transaction.atomic():
        CachedAnalysis.objects.bulk_create(
            CachedAnalysis(course=course, digest=key, analysis=said) for key, said in found.items()
        )
        course.llm_batches.create(
            model=model_name(),
            prompt_version=PROMPT_VERSION,
            questions=len(replies),
            unusable=replies.count(None),
            seconds=time.monotonic() - start,
        )
    return found
