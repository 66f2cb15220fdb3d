"""The quiz attempts in a Moodle backup that was made with user data."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from xml.etree.ElementTree import Element

from foke_core.content.question import Question
from foke_core.content.results import Item, Person, Report, Result
from foke_core.content.translation import gettext_noop
from foke_core.formats.banks.keys import id_number
from foke_core.formats.packages.fields import number, text
from foke_core.formats.reports import cells
from foke_core.formats.reports.moodle import Attempts
from foke_core.formats.reports.summaries import is_blank_summary, summarised_item
from foke_core.formats.xmltree import parse_xml

_YEAR_2100 = 4_102_444_800


def read_attempts(
    files: Mapping[str, bytes], quizzes: list[Element], questions: list[Question]
) -> Iterator[Report]:
    attempted = [quiz for quiz in quizzes if quiz.find("attempts/attempt") is not None]
    if not attempted or "users.xml" not in files:
        return
    people = {user.get("id"): _person(user) for user in parse_xml(files["users.xml"])}
    known = _bank_questions(files, questions)
    for quiz in attempted:
        report, attempts = (
            Report(gettext_noop("Moodle quiz attempts"), text(quiz, "name")),
            Attempts(),
        )
        in_order = sorted(quiz.iterfind("attempts/attempt"), key=lambda a: _time(a, "timestart"))
        for attempt in in_order:
            person = people.get(text(attempt, "userid"))
            if person is None or text(attempt, "preview") == "1":
                continue
            report.people[person] = None
            if text(attempt, "state") != "finished":
                report.left_out[cells.UNFINISHED] += 1
                continue
            start, end = _time(attempt, "timestart"), _time(attempt, "timefinish")
            whole = Result(person, Item(""), attempt=attempts.name(person, start, end), at=end)
            for place, asked in _numbered(quiz, attempt):
                item = _item(f"Q. {place}", asked, known)
                _add(report, asked, whole._replace(item=item, place=place))
        yield report


def _person(user: Element) -> Person:
    # Not the user's id, which means someone else if the backup is from another site.
    return Person(
        name=f"{text(user, 'firstname')} {text(user, 'lastname')}".strip(),
        email=text(user, "email").casefold(),
        sis_id=text(user, "idnumber"),
        login=text(user, "username"),
    )


def _time(record: Element, name: str) -> datetime:
    return datetime.fromtimestamp(min(max(number(record, name) or 0, 0), _YEAR_2100), UTC)


def _bank_questions(files: Mapping[str, bytes], questions: list[Question]) -> dict[str, Question]:
    """By Moodle's id, the questions that the backup's bank gave under a name of their own."""
    namesakes = Counter(question.name for question in questions)
    by_name = {question.name: question for question in questions if namesakes[question.name] == 1}
    found: dict[str, Question] = {}
    entries = list(parse_xml(files.get("questions.xml", b"<none/>")).iter("question_bank_entry"))
    names = [{text(version, "name") for version in entry.iter("question")} for entry in entries]
    owners = Counter(name for own in names for name in own)
    for entry, own in zip(entries, names, strict=True):
        for name in sorted(own):
            if owners[name] == 1 and name in by_name:
                found |= {
                    version.get("id", ""): by_name[name] for version in entry.iter("question")
                }
    return found


def _numbered(quiz: Element, attempt: Element) -> Iterator[tuple[str, Element]]:
    """The questions under the numbers that Moodle's reports give them, which skip descriptions."""
    chosen = {
        text(slot, "slot"): text(slot, "displaynumber")
        for slot in quiz.iterfind("question_instances/question_instance")
    }
    slots = sorted(attempt.iter("question_attempt"), key=lambda slot: number(slot, "slot") or 0)
    asked = (slot for slot in slots if text(slot, "behaviour") != "informationitem")
    for position, slot in enumerate(asked, 1):
        yield chosen.get(text(slot, "slot")) or str(position), slot


def _item(label: str, asked: Element, known: dict[str, Question]) -> Item:
    if question := known.get(text(asked, "questionid")):
        return Item(label, text=question.stem, key=id_number(question.key))
    return summarised_item(label, text(asked, "questionsummary"))


def _add(report: Report, asked: Element, result: Result) -> None:
    steps = sorted(asked.iter("step"), key=lambda step: number(step, "sequencenumber") or 0)
    fraction = number(steps[-1], "fraction") if steps else None
    answer = text(asked, "responsesummary")
    if fraction is None:
        report.leave_out(result, cells.BLANK if is_blank_summary(answer) else cells.UNGRADED)
    elif not number(asked, "maxmark"):
        report.leave_out(result, cells.NO_POINTS)
    else:
        report.add(result._replace(score=cells.share(fraction, 1), answer=answer))
