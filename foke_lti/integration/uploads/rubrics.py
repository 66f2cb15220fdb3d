from collections.abc import Iterable

from foke_core.content.rubric import Rubric
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course


def save_rubrics(course: Course, rubrics: Iterable[Rubric]) -> None:
    """Add rubrics, and revise those whose name is already there."""
    for rubric in rubrics:
        values = {"content": rubric.model_dump(mode="json"), "digest": digest(rubric)}
        course.rubrics.update_or_create(name=rubric.name[:255], defaults=values)
