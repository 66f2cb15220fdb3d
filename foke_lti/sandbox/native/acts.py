"""What people do in the LMS's own activities. Plain states are fields, set with `api.change`."""

import secrets
from collections.abc import Iterable, Mapping
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from foke_lti.sandbox.models import Course, Enrolment, Site
from foke_lti.sandbox.native.models import Access, Attempt, Item, Question, Standing

Kind = Item.Kind


def access_of(site: Site) -> Access:
    return Access.objects.get_or_create(site=site, defaults={"secret": secrets.token_hex(16)})[0]


def add_item(course: Course, kind: str, title: str, **fields: object) -> Item:
    return Item.objects.create(course=course, kind=Kind(kind), title=title, **fields)


def add_quiz(course: Course, title: str, questions: Mapping[str, list[str]]) -> Item:
    """Each question's first choice is the right one."""
    quiz = add_item(course, Kind.QUIZ, title, maximum=len(questions))
    Question.objects.bulk_create(
        Question(item=quiz, text=text, choices=choices, right=choices[0])
        for text, choices in questions.items()
    )
    return quiz


@transaction.atomic
def attempt(
    quiz: Item, student: Enrolment, choices: Iterable[str | None], at: datetime | None = None
) -> Attempt:
    """A choice for each question in turn: "" leaves it blank, and None was not drawn."""
    standing, _ = quiz.standings.get_or_create(person=student.person)
    pairs = zip(quiz.questions.all(), choices, strict=True)
    now = timezone.now()
    made = standing.attempts.create(
        number=max((each.number for each in standing.attempts.all()), default=0) + 1,
        answers=[[q.pk, given, float(given == q.right)] for q, given in pairs if given is not None],
        finished_at=(at or now).replace(microsecond=0),
        changed_at=now,
    )
    standing.submitted_at = max(each.finished_at for each in standing.attempts.all())
    _total(standing, always=True)
    return made


@transaction.atomic
def regrade(question: Question, right: str) -> None:
    """As in both LMSs, it touches every attempt, but Moodle dates only the totals that change."""
    question.right = right
    question.save()
    for standing in question.item.standings.all():
        for each in standing.attempts.all():
            each.answers = [
                [id, given, float(given == right) if id == question.pk else points]
                for id, given, points in each.answers
            ]
            each.changed_at = timezone.now()
            each.save()
        _total(standing, always=question.item.course.site.dialect == "canvas")


@transaction.atomic
def delete_attempt(deleted: Attempt) -> None:
    deleted.delete()
    _total(Standing.objects.get(pk=deleted.standing_id), always=True)


def _total(standing: Standing, *, always: bool) -> None:
    best = max((each.points for each in standing.attempts.all()), default=None)
    if always or best != standing.score:
        standing.score, standing.graded_at = best, timezone.now()
        standing.save()


def grade(
    item: Item, student: Enrolment, score: float | None, text: str = "", at: datetime | None = None
) -> None:
    """The mark for anything but a Classic quiz. The work was handed in `at` the first call."""
    now = timezone.now()
    handed_in = {"submitted_at": (at or now).replace(microsecond=0), "text": text}
    standing, _ = item.standings.get_or_create(person=student.person, defaults=handed_in)
    standing.score, standing.graded_at, standing.by_connector = score, now, False
    standing.save()


def hand_in(
    item: Item, student: Enrolment, text: str = "", file_name: str = "", file: bytes = b""
) -> Standing:
    """Work for an assignment, in place of any earlier work. `text` is HTML."""
    standing, _ = item.standings.get_or_create(person=student.person)
    standing.text, standing.file_name, standing.file = text, file_name, file
    standing.submitted_at = timezone.now().replace(microsecond=0)
    standing.attempt += 1
    standing.save()
    return standing


def file_of(item: Item, standing_id: int) -> bytes:
    """The file that a student handed in to it, or without an id its own."""
    return bytes(item.standings.get(pk=standing_id).file if standing_id else item.data)


def hide_grades(item: Item, hidden: bool = True, student: Enrolment | None = None) -> None:
    """This changes no date."""
    rows = item.standings.filter(person=student.person) if student else item.standings.all()
    rows.update(hidden=hidden)
