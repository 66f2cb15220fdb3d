"""What a result can be about: a question of the bank, or an item that its sender describes."""

from django.db import transaction
from django.db.models import Q, QuerySet

from foke_core.content.question import Question as Content
from foke_core.content.richtext import from_plain
from foke_core.formats.banks.keys import id_number
from foke_lti.courses.bank import save_questions
from foke_lti.courses.models import Course, Question
from foke_lti.courses.signals import course_changed
from foke_lti.integration.uploads.intake import take_turn
from foke_lti.learning.models import Activity

PREFIX = "api:"


@transaction.atomic
def save_item(
    course: Course, id: str, *, name: str, text: str, url: str, suggest: bool
) -> Question:
    take_turn(course)
    rich = f"<p>{from_plain(name)}</p><p>{from_plain(text)}</p>"
    content = Content(key=PREFIX + id, name=name, type="essay", text=rich)
    question = save_questions(course, [content], activities=True)[content.key]
    link, _ = Activity.objects.get_or_create(question=question)
    if (link.url, link.offered) != (url, suggest):
        link.url, link.offered = url, suggest
        link.save()
        course_changed.send(Course, course=course)
    return question


def items_of(course: Course) -> QuerySet[Question]:
    rows = course.questions.filter(Q(is_activity=False) | Q(key__startswith=PREFIX))
    return rows.select_related("activity").defer("analysis").order_by("id")


def item_id(question: Question) -> str:
    """A bank's question goes by its Moodle ID number, or else by FOKE's own key."""
    is_described = question.key.startswith(PREFIX)
    return question.key.removeprefix(PREFIX) if is_described else id_number(question.key)
