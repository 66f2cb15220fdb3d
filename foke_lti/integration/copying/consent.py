"""Which courses a teacher may copy from, and the word of a teacher of the source.

Whoever can add a link can type its parameters, the history among them. So a launch only suggests.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from foke_lti.courses.models import Course, Lesson, Member, Question, Role
from foke_lti.integration.copying.content import make_copy
from foke_lti.integration.models import CourseCopy
from foke_lti.learning.models import Link

State = CourseCopy.State


def _neighbours(course: Course) -> QuerySet[Course]:
    """The other courses of its registration and school that have something to copy."""
    has = [Exists(m._base_manager.filter(course=OuterRef("id"))) for m in (Lesson, Question, Link)]
    return (
        Course.objects.filter(context__registration=course.context.registration_id)
        .filter(Q(*has, _connector=Q.OR), context__school=course.context.school)
        .exclude(id=course.id)
        .select_related("context")
        .order_by("-id")
    )


def also_taught_by(teacher: Member) -> QuerySet[Course]:
    return _neighbours(teacher.course).filter(
        members__user_id=teacher.user_id,
        members__role=Role.TEACHER,
        members__active=True,
        members__limited=False,
    )


def suggested_for(course: Course) -> Course | None:
    """The nearest ancestor that has content: a term in between may not have used FOKE."""
    history = course.context.history
    found = _neighbours(course).filter(context__lti_id__in=history) if history else []
    return min(found, key=lambda each: history.index(each.context.lti_id), default=None)


def suggest_by_link(course: Course, key: str) -> None:
    """Moodle's import sends no history, but most links have a key that only their course knows."""
    if course.context.history or key in Link.Kind.values:
        return
    if source := _neighbours(course).filter(links__key=key).first():
        course.context.history = [source.context.lti_id]
        course.context.save(update_fields=["history"])


@transaction.atomic
def ask(teacher: Member, source: Course, *, keep_open: bool) -> None:
    """Copy at once if they teach the source too, and otherwise ask those who do."""
    undecided = _undecided(teacher, source)
    undecided.update(state=State.ASKED, asked_by=teacher, keep_open=keep_open)
    if also_taught_by(teacher).contains(source):
        answer(undecided, teacher, approve=True)


def dismiss(teacher: Member, source: Course) -> None:
    """Turn the suggestion down, or withdraw the request."""
    _undecided(teacher, source).update(state=State.DISMISSED)


def _undecided(teacher: Member, source: Course) -> QuerySet[CourseCopy]:
    copies = teacher.course.copies_in
    copy, _ = copies.get_or_create(source=source, defaults={"state": State.DISMISSED})
    return copies.filter(id=copy.id).exclude(state__in=[State.APPROVED, State.DONE])


def requests_for(teacher: Member) -> QuerySet[CourseCopy]:
    """For any course that they teach, since they may no longer open last term's."""
    theirs = Q(source=teacher.course) | Q(source__in=also_taught_by(teacher).values("id"))
    return CourseCopy.objects.filter(theirs, state=State.ASKED).order_by("id")


@transaction.atomic
def answer(requests: QuerySet[CourseCopy], teacher: Member, *, approve: bool) -> None:
    ids = list(requests.values_list("id", flat=True))
    if approve:
        requests.update(state=State.APPROVED, approved_by=teacher)
        make_copy.owe(*ids)
    else:
        requests.update(state=State.DECLINED)
