"""A student's attempts at a Moodle quiz, question by question where they may see them so."""

import time
from datetime import UTC, datetime

from django.utils.translation import gettext_lazy

from foke_lti.lms.moodle.client import Client, Gone
from foke_lti.lms.moodle.review import Review, read_slot
from foke_lti.lms.native import STALE, Asked, Attempt, Work, stamp_of
from foke_lti.lms.wire import Id, Text, Wire

# The bits of a review option for "Later, while the quiz is still open" and "After it is closed".
OPEN, CLOSED = 0x100, 0x10
# For two minutes after an attempt, other options apply.
JUST_FINISHED = 150
SEES_HIDDEN = gettext_lazy(
    "FOKE's user in Moodle has moodle/grade:viewhidden, so FOKE cannot tell what closed "
    "quizzes hide from students and takes only their totals. Remove that capability."
)


class Quiz(Wire):
    id: Id
    intro: Text = ""
    grade: float = 0
    timeclose: int = 0
    # Moodle leaves these out while the quiz cannot be attempted.
    reviewattempt: int | None = None
    reviewmarks: int | None = None

    @property
    def closed(self) -> bool:
        return 0 < self.timeclose <= time.time()

    @property
    def itemised(self) -> bool | None:
        """Whether students may see the mark for each question, if the settings say."""
        if self.reviewattempt is None or self.reviewmarks is None:
            return None
        return bool(self.reviewattempt & self.reviewmarks & (CLOSED if self.closed else OPEN))

    @property
    def terms(self) -> str:
        return stamp_of(self.closed, self.itemised)


class _Attempt(Wire):
    id: Id
    state: str
    timefinish: int = 0
    timemodified: int = 0
    sumgrades: float | None = None

    def stamp(self, quiz: Quiz) -> str:
        return stamp_of(self.id, self.timemodified, self.sumgrades, quiz.terms)


class _Attempts(Wire):
    attempts: list[_Attempt]


def list_attempts(client: Client, quiz: Quiz, user: str) -> list[_Attempt]:
    listed = client.call(client.attempts_function, _Attempts, quizid=quiz.id, userid=user)
    return [attempt for attempt in listed.attempts if attempt.state == "finished"]


class _Reviewed(Review):
    attempt: _Attempt


def review_of(client: Client, attempt_id: str) -> _Reviewed:
    return client.call("mod_quiz_get_attempt_review", _Reviewed, attemptid=attempt_id)


def still_stands(client: Client, quiz: Quiz, stored: Attempt) -> bool:
    try:
        review = review_of(client, stored.id)
    except Gone:
        return False
    return review.attempt.stamp(quiz) == stored.stamp and _may_see(quiz, review, set())


def read_quiz(
    client: Client, quiz: Quiz, whole: Work, earlier: list[Attempt], notes: set[str]
) -> Work:
    """`whole` has the gradebook's total, which stands in if the marks within it are hidden."""
    if quiz.itemised is False:
        return whole
    # Without the settings, only a review says what students may see now.
    kept = {attempt.stamp: attempt for attempt in earlier if quiz.itemised}
    attempts, stamp = [], whole.stamp
    asked: list[Asked] = []
    for each in list_attempts(client, quiz, whole.pair[1]):
        version = each.stamp(quiz)
        if version in kept:
            attempts.append(kept[version])
            continue
        review = review_of(client, each.id)
        fresh = time.time() - each.timefinish < JUST_FINISHED
        if fresh and not (quiz.itemised and review.shows_marks):
            stamp = STALE
            continue
        if not _may_see(quiz, review, notes):
            return whole
        read = list(filter(None, map(read_slot, review.questions)))
        at = datetime.fromtimestamp(each.timefinish, UTC)
        asked += [question.model_copy(update={"at": at}) for _, question in read]
        attempts.append(Attempt(id=each.id, at=at, stamp=version, answers=[a for a, _ in read]))
    if not attempts and stamp != STALE:
        return whole  # a grade that a teacher typed in, if anything
    return Work(whole.pair, stamp, attempts, asked)


def _may_see(quiz: Quiz, review: Review, notes: set[str]) -> bool:
    if quiz.itemised:
        return review.shows_marks
    if review.shows_everything:
        notes.add(str(SEES_HIDDEN))
        return False
    # Moodle's form turns correctness off along with the review of the attempt.
    return review.shows_marks and review.shows_correctness
