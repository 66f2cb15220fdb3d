"""Reads a Canvas course. Submissions are listed by when they were graded or handed in."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any
from urllib.parse import quote

from django.utils.translation import gettext, gettext_lazy
from pydantic import AwareDatetime, model_validator

from foke_core.formats.reports.cells import share
from foke_lti.lms.canvas.client import Client, NotFound
from foke_lti.lms.canvas.contents import Dated, Modules
from foke_lti.lms.canvas.desk import WRITTEN
from foke_lti.lms.canvas.quizzes import Quiz, Settings, Version
from foke_lti.lms.errors import Denied
from foke_lti.lms.markup import rich_text, words
from foke_lti.lms.native import (
    HIDDEN,
    LONGEST_ANSWER,
    STALE,
    Activity,
    Attempt,
    Known,
    Outline,
    Pair,
    Work,
    stamp_of,
)
from foke_lti.lms.wire import Id, Text, Wire

# For clocks that differ, and for grades that were being saved during the last sync.
OVERLAP = timedelta(minutes=10)
MOST_IDS = 50  # of each kind in one address
NO_INCLUDES = gettext_lazy(
    "Canvas leaves out the answers to quiz questions. Under Admin > Developer Keys, turn on "
    "“Allow Include Parameters” for FOKE's API key."
)


class _Assignment(Dated):
    id: Id
    course_id: Id
    name: Text = ""
    description: Text = ""
    html_url: str = ""
    points_possible: float = 0
    submission_types: list[str] = []
    is_quiz_lti_assignment: bool = False  # a New Quiz
    quiz_id: str = ""
    muted: bool = False  # some of its grades are not posted, or not given yet


class _Submission(Wire):
    assignment_id: Id
    user_id: Id
    score: float | None = None
    entered_score: float | None = None  # before any penalty for lateness
    excused: bool = False
    missing: bool = False
    workflow_state: str = ""
    grader_id: int = 0  # negative for a quiz or an external tool
    submitted_at: AwareDatetime | None = None
    graded_at: AwareDatetime | None = None
    posted: bool | None = None  # older Canvas has only the assignment's `muted`
    body: Text = ""
    submission_history: list[Version | None] | None = None

    @model_validator(mode="wrap")
    @classmethod
    def _null_is_unposted(cls, data: Any, read: Any) -> Any:
        if isinstance(data, dict) and "posted_at" in data:
            data = data | {"posted": bool(data["posted_at"])}
        return read(data)

    @property
    def pair(self) -> Pair:
        return self.assignment_id, self.user_id


class _Student(Wire):
    submissions: list[_Submission] = []


class _User(Wire):
    id: Id


class CanvasReader:
    lists_in_bulk = True

    def __init__(self, client: Client) -> None:
        self.client = client
        self.notes: set[str] = set()
        self.seen: set[str] = set()
        self.by_tool: set[str] = set()
        self.doubted: set[str] = set()
        self._assignments: dict[str, _Assignment] = {}
        self._quizzes: dict[str, Quiz] = {}  # those whose marks students may see one by one

    def outline(self) -> Outline:
        listed = self.client.all("/assignments", _Assignment)
        self._assignments = {each.id: each for each in listed if each.published}
        if any(each.quiz_id for each in listed):
            shown = {q.id: q for q in self.client.all("/quizzes", Settings) if not q.hide_results}
            self._quizzes = {
                id: Quiz(self.client, shown[each.quiz_id])
                for id, each in self._assignments.items()
                if each.quiz_id in shown
            }
        modules = Modules(self.client)
        keys_shown = {id: quiz.shows_key for id, quiz in self._quizzes.items()}
        activities = [
            Activity(
                id,
                each.name,
                rich_text(each.description),
                each.html_url,
                restricted=not each.open_to_all
                or modules.bar("Assignment", id)
                or modules.bar("Quiz", each.quiz_id),
                terms=stamp_of(each.points_possible, each.muted, keys_shown.get(id)),
                by_tool="external_tool" in each.submission_types
                and not each.is_quiz_lti_assignment,
                plain_column=each.submission_types in ([], ["none"]),
                takes_work=not WRITTEN.isdisjoint(each.submission_types),
            )
            for id, each in self._assignments.items()
        ]
        return Outline(listed[0].course_id if listed else "", activities, list(modules.files()))

    def user_id(self, lti_user_id: str) -> str:
        """The id under which the REST API knows a member of the course."""
        with suppress(NotFound):
            return self.client.get(f"/users/lti_1_3_id:{quote(lti_user_id, '')}", _User).id
        return ""

    def works(self, known: Known) -> Iterator[Work]:
        stale = {p for p, stamp in known.stamps.items() if stamp == STALE}
        stale |= self._reposted(known)
        stale = {p for p in stale if p[0] in known.activities and p[1] in known.students}
        found = {each.pair: each for each in self._listed(stale)}
        if known.since and known.activities:
            for change in ("graded_since", "submitted_since"):
                query = {change: (known.since - OVERLAP).isoformat(), "student_ids[]": "all"}
                found |= {each.pair: each for each in self._submissions(query)}
        # No longer assigned to that student.
        yield from (Work(pair, HIDDEN) for pair in sorted(stale - found.keys()))
        due = [
            s
            for (id, user), s in found.items()
            if id in known.activities and user in known.students
        ]
        for each in due:
            assignment = self._assignments[each.assignment_id]
            if each.grader_id < 0 and not (assignment.quiz_id or assignment.is_quiz_lti_assignment):
                self.by_tool.add(assignment.id)
        yield from (Work(each.pair, HIDDEN) for each in due if self._hidden(each))
        shown = [each for each in due if not self._hidden(each)]
        # Totals first, so that a key without includes holds up nothing else.
        for each in sorted(shown, key=lambda each: each.assignment_id in self._quizzes):
            stamp = stamp_of(
                each.model_dump(), self._assignments[each.assignment_id].points_possible
            )
            if stamp != known.stamps.get(each.pair):
                yield self._work(each, stamp)

    def _reposted(self, known: Known) -> set[Pair]:
        """Posting and hiding change no date, so look at each grade that they may have touched."""
        hidden = {pair for pair, stamp in known.stamps.items() if stamp == HIDDEN}
        watched = {id for id, _ in known.scored if self._assignments[id].muted}
        watched |= {id for id, _ in hidden}
        if not watched:
            return set()
        query = {
            # A page then holds a hundred students, however many grades each has.
            "grouped": "true",
            "student_ids[]": "all",
            "assignment_ids[]": sorted(watched) if len(watched) <= MOST_IDS else [],
            "exclude_response_fields[]": ["attachments", "body", "discussion_entries"],
        }
        return {
            each.pair
            for student in self.client.all("/students/submissions", _Student, query)
            for each in student.submissions
            if each.assignment_id in watched and self._hidden(each) != (each.pair in hidden)
        }

    def _listed(self, pairs: set[Pair]) -> Iterator[_Submission]:
        ids, users = (sorted({pair[side] for pair in pairs}) for side in (0, 1))
        for start in range(0, len(ids), MOST_IDS):
            query = {
                "assignment_ids[]": ids[start : start + MOST_IDS],
                "student_ids[]": users if len(users) <= MOST_IDS else "all",
            }
            try:
                yield from self._submissions(query)
            except Denied:
                # Canvas refuses the whole list if one of those named has left the course.
                yield from self._submissions(query | {"student_ids[]": "all"})

    def _submissions(self, query: dict[str, Any]) -> Iterable[_Submission]:
        query = query | {"include[]": "submission_history"}
        listed = self.client.all("/students/submissions", _Submission, query)
        self.seen.update(each.user_id for each in listed)
        return listed

    def _hidden(self, each: _Submission) -> bool:
        posted = (
            not self._assignments[each.assignment_id].muted if each.posted is None else each.posted
        )
        return each.score is not None and not posted

    def _work(self, each: _Submission, stamp: str) -> Work:
        # A policy's mark for work that is missing says nothing of what the student knows.
        if each.excused or each.score is None or (each.missing and not each.submitted_at):
            return Work(each.pair, stamp)
        if quiz := self._quizzes.get(each.assignment_id):
            if each.submission_history is None:
                raise Denied(str(NO_INCLUDES))
            attempts, asked = quiz.read(each.user_id, each.submission_history)
            if asked:
                return Work(each.pair, stamp, attempts, asked)
        assignment = self._assignments[each.assignment_id]
        at = each.submitted_at or each.graded_at
        # While an essay waits for its mark, the score counts it as wrong.
        if at is None or assignment.points_possible <= 0 or each.workflow_state == "pending_review":
            return Work(each.pair, stamp)
        score = each.score if each.entered_score is None else each.entered_score
        total = share(score, assignment.points_possible)
        given = "" if assignment.quiz_id else words(each.body)[:LONGEST_ANSWER]
        return Work(each.pair, stamp, [Attempt(id="total", at=at, total=total, given=given)])

    def probe(self) -> None:
        query = {"student_ids[]": "all", "include[]": "submission_history", "per_page": 1}
        first = next(self.client.pages("/students/submissions", list[_Submission], query))
        if any(each.submission_history is None for each in first):
            raise Denied(str(NO_INCLUDES))
        for quiz in list(self._quizzes.values())[:1]:
            if not quiz.questions:
                self.notes.add(gettext("Canvas listed no questions for a quiz."))
