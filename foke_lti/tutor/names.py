"""Nobody's name goes into a prompt, or into a reported reply."""

import re
from functools import cache, lru_cache

from foke_core.tutoring.names import Classmates, anonymous
from foke_lti.courses.models import Lesson, Member
from foke_lti.learning.outline import visible_concepts
from foke_lti.tutor.graded import open_work


class Roll:
    """The names in a reader's course, read once for any number of texts."""

    def __init__(self, reader: Member) -> None:
        everyone = reader.course.members.values_list("name", flat=True)
        self._classmates = Classmates(everyone, cache(lambda: _taught(reader)))

    def without_names(self, author: Member, *texts: str) -> list[str]:
        """Without any part of the author's name or ids, or the name of anyone else."""
        ids = [str(value) for value in (author.user_id, *author.custom.values())]
        # A short id, such as Moodle's "7", is also just a number.
        own = [*re.split(r"[\s,-]+", author.name), *(id for id in ids if len(id) > 4)]
        others = self._classmates
        return [others.removed_from(anonymous(t, [*others.maybe_in(t), *own])) for t in texts]


def without_names(member: Member, *texts: str) -> list[str]:
    return Roll(member).without_names(member, *texts)


def _taught(member: Member) -> str:
    lessons = member.course.lessons.filter(is_open=True).order_by("id")
    return "\n".join(
        [
            _text_of(tuple(lessons.values_list("id", "digest"))),
            *visible_concepts(member.course).values_list("name", flat=True),
            *(work.prompt for work in open_work(member)),
        ]
    )


@lru_cache(maxsize=4)
def _text_of(versions: tuple[tuple[int, str], ...]) -> str:
    lessons = Lesson.objects.filter(id__in=[id for id, _ in versions])
    return "\n".join(
        f"{one.heading}\n{one.text}" for lesson in lessons for one in lesson.document.sections
    )
