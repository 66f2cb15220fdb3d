"""The opening check in a course: its next question, what it finds, and learning from the class."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from django.db.models import Max
from django.utils import timezone

from foke_core.planning.placement.asking import LENGTH, chances_known, next_questions, pool_of
from foke_core.planning.placement.calibrate import calibrate
from foke_core.planning.placement.model import Bank, Calibration, Model
from foke_core.planning.practice import guess_on
from foke_lti.courses.digests import digest
from foke_lti.courses.models import Course, Member
from foke_lti.jobs.owed import job
from foke_lti.learning.history import Row, by_member, first_tries, rows_of
from foke_lti.learning.models import CheckCalibration, Evidence, Link
from foke_lti.learning.set_work import links_of, shares_of
from foke_lti.learning.syllabus import Syllabus, syllabus_of

KNOWN_FROM = 0.8
USUAL_GUESS = 0.15  # until a worker has read the question
MOST_STUDENTS = 600
REFIT_AFTER, REFIT_GROWTH = 1800, 1.05  # seconds, and the growth in answers that is worth it


@dataclass(frozen=True)
class Progress:
    scores: dict[int, float]  # by question
    length: int

    @property
    def share(self) -> float:
        return min(1, len(self.scores) / self.length) if self.length else 0


def progress(member: Member, syllabus: Syllabus, rows: list[Row]) -> Progress:
    source = Evidence.Source.CHECK.value
    scores = {row.question: row.score for row in reversed(rows) if row.source == source}
    length = min(LENGTH, len(syllabus.questions), syllabus.question_count)
    # A check that was finished stays so when more is opened.
    if scores and (ids := _checks(member.course)):
        done = shares_of(member)
        length = len(scores) if any(done.get(id, 0) >= 1 for id in ids) else length
    return Progress(scores, length)


def _checks(course: Course) -> list[int]:
    return [link.id for link in links_of(course).values() if link.kind == Link.Kind.CHECK]


def next_question(member: Member, syllabus: Syllabus, scores: dict[int, float]) -> int | None:
    """If possible, one that they have never seen, on a concept that has not come up."""
    model = _model(member.course, syllabus, scores)
    tags, seen = model.bank.tags, set(member.evidence.values_list("question", flat=True))
    covered = {concept for question in scores for concept in tags.get(question, ())}
    grade = {q: (q in seen) + covered.issuperset(tags[q]) for q in tags if q not in scores}
    best = min(grade.values(), default=0)
    return next_questions(model, [scores], [[q for q in grade if grade[q] == best]])[0]


def place(
    member: Member, syllabus: Syllabus, check: Progress, before: dict[str, Any]
) -> dict[str, Any]:
    """The concepts that a finished check finds probably known. That is worked out once."""
    if before or check.share < 1:
        return before
    known = chances_known(_model(member.course, syllabus, check.scores), check.scores)
    return {"known": [concept for concept, chance in known.items() if chance >= KNOWN_FROM]}


def keep_calibrated(course: Course) -> None:
    if _checks(course) and not calibrate_check.is_owed(course.id):
        fitted = CheckCalibration.objects.filter(course=course).exists()
        calibrate_check.owe(course.id, after=REFIT_AFTER if fitted else 0)


@job("slow")
def calibrate_check(course_id: int) -> None:
    if not (course := Course.objects.filter(id=course_id).first()):
        return
    syllabus = syllabus_of(course, timezone.localdate())
    questions = {concept: sorted(ids) for concept, ids in syllabus.questions.items()}
    evidence = Evidence.objects.filter(
        member__in=course.students(), superseded=False, hidden=False, question__is_open=True
    )
    basis, answers = digest(str((questions, syllabus.needs))), evidence.count()
    stored = CheckCalibration.objects.filter(course=course, basis=basis).first()
    if stored and stored.answers <= answers <= stored.answers * REFIT_GROWTH:
        return
    latest = evidence.values("member").annotate(last=Max("id")).order_by("-last")[:MOST_STUDENTS]
    rows = first_tries(rows_of(evidence.filter(member__in=[row["member"] for row in latest])))
    asked = Counter(row.question for row in rows)
    pool = pool_of([sorted(ids, key=lambda id: -asked[id]) for ids in questions.values()])
    contents = course.questions.filter(id__in=pool).select_related("version").defer("analysis")
    guesses = {question.id: guess_on(question.content) for question in contents}
    students = [{row.question: row.score for row in own} for own in by_member(rows).values()]
    fitted = asdict(calibrate(_bank(syllabus, pool, guesses), students))
    values = {"fitted": fitted, "guesses": guesses, "basis": basis, "answers": answers}
    CheckCalibration.objects.update_or_create(course=course, defaults=values)


def _model(course: Course, syllabus: Syllabus, asked: dict[int, float]) -> Model:
    calibration, guesses = Calibration(), {}
    if stored := CheckCalibration.objects.filter(course=course).first():
        weights, thresholds, guesses = (
            {int(id): value for id, value in each.items()}
            for each in (stored.fitted["weights"], stored.fitted["thresholds"], stored.guesses)
        )
        calibration = Calibration(weights, thresholds, stored.fitted["typical"])
    pool = pool_of(
        [sorted(ids, key=lambda id: (id not in guesses, id)) for ids in syllabus.questions.values()]
    )
    return Model(_bank(syllabus, [*pool, *asked], guesses), calibration)


def _bank(syllabus: Syllabus, pool: list[int], guesses: dict[int, float]) -> Bank:
    tags, wanted = defaultdict(list), set(pool)
    for concept, questions in syllabus.questions.items():
        for question in sorted(questions & wanted):
            tags[question].append(concept)
    guess = {question: guesses.get(question, USUAL_GUESS) for question in tags}
    return Bank(list(syllabus.topics), syllabus.needs, dict(tags), guess)
