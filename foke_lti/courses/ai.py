"""The one way to the LLM. Nothing else in the site loads a chat model."""

from typing import TYPE_CHECKING, Literal

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from foke_core.language.chat import DEFAULT_LOCAL_MODEL, load_chat, parse_spec
from foke_lti.courses.models import AiOff, Course, Declined, LlmUse, Member

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

Purpose = LlmUse.Purpose
Objector = Literal["", "server", "institution", "admin", "teacher", "student"]


def who_objects(course: Course, member: Member | None = None) -> Objector:
    """Read afresh each time, since a job may have waited while someone changed their mind."""
    if settings.FOKE_LLM == "off":
        return "server"
    everywhere = Q(course=None, institution__registrations__contexts=course.context_id)
    rows = set(
        AiOff.objects.filter(Q(course=course) | everywhere).values_list("course", "by_teacher")
    )
    if (None, False) in rows:
        return "institution"
    if rows:
        return "admin" if (course.id, False) in rows else "teacher"
    return "student" if member and refusals_of(member).exists() else ""


def may_ask(course: Course, member: Member | None = None) -> bool:
    """Give the member whenever the prompt is for them, or holds anything of theirs."""
    return not who_objects(course, member)


def chat_for(
    purpose: Purpose, course: Course, member: Member | None = None
) -> "BaseChatModel | None":
    """The model, if it may be asked. Each call counts as one use."""
    if not may_ask(course, member):
        return None
    today = timezone.now().date()
    use, _ = course.llm_uses.get_or_create(day=today, purpose=purpose, model=model_name())
    course.llm_uses.filter(id=use.id).update(count=F("count") + 1)
    return load_chat(settings.FOKE_LLM)


def model_name() -> str:
    provider, model = parse_spec(settings.FOKE_LLM)
    return f"{provider}:{model or DEFAULT_LOCAL_MODEL}"


def refusals_of(member: Member) -> QuerySet[Declined]:
    return Declined.objects.filter(
        registration__contexts__course=member.course_id, user_id=member.user_id
    )


def decline(member: Member, *, declines: bool) -> None:
    if declines:
        registration = member.course.context.registration_id
        Declined.objects.get_or_create(registration_id=registration, user_id=member.user_id)
    else:
        refusals_of(member).delete()
