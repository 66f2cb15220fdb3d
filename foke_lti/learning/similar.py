"""The classmates who are most like a student, as a worker last found them."""

from foke_lti.courses.models import Member


def similar(member: Member) -> list[int]:
    """Their member ids, most alike first. Empty until the student and some others have answered."""
    willing = member.course.students().exclude(profile__compared=False)
    rows = member.likenesses.filter(member__in=willing, other__in=willing)
    return list(rows.order_by("rank").values_list("other", flat=True))
