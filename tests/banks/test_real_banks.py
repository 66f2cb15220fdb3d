"""Banks that real tools and LMSs wrote, and Moodle's own marks for recorded attempts."""

import csv
import json
import re
from collections import Counter
from functools import cache

import pytest

from foke_core.assessment.marking import Unanswered, mark
from foke_core.content.variants import variant
from foke_core.formats.archive import open_archive
from foke_core.formats.banks.moodle_export import write_moodle_xml
from foke_core.formats.banks.recognise import read_bank, read_package
from foke_core.formats.xmltree import parse_xml
from tests.banks.support import score
from tests.support.shared import SHARED, needs_shared

pytestmark = needs_shared

EXPORTS = SHARED / "lms/moodle/exports"
FOLDERS = ("moodle-xml", "gift", "aiken", "qti-1.2", "qti-2.1", "common-cartridge")
BANKS = {
    listing.parent / name: expected.get("canvas_questions", expected)
    for listing in SHARED.glob("data/formats/*/expected.json")
    if listing.parent.name in FOLDERS
    for name, expected in json.loads(listing.read_text()).items()
}
OURS = {
    "choice": "multichoice multiple_choice_question multiple_answers_question choiceInteraction "
    "hottextInteraction",
    "true-false": "truefalse true_false_question",
    "short-answer": "shortanswer short_answer_question",
    "numerical": "numerical numerical_question",
    "matching": "matching matching_question categorization_question matchInteraction "
    "orderInteraction",
    "cloze": "cloze ddwtos gapselect fill_in_multiple_blanks_question multiple_dropdowns_question",
    "calculated": "calculated calculatedmulti calculatedsimple calculated_question",
    "essay": "essay essay_question extendedTextInteraction",
}
# Counted by reading the files, whose own lists go by input and not by type.
BY_READING = {
    "respondus.zip": {"choice": 3}
    | dict.fromkeys(["true-false", "short-answer", "cloze", "numerical", "essay", "matching"], 1),
    "ims-entry-test.zip": {"choice": 3, "short-answer": 1, "essay": 1},
    "saxony-interaction-mix.zip": {"choice": 5, "matching": 3, "cloze": 2}
    | {"short-answer": 1, "numerical": 1},
}


@cache
def contents_of(path):
    data = path.read_bytes()
    if path.suffix in (".zip", ".imscc", ".mbz"):
        return read_package(open_archive(data))
    return read_bank("upload", data)


each_bank = pytest.mark.parametrize("path", BANKS, ids=lambda path: path.name)


@each_bank
def test_counts(path):
    contents, expected = contents_of(path), BANKS[path]
    assert len(contents.questions) + len(contents.skipped) == expected["total"]
    assert len({question.key for question in contents.questions}) == len(contents.questions)
    wanted = Counter(
        {ours: sum(expected["by_type"].get(n, 0) for n in OURS[ours].split()) for ours in OURS}
    )
    if path.name == "spanish-mixed.xml":
        wanted["essay"] -= 1  # it has no text
    found = Counter(re.sub(".*-choice", "choice", question.type) for question in contents.questions)
    assert found == Counter(BY_READING.get(path.name, wanted))
    if "answers" in expected:
        credits = [[a.credit for a in q.parts[0].answers] for q in contents.questions]
        assert ["ABCDE"[row.index(1)] for row in credits] == expected["answers"]


@each_bank
def test_the_right_answer_earns_full_marks(path):
    for question in (q for q in contents_of(path).questions if q.answerable):
        shown = variant(question, 1)
        response = [
            [str(part.answers.index(a)) if part.picked else part.written(a) for a in right]
            for part, right in zip(shown.parts, shown.right, strict=True)
        ]
        assert mark(question, response, 1).score == 1, question.name


@each_bank
def test_export_then_import_is_the_identity(path):
    contents = contents_of(path)
    if contents.questions:
        again = read_bank("x.xml", write_moodle_xml(contents.questions, contents.images))
        assert {q.key: q for q in again.questions} == {q.key: q for q in contents.questions}


@pytest.mark.parametrize(
    "name", ["course-with-users.mbz", "course-teacher-no-users.mbz", "questions.gift.txt"]
)
def test_each_export_of_one_course_agrees_with_its_xml(name):
    def facts(question):
        answers = [part.answers for part in question.parts]
        return question.type, question.category, sorted(question.tags), answers

    xml = {q.key: q for q in contents_of(EXPORTS / "questions.xml").questions}
    contents = contents_of(EXPORTS / name)
    assert len(xml) == len(contents.questions) + len(contents.skipped) == 10
    assert [item.name[:3] for item in contents.skipped] == (["Q08"] if "gift" in name else [])
    for question in contents.questions:
        assert facts(question) == facts(xml[question.key])
        assert "gift" in name or question.text == xml[question.key].text


def remark(question, summary):
    """FOKE's mark for an answer as Moodle sums it up, or None if it was not an answer."""
    pieces = [] if summary in ("-", "$@NULL@$") else summary.removeprefix("'").split(";")
    entries = [[piece.strip() for piece in pieces]] * len(question.parts)
    if question.type == "cloze" and pieces:
        entries = [piece.partition(":")[2].strip() for piece in pieces]
    if question.type == "matching":
        chosen = dict(piece.strip().split(" -> ") for piece in pieces)
        entries = [chosen.get(part.label, "") for part in question.parts]
    try:
        return score(question, *entries)
    except Unanswered:
        return None


def in_quiz_order():
    return sorted(contents_of(EXPORTS / "questions.xml").questions, key=lambda q: q.name)


def test_marks_equal_moodle_s_in_the_backup():
    files = open_archive((EXPORTS / "course-with-users.mbz").read_bytes())
    questions, differences, compared = in_quiz_order(), [], 0
    for attempt in parse_xml(files["activities/quiz_2/quiz.xml"]).iterfind(".//attempts/attempt"):
        finished = attempt.findtext("state") == "finished"
        for asked in list(attempt.iter("question_attempt"))[: 9 if finished else 0]:
            summary = asked.findtext("responsesummary")
            ours = remark(questions[int(asked.findtext("slot")) - 1], summary)
            fraction = asked.findall("steps/step")[-1].findtext("fraction")
            theirs = None if fraction == "$@NULL@$" else pytest.approx(float(fraction), abs=1e-6)
            compared += 1
            if ours != theirs:
                differences.append((summary, ours, theirs))
    # Moodle's page refuses "five" too, and gives it 0 only once the quiz is handed in.
    assert (compared, differences) == (54, [("five", None, 0)])


def test_marks_equal_moodle_s_in_the_reports():
    responses, grades = (
        list(csv.reader((EXPORTS / name).read_text("utf-8-sig").splitlines()))[1:8]
        for name in ("quiz-responses.csv", "quiz-grades.csv")
    )
    for answers, marks in zip(responses, grades, strict=True):
        for question, answer, theirs in zip(
            in_quiz_order()[:9], answers[8:], marks[8:], strict=False
        ):
            ours = remark(question, answer)
            if ours is None:
                assert theirs == "-" or answer == "five"
            else:
                assert ours * question.points * 10 / 16 == pytest.approx(float(theirs), abs=0.0051)
