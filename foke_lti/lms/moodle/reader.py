"""Reads a Moodle course. The gradebook's dates say whose work to fetch."""

import html
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from django.utils.translation import gettext

from foke_core.formats.reports.cells import share
from foke_lti.lms.errors import Denied, LmsError, Unavailable
from foke_lti.lms.markup import rich_text
from foke_lti.lms.moodle.assignments import Assignments, submitted_texts
from foke_lti.lms.moodle.client import NO_FILES, SUBMISSIONS, Client, Gone
from foke_lti.lms.moodle.contents import Module, Section, files_of
from foke_lti.lms.moodle.grade_report import GradeItem, GradeReport
from foke_lti.lms.moodle.quizzes import (
    SEES_HIDDEN,
    Quiz,
    list_attempts,
    read_quiz,
    review_of,
)
from foke_lti.lms.moodle.regrades import regraded
from foke_lti.lms.native import (
    HIDDEN,
    STALE,
    Activity,
    Attempt,
    Known,
    Outline,
    Pair,
    Work,
    stamp_of,
)
from foke_lti.lms.wire import Wire


class _Course(Wire):
    showgrades: bool = True


class _Courses(Wire):
    courses: list[_Course]


class _Quizzes(Wire):
    quizzes: list[Quiz]


class MoodleReader:
    lists_in_bulk = False

    def __init__(self, client: Client, course_id: str, own_columns: Iterable[str]) -> None:
        """`own_columns` are the addresses of FOKE's line items, which hold grade items' ids."""
        self.client, self.course_id = client, course_id
        self.notes: set[str] = set()
        self.seen: set[str] = set()
        self.by_tool: set[str] = set()
        self.doubted: set[str] = set()
        self._own = {n for url in own_columns for n in re.findall(r"/lineitems/(\d+)/", url)}
        self._quizzes: dict[str, Quiz] = {}
        self._assignments: dict[str, str] = {}
        self._maxima: dict[str, float] = {}
        self._grades: dict[Pair, GradeItem] = {}

    def outline(self) -> Outline:
        call, course = self.client.call, self.course_id
        self.client.check()
        if not course.isdecimal():
            raise Denied(gettext("This link is not in a Moodle course."))
        sections = call("core_course_get_contents", list[Section], courseid=course)
        shown = [module for section in sections for module in section.modules if module.visible]
        if not all(module.uservisible for module in shown):
            self.notes.add(
                gettext(
                    "Moodle keeps activities with access restrictions from FOKE. Give the role of "
                    "FOKE's user moodle/course:ignoreavailabilityrestrictions."
                )
            )
        if any(module.availability is None for module in shown):
            self.notes.add(
                gettext(
                    "FOKE cannot see access restrictions, so it takes no files. Give the role of "
                    "its user moodle/course:viewhiddenactivities, and enable restricted access "
                    "under Advanced features."
                )
            )
        modules = {f"module-{module.id}": module for module in shown if module.uservisible}
        texts = self._settings(modules)
        activities = {
            id: self._activity(id, module, texts.get(id, module.description))
            for id, module in modules.items()
            if id in texts
        }
        # Without the gradebook, students see only the marks that an activity shows them itself.
        found = call("core_course_get_courses_by_field", _Courses, field="id", value=course)
        has_gradebook = all(each.showgrades for each in found.courses)
        for grade in self._gradebook():
            id, module = grade.activity, modules.get(f"module-{grade.cmid}")
            if has_gradebook and id not in activities and (module or grade.itemtype == "manual"):
                activities[id] = Activity(
                    id,
                    html.unescape(grade.itemname),
                    rich_text(module.description) if module else "",
                    module.url if module else "",
                    restricted=bool(module and module.restricted),
                    by_tool=grade.itemmodule == "lti" or grade.id in self._own,
                    plain_column=module is None,
                )
        if not self.client.site.downloadfiles:
            self.notes.add(str(NO_FILES))
        open_to_all = (module for module in modules.values() if not module.restricted)
        files = [file for module in open_to_all for file in files_of(self.client, module)]
        return Outline(course, list(activities.values()), files)

    def _settings(self, modules: dict[str, Module]) -> dict[str, str]:
        """Note the quizzes and assignments among them, and return their descriptions."""
        call, ids, texts = self.client.call, [self.course_id], {}
        by_instance = {(module.modname, module.instance): id for id, module in modules.items()}
        for quiz in call("mod_quiz_get_quizzes_by_courses", _Quizzes, courseids=ids).quizzes:
            if id := by_instance.get(("quiz", quiz.id)):
                self._quizzes[id], self._maxima[id], texts[id] = quiz, quiz.grade, quiz.intro
        listed = call(
            "mod_assign_get_assignments", Assignments, courseids=ids, includenotenrolledcourses=1
        )
        for each in (each for course in listed.courses for each in course.assignments):
            if id := by_instance.get(("assign", each.id)):
                self._assignments[id], self._maxima[id], texts[id] = each.id, each.grade, each.intro
        return texts

    def _activity(self, id: str, module: Module, text: str) -> Activity:
        quiz = self._quizzes.get(id)
        return Activity(
            id,
            module.title,
            rich_text(text),
            module.url,
            module.restricted,
            terms=quiz.terms if quiz else "",
            takes_work=id in self._assignments,
            unwatched=bool(quiz and not quiz.grade),
        )

    def _gradebook(self) -> Iterable[GradeItem]:
        book = self.client.call(
            "gradereport_user_get_grade_items", GradeReport, courseid=self.course_id
        )
        self.seen = {row.userid for row in book.usergrades}
        self._grades = {
            (grade.activity, row.userid): grade
            for row in book.usergrades
            for grade in row.gradeitems
            if grade.itemtype in ("mod", "manual") and not grade.gradeishidden
        }
        return self._grades.values()

    def works(self, known: Known) -> Iterator[Work]:
        due = []
        for id in sorted(known.activities):
            for user in sorted(known.students & self.seen):
                whole, before = self._whole((id, user)), known.stamps.get((id, user))
                grade = self._grades.get((id, user))
                begun = before is not None or (grade and grade.graderaw is not None)
                if begun and whole.stamp != before:
                    due.append(whole)
        yield from (work for work in due if work.stamp == HIDDEN)
        texts = self._submitted(work.pair[0] for work in due if work.attempts)
        for work in (work for work in due if work.stamp != HIDDEN):
            id, user = work.pair
            if quiz := self._quizzes.get(id):
                try:
                    doubted = known.stamps.get(work.pair) == STALE
                    earlier = [] if doubted else known.attempts(work.pair)
                    yield read_quiz(self.client, quiz, work, earlier, self.notes)
                except Gone:
                    continue  # the next sync has a gradebook without it
                except (Denied, Unavailable):
                    raise
                except LmsError as error:
                    # One attempt that Moodle cannot show must not hold up everyone after it.
                    self.notes.add(
                        gettext("Some quiz attempts are missing. {why}").format(why=error)
                    )
            else:
                for attempt in work.attempts:
                    attempt.given = texts.get((self._assignments.get(id, ""), user), "")
                yield work
        just_read = {work.pair for work in due}
        self.doubted.update(regraded(self.client, self._quizzes, known, self.seen, just_read))

    def _whole(self, pair: Pair) -> Work:
        """The student's total, as the gradebook has it."""
        grade, quiz = self._grades.get(pair), self._quizzes.get(pair[0])
        if grade is None:
            # A quiz that is worth nothing has no column. Any other is missing because it is hidden.
            return Work(pair, quiz.terms if quiz and not quiz.grade else HIDDEN)
        most = grade.grademax or self._maxima.get(pair[0], 0)
        dates = grade.gradedatesubmitted, grade.gradedategraded
        stamp = stamp_of(grade.graderaw, grade.grademin, most, dates, quiz and quiz.terms)
        if grade.graderaw is None:
            return Work(pair, stamp)
        if most <= grade.grademin:
            self.notes.add(
                gettext(
                    "Moodle does not say what some marks are out of. Under the course's Grades > "
                    "Course grade settings > User report, set “Show ranges” to Show."
                )
            )
            return Work(pair, stamp)
        total = share(grade.graderaw - grade.grademin, most - grade.grademin)
        at = datetime.fromtimestamp(dates[0] or dates[1], UTC)
        return Work(pair, stamp, [Attempt(id="total", at=at, total=total)])

    def _submitted(self, activities: Iterable[str]) -> dict[Pair, str]:
        ids = sorted({self._assignments[id] for id in activities if id in self._assignments})
        if not ids or SUBMISSIONS not in self.client.functions:
            return {}
        return submitted_texts(self.client, ids, self.notes)

    def probe(self) -> None:
        graded = [pair for pair, grade in self._grades.items() if grade.graderaw is not None]
        anyone = [(id, user) for id in self._quizzes for user in sorted(self.seen)[:1]]
        if pair := next((pair for pair in graded + anyone if pair[0] in self._quizzes), None):
            for attempt in list_attempts(self.client, self._quizzes[pair[0]], pair[1])[:1]:
                if review_of(self.client, attempt.id).shows_everything:
                    self.notes.add(str(SEES_HIDDEN))
        self._submitted(list(self._assignments)[:1])
        for kind, found in (("quiz", self._quizzes), ("assign", self._assignments)):
            if not found:
                self.notes.add(
                    gettext(
                        "Moodle listed no activities of the type “{kind}”. If the course has any, "
                        "give the role of FOKE's user mod/{kind}:view."
                    ).format(kind=kind)
                )
