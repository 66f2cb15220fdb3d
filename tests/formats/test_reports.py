import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from foke_core.content.errors import BadFile
from foke_core.formats.reading import read_file
from foke_core.formats.reports.cells import BLANK, NO_POINTS, UNFINISHED, UNGRADED
from tests.formats import samples
from tests.formats.samples import as_csv, as_xlsx, replaced, report_of

HEADER = ["student", "question", "score"]


def scores(report):
    return [(r.person.label, r.item.label, r.score) for r in report.results]


def facts(contents):
    """All that a file says, but for the letter case of what comes from its header."""
    return contents.rubrics, [
        ([r._replace(item=r.item.label.lower(), place=r.place.lower()) for r in report.results])
        + [report.left_out]
        for report in contents.reports
    ]


def test_moodle_grades_leave_out_what_is_not_a_mark():
    report = report_of(samples.GRADES)
    assert report.title == "Quiz"
    assert scores(report) == [
        ("Léa Un", "Q. 1", 1),
        ("Léa Un", "Q. 2", 1),
        ("Léa Un", "Q. 3", 0.75),
        ("Kim Two", "Q. 1", 0),
    ]
    assert report.left_out == {BLANK: 1, UNGRADED: 1, UNFINISHED: 1}


def test_moodle_responses_have_wording_and_answers_but_no_scores():
    report = report_of(samples.RESPONSES)
    assert [(item.text, item.choices) for item in report.items][:2] == [
        ("What is 1/2 + 1/4?", ("2/6", "3/4")),
        ("Solve x + 5 = 3.", ()),
    ]
    assert [(r.answer, r.score) for r in report.results][:2] == [("3/4", None), ("-2", None)]


def test_two_attempts_in_the_same_minutes_stay_two():
    results = report_of([*samples.GRADES[:2], samples.GRADES[1]]).results
    assert len({(r.attempt, r.place) for r in results}) == 6


def test_a_moodle_gradebook_does_not_guess_a_maximum():
    lab = report_of(samples.MOODLE_GRADEBOOK).results[0]
    assert (lab.item.text, lab.mark, lab.score) == ("Lab", 17.5, None)
    rows = replaced(replaced(samples.MOODLE_GRADEBOOK, "Feedback", "Percentage"), "Good.", "87.5 %")
    report = report_of(rows)
    assert report.results[0].score == 0.875
    assert [item.text for item in report.items] == ["Lab", "My path"]


def test_a_canvas_gradebook_has_only_assignments():
    report = report_of(samples.CANVAS_GRADEBOOK)
    assert scores(report) == [("Un, Léa", "Lab (11)", 0.875)]
    assert report.left_out == {"Excused": 1, NO_POINTS: 1, BLANK: 1}


def test_an_unmarked_canvas_essay_is_not_a_wrong_answer():
    report = report_of(samples.ANALYSIS)
    assert scores(report) == [
        ("Léa Un", "Question 7", 1),
        ("Kim Two", "Question 7", 0),
        ("Kim Two", "Question 8", 0.75),
    ]
    assert report.left_out == {UNGRADED: 2, BLANK: 1}


def test_a_canvas_rubric_has_rows_of_any_length():
    (rubric,) = read_file("r.csv", as_csv(samples.RUBRIC)).rubrics
    assert (rubric.points, [len(c.levels) for c in rubric.criteria]) == (7.5, [2, 1])


@given(
    rows=st.sampled_from(samples.TABLES),
    separator=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    case=st.sampled_from([str, str.upper, str.lower]),
    decimal=st.sampled_from(".,"),
    above=st.sampled_from([[], [["Term 2, group B"], []]]),
)
def test_how_a_table_was_saved_does_not_matter(
    rows, separator, encoding, line_end, case, decimal, above
):
    changed = [[re.sub(r"(?<=\d)\.(?=\d)", decimal, cell) for cell in row] for row in rows]
    changed = [*above, [case(cell) for cell in changed[0]], [""] * 3, *changed[1:], []]
    saved = read_file("a.csv", as_csv(changed, separator, encoding, line_end))
    assert facts(saved) == facts(read_file("a.csv", as_csv(rows)))


@pytest.mark.parametrize("rows", samples.TABLES)
def test_xlsx_reads_like_csv(rows):
    assert read_file("a.xlsx", as_xlsx(rows)) == read_file("a.csv", as_csv(rows))


def test_xlsx_numbers_and_dates_need_no_guessing():
    at = datetime(2026, 5, 3, 9, 10, tzinfo=UTC).replace(tzinfo=None)
    rows = [[*HEADER, "out of", "date"], ["a", "q", 1.125, 2.25, at]]
    (result,) = read_file("a.xlsx", as_xlsx(rows)).reports[0].results
    assert (result.score, result.at) == (0.5, at)


NAMES = st.text("abé李,;\"\n'=", min_size=1).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(NAMES, st.integers(0, 1000)), min_size=1), st.sampled_from(",;\t"))
def test_a_plain_table_reads_back_as_written(marks, separator):
    rows = [("a@example.edu", question, mark / 1000) for question, mark in marks]
    report = read_file("a.csv", as_csv([HEADER, *rows], separator)).reports[0]
    assert scores(report) == rows
    assert len({(r.item, r.attempt) for r in report.results}) == len(rows)


@pytest.mark.parametrize(
    ("text", "score"), [("50 %", 0.5), ("3/4", 0.75), ("TRUE", 1), ("wrong", 0), ("0,125", 0.125)]
)
def test_scores_can_be_written_in_several_ways(text, score):
    assert report_of([HEADER, ["a", "q", text]]).results[0].score == score


@pytest.mark.parametrize(
    "spelled",
    [
        "2026-05-03 16:05",
        "3 May 2026  4:05 PM",
        "03.05.2026 16:05",
        "May 3, 2026 4:05pm",
        "46145.670139",
    ],
)
def test_dates_can_be_spelled_in_several_ways(spelled):
    at = report_of([[*HEADER, "time"], ["a", "q", "1", spelled]]).results[0].at
    assert at.isoformat() == "2026-05-03T16:05:00"


@pytest.mark.parametrize(("other", "month"), [("27/12/2026", 5), ("12/27/2026", 3)])
def test_one_clear_date_settles_the_others(other, month):
    rows = [[*HEADER, "date"], ["a", "q", "1", "03/05/2026"], ["b", "q", "1", other]]
    assert report_of(rows).results[0].at.month == month


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("student,question,score,date\na,q,1,03/05/2026", "Row 2 .*03/05/2026.* days or months"),
        ("student,question,score,date\na,q,1,soon", "Row 2 has “soon” where a date"),
        ("student,question,score,date\na,q,1,3 May 2026 9:00 CST", "where a date"),
        ("student;question;score;max\na;q;1,250;2000", "Row 2 has “1,250”, which could be 1250"),
        ("student,question,score\na,q,7", "Row 2 .* not what it is out of"),
        ("student,question,score\na,q,0,5", "Row 2 has more cells"),
        ('student,question,score\na,"q,1\nb,q,1', "quotation mark"),
        ("student,question,score\n", "no rows"),
        ("who,what\na,b", "student, question and score"),
    ],
)
def test_an_unclear_table_gets_its_cause(text, cause):
    with pytest.raises(BadFile, match=cause):
        read_file("a.csv", text.encode())


def test_new_quizzes_scores_are_given_only_where_full_marks_are_certain():
    waiting = (["3/4", "2", "Graded"], ["Balance.", "0", "Waiting"])
    blank = (["", "0", "Graded"], ["Hm.", "1.5", "Graded"])
    report = report_of(samples.new_quiz(waiting, blank))
    assert [(r.item.text, r.score, r.mark) for r in report.results] == [
        ("What is 1/2 + 1/4?", None, 2),
        ("Why?", None, 1.5),
    ]
    assert report.left_out == {"Not graded yet": 1, "Blank or not shown": 1}
    report = report_of(
        samples.new_quiz(waiting, blank, (["2/6", "0", "Graded"], ["Scales.", "3", "Graded"]))
    )
    assert [result.score for result in report.results] == [1, 0.5, 0, 1]


def test_a_canvas_gradebook_after_work_in_a_spreadsheet():
    rows = replaced(samples.CANVAS_GRADEBOOK, "Points Possible", "Points\xa0Possible")
    rows = [*replaced(rows, "501", "501.0"), ["Average", "501.5", "", "", "17.5"]]
    assert report_of(rows) == report_of(samples.CANVAS_GRADEBOOK)


def test_a_report_saved_as_a_web_page_is_no_lesson():
    rows = ("".join(f'<td class="c">{cell}</td>' for cell in row) for row in samples.GRADES)
    page = f"<html><body><table><tr>{'</tr><tr>'.join(rows)}</tr></table></body></html>"
    found = read_file("Quiz-grades.html", page.encode())
    assert (found.reports, found.documents) == ([report_of(samples.GRADES)], [])


def test_date_and_time_may_have_a_column_each():
    header = ["Student", "Question", "Date", "Time", "Marks", "Possible"]
    (result,) = report_of([header, ["a", "b", "27/12/2026", "16:35", "1", "2"]]).results
    assert (result.at.isoformat(), result.score) == ("2026-12-27T16:35:00", 0.5)


def test_a_teacher_s_own_question_numbers_are_read():
    report = report_of(replaced(samples.GRADES, "Q. 3", "Q. 2.a"))
    assert ("Léa Un", "Q. 2.a", 0.75) in scores(report)


def test_namesakes_in_a_plain_table_stay_apart_by_their_ids():
    rows = [["user_id", *HEADER], ["1", "Al Li", "q", "1"], ["2", "Al Li", "q", "0"]]
    assert len(report_of(rows).people) == 2


def analysis(*points):
    asked = [cell for n, header in enumerate(points) for cell in (f"{n}: Why?", header)]
    return [["name", "submitted", *asked], ["Al", "2026-05-23", *["So.", "1"] * len(points)]]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([["Email address", "Quiz: A (Percentage)"], ["a@b.c", "0.85"]], "0.85% or 85%"),
        ([["student", "question", "score (%)"], ["a", "q", "0.85"]], "0.85% or 85%"),
        ([["student", "question", "points", "correct"], ["a", "q", "1", "no"]], "Call the one"),
        (analysis("1", "12"), "seems to have numbered it"),
        (analysis("1.0", "1.0.1"), "seems to have numbered it"),
    ],
)
def test_scores_that_could_mean_two_things_are_refused(rows, cause):
    with pytest.raises(BadFile, match=cause):
        report_of(rows)


def test_canvas_points_that_only_begin_alike_are_kept():
    assert [result.score for result in report_of(analysis("1", "10")).results] == [1, 0.1]
