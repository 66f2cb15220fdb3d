"""The guided set-up. Where a course stands follows mostly from what it holds."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Min, Q, QuerySet
from django.utils.translation import gettext_noop

from foke_lti.courses import bank, material
from foke_lti.courses.annotation import tag_course
from foke_lti.courses.forest import build_map
from foke_lti.courses.models import Course, Question
from foke_lti.courses.review.decisions import waiting
from foke_lti.homework.models import Submission
from foke_lti.integration.models import Setup
from foke_lti.learning.models import Completion, Link

TAGS_TO_CHECK = 10
# A name that is left unticked when the teacher chooses what to open, and closed in a course's copy.
SECRET = re.compile(
    r"exam(?!pl)|midterm|final|solution|answer|(?<![a-z])(key|test)s?(?![a-z])"
    r"|soluci|respuesta|parcial|考试|试卷|答案",
    re.IGNORECASE,
)


class Step(NamedTuple):
    number: int
    name: str
    title: str  # translated when shown
    page: str


STEPS = [
    Step(1, "material", gettext_noop("Bring your material"), "uploads"),
    Step(2, "map", gettext_noop("Skim the map"), "map"),
    Step(3, "tags", gettext_noop("Check the ten most doubtful tags"), "review"),
    Step(4, "trial", gettext_noop("Try it as a student"), "trial"),
    Step(5, "publish", gettext_noop("Publish"), "publish"),
]
BY_WORD = ("map", "tags", "trial", "publish")


@dataclass
class Guide:
    course: Course

    @cached_property
    def said(self) -> Setup:
        return Setup.objects.filter(course=self.course).first() or Setup()

    @cached_property
    def has_material(self) -> bool:
        return self.course.lessons.exists() or bank.bank(self.course).exists()

    @cached_property
    def is_open(self) -> bool:
        lessons = self.course.lessons.filter(is_open=True)
        return lessons.exists() or bank.open_to_practise(self.course).exists()

    @cached_property
    def placed(self) -> bool:
        return self.course.links.filter(kind=Link.Kind.PATH, is_open=True).exists()

    @property
    def finished(self) -> bool:
        return not self.course.in_trial and (self.said.publish or (self.placed and self.is_open))

    @cached_property
    def in_use(self) -> bool:
        """Whether students have anything here, which shutting them out would take away."""
        course = self.course
        set_work = course.links.filter(Q(is_open=True) | Q(opens_at_launch=True))
        return not course.in_trial and (
            self.is_open
            or any(link.closable for link in set_work)
            or course.any_student_has(Completion.objects.all())
            or course.any_student_has(Submission.objects.all())
        )

    @cached_property
    def checked(self) -> int:
        return min(TAGS_TO_CHECK, bank.bank(self.course).filter(confirmed=True).count())

    @cached_property
    def to_check(self) -> int:
        """With those that are checked. A small bank has fewer than ten."""
        return min(TAGS_TO_CHECK, self.checked + waiting(self.course).count())

    @cached_property
    def tags_checked(self) -> bool:
        busy = any(job.owed(self.course.id).exists() for job in (build_map, tag_course))
        # While questions are being tagged, none may be waiting yet.
        settled = self.has_material and (self.checked or not busy)
        return self.said.tags or bool(settled and self.checked == self.to_check)

    @cached_property
    def steps(self) -> list[tuple[Step, bool]]:
        """Each with whether it is done."""
        done = [self.has_material, self.said.map, self.tags_checked, self.said.trial, self.finished]
        return list(zip(STEPS, done, strict=True))

    @property
    def next(self) -> Step | None:
        return next((step for step, done in self.steps if not done), None)


def note_done(course: Course, step: str) -> None:
    Setup.objects.update_or_create(course=course, defaults={step: True})


class Choice(NamedTuple):
    """A private lesson, or the private questions of one category."""

    id: int
    name: str
    size: int
    looks_secret: bool


def private_lessons(course: Course) -> list[Choice]:
    rows = course.lessons.filter(is_open=False).values_list("id", "title", "name")
    return [
        Choice(id, title, 1, bool(SECRET.search(f"{title} {name}"))) for id, title, name in rows
    ]


def _private(course: Course) -> QuerySet[Question]:
    return course.questions.filter(answerable=True, is_open=False)


def private_categories(course: Course) -> list[Choice]:
    """Each goes by the id of its first question."""
    rows = _private(course).values_list("version__content__category")
    return [
        Choice(first, name, size, bool(SECRET.search(name)))
        for path, first, size in rows.annotate(first=Min("id"), size=Count("id")).order_by("first")
        for name in [" › ".join(path)]  # noqa: RUF001
    ]


@transaction.atomic
def begin_trial(course: Course, lessons: list[int], categories: list[int]) -> bool:
    """Open these for the teacher to try, and shut students out. False if there is nothing to try.

    A course that is in use is tried as it is.
    """
    if not Guide(course).in_use:
        open_chosen(course, lessons, categories)
        if not Guide(course).is_open:
            return False
        course.in_trial = True
        course.save(update_fields=["in_trial"])
    note_done(course, "trial")
    return True


def end_trial(course: Course) -> None:
    """Publish: let students in."""
    course.in_trial = False
    course.save(update_fields=["in_trial"])


@transaction.atomic
def open_chosen(course: Course, lessons: list[int], categories: list[int]) -> None:
    paths = dict(_private(course).values_list("id", "version__content__category"))
    wanted = {tuple(paths[id]) for id in categories if id in paths}
    questions = [id for id, path in paths.items() if tuple(path) in wanted]
    material.open_lessons(course, course.lessons.filter(id__in=lessons), is_open=True)
    bank.open_questions(course, course.questions.filter(id__in=questions), is_open=True)
