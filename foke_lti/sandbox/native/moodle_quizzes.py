"""Moodle's attempts and their reviews, whose HTML is all that says which question was asked."""

import random
from datetime import datetime, timedelta
from html import escape

from django.http import QueryDict

from foke_lti.sandbox.native.models import Access, Attempt, Item, Question
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Refusal, number

ALWAYS, DURING = 0x11110, 0x10000
LASTS = timedelta(minutes=10)


def refusal(exception: str, code: str, message: str) -> Refusal:
    return Refusal(200, {"exception": exception, "errorcode": code, "message": message})


def missing(table: str) -> Refusal:
    message = f"Can't find data record in database table {table}."
    return refusal("dml_missing_record_exception", "invalidrecord", message)


def stamp(moment: datetime | None) -> int | None:
    return int(moment.timestamp()) if moment else None


def review_options(quiz: Item) -> Json:
    shown = ALWAYS if quiz.shows_marks else DURING
    return {"timeclose": 0, "reviewattempt": shown, "reviewmarks": ALWAYS}


def _attempt(each: Attempt) -> Json:
    return {
        "id": each.pk,
        "attempt": each.number,
        "preview": 0,
        "state": "finished",
        "timestart": stamp(each.finished_at - LASTS),
        "timefinish": stamp(each.finished_at),
        "timemodified": stamp(each.changed_at),
        "sumgrades": each.points,
    }


def attempts(access: Access, asked: QueryDict) -> Json:
    found = Attempt.objects.filter(
        standing__item=int(number(asked.get("quizid")) or 0),
        standing__person__site=access.site,
        standing__person__lti_id=asked.get("userid"),
    )
    return {"attempts": list(map(_attempt, found)), "warnings": []}


def review(access: Access, asked: QueryDict) -> Json:
    own = Attempt.objects.filter(standing__person__site=access.site)
    if not (each := own.filter(pk=int(number(asked.get("attemptid")) or 0)).first()):
        raise missing("quiz_attempts")
    questions = Question.objects.in_bulk([id for id, _, _ in each.answers])
    slots = [
        {
            "slot": slot,
            "type": "multichoice",
            "html": _html(questions[id], given, random.Random(f"{each.pk} {slot}")),
            "state": ("gradedright" if points else "gradedwrong") if given else "gaveup",
            "mark": f"{points:.2f}" if given else "",
            "maxmark": 1,
        }
        for slot, (id, given, points) in enumerate(each.answers, 1)
    ]
    return {"attempt": _attempt(each), "questions": slots, "warnings": []}


def _html(question: Question, given: str, chance: random.Random) -> str:
    shuffled = chance.sample(question.choices, len(question.choices))
    rows = "".join(
        f'<div class="r{n % 2}"><input type="radio" value="{n}"{" checked" * (choice == given)}>'
        f'<div data-region="answer-label"><span class="answernumber">{chr(97 + n)}. </span>'
        f"<div>{escape(choice)}</div></div></div>"
        for n, choice in enumerate(shuffled)
    )
    return (
        '<div class="que multichoice"><div class="content"><div class="formulation clearfix">'
        f'<h4 class="accesshide">Question text</h4><div class="qtext">{question.text}</div>'
        f'<fieldset class="ablock"><div class="answer">{rows}</div></fieldset></div>'
        '<div class="outcome clearfix"><div class="rightanswer">'
        f"The correct answer is: {escape(question.right)}</div></div></div></div>"
    )
