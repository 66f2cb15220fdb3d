"""Moodle's Web Services, for a user with the capabilities that FOKE's manual lists."""

import json
from collections.abc import Callable
from html import escape

from django.http import HttpRequest, HttpResponse, QueryDict

from foke_lti.sandbox.addresses import endpoint_url, page_url
from foke_lti.sandbox.faults import service
from foke_lti.sandbox.models import Course, Grade, Site
from foke_lti.sandbox.native import moodle_quizzes as quizzes
from foke_lti.sandbox.native import moodle_work as work
from foke_lti.sandbox.native.acts import Kind, access_of, file_of
from foke_lti.sandbox.native.models import Access, Item, Standing
from foke_lti.sandbox.native.moodle_quizzes import missing, refusal, stamp
from foke_lti.sandbox.native.moodle_work import OFFSET
from foke_lti.sandbox.records import members
from foke_lti.sandbox.vocabulary import Json
from foke_lti.sandbox.wire import Refusal, reply, whole

MODULES: dict[str, str] = {
    Kind.QUIZ: "quiz",
    Kind.ASSIGNMENT: "assign",
    Kind.PAGE: "page",
    Kind.FILE: "resource",
}


def _course(site: Site, id: str) -> Course:
    if course := site.courses.filter(lti_id=id).first():
        return course
    raise missing("course")


def _site_info(access: Access, _asked: QueryDict) -> Json:
    return {
        "username": "foke",
        "userid": work.SERVICE_USER,
        "release": "5.0 (Build: 20250414)" if access.moodle_5 else "4.5.11+ (Build: 20260501)",
        "functions": [{"name": name} for name in _functions(access) if name not in access.lacks],
        "downloadfiles": int("downloadfiles" not in access.lacks),
        "userissiteadmin": False,
    }


def _courses(access: Access, asked: QueryDict) -> Json:
    course = _course(access.site, asked.get("value", ""))
    return {"courses": [{"id": int(course.lti_id), "showgrades": 1}], "warnings": []}


def _contents(access: Access, asked: QueryDict) -> list[Json]:
    course = _course(access.site, asked.get("courseid", ""))
    items = (item for item in _visible(access, course) if item.kind in MODULES)
    links = [
        {"id": link.pk, "name": escape(link.title), "modname": "lti", "availability": None}
        for link in course.activities.all()
    ]
    modules = [*(_module(access.site, item) for item in items), *links]
    return [{"id": 1, "name": "General", "visible": 1, "uservisible": True, "modules": modules}]


def _visible(access: Access, course: Course) -> list[Item]:
    items = course.items.defer("data")
    return [item for item in items if f"mod/{MODULES.get(item.kind)}:view" not in access.lacks]


def _module(site: Site, item: Item) -> Json:
    dates = [{"type": "date", "d": ">=", "t": stamp(item.opens_at)}]
    module = {
        "id": OFFSET + item.pk,
        "url": page_url("item", item.pk),
        "name": escape(item.title),
        "instance": item.pk,
        "visible": int(item.published),
        "uservisible": True,
        "modname": MODULES[item.kind],
        "availability": item.opens_at and json.dumps({"op": "&", "c": dates, "showc": [False]}),
    }
    if item.is_graded:
        return module
    name = "index.html" if item.kind == Kind.PAGE else item.title
    content = {
        "type": "file",
        "filename": name,
        "filepath": "/",
        "filesize": len(item.data),
        "fileurl": endpoint_url(site, "file", item.pk, forcedownload=1),
        "timemodified": stamp(item.changed_at),
    }
    return module | {"contents": [content]}


def _settings(access: Access, asked: QueryDict, kind: str) -> list[Json]:
    return [
        {"id": item.pk, "name": escape(item.title), "intro": item.text, "grade": item.maximum}
        | (quizzes.review_options(item) if kind == Kind.QUIZ else work.settings(item))
        for item in _visible(access, _course(access.site, asked.get("courseids[0]", "")))
        if item.kind == kind
    ]


def _quizzes(access: Access, asked: QueryDict) -> Json:
    return {"quizzes": _settings(access, asked, Kind.QUIZ), "warnings": []}


def _assignments(access: Access, asked: QueryDict) -> Json:
    if asked.get("includenotenrolledcourses") != "1":
        return {"courses": [], "warnings": [{"item": "course", "warningcode": "2"}]}
    return {"courses": [{"assignments": _settings(access, asked, Kind.ASSIGNMENT)}], "warnings": []}


def _grade_items(access: Access, asked: QueryDict) -> Json:
    course = _course(access.site, asked.get("courseid", ""))
    items = [i for i in _visible(access, course) if i.is_graded and i.published and i.maximum]
    standings = {(s.item_id, s.person_id): s for s in Standing.objects.filter(item__course=course)}
    grades = {(g.column_id, g.person_id): g for g in Grade.objects.filter(column__course=course)}
    columns, rows = list(course.columns.all()), []
    for student in (each for each in members(course) if each.is_graded):
        if asked.get("userid", student.person.lti_id) != student.person.lti_id:
            continue
        listed = []
        for item in items:
            has = standings.get((item.pk, student.person_id), Standing())
            # Without moodle/grade:viewhidden, a hidden grade is not listed at all.
            if not has.hidden:
                place = (OFFSET + item.pk, OFFSET + item.pk, MODULES.get(item.kind))
                listed.append(_grade_item(item.title, item.maximum, has, *place))
        for column in columns:
            given = grades.get((column.pk, student.person_id), Grade())
            module = "lti" if column.is_own else None
            has = Standing(score=given.score, graded_at=given.stamped_at)
            link = (column.pk, column.activity_id, module)
            listed.append(_grade_item(column.label, column.maximum, has, *link))
        rows.append({"userid": int(student.person.lti_id), "gradeitems": listed})
    return {"usergrades": rows, "warnings": []}


def _grade_item(
    name: str, maximum: float, has: Standing, id: int, module_id: int | None, module: str | None
) -> Json:
    return {
        "id": id,
        "itemname": escape(name),
        "itemtype": "mod" if module else "manual",
        "itemmodule": module,
        "itemnumber": 0 if module else None,
        **({"cmid": module_id} if module else {}),
        "graderaw": has.score if has.override is None else has.override,
        "gradedatesubmitted": stamp(has.submitted_at),
        "gradedategraded": stamp(has.graded_at),
        "gradeishidden": False,
        "grademin": 0,
        "grademax": maximum,
    }


def _enrolled(access: Access, asked: QueryDict) -> list[Json]:
    course = _course(access.site, asked.get("courseid", ""))
    return [
        {
            "id": int(each.person.lti_id),
            "groups": [{"id": int(id), "name": escape(name)} for id, name in each.groups.items()],
        }
        for each in members(course)
    ]


Function = Callable[[Access, QueryDict], object]


def _functions(access: Access) -> dict[str, tuple[Function, str]]:
    """Each with a capability without which it is refused."""
    attempts = f"mod_quiz_get_user{'_quiz' if access.moodle_5 else ''}_attempts"
    return {
        "core_webservice_get_site_info": (_site_info, ""),
        "core_course_get_courses_by_field": (_courses, ""),
        "core_course_get_contents": (_contents, "moodle/course:view"),
        "core_enrol_get_enrolled_users": (_enrolled, "moodle/course:viewparticipants"),
        "gradereport_user_get_grade_items": (_grade_items, "moodle/grade:viewall"),
        "mod_assign_get_assignments": (_assignments, ""),
        "mod_assign_get_submissions": (work.submissions, ""),
        "mod_assign_get_participant": (work.participant, "mod/assign:viewgrades"),
        "mod_assign_get_grades": (work.grades, ""),
        "mod_assign_save_grade": (work.save_grade, "mod/assign:grade"),
        "core_grading_get_definitions": (work.definitions, ""),
        "mod_quiz_get_quizzes_by_courses": (_quizzes, ""),
        attempts: (quizzes.attempts, "mod/quiz:viewreports"),
        "mod_quiz_get_attempt_review": (quizzes.review, "mod/quiz:viewreports"),
    }


@service("api")
def server(request: HttpRequest, site: Site) -> HttpResponse:
    access, asked = access_of(site), request.POST
    if asked.get("moodlewsrestformat") != "json":
        return reply('<?xml version="1.0" encoding="UTF-8" ?><RESPONSE/>', media="application/xml")
    if asked.get("wstoken") != access.secret:
        raise refusal("moodle_exception", "invalidtoken", "Invalid token - token not found")
    if (name := asked.get("wsfunction", "")) not in _functions(access):
        raise missing("external_functions")
    function, capability = _functions(access)[name]
    if {name, "webservice/rest:use"} & {*access.lacks}:
        message = "Access control exception"
        raise refusal("webservice_access_exception", "accessexception", message)
    if capability in access.lacks:
        message = "Sorry, but you do not currently have permissions to do that."
        raise refusal("required_capability_exception", "nopermissions", message)
    return reply(function(access, asked))


@service("file")
def file(request: HttpRequest, site: Site, item_id: int) -> HttpResponse:
    access = access_of(site)
    item = Item.objects.filter(course__site=site, pk=item_id).first()
    if request.POST.get("token") != access.secret or "downloadfiles" in access.lacks or not item:
        raise Refusal(200, {"error": "Access control exception", "errorcode": "accessexception"})
    return HttpResponse(file_of(item, whole(request, "work")) or item.text)
