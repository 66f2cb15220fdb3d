"""Canvas's REST API: a course's content, and its submissions."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import TypeVar

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from foke_lti.sandbox.addresses import endpoint_url, page_url
from foke_lti.sandbox.canvas.access import not_found, paged
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Course, Grade, Site
from foke_lti.sandbox.native import canvas_work
from foke_lti.sandbox.native.acts import Kind, file_of
from foke_lti.sandbox.native.canvas_access import admit, rest
from foke_lti.sandbox.native.models import Attempt, Item, Question, Standing
from foke_lti.sandbox.records import members
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Refusal, moment, reply, whole

T = TypeVar("T")
Includes = list[str]

# Quizzes and tools' columns have ids of their own, apart from those of assignments.
QUIZ, COLUMN = 1_000_000, 2_000_000
SUBMISSION_TYPES: dict[str, str] = {
    Kind.QUIZ: "online_quiz",
    Kind.NEW_QUIZ: "external_tool",
    Kind.ASSIGNMENT: "online_text_entry",
    Kind.COLUMN: "none",
}


def _listing(
    request: HttpRequest, rows: Sequence[T], show: Callable[[T], Json], under: str = ""
) -> HttpResponse:
    page, links = paged(request, rows, 10, most=100)
    listed = list(map(show, page))
    response = reply({under: listed} if under else listed)
    response["Link"] = links
    return response


def _time(at: datetime | None) -> str | None:
    return at.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if at else None


def _dated(item: Item) -> Json:
    times = {"unlock_at": _time(item.opens_at), "updated_at": _time(item.changed_at)}
    return {"published": item.published, **times}


@rest("/assignments")
def assignments(request: HttpRequest, course: Course, _includes: Includes) -> HttpResponse:
    muted = set(course.items.filter(standings__hidden=True).values_list("pk", flat=True))
    students = sum(each.is_graded for each in members(course))
    rows = [
        {
            "id": item.pk,
            "name": item.title,
            "description": item.text,
            "html_url": page_url("item", item.pk),
            "points_possible": item.maximum,
            "submission_types": [SUBMISSION_TYPES[item.kind]],
            # A submission that has no grade yet counts as unposted.
            "muted": item.pk in muted or item.standings.exclude(score=None).count() < students,
            **({"quiz_id": QUIZ + item.pk} if item.kind == Kind.QUIZ else {}),
            **({"is_quiz_lti_assignment": True} if item.kind == Kind.NEW_QUIZ else {}),
            **_dated(item),
            **(canvas_work.settings(item) if item.kind == Kind.ASSIGNMENT else {}),
        }
        for item in course.items.filter(kind__in=SUBMISSION_TYPES)
    ]
    rows += [
        {
            "id": COLUMN + column.pk,
            "name": column.label,
            "points_possible": column.maximum,
            "submission_types": ["external_tool" if column.activity_id else "none"],
            "published": True,
        }
        for column in course.columns.all()
    ]
    return _listing(request, rows, lambda row: row | {"course_id": course.pk})


@rest("/quizzes")
def quizzes(request: HttpRequest, course: Course, _includes: Includes) -> HttpResponse:
    def show(item: Item) -> Json:
        return {"id": QUIZ + item.pk, "hide_results": None if item.shows_marks else "always"}

    return _listing(request, list(course.items.filter(kind=Kind.QUIZ)), show)


@rest("/quizzes/:quiz_id/questions")
def questions(request: HttpRequest, course: Course, _includes: Includes, id: int) -> HttpResponse:
    rows = Question.objects.filter(item__course=course, item=id - QUIZ)
    taken = Attempt.objects.filter(
        standing=whole(request, "quiz_submission_id"),
        number=whole(request, "quiz_submission_attempt"),
    ).first()
    rows = rows.filter(pk__in=[a[0] for a in taken.answers]) if taken else rows.filter(drawn=False)

    def show(question: Question) -> Json:
        return {
            "id": question.pk,
            "question_type": "multiple_choice_question",
            "question_text": question.text,
            "points_possible": 1.0,
            "answers": [
                {"id": n, "text": text, "html": "", "weight": 100.0 * (text == question.right)}
                for n, text in enumerate(question.choices, 1)
            ],
        }

    return _listing(request, list(rows), show)


@rest("/quizzes/:quiz_id/submissions")
def takers(request: HttpRequest, course: Course, _includes: Includes, id: int) -> HttpResponse:
    rows = list(Standing.objects.filter(item__course=course, item=id - QUIZ).order_by("pk"))
    return _listing(
        request, rows, lambda s: {"id": s.pk, "user_id": s.person_id}, "quiz_submissions"
    )


@rest("/students/submissions")
def submissions(request: HttpRequest, course: Course, includes: Includes) -> HttpResponse:
    people = [each.person_id for each in members(course) if each.is_graded]
    if (named := request.GET.getlist("student_ids[]")) != ["all"]:
        if not named or not {*named} <= {*map(str, people)}:
            message = "user not authorized to perform that action"
            raise Refusal(401, {"status": "unauthorized", "errors": [{"message": message}]})
        people = sorted(map(int, named))
    own = Standing.objects.filter(item__course=course, item__published=True, person__in=people)
    fields = ("item", "person", "submitted_at", "graded_at")
    dates = {(id, person): times for id, person, *times in own.values_list(*fields)}
    grades = {
        (COLUMN + g.column_id, g.person_id): g for g in Grade.objects.filter(column__course=course)
    }
    dates |= {pair: [grade.submitted_at, grade.stamped_at] for pair, grade in grades.items()}
    items = course.items.filter(kind__in=SUBMISSION_TYPES, published=True)
    ids = [*items.values_list("pk", flat=True), *(COLUMN + c.pk for c in course.columns.all())]
    wanted = request.GET.getlist("assignment_ids[]")
    pairs = [(id, person) for id in ids if not wanted or str(id) in wanted for person in people]
    for side, name in enumerate(("submitted_since", "graded_since")):
        if since := moment(request.GET.get(name), UTC):
            pairs = [p for p in pairs if p in dates and (dates[p][side] or since) > since]
    grouped = "grouped" in request.GET  # which pages by student
    on_page = set(paged(request, people, 10, most=100)[0]) if grouped else set()
    page = [p for p in pairs if p[1] in on_page] if grouped else paged(request, pairs, 10, 100)[0]
    own = own.filter(item__in={id for id, _ in page}, person__in={person for _, person in page})
    loaded = own.prefetch_related("attempts", "item__questions")
    standings = {(each.item_id, each.person_id): each for each in loaded}

    def show(pair: tuple[int, int]) -> Json:
        has = standings.get(pair, Standing())
        if grade := grades.get(pair):
            has = Standing(score=grade.score, graded_at=grade.stamped_at)
        row = {
            "assignment_id": pair[0],
            "user_id": pair[1],
            "score": has.score,
            "excused": False,
            "body": has.text or None,
            "workflow_state": "unsubmitted" if has.score is None else "graded",
            "grader_id": -1 if grade and not grade.edited else None,
            "submitted_at": _time(has.submitted_at),
            "graded_at": _time(has.graded_at),
            "posted_at": None if has.hidden or has.score is None else _time(has.graded_at),
        }
        if has.pk and has.item.kind == Kind.ASSIGNMENT:
            row |= canvas_work.handed_in(has, includes)
        history = [_version(has, each) for each in has.attempts.all()][::-1] if has.pk else []
        return row | {name: history or [row] for name in includes if name == "submission_history"}

    def group(person: int) -> Json:
        return {"user_id": person, "submissions": [show(p) for p in page if p[1] == person]}

    return _listing(request, people, group) if grouped else _listing(request, pairs, show)


def _version(standing: Standing, attempt: Attempt) -> Json:
    choices = {each.pk: each.choices for each in standing.item.questions.all()}
    data = [
        {"question_id": id, "correct": bool(points), "points": points, "text": ""}
        | ({"answer_id": (n := choices[id].index(given) + 1), "text": str(n)} if given else {})
        for id, given, points in attempt.answers
    ]
    at = _time(attempt.finished_at)
    return {"attempt": attempt.number, "submitted_at": at, "submission_data": data}


@rest("/users/:id")
def user(request: HttpRequest, course: Course, _includes: Includes, id: str) -> HttpResponse:
    found = course.enrolments.filter(person__lti_id=id.removeprefix("lti_1_3_id:")).first()
    if found is None:
        raise not_found()
    return reply({"id": found.person_id})


def _module_items(course: Course) -> list[Json]:
    return [
        {"type": "File", "content_id": item.pk, "published": item.published}
        for item in course.items.filter(kind=Kind.FILE)
    ]


@rest("/modules")
def modules(request: HttpRequest, course: Course, includes: Includes) -> HttpResponse:
    items = {"items": _module_items(course)} if "items" in includes else {}
    return _listing(request, [{"id": 1, "published": True, **items}], dict)


@rest("/modules/:module_id/items")
def module_items(request: HttpRequest, course: Course, _includes: Includes) -> HttpResponse:
    return _listing(request, _module_items(course), dict)


def _page(item: Item) -> Json:
    return {"page_id": item.pk, "url": f"page-{item.pk}", "title": item.title, **_dated(item)}


@rest("/pages")
def pages(request: HttpRequest, course: Course, _includes: Includes) -> HttpResponse:
    return _listing(request, list(course.items.filter(kind=Kind.PAGE)), _page)


@rest("/pages/:url_or_id")
def page(request: HttpRequest, course: Course, _includes: Includes, id: int) -> HttpResponse:
    if not (item := course.items.filter(kind=Kind.PAGE, pk=id).first()):
        raise not_found()
    return reply(_page(item) | {"body": item.text})


@rest("/files")
def files(request: HttpRequest, course: Course, _includes: Includes) -> HttpResponse:
    def show(item: Item) -> Json:
        url = endpoint_url(course.site, "file", item.pk)
        facts = {"id": item.pk, "display_name": item.title, "size": len(item.data), "url": url}
        return facts | _dated(item) | {"locked": not item.published}

    return _listing(request, list(course.items.filter(kind=Kind.FILE)), show)


@service("file")
def file(request: HttpRequest, site: Site, item_id: int) -> HttpResponse:
    """Sends on to a signed address, as Canvas does to its file store."""
    work = whole(request, "work")
    signature = signing.Signer(salt="sandbox file").signature(f"{item_id} {work}")
    if request.GET.get("signature") != signature:
        admit(request, site)
        return redirect(endpoint_url(site, "file", item_id, work=work, signature=signature))
    return HttpResponse(file_of(Item.objects.get(course__site=site, pk=item_id), work))
