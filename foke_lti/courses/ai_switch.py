"""Switching the LLM off and on, for a course or for a whole institution."""

from django.db import transaction

from foke_lti.courses.ai import may_ask
from foke_lti.courses.annotation import analyse_course
from foke_lti.courses.models import AiOff, Course, Member
from foke_lti.courses.signals import ai_switched
from foke_lti.lms.models import Institution


@transaction.atomic
def switch_ai(
    institution: Institution, course: Course | None, *, on: bool, teacher: Member | None = None
) -> None:
    """Each of an admin and a course's teachers lifts only their own objection."""
    own = {"institution": institution, "course": course, "by_teacher": teacher is not None}
    AiOff.objects.filter(**own).delete()
    if teacher:
        ai_switched.send(Member, teacher=teacher, on=on)
    if not on:
        AiOff.objects.create(**own)
        return
    courses = Course.objects.filter(context__registration__institution=institution)
    unread = courses.filter(questions__analysed=False, questions__confidence__isnull=False)
    waiting = (unread.filter(id=course.id) if course else unread).distinct()
    analyse_course.owe(*(each.id for each in waiting if may_ask(each)))


def carry_objections(source: Course, target: Course) -> None:
    """Material that was kept from the LLM is kept from it in a copy too."""
    for own in AiOff.objects.filter(course=source).values("institution_id", "by_teacher"):
        if not AiOff.objects.filter(course=target, **own).exists():
            AiOff.objects.create(course=target, **own)
