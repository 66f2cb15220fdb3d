"""Invented answers for the demo's class: abler students get further and miss fewer."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from foke_core.content.question import Question as Content
from foke_lti.courses.bank import open_to_practise
from foke_lti.courses.models import Course, Member, Question
from foke_lti.learning.checkups import check_course
from foke_lti.learning.evidence import Result, record
from foke_lti.learning.models import Evidence

TERM_SO_FAR = timedelta(days=26)
DRIFTED, JOINED_LATE = {4, 13, 22}, {8, 27}  # by their places in the class
AWAY_FOR, FIRST_FEW = timedelta(days=10), 3


def simulate_class(course: Course) -> dict[Member, float]:
    """Returns each student's ability."""
    chance = random.Random(7)
    questions = list(open_to_practise(course).select_related("version").order_by("id"))
    # Neighbours in the bank share a subject, and so most of their difficulty.
    subjects = [chance.gauss(0, 0.9) for _ in questions]
    difficulty = [subjects[n // 4] + chance.gauss(0, 0.4) for n in range(len(questions))]
    students = course.members.filter(is_simulated=True).order_by("id")
    abilities = {student: chance.gauss(0.9, 0.9) for student in students}
    for place, (student, ability) in enumerate(abilities.items()):
        results = list(_practise(student, ability, questions, difficulty, chance))
        if place in DRIFTED:
            results = [each for each in results if each.answered_at < timezone.now() - AWAY_FOR]
        elif place in JOINED_LATE:
            results = [replace(r, answered_at=results[-1].answered_at) for r in results[:FIRST_FEW]]
        record(Evidence.Source.PRACTICE, results)
    check_course.owe(course.id)
    return abilities


def _practise(
    student: Member,
    ability: float,
    questions: list[Question],
    difficulty: list[float],
    chance: random.Random,
) -> Iterator[Result]:
    reached = round(len(questions) * min(1, max(0.1, chance.gauss(0.7 + ability / 8, 0.2))))
    start = timezone.now() - TERM_SO_FAR
    for number, question in enumerate(questions[:reached]):
        right = chance.random() < 1 / (1 + math.exp(difficulty[number] - ability))
        yield Result(
            member_id=student.id,
            question=question,
            key=f"simulated:{question.id}",
            score=float(right),
            answered_at=start + TERM_SO_FAR * number / reached,
            activity="Simulated practice",
            given=question.content.solution if right else _mistake(question.content, chance),
        )


def _mistake(content: Content, chance: random.Random) -> str:
    part = content.parts[0]
    wrong = [part.written(answer) for answer in part.answers if answer.credit <= 0]
    return chance.choice(wrong) if wrong and len(content.parts) == 1 else ""
