"""A file that has not changed must not undo what a teacher has since edited in FOKE."""

from foke_core.content.question import Question as Content
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course


def keeping_edits(course: Course, questions: list[Content]) -> list[Content]:
    """The questions to save: a teacher's version in place of the one that it was edited from."""
    rows = course.questions.exclude(version__content__edited_from="").select_related("version")
    edited = {row.key: row.content for row in rows} if questions else {}

    def newest(question: Content) -> Content:
        own = edited.get(question.key)
        if own is None:
            return question
        exported = own.model_copy(update={"edited_from": ""})
        return own if digest(question) == own.edited_from or question == exported else question

    return [newest(question) for question in questions]
