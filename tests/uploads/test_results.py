from itertools import permutations

import pytest

from foke_lti.learning.models import Evidence
from foke_lti.learning.outline import known_evidence
from foke_lti.learning.tracing import trace_member
from tests.formats import samples
from tests.formats.packages import BACKUP
from tests.formats.samples import GRADES, PLAIN, RESPONSES, replaced
from tests.support.people import new_course
from tests.support.shared import SHARED, needs_shared
from tests.uploads.teacher import Teacher

ALL_MARKS = [("Kim Two", "Sum", 0), ("Léa Un", "Solve", 1), ("Léa Un", "Sum", 1)]
ALL_MARKS += [("Léa Un", "Why", 0.75)]


@pytest.fixture
def places(teacher):
    """Adds the bank, and gives the choices that match the quiz's places to it."""
    teacher.add({"bank.xml": samples.BANK})
    ids = dict(teacher.course.questions.values_list("name", "id"))
    return {"Q. 1": ids["Sum"], "Q. 2": ids["Solve"], "Q. 3": ids["Why"]}


def test_places_in_a_quiz_are_never_guessed_but_are_remembered(teacher, places):
    assert teacher.record("Quiz-grades.csv", GRADES) == {"no_question": 4}
    assert teacher.record("Quiz-grades.csv", GRADES, places) == {"added": 4}
    assert teacher.marks == ALL_MARKS
    assert trace_member.owed(*teacher.course.students().values_list("id", flat=True)).count() == 2

    assert teacher.record("Quiz-grades (1).xlsx", samples.as_xlsx(GRADES)) == {"unchanged": 4}
    assert Evidence.objects.count() == 4
    assert teacher.record("Other-grades.csv", replaced(GRADES, "May", "June")) == {"no_question": 4}


@pytest.mark.parametrize(
    ("hours", "zone"),
    [((9, 10), "Etc/GMT+1"), ((14, 15), "Etc/GMT-5")],
    ids=["the same file under another zone", "an export from another zone"],
)
def test_a_result_counts_once_whatever_the_time_zone(teacher, places, hours, zone):
    def table(*hours):
        email = teacher.course.students().get(name="Léa Un").email
        rows = [[email, "Sum", n % 2, f"2020-05-20 {hour}:00"] for n, hour in enumerate(hours)]
        return [["student", "question", "score", "date"], *rows]

    first = teacher.record("a.csv", table(9, 10), {"Sum": places["Q. 1"]}, time_zone="UTC")
    assert first == {"added": 2}
    assert teacher.record("a.csv", table(*hours), time_zone=zone) == {"unchanged": 2}
    later = teacher.record("a.csv", table(*hours, hours[1] + 1), time_zone=zone)
    assert later == {"unchanged": 2, "added": 1}


def test_a_corrected_file_supersedes(teacher, places):
    teacher.record("Quiz-grades.csv", GRADES, places)
    corrected = replaced(replaced(GRADES, "Requires grading", "1.00"), "1.50", "2.00")
    outcome = teacher.record("Quiz-grades.csv", replaced(corrected[:3], "0.00", "-"))
    assert outcome == {"added": 1, "revised": 1, "withdrawn": 1, "unchanged": 2}
    assert teacher.marks == [("Kim Two", "Why", 0.5), *ALL_MARKS[1:3], ("Léa Un", "Why", 1)]


def test_responses_are_marked_only_where_that_is_certain(teacher, places):
    assert teacher.record("Quiz-responses.csv", RESPONSES) == {"added": 3, "not_markable": 2}
    assert teacher.marks == ALL_MARKS[:3]
    # The wording has also matched the places of the report that has none.
    teacher.record("Quiz-grades.csv", GRADES)
    assert teacher.marks == ALL_MARKS


def test_the_lms_s_own_mark_outranks_foke_s(teacher, places):
    teacher.record("Quiz-grades.csv", replaced(GRADES, "0.00", "0.50"), places)
    teacher.record("Quiz-responses.csv", RESPONSES)
    row = teacher.evidence.get(member__name="Kim Two")
    assert (row.score, row.given) == (0.5, "2/6")


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_an_attempt_counts_once_whichever_reports_bring_it(teacher, places, order):
    reports = [
        ("Quiz-grades.csv", GRADES, places),
        ("Another name.csv", RESPONSES, None),
        ("backup.mbz", samples.as_zip(BACKUP), None),
    ]
    for index in order:
        teacher.record(*reports[index], time_zone="Europe/Paris")
    assert teacher.marks == ALL_MARKS
    assert teacher.evidence.get(question__name="Why").given == "It is a balance."


def test_the_same_wording_with_other_choices_is_only_a_suggestion(teacher, places):
    upload = teacher.upload({"Quiz.csv": replaced(RESPONSES, "2/6", "1/8")})
    page = teacher.read("match-upload", upload.id)
    assert "2 matched by exact wording" in page
    assert "Suggested: Sum" in page


def test_a_name_is_only_a_suggestion_until_it_is_confirmed(teacher, places):
    rows = [PLAIN[0], ["UN, Lea", "quarters", "1"], ["Someone Else", "quarters", "1"]]
    assert teacher.record("a.csv", rows) == {"no_student": 2}
    assert teacher.record("a.csv", rows, suggested=True) == {"added": 1, "no_student": 1}
    assert teacher.record("b.csv", rows) == {"unchanged": 1, "no_student": 1}


def test_a_shared_address_or_another_course_s_member_matches_nobody(teacher, places):
    teacher.course.members.create(user_id="twin", role="student", email="two@example.edu")
    outsider = Teacher(new_course(), "student").visit.member
    outcome = teacher.record("a.csv", PLAIN, {"two@": outsider.id})
    assert outcome == {"added": 1, "no_student": 2}


def test_an_activity_gives_way_to_its_question(teacher):
    teacher.record("a.csv", PLAIN, {"quarters": "keep"})
    assert teacher.course.questions.get().is_activity
    teacher.add({"bank.xml": samples.BANK})
    assert teacher.record("a.csv", PLAIN) == {"revised": 3}
    assert {name for _, name, _ in teacher.marks} == {"Sum"}
    kim = teacher.course.members.get(name="Kim Two")
    assert [row.score for row in known_evidence(kim)] == [0.25, 0.75]


def test_a_gradebook_needs_its_maximum_and_never_returns_foke_s_own_column(teacher):
    teacher.course.context.columns.create(key="path", label="My path")
    upload = teacher.upload({"Grades.csv": samples.MOODLE_GRADEBOOK})
    assert "is FOKE's own column" in teacher.read("match-upload", upload.id)
    assert teacher.match(upload).status_code == 400
    teacher.match(upload, out_of="20")
    assert teacher.marks == [("Léa Un", "Lab", 0.875)]
    assert teacher.record("Later.csv", samples.MOODLE_GRADEBOOK)["unchanged"] == 1


def test_canvas_reports_match_by_id_and_wording(teacher, places):
    teacher.record("Quiz.csv", samples.ANALYSIS)
    teacher.record("Grades.csv", replaced(samples.CANVAS_GRADEBOOK, "Survey", "Quiz"))
    assert teacher.marks == [
        ("Kim Two", "Sum", 0),
        ("Kim Two", "Why", 0.75),
        ("Léa Un", "Lab", 0.875),
        ("Léa Un", "Sum", 1),
    ]


def test_a_quiz_s_total_is_not_added_to_its_questions_unasked(teacher, places):
    teacher.record("Lab Quiz Student Analysis Report.csv", samples.ANALYSIS)
    teacher.record("Grades.csv", samples.CANVAS_GRADEBOOK)
    assert "Lab" not in {name for _, name, _ in teacher.marks}


def test_results_stay_hidden_until_shown_and_can_be_removed(teacher, places):
    upload = teacher.upload({"Week 1.csv": PLAIN})
    assert teacher.match(upload, visibility="").status_code == 400
    teacher.match(upload, visibility="hidden")
    kim = teacher.course.members.get(name="Kim Two")
    assert "Week 1 3 hidden" in teacher.read("uploaded-results")
    assert not known_evidence(kim).exists()
    teacher.post("uploaded-results", {"activity": "Week 1", "show": ""})
    assert known_evidence(kim).count() == 2
    teacher.post("uploaded-results", {"activity": "Week 1", "remove": ""})
    assert teacher.marks == []


@needs_shared
def test_real_moodle_exports_agree(teacher):
    def record(name, **options):
        return teacher.record(name, (exports / name).read_bytes(), **options)

    def by_attempt():
        rows = teacher.evidence.values_list("member", "answered_at", "question__name", "score")
        return {tuple(row): score for *row, score in rows}

    exports = SHARED / "lms/moodle/exports"
    for n in range(1, 7):
        teacher.course.members.create(user_id=n, role="student", email=f"s{n}@example.com")
    teacher.add({"questions.xml": (exports / "questions.xml").read_bytes()})
    # Five essays, and "five" as a number.
    expected = {"added": 49, "not_markable": 6}
    assert record("quiz-responses-with-question-and-answer.csv") == expected
    own_marks = by_attempt()
    assert record("quiz-responses.xlsx")["unchanged"] == 49
    record("quiz-grades.csv")
    assert teacher.evidence.count() == 54
    record("course-with-users.mbz")
    moodle_s = by_attempt()
    assert len(moodle_s) == teacher.evidence.count() == 54
    assert own_marks == pytest.approx({key: moodle_s[key] for key in own_marks}, abs=1e-5)


def test_new_quizzes_marks_get_their_maximum_from_the_teacher(teacher, places):
    rows = samples.new_quiz((["3/4", "1.5", "Graded"], ["", "0", "Graded"]))
    upload = teacher.upload({"Quiz.csv": rows})
    assert "Check it against the quiz" in teacher.read("match-upload", upload.id)
    teacher.match(upload, out_of="2")
    assert teacher.marks == [("Léa Un", "Sum", 0.75)]


def test_an_answer_that_a_spreadsheet_spoilt_is_not_a_wrong_one(teacher):
    teacher.add({"bank.gift": "Solve x + 5 = 3. {=-2}"})
    outcome = teacher.record("Quiz.csv", replaced(RESPONSES, "'-2", "#NAME?"))
    assert (outcome["not_markable"], teacher.marks) == (5, [])
