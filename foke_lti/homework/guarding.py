"""What the tutor must not give away."""

from collections.abc import Iterator

from django.utils import timezone

from foke_core.content.richtext import plain_text
from foke_core.tutoring.values import GradedWork
from foke_lti.courses.models import Member
from foke_lti.homework.assignments import homeworks_of, shown_to
from foke_lti.homework.deadlines import class_terms, terms_by_member


def open_homework(member: Member) -> Iterator[GradedWork]:
    """All but what has closed for everyone, since a classmate could be given the answer."""
    now, seen = timezone.now(), set(shown_to(member).values_list("pk", flat=True))
    for homework in homeworks_of(member.course).prefetch_related("extensions"):
        terms = terms_by_member(homework)
        closings = [each.closes_at for each in (class_terms(homework), *terms.values())]
        if any(at is None or at > now for at in closings):
            hidden = [test["expected"] for test in homework.tests if test["hidden"]]
            yield GradedWork(
                title=homework.link.title if homework.pk in seen else "",
                prompt=plain_text(homework.activity.content.text),
                answers=[answer for answer in (homework.reference, *hidden) if answer],
            )
