"""Real exports and lessons give the counts that were made from their structure."""

import json

import pytest

from foke_core.formats.reading import read_file
from foke_core.formats.reports.cells import BLANK, UNFINISHED, UNGRADED
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared
EXPORTS = SHARED / "lms/moodle/exports"


def read(path):
    return read_file(path.name, path.read_bytes())


def with_expected(folder):
    folder = SHARED / "data/formats" / folder
    expected = json.loads((folder / "expected.json").read_text())
    return [(read(folder / name), counts) for name, counts in expected.items()]


def test_canvas_gradebooks():
    for contents, expected in with_expected("canvas-gradebook"):
        (report,) = contents.reports
        assert len(report.people) == expected["students"]
        assert len(report.items) == expected["assignments"]


def test_canvas_student_analysis():
    ((contents, expected),) = with_expected("canvas-student-analysis")
    (report,) = contents.reports
    assert (len(report.people), len(report.items)) == (expected["students"], expected["questions"])
    totals = {}
    for result in report.results:  # each marked question is worth one point
        attempt = (result.person, result.attempt)
        totals[attempt] = totals.get(attempt, 0) + result.score
    assert list(totals.values()) == expected["scores"]
    assert report.left_out == {UNGRADED: 15, BLANK: 6}


def test_canvas_rubric():
    ((contents, expected),) = with_expected("canvas-rubric")
    (rubric,) = contents.rubrics
    assert [len(c.levels) for c in rubric.criteria] == expected["ratings_per_criterion"]
    assert {rubric.name: rubric.points} == expected["max_points"]


def test_cartridges():
    for contents, expected in with_expected("common-cartridge"):
        assert len(contents.documents) == expected["pages"]
        assert len(contents.rubrics) == expected["rubrics"]


@pytest.mark.parametrize("name", ["grades.csv", "grades.xlsx", "grades-all-enrolled.csv"])
def test_moodle_grades_agree_with_the_backup(name):
    def marks(report):
        assert report.left_out == {UNGRADED: 1, BLANK: 5, UNFINISHED: 1}
        return {
            (r.person.email, f"{r.at:%d %H:%M}", r.attempt, r.place): r.score
            for r in report.results
        }

    exact = marks(read(EXPORTS / "course-with-users.mbz").reports[0])
    assert len(exact) == 54
    assert marks(read(EXPORTS / f"quiz-{name}").reports[0]) == pytest.approx(exact, abs=0.01)


def test_moodle_gradebook_and_teacher_backup():
    (report,) = read(EXPORTS / "gradebook.csv").reports
    assert [r.mark for r in report.results] == [8.44, 0.63, 10, 17.5, 6.88]
    backup = read(EXPORTS / "course-teacher-no-users.mbz")
    assert ([d.title for d in backup.documents], backup.reports) == (["Adding fractions"], [])


@pytest.mark.parametrize(
    ("name", "title", "slide", "heading", "code"),
    [
        (
            "05-Iterations.pdf",
            "Loops and Iteration",
            5,
            "Breaking Out of a Loop",
            "\n        break",
        ),
        ("04-Functions.pptx", "Functions", 7, "Max Function", "\n    for x in inp:"),
    ],
)
def test_real_slides(name, title, slide, heading, code):
    path = SHARED / f"data/courses/python-py4e-slides/lessons/Pythonlearn-{name}"
    (document,) = read(path).documents
    (section,) = [section for section in document.sections if section.page == slide]
    assert (document.title, document.page_unit, section.heading) == (title, "slide", heading)
    assert code in section.html


def test_a_word_table_is_read():
    assert "Phraseology" in read(SHARED / "data/essays/ellipse/rubric.docx").documents[0].text
